//! Turning a puzzle into an equivalent one, by renaming digits and moving rows and columns.

mod canonical;
mod shuffle;
