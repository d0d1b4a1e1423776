//! The depth-first search over boards, which is compiled once for each back end.
//!
//! A guess replaces the top board of a stack with two: one that has a digit in a cell, and below it
//! one that excludes that digit. The stack alone therefore describes the remaining work, and it
//! never holds more than 82 boards.

use smallvec::SmallVec;

use super::board::{Board, Cells};
use super::propagate::{Fate, settle};
use super::vector::{Pair, Vector, thrice};
use super::{ALL_DIGITS, Grid, guess};

/// A turn takes a few microseconds.
const GUESSES_PER_TURN: u64 = 32;

/// A part of a puzzle's tree.
#[derive(Clone, Debug, Default)]
pub(super) struct Branch {
    pub board: Board,
    /// The number of guesses that led here.
    pub depth: u16,
    /// Set if the board was propagated when it was made.
    pub fate: Option<Fate>,
}

/// When the two boards of a guess are propagated.
pub(super) trait Siblings<V> {
    const ARE_SETTLED: bool;

    fn settle(both: [&mut Branch; 2]);
}

/// Each when its turn comes.
pub(super) struct Apart;

impl<V> Siblings<V> for Apart {
    const ARE_SETTLED: bool = false;

    #[inline(always)]
    fn settle(_: [&mut Branch; 2]) {}
}

/// Both at once, where the registers are wide enough.
impl<V: Vector, P: Pair<V>> Siblings<V> for P {
    const ARE_SETTLED: bool = true;

    #[inline(always)]
    fn settle([first, second]: [&mut Branch; 2]) {
        let (one, other) = (first.board.load(), second.board.load());
        let mut cells =
            thrice!(|row| thrice!(|column| P::join([one[row][column], other[row][column]])));
        let (fates, lowest) = (settle(&mut cells), 1 << P::BOARDS.trailing_zeros());
        first.board.store(thrice!(|row| thrice!(|column| cells[row][column].halves()[0])));
        second.board.store(thrice!(|row| thrice!(|column| cells[row][column].halves()[1])));
        (first.fate, second.fate) = (Some(fates.of(lowest)), Some(fates.of(P::BOARDS ^ lowest)));
    }
}

#[derive(Debug)]
pub(super) struct BoardStack {
    /// The stack, and above it slots to use again. A solution stays in the slot where it was found.
    pub slots: SmallVec<[Branch; 16]>,
    pub height: usize,
    /// The digit that each cell's guess tries first, if it has one.
    pub guide: Grid,
    /// Whether a guess has failed, so that both sides of the next ones will likely be searched.
    pub is_thorough: bool,
    pub guesses: u64,
    pub dead_ends: u64,
    pub solutions: u64,
}

impl BoardStack {
    #[inline]
    pub fn new() -> Self {
        let slots = SmallVec::new();
        Self {
            slots,
            height: 0,
            guide: [0; 81],
            is_thorough: false,
            guesses: 0,
            dead_ends: 0,
            solutions: 0,
        }
    }

    /// Takes a turn, which ends early once there are that many `solutions` or no branches.
    #[inline(always)]
    pub fn advance<V: Vector, S: Siblings<V>>(&mut self, solutions: u64) {
        let pause_at = self.guesses + GUESSES_PER_TURN;
        while self.height > 0 && self.solutions < solutions && self.guesses < pause_at {
            if self.height == self.slots.len() {
                self.grow();
            }
            let Branch { board, fate, .. } = &mut self.slots[self.height - 1];
            let mut cells = board.load::<V>();
            let fate = match *fate {
                Some(fate) if S::ARE_SETTLED => fate,
                _ => settle(&mut cells).of(V::BOARDS),
            };
            match fate {
                Fate::Dead => {
                    self.dead_ends += 1;
                    self.is_thorough = true;
                    self.height -= 1;
                }
                Fate::Solved => {
                    board.store(cells);
                    self.solutions += 1;
                    self.height -= 1;
                }
                Fate::Stuck => self.guess::<V, S>(cells),
            }
        }
    }

    /// There must be a slot above the stack.
    #[inline(always)]
    fn guess<V: Vector, S: Siblings<V>>(&mut self, cells: Cells<V>) {
        let [without, with, ..] = &mut self.slots[self.height - 1..] else { return };
        without.board.store(cells);
        with.board.store(cells);
        without.depth += 1;
        with.depth = without.depth;

        let spot = guess::choose(cells);
        let all = with.board.at::<V>(spot.place).and(V::in_box(spot.box_number, ALL_DIGITS));
        let liked = all.prefer(V::splat(1 << self.guide[spot.cell()] >> 1));
        let digit = liked.xor(liked.without_lowest());
        without.board.remove(spot.place, digit);
        with.board.remove(spot.place, all.xor(digit));
        (with.fate, without.fate) = (None, None);
        if self.is_thorough {
            S::settle([with, without]);
        }
        self.guesses += 1;
        self.height += 1;
    }

    /// Most puzzles need few slots, and clearing all that fit would take longer than solving them.
    #[inline(never)]
    pub fn grow(&mut self) {
        self.slots.extend(std::iter::repeat_with(Branch::default).take(2));
    }
}
