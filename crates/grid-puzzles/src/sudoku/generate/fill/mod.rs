//! Random full grids.

mod local_search;

use search_core::internal::Random;
use search_core::{Meter, Stopped};

use super::backtracker::Backtracker;
use super::existence::ExistenceTest;
use crate::sudoku::model::digits;
use crate::sudoku::{Model, Shape, Sudoku};
use local_search::LocalSearch;

/// Fills a classic grid by backtracking in reading order, which takes a few microseconds.
pub(super) fn classic(random: &mut Random) -> Sudoku {
    // The digits still to try in each cell and one past the last, and those that each group lacks.
    let (mut grid, mut untried, mut free) = ([0; 81], [0_u16; 82], [0x1ff_u16; 27]);
    let groups = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
    let mut cell = 0;
    untried[0] = 0x1ff;
    while cell < 81 {
        let is_stuck = untried[cell] == 0;
        if is_stuck {
            cell -= 1;
        } else {
            grid[cell] = any_digit(untried[cell].into(), random);
        }
        let digit = 1 << (grid[cell] - 1);
        groups(cell).into_iter().for_each(|group| free[group] ^= digit);
        if !is_stuck {
            untried[cell] ^= digit;
            cell += 1;
            untried[cell] = groups(cell % 81).into_iter().fold(0x1ff, |left, it| left & free[it]);
        }
    }
    Sudoku::from_classic(&grid)
}

/// A uniform choice from a set that isn't empty.
#[inline]
fn any_digit(set: u64, random: &mut Random) -> u8 {
    let skipped = random.index(set.count_ones() as usize);
    digits::lowest((0..skipped).fold(set, |rest, _| rest & (rest - 1)))
}

/// The length of a round in nodes of backtracking, per cell. Local search then gets this many times
/// as many steps.
const NODES_PER_CELL: usize = 2;
const STEPS_PER_NODE: usize = 16;
/// Each round is longer than the last by the length of the first. After these, the filler gives up.
const ROUNDS: usize = 100;
/// Most shapes that can be filled are filled in these, so no proof is tried before.
const ROUNDS_UNTESTED: usize = 2;

pub(super) enum Filling {
    Unfinished,
    Done(Sudoku),
    Impossible,
    GivenUp,
}

/// Fills any shape, in rounds of backtracking and of local search. After each round an engine tries
/// to prove that the shape can't be filled, which changes no grid.
#[derive(Clone, Debug)]
pub(super) struct Filler {
    backtracker: Backtracker,
    local_search: Option<LocalSearch>,
    fillability: Fillability,
    /// Counted from 1.
    round: usize,
    /// The steps of this round so far, which say whose turn it is.
    steps: usize,
}

#[derive(Clone, Debug)]
enum Fillability {
    Untested,
    Testing(ExistenceTest),
    Certain,
}

impl Filler {
    pub fn new(shape: &Shape) -> Self {
        let backtracker = Backtracker::new(Model::new(&Sudoku::empty(shape.clone())));
        let fillability = if shape.layout().plain_boxes().is_some() {
            Fillability::Certain
        } else {
            Fillability::Untested
        };
        Self { backtracker, local_search: None, fillability, round: 1, steps: 0 }
    }

    pub fn advance(
        &mut self,
        random: &mut Random,
        meter: &mut Meter<'_>,
    ) -> Result<Filling, Stopped> {
        let model = &self.backtracker.model;
        let nodes = self.round * NODES_PER_CELL * model.cells().len();
        // The local search knows only groups.
        let swaps_per_node = if model.shape().has_only_groups() { STEPS_PER_NODE } else { 0 };
        let end_of_swaps = (1 + swaps_per_node) * nodes;
        let filling = if self.steps < nodes {
            self.backtracker.hold(meter)?;
            match self.backtracker.advance(|_, untried| any_digit(untried, random)) {
                Some(true) => Filling::Done(self.backtracker.model.grid()),
                Some(false) => Filling::Impossible,
                None => Filling::Unfinished,
            }
        } else if self.steps < end_of_swaps {
            let local_search =
                self.local_search.get_or_insert_with(|| LocalSearch::new(model.shape(), random));
            local_search.advance(random).map_or(Filling::Unfinished, Filling::Done)
        } else if self.steps < end_of_swaps + self.round {
            self.test_the_shape(meter)?
        } else {
            self.backtracker.restart();
            (self.round, self.steps) = (self.round + 1, 0);
            return Ok(if self.round > ROUNDS { Filling::GivenUp } else { Filling::Unfinished });
        };
        self.steps += 1;
        Ok(filling)
    }

    fn test_the_shape(&mut self, meter: &mut Meter<'_>) -> Result<Filling, Stopped> {
        match &mut self.fillability {
            Fillability::Untested if self.round > ROUNDS_UNTESTED => {
                self.backtracker.restart();
                self.fillability = Fillability::Testing(ExistenceTest::by_learning(
                    &self.backtracker.model,
                    meter,
                )?);
            }
            Fillability::Testing(test) => match test.advance(&[], meter)? {
                Some(true) => self.fillability = Fillability::Certain,
                Some(false) => return Ok(Filling::Impossible),
                None => {}
            },
            _ => {}
        }
        Ok(Filling::Unfinished)
    }
}
