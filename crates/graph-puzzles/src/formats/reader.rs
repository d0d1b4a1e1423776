//! Telling the formats apart, and reading a file's graphs.

use std::io::BufRead;
use std::iter::FusedIterator;
use std::marker::PhantomData;

use petgraph::{Directed, EdgeType, Undirected};

use super::source::Source;
use super::{ParseError, ParseErrorKind, dimacs, edge_list, graph6};
use crate::LabeledGraph;

/// A kind of graph file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A header such as `p edge 3 2`, and lines such as `e 1 2`. The labels are the numbers from 1.
    /// Repeated edges are one edge, and the edges are sorted. The header's number of edges, weights,
    /// other kinds of lines and titles before the header are ignored.
    Dimacs,
    /// One simple graph per line. The labels are the numbers from 0. Read as directed, each edge goes
    /// both ways.
    Graph6,
    /// Two labels per line, separated by spaces, a tab, a comma, a semicolon, `--` or `->`. Repeated
    /// edges are parallel. Labels may be quoted as in CSV. `a,` is a vertex with no edge. A weight
    /// after each edge is ignored. A line above the edges that says `source,target` or `from,to`, in
    /// either order, names the columns, unless just one of the two is quoted.
    ///
    /// Start a title with `#`. One of two words is an error where all other labels are numbers, and
    /// can't be told from an edge elsewhere.
    EdgeList,
}

/// Reads the graphs of a file: one for DIMACS or an edge list, and one per line for graph6. Those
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
    Reader { source: Source::new(source), format: None, has_begun: false, kind: PhantomData }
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
    source: Source<R>,
    format: Option<Format>,
    has_begun: bool,
    kind: PhantomData<Kind>,
}

impl<R: BufRead, Kind: EdgeType> Reader<R, Kind> {
    /// Reads this format, rather than the one that the first lines look like.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Reads each edge as leading from its first vertex to its second.
    pub fn directed(self) -> Reader<R, Directed> {
        Reader {
            source: self.source,
            format: self.format,
            has_begun: self.has_begun,
            kind: PhantomData,
        }
    }

    /// The file's only graph.
    ///
    /// # Errors
    ///
    /// If it can't be read, or a graph6 file has no graph or several.
    pub fn single(mut self) -> Result<LabeledGraph<String, Kind>, ParseError> {
        let graph = self.next().ok_or(ParseErrorKind::Expected("a graph").at(1))??;
        match self.source.next().transpose()? {
            None => Ok(graph),
            Some((line, _)) => Err(ParseErrorKind::Expected("just one graph").at(line)),
        }
    }
}

impl<R: BufRead, Kind: EdgeType> Iterator for Reader<R, Kind> {
    type Item = Result<LabeledGraph<String, Kind>, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        match *self.format.get_or_insert_with(|| detect(&self.source.preview())) {
            Format::Dimacs => is_first.then(|| dimacs::read(&mut self.source)),
            Format::EdgeList => is_first.then(|| edge_list::read(&mut self.source)),
            Format::Graph6 => graph6::read(&mut self.source, is_first),
        }
    }
}

impl<R: BufRead, Kind: EdgeType> FusedIterator for Reader<R, Kind> {}

fn detect(lines: &[&str]) -> Format {
    if dimacs::is_likely(lines) {
        Format::Dimacs
    } else if graph6::is_likely(lines) {
        Format::Graph6
    } else {
        Format::EdgeList
    }
}
