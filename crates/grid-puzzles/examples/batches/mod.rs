//! Reading a list of grids.

use grid_puzzles::sudoku::{ParseError, Sudoku};

use crate::common::{Answers, Outcome};

/// Hands a file's puzzles to `answer` a batch at a time, and reports bad entries in between.
pub fn in_batches(
    entries: impl Iterator<Item = Result<Sudoku, ParseError>>,
    out: &mut Answers,
    mut answer: impl FnMut(&[Sudoku], &mut Answers) -> Outcome,
) -> Outcome {
    const BATCH: usize = 8192;
    let mut puzzles = Vec::new();
    for entry in entries {
        let error = entry.map(|puzzle| puzzles.push(puzzle)).err();
        if error.is_some() || puzzles.len() == BATCH {
            answer(&puzzles, out)?;
            puzzles.clear();
        }
        error.map_or(Ok(()), |error| out.error(error))?;
    }
    answer(&puzzles, out)
}
