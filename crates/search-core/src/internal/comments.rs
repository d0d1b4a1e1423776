//! Comments that start with `#`.
//!
//! A spreadsheet saves a cell whose formula failed as `#N/A` or the like. That is no comment, or the
//! rest of its row would be dropped without a word.

const FAILED_CELLS: [&str; 9] =
    ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"];

/// Whether the text opens with a comment.
pub fn is_comment(text: &str) -> bool {
    let is_prose = |rest: &str| rest.trim_start_matches(' ').starts_with(char::is_alphabetic);
    text.starts_with('#')
        && FAILED_CELLS.iter().filter_map(|it| text.strip_prefix(it)).all(is_prose)
}

/// A line up to its comment.
pub fn without_comment(line: &str) -> &str {
    let mut marks = line.match_indices('#').map(|(at, _)| at);
    marks.find(|&at| is_comment(&line[at..])).map_or(line, |at| &line[..at])
}
