//! Writing a graph in each format. A graph that a format can't hold is refused before any output.

use std::fmt::Display;
use std::io::{BufWriter, Write};

use indexmap::IndexSet;
use petgraph::{Directed, EdgeType, Undirected};
use search_core::TooLarge;

use super::source::{LONGEST_LINE, checked_order};
use super::table::doubt::Survey;
use super::{WriteError, nauty, table};
use crate::graph::any;
use crate::graph::labels::Labels;
use crate::{AnyGraph, LabeledGraph};

/// The number of vertices and the sorted edges, of a graph that has no parallel ones.
fn without_parallels(graph: impl AnyGraph) -> Result<(usize, Vec<[usize; 2]>), WriteError> {
    let (order, pairs) =
        (checked_order(graph.vertex_ids().count() as u64)?, any::sorted_keys(graph));
    if pairs.windows(2).any(|two| two[0] == two[1]) {
        return Err(WriteError::Unsupported("parallel edges"));
    }
    Ok((order, pairs))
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
    let ((order, pairs), mut out) = (without_parallels(graph)?, BufWriter::new(out));
    writeln!(out, "p edge {order} {}", pairs.len())?;
    pairs.iter().try_for_each(|[a, b]| writeln!(out, "e {} {}", a + 1, b + 1))?;
    Ok(out.flush()?)
}

/// Writes a graph as a [Matrix Market](super::Format::MatrixMarket) pattern, which is symmetric if the
/// graph is undirected.
///
/// # Errors
///
/// As for [`write_dimacs`].
pub fn write_matrix_market<G: AnyGraph>(graph: G, out: impl Write) -> Result<(), WriteError> {
    let ((order, pairs), mut out) = (without_parallels(graph)?, BufWriter::new(out));
    // A symmetric matrix lists its lower triangle.
    let (symmetry, row) = if G::Kind::is_directed() { ("general", 0) } else { ("symmetric", 1) };
    writeln!(out, "%%MatrixMarket matrix coordinate pattern {symmetry}")?;
    writeln!(out, "{order} {order} {}", pairs.len())?;
    pairs.iter().try_for_each(|ends| writeln!(out, "{} {}", ends[row] + 1, ends[1 - row] + 1))?;
    Ok(out.flush()?)
}

/// Writes a graph as one line of [graph6](super::Format::Graph6). The [module](super) has an example.
///
/// # Errors
///
/// If the graph has loops, parallel edges or more than about 28,000 vertices, or writing fails.
pub fn write_graph6(
    graph: impl AnyGraph<Kind = Undirected>,
    out: impl Write,
) -> Result<(), WriteError> {
    let (order, pairs) = without_parallels(graph)?;
    if pairs.iter().any(|[a, b]| a == b) {
        return Err(WriteError::Unsupported("loops"));
    }
    let ones = pairs.iter().map(|[a, b]| b * (b - 1) / 2 + a);
    write_bits("", order, nauty::entries(order, false), ones, out)
}

/// Writes a graph as one line of [digraph6](super::Format::Digraph6).
///
/// # Errors
///
/// If the graph has parallel edges or more than about 20,000 vertices, or writing fails.
pub fn write_digraph6(
    graph: impl AnyGraph<Kind = Directed>,
    out: impl Write,
) -> Result<(), WriteError> {
    let (order, pairs) = without_parallels(graph)?;
    write_bits(
        "&",
        order,
        nauty::entries(order, true),
        pairs.iter().map(|[a, b]| a * order + b),
        out,
    )
}

/// Writes a graph as one line of [sparse6](super::Format::Sparse6).
///
/// # Errors
///
/// If the graph has over ten million vertices, the line would be over 64 MiB, or writing fails.
///
/// ```
/// use graph_puzzles::{LabeledGraph, formats};
///
/// let mut text = Vec::new();
/// formats::write_sparse6(&LabeledGraph::undirected([(0, 1), (0, 2), (1, 2)]), &mut text)?;
/// assert_eq!(text, b":BcN\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_sparse6(
    graph: impl AnyGraph<Kind = Undirected>,
    out: impl Write,
) -> Result<(), WriteError> {
    let (order, mut pairs) =
        (checked_order(graph.vertex_ids().count() as u64)?, any::sorted_keys(graph));
    pairs.sort_by_key(|&[_, higher]| higher);
    let (width, mut items, mut vertex) = (nauty::width(order), Vec::new(), 0);
    for [lower, higher] in pairs {
        items.extend((higher > vertex + 1).then_some(1 << width | higher));
        items.push(usize::from(higher == vertex + 1) << width | lower);
        vertex = higher;
    }
    let used = items.len() * (width + 1);
    let length = used.next_multiple_of(6);
    // The padding is all ones, unless that would read as a loop at the last vertex.
    let padding =
        used + usize::from(order == 1 << width && vertex + 2 == order && length > used + width);
    let is_one = |&bit: &usize| items[bit / (width + 1)] >> (width - bit % (width + 1)) & 1 == 1;
    write_bits(":", order, length as u64, (0..used).filter(is_one).chain(padding..length), out)
}

/// Writes a line in one of nauty's formats, with `length` bits after the number of vertices.
fn write_bits(
    mark: &str,
    order: usize,
    length: u64,
    ones: impl Iterator<Item = usize>,
    mut out: impl Write,
) -> Result<(), WriteError> {
    let (escapes, digits) = match order {
        ..63 => (0, 1),
        63..258_048 => (1, 3),
        _ => (2, 6),
    };
    let start = escapes + digits;
    let length = usize::try_from(length.div_ceil(6) + start as u64).unwrap_or(usize::MAX);
    TooLarge::check("the length of a line", length, LONGEST_LINE - mark.len())?;
    let mut line = vec![63; escapes];
    line.extend((0..digits).rev().map(|place| (order as u64 >> (6 * place)) as u8 & 63));
    line.resize(length, 0);
    ones.for_each(|bit| line[start + bit / 6] |= 32 >> (bit % 6));
    line.iter_mut().for_each(|sextet| *sextet += nauty::ZERO);
    Ok(out.write_all(&[mark.as_bytes(), &line, b"\n"].concat())?)
}

/// Writes a graph as an [edge list](super::Format::EdgeList) with commas, and then its vertices that
/// have no edge. `label` names the vertices. It adds a header if the first row could be taken for one.
///
/// # Errors
///
/// If a label has a line break or U+FFFD, two vertices have the same label, or writing fails.
///
/// ```
/// use graph_puzzles::{classic, formats};
///
/// let (city, mut text) = (classic::konigsberg(), Vec::new());
/// formats::write_edge_list(&city, |part| city[part], &mut text)?;
/// assert!(text.starts_with(b"island,north\nisland,north\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_edge_list<G: AnyGraph, L: Display>(
    graph: G,
    label: impl FnMut(G::Vertex) -> L,
    out: impl Write,
) -> Result<(), WriteError> {
    let labels = Vec::from_iter(graph.vertex_ids().map(label).map(|label| label.to_string()));
    if labels.iter().any(|label| label.contains(['\n', '\r', char::REPLACEMENT_CHARACTER])) {
        return Err(WriteError::Unsupported("a label with a line break or U+FFFD"));
    }
    // The graph as it will be read, with its labels in order of first appearance.
    let mut ordered = IndexSet::new();
    let mut position = |vertex: usize| ordered.insert_full(labels[vertex].clone()).0;
    let ends = Vec::from_iter(graph.edge_list().map(|(ends, _)| ends.map(&mut position)));
    let with_edges = ordered.len();
    ordered.extend(labels.iter().cloned());
    if ordered.len() < labels.len() {
        return Err(WriteError::Unsupported("two vertices with the same label"));
    }
    let cells = Vec::from_iter(ordered.iter().map(|label| quoted(label)));
    let copy = LabeledGraph::<String>::from_parts(Labels::Listed(ordered), ends);

    let mut out = BufWriter::new(out);
    if copy.edges().next().is_some_and(|(a, b)| {
        table::is_column_name(a) || Survey::starting_with([a, b]).doubt(&copy).is_some()
    }) {
        writeln!(out, "source,target")?;
    }
    copy.ends.iter().try_for_each(|&[a, b]| writeln!(out, "{},{}", cells[a], cells[b]))?;
    cells[with_edges..].iter().try_for_each(|cell| writeln!(out, "{cell},"))?;
    Ok(out.flush()?)
}

fn quoted(label: &str) -> String {
    let is_plain = label.chars().all(|it| it.is_alphanumeric() || "_.".contains(it));
    if is_plain && !label.is_empty() && !table::is_column_name(label) {
        label.into()
    } else {
        format!("\"{}\"", label.replace('"', "\"\""))
    }
}
