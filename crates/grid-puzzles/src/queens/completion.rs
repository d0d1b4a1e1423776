//! Completing a board. Local search finishes a roomy board of any size in about linear time. If it
//! doesn't, it takes turns with clause learning, which can also prove that there is no way.

use search_core::Stopped;
use search_core::internal::{Budget, Clauses, Literal, Meter, Verdict};

use super::Placement;
use super::swapper::Swapper;
use super::vacancy::Vacancy;
use crate::Cell;

const FIRST_SWAPS_PER_QUEEN: u64 = 300;
const SWAPS_PER_CONFLICT: u64 = 100;

pub(super) fn complete(vacancy: &Vacancy, budget: &Budget) -> Result<Option<Placement>, Stopped> {
    let (mut swapper, mut turn) = (Swapper::new(vacancy), 100);
    let (meter, mut table) = (&mut budget.meter()?, budget.meter()?);
    if swapper.run(FIRST_SWAPS_PER_QUEEN * vacancy.rows.len() as u64 + 1, meter)? {
        return Ok(Some(vacancy.completed(swapper.queens.into_iter())));
    }
    let has_square = |&row: &usize| {
        vacancy.columns.iter().any(|&column| vacancy.is_free(Cell::new(row, column)))
    };
    if !vacancy.rows.iter().all(has_square) {
        return Ok(None);
    }

    let squares = vacancy.squares(&mut table)?;
    let (primary, secondary) = vacancy.line_counts();
    let mut lines = vec![Vec::new(); primary + secondary];
    for (variable, (_, through)) in squares.iter().enumerate() {
        through.iter().for_each(|&line| lines[line].push(Literal::of(variable)));
    }
    if !has_matching(&lines[..primary], |literal| squares[literal.variable()].1[1], meter)? {
        return Ok(None);
    }
    let mut clauses = Clauses::new(squares.len(), meter)?;
    lines[..primary].iter().for_each(|line| clauses.at_least_one(line));
    lines.iter().for_each(|line| clauses.at_most_one(line));
    loop {
        match clauses.solve(&[], turn, meter)? {
            Verdict::Unsatisfiable => return Ok(None),
            Verdict::Satisfiable => {
                let chosen = (0..squares.len()).filter(|&it| clauses.is_true(Literal::of(it)));
                return Ok(Some(vacancy.completed(chosen.map(|it| squares[it].0))));
            }
            Verdict::Unknown if swapper.run(SWAPS_PER_CONFLICT * turn, meter)? => {
                return Ok(Some(vacancy.completed(swapper.queens.into_iter())));
            }
            Verdict::Unknown => turn += turn / 2,
        }
    }
}

/// Whether even rooks fit. Clause learning needs exponential time to see that they don't.
fn has_matching(
    lines: &[Vec<Literal>],
    column_of: impl Fn(Literal) -> usize,
    meter: &mut Meter<'_>,
) -> Result<bool, Stopped> {
    let mut partners = vec![None; lines.len()];
    for row in (0..lines.len()).step_by(2) {
        let (mut queue, mut reached_from, mut next) = (vec![row], vec![None; lines.len()], 0);
        let mut free_column = None;
        while let (None, Some(&from)) = (free_column, queue.get(next)) {
            for column in lines[from].iter().map(|&it| column_of(it)) {
                if reached_from[column].is_none() {
                    reached_from[column] = Some(from);
                    queue.extend(partners[column]);
                    free_column = free_column.or(partners[column].is_none().then_some(column));
                }
            }
            next += 1;
            meter.tick(1)?;
        }
        if free_column.is_none() {
            return Ok(false);
        }
        while let Some((column, from)) = free_column.and_then(|it| Some((it, reached_from[it]?))) {
            partners[column] = Some(from);
            free_column = partners[from].replace(column);
        }
    }
    Ok(true)
}
