//! The formats of nauty, with one graph on a line, in characters of six bits each. After the number of
//! vertices, graph6 has the upper triangle of the adjacency matrix by columns, digraph6 has the whole
//! matrix by rows, and sparse6 has the edges in order of their higher end.

use petgraph::EdgeType;
use search_core::internal::bits;

use super::ParseErrorKind;
use super::source::{Options, checked_order};
use crate::LabeledGraph;
use crate::graph::any;
use crate::graph::labels::Labels;

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];
/// The character for six zeros.
pub(super) const ZERO: u8 = b'?';
/// As a number of vertices, this says that a longer number follows.
const ESCAPE: u8 = b'~';

pub(super) fn without_header(line: &str) -> &str {
    HEADERS.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line)
}

fn is_encoded(text: &str) -> bool {
    text.bytes().fold(true, |all, byte| all & (ZERO..=ESCAPE).contains(&byte))
}

pub(super) fn is_likely(lines: &[String]) -> bool {
    let encoded = lines.iter().filter(|it| is_encoded(it.trim_start_matches([':', '&', ';'])));
    lines.iter().any(|line| without_header(line) != line)
        || 2 * encoded.clone().count() > lines.len()
        || 2 * encoded.count() == lines.len() && lines.iter().any(|line| split(line).is_ok())
}

/// Whether a line is words, rather than a graph with something after it.
pub(super) fn is_title(line: &str) -> bool {
    line.split_once(' ').is_some_and(|(first, _)| split(first).is_err())
}

/// The bits that a vertex's number takes in sparse6.
pub(super) fn width(order: usize) -> usize {
    (usize::BITS - order.saturating_sub(1).leading_zeros()) as usize
}

/// The entries of the adjacency matrix that graph6 or digraph6 has.
pub(super) fn entries(order: usize, is_directed: bool) -> u64 {
    let order = order as u64;
    if is_directed { order * order } else { order * order.saturating_sub(1) / 2 }
}

/// The mark of a line's format, its number of vertices, and its characters of edges.
fn split(line: &str) -> Result<(&str, usize, &[u8]), ParseErrorKind> {
    let (mark, text) = line.split_at(usize::from(line.starts_with([':', '&'])));
    if !is_encoded(text) {
        let expected = "graph6, sparse6 or digraph6, with only the characters from `?` to `~`";
        return Err(ParseErrorKind::cell(expected, line));
    }
    let escapes = text.bytes().take(2).take_while(|&byte| byte == ESCAPE).count();
    let parts = text.as_bytes()[escapes..].split_at_checked([1, 3, 6][escapes]);
    let (order, body) = parts.ok_or(ParseErrorKind::Expected("the number of vertices"))?;
    let order = checked_order(order.iter().fold(0, |high, &it| high << 6 | u64::from(it - ZERO)))?;
    let expected = entries(order, mark == "&").div_ceil(6);
    if mark != ":" && body.len() as u64 != expected {
        return Err(ParseErrorKind::Length { found: body.len(), expected });
    }
    Ok((mark, order, body))
}

pub(super) fn decode<Kind: EdgeType>(
    line: &str,
    options: &Options,
) -> Result<LabeledGraph<String, Kind>, ParseErrorKind> {
    let (mark, order, body) = split(line)?;
    let most = match mark {
        ":" => 6 * body.len() / (1 + width(order)),
        _ => body.iter().map(|it| (it - ZERO).count_ones() as usize).sum(),
    };
    let is_mirrored = Kind::is_directed() && mark != "&";
    options.check_size(order as u64, (most as u64) << u8::from(is_mirrored))?;

    let mut ends = Vec::with_capacity(most << u8::from(is_mirrored));
    let mut add = |a: usize, b: usize| {
        ends.push([a, b]);
        if is_mirrored && a != b {
            ends.push([b, a]);
        }
    };
    match mark {
        ":" => decode_edges(order, body, add),
        _ => decode_matrix(order, mark == "&", body, &mut add)?,
    }
    if mark == "&" && !Kind::is_directed() {
        ends.iter_mut().for_each(|pair| *pair = any::key(false, *pair));
        ends.sort_unstable();
        ends.dedup();
    }
    Ok(LabeledGraph::from_parts(Labels::numbered(0..order), ends))
}

fn decode_matrix(
    order: usize,
    is_directed: bool,
    body: &[u8],
    mut add: impl FnMut(usize, usize),
) -> Result<(), ParseErrorKind> {
    // A line of the matrix is a row of the square or a column of the triangle.
    let (mut line, mut line_start) = (0, 0);
    let length = |line: usize| if is_directed { order } else { line };
    for (index, character) in body.iter().enumerate() {
        for entry in bits::ones((character - ZERO).reverse_bits() >> 2).map(|it| 6 * index + it) {
            while entry >= line_start + length(line) {
                (line, line_start) = (line + 1, line_start + length(line));
            }
            match is_directed {
                _ if line >= order => {
                    return Err(ParseErrorKind::Expected("zeros after the last edge"));
                }
                true => add(line, entry - line_start),
                false => add(entry - line_start, line),
            }
        }
    }
    Ok(())
}

/// Each item is a bit that moves on to the next vertex, and then a vertex: one to jump to if it is
/// later, and otherwise a neighbor.
fn decode_edges(order: usize, body: &[u8], mut add: impl FnMut(usize, usize)) {
    let (width, mut vertex, mut buffer, mut buffered) = (width(order), 0, 0_usize, 0);
    for character in body {
        (buffer, buffered) = (buffer << 6 | usize::from(character - ZERO), buffered + 6);
        while buffered > width {
            buffered -= width + 1;
            let other = buffer >> buffered & ((1 << width) - 1);
            vertex += buffer >> (buffered + width) & 1;
            if other > vertex {
                vertex = other;
            } else if vertex < order {
                add(other, vertex);
            }
        }
    }
}
