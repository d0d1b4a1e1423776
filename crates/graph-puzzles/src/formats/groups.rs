//! Lists of groups, such as the exams of each student.

use std::io::BufRead;

use indexmap::IndexSet;
use search_core::text::{Lines, Table, check_utf8};

use super::ParseError;
use super::source::{LONGEST_LINE, next_data};

/// Reads one group of labels from each line, for [`LabeledGraph::from_cliques`](crate::LabeledGraph::from_cliques).
///
/// The labels are separated by tabs if the file has any, or else by semicolons, by commas, or by spaces. They may
/// be quoted as in CSV. Empty cells and repeats within a line are dropped. Any line could be a group, so a title
/// or a header needs a comment mark.
///
/// # Errors
///
/// If the text isn't UTF-8, or a quote isn't closed.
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
    let is_used = |&separator: &u8| {
        rows.iter().any(|(_, text)| {
            text.split('"').step_by(2).any(|it| it.as_bytes().contains(&separator))
        })
    };
    let mut table = Table::new([b'\t', b';', b','].into_iter().find(is_used).unwrap_or(b' '));
    let groups = rows.iter().map(|(number, text)| {
        let cells = table.split(text).map_err(|why| (*number, why))?.cells();
        Ok(IndexSet::<_>::from_iter(cells.filter(|it| !it.is_empty()))
            .into_iter()
            .map(String::from)
            .collect())
    });
    groups.collect()
}
