//! Whether the first row of an edge list with no known header might not be data.

use petgraph::unionfind::UnionFind;
use search_core::text::{Row, excerpt};

use super::is_column_name;
use crate::LabeledGraph;
use crate::formats::source::number;
use crate::formats::{ParseError, ParseErrorKind};

/// Columns are often called this, perhaps with a number, but vertices may be too.
const OTHER_NAMES: [&str; 10] =
    ["u", "v", "id", "node", "vertex", "start", "end", "origin", "destination", "weight"];

const TITLE: &str = "a title or the names of the columns";
const SIZES: &str = "the sizes of the graph";
const MATRIX: &str = "the first row of an adjacency matrix, which isn't read";

pub(super) fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok()
        || cell.contains(',') && cell.replacen(',', ".", 1).parse::<f64>().is_ok()
}

/// What the rows show, beyond the graph that they make.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent observations")]
pub(in crate::formats) struct Survey {
    line: u64,
    first: Vec<String>,
    /// Quotes on just one of the first two cells say that both are labels.
    is_marked: bool,
    rows: usize,
    /// Whether the second row has a number in a further column where the first has a word.
    has_word_over_number: bool,
    /// Whether some cell is neither 0 nor 1, and whether one on the diagonal isn't 0.
    is_beyond_binary: bool,
    has_diagonal: bool,
}

impl Survey {
    /// The survey of a file that has two columns, and starts with these cells.
    pub fn starting_with(first: [&str; 2]) -> Self {
        Self { first: first.map(String::from).into(), ..Self::default() }
    }

    #[inline]
    pub(super) fn see(&mut self, line: u64, row: Row<'_>) {
        if self.rows == 0 {
            self.first = row.cells().map(String::from).collect();
            (self.line, self.is_marked) = (line, row.is_quoted(0) != row.is_quoted(1));
        } else if self.rows == 1 {
            let mut further = self.first.iter().zip(row.cells()).skip(2);
            self.has_word_over_number = further
                .any(|(above, below)| !above.is_empty() && !is_number(above) && is_number(below));
        }
        if self.rows < self.first.len() {
            let is = |cell: &str, value: f64| cell.parse() == Ok(value);
            self.is_beyond_binary |= !row.cells().all(|cell| is(cell, 0.0) || is(cell, 1.0));
            self.has_diagonal |= !row.get(self.rows).is_some_and(|cell| is(cell, 0.0));
        }
        self.rows += 1;
    }

    pub fn doubt<Kind>(&self, graph: &LabeledGraph<String, Kind>) -> Option<ParseError> {
        let is_square = self.rows > 2 && self.rows == self.first.len();
        let or = if is_square && !(self.is_beyond_binary && self.has_diagonal) {
            MATRIX
        } else if self.is_marked {
            return None;
        } else if self.has_word_over_number || self.is_title(graph) {
            TITLE
        } else {
            self.gives_sizes(graph).then_some(SIZES)?
        };
        let row = excerpt(self.first.join(" ").trim_end());
        Some(ParseErrorKind::AmbiguousFirstRow { row, or }.at(self.line))
    }

    /// Whether the row has words that appear nowhere else, above numbers or one connected graph.
    fn is_title<Kind>(&self, graph: &LabeledGraph<String, Kind>) -> bool {
        let [a, b, ..] = &self.first[..] else { return false };
        // A spreadsheet pads a title with empty cells, which makes it look like a lone vertex.
        let own = if b.is_empty() { 1 } else { 2 };
        let rest = graph.ends.get(own - 1..).unwrap_or_default();
        let is_unique = |vertex: usize| !rest.as_flattened().contains(&vertex);
        let words = Vec::from_iter((0..own).filter(|&it| !is_number([a, b][it])));
        if a == b || rest.is_empty() || words.is_empty() || !words.into_iter().all(is_unique) {
            return false;
        }
        if graph.vertices().skip(own).all(|label| is_number(label)) {
            return graph.labels.len() > own;
        }
        let mut parts = UnionFind::new(graph.labels.len());
        let joins = rest.iter().filter(|&&[a, b]| parts.union(a, b)).count();
        let is_connected = rest.len() > 1 && own + joins + 1 == graph.labels.len();
        let is_name = |cell: &String| {
            let stem = cell.trim_end_matches(|it: char| !it.is_alphabetic());
            is_column_name(stem) || OTHER_NAMES.iter().any(|it| it.eq_ignore_ascii_case(stem))
        };
        let is_telling =
            if own == 1 { a.len() > 2 } else { is_connected || is_name(a) && is_name(b) };
        (0..own).all(is_unique) && is_telling
    }

    /// Whether the row is `n m` or `n n m`, above m edges whose ends are numbers up to n.
    fn gives_sizes<Kind>(&self, graph: &LabeledGraph<String, Kind>) -> bool {
        let (order, size) = match Vec::from_iter(self.first.iter().map(|it| number(it)))[..] {
            [Some(order), Some(size)] => (order, size),
            [Some(order), Some(columns), Some(size)] if order == columns => (order, size),
            _ => return false,
        };
        let rest = graph.ends.get(1..).unwrap_or_default();
        let labels = || rest.as_flattened().iter().map(|&end| number(&graph.labels[end]));
        let fit_from =
            |first| labels().all(|it| it.is_some_and(|it| it >= first && it - first < order));
        size > 0 && rest.len() as u64 == size && (fit_from(0) || fit_from(1))
    }
}
