//! graph6: the number of vertices, and then the upper triangle of the adjacency matrix, column by
//! column, in characters of six bits each.

use std::io::{BufRead, Write};

use petgraph::{EdgeType, Undirected};
use search_core::TooLarge;

use super::source::{self, LONGEST_LINE, Source};
use super::{ParseError, ParseErrorKind, WriteError};
use crate::graph::any;
use crate::{AnyGraph, LabeledGraph, properties};

const HEADER: &str = ">>graph6<<";
/// The character for six zeros.
const ZERO: u8 = b'?';
/// As a number of vertices, this says that a longer number follows.
const ESCAPE: u8 = b'~';

fn is_encoded(text: &str) -> bool {
    text.bytes().all(|byte| (ZERO..=ESCAPE).contains(&byte))
}

pub(super) fn is_likely(lines: &[&str]) -> bool {
    // sparse6 and digraph6 come here too, for the better message.
    let is_graph =
        |line: &str| line.starts_with(">>") || is_encoded(line.trim_start_matches([':', '&']));
    2 * lines.iter().filter(|line| is_graph(line)).count() >= lines.len().max(1)
        && lines.iter().any(|line| {
            line.starts_with(['>', ':', '&'])
                || decode::<Undirected>(line).is_ok()
                || lines.len() == 1
        })
}

pub(super) fn read<Kind: EdgeType>(
    source: &mut Source<impl BufRead>,
    is_first: bool,
) -> Option<Result<LabeledGraph<String, Kind>, ParseError>> {
    let mut lines = source.enumerate().filter(|(index, line)| {
        let may_be_title = is_first && *index == 0;
        !line.as_ref().is_ok_and(|(_, text)| text == HEADER || may_be_title && is_title(text))
    });
    Some(lines.next()?.1.and_then(|(line, text)| decode(&text).map_err(|why| why.at(line))))
}

/// Whether a line is words, rather than a graph with something after it.
fn is_title(text: &str) -> bool {
    text.split_once(' ').is_some_and(|(first, _)| decode::<Undirected>(first).is_err())
}

fn decode<Kind: EdgeType>(text: &str) -> Result<LabeledGraph<String, Kind>, ParseErrorKind> {
    let text = text.strip_prefix(HEADER).unwrap_or(text);
    if !is_encoded(text) {
        return Err(ParseErrorKind::Expected(
            "graph6, which has only the characters from `?` to `~`",
        ));
    }
    let escapes = text.bytes().take(2).take_while(|&byte| byte == ESCAPE).count();
    let split = text.as_bytes()[escapes..].split_at_checked([1, 3, 6][escapes]);
    let (order, body) = split.ok_or(ParseErrorKind::Expected("the number of vertices"))?;
    let order =
        source::checked_order(order.iter().fold(0, |high, &it| high << 6 | u64::from(it - ZERO)))?;
    if body.len() as u64 != body_length(order) {
        return Err(ParseErrorKind::Length { found: body.len(), expected: body_length(order) });
    }

    let mut bits =
        body.iter().flat_map(|&it| (0..6).rev().map(move |bit| (it - ZERO) >> bit & 1 == 1));
    let pairs = (0..order).flat_map(|b| (0..b).map(move |a| [a, b])).zip(&mut bits);
    let edges = pairs.filter(|&(_, is_edge)| is_edge).flat_map(|([a, b], _)| {
        std::iter::once([a, b]).chain(Kind::is_directed().then_some([b, a]))
    });
    let ends = edges.collect();
    if bits.any(|is_set| is_set) {
        return Err(ParseErrorKind::Expected("zeros after the last edge"));
    }
    Ok(source::numbered(order, 0, ends))
}

fn body_length(order: usize) -> u64 {
    (order as u64 * order.saturating_sub(1) as u64 / 2).div_ceil(6)
}

/// Writes a graph as one line of [graph6](super::Format::Graph6). The [module](super) has an example.
///
/// # Errors
///
/// If the graph has loops, parallel edges or more than about 28,000 vertices, or writing fails.
pub fn write_graph6(
    graph: impl AnyGraph<Kind = Undirected>,
    mut out: impl Write,
) -> Result<(), WriteError> {
    let order = source::checked_order(graph.vertex_ids().count() as u64)?;
    let length = usize::try_from(body_length(order) + 4).unwrap_or(usize::MAX);
    TooLarge::check("the length of a line", length, LONGEST_LINE)?;
    if !properties::is_simple(graph) {
        return Err(WriteError::Unsupported("loops or parallel edges"));
    }
    let mut line = if order < 63 {
        vec![order as u8]
    } else {
        [63, order >> 12, order >> 6, order].map(|it| it as u8 & 63).to_vec()
    };
    let start = line.len();
    line.resize(start + length - 4, 0);
    for [a, b] in any::sorted_keys(graph) {
        let bit = b * (b - 1) / 2 + a;
        line[start + bit / 6] |= 32 >> (bit % 6);
    }
    for sextet in &mut line {
        *sextet += ZERO;
    }
    line.push(b'\n');
    Ok(out.write_all(&line)?)
}
