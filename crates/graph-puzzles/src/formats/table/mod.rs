//! Edge lists: tables with an edge in each row.
//!
//! The first lines settle the [`Layout`], and every row must keep to it. Where the first row could be
//! something other than an edge, the whole graph decides whether that [doubt](doubt) is an error.

pub(super) mod doubt;
mod layout;

use std::io::Read;

use indexmap::IndexSet;
use search_core::text::{Lines, Row, check_utf8, excerpt};

use super::source::{Options, Weigh, Weighted, is_skipped};
use super::{ParseError, ParseErrorKind};
use crate::LabeledGraph;
use crate::graph::labels::Labels;
use doubt::Survey;
pub(super) use layout::is_column_name;
use layout::{Columns, Layout};

/// Collects labeled edges and their weights.
pub(super) struct Builder<'a, W> {
    pub options: &'a Options,
    weigh: Weigh<'a, W>,
    labels: IndexSet<String>,
    ends: Vec<[usize; 2]>,
    weights: Vec<W>,
}

impl<'a, W> Builder<'a, W> {
    pub fn new(options: &'a Options, weigh: Weigh<'a, W>) -> Self {
        Self { options, weigh, labels: IndexSet::new(), ends: Vec::new(), weights: Vec::new() }
    }

    #[inline]
    fn vertex(&mut self, label: &str) -> Result<usize, ParseErrorKind> {
        if let Some(known) = self.labels.get_index_of(label) {
            return Ok(known);
        }
        Ok(self.labels.insert_full(check_utf8(label)?.into()).0)
    }

    #[inline]
    pub fn add(&mut self, a: &str, b: &str, weight: Option<&str>) -> Result<(), ParseErrorKind> {
        let ends = [self.vertex(a)?, self.vertex(b)?];
        self.ends.push(ends);
        self.weights.push((self.weigh)(weight)?);
        Ok(self.options.check_bytes(self.labels.len() as u64, self.ends.len() as u64)?)
    }

    pub fn finish<Kind>(self) -> Weighted<Kind, W> {
        (LabeledGraph::from_parts(Labels::Listed(self.labels), self.ends), self.weights)
    }
}

/// The weight in a cell: the cell itself, or an entry of networkx's attributes, as in `{'weight': 2}`.
pub(super) fn weight_in<'a>(cell: &'a str, name: Option<&str>) -> Option<&'a str> {
    let Some(entries) = cell.strip_prefix('{') else { return Some(cell) };
    let mut entries = entries.split([',', '}']).filter_map(|entry| entry.split_once(':'));
    let is_wanted = |key: &str| key.trim_matches([' ', '\'', '"']) == name.unwrap_or("weight");
    entries.find(|(key, _)| is_wanted(key)).map(|(_, value)| value.trim())
}

pub(super) fn read<Kind, W>(
    lines: &mut Lines<impl Read>,
    preview: &[String],
    options: &Options,
    weigh: Weigh<'_, W>,
) -> Result<Weighted<Kind, W>, ParseError> {
    let mut layout = Layout::of(preview, options.has_header);
    let (mut builder, mut survey) = (Builder::new(options, weigh), Survey::default());
    let mut columns = None;
    // Each is a line, a label, and a text that is ambiguous if the graph has that label.
    let mut comments = Vec::new();
    while let Some(line) = lines.next_line()? {
        let (number, text) = (line.number, line.text.trim_start());
        if is_skipped(text) {
            let label = layout.label_in_comment(text);
            comments.extend(label.map(|label| (number, label.clone(), label)));
            continue;
        }
        let is_header = layout.is_header(text);
        if layout.skip_title() || is_header && columns.is_some() {
            continue;
        }
        let (is_spaced, width) = (layout.is_spaced(), layout.width);
        let (row, attributes) = layout.read(lines)?;
        let columns = match &columns {
            Some(columns) => columns,
            None => columns.insert(
                Columns::of(is_header.then_some(row), width, options)
                    .map_err(|why| why.at(number))?,
            ),
        };
        if is_header || row.cells().all(str::is_empty) && !row.is_quoted(0) {
            continue;
        }
        survey.see(number, row);
        for column in columns.ends.into_iter().filter(|&it| !row.is_quoted(it)) {
            let label = row.get(column).filter(|it| it.contains('#')).unwrap_or_default();
            let before = label.split_once(" #").map(|(before, _)| before.trim_end().to_owned());
            comments.extend(before.map(|before| (number, before, label.to_owned())));
        }
        add(&mut builder, row, attributes, columns, is_spaced).map_err(|why| why.at(number))?;
    }
    if let Some((line, _, text)) = comments.iter().find(|it| builder.labels.contains(&it.1)) {
        return Err(ParseErrorKind::AmbiguousComment(excerpt(text)).at(*line));
    }
    let (graph, weights) = builder.finish();
    match survey.doubt(&graph) {
        Some(error) if options.has_header.is_none() && !layout.has_header() => Err(error),
        _ => Ok((graph, weights)),
    }
}

#[inline]
fn add<W>(
    builder: &mut Builder<'_, W>,
    row: Row<'_>,
    attributes: Option<&str>,
    columns: &Columns,
    is_spaced: bool,
) -> Result<(), ParseErrorKind> {
    let (found, expected) = (row.width(), columns.width);
    let label = |column| row.get(column).filter(|it| !it.is_empty() || row.is_quoted(column));
    let is_lone = found > 1 && (1..found).all(|column| label(column).is_none());
    // In every layout, `a,` is a vertex with no edge.
    let before_comma = label(0).filter(|_| found == 1).and_then(|cell| cell.strip_suffix(','));
    if let Some(vertex) = label(0).filter(|_| is_lone && columns.ends.contains(&0)).or(before_comma)
    {
        return builder.vertex(vertex).map(drop);
    }
    if found < expected || row.cells().skip(expected).any(|cell| !cell.is_empty()) {
        return Err(ParseErrorKind::Fields { found, expected });
    }
    let [Some(a), Some(b)] = columns.ends.map(label) else {
        return Err(ParseErrorKind::Expected("two labels, but one of their cells is empty"));
    };
    // A further word could be a part of a label, or a neighbor in an adjacency list.
    let mut further = row.cells().skip(2).filter(|_| is_spaced && !columns.are_named);
    if let Some(word) = further.find(|cell| !doubt::is_number(cell)) {
        let expected =
            "two labels and then numbers; name the columns, or put labels with spaces in quotes";
        return Err(ParseErrorKind::cell(expected, word));
    }
    let cell = attributes.or_else(|| row.get(columns.weight));
    builder.add(a, b, cell.and_then(|it| weight_in(it, builder.options.weight_column.as_deref())))
}
