//! Enforces [`Limits`] at the cost of a subtraction per node.
//!
//! One call has one [`Budget`], which its threads share. Each thread ticks a [`Meter`] of its own,
//! which settles with the budget only when its fuel runs out. The first stop is kept, so that every
//! thread reports the same one.

#![allow(clippy::missing_errors_doc, reason = "hidden from the documentation")]

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::crew::lock;
use super::limits::{Limits, Progress};
use super::outcome::Stopped;
use super::stats::Stats;

/// The most nodes between two checks, by what a check has to notice.
const STRIDE: u64 = 4096;
const STRIDE_FOR_CLOCK: u64 = 256;
const STRIDE_FOR_TEST: u64 = 32;
/// When checks are further apart than this, nodes are slow, and the stride starts over.
const SLOW_STRIDE: Duration = Duration::from_millis(1);

const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

static NEVER_CANCELLED: AtomicBool = AtomicBool::new(false);

/// What one call has spent of its limits.
#[derive(Debug)]
pub struct Budget {
    limits: Limits,
    started: Option<Instant>,
    nodes: AtomicU64,
    bytes: AtomicUsize,
    stop: OnceLock<Stopped>,
    share_done: Mutex<f64>,
    stats: Mutex<Stats>,
    is_parallel: bool,
}

impl Budget {
    /// Starts the clock.
    #[inline]
    pub fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            started: (HAS_CLOCK && limits.time.is_some()).then(Instant::now),
            nodes: AtomicU64::new(0),
            bytes: AtomicUsize::new(0),
            stop: OnceLock::new(),
            share_done: Mutex::new(0.0),
            stats: Mutex::new(Stats::default()),
            is_parallel: false,
        }
    }

    /// Says whether the call may use the current rayon pool.
    #[must_use]
    pub fn parallel(mut self, is_parallel: bool) -> Self {
        self.is_parallel = is_parallel;
        self
    }

    /// Runs one part of this call, such as a puzzle of a list, on a full allowance of its own.
    pub fn afresh<T>(&self, is_parallel: bool, job: impl FnOnce(&Self) -> T) -> T {
        let part = Self::new(&self.limits.without_progress()).parallel(is_parallel);
        let answer = job(&part);
        self.record(part.stats());
        answer
    }

    /// The number of threads that the call may use.
    pub fn threads(&self) -> usize {
        #[cfg(feature = "rayon")]
        let pool = rayon::current_num_threads;
        #[cfg(not(feature = "rayon"))]
        let pool = || 1;
        if self.is_parallel { pool() } else { 1 }
    }

    /// The bytes that the call's meters may still [`hold`](Meter::hold).
    pub fn spare_bytes(&self) -> usize {
        self.limits.memory - self.bytes.load(Relaxed)
    }

    /// Adds an engine's work to the call's [`stats`](Self::stats).
    pub fn record(&self, stats: Stats) {
        *lock(&self.stats) += stats;
    }

    /// The work recorded so far.
    pub fn stats(&self) -> Stats {
        *lock(&self.stats)
    }

    /// The limit that the call is already known to have met, if any.
    pub fn check(&self) -> Result<(), Stopped> {
        self.stop.get().map_or(Ok(()), |&why| Err(why))
    }

    /// Looks at every limit now, for long work that has no nodes to count.
    pub fn look(&self) -> Result<(), Stopped> {
        self.meter().map(drop)
    }

    /// A meter for the current thread, unless a limit is already met.
    #[inline]
    pub fn meter(&self) -> Result<Meter<'_>, Stopped> {
        let mut meter = Meter {
            budget: self,
            cancelled: self.limits.cancel_flag.as_deref().unwrap_or(&NEVER_CANCELLED),
            fuel: 0,
            stride: 0,
            settled: 0,
            checked_at: Duration::ZERO,
            bytes: 0,
        };
        meter.refuel(0)?;
        Ok(meter)
    }

    /// Whether anyone listens to [`advance`](Self::advance).
    #[inline]
    pub fn reports_progress(&self) -> bool {
        self.limits.on_progress.is_some()
    }

    /// Reports that a further `share` of the whole job is done.
    pub fn advance(&self, share: f64) {
        if let Some(report) = &self.limits.on_progress {
            let mut done = lock(&self.share_done);
            *done = (*done + share.max(0.0)).min(1.0);
            report(Progress { share: *done });
        }
    }

    /// Counts the progress that earlier calls made.
    pub(crate) fn resuming_at(mut self, share_done: f64) -> Self {
        self.share_done = Mutex::new(share_done.clamp(0.0, 1.0));
        self
    }

    /// Stops the call from within, for a reason that the caller hears of in another way.
    pub(crate) fn cancel(&self) {
        self.stop(Stopped::Cancelled);
    }

    pub(super) fn stop(&self, why: Stopped) -> Stopped {
        *self.stop.get_or_init(|| why)
    }
}

/// One thread's view of a [`Budget`].
#[derive(Debug)]
pub struct Meter<'a> {
    budget: &'a Budget,
    cancelled: &'a AtomicBool,
    /// The nodes left of the current stride.
    fuel: u64,
    stride: u64,
    /// The nodes of all earlier strides.
    settled: u64,
    checked_at: Duration,
    bytes: usize,
}

impl<'a> Meter<'a> {
    /// The budget that this meter draws on.
    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Counts nodes that have just been visited.
    #[inline]
    pub fn tick(&mut self, nodes: u64) -> Result<(), Stopped> {
        if nodes < self.fuel && !self.is_cancelled() {
            self.fuel -= nodes;
            Ok(())
        } else {
            self.refuel(nodes)
        }
    }

    /// The nodes counted so far.
    pub fn ticks(&self) -> u64 {
        self.settled + self.stride - self.fuel
    }

    /// The nodes that may be visited before the next [`tick`](Self::tick), at least 1. A hot loop
    /// can count them in a register, as long as it watches [`is_cancelled`](Self::is_cancelled).
    #[inline]
    pub(crate) fn fuel(&self) -> u64 {
        self.fuel
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Declares that this thread's tables are about to take `bytes` in all.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<(), Stopped> {
        if bytes <= self.bytes { Ok(()) } else { self.hold_more(bytes - self.bytes) }
    }

    fn hold_more(&mut self, more: usize) -> Result<(), Stopped> {
        let budget = self.budget;
        let add = |held: usize| held.checked_add(more).filter(|&sum| sum <= budget.limits.memory);
        budget
            .bytes
            .fetch_update(Relaxed, Relaxed, add)
            .map_err(|_| budget.stop(Stopped::Memory))?;
        self.bytes += more;
        Ok(())
    }

    fn refuel(&mut self, nodes: u64) -> Result<(), Stopped> {
        let Budget { limits, started, .. } = self.budget;
        let spent = self.stride - self.fuel + nodes;
        self.settled += spent;
        let mut stride = (2 * self.stride).clamp(1, STRIDE);
        (self.fuel, self.stride) = (0, 0);

        self.budget.check()?;
        if self.is_cancelled() || limits.cancel_when.as_ref().is_some_and(|test| test()) {
            return Err(self.budget.stop(Stopped::Cancelled));
        }
        if limits.cancel_when.is_some() {
            stride = stride.min(STRIDE_FOR_TEST);
        }
        if let Some(limit) = limits.nodes {
            let total = self.budget.nodes.fetch_add(spent, Relaxed) + spent;
            if total >= limit {
                return Err(self.budget.stop(Stopped::Nodes));
            }
            stride = stride.min(limit - total);
        }
        if let Some(limit) = limits.time {
            let elapsed = started.map_or(Duration::MAX, |started| started.elapsed());
            if elapsed >= limit {
                return Err(self.budget.stop(Stopped::Time));
            }
            let is_slow = elapsed.saturating_sub(self.checked_at) > SLOW_STRIDE;
            stride = if is_slow { 1 } else { stride.min(STRIDE_FOR_CLOCK) };
            self.checked_at = elapsed;
        }
        (self.fuel, self.stride) = (stride, stride);
        Ok(())
    }
}

impl Drop for Meter<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.budget.limits.nodes.is_some() {
            self.budget.nodes.fetch_add(self.stride - self.fuel, Relaxed);
        }
        if self.bytes > 0 {
            self.budget.bytes.fetch_sub(self.bytes, Relaxed);
        }
    }
}
