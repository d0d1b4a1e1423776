//! The limits, threads and statistics that every puzzle's `Solver` has, and their methods.

use super::Lazy;
use crate::{Budget, Limits, Meter, Stats, Stopped};

/// A solver's limits and threads, and the work of its last call.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The limits of each call.
    pub limits: Limits,
    /// Whether calls use the current rayon pool.
    pub is_parallel: bool,
    /// The work of the last call.
    pub stats: Stats,
}

impl Settings {
    /// A fresh budget for one call.
    #[inline]
    pub fn budget(&self) -> Budget {
        Budget::new(&self.limits).parallel(self.is_parallel)
    }

    /// Makes one call, and keeps the work that it recorded.
    #[inline]
    pub fn call<T>(&mut self, job: impl FnOnce(&Budget) -> T) -> T {
        let budget = self.budget();
        let answer = job(&budget);
        self.stats = budget.stats();
        answer
    }

    /// Sets up the search behind an iterator, or `None` if there is nothing to find.
    pub fn lazily<S>(&self, set_up: impl FnOnce(&Budget) -> Result<Option<S>, Stopped>) -> Lazy<S> {
        let budget = self.budget();
        Lazy { search: set_up(&budget).transpose(), budget }
    }

    /// Makes one call on one thread, whose work is what it ticks.
    pub fn metered<T, E: From<Stopped>>(
        &mut self,
        job: impl FnOnce(&mut Meter<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        self.call(|budget| budget.metered(job))
    }
}

/// The common methods of a solver that is `Default` and has a field `settings`. With an argument,
/// which says what runs in parallel, it gets `parallel` too.
#[doc(hidden)]
#[macro_export]
macro_rules! solver_settings {
    ($($parallel:literal)?) => {
        /// A solver with the default limits, on one thread.
        pub fn new() -> Self {
            Self::default()
        }

        $crate::settings_methods!($($parallel)?);
    };
}

/// The same without `new`, for a type that has a constructor of its own.
#[doc(hidden)]
#[macro_export]
macro_rules! settings_methods {
    ($($parallel:literal)?) => {
        /// Sets the limits of each call.
        #[must_use]
        pub fn limits(mut self, limits: $crate::Limits) -> Self {
            self.settings.limits = limits;
            self
        }

        $(
            /// Sets whether to use the current rayon pool.
            #[doc = $parallel]
            #[cfg(feature = "rayon")]
            #[must_use]
            pub fn parallel(mut self, is_parallel: bool) -> Self {
                self.settings.is_parallel = is_parallel;
                self
            }
        )?

        /// The work of the last call, also if it was stopped.
        pub fn stats(&self) -> $crate::Stats {
            self.settings.stats
        }
    };
}
