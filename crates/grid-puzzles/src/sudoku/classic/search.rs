//! Depth-first search of many boards at once.
//!
//! A job is one puzzle, with a stack of the branches that wait. Each busy lane works for one job, and
//! a job lasts as long as it has a lane. A lane that finishes a branch takes the next from its own
//! job, and a lane that is still idle when a round begins helps any job that has branches to spare.

use std::array::from_fn;

use search_core::Stats;
use smallvec::SmallVec;

use super::kernel::{Boards, Kernel, MAX_LANES};
use super::{ALL_DIGITS, Board, Grid, guess};
use crate::backend::Backend;
use crate::bits;

/// A part of a puzzle's tree.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    board: Board,
    /// The number of guesses that led here.
    depth: u16,
}

impl Branch {
    pub fn root(grid: &Grid) -> Self {
        // Comparisons vectorize everywhere, unlike a table or a shift by a variable.
        let candidates = |digit: u8| {
            let bit = |value: u8| u16::from(digit == value || digit == 0) << (value - 1);
            (1..10).fold(0, |digits, value| digits | bit(value))
        };
        Self { board: grid.map(candidates), depth: 0 }
    }

    pub fn share(&self) -> f64 {
        share_at(self.depth)
    }
}

/// How much of a puzzle's tree a branch is, if each guess halves it.
fn share_at(depth: u16) -> f64 {
    0.5_f64.powi(depth.into())
}

/// A lane that holds a solution.
#[derive(Clone, Copy)]
pub(super) struct Solved<'a> {
    boards: &'a Boards,
    lane: usize,
}

impl Solved<'_> {
    pub fn grid(self) -> Grid {
        from_fn(|cell| (self.boards.0[cell][self.lane % MAX_LANES] << 1).trailing_zeros() as u8)
    }
}

#[derive(Debug, Default)]
struct Job {
    id: usize,
    waiting: Vec<Branch>,
    lanes: u32,
    dead_ends: u64,
}

#[derive(Debug)]
pub(super) struct Search {
    kernel: Kernel,
    boards: Boards,
    jobs: SmallVec<[Job; 1]>,
    job_of: [u8; MAX_LANES],
    depth_of: [u16; MAX_LANES],
    busy_lanes: u32,
    busy_jobs: u32,
    /// A job is given up after this many dead ends.
    patience: u64,
    given_up: Vec<usize>,
    guesses: u64,
    dead_ends: u64,
    solutions: u64,
}

impl Search {
    #[inline]
    pub fn new(backend: Backend, patience: u64) -> Self {
        Self {
            kernel: Kernel::new(backend),
            boards: Boards([[0; MAX_LANES]; 81]),
            jobs: SmallVec::new(),
            job_of: [0; MAX_LANES],
            depth_of: [0; MAX_LANES],
            busy_lanes: 0,
            busy_jobs: 0,
            patience,
            given_up: Vec::new(),
            guesses: 0,
            dead_ends: 0,
            solutions: 0,
        }
    }

    pub fn has_room(&self) -> bool {
        self.idle_lanes() != 0
    }

    pub fn is_done(&self) -> bool {
        self.busy_lanes == 0
    }

    pub fn stats(&self) -> Stats {
        Stats::from_counts(self.guesses, self.dead_ends, self.solutions)
    }

    /// The ids of the jobs that are still running, or were given up.
    pub fn unfinished(&self) -> impl Iterator<Item = usize> {
        bits::ones(self.busy_jobs).map(|job| self.jobs[job].id).chain(self.given_up.iter().copied())
    }

    /// How much of their puzzles' trees the jobs have left.
    pub fn share_left(&self) -> f64 {
        let waiting = self.jobs.iter().flat_map(|job| &job.waiting).map(|branch| branch.depth);
        let running = bits::ones(self.busy_lanes).map(|lane| self.depth_of[lane]);
        waiting.chain(running).map(share_at).sum()
    }

    /// Begins a job. There must be room.
    pub fn start(&mut self, id: usize, branch: &Branch) {
        let job = self.busy_jobs.trailing_ones() as usize;
        if job == self.jobs.len() {
            self.jobs.push(Job::default());
        }
        (self.jobs[job].id, self.jobs[job].dead_ends) = (id, 0);
        self.busy_jobs |= 1 << job;
        let lane = self.hire(job);
        load(&mut self.boards, lane, &branch.board);
        self.depth_of[lane] = branch.depth;
    }

    /// Gives up the branch that has waited longest, which is likely the largest.
    pub fn split(&mut self) -> Option<Branch> {
        self.jobs.iter_mut().find(|job| !job.waiting.is_empty()).map(|job| job.waiting.remove(0))
    }

    /// Runs one round, and returns the number of guesses made. `on_solution` gets a job's id, and
    /// says whether that job should go on.
    #[inline]
    pub fn step(&mut self, mut on_solution: impl FnMut(usize, Solved<'_>) -> bool) -> u64 {
        self.lend_idle_lanes();
        let verdicts = (self.kernel.round)(&mut self.boards);
        let settled = verdicts.settled & !verdicts.dead;

        for lane in bits::ones(settled & verdicts.full & self.busy_lanes) {
            let job = usize::from(self.job_of[lane]);
            if self.busy_lanes & 1 << lane != 0 {
                self.solutions += 1;
                if on_solution(self.jobs[job].id, Solved { boards: &self.boards, lane }) {
                    self.backtrack(lane);
                } else {
                    self.end(job);
                }
            }
        }
        let (guesses_before, mut dead) = (self.guesses, verdicts.dead);
        for lane in bits::ones(settled & !verdicts.full & self.busy_lanes) {
            dead |= u32::from(!self.guess(lane)) << lane;
        }
        for lane in bits::ones(dead & self.busy_lanes) {
            self.fail(lane);
        }
        self.guesses - guesses_before
    }

    fn idle_lanes(&self) -> u32 {
        bits::first(self.kernel.lanes) as u32 & !self.busy_lanes
    }

    fn hire(&mut self, job: usize) -> usize {
        let lane = self.busy_lanes.trailing_ones() as usize;
        self.busy_lanes |= 1 << lane;
        self.jobs[job].lanes |= 1 << lane;
        self.job_of[lane] = job as u8;
        lane
    }

    fn lend_idle_lanes(&mut self) {
        for job in bits::ones(self.busy_jobs) {
            if !self.has_room() {
                return;
            }
            while self.has_room() && !self.jobs[job].waiting.is_empty() {
                let lane = self.hire(job);
                self.backtrack(lane);
            }
        }
    }

    /// Tries one digit of a cell and leaves the others waiting, unless no cell is open.
    fn guess(&mut self, lane: usize) -> bool {
        let lane = lane % MAX_LANES;
        let mut board: Board = from_fn(|cell| self.boards.0[cell][lane]);
        let Some(cell) = guess::best_cell(&board) else { return false };
        let digit = board[cell] & board[cell].wrapping_neg();
        board[cell] ^= digit;
        self.boards.0[cell][lane] = digit;
        self.depth_of[lane] += 1;
        self.guesses += 1;
        let job = &mut self.jobs[usize::from(self.job_of[lane])];
        job.waiting.push(Branch { board, depth: self.depth_of[lane] });
        true
    }

    fn fail(&mut self, lane: usize) {
        if self.busy_lanes & 1 << lane == 0 {
            return;
        }
        let job = usize::from(self.job_of[lane]);
        self.dead_ends += 1;
        self.jobs[job].dead_ends += 1;
        if self.jobs[job].dead_ends > self.patience {
            self.given_up.push(self.jobs[job].id);
            self.end(job);
        } else {
            self.backtrack(lane);
        }
    }

    /// Moves a lane on to its job's next branch, or frees it.
    fn backtrack(&mut self, lane: usize) {
        let index = usize::from(self.job_of[lane]);
        let job = &mut self.jobs[index];
        if let Some(branch) = job.waiting.last() {
            load(&mut self.boards, lane, &branch.board);
            self.depth_of[lane] = branch.depth;
            job.waiting.pop();
        } else {
            job.lanes &= !(1 << lane);
            self.busy_lanes &= !(1 << lane);
            self.busy_jobs &= !(u32::from(job.lanes == 0) << index);
        }
    }

    fn end(&mut self, job: usize) {
        self.busy_lanes &= !std::mem::take(&mut self.jobs[job].lanes);
        self.busy_jobs &= !(1 << job);
        self.jobs[job].waiting.clear();
    }
}

#[inline]
fn load(Boards(cells): &mut Boards, lane: usize, board: &Board) {
    for (lanes, &digits) in cells.iter_mut().zip(board) {
        debug_assert!(digits <= ALL_DIGITS);
        lanes[lane % MAX_LANES] = digits;
    }
}
