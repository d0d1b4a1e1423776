//! Completing a board. Local search finishes a roomy board of any size in about linear time. If it
//! doesn't, it takes turns with clause learning, which can also prove that there is no way.

use std::task::Poll;

use search_core::internal::take_turns;
use search_core::learn::{Clauses, Literal, Verdict};
use search_core::{Budget, Meter, Stats, Stopped};

use super::local_search::LocalSearch;
use super::residual::{self, Residual};
use super::squares::Squares;
use crate::queens::Placement;

const FIRST_SWAPS_PER_QUEEN: u64 = 300;
/// The length of clause learning's first turn. Each later one is half as long again.
const FIRST_CONFLICTS: u64 = 100;
/// About as many swaps take as long as a conflict.
const SWAPS_PER_CONFLICT: u64 = 100;
/// A square is in four lists, which may be half empty.
const BYTES_PER_SQUARE: usize = 8 * size_of::<Literal>();

pub fn complete(residual: &Residual<'_>, budget: &Budget) -> Result<Option<Placement>, Stopped> {
    let mut search = LocalSearch::new(residual, budget)?;
    let swapped = |search: &LocalSearch<'_>| {
        budget.record(Stats::from_counts(0, 0, 1));
        residual.completed(search.queens(), budget).map(Some)
    };
    if search.run(FIRST_SWAPS_PER_QUEEN * residual.rows.len() as u64)? {
        return swapped(&search);
    }
    let (meter, lists) = (&mut budget.meter()?, &mut budget.meter()?);
    if has_barred_row(residual, meter)? {
        return Ok(None);
    }

    Squares::hold(residual, BYTES_PER_SQUARE, lists)?;
    let squares = Squares::of(residual, meter)?;
    let lines = squares_by_line(&squares, meter)?;
    if !rooks_fit(&squares, &lines[..squares.straight_lines], meter)? {
        return Ok(None);
    }
    let mut clauses = Clauses::new(squares.all.len(), meter)?;
    for (number, line) in lines.into_iter().enumerate() {
        if number < squares.straight_lines {
            clauses.at_least_one(&line);
        }
        clauses.at_most_one(&line);
        clauses.hold(meter)?;
        meter.tick(1)?;
    }

    take_turns(2, &mut { FIRST_CONFLICTS }, |engine, conflicts| {
        if engine == 1 {
            let is_done = search.run(SWAPS_PER_CONFLICT * conflicts)?;
            return Ok(if is_done { Poll::Ready(swapped(&search)?) } else { Poll::Pending });
        }
        Ok(match clauses.solve(&[], conflicts, meter)? {
            Verdict::Unknown => Poll::Pending,
            Verdict::Unsatisfiable => Poll::Ready(None),
            Verdict::Satisfiable => {
                let chosen = (0..squares.all.len()).filter(|&it| clauses.is_true(Literal::of(it)));
                let queens = chosen.map(|it| squares.all[it].cell());
                Poll::Ready(Some(residual.completed(queens, budget)?))
            }
        })
    })
}

/// Whether an open row has no free square. This takes no memory, so it works on a board of any size.
fn has_barred_row(residual: &Residual<'_>, meter: &mut Meter<'_>) -> Result<bool, Stopped> {
    'rows: for &row in &residual.rows {
        for &column in &residual.columns {
            meter.tick(1)?;
            if residual.is_free(residual::square(row, column)) {
                continue 'rows;
            }
        }
        return Ok(true);
    }
    Ok(false)
}

/// For each line, that its squares have a queen.
fn squares_by_line(squares: &Squares, meter: &mut Meter<'_>) -> Result<Vec<Vec<Literal>>, Stopped> {
    let (mut lines, mut literals) =
        (vec![Vec::new(); squares.straight_lines + squares.diagonals], (0..).map(Literal::of));
    for row in squares.rows() {
        meter.tick(1)?;
        for (square, literal) in row.iter().zip(&mut literals) {
            square.lines().into_iter().for_each(|line| lines[line].push(literal));
        }
    }
    Ok(lines)
}

/// Whether each row can have a column of its own. Rows are the even `lines`, and columns the odd ones.
fn rooks_fit(
    squares: &Squares,
    lines: &[Vec<Literal>],
    meter: &mut Meter<'_>,
) -> Result<bool, Stopped> {
    let column = |literal: &Literal| squares.all[literal.variable()].lines()[1] / 2;
    let columns_of = |row: usize| meter.tick(1).map(|()| lines[2 * row].iter().map(column));
    Ok(crate::matching::perfect(lines.len() / 2, columns_of)?.is_some())
}
