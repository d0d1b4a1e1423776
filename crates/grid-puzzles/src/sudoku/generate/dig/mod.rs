//! The order in which clues are tried for removal, and the clues that remain.
//!
//! An *orbit* is a set of cells that the symmetry maps to each other. Its clues are removed one by
//! one, and all are put back if one of them is needed. The caller decides whether each clue is
//! needed.

pub(super) mod redundancy;

use super::options::Orbit;
use crate::sudoku::Sudoku;
use crate::sudoku::solve::classic::Question;

#[derive(Clone, Debug)]
pub(super) struct Digger {
    pub solution: Sudoku,
    /// The clues, without those of the current orbit that have been asked about.
    grid: Vec<u8>,
    orbits: Vec<Orbit>,
    /// The index of the current orbit, and how many of its cells have proved spare.
    current: usize,
    spare: usize,
    /// The orbits that stay have been moved to the front.
    kept: usize,
    clues: usize,
    /// Digging never goes below this number of clues.
    fewest: usize,
    /// It ends at or below this one.
    goal: usize,
    /// The work of the classic engine.
    pub nodes: u64,
}

impl Digger {
    pub fn new(
        puzzle: &Sudoku,
        solution: Sudoku,
        orbits: Vec<Orbit>,
        fewest: usize,
        goal: usize,
    ) -> Self {
        let (grid, clues) = (puzzle.digits().to_vec(), puzzle.clue_count());
        Self {
            solution,
            grid,
            orbits,
            current: 0,
            spare: 0,
            kept: 0,
            clues,
            fewest,
            goal,
            nodes: 0,
        }
    }

    pub fn clues(&self) -> usize {
        self.clues
    }

    pub fn grid(&self) -> &[u8] {
        &self.grid
    }

    /// The last puzzle that is known to have one solution.
    pub fn puzzle(&self) -> Sudoku {
        let mut puzzle = self.grid.clone();
        for &cell in self.orbits.get(self.current).into_iter().flatten() {
            puzzle[usize::from(cell)] = self.solution.digits()[usize::from(cell)];
        }
        Sudoku::from_parts(self.solution.shape().clone(), puzzle)
    }

    /// Blanks the cell that is in question, and returns it. Asking again changes nothing.
    #[inline]
    pub fn ask(&mut self) -> Option<usize> {
        while self.clues > self.goal {
            let orbit = self.orbits.get(self.current)?;
            if self.clues - orbit.len() >= self.fewest {
                let cell = usize::from(orbit[self.spare]);
                self.grid[cell] = 0;
                return Some(cell);
            }
            self.settle(false);
        }
        None
    }

    /// Takes the answer for the cell that is in question.
    #[inline]
    pub fn settle(&mut self, is_spare: bool) {
        let orbit = &self.orbits[self.current];
        if is_spare {
            self.spare += 1;
            if self.spare < orbit.len() {
                return;
            }
            self.clues -= orbit.len();
        } else {
            for &cell in orbit {
                self.grid[usize::from(cell)] = self.solution.digits()[usize::from(cell)];
            }
            self.orbits.swap(self.kept, self.current);
            self.kept += 1;
        }
        (self.current, self.spare) = (self.current + 1, 0);
    }

    /// Ends the digging once the next orbit has gone.
    pub fn finish_soon(&mut self) {
        self.goal = self.clues - 1;
    }

    /// For a classic grid: removes the clues that are plain singles, and starts over with the rest.
    /// That leaves fewer questions for a search.
    pub fn skim(&mut self) {
        while let Some(question) = self.question() {
            let is_single = question.is_single();
            self.settle(is_single);
        }
        self.orbits.truncate(self.kept);
        (self.current, self.kept) = (0, 0);
    }

    /// The next question, if the grid is classic.
    #[inline]
    pub fn question(&mut self) -> Option<Question<'_>> {
        let cell = self.ask()?;
        Some(Question {
            grid: self.grid.first_chunk()?,
            solution: self.solution.as_classic()?,
            cell,
        })
    }
}
