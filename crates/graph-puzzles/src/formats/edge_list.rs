//! Edge lists. The first lines settle the delimiter and the number of fields, and every line must
//! keep to them, so that a title or a label with a space is an error and not a wrong edge.

use std::fmt::Display;
use std::io::{BufRead, BufWriter, Write};

use super::source::Source;
use super::{ParseError, ParseErrorKind, WriteError};
use crate::{AnyGraph, LabeledGraph};

/// `None` stands for any white space.
const DELIMITERS: [Option<&str>; 7] =
    [Some("\t"), Some(";"), Some(","), Some("->"), Some(" -- "), Some(" - "), None];
const COLUMN_NAMES: [[&str; 2]; 4] =
    [["source", "target"], ["from", "to"], ["src", "dst"], ["node1", "node2"]];
const NO_TITLE: &str =
    "numbers, as on all other lines; start a title with `#`, or put these labels in quotes";

struct Field {
    text: String,
    is_quoted: bool,
    /// Whether it ends within quotes, as when a delimiter is part of a label.
    is_torn: bool,
}

impl Field {
    fn is_label(&self) -> bool {
        self.is_quoted || !self.text.is_empty()
    }
}

/// A line that names the columns.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Header {
    SourceFirst,
    TargetFirst,
}

impl Header {
    /// Quotes on just one of the names make them labels.
    fn of(fields: &[Field]) -> Option<Self> {
        let [a, b, ..] = fields else { return None };
        let are_names = |source: &Field, target: &Field| {
            COLUMN_NAMES.iter().any(|[from, to]| {
                source.text.eq_ignore_ascii_case(from) && target.text.eq_ignore_ascii_case(to)
            })
        };
        match (are_names(a, b), are_names(b, a)) {
            _ if a.is_quoted != b.is_quoted => None,
            (true, _) => Some(Self::SourceFirst),
            (_, true) => Some(Self::TargetFirst),
            _ => None,
        }
    }
}

/// The fields of a line, or `None` if a quote isn't closed.
fn fields(line: &str, delimiter: Option<&str>) -> Option<Vec<Field>> {
    let (mut fields, mut rest) = (Vec::new(), Some(line));
    while let Some(mut text) = rest.map(str::trim_start) {
        // What follows is a comment, or networkx's attributes.
        if fields.len() >= 2 && (text.is_empty() || text.starts_with(['#', '{'])) {
            break;
        }
        let (mut quoted, is_quoted) = (Vec::new(), text.starts_with('"'));
        while let Some(inside) = text.strip_prefix('"') {
            let (part, after) = inside.split_once('"')?;
            quoted.push(part);
            text = after;
        }
        let cut = delimiter
            .map_or_else(|| text.split_once(char::is_whitespace), |it| text.split_once(it));
        let plain = cut.map_or(text, |(plain, _)| plain);
        let plain = plain.split(" #").next().unwrap_or(plain).trim().trim_end_matches(';');
        let is_torn = plain.matches('"').count() % 2 == 1;
        fields.push(Field { text: quoted.join("\"") + plain, is_quoted, is_torn });
        rest = cut.map(|(_, rest)| rest);
    }
    Some(fields)
}

/// The delimiter that cuts the most lines, and the number of fields that most lines then have.
fn layout(lines: &[&str]) -> (Option<&'static str>, usize) {
    let edges = |delimiter| {
        let cut = lines.iter().filter_map(move |line| fields(line, delimiter));
        cut.filter(|it| it.get(1).is_some_and(Field::is_label))
    };
    let merit = |&delimiter: &_| {
        edges(delimiter).fold((0, 0), |(all, whole), fields| {
            (all + 1, whole + usize::from(!fields.iter().any(|it| it.is_torn)))
        })
    };
    let best = DELIMITERS.into_iter().rev().max_by_key(merit);
    let delimiter = best.filter(|&it| edges(it).next().is_some()).unwrap_or(Some(","));
    let counts = Vec::from_iter(edges(delimiter).map(|it| it.len()));
    let usual =
        counts.iter().take(64).max_by_key(|&count| counts.iter().filter(|&it| it == count).count());
    (delimiter, usual.copied().unwrap_or(2))
}

pub(super) fn read<Kind>(
    source: &mut Source<impl BufRead>,
) -> Result<LabeledGraph<String, Kind>, ParseError> {
    let (delimiter, expected) = layout(&source.preview());
    let (mut graph, mut bare_start, mut header) = (LabeledGraph::default(), None, None);
    for (index, line) in source.enumerate() {
        let (line, text) = line?;
        // Spreadsheets may begin a file by naming its delimiter.
        if index == 0 && text.strip_prefix("sep=").is_some_and(|rest| rest.len() <= 1) {
            continue;
        }
        let is_lone_vertex = text.ends_with(',') && !text.contains(delimiter.unwrap_or(" "));
        let mut fields = fields(&text, if is_lone_vertex { Some(",") } else { delimiter })
            .ok_or(ParseErrorKind::Expected("a closing quote").at(line))?;
        if header.is_none() && graph.ends.is_empty() {
            header = Header::of(&fields);
            if header.is_some() {
                // What seemed to be lone vertices above it was a title.
                (graph, bare_start) = (LabeledGraph::default(), None);
                continue;
            }
            if graph.labels.is_empty() && !fields.iter().any(|it| it.is_quoted) {
                bare_start = Some(line);
            }
        }
        if header == Some(Header::TargetFirst) && fields.get(1).is_some_and(Field::is_label) {
            fields.swap(0, 1);
        }
        add(&mut graph, fields, expected).map_err(|why| why.at(line))?;
    }
    let has_title = || {
        let [first, rest @ ..] = &graph.ends[..] else { return false };
        *first == [0, 1]
            && are_words_above_numbers(graph.vertices())
            && rest.iter().flatten().all(|&end| end > 1)
    };
    match bare_start.filter(|_| has_title()) {
        Some(line) => Err(ParseErrorKind::Expected(NO_TITLE).at(line)),
        None => Ok(graph),
    }
}

/// Whether just the first two of three or more labels aren't numbers. If no other edge has those two,
/// their line is more likely a title or the names of the columns than an edge.
fn are_words_above_numbers<'a>(labels: impl ExactSizeIterator<Item = &'a String>) -> bool {
    labels.len() > 2 && labels.enumerate().all(|(at, it)| it.parse::<i64>().is_ok() == (at > 1))
}

fn add<Kind>(
    graph: &mut LabeledGraph<String, Kind>,
    fields: Vec<Field>,
    expected: usize,
) -> Result<(), ParseErrorKind> {
    let (found, is_weighted) =
        (fields.len(), fields.iter().skip(2).all(|it| it.text.parse::<f64>().is_ok()));
    let mut labels = fields.into_iter().map(|it| it.is_label().then_some(it.text));
    match (labels.next().flatten(), labels.next()) {
        (None, Some(None)) => {}
        (Some(vertex), Some(None)) if found == 2 => graph.labels.extend([vertex]),
        _ if found != expected => return Err(ParseErrorKind::Fields { found, expected }),
        (Some(a), Some(Some(b))) if is_weighted && found <= 3 => graph.extend([(a, b)]),
        _ => return Err(ParseErrorKind::Expected("two labels, and at most a weight after them")),
    }
    Ok(())
}

/// Writes a graph as an [edge list](super::Format::EdgeList) with commas, and then its vertices that
/// have no edge. `label` names the vertices.
///
/// # Errors
///
/// If a label has a line break, two vertices have the same label, or writing fails.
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
    let labels =
        Vec::from_iter(graph.vertex_ids().map(label).map(|label| quoted(label.to_string())));
    if labels.iter().any(|label| label.contains(['\n', '\r'])) {
        return Err(WriteError::Unsupported("a label with a line break"));
    }
    if std::collections::HashSet::<_>::from_iter(&labels).len() < labels.len() {
        return Err(WriteError::Unsupported("two vertices with the same label"));
    }
    let (mut out, mut has_edge) = (BufWriter::new(out), vec![false; labels.len()]);
    // Quotes keep the only two words among numbers from being taken for a title.
    let words = labels.iter().filter(|it| it.trim_matches('"').parse::<i64>().is_err()).count();
    let may_seem_titled = words == 2 && labels.len() > 2;
    for (line, ([a, b], _)) in graph.edge_list().enumerate() {
        (has_edge[a], has_edge[b]) = (true, true);
        let needs_quotes = line == 0
            && may_seem_titled
            && !(labels[a].starts_with('"') || labels[b].starts_with('"'));
        let quote = if needs_quotes { "\"" } else { "" };
        writeln!(out, "{quote}{}{quote},{}", labels[a], labels[b])?;
    }
    for (label, _) in labels.iter().zip(has_edge).filter(|(_, has_edge)| !has_edge) {
        writeln!(out, "{label},")?;
    }
    Ok(out.flush()?)
}

fn quoted(label: String) -> String {
    let is_name = COLUMN_NAMES.iter().any(|names| label.eq_ignore_ascii_case(names[0]));
    let is_plain =
        !label.is_empty() && label.chars().all(|it| it.is_alphanumeric() || "_.".contains(it));
    if is_plain && !is_name { label } else { format!("\"{}\"", label.replace('"', "\"\"")) }
}
