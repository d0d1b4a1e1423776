//! The limits of a call, as plain data. A [`Budget`](super::budget::Budget) enforces them.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// When a search has to stop, and who hears of its progress.
///
/// Limits count per call: each call of `solve` or `count` gets the full allowance, and an iterator
/// gets one for its whole life. A search that meets a limit returns [`Stopped`](crate::Stopped).
/// By default only memory is limited.
///
/// ```
/// use search_core::{Backtrack, Limits, Stopped};
/// use std::time::Duration;
///
/// let limits = Limits::new().time(Duration::from_millis(10));
/// let mut search = Backtrack::from_fn(0, |&depth| [depth + 1; 2], |&depth| depth == 99)
///     .prune(|&depth| depth > 99)
///     .limits(limits);
/// assert_eq!(search.count(), Err(Stopped::Time));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Limits {
    pub(super) nodes: Option<u64>,
    pub(super) time: Option<Duration>,
    pub(super) memory: usize,
    pub(super) cancel_flag: Option<Arc<AtomicBool>>,
    pub(super) cancel_when: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    pub(super) on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Limits {
    /// No limits, apart from 1 GiB of [memory](Self::memory).
    pub const fn new() -> Self {
        Self {
            nodes: None,
            time: None,
            memory: 1 << 30,
            cancel_flag: None,
            cancel_when: None,
            on_progress: None,
        }
    }

    /// Stops after this many [nodes](crate::Stats::nodes). Parallel searches and tuned engines
    /// count in batches, and may go a little further.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Stops after this much time, within a few milliseconds unless a single node takes longer.
    ///
    /// Only this limit reads the clock. `wasm32-unknown-unknown` has none, so there a call with a
    /// time limit stops at once: use [`nodes`](Self::nodes) or [`cancel_when`](Self::cancel_when).
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Stops before the engine's stacks and tables grow past this many bytes.
    ///
    /// A search that keeps a table of your states also counts the heap memory that they own. It
    /// estimates that from the bytes that a state feeds its hasher, so data that states share
    /// through an `Rc` or `Arc` counts once for each state unless `Hash` leaves it out. Depth-first
    /// searches hold only the states of one path and don't need `Hash`, so they count just the
    /// states' inline size.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Stops at the next node once any thread sets `flag`. Clear it before you resume.
    ///
    /// ```
    /// use search_core::{Backtrack, Limits, Stopped};
    /// use std::sync::{Arc, atomic::{AtomicBool, Ordering}};
    ///
    /// let flag = Arc::new(AtomicBool::new(false));
    /// let limits = Limits::new().cancel_flag(Arc::clone(&flag));
    /// let endless = std::thread::spawn(|| {
    ///     let tree = Backtrack::from_fn(0, |&depth| [depth + 1; 2], |_| false);
    ///     tree.prune(|&depth| depth > 99).limits(limits).count()
    /// });
    /// flag.store(true, Ordering::Relaxed);
    /// assert_eq!(endless.join().unwrap(), Err(Stopped::Cancelled));
    /// ```
    pub fn cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel_flag = Some(flag);
        self
    }

    /// Stops when `test` returns true. It is called every few nodes, on any of the search's
    /// threads, so keep it quick.
    pub fn cancel_when(mut self, test: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.cancel_when = Some(Arc::new(test));
        self
    }

    /// Calls `report` from time to time, on any of the search's threads, one call at a time.
    ///
    /// ```
    /// use search_core::{Backtrack, Limits};
    ///
    /// let limits = Limits::new().on_progress(|done| eprintln!("{:.0}%", 100.0 * done.share()));
    /// let words = Backtrack::from_fn(0, |&n| (n < 4).then_some([n + 1; 3]).into_iter().flatten(), |&n| n == 4);
    /// assert_eq!(words.limits(limits).count()?, 81);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    pub fn on_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.on_progress = Some(Arc::new(report));
        self
    }

    /// The same limits for work whose number of nodes is fixed and small.
    pub(crate) fn without_nodes(self) -> Self {
        Self { nodes: None, ..self }
    }

    /// Whether the clock or the caller can stop a call that is only waiting.
    #[cfg(feature = "rayon")]
    pub(super) fn can_end_a_wait(&self) -> bool {
        self.time.is_some() || self.cancel_flag.is_some() || self.cancel_when.is_some()
    }

    /// The same limits for a part of a call, which doesn't know how far the whole has come.
    pub(crate) fn without_progress(&self) -> Self {
        Self { on_progress: None, ..self.clone() }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("nodes", &self.nodes)
            .field("time", &self.time)
            .field("memory", &self.memory)
            .field("cancel_flag", &self.cancel_flag)
            .finish_non_exhaustive()
    }
}

/// How far a search has come. See [`Limits::on_progress`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    pub(super) share: f64,
}

impl Progress {
    /// The share of the work that is done, from 0 to 1. It never falls. It takes the choices of a
    /// state to be equal work, so on a lopsided tree it moves unevenly.
    pub fn share(&self) -> f64 {
        self.share
    }
}
