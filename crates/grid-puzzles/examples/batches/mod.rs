//! Reading a list of grids.

use std::path::Path;

use grid_puzzles::sudoku::{Format, Sudoku};

use crate::common::{self, Answers, Outcome};

/// Hands a file's puzzles to `answer` a batch at a time, and reports bad entries in between.
pub fn in_batches(
    file: &Path,
    format: &Format,
    out: &mut Answers,
    mut answer: impl FnMut(&[Sudoku], &mut Answers) -> Outcome,
) -> Outcome {
    const BATCH: usize = 8192;
    let mut puzzles = Vec::new();
    for entry in format.read(common::open(file)?) {
        let error = entry.map(|puzzle| puzzles.push(puzzle)).err();
        if error.is_some() || puzzles.len() == BATCH {
            answer(&puzzles, out)?;
            puzzles.clear();
        }
        error.map_or(Ok(()), |error| out.error(error))?;
    }
    answer(&puzzles, out)
}
