//! Lists of groups, such as the exams of each student.

use std::io::BufRead;

use indexmap::IndexSet;
use search_core::text::{Lines, Table, check_utf8};

use super::source::{LONGEST_LINE, next_data};
use super::{ParseError, ParseErrorKind};

const SEPARATORS: [u8; 3] = [b'\t', b';', b','];

/// Reads one group of labels from each line, for [`LabeledGraph::from_cliques`](crate::LabeledGraph::from_cliques).
///
/// The labels are separated by tabs if the file has any, or else by semicolons, by commas, or by spaces. They may
/// be quoted as in CSV. Empty cells and repeats within a line are dropped. Any line could be a group, so a title
/// or a header needs a comment mark.
///
/// # Errors
///
/// If the text isn't UTF-8, a quote isn't closed, or more lines have another separator than the one chosen.
///
/// ```
/// let students = graph_puzzles::formats::read_groups("art,case law\ncase law,,\n".as_bytes())?;
/// assert_eq!(students, [&["art", "case law"][..], &["case law"]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_groups(source: impl BufRead) -> Result<Vec<Vec<String>>, ParseError> {
    let (mut lines, mut rows) = (Lines::new(source, LONGEST_LINE), Vec::new());
    while let Some(line) = next_data(&mut lines)? {
        rows.push((
            line.number,
            check_utf8(line.text).map_err(|why| (line.number, why))?.to_owned(),
        ));
    }
    let rows_with = |separator: u8| {
        let has = move |text: &str| {
            text.split('"').step_by(2).any(|it| it.as_bytes().contains(&separator))
        };
        rows.iter().filter(move |(_, text)| has(text))
    };
    let separator =
        SEPARATORS.into_iter().find(|&it| rows_with(it).next().is_some()).unwrap_or(b' ');
    if let Some((line, _)) = rows_with(separator).next()
        && separator != b' '
        && SEPARATORS.iter().any(|&other| rows_with(other).count() > rows_with(separator).count())
    {
        let expected =
            "the separator of most lines; put labels with tabs, semicolons or commas in quotes";
        return Err(ParseErrorKind::Expected(expected).at(*line));
    }
    let mut table = Table::new(separator);
    let groups = rows.iter().map(|(number, text)| {
        let cells = table.split(text).map_err(|why| (*number, why))?.cells();
        Ok(IndexSet::<_>::from_iter(cells.filter(|it| !it.is_empty()))
            .into_iter()
            .map(String::from)
            .collect())
    });
    groups.collect()
}
