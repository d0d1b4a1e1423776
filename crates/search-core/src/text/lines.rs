//! The lines of a file, in memory that is bounded by the longest line allowed.
//!
//! LF, CRLF and a lone CR all end a line. A byte order mark selects UTF-16, and is dropped, also where
//! files were joined. Bytes that aren't UTF-8 become U+FFFD: they do no harm in a comment, and a
//! reader passes its data through [`check_utf8`](super::check_utf8).

use std::io::{self, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::Unreadable;

const CHUNK: usize = 8 << 10;

/// How files that aren't text begin, after decoding.
const SIGNATURES: [(&str, &str); 7] = [
    ("\x1f\u{fffd}", "compressed with gzip"),
    ("BZh91AY&SY", "compressed with bzip2"),
    ("\u{fffd}7zXZ", "compressed with xz"),
    ("(\u{fffd}/\u{fffd}", "compressed with Zstandard"),
    ("PK\x03\x04", "a ZIP archive or a spreadsheet's workbook"),
    ("%PDF-", "a PDF document"),
    ("\u{fffd}PNG", "a PNG picture"),
];

/// One line, without its ending.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: u64,
    /// The content.
    pub text: &'a str,
}

/// Splits a stream into [`Line`]s.
#[derive(Debug)]
pub struct Lines<R> {
    /// `None` after the end or a failure. The chain keeps a terminal from being asked for more input
    /// after its end.
    source: Option<DecodeReaderBytes<io::Chain<R, io::Empty>, Vec<u8>>>,
    failure: Option<Unreadable>,
    text: String,
    longest: usize,
    cursor: Cursor,
    is_previewing: bool,
}

/// All that a preview has to put back.
#[derive(Clone, Copy, Debug, Default)]
struct Cursor {
    number: u64,
    /// Where the current line starts and ends in `text`, and where the next one starts.
    start: usize,
    end: usize,
    next: usize,
    /// Whether the current line ended in CR, so that an LF after it is part of that ending.
    after_return: bool,
    has_failed: bool,
}

impl Lines<io::Empty> {
    /// The lines of a text, with no limit on their length. This is cheaper to set up than `new`.
    pub fn of(text: &str) -> Self {
        Self::starting_with(text.into(), usize::MAX)
    }
}

impl<R: Read> Lines<R> {
    /// Refuses each line of more than `longest` bytes, and goes on after it.
    pub fn new(source: R, longest: usize) -> Self {
        let source = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build(source.chain(io::empty()));
        Self { source: Some(source), ..Self::starting_with(String::new(), longest) }
    }

    fn starting_with(text: String, longest: usize) -> Self {
        let cursor = Cursor::default();
        Self { source: None, failure: None, text, longest, cursor, is_previewing: false }
    }

    /// The most bytes that a line may have.
    pub fn longest(&self) -> usize {
        self.longest
    }

    /// The line that was read last.
    #[inline]
    pub fn current(&self) -> Line<'_> {
        let text = &self.text[self.cursor.start..self.cursor.end];
        Line { number: self.cursor.number, text: text.strip_prefix('\u{feff}').unwrap_or(text) }
    }

    /// Lets `inspect` read ahead, and then goes back. What it reads stays in memory until then.
    pub fn preview<T>(&mut self, inspect: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.cursor, std::mem::replace(&mut self.is_previewing, true));
        let findings = inspect(self);
        (self.cursor, self.is_previewing) = before;
        findings
    }

    /// The next line, or `None` at the end. An error comes with the number of its line. Only
    /// [`Unreadable::LineTooLong`] has anything after it.
    #[inline]
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, (u64, Unreadable)> {
        if self.cursor.has_failed {
            return Ok(None);
        }
        let number = self.cursor.number + 1;
        let is_line = self.advance();
        let Cursor { start, end, next, .. } = self.cursor;
        // The last line needs no ending, unless a failure cut it short.
        let failure = if end == next { self.failure.clone() } else { None };
        if let Some(cause) = failure.or_else(|| (number == 1).then(|| self.foreign_format())?) {
            self.cursor.has_failed = true;
            return Err((number, cause));
        }
        self.cursor.number += u64::from(is_line);
        if end - start > self.longest {
            return Err((number, Unreadable::LineTooLong));
        }
        Ok(is_line.then(|| self.current()))
    }

    /// Moves the cursor to the next line, and says whether there is one.
    #[inline]
    fn advance(&mut self) -> bool {
        if self.cursor.after_return
            && (self.cursor.next < self.text.len() || self.fill())
            && self.text.as_bytes()[self.cursor.next] == b'\n'
        {
            self.cursor.next += 1;
        }
        let mut scanned = 0;
        loop {
            let start = self.cursor.next;
            let rest = &self.text.as_bytes()[start + scanned..];
            if let Some(offset) = memchr::memchr2(b'\n', b'\r', rest) {
                let (end, after_return) = (start + scanned + offset, rest[offset] == b'\r');
                self.cursor = Cursor { start, end, next: end + 1, after_return, ..self.cursor };
                return true;
            }
            // Of a line that is too long, keep just enough to show that.
            let enough = (start + 1).saturating_add(self.longest);
            if let Some(cut) = (enough..self.text.len()).find(|&at| self.text.is_char_boundary(at))
            {
                self.text.truncate(cut);
            }
            scanned = self.text.len() - start;
            if !self.fill() {
                let (start, end) = (self.cursor.next, self.text.len());
                self.cursor = Cursor { start, end, next: end, after_return: false, ..self.cursor };
                return start < end;
            }
        }
    }

    /// Drops the lines that were read, appends more text, and says whether there was any.
    #[inline(never)]
    fn fill(&mut self) -> bool {
        let Some(source) = &mut self.source else { return false };
        if !self.is_previewing {
            self.text.drain(..std::mem::take(&mut self.cursor.next));
        }
        let mut chunk = [0; CHUNK];
        loop {
            // The decoder never splits a character between two chunks.
            let read = source.read(&mut chunk);
            match read.and_then(|length| str::from_utf8(&chunk[..length]).map_err(io::Error::other))
            {
                Ok("") => break,
                Ok(text) => {
                    self.text.push_str(text);
                    return true;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    self.failure = Some(Unreadable::Io(error.kind(), error.to_string()));
                    break;
                }
            }
        }
        self.source = None;
        false
    }

    fn foreign_format(&self) -> Option<Unreadable> {
        let text = self.current().text;
        let known = SIGNATURES.iter().find(|(signature, _)| text.starts_with(signature));
        let other = || text.contains('\0').then_some("binary, or UTF-16 with no byte order mark");
        known.map(|&(_, name)| name).or_else(other).map(Unreadable::ForeignFormat)
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, Read};

    use super::Lines;

    /// Hands out one byte at a time, and fails at `!`.
    struct Slow<'a>(&'a [u8]);

    impl Read for Slow<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            if self.0.starts_with(b"!") {
                return Err(io::Error::other("gone"));
            }
            self.0.read(&mut buffer[..1])
        }
    }

    fn drain(lines: &mut Lines<impl Read>) -> Vec<String> {
        let mut all = Vec::new();
        while let Some(line) = lines.next_line().transpose() {
            let (number, text) = match line {
                Ok(line) => (line.number, line.text.to_owned()),
                Err((number, cause)) => (number, format!("{cause:?}")),
            };
            assert_eq!(number, all.len() as u64 + 1);
            all.push(text);
        }
        all
    }

    /// The lines, which are the same after a preview and however the bytes arrive.
    fn read(bytes: &[u8]) -> Vec<String> {
        let all = drain(&mut Lines::new(bytes, 8));
        assert_eq!(drain(&mut Lines::new(Slow(bytes), 8)), all);
        let mut lines = Lines::new(Slow(bytes), 8);
        assert_eq!(lines.preview(drain), all);
        assert_eq!(drain(&mut lines), all);
        all
    }

    #[test]
    fn every_ending_and_encoding_reads_the_same() {
        for ending in ["\n", "\r\n", "\r"] {
            let text = ["\u{feff}a", "", "é𝄞", "01234567é9012", "\u{feff}z"].join(ending);
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), format!("{text}{ending}").as_bytes(), &little, &big] {
                assert_eq!(read(bytes), ["a", "", "é𝄞", "LineTooLong", "z"]);
            }
            assert_eq!(drain(&mut Lines::of(&text)), ["a", "", "é𝄞", "01234567é9012", "z"]);
        }
    }

    #[test]
    fn bad_bytes_are_marked() {
        assert_eq!(read(b"\xffa\n\xe9"), ["\u{fffd}a", "\u{fffd}"]);
        assert_eq!(read(b""), [""; 0]);
    }

    #[test]
    fn nothing_follows_a_failure_or_a_foreign_format() {
        for bytes in [b"one\n!\n".as_slice(), b"one\nt!o\n"] {
            let mut lines = Lines::new(Slow(bytes), 8);
            assert_eq!(lines.preview(drain), ["one", "Io(Other, \"gone\")"]);
            assert_eq!(drain(&mut lines), ["one", "Io(Other, \"gone\")"]);
        }
        assert_eq!(read(b"\x1f\x8b\x08\0\nabc\n"), ["ForeignFormat(\"compressed with gzip\")"]);
    }
}
