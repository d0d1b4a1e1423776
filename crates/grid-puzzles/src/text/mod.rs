//! What the text forms of the queens, knight, tile and cube puzzles share, on top of the core's line
//! source.

mod entries;
mod words;

pub use entries::{Entries, Entry};
pub use words::{index, is_title, number, words};
