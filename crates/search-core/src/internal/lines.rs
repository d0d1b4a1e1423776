//! Lines of text from files as people save them, in bounded memory.
//!
//! LF, CRLF and a lone CR all end a line. A byte order mark is dropped, also where files were
//! joined, and one for UTF-16 switches to that encoding. Bytes that aren't UTF-8 become U+FFFD, so
//! a stray one in a comment does no harm.

use std::borrow::Cow;
use std::io::{self, BufRead, ErrorKind};

/// One line, without its end.
#[derive(Debug)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: u64,
    /// The content, in UTF-8 unless the file is damaged.
    pub bytes: &'a [u8],
    /// Whether the line was longer than allowed, so that `bytes` is only its start.
    pub is_cut: bool,
}

impl<'a> Line<'a> {
    /// The content as text.
    pub fn text(&self) -> Cow<'a, str> {
        // The strict check is several times faster, and nearly always passes.
        str::from_utf8(self.bytes).map_or_else(|_| String::from_utf8_lossy(self.bytes), Cow::from)
    }
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

/// Splits a stream into [`Line`]s.
#[derive(Debug)]
pub struct Lines<R> {
    source: R,
    encoding: Option<Encoding>,
    longest: usize,
    line: Vec<u8>,
    number: u64,
    /// Whether the last line ended in CR, so that an LF now is part of that ending.
    after_return: bool,
}

impl<R: BufRead> Lines<R> {
    /// Keeps at most `longest` bytes of each line.
    pub fn new(source: R, longest: usize) -> Self {
        Self { source, encoding: None, longest, line: Vec::new(), number: 0, after_return: false }
    }

    /// The number of the last line that was read.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The next line, or `None` at the end.
    pub fn next_line(&mut self) -> io::Result<Option<Line<'_>>> {
        self.line.clear();
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => self.detect_encoding()?,
        };
        self.encoding = Some(encoding);
        let has_ending = match encoding {
            Encoding::Utf8 => self.read_utf8()?,
            Encoding::Utf16(unit) => self.read_utf16(unit)?,
        };
        if !has_ending && self.line.is_empty() {
            return Ok(None);
        }
        self.number += 1;
        let is_cut = self.line.len() > self.longest;
        self.line.truncate(self.longest);
        let bytes = self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line);
        Ok(Some(Line { number: self.number, bytes, is_cut }))
    }

    fn detect_encoding(&mut self) -> io::Result<Encoding> {
        let (mark, encoding) = match fill(&mut self.source)?.first() {
            Some(0xff) => ([0xff, 0xfe], Encoding::Utf16(u16::from_le_bytes)),
            Some(0xfe) => ([0xfe, 0xff], Encoding::Utf16(u16::from_be_bytes)),
            _ => return Ok(Encoding::Utf8),
        };
        self.source.consume(1);
        if fill(&mut self.source)?.first() == Some(&mark[1]) {
            self.source.consume(1);
            return Ok(encoding);
        }
        self.line.push(mark[0]);
        Ok(Encoding::Utf8)
    }

    /// Reads up to a line ending, and says whether there was one.
    fn read_utf8(&mut self) -> io::Result<bool> {
        loop {
            let buffer = fill(&mut self.source)?;
            let Some(&first) = buffer.first() else { return Ok(false) };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.source.consume(1);
                continue;
            }
            let ending = memchr::memchr2(b'\n', b'\r', buffer);
            let content = ending.unwrap_or(buffer.len());
            let room = self.longest.saturating_add(1) - self.line.len();
            self.line.extend_from_slice(&buffer[..content.min(room)]);
            self.after_return = buffer.get(content) == Some(&b'\r');
            self.source.consume(content + usize::from(ending.is_some()));
            if ending.is_some() {
                return Ok(true);
            }
        }
    }

    fn read_utf16(&mut self, unit: fn([u8; 2]) -> u16) -> io::Result<bool> {
        let mut units = Vec::new();
        let has_ending = loop {
            let Some(first) = self.next_byte()? else { break false };
            let next = self.next_byte()?.map_or(0xfffd, |second| unit([first, second]));
            let after_return = std::mem::replace(&mut self.after_return, next == 0x0d);
            match next {
                0x0a if after_return => {}
                0x0a | 0x0d => break true,
                _ if units.len() <= self.longest => units.push(next),
                _ => {}
            }
        };
        self.line = String::from_utf16_lossy(&units).into_bytes();
        Ok(has_ending)
    }

    fn next_byte(&mut self) -> io::Result<Option<u8>> {
        let byte = fill(&mut self.source)?.first().copied();
        self.source.consume(usize::from(byte.is_some()));
        Ok(byte)
    }
}

/// `fill_buf`, tried again when a signal interrupts it.
fn fill(source: &mut impl BufRead) -> io::Result<&[u8]> {
    loop {
        match source.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
            // Asking again would make a terminal wait for a second end of input.
            Ok([]) => return Ok(&[]),
            Ok(_) => return source.fill_buf(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::Lines;

    /// The lines, with `…` after one that was cut, whatever the size of the buffer.
    fn read(bytes: &[u8]) -> Vec<String> {
        let [small, large] = [1, 100].map(|capacity| {
            let mut lines = Lines::new(BufReader::with_capacity(capacity, bytes), 8);
            let mut all = Vec::new();
            while let Some(line) = lines.next_line().unwrap() {
                assert_eq!(line.number, all.len() as u64 + 1);
                all.push(format!("{}{}", line.text(), if line.is_cut { "…" } else { "" }));
            }
            all
        });
        assert_eq!(small, large);
        small
    }

    #[test]
    fn every_ending_and_encoding_reads_the_same() {
        for ending in ["\n", "\r\n", "\r"] {
            let text = ["\u{feff}a", "", "é𝄞", "0123456789", "z"].join(ending);
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), format!("{text}{ending}").as_bytes(), &little, &big] {
                assert_eq!(read(bytes), ["a", "", "é𝄞", "01234567…", "z"]);
            }
        }
    }

    #[test]
    fn bad_bytes_are_replaced() {
        assert_eq!(read(b"\xffa\n\xe9"), ["\u{fffd}a", "\u{fffd}"]);
        assert_eq!(read(b""), [""; 0]);
    }
}
