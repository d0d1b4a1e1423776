//! What the text forms of the queens, knight, tile and cube puzzles share, on top of the core's line
//! source.

mod entries;
mod stored;
mod words;

pub use entries::{Entries, Entry};
pub(crate) use stored::stored_as_text;
pub use words::{index, is_title, number, words};
