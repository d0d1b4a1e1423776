//! Enforces [`Limits`] at the cost of a subtraction per node.
//!
//! One call has one [`Budget`], which its threads share. Each thread counts its nodes on a [`Meter`]
//! of its own, which checks the shared limits only once per stride of nodes. The first stop is kept,
//! so that every thread reports the same one.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::limits::{Limits, Progress};
use super::lock::lock;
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

/// One set of [`Limits`] and one [`Stats`], shared by all the work of one call.
///
/// The solvers of these crates are built on it, and yours can be too. Make a budget when the call
/// begins, and let each part of the work draw on it:
///
/// | the work | how it draws on the budget |
/// |---|---|
/// | a loop of your own | [`Meter::tick`] for each step, and [`Meter::hold`] before it allocates |
/// | a [`Backtrack`](crate::Backtrack) | [`next_solution_within`](crate::Backtrack::next_solution_within), [`poll_solution`](crate::Backtrack::poll_solution) or [`count_within`](crate::Backtrack::count_within) |
/// | any other search or `Solver` | give it the [`remaining`](Self::remaining) limits, and then [`charge`](Self::charge) its stats |
///
/// Once a limit is met, every later check fails with the same [`Stopped`]. Threads can share a budget.
///
/// ```
/// use search_core::{Backtrack, Budget, Limits, Stopped};
///
/// /// Counts the words of up to ten bits by search, and then takes that many steps of its own.
/// fn work(budget: &Budget) -> Result<(), Stopped> {
///     let mut words = Backtrack::from_fn(0, |&bits| [bits + 1; 2], |&bits| bits == 10)
///         .prune(|&bits| bits > 10);
///     assert_eq!(words.count_within(budget)?, 1024);
///
///     budget.metered(|meter| (0..1024).try_for_each(|_| meter.tick(1)))
/// }
///
/// let budget = Budget::new(&Limits::new());
/// work(&budget)?;
/// let nodes = budget.stats().nodes();
/// assert_eq!(work(&Budget::new(&Limits::new().nodes(nodes - 1))), Err(Stopped::Nodes));
/// # Ok::<(), Stopped>(())
/// ```
#[derive(Debug)]
pub struct Budget {
    pub(super) limits: Limits,
    started: Option<Instant>,
    nodes: AtomicU64,
    bytes: AtomicUsize,
    stop: OnceLock<Stopped>,
    share_done: Mutex<f64>,
    stats: Mutex<Stats>,
    is_parallel: bool,
}

impl Budget {
    /// A budget for one thread. If there is a time limit, it starts now.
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

    /// Sets whether the call may use the current rayon pool. That needs the feature `rayon`.
    #[must_use]
    pub fn parallel(mut self, is_parallel: bool) -> Self {
        self.is_parallel = is_parallel;
        self
    }

    /// Runs one part of this call, such as one puzzle of a list, on a new budget with the same limits.
    /// The part's work is recorded here, but doesn't count against this budget's limits.
    pub fn subcall<T>(&self, is_parallel: bool, job: impl FnOnce(&Self) -> T) -> T {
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

    /// What is left of the limits, for a search that takes [`Limits`] of its own. They cancel as these
    /// do, and report no progress. Afterward, [`charge`](Self::charge) the search's work.
    ///
    /// ```
    /// use search_core::{Backtrack, Budget, Limits, Stopped};
    ///
    /// let budget = Budget::new(&Limits::new().nodes(150));
    /// let outcomes = [(); 2].map(|()| {
    ///     let line = Backtrack::from_fn(0, |&n| [n + 1], |&n| n == 100);
    ///     let mut search = line.limits(budget.remaining());
    ///     let outcome = search.solve();
    ///     budget.charge(search.stats());
    ///     outcome
    /// });
    /// assert_eq!(outcomes, [Ok(100), Err(Stopped::Nodes.into())]);
    /// ```
    pub fn remaining(&self) -> Limits {
        let Limits { nodes, time, .. } = self.limits;
        Limits {
            nodes: nodes.map(|all| all.saturating_sub(self.nodes.load(Relaxed))),
            time: time.map(|all| all.saturating_sub(self.elapsed())),
            memory: self.spare_bytes(),
            ..self.limits.without_progress()
        }
    }

    /// Counts the nodes of a search that ran on the [`remaining`](Self::remaining) limits against this
    /// budget, and [records](Self::record) its work.
    pub fn charge(&self, stats: Stats) {
        let add = |spent: u64| Some(spent.saturating_add(stats.nodes));
        _ = self.nodes.fetch_update(Relaxed, Relaxed, add);
        self.record(stats);
    }

    /// Adds work that a [`Meter`] has already counted against the limits to the [`stats`](Self::stats).
    pub fn record(&self, stats: Stats) {
        *lock(&self.stats) += stats;
    }

    /// The work recorded so far.
    pub fn stats(&self) -> Stats {
        *lock(&self.stats)
    }

    /// Checks every limit now. This suits long work that has no nodes to count.
    ///
    /// # Errors
    ///
    /// The limit that was met.
    pub fn check(&self) -> Result<(), Stopped> {
        self.meter().map(drop)
    }

    /// A meter for one thread, or for one table whose memory is freed on its own.
    ///
    /// # Errors
    ///
    /// If a limit is already met.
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

    /// Runs a loop of your own on a new meter, and [records](Self::record) its ticks as nodes.
    ///
    /// # Errors
    ///
    /// Those of `job`, or the limit that is already met.
    pub fn metered<T, E: From<Stopped>>(
        &self,
        job: impl FnOnce(&mut Meter<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut meter = self.meter()?;
        let answer = job(&mut meter);
        self.record(Stats::from_counts(meter.ticks(), 0, 0));
        answer
    }

    /// Whether anyone listens to [`add_progress`](Self::add_progress).
    #[inline]
    pub(crate) fn reports_progress(&self) -> bool {
        self.limits.on_progress.is_some()
    }

    /// Tells [`Limits::on_progress`] that a further `share` of the whole call is done.
    pub fn add_progress(&self, share: f64) {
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

    /// The time since the start. Where there is no clock, all of it has passed.
    fn elapsed(&self) -> Duration {
        self.started.map_or(Duration::MAX, |started| started.elapsed())
    }

    fn stop(&self, why: Stopped) -> Stopped {
        *self.stop.get_or_init(|| why)
    }
}

/// Counts one thread's nodes and memory against a [`Budget`], whose page has an example.
///
/// Dropping a meter gives the memory that it holds back to the budget.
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

    /// Counts nodes that have just been visited. Most calls cost only a subtraction, since the clock is
    /// read once in up to 256 nodes. So count a long step as several nodes.
    ///
    /// # Errors
    ///
    /// The limit that was met.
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
        self.settled.saturating_add(self.stride - self.fuel)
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

    /// Declares that the tables behind this meter are about to take `bytes` in all. The meter holds the
    /// largest amount that it was given.
    ///
    /// # Errors
    ///
    /// [`Stopped::Memory`] if all meters together would hold more than the limit.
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
        let Budget { limits, stop, .. } = self.budget;
        let spent = (self.stride - self.fuel).saturating_add(nodes);
        self.settled = self.settled.saturating_add(spent);
        let mut stride = (2 * self.stride).clamp(1, STRIDE);
        (self.fuel, self.stride) = (0, 0);

        stop.get().map_or(Ok(()), |&why| Err(why))?;
        if self.is_cancelled() || limits.cancel_when.as_ref().is_some_and(|test| test()) {
            return Err(self.budget.stop(Stopped::Cancelled));
        }
        if limits.cancel_when.is_some() {
            stride = stride.min(STRIDE_FOR_TEST);
        }
        if let Some(limit) = limits.nodes {
            let total = self.budget.nodes.fetch_add(spent, Relaxed).saturating_add(spent);
            if total >= limit {
                return Err(self.budget.stop(Stopped::Nodes));
            }
            stride = stride.min(limit - total);
        }
        if let Some(limit) = limits.time {
            let elapsed = self.budget.elapsed();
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
