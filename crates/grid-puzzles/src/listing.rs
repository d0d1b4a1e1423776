//! What the text forms of the puzzles share: lines with comments, words, files with one entry on each
//! line, and types that are stored as their text.

use std::io::{self, BufRead};

use search_core::internal::{Lines, without_comment};

/// The lines of a file that hold an entry, without their comments.
#[derive(Debug)]
pub struct Listing<R>(Option<Lines<R>>);

/// Why a line has no text to parse.
pub enum Unreadable {
    TooLong,
    Io(io::Error),
}

impl<R: BufRead> Listing<R> {
    /// Refuses lines of more than `longest` bytes.
    pub fn new(source: R, longest: usize) -> Self {
        Self(Some(Lines::new(source, longest)))
    }

    /// The number of the next entry's line, and its text. Nothing follows a failure to read.
    pub fn next_entry(&mut self) -> Option<(u64, Result<String, Unreadable>)> {
        loop {
            let lines = self.0.as_mut()?;
            let number = lines.number() + 1;
            let line = match lines.next_line() {
                Ok(Some(line)) => line,
                end => {
                    let failure = end.err().map(|error| (number, Err(Unreadable::Io(error))));
                    self.0 = None;
                    return failure;
                }
            };
            let text = line.text();
            let entry = without_comment(&text);
            if line.is_cut && entry.len() == text.len() {
                return Some((number, Err(Unreadable::TooLong)));
            }
            if words(entry).next().is_some() {
                return Some((number, Ok(entry.to_owned())));
            }
        }
    }
}

/// The lines of a text that hold an entry, without their comments, and with their numbers.
pub fn entries(text: &str) -> impl Iterator<Item = (u64, &str)> + Clone {
    let entries = lines(text).map(|(number, line)| (number, without_comment(line)));
    entries.filter(|(_, entry)| words(entry).next().is_some())
}

/// All lines of a text, however they end, with their numbers.
pub fn lines(text: &str) -> impl Iterator<Item = (u64, &str)> + Clone {
    (1..).zip(text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')))
}

/// What stands between spaces, and the punctuation of lists and spreadsheets.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let separates = |symbol: char| {
        matches!(symbol, ',' | ';' | '|' | '[' | ']' | '(' | ')' | '"')
            || symbol.is_whitespace()
            // A byte order mark, a space of no width, and DOS's end of a file.
            || matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{1a}')
    };
    text.split(separates).filter(|word| !word.is_empty())
}

/// The words of all [`entries`], each with the number of its line.
pub fn located_words(text: &str) -> impl Iterator<Item = (u64, &str)> + Clone {
    entries(text).flat_map(|(line, entry)| words(entry).map(move |word| (line, word)))
}

/// The index of a row or a column that is written as its number, counted from 1.
pub fn index(word: &str) -> Option<usize> {
    word.parse::<usize>().ok()?.checked_sub(1)
}

/// As much of a word as a message should quote.
pub fn excerpt(word: &str) -> String {
    let mut symbols = word.chars();
    let start = String::from_iter(symbols.by_ref().take(24));
    if symbols.next().is_some() { start + "…" } else { start }
}

/// Gives types the serde form of a string, through `Display` and `FromStr`.
macro_rules! stored_as_text {
    ($($name:ty),*) => {$(
        #[cfg(feature = "serde")]
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

pub(crate) use stored_as_text;
