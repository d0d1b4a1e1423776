//! What the parsers of all formats share: the lines with data, the options, and the size limits.

use std::io::Read;

use search_core::TooLarge;
use search_core::text::{self, Line, Lines};

use super::{ParseError, ParseErrorKind};
use crate::LabeledGraph;

pub(super) const LONGEST_LINE: usize = 64 << 20;
const MOST_VERTICES: usize = 10_000_000;
/// A label takes this much once it is text.
const BYTES_PER_VERTEX: u64 = 64;
const BYTES_PER_EDGE: u64 = 16;

/// A graph, and the weight of each edge.
pub(super) type Weighted<Kind, W> = (LabeledGraph<String, Kind>, Vec<W>);
/// Makes an edge's weight of its cell, if it has one.
pub(super) type Weigh<'a, W> = &'a dyn Fn(Option<&str>) -> Result<W, ParseErrorKind>;

#[derive(Clone, Debug)]
pub(super) struct Options {
    pub has_header: Option<bool>,
    pub weight_column: Option<String>,
    pub wants_weights: bool,
    pub memory: usize,
}

impl Options {
    /// Refuses a graph of this size before anything is allocated for it, or returns its order.
    pub fn check_size(&self, order: u64, edges: u64) -> Result<usize, TooLarge> {
        checked_order(order).and_then(|checked| self.check_bytes(order, edges).map(|()| checked))
    }

    #[inline]
    pub fn check_bytes(&self, order: u64, edges: u64) -> Result<(), TooLarge> {
        let bytes = edges.saturating_mul(BYTES_PER_EDGE).saturating_add(order * BYTES_PER_VERTEX);
        TooLarge::check(
            "the graph's size in bytes",
            bytes.try_into().unwrap_or(usize::MAX),
            self.memory,
        )
    }
}

pub(super) fn checked_order(order: u64) -> Result<usize, TooLarge> {
    let order = usize::try_from(order).unwrap_or(usize::MAX);
    TooLarge::check("the number of vertices", order, MOST_VERTICES).map(|()| order)
}

/// Whether a line, without its indent, is blank or a comment.
#[inline]
pub(super) fn is_skipped(text: &str) -> bool {
    match text.as_bytes() {
        [] | [b'%', ..] | [b'/', b'/', ..] => true,
        [first, ..] => *first == b'#' && text::is_comment(text),
    }
}

/// The next line that isn't blank or a comment, without the spaces around it.
#[inline]
pub(super) fn next_data(lines: &mut Lines<impl Read>) -> Result<Option<Line<'_>>, ParseError> {
    while let Some(line) = lines.next_line()? {
        if !is_skipped(line.text.trim_start()) {
            let line = lines.current();
            return Ok(Some(Line { text: line.text.trim(), ..line }));
        }
    }
    Ok(None)
}

/// A whole number. One that is too large for any graph stays too large.
pub(super) fn number(word: &str) -> Option<u64> {
    let is_number = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(u64::MAX))
}
