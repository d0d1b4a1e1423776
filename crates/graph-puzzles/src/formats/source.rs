//! The lines of a graph file that aren't blank or comments, with a look at the first few.

use std::collections::VecDeque;
use std::io::BufRead;

use search_core::TooLarge;
use search_core::internal::{self, Lines};

use super::{ParseError, ParseErrorKind};
use crate::LabeledGraph;

pub(super) const LONGEST_LINE: usize = 64 << 20;
const MOST_VERTICES: usize = 10_000_000;
/// The lines that decide the format, apart from DIMACS comments.
const PREVIEW: usize = 16;

#[derive(Debug)]
pub(super) struct Source<R> {
    /// `None` after the end.
    lines: Option<Lines<R>>,
    previewed: VecDeque<Result<(u64, String), ParseError>>,
}

impl<R: BufRead> Source<R> {
    pub fn new(source: R) -> Self {
        Self { lines: Some(Lines::new(source, LONGEST_LINE)), previewed: VecDeque::new() }
    }

    /// The first lines, which `next` still returns.
    pub fn preview(&mut self) -> Vec<&str> {
        let is_comment = |line: &(u64, String)| line.1.split_whitespace().next() == Some("c");
        let mut telling = self.previewed.iter().flatten().filter(|line| !is_comment(line)).count();
        while telling < PREVIEW
            && let Some(line) = self.read()
        {
            telling += usize::from(!line.as_ref().is_ok_and(is_comment));
            self.previewed.push_back(line);
        }
        self.previewed.iter().flatten().map(|(_, text)| text.as_str()).collect()
    }

    fn read(&mut self) -> Option<Result<(u64, String), ParseError>> {
        loop {
            let lines = self.lines.as_mut()?;
            let number = lines.number() + 1;
            match lines.next_line() {
                Ok(Some(line)) => {
                    // A cut line is known only to be longer than what was kept.
                    let length = if line.is_cut { LONGEST_LINE + 1 } else { line.bytes.len() };
                    if let Err(refusal) =
                        TooLarge::check("the length of a line", length, LONGEST_LINE)
                    {
                        return Some(Err(ParseErrorKind::from(refusal).at(number)));
                    }
                    let text = line.text();
                    let text = text.trim();
                    let is_remark = internal::is_comment(text)
                        || text.starts_with('%')
                        || text.starts_with("//");
                    if !text.is_empty() && !is_remark {
                        return Some(Ok((number, text.to_owned())));
                    }
                }
                end => {
                    let error = end
                        .err()
                        .map(|it| ParseErrorKind::Io(it.kind(), it.to_string()).at(number));
                    self.lines = None;
                    return error.map(Err);
                }
            }
        }
    }
}

impl<R: BufRead> Iterator for Source<R> {
    type Item = Result<(u64, String), ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.previewed.pop_front().or_else(|| self.read())
    }
}

/// Refuses a declared number of vertices before anything is allocated for it.
pub(super) fn checked_order(order: u64) -> Result<usize, TooLarge> {
    let order = usize::try_from(order).unwrap_or(usize::MAX);
    TooLarge::check("the number of vertices", order, MOST_VERTICES).map(|()| order)
}

/// A graph whose labels are the numbers from `first`.
pub(super) fn numbered<Kind>(
    order: usize,
    first: usize,
    ends: Vec<[usize; 2]>,
) -> LabeledGraph<String, Kind> {
    let mut graph =
        LabeledGraph::default().with_vertices((first..first + order).map(|it| it.to_string()));
    graph.ends = ends;
    graph
}
