//! A nonogram: each row and column lists the lengths of its runs of filled cells.

use std::error::Error;

use search_core::Uniqueness;
use search_core::constraints::{Automaton, Bool, Problem, ProblemError};

const ROWS: [&[usize]; 7] = [&[2, 2], &[7], &[7], &[7], &[5], &[3], &[1]];
const COLUMNS: [&[usize]; 7] = [&[3], &[5], &[6], &[6], &[6], &[5], &[3]];

fn main() -> Result<(), Box<dyn Error>> {
    let (problem, cells) = nonogram(&ROWS, &COLUMNS)?;
    let Uniqueness::Unique(picture) = problem.uniqueness()? else {
        return Err("the clues don't determine a picture".into());
    };
    for row in cells.chunks(COLUMNS.len()) {
        println!(
            "{}",
            String::from_iter(row.iter().map(|&it| if picture[it] { '#' } else { '.' }))
        );
    }
    Ok(())
}

/// The problem, and its cells row by row.
pub(crate) fn nonogram(
    rows: &[impl AsRef<[usize]>],
    columns: &[impl AsRef<[usize]>],
) -> Result<(Problem, Vec<Bool>), ProblemError> {
    let mut problem = Problem::new();
    let cells = problem.booleans(rows.len() * columns.len())?;
    for (row, runs) in cells.chunks(columns.len()).zip(rows) {
        problem.regular(row, &line(runs.as_ref()))?;
    }
    for (column, runs) in columns.iter().enumerate() {
        problem.regular(cells[column..].iter().step_by(columns.len()), &line(runs.as_ref()))?;
    }
    Ok((problem, cells))
}

/// The states are the places in a pattern such as `0110100`, where each 0 may repeat.
fn line(runs: &[usize]) -> Automaton {
    let mut pattern = vec![0];
    for &length in runs {
        pattern.extend(std::iter::repeat_n(1, length).chain([0]));
    }
    let last = pattern.len() - 1;
    let forward = (0..last).map(|at| (at, pattern[at + 1], at + 1));
    let repeats = (0..=last).filter(|&at| pattern[at] == 0).map(|at| (at, 0, at));
    Automaton::new(0, forward.chain(repeats), [last.saturating_sub(1), last])
}

#[test]
fn single_cells_make_permutations_and_the_heart_is_unique() {
    assert_eq!(nonogram(&[[1]; 5], &[[1]; 5]).unwrap().0.count(), Ok(120.into()));
    assert_eq!(nonogram(&ROWS, &COLUMNS).unwrap().0.count(), Ok(1.into()));
}
