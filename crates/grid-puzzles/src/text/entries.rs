//! The lines of a file that hold data, with a look ahead for choosing their format.

use std::collections::VecDeque;
use std::io::{self, Read};

use search_core::text::{Lines, Unreadable, check_utf8, excerpt, without_comment};

use super::words;

/// The number of a line that can't be read, and the cause.
type Failure = (u64, Unreadable);

/// A line that has at least one [word](words) outside its comment.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Counted from 1.
    pub line: u64,
    /// The line without its comment.
    pub text: String,
    /// Whether a blank line or a line of comment comes right before it.
    pub follows_gap: bool,
}

/// An iterator over the [entries](Entry) of a file.
#[derive(Debug)]
pub struct Entries<R> {
    lines: Lines<R>,
    without_comment: fn(&str) -> &str,
    ahead: VecDeque<Result<Entry, Failure>>,
    /// The number and the start of the first line that has a word, even in a comment.
    first_text: Option<(u64, String)>,
}

impl Entries<io::Empty> {
    /// The entries of a text in which `#` starts a comment.
    pub fn of(text: &str) -> Self {
        Self::new(Lines::of(text), without_comment)
    }

    /// Parses each word of all entries. `parse` also gets the number of the word's line.
    pub fn parse_words<T, E: From<Failure>>(
        self,
        mut parse: impl FnMut(u64, &str) -> Result<T, E>,
    ) -> Result<Vec<T>, E> {
        let mut values = Vec::new();
        for entry in self {
            let Entry { line, text, .. } = entry?;
            words(&text).try_for_each(|word| parse(line, word).map(|value| values.push(value)))?;
        }
        Ok(values)
    }

    /// The line of the word at this index, or the last line if there are fewer words.
    pub fn line_of_word(self, index: usize) -> u64 {
        let lines =
            self.flatten().flat_map(|it| std::iter::repeat_n(it.line, words(&it.text).count()));
        lines.take(index.saturating_add(1)).last().unwrap_or(1)
    }
}

impl<R: Read> Entries<R> {
    pub fn new(lines: Lines<R>, without_comment: fn(&str) -> &str) -> Self {
        Self { lines, without_comment, ahead: VecDeque::new(), first_text: None }
    }

    /// The entry that comes after `skipped` others, unless the file ends or fails there.
    pub fn peek(&mut self, skipped: usize) -> Option<&Entry> {
        while self.ahead.len() <= skipped {
            let entry = self.read().transpose()?;
            self.ahead.push_back(entry);
        }
        self.ahead[skipped].as_ref().ok()
    }

    /// Takes `count` entries, or one if that is 0, even if some of them fail. It is `None` at the end.
    pub fn take_lines(&mut self, count: usize) -> Option<Result<Vec<Entry>, Failure>> {
        let lines = Vec::from_iter(self.take(count.max(1)));
        (!lines.is_empty()).then(|| lines.into_iter().collect())
    }

    /// Skips the titles before a puzzle, and returns the last of them.
    pub fn skip_titles(&mut self, is_title: fn(&str) -> bool) -> Option<Entry> {
        let mut last = None;
        while self.peek(0).is_some_and(|entry| is_title(&entry.text)) {
            last = self.ahead.pop_front()?.ok();
        }
        last
    }

    /// Call this before taking any data. If none is left although the file has text, it returns the
    /// number and the start of the first line of that text.
    pub fn text_without_data(&mut self) -> Option<(u64, String)> {
        self.peek(0);
        self.first_text.take().filter(|_| self.ahead.is_empty())
    }

    fn read(&mut self) -> Result<Option<Entry>, Failure> {
        let mut follows_gap = false;
        while let Some(line) = self.lines.next_line()? {
            if self.first_text.is_none() && words(line.text).next().is_some() {
                self.first_text = Some((line.number, excerpt(line.text.trim())));
            }
            let text = (self.without_comment)(line.text);
            if words(text).next().is_some() {
                return Ok(Some(Entry { line: line.number, text: text.into(), follows_gap }));
            }
            follows_gap = true;
        }
        Ok(None)
    }
}

impl<R: Read> Iterator for Entries<R> {
    type Item = Result<Entry, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        self.peek(0);
        Some(self.ahead.pop_front()?.and_then(|entry| {
            let checked = words(&entry.text).try_for_each(|word| check_utf8(word).map(drop));
            checked.map_err(|cause| (entry.line, cause)).map(|()| entry)
        }))
    }
}
