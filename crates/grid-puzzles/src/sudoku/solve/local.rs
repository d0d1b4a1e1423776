//! Local search, for grids so sparse that they have solutions everywhere.
//!
//! Each region always holds every digit once. A step takes a cell that clashes, and swaps it with
//! the cell of its region that leaves the fewest clashes. A cell that has just moved is left alone
//! for a while, so that a clash wanders until it meets another that it cancels.

use search_core::internal::{Random, bits};
use search_core::{Meter, Stats, Stopped};

use crate::sudoku::model::layout::Layout;
use crate::sudoku::{Model, Shape, Sudoku};

/// A digit that is no candidate counts as this many more clashes.
const PENALTY: i32 = 4;
/// A swap that adds a clash is made once in this many times.
const NOISE: usize = 10;
const TABU_STEPS: u64 = 6;
/// With no more candidates per open cell than this, local search seldom succeeds.
const TIGHT: u32 = 4;
/// Local search runs in turn with clause learning. The emptier the grid, the more steps it gets per
/// conflict: one for this many candidates beyond `TIGHT`, and a multiple of that on very empty grids.
const ROOM_PER_STEP: u64 = 128;
const ROOM_PER_BOOST: u64 = 2048;
const LARGEST_BOOST: u64 = 8;

#[derive(Debug)]
pub(in crate::sudoku) struct LocalSearch {
    shape: Shape,
    /// A copy, because finding a shape's own is too slow for the inner loop.
    layout: Layout,
    candidates: Vec<u64>,
    /// The open cells of each region.
    regions: Vec<Vec<usize>>,
    /// Each cell's digit, counted from 0.
    digits: Vec<u8>,
    /// For each group and digit, the cells that have it.
    counts: Vec<[u8; 64]>,
    /// Every open cell that clashes, and some that no longer do.
    suspects: Vec<usize>,
    is_suspect: Vec<bool>,
    /// The step until which a cell may not get back the digit that it has lost.
    tabu: Vec<(u8, u64)>,
    steps: u64,
    random: Random,
}

impl LocalSearch {
    /// `root` must not have failed.
    pub fn new(root: &Model) -> Self {
        let (layout, candidates) = (root.shape().layout(), root.cells().to_vec());
        let mut regions = vec![Vec::new(); layout.side];
        for cell in (0..candidates.len()).filter(|&cell| !candidates[cell].is_power_of_two()) {
            regions[usize::from(layout.regions[cell])].push(cell);
        }
        let mut local_search = Self {
            shape: root.shape().clone(),
            layout: layout.clone(),
            regions,
            digits: candidates.iter().map(|digits| digits.trailing_zeros() as u8).collect(),
            counts: Vec::new(),
            suspects: Vec::new(),
            is_suspect: Vec::new(),
            tabu: vec![(0, 0); candidates.len()],
            steps: 0,
            random: Random::new(0),
            candidates,
        };
        local_search.scatter();
        local_search
    }

    /// Searches for a while: in proportion to `turn`, and longer the more promising the grid is.
    pub fn run(&mut self, turn: u64, meter: &mut Meter<'_>) -> Result<Option<Sudoku>, Stopped> {
        let room: u64 =
            self.candidates.iter().map(|it| u64::from(it.count_ones().saturating_sub(TIGHT))).sum();
        let boost = (room / ROOM_PER_BOOST).clamp(1, LARGEST_BOOST);
        let steps = turn.saturating_mul(boost * (room / ROOM_PER_STEP));
        let first = self.steps;
        let outcome = loop {
            match self.clashing_cell() {
                None => {
                    let digits = self.digits.iter().map(|digit| digit + 1);
                    break Ok(Some(Sudoku::from_parts(self.shape.clone(), digits)));
                }
                Some(_) if self.steps - first >= steps => break Ok(None),
                Some(cell) => self.mend(cell),
            }
            if let Err(why) = meter.tick(1) {
                break Err(why);
            }
        };
        meter.budget().record(Stats::from_counts(self.steps - first, 0, 0));
        if matches!(outcome, Ok(Some(_))) {
            self.scatter();
        }
        outcome
    }

    /// Deals each region's missing digits at random.
    fn scatter(&mut self) {
        for cells in &self.regions {
            let mut missing = Vec::from_iter(bits::ones(
                cells.iter().fold(0, |all, &cell| all | self.candidates[cell]),
            ));
            self.random.shuffle(&mut missing);
            cells.iter().zip(missing).for_each(|(&cell, digit)| self.digits[cell] = digit as u8);
        }
        let layout = &self.layout;
        self.counts = vec![[0; 64]; layout.groups.len()];
        for (groups, &digit) in layout.groups_of.iter().zip(&self.digits) {
            groups.iter().for_each(|&group| self.counts[group as usize][usize::from(digit)] += 1);
        }
        self.suspects = self.regions.concat();
        self.is_suspect = vec![true; self.digits.len()];
    }

    /// The other cells that a digit in this cell would clash with. A clue counts more.
    #[inline]
    fn clashes(&self, cell: usize, digit: u8) -> i32 {
        let own = u8::from(self.digits[cell] == digit);
        let in_group =
            |&group: &u32| i32::from(self.counts[group as usize][usize::from(digit) % 64] - own);
        let is_candidate = self.candidates[cell] >> digit & 1 == 1;
        self.layout.groups_of[cell].iter().map(in_group).sum::<i32>()
            + PENALTY * i32::from(!is_candidate)
    }

    fn clashing_cell(&mut self) -> Option<usize> {
        while !self.suspects.is_empty() {
            let index = self.random.index(self.suspects.len());
            let cell = self.suspects[index];
            if self.clashes(cell, self.digits[cell]) > 0 {
                return Some(cell);
            }
            self.is_suspect[self.suspects.swap_remove(index)] = false;
        }
        None
    }

    fn mend(&mut self, cell: usize) {
        self.steps += 1;
        let (layout, digit) = (&self.layout, self.digits[cell]);
        let (groups, salt) = (&layout.groups_of[cell], self.random.bits());
        let is_tabu =
            |cell: usize, digit| self.tabu[cell].0 == digit && self.tabu[cell].1 > self.steps;
        let region = &self.regions[usize::from(layout.regions[cell])];
        let swaps = region.iter().filter(|&&other| {
            other != cell && !is_tabu(cell, self.digits[other]) && !is_tabu(other, digit)
        });
        let rate = |&other: &usize| {
            // In a group that has both cells, neither digit meets the one that it replaces.
            let shared: i32 =
                layout.groups_of[other].iter().map(|it| i32::from(groups.contains(it))).sum();
            let after =
                self.clashes(cell, self.digits[other]) + self.clashes(other, digit) - 2 * shared;
            let tie_break = (salt ^ other as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (after - self.clashes(other, self.digits[other]), tie_break, other)
        };
        let Some((after, _, other)) = swaps.map(rate).min() else { return };
        let worsening = after - self.clashes(cell, digit);
        if (0..worsening).all(|_| self.random.index(NOISE) == 0) {
            self.write(cell, self.digits[other]);
            self.write(other, digit);
        }
    }

    fn write(&mut self, cell: usize, digit: u8) {
        let (layout, old) = (&self.layout, std::mem::replace(&mut self.digits[cell], digit));
        self.tabu[cell] = (old, self.steps + TABU_STEPS);
        for &group in &layout.groups_of[cell] {
            let counts = &mut self.counts[group as usize];
            counts[usize::from(old)] -= 1;
            counts[usize::from(digit)] += 1;
            let may_clash = counts[usize::from(digit)] > 1;
            let rivals = layout.cells_of(group as usize).take_while(|_| may_clash);
            for rival in rivals.filter(|&it| self.digits[it] == digit).chain([cell]) {
                if !std::mem::replace(&mut self.is_suspect[rival], true) {
                    self.suspects.push(rival);
                }
            }
        }
    }
}
