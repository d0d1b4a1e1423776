//! Choosing a file's format, and reading its graphs.

use std::io::{BufRead, Read};
use std::iter::FusedIterator;
use std::marker::PhantomData;
use std::str::FromStr;

use petgraph::{Directed, EdgeType, Undirected};
use search_core::text::Lines;

use super::source::{LONGEST_LINE, Options, Weigh, Weighted, is_skipped, next_data, number};
use super::{ParseError, ParseErrorKind, nauty, numbered, pairs, table};
use crate::LabeledGraph;

/// The lines that decide the format, apart from DIMACS comments.
const PREVIEW: usize = 16;

/// How the formats that we don't read begin, in lower case and without spaces.
const FOREIGN: [(&[&str], &str); 5] = [
    (&["<?xml", "<graphml", "<gexf"], "XML"),
    (&["graph{", "digraph{", "strictgraph", "strictdigraph"], "DOT"),
    (&["graph[", "creator\""], "GML"),
    (&["*vertices", "*network"], "a Pajek network"),
    (&["{\"", "[{"], "made of JSON objects"),
];

/// A kind of graph file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A header such as `p edge 3 2`, and lines such as `e 1 2`. The labels are the numbers from 1.
    /// Repeated edges are one edge, and the edges are sorted. The header may count each edge once or
    /// twice, and a file with fewer edges is an error. Titles before the header and other kinds of
    /// lines are ignored.
    Dimacs,
    /// One simple graph per line. The labels are the numbers from 0. Read as directed, each edge goes
    /// both ways. As in nauty, a file may mix graph6, sparse6 and digraph6.
    Graph6,
    /// A table with two labels in each row, separated by spaces, a tab, a comma, a semicolon, `--` or
    /// `->`, or pairs as Python and JSON print them. Repeated edges are parallel.
    ///
    /// - Labels are compared exactly, and may be quoted as in CSV. `a,` is a vertex with no edge.
    /// - Further columns, such as a [weight](Reader::weighted), are allowed. Where spaces separate the
    ///   columns and no header names them, they must be numbers.
    /// - A row that has the names `source` and `target`, `from` and `to`, `src` and `dst`, or `node1`
    ///   and `node2` is the header, unless just one of the two is quoted. Titles may stand above it.
    /// - Any other first row that could be a title, a header, the graph's sizes or a row of an
    ///   adjacency matrix is an error, until you say what it is with [`Reader::header`].
    EdgeList,
    /// Like [`Graph6`](Self::Graph6), for sparse graphs. Loops and parallel edges are allowed.
    Sparse6,
    /// Like [`Graph6`](Self::Graph6), for directed graphs with loops. Read as undirected, two
    /// opposite arcs are one edge.
    Digraph6,
    /// A square matrix in coordinate form, with an edge for each entry. The labels are the numbers
    /// from 1. Repeated edges are one edge, and the edges are sorted.
    MatrixMarket,
}

/// Reads the graphs of a file: one per line for graph6, sparse6 and digraph6, and otherwise one. Lines
/// stream in constant memory, and a bad line doesn't lose the others.
///
/// ```
/// use graph_puzzles::formats::{self, Format};
///
/// let graphs: Vec<_> = formats::read("Bw\nC~\n".as_bytes()).collect::<Result<_, _>>()?;
/// assert_eq!([graphs[0].edges().len(), graphs[1].edges().len()], [3, 6]);
///
/// let arcs = formats::read("a b\nb a\n".as_bytes()).format(Format::EdgeList).directed().single()?;
/// assert!(graph_puzzles::properties::is_simple(&arcs));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read<R: BufRead>(source: R) -> Reader<R> {
    let options =
        Options { has_header: None, weight_column: None, wants_weights: false, memory: 1 << 30 };
    let lines = Lines::new(source, LONGEST_LINE);
    Reader { lines, options, format: None, has_begun: false, kind: PhantomData }
}

/// Reads one undirected graph in any format, in near-linear time. The [module](super) has an example.
///
/// # Errors
///
/// As for [`Reader::single`].
pub fn parse(text: &str) -> Result<LabeledGraph<String>, ParseError> {
    read(text.as_bytes()).single()
}

/// The iterator of [`read`].
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Reader<R, Kind = Undirected> {
    lines: Lines<R>,
    options: Options,
    format: Option<Format>,
    has_begun: bool,
    kind: PhantomData<Kind>,
}

impl<R: BufRead, Kind: EdgeType> Reader<R, Kind> {
    /// Reads this format, rather than the one that the first lines look like.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Says whether the first row of an edge list is a header or an edge.
    ///
    /// ```
    /// use graph_puzzles::formats;
    ///
    /// let file = "u,v\nash,elm\nelm,oak\n".as_bytes();
    /// assert!(formats::read(file).single().is_err());
    /// assert_eq!(formats::read(file).header(true).single()?.edges().len(), 2);
    /// assert_eq!(formats::read(file).header(false).single()?.edges().len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn header(mut self, has_header: bool) -> Self {
        self.options.has_header = Some(has_header);
        self
    }

    /// Takes an edge list's [weights](Self::weighted) from the column with this name, or with this
    /// number counted from 1.
    pub fn weight_column(mut self, column: &str) -> Self {
        self.options.weight_column = Some(column.into());
        self
    }

    /// Refuses a graph that needs more than this many bytes, at 64 for a vertex and 16 for an edge.
    /// Where a header or a line gives the size, that is before anything is allocated. The default is
    /// 1 GiB.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.options.memory = bytes;
        self
    }

    /// Reads each edge as leading from its first vertex to its second.
    pub fn directed(self) -> Reader<R, Directed> {
        let Self { lines, options, format, has_begun, .. } = self;
        Reader { lines, options, format, has_begun, kind: PhantomData }
    }

    /// The file's only graph.
    ///
    /// # Errors
    ///
    /// If it can't be read, or the file has text but no graph, or several graphs.
    pub fn single(self) -> Result<LabeledGraph<String, Kind>, ParseError> {
        self.only(&|_| Ok(())).map(|(graph, _)| graph)
    }

    /// The file's only graph, and the weight of each of its [edges](LabeledGraph::edges).
    ///
    /// The weight is in the [chosen column](Self::weight_column), or else in the one named `weight`, or
    /// else right after the labels. An edge that has no such column gets `default`.
    ///
    /// # Errors
    ///
    /// As for [`single`](Self::single), or if a weight doesn't parse as a `W`. A named column before the
    /// labels, with none after them, may or may not hold weights, and is an error unless it is chosen or named `id`.
    ///
    /// ```
    /// use graph_puzzles::formats;
    ///
    /// let file = "Source,Target,Type,Weight\na,b,Undirected,0.5\nb,c,Undirected,2\n".as_bytes();
    /// let (graph, weights) = formats::read(file).weighted(1.0)?;
    /// assert_eq!((graph.edges().len(), weights), (2, vec![0.5, 2.0]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[expect(clippy::needless_pass_by_value, reason = "callers pass a number")]
    pub fn weighted<W: FromStr + Clone + PartialEq>(
        mut self,
        default: W,
    ) -> Result<(LabeledGraph<String, Kind>, Vec<W>), ParseError> {
        self.options.wants_weights = true;
        let column = self.options.weight_column.clone();
        self.only(&|cell| match (cell, &column) {
            (Some(cell), _) => cell
                .parse()
                .ok()
                .or_else(|| with_decimal_point(cell)?.parse().ok())
                .ok_or_else(|| ParseErrorKind::cell("a weight", cell)),
            (None, Some(name)) => Err(ParseErrorKind::NoSuchColumn(name.clone())),
            (None, None) => Ok(default.clone()),
        })
    }

    fn only<W: Clone + PartialEq>(
        mut self,
        weigh: Weigh<'_, W>,
    ) -> Result<Weighted<Kind, W>, ParseError> {
        let graph = self.read(weigh)?.ok_or(ParseErrorKind::Expected("a graph").at(1))?;
        match next_data(&mut self.lines)? {
            None => Ok(graph),
            Some(line) => Err(ParseErrorKind::Expected("just one graph").at(line.number)),
        }
    }

    fn read<W: Clone + PartialEq>(
        &mut self,
        weigh: Weigh<'_, W>,
    ) -> Result<Option<Weighted<Kind, W>>, ParseError> {
        let Self { lines, options, format, has_begun, .. } = self;
        let mut may_have_title = !std::mem::replace(has_begun, true);
        if may_have_title {
            let start = lines.preview(Start::of);
            let chosen = *format.insert(format.map_or_else(|| start.format(), Ok)?);
            let is_pairs = start.data.first().is_some_and(|line| pairs::start(line).is_some());
            match chosen {
                _ if start.is_all_comments => {
                    return Err(ParseErrorKind::Expected("a graph, but found only comments").at(1));
                }
                Format::Dimacs => return numbered::read_dimacs(lines, options, weigh).map(Some),
                Format::MatrixMarket => {
                    return numbered::read_matrix_market(lines, options, weigh).map(Some);
                }
                Format::EdgeList if is_pairs => {
                    return pairs::read(lines, options, weigh).map(Some);
                }
                Format::EdgeList => {
                    return table::read(lines, &start.data, options, weigh).map(Some);
                }
                Format::Graph6 | Format::Sparse6 | Format::Digraph6 => {
                    may_have_title = start.data.len() > 1;
                }
            }
        }
        while matches!(format, Some(Format::Graph6 | Format::Sparse6 | Format::Digraph6))
            && let Some(line) = next_data(lines)?
        {
            let text = nauty::without_header(line.text);
            if !(std::mem::take(&mut may_have_title) && nauty::is_title(text) || text.is_empty()) {
                let weighted = nauty::decode(text, options).and_then(|graph| {
                    let weights = vec![weigh(None)?; graph.ends.len()];
                    Ok(Some((graph, weights)))
                });
                return weighted.map_err(|why| why.at(line.number));
            }
        }
        Ok(None)
    }
}

impl<R: BufRead, Kind: EdgeType> Iterator for Reader<R, Kind> {
    type Item = Result<LabeledGraph<String, Kind>, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(&|_| Ok(())).map(|read| read.map(|(graph, _)| graph)).transpose()
    }
}

impl<R: BufRead, Kind: EdgeType> FusedIterator for Reader<R, Kind> {}

/// `0.5` for `0,5`. Before exactly three digits, a comma could also separate thousands.
fn with_decimal_point(cell: &str) -> Option<String> {
    let (whole, fraction) = cell.split_once(',')?;
    (fraction.len() != 3 || whole == "0").then(|| format!("{whole}.{fraction}"))
}

/// The first lines of a file.
#[derive(Default)]
struct Start {
    /// Those that aren't blank or comments.
    data: Vec<String>,
    has_banner: bool,
    is_all_comments: bool,
}

impl Start {
    /// A line that can't be read ends the preview, and is reported by the parser.
    fn of(lines: &mut Lines<impl Read>) -> Self {
        let (mut start, mut telling, mut has_comments) = (Self::default(), 0, false);
        while telling < PREVIEW
            && let Ok(line) = lines.next_line()
        {
            let Some(text) = line.map(|line| line.text.trim_matches(' ')) else {
                start.is_all_comments = has_comments && start.data.is_empty() && !start.has_banner;
                break;
            };
            start.has_banner |= start.data.is_empty() && numbered::is_banner(text);
            has_comments |= !text.trim().is_empty();
            if !is_skipped(text.trim_start()) {
                telling += usize::from(!numbered::is_dimacs_comment(text));
                start.data.push(text.into());
            }
        }
        start
    }

    fn format(&self) -> Result<Format, ParseError> {
        let trimmed = Vec::from_iter(self.data.iter().map(|line| line.trim().to_owned()));
        let foreign = |name| Err(ParseErrorKind::ForeignFormat(name).at(1));
        if self.has_banner {
            Ok(Format::MatrixMarket)
        } else if numbered::is_dimacs(&trimmed) {
            // The binary form starts with the length of its comments and its header.
            let is_binary =
                number(&trimmed[0]).is_some() && !trimmed.iter().any(|it| it.starts_with("e "));
            if is_binary { foreign("binary DIMACS") } else { Ok(Format::Dimacs) }
        } else if nauty::is_likely(&trimmed) {
            Ok(Format::Graph6)
        } else {
            let symbols = trimmed.iter().flat_map(|line| line.chars()).filter(|it| *it != ' ');
            let start = String::from_iter(symbols.take(16)).to_lowercase();
            // A DOT graph may have a name before its brace.
            let is_named = |line: &String| {
                line.contains("graph ") && line.contains(" {") && !line.contains("{'")
            };
            let start = if trimmed.first().is_some_and(is_named) { "graph{" } else { &start };
            let known =
                FOREIGN.iter().find(|(marks, _)| marks.iter().any(|it| start.starts_with(it)));
            known.map_or(Ok(Format::EdgeList), |&(_, name)| foreign(name))
        }
    }
}
