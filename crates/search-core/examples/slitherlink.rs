//! Makes a Slitherlink with one solution: `slitherlink [SIDE] [SEED]`.
//!
//! The player draws one loop along the grid's lines, and a clue says how many of its cell's sides are on
//! it. Equivalently, the cells inside the loop are connected, and so are those outside.

use std::error::Error;

use search_core::Uniqueness;
use search_core::constraints::{Bool, Int, Problem, ProblemError, Solver, Sum};

fn main() -> Result<(), Box<dyn Error>> {
    let argument =
        |at: usize, default| std::env::args().nth(at).map_or(Ok(default), |it| it.parse());
    let side = argument(1, 10)?;
    for row in generate(side, argument(2, 0)? as u64)?.chunks(side) {
        let cells = row.iter().map(|clue| clue.map_or(". ".into(), |it| format!("{it} ")));
        println!("{}", String::from_iter(cells).trim_end());
    }
    Ok(())
}

/// The rules with no clues. For each cell, it returns whether that is inside, and its sides on the loop.
pub(crate) fn rules(side: usize) -> Result<(Problem, Vec<Bool>, Vec<Int>), ProblemError> {
    let mut problem = Problem::new();
    let mut inside = problem.booleans(side.saturating_mul(side))?;
    // One more node stands for everything beyond the border.
    let beyond = inside.len();
    inside.push(false.into());
    let at = |row, column| if row < side && column < side { row * side + column } else { beyond };

    let (mut sides, mut edges) = (vec![Sum::default(); beyond + 1], Vec::new());
    for (row, column) in (0..=side).flat_map(|row| (0..=side).map(move |column| (row, column))) {
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let corner = [at(row, column), at(up, column), at(up, left), at(row, left)];
        for (a, b) in [(corner[0], corner[1]), (corner[0], corner[3])] {
            let is_on_loop = problem.reify(inside[a].differs_from(inside[b]))?;
            sides[a] += is_on_loop;
            sides[b] += is_on_loop;
            edges.push((a, b, true.into()));
        }
        // The loop can't touch itself. Connectivity implies that, but only much later in a search.
        let [a, b, c, d] = corner.map(|it| inside[it]);
        problem.clause([a, !b, c, !d])?;
        problem.clause([!a, b, !c, d])?;
    }
    problem.clause(inside.clone())?;
    problem.connected(inside.clone(), edges.clone())?;
    problem.connected(inside.iter().map(|&it| !it), edges)?;
    let counts = sides[..beyond].iter().map(|it| problem.define(it)).collect::<Result<_, _>>()?;
    Ok((problem, inside, counts))
}

/// The clues, row by row. None of them can be left out.
pub(crate) fn generate(side: usize, seed: u64) -> Result<Vec<Option<i64>>, Box<dyn Error>> {
    let (problem, inside, counts) = rules(side)?;
    // A loop that comes near every cell makes a good puzzle.
    let mut winding = problem.clone();
    for pair in counts.windows(2) {
        winding.post((pair[0] + pair[1]).at_least(2))?;
    }
    let solution = Solver::new().seed(seed).solve(&winding)?;

    let mut clues = Vec::from_iter(counts.iter().map(|&it| Some(solution[it])));
    let mut session = Solver::new().over(inside).session(&problem);
    // Every seventh cell in turn spreads the blanks over the grid.
    for cell in (0..7).flat_map(|first| (first..counts.len()).step_by(7)) {
        let removed = clues[cell].take();
        if !matches!(session.uniqueness(&givens(&counts, &clues))?, Uniqueness::Unique(_)) {
            clues[cell] = removed;
        }
    }
    Ok(clues)
}

pub(crate) fn givens(counts: &[Int], clues: &[Option<i64>]) -> Vec<Bool> {
    counts.iter().zip(clues).filter_map(|(count, &clue)| Some(count.is(clue?))).collect()
}

#[test]
fn the_loops_are_the_cycles_of_the_grid_and_a_puzzle_has_one() {
    // OEIS A140517.
    assert_eq!(
        [1, 2, 3, 4].map(|side| rules(side).unwrap().0.count().unwrap()),
        [1, 13, 213, 9349]
    );
    let (mut problem, _, counts) = rules(6).unwrap();
    givens(&counts, &generate(6, 1).unwrap()).into_iter().for_each(|it| problem.post(it).unwrap());
    assert_eq!(problem.count(), Ok(1.into()));
}
