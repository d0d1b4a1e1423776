//! A puzzle as clauses: a variable for each candidate of each open cell. A cell has exactly one, and
//! a group has each digit at most once, or exactly once if it is full.

use search_core::internal::bits;
use search_core::learn::{Clauses, Literal, Phases, Verdict};
use search_core::{Meter, Stopped};

use super::matching;
use crate::sudoku::model::digits;
use crate::sudoku::{Model, Sudoku};

/// The hardest Sudokus are solved sooner with rare restarts.
const SUDOKU_RESTART_UNIT: u64 = 1000;

#[derive(Clone, Debug)]
pub(in crate::sudoku) struct Encoding {
    clauses: Clauses,
    is_guided: bool,
    /// For each cell, its first variable and its candidates. A decided cell has none.
    cells: Vec<(usize, u64)>,
}

impl Encoding {
    /// The solutions of `root`, apart from those that were `found`.
    pub fn new<'a>(
        root: &Model,
        found: impl IntoIterator<Item = &'a Sudoku>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stopped> {
        let (layout, mut variables) = (root.shape().layout(), 0);
        let cells = Vec::from_iter(root.cells().iter().map(|&candidates| {
            let open = if candidates.is_power_of_two() { 0 } else { candidates };
            variables += open.count_ones() as usize;
            (variables - open.count_ones() as usize, open)
        }));
        let mut encoding =
            Self { clauses: Clauses::new(variables, meter)?, is_guided: false, cells };

        let mut narrowed = root.cells().to_vec();
        if !matching::narrow(layout, &mut narrowed, meter)? {
            encoding.clauses.at_least_one(&[]);
        }
        for (cell, left) in narrowed.into_iter().enumerate() {
            for removed in bits::ones(encoding.cells[cell].1 & !left) {
                let ruled_out = encoding.literal(cell, 1 << removed).map(|literal| !literal);
                encoding.clauses.at_least_one(ruled_out.as_slice());
            }
        }
        for &(first, open) in encoding.cells.iter().filter(|(_, open)| *open != 0) {
            let literals = (first..first + open.count_ones() as usize).map(Literal::of);
            encoding.clauses.exactly_one(&Vec::from_iter(literals));
        }
        for group in 0..layout.groups.len() {
            let open = layout.cells_of(group).fold(0, |open, cell| open | encoding.cells[cell].1);
            for digit in bits::ones(open) {
                let places = Vec::from_iter(
                    layout.cells_of(group).filter_map(|cell| encoding.literal(cell, 1 << digit)),
                );
                if layout.is_full(group) {
                    encoding.clauses.exactly_one(&places);
                } else {
                    encoding.clauses.at_most_one(&places);
                }
                encoding.clauses.hold(meter)?;
                meter.tick(1)?;
            }
        }
        if layout.is_latin() {
            encoding.clauses.policy.phases = Phases::TargetWithResets;
        } else {
            encoding.clauses.policy.restart_unit = SUDOKU_RESTART_UNIT;
        }
        for grid in found {
            encoding.forbid(grid);
            encoding.clauses.hold(meter)?;
            meter.tick(1)?;
        }
        Ok(encoding)
    }

    /// A copy that belief propagation guides. That is far better on some Latin squares, and far worse
    /// on others.
    pub fn guided(&self, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        self.clauses.hold(meter)?;
        let mut copy = Self { is_guided: true, ..self.clone() };
        copy.clauses.policy.uses_beliefs = true;
        Ok(copy)
    }

    pub fn solve(&mut self, conflicts: u64, meter: &mut Meter<'_>) -> Result<Verdict, Stopped> {
        self.clauses.hold(meter)?;
        // Where beliefs help at all, they help within few conflicts.
        self.clauses.solve(&[], if self.is_guided { conflicts / 4 } else { conflicts }, meter)
    }

    /// The solution that was just found, which is then forbidden.
    pub fn take_solution(&mut self, root: &Model) -> Sudoku {
        let digits = root.cells().iter().enumerate().map(|(cell, &candidates)| {
            let is_chosen =
                |&digit: &u64| self.literal(cell, digit).is_none_or(|it| self.clauses.is_true(it));
            bits::ones(candidates).map(|it| 1 << it).find(is_chosen).map_or(0, digits::lowest)
        });
        let grid = Sudoku::from_parts(root.shape().clone(), digits);
        self.clauses.forbid_solution();
        grid
    }

    pub fn forbid(&mut self, grid: &Sudoku) {
        let cells = grid.digits().iter().enumerate();
        let differences =
            cells.filter_map(|(cell, &digit)| Some(!self.literal(cell, digits::bit(digit))?));
        self.clauses.at_least_one(&Vec::from_iter(differences));
    }

    fn literal(&self, cell: usize, digit: u64) -> Option<Literal> {
        let (first, open) = self.cells[cell];
        (open & digit != 0).then(|| Literal::of(first + (open & (digit - 1)).count_ones() as usize))
    }
}
