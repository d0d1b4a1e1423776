//! DIMACS `.col` files, as they really are.

use std::io::{BufRead, BufWriter, Write};

use petgraph::EdgeType;

use super::source::{self, Source};
use super::{ParseError, ParseErrorKind, WriteError};
use crate::graph::any;
use crate::{AnyGraph, LabeledGraph};

const HEADER: &str = "a header such as `p edge 5 4`, once and before the edges";
const EDGE: &str = "an edge such as `e 1 2`";

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|it: char| it.is_whitespace() || it == ',' || it == ';')
        .filter(|word| !word.is_empty())
}

/// A number too large for any graph stays too large.
fn number(word: &str) -> Option<u64> {
    word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().unwrap_or(u64::MAX))
}

pub(super) fn is_likely(lines: &[&str]) -> bool {
    let lines = Vec::from_iter(lines.iter().map(|line| Vec::from_iter(words(line).take(5))));
    let is_header = |line: &Vec<&str>| match line[..] {
        ["p" | "P", "edge" | "edges" | "col", order] | ["p" | "P", _, order, _] => {
            number(order).is_some()
        }
        _ => false,
    };
    // Without its header a file would pass for a weighted edge list.
    let is_edge =
        |line: &&Vec<&str>| matches!(line[..], ["e", a, b] if number(a).and(number(b)).is_some());
    let mut telling = lines.iter().filter(|line| line.first() != Some(&"c")).peekable();
    lines.iter().any(is_header) || telling.peek().is_some() && telling.all(|line| is_edge(&line))
}

pub(super) fn read<Kind: EdgeType>(
    source: &mut Source<impl BufRead>,
) -> Result<LabeledGraph<String, Kind>, ParseError> {
    let (mut order, mut ends) = (None, Vec::new());
    for line in source {
        let (line, text) = line?;
        read_line(&text, &mut order, &mut ends).map_err(|why| why.at(line))?;
    }
    let order = order.ok_or(ParseErrorKind::Expected(HEADER).at(1))?;
    for pair in &mut ends {
        *pair = any::key(Kind::is_directed(), *pair);
    }
    ends.sort_unstable();
    ends.dedup();
    Ok(source::numbered(order, 1, ends))
}

fn read_line(
    text: &str,
    order: &mut Option<usize>,
    ends: &mut Vec<[usize; 2]>,
) -> Result<(), ParseErrorKind> {
    let mut words = words(text).peekable();
    let is_bare_edge = order.is_some() && words.peek().is_some_and(|word| number(word).is_some());
    match if is_bare_edge { "e" } else { words.next().unwrap_or("c") } {
        "p" | "P" => {
            let is_graph =
                words.next().is_some_and(|problem| !["cnf", "wcnf", "sat"].contains(&problem));
            let declared = words.next().and_then(number).filter(|_| is_graph && order.is_none());
            *order =
                Some(source::checked_order(declared.ok_or(ParseErrorKind::Expected(HEADER))?)?);
        }
        "a" if order.is_none() => {}
        "e" | "E" | "a" => {
            let order = order.ok_or(ParseErrorKind::Expected(HEADER))?;
            let mut end = || {
                let vertex = words.next().and_then(number).ok_or(ParseErrorKind::Expected(EDGE))?;
                let index = (1..=order as u64).contains(&vertex).then(|| vertex as usize - 1);
                index.ok_or(ParseErrorKind::NoSuchVertex { vertex, order })
            };
            ends.push([end()?, end()?]);
            if words.take(2).filter(|word| word.parse::<f64>().is_ok() || *word == "e").count() > 1
            {
                return Err(ParseErrorKind::Expected(EDGE));
            }
        }
        kind if order.is_none() || kind.starts_with(['c', 'C']) || kind.len() == 1 => {}
        _ => return Err(ParseErrorKind::Expected(EDGE)),
    }
    Ok(())
}

/// Writes a graph as [DIMACS](super::Format::Dimacs), with its vertices numbered in order from 1.
///
/// # Errors
///
/// If the graph has parallel edges or over ten million vertices, or writing fails.
///
/// ```
/// use graph_puzzles::{classic, formats};
///
/// let mut text = Vec::new();
/// formats::write_dimacs(&classic::grid(1, 3)?, &mut text)?;
/// assert_eq!(text, b"p edge 3 2\ne 1 2\ne 2 3\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_dimacs(graph: impl AnyGraph, out: impl Write) -> Result<(), WriteError> {
    let order = source::checked_order(graph.vertex_ids().count() as u64)?;
    let (pairs, mut out) = (any::sorted_keys(graph), BufWriter::new(out));
    if pairs.windows(2).any(|two| two[0] == two[1]) {
        return Err(WriteError::Unsupported("parallel edges"));
    }
    writeln!(out, "p edge {order} {}", pairs.len())?;
    for [a, b] in pairs {
        writeln!(out, "e {} {}", a + 1, b + 1)?;
    }
    Ok(out.flush()?)
}
