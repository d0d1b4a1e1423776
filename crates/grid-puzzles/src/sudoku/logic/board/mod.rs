//! The pencil marks of a perfect player, indexed both by cell and by group and digit.
//!
//! Cells are indices, digits count from 0, and sets of digits or of a group's positions are words.
//! A filled cell has no candidates, and a digit has no places in a group that holds it. The last blank
//! of a rule's relation has only the digits that keep it.

mod geometry;

use std::sync::Arc;

use search_core::internal::bits;
use smallvec::SmallVec;

use crate::Cell;
use crate::sudoku::model::digits;
use crate::sudoku::rules::filter::Filter;
use crate::sudoku::{Entry, Shape, Sudoku};
use geometry::Geometry;

/// A cell and a digit.
pub(super) type Candidate = (usize, usize);

#[derive(Clone, Debug)]
pub(super) struct Board {
    pub geometry: Arc<Geometry>,
    pub candidates: Vec<u64>,
    /// For each group, for each digit, its positions.
    pub places: Vec<u64>,
    /// For each group, the positions that are blank.
    pub blanks: Vec<u64>,
    /// For each group, the digits that have just one place.
    pub lone: Vec<u64>,
    /// The digits whose places have changed since this was last cleared.
    pub changed_digits: u64,
    /// The digits of the solution. Only [trial](super::Technique::Trial) takes its word for one.
    /// Other techniques use it to skip assumptions that can't fail.
    solution: Vec<u8>,
    filter: Filter,
}

impl Board {
    /// An empty board, which is to be [loaded](Self::load) with a part of `solution`.
    pub fn new(solution: &Sudoku) -> Self {
        let geometry = Geometry::of(solution.shape());
        let groups = geometry.groups.len();
        Self {
            candidates: vec![0; solution.digits().len()],
            places: vec![0; groups * geometry.side],
            blanks: vec![0; groups],
            lone: vec![0; groups],
            changed_digits: 0,
            solution: solution.digits().to_vec(),
            filter: Filter::new(geometry.side),
            geometry,
        }
    }

    pub fn load(&mut self, grid: &[u8]) {
        self.changed_digits = bits::first(self.side());
        let Self { geometry, candidates, places, blanks, lone, .. } = self;
        for ((candidates, &digit), &allowed) in
            candidates.iter_mut().zip(grid).zip(&geometry.allowed)
        {
            *candidates = if digit == 0 { allowed } else { 0 };
        }
        for cells in &geometry.groups {
            let held = cells.iter().fold(0, |held, &cell| held | digits::bit(grid[cell]));
            cells.iter().for_each(|&cell| candidates[cell] &= !held);
        }
        places.fill(0);
        for (group, places) in places.chunks_mut(geometry.side).enumerate() {
            let (mut once, mut twice, mut blank) = (0, 0, 0);
            for (position, &cell) in geometry.groups[group].iter().enumerate() {
                bits::ones(candidates[cell]).for_each(|digit| places[digit] |= 1 << position);
                blank |= u64::from(grid[cell] == 0) << position;
                twice |= once & candidates[cell];
                once |= candidates[cell];
            }
            (lone[group], blanks[group]) = (once & !twice, blank);
        }
        if !self.shape().rules().is_empty() {
            (0..grid.len()).for_each(|cell| self.fit(cell));
        }
    }

    /// Removes the candidates that would break a relation whose other cells are filled.
    fn fit(&mut self, cell: usize) {
        let Self { geometry, candidates, solution, filter, .. } = self;
        let digit = |cell: usize| if candidates[cell] == 0 { solution[cell] } else { 0 };
        let unfit = candidates[cell] & !geometry.shape.layout().fitting(cell, digit, filter);
        bits::ones(unfit).for_each(|digit| self.remove((cell, digit)));
    }

    pub fn shape(&self) -> &Shape {
        &self.geometry.shape
    }

    /// A cell's candidates, or the digit that it is filled with.
    #[inline]
    pub fn digits(&self, cell: usize) -> u64 {
        if self.candidates[cell] == 0 {
            digits::bit(self.solution[cell])
        } else {
            self.candidates[cell]
        }
    }

    pub fn side(&self) -> usize {
        self.geometry.side
    }

    /// About what a board takes, with its geometry and the working copy of a technique.
    pub fn bytes(shape: &Shape) -> usize {
        /// What the hungriest technique keeps for each candidate.
        const WORDS_PER_CANDIDATE: usize = 4;
        let (layout, cells) = (shape.layout(), shape.side().pow(2));
        let pairs =
            layout.groups.iter().map(|group| group.len().pow(2)).fold(0, usize::saturating_add);
        // Each group has its places twice, its cells, their slots, and a few words of its own.
        let places = layout.groups.iter().map(|group| 2 * layout.side + 3 * group.len() + 8).sum();
        let words = cells * cells / 64
            + pairs.min(cells * cells)
            + WORDS_PER_CANDIDATE * cells * layout.side;
        words.saturating_add(places).saturating_mul(size_of::<u64>())
    }

    pub fn is_solved(&self) -> bool {
        self.blanks.iter().all(|&blanks| blanks == 0)
    }

    #[inline]
    pub fn has(&self, (cell, digit): Candidate) -> bool {
        self.candidates[cell] >> digit & 1 == 1
    }

    pub fn is_true(&self, (cell, digit): Candidate) -> bool {
        usize::from(self.solution[cell]) == digit + 1
    }

    /// Every candidate of some digits, in reading order.
    pub fn all(&self, digits: u64) -> impl Iterator<Item = Candidate> {
        self.among(0..self.candidates.len(), digits)
    }

    /// The candidates of some digits in some cells.
    pub fn among(
        &self,
        cells: impl IntoIterator<Item = usize>,
        digits: u64,
    ) -> impl Iterator<Item = Candidate> {
        let of = move |cell| bits::ones(self.candidates[cell] & digits).map(move |it| (cell, it));
        cells.into_iter().flat_map(of)
    }

    /// For each digit, its positions in a group.
    #[inline]
    pub fn places_in(&self, group: usize) -> &[u64] {
        &self.places[group * self.side()..][..self.side()]
    }

    /// For each position in a group, its candidates.
    pub fn candidates_in(&self, group: usize) -> SmallVec<[u64; 16]> {
        self.geometry.groups[group].iter().map(|&cell| self.candidates[cell]).collect()
    }

    /// The cells at some positions of a group.
    #[inline]
    pub fn cells(&self, group: usize, positions: u64) -> impl Iterator<Item = usize> + Clone {
        let cells = &self.geometry.groups[group];
        bits::ones(positions).map(|position| cells[position])
    }

    /// The digit's candidates that see all of these cells, of which there is at least one.
    pub fn seeing_all(
        &self,
        mut cells: impl Iterator<Item = usize> + Clone,
        digit: usize,
    ) -> impl Iterator<Item = Candidate> {
        let peers = cells.next().map_or(&[][..], |first| &self.geometry.peers[first]);
        peers.iter().map(move |&peer| (peer, digit)).filter(move |&(peer, _)| {
            self.has((peer, digit)) && cells.clone().all(|cell| self.geometry.sees(cell, peer))
        })
    }

    /// The candidates that can't be true along with this one: its weak links.
    #[inline]
    pub fn rivals(&self, (cell, digit): Candidate) -> impl Iterator<Item = Candidate> {
        let in_cell = bits::ones(self.candidates[cell] & !(1 << digit)).map(move |it| (cell, it));
        let in_peers = self.geometry.peers[cell].iter().map(move |&peer| (peer, digit));
        in_cell.chain(in_peers.filter(|&rival| self.has(rival)))
    }

    pub fn are_rivals(&self, one: Candidate, other: Candidate) -> bool {
        if one.1 == other.1 { self.geometry.sees(one.0, other.0) } else { one.0 == other.0 }
    }

    /// The digit's other place, in each group where it must be in one of two.
    #[inline]
    pub fn partners(&self, (cell, digit): Candidate) -> impl Iterator<Item = Candidate> {
        self.geometry.slots[cell].iter().filter_map(move |&(group, position)| {
            let other = self.places_in(group)[digit] & !position;
            (other.is_power_of_two() && self.geometry.is_full(group))
                .then(|| (self.geometry.groups[group][other.trailing_zeros() as usize], digit))
        })
    }

    pub fn remove(&mut self, (cell, digit): Candidate) {
        self.changed_digits |= 1 << digit;
        let Self { geometry, candidates, places, lone, .. } = self;
        candidates[cell] &= !(1 << digit);
        for &(group, position) in &geometry.slots[cell] {
            let places = &mut places[group * geometry.side + digit];
            *places &= !position;
            lone[group] =
                lone[group] & !(1 << digit) | u64::from(places.is_power_of_two()) << digit;
        }
    }

    pub fn place(&mut self, (cell, digit): Candidate) {
        bits::ones(self.candidates[cell]).for_each(|other| self.remove((cell, other)));
        for slot in 0..self.geometry.slots[cell].len() {
            let (group, position) = self.geometry.slots[cell][slot];
            self.blanks[group] &= !position;
            for rival in bits::ones(self.places_in(group)[digit]) {
                self.remove((self.geometry.groups[group][rival], digit));
            }
        }
        if !self.shape().rules().is_empty() {
            let layout = self.shape().layout();
            let tied = layout.relations_of(cell).flat_map(|it| layout.relations[it].indices());
            let blanks = Vec::from_iter(tied.filter(|&it| self.candidates[it] != 0));
            blanks.into_iter().for_each(|it| self.fit(it));
        }
    }

    pub fn entry(&self, (cell, digit): Candidate) -> Entry {
        Entry::new(Cell::at(cell, self.side()), digit as u8 + 1)
    }

    pub fn candidate(&self, entry: Entry) -> Candidate {
        (entry.cell().row() * self.side() + entry.cell().column(), usize::from(entry.digit()) - 1)
    }
}

/// The lowest member of a set that isn't empty.
#[inline]
pub(super) fn lowest(set: u64) -> usize {
    set.trailing_zeros() as usize
}

/// Whether a set has exactly two members.
#[inline]
pub(super) fn is_pair(set: u64) -> bool {
    (set & set.wrapping_sub(1)).is_power_of_two()
}
