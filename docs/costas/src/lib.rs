//! Costas arrays: one dot in each row and each column of a square, such that no two pairs of dots are
//! the same vector apart.
//!
//! The [`Solver`] runs a loop of its own and several searches, all under one [`Budget`].

use search_core::{
    Backtrack, Budget, Exhausted, Integer, Limits, State, Stats, Stopped, TooLarge, Undo, Unsolved,
};

/// The largest side. Each row distance keeps its column offsets in one `u128`.
pub const MAX_SIDE: usize = 64;

/// Whether these columns, one for each row, are a Costas array. It shares no code with the solver.
pub fn verify(columns: &[usize]) -> bool {
    let side = columns.len();
    let mut vectors = std::collections::HashSet::new();
    let mut pairs = (0..side).flat_map(|upper| (upper + 1..side).map(move |lower| (upper, lower)));
    (0..side).all(|column| columns.contains(&column))
        && pairs.all(|(a, b)| vectors.insert((b - a, columns[b].wrapping_sub(columns[a]))))
}

/// Finds and counts Costas arrays under limits.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    limits: Limits,
    stats: Stats,
}

impl Solver {
    /// Sets the limits of each call.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The work of the last call, also if it was stopped.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The column of each row's dot.
    pub fn solve(&mut self, side: usize) -> Result<Vec<usize>, Unsolved> {
        let found = self.call(side, |budget| {
            if let Some(columns) = welch(side, budget)? {
                return Ok(Some(columns));
            }
            let mut search = Backtrack::new(Dots::new(side), |_| 0..side).filter(Dots::allows);
            Ok(search.next_solution_within(budget)?.map(|dots| dots.columns.clone()))
        });
        found?.ok_or(Unsolved::Impossible(Exhausted))
    }

    /// The number of arrays, symmetric ones included.
    pub fn count(&mut self, side: usize) -> Result<Integer, Stopped> {
        self.call(side, |budget| {
            let mut total = Integer::from(u8::from(side == 0));
            // A mirror image has its first dot in the other half of the row.
            for first in 0..side.div_ceil(2) {
                let mut dots = Dots::new(side);
                dots.apply(&first);
                let mut search = Backtrack::new(dots, |_| 0..side).filter(Dots::allows);
                total += search.count_within(budget)? * if 2 * first + 1 == side { 1 } else { 2 };
            }
            Ok(total)
        })
    }

    /// Gives one call a fresh budget, and keeps the work that it recorded.
    fn call<T>(
        &mut self,
        side: usize,
        job: impl FnOnce(&Budget) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        TooLarge::check("the side of a Costas array", side, MAX_SIDE)?;
        let budget = Budget::new(&self.limits);
        let answer = job(&budget);
        self.stats = budget.stats();
        answer
    }
}

/// Welch's construction: the powers of a primitive root modulo `side + 1`, if that is a prime.
fn welch(side: usize, budget: &Budget) -> Result<Option<Vec<usize>>, Stopped> {
    let mut meter = budget.meter()?;
    let mut first_root = || {
        for root in 2..=side {
            meter.tick(side as u64)?;
            let powers = std::iter::successors(Some(1), |power| Some(power * root % (side + 1)));
            let powers = Vec::from_iter(powers.take(side));
            if (1..=side).all(|residue| powers.contains(&residue)) {
                return Ok(Some(powers.iter().map(|power| power - 1).collect()));
            }
        }
        Ok(None)
    };
    let columns = first_root();
    budget.record(Stats::from_counts(meter.ticks(), 0, 0));
    columns
}

/// The dots of the first rows.
#[derive(Clone, Debug)]
struct Dots {
    columns: Vec<usize>,
    /// For each distance between two rows, a bit for each column offset that is taken.
    taken: Vec<u128>,
}

impl Dots {
    fn new(side: usize) -> Self {
        Self { columns: Vec::new(), taken: vec![0; side] }
    }

    fn allows(&self, &column: &usize) -> bool {
        !self.columns.contains(&column)
            && offsets(&self.columns, column).zip(&self.taken).all(|(bit, taken)| bit & taken == 0)
    }

    fn toggle(&mut self, column: usize) {
        offsets(&self.columns, column).zip(&mut self.taken).for_each(|(bit, taken)| *taken ^= bit);
    }
}

/// The bit of the offset from each earlier dot to the next row's `column`, nearest row first.
fn offsets(columns: &[usize], column: usize) -> impl Iterator<Item = u128> {
    columns.iter().rev().map(move |earlier| 1 << (MAX_SIDE + column - earlier))
}

impl State for Dots {
    type Choice = usize;

    fn apply(&mut self, &column: &usize) {
        self.toggle(column);
        self.columns.push(column);
    }

    fn is_solution(&self) -> bool {
        self.columns.len() == self.taken.len()
    }
}

impl Undo for Dots {
    fn undo(&mut self, &column: &usize) {
        self.columns.pop();
        self.toggle(column);
    }
}
