//! What people draw or save around a grid's rows: borders, labels and empty rows.

use super::row::Row;
use super::symbols::Mark;

/// Drops the rows of empty cells above or below a spreadsheet's only grid, where it is clear which.
pub(super) fn trim_empty_rows(rows: &mut Vec<Row>, side: usize) {
    let is_empty = |row: &&Row| row.is_all(Mark::Empty);
    let (above, below) =
        (rows.iter().take_while(is_empty).count(), rows.iter().rev().take_while(is_empty).count());
    let spare = rows.len().saturating_sub(side);
    if (above == 0 || below == 0 || above + below == spare)
        && above + below >= spare
        && spare < side
    {
        rows.drain(..above.min(spare));
        rows.truncate(side);
    }
}

/// Drops the lines of dashes, unless they are rows of blanks.
pub(super) fn drop_borders(rows: &mut Vec<Row>, side: Option<usize>) {
    let is_dashes = |row: &Row| row.is_all(Mark::Dash);
    let others: Vec<_> = rows.iter().filter(|row| !is_dashes(row)).collect();
    let Some(width) = others.first().map(|row| side.unwrap_or(row.width())) else {
        let is_empty_grid = rows.first().is_some_and(|row| row.width() == rows.len());
        return rows.retain(|_| is_empty_grid);
    };
    let dash_is_blank = others.iter().any(|row| row.marks.contains(&Mark::Dash));
    let is_complete = others.len().is_multiple_of(width);
    rows.retain(|row| !is_dashes(row) || dash_is_blank && !is_complete && row.width() == width);
}

/// Drops the first row and column of a table that counts its columns and rows there, from 0, 1 or
/// A, around an empty corner. Left in, they would make a grid that is one larger.
pub(super) fn drop_labels(rows: &mut Vec<Row>, side: Option<usize>) {
    let Some((header, body)) = rows.split_first() else { return };
    let is_table = body.len() > 1
        && side.is_none_or(|side| side == body.len())
        && rows.iter().all(|row| row.width() == rows.len());
    if is_table
        && header.marks[0] == Mark::Empty
        && counts_up(&header.marks[1..])
        && counts_up(&Vec::from_iter(body.iter().map(|row| row.marks[0])))
    {
        rows.remove(0);
        for row in rows {
            row.marks.remove(0);
            row.box_width = None;
        }
    }
}

fn counts_up(labels: &[Mark]) -> bool {
    let is_run = |label: fn(u8) -> Mark, first: u8| {
        labels.iter().zip(first..).all(|(&mark, expected)| mark == label(expected))
    };
    is_run(Mark::Number, 0) || is_run(Mark::Number, 1) || is_run(Mark::Letter, b'A')
}
