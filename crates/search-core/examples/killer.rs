//! A killer Sudoku: no clues, but each cage has different digits with a given sum.

use std::error::Error;

use search_core::constraints::{Problem, ProblemError, Variable};

/// Each letter is a cage.
#[rustfmt::skip]
const CAGES: [&str; 9] = [
    "abbcddeef",
    "aggchdeif",
    "jkllhmnio",
    "jkpqrmnso",
    "tupqrvwso",
    "tuxyzvwAA",
    "tBxyzCCAD",
    "EBBFzGCHD",
    "EEIFFGJHD",
];
/// The sums of the cages from `a` to `z`, and then from `A`.
const SUMS: &[i64] = &[
    17, 3, 13, 10, 11, 14, 7, 17, 15, 7, 12, 9, 8, 10, 10, 13, 10, 7, 11, 10, 14, 14, 12, 8, 10,
    15, 13, 13, 16, 17, 20, 9, 14, 6, 6, 4,
];

fn main() -> Result<(), Box<dyn Error>> {
    let (problem, cells) = killer()?;
    let solution = problem.solve()?;
    for row in cells.chunks(9) {
        println!("{:?}", Vec::from_iter(row.iter().map(|&cell| solution[cell])));
    }
    println!("Solutions: {}.", problem.count()?);
    Ok(())
}

fn killer() -> Result<(Problem, [Variable<u8>; 81]), ProblemError> {
    let mut problem = Problem::new();
    let cells: [_; 81] = problem.variables(1..=9)?;
    for line in 0..9 {
        problem.all_different((0..9).map(|at| cells[9 * line + at]))?;
        problem.all_different((0..9).map(|at| cells[9 * at + line]))?;
        problem.all_different(
            (0..9).map(|at| cells[27 * (line / 3) + 3 * (line % 3) + 9 * (at / 3) + at % 3]),
        )?;
    }
    let letters = CAGES.concat();
    for (name, &sum) in ('a'..='z').chain('A'..='Z').zip(SUMS) {
        let cage = || letters.match_indices(name).map(|(index, _)| cells[index]);
        problem.all_different(cage())?;
        problem.sum(cage(), sum)?;
    }
    Ok((problem, cells))
}

#[test]
fn it_has_one_solution() {
    let (problem, _) = killer().unwrap();
    assert_eq!((problem.solve().unwrap().verify(), problem.count()), (Ok(()), Ok(1.into())));
}
