//! What all readers of text share: one source of lines, one table splitter and one shape of error.
//!
//! A reader chooses its format once, from the caller or from a [preview](Lines::preview) of the first
//! lines, and then parses strictly. Every line is data, a comment by the format's own mark, a header
//! or title that can't be data, or an error.
//!
//! This module serves the puzzle crates, and is outside the compatibility promise.

#![allow(clippy::missing_errors_doc, reason = "hidden from the documentation")]

mod error;
mod lines;
mod table;
mod words;

pub use error::Unreadable;
pub use lines::{Line, Lines};
pub use table::{Row, Table};
pub use words::{check_utf8, excerpt, is_comment, without_comment};
