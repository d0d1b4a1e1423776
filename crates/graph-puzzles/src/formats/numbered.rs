//! DIMACS and Matrix Market. In both, a header gives the sizes, and then each line joins two numbered
//! vertices. An edge that is listed twice is one edge.

use std::io::Read;

use petgraph::EdgeType;
use search_core::text::{Line, Lines};

use super::source::{Options, Weigh, Weighted, next_data, number};
use super::{ParseError, ParseErrorKind};
use crate::LabeledGraph;
use crate::graph::any;
use crate::graph::labels::Labels;

const HEADER: &str = "a header such as `p edge 5 4`, once and before the edges";
const BANNER: &str = "a banner such as `%%MatrixMarket matrix coordinate pattern symmetric`";
const SIZES: &str = "the rows, columns and entries of a square matrix, such as `5 5 4`";
const EDGE: &str = "an edge: the numbers of two vertices, and at most a weight";

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|it: char| it.is_whitespace() || it == ',' || it == ';').filter(|it| !it.is_empty())
}

pub(super) fn is_dimacs_comment(line: &str) -> bool {
    matches!(words(line).next(), Some("c" | "C"))
}

pub(super) fn is_dimacs(lines: &[String]) -> bool {
    let lines = lines.iter().filter(|line| !is_dimacs_comment(line));
    let lines = Vec::from_iter(lines.map(|line| Vec::from_iter(words(line).take(5))));
    let is_header = |line: &Vec<&str>| match line[..] {
        ["p" | "P", "edge" | "edges" | "col", order] | ["p" | "P", _, order, _] => {
            number(order).is_some()
        }
        _ => false,
    };
    // Without its header, a file would pass for a weighted edge list.
    let is_edge =
        |line: &Vec<&str>| matches!(line[..], ["e", a, b] if number(a).and(number(b)).is_some());
    lines.iter().any(is_header) || !lines.is_empty() && lines.iter().all(is_edge)
}

pub(super) fn is_banner(line: &str) -> bool {
    let name = words(line.trim_start().trim_start_matches('%')).next();
    line.contains('%') && name.is_some_and(|it| it.eq_ignore_ascii_case("MatrixMarket"))
}

pub(super) fn read_dimacs<Kind: EdgeType, W: PartialEq>(
    lines: &mut Lines<impl Read>,
    options: &Options,
    weigh: Weigh<'_, W>,
) -> Result<Weighted<Kind, W>, ParseError> {
    let mut edges = loop {
        let line = next_data(lines)?.ok_or(ParseErrorKind::Expected(HEADER).at(1))?;
        match Vec::from_iter(words(line.text).take(5))[..] {
            ["p" | "P", problem, order, ref size @ ..]
                if !["cnf", "wcnf", "sat"].contains(&problem) =>
            {
                break Edges::new(line, order, size.first().unwrap_or(&"0"), options)?;
            }
            ["p" | "P" | "e" | "E", ..] => {
                return Err(ParseErrorKind::Expected(HEADER).at(line.number));
            }
            _ => {}
        }
    };
    while let Some(line) = next_data(lines)? {
        let mut words = words(line.text).peekable();
        let added = match words.next_if(|word| number(word).is_none()) {
            None if words.peek().is_none() => Ok(()),
            None | Some("e" | "E" | "a") => edges.add::<Kind>(words, weigh, options),
            Some("p" | "P") => Err(ParseErrorKind::Expected(HEADER)),
            // Comments, and lines of other kinds, such as the weights of vertices.
            Some(kind)
                if kind.starts_with(['c', 'C'])
                    || matches!(kind.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z']) =>
            {
                Ok(())
            }
            Some(other) => Err(ParseErrorKind::cell(EDGE, other)),
        };
        added.map_err(|why| why.at(line.number))?;
    }
    // Some files list each edge once and count it twice, and some do the opposite.
    let is_whole = edges.found() >= edges.declared || 2 * edges.found() == edges.declared;
    edges.into_graph(is_whole)
}

pub(super) fn read_matrix_market<Kind: EdgeType, W: PartialEq + Clone>(
    lines: &mut Lines<impl Read>,
    options: &Options,
    weigh: Weigh<'_, W>,
) -> Result<Weighted<Kind, W>, ParseError> {
    while !is_banner(lines.next_line()?.ok_or(ParseErrorKind::Expected(BANNER).at(1))?.text) {}
    let (at, banner) = (lines.current().number, lines.current().text.to_lowercase());
    let foreign = |name| Err(ParseErrorKind::ForeignFormat(name).at(at));
    let is_symmetric = match Vec::from_iter(words(&banner).skip_while(|it| *it != "matrix"))[..] {
        [_, "array", ..] => return foreign("a dense Matrix Market array"),
        [_, _, "complex", ..] => return foreign("a Matrix Market file of complex numbers"),
        [_, "coordinate", _, "general"] => false,
        [_, "coordinate", _, "symmetric" | "skew-symmetric" | "hermitian"] => true,
        _ => return Err(ParseErrorKind::Expected(BANNER).at(at)),
    };
    let line = next_data(lines)?.ok_or(ParseErrorKind::Expected(SIZES).at(at))?;
    let mut edges = match Vec::from_iter(words(line.text).take(4))[..] {
        [rows, columns, size] if rows == columns => Edges::new(line, rows, size, options)?,
        _ => return Err(ParseErrorKind::cell(SIZES, line.text).at(line.number)),
    };
    while let Some(line) = next_data(lines)? {
        edges.add::<Kind>(words(line.text), weigh, options).map_err(|why| why.at(line.number))?;
    }
    let is_whole = edges.found() == edges.declared;
    if is_whole && is_symmetric && Kind::is_directed() {
        let mirrored = edges.all.iter().map(|([a, b], weight)| ([*b, *a], weight.clone()));
        edges.all.append(&mut mirrored.collect());
    }
    edges.into_graph(is_whole)
}

/// A header, and the edges under it so far.
struct Edges<W> {
    line: u64,
    order: usize,
    declared: u64,
    all: Vec<([usize; 2], W)>,
}

impl<W: PartialEq> Edges<W> {
    fn new(line: Line<'_>, order: &str, size: &str, options: &Options) -> Result<Self, ParseError> {
        let count = |word| number(word).ok_or_else(|| ParseErrorKind::cell("a count", word));
        let header = count(order).and_then(|order| {
            let declared = count(size)?;
            let order = options.check_size(order, declared)?;
            Ok(Self { line: line.number, order, declared, all: Vec::new() })
        });
        header.map_err(|why| why.at(line.number))
    }

    fn found(&self) -> u64 {
        self.all.len() as u64
    }

    #[inline]
    fn add<'a, Kind: EdgeType>(
        &mut self,
        words: impl Iterator<Item = &'a str>,
        weigh: Weigh<'_, W>,
        options: &Options,
    ) -> Result<(), ParseErrorKind> {
        let (order, mut words) =
            (self.order, words.take_while(|it| !matches!(it.as_bytes(), [b'#' | b'%', ..] | b"c")));
        let mut end = || {
            let word = words.next().ok_or(ParseErrorKind::Expected(EDGE))?;
            let vertex = number(word).ok_or_else(|| ParseErrorKind::cell(EDGE, word))?;
            let index = (1..=order as u64).contains(&vertex).then(|| vertex as usize - 1);
            index.ok_or(ParseErrorKind::NoSuchVertex { vertex, order })
        };
        let ends = any::key(Kind::is_directed(), [end()?, end()?]);
        self.all.push((ends, weigh(words.next())?));
        options.check_bytes(order as u64, self.found())?;
        words.next().map_or(Ok(()), |word| Err(ParseErrorKind::cell(EDGE, word)))
    }

    fn into_graph<Kind>(mut self, is_whole: bool) -> Result<Weighted<Kind, W>, ParseError> {
        if !is_whole {
            let (declared, found) = (self.declared, self.found());
            return Err(ParseErrorKind::EdgeCount { declared, found }.at(self.line));
        }
        self.all.sort_unstable_by_key(|edge| edge.0);
        self.all.dedup();
        if let Some([([a, b], _), _]) = self.all.windows(2).find(|two| two[0].0 == two[1].0) {
            let edge = format!("{} {}", a + 1, b + 1);
            return Err(ParseErrorKind::cell("one weight for each edge", &edge).at(self.line));
        }
        let (ends, weights) = self.all.into_iter().unzip();
        Ok((LabeledGraph::from_parts(Labels::numbered(1..self.order + 1), ends), weights))
    }
}
