//! A killer Sudoku: no clues, but each cage has different digits with a given sum.

use std::error::Error;

use search_core::constraints::{Model, ModelError, Variable};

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
    let (model, cells) = killer()?;
    let solution = model.solve()?;
    for row in cells.chunks(9) {
        println!("{:?}", Vec::from_iter(row.iter().map(|&cell| solution[cell])));
    }
    println!("Solutions: {}.", model.count()?);
    Ok(())
}

fn killer() -> Result<(Model, [Variable<u8>; 81]), ModelError> {
    let mut model = Model::new();
    let cells: [_; 81] = model.variables(1..=9)?;
    for line in 0..9 {
        model.all_different((0..9).map(|at| cells[9 * line + at]))?;
        model.all_different((0..9).map(|at| cells[9 * at + line]))?;
        model.all_different(
            (0..9).map(|at| cells[27 * (line / 3) + 3 * (line % 3) + 9 * (at / 3) + at % 3]),
        )?;
    }
    let letters = CAGES.concat();
    for (name, &sum) in ('a'..='z').chain('A'..='Z').zip(SUMS) {
        let cage = || letters.match_indices(name).map(|(index, _)| cells[index]);
        model.all_different(cage())?;
        model.sum(cage(), sum)?;
    }
    Ok((model, cells))
}

#[test]
fn it_has_one_solution() {
    let (model, _) = killer().unwrap();
    assert_eq!((model.solve().unwrap().verify(), model.count()), (Ok(()), Ok(1.into())));
}
