//! Comments that start with `#`, and the cells that errors quote.

use super::Unreadable;

/// What a spreadsheet saves for a cell whose formula failed. These are not comments, or the rest of
/// their row would be dropped in silence.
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

/// As much of a cell as a message should quote.
pub fn excerpt(cell: &str) -> String {
    let mut symbols = cell.chars();
    let start = String::from_iter(symbols.by_ref().take(24));
    if symbols.next().is_some() { start + "…" } else { start }
}

/// Refuses data in which bytes were lost in decoding, since different cells may now look the same.
pub fn check_utf8(cell: &str) -> Result<&str, Unreadable> {
    if !cell.is_ascii() && cell.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Unreadable::NotUtf8(excerpt(cell)));
    }
    Ok(cell)
}
