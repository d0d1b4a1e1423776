//! Questions that a setter asks: which digits are possible, and which clues and rules could go.

use search_core::{Budget, Stopped};

use super::strategy;
use crate::Cell;
use crate::backend::Backend;
use crate::sudoku::model::digits;
use crate::sudoku::{Digits, Solver, Sudoku, UniquenessError};

/// The clues and the rules that a puzzle could do without. See [`Sudoku::redundancy`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Redundancy {
    clues: Vec<Cell>,
    rules: Vec<usize>,
}

impl Redundancy {
    /// The cells of those clues, in reading order.
    pub fn clues(&self) -> &[Cell] {
        &self.clues
    }

    /// The positions of those rules in [`Shape::rules`](crate::sudoku::Shape::rules), in order.
    pub fn rules(&self) -> &[usize] {
        &self.rules
    }
}

impl Sudoku {
    /// For each cell, row by row, the digits that it has in some solution. That takes up to a search for
    /// each candidate, which [`Solver::feasible_digits`] can limit.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    ///
    /// ```
    /// use grid_puzzles::sudoku::Sudoku;
    ///
    /// let digits = ".....1..1.43.31.".parse::<Sudoku>()?.feasible_digits()?;
    /// assert_eq!(digits.iter().map(|it| it.len()).max(), Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn feasible_digits(&self) -> Result<Vec<Digits>, Stopped> {
        Solver::new().feasible_digits(self)
    }

    /// The clues and rules of which any one can be removed, and leave the same single solution. It costs a
    /// search for each, which [`Solver::redundancy`] can limit.
    ///
    /// # Errors
    ///
    /// If the puzzle doesn't have exactly one solution.
    ///
    /// ```
    /// use grid_puzzles::sudoku::variant;
    ///
    /// let puzzle = variant::parse("box 2x2 \n grid 1.....2..3.....4 \n white r1c1 r1c2")?;
    /// assert_eq!(puzzle.redundancy()?.rules(), [0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn redundancy(&self) -> Result<Redundancy, UniquenessError> {
        Solver::new().redundancy(self)
    }
}

impl Solver {
    /// See [`Sudoku::feasible_digits`]. The limits cover all of its searches together.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn feasible_digits(&mut self, puzzle: &Sudoku) -> Result<Vec<Digits>, Stopped> {
        self.settings.call(|budget| feasible_digits(puzzle, self.backend, budget))
    }

    /// See [`Sudoku::redundancy`]. The limits cover all of its searches together.
    ///
    /// # Errors
    ///
    /// If the puzzle doesn't have exactly one solution, or at a limit.
    pub fn redundancy(&mut self, puzzle: &Sudoku) -> Result<Redundancy, UniquenessError> {
        self.settings.call(|budget| {
            let (solution, shape) = (puzzle.only_solution(budget)?, puzzle.shape());
            let is_same = |other: &Sudoku| {
                let found = strategy::find(other, 2, self.backend, budget)?;
                Ok::<_, Stopped>(
                    matches!(found, [Some(only), None] if only.digits() == solution.digits()),
                )
            };
            let (mut clues, mut rules) = (Vec::new(), Vec::new());
            for (index, cell) in shape.cells().enumerate().filter(|it| puzzle.get(it.1).is_some()) {
                clues.extend(is_same(&puzzle.with_digit(index, 0))?.then_some(cell));
            }
            for position in 0..shape.rules().len() {
                let mut others = shape.rules().to_vec();
                others.remove(position);
                let digits = puzzle.digits().iter().copied();
                let without = Sudoku::from_parts(shape.with_rules_replaced(others), digits);
                rules.extend(is_same(&without)?.then_some(position));
            }
            Ok(Redundancy { clues, rules })
        })
    }
}

fn feasible_digits(
    puzzle: &Sudoku,
    backend: Backend,
    budget: &Budget,
) -> Result<Vec<Digits>, Stopped> {
    let mut feasible = vec![Digits::default(); puzzle.digits().len()];
    let note = |feasible: &mut [Digits], grid: &Sudoku| {
        feasible.iter_mut().zip(grid.digits()).for_each(|(set, &it)| set.0 |= digits::bit(it));
    };
    let found = strategy::find(puzzle, 2, backend, budget)?;
    found.iter().flatten().for_each(|grid| note(&mut feasible, grid));
    for (index, cell) in puzzle.shape().cells().enumerate().filter(|_| found[1].is_some()) {
        for digit in puzzle.candidates(cell) {
            if !feasible[index].contains(digit)
                && let [Some(grid), _] =
                    strategy::find(&puzzle.with_digit(index, digit), 1, backend, budget)?
            {
                note(&mut feasible, &grid);
            }
        }
    }
    Ok(feasible)
}
