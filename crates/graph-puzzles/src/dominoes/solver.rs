//! The entry points: plain functions, and the [`Solver`] behind them.

use std::hash::Hash;
use std::iter::FusedIterator;
use std::sync::Arc;

use search_core::internal::{Lazy, Settings};
use search_core::{Integer, Stopped, Unsolved};

use super::set::Set;
use super::{Chain, Longest, Reason, longest};
use crate::euler::enumerate::{self, Enumeration};
use crate::euler::{counting, hierholzer};

/// A chain of all the tiles. It takes linear time, and under 40 bytes per tile.
///
/// # Errors
///
/// [`Unsolved::Impossible`] with the [`Reason`]. Past about 35 million tiles, [`Stopped::Memory`]: give
/// a [`Solver`] a higher limit. Past 2²⁹, [`Stopped::TooLarge`].
///
/// ```
/// use graph_puzzles::dominoes;
///
/// assert_eq!(dominoes::chain([(1, 2), (3, 2)])?.to_string(), "[1,2] [2,3]");
/// let error = dominoes::chain([(1, 1), (2, 2)]).unwrap_err();
/// assert_eq!(error.to_string(), "no solution: no run of tiles leads from the pip 1 to the pip 2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn chain<P: Clone + Eq + Hash>(
    tiles: impl IntoIterator<Item = (P, P)>,
) -> Result<Chain<P>, Unsolved<Reason<P>>> {
    Solver::new().solve(tiles)
}

/// Like [`chain`](fn@chain), but the two ends match too.
///
/// # Errors
///
/// As for [`chain`](fn@chain).
///
/// ```
/// let ring = graph_puzzles::dominoes::ring([(1, 2), (3, 1), (3, 2)])?;
/// assert!(ring.is_closed() && ring.len() == 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn ring<P: Clone + Eq + Hash>(
    tiles: impl IntoIterator<Item = (P, P)>,
) -> Result<Chain<P>, Unsolved<Reason<P>>> {
    Solver::new().closed(true).solve(tiles)
}

/// The fewest chains that have every tile once among them, in linear time.
///
/// # Errors
///
/// [`Stopped`] at the default memory limit.
///
/// ```
/// assert_eq!(graph_puzzles::dominoes::fewest_chains([(0, 1), (0, 2), (0, 3)])?.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn fewest_chains<P: Eq + Hash>(
    tiles: impl IntoIterator<Item = (P, P)>,
) -> Result<Vec<Chain<P>>, Stopped> {
    Solver::new().fewest_chains(tiles)
}

/// The longest chain of some of the tiles. The problem is NP-hard: it is quick for any number of
/// tiles with few different pips, but give a [`Solver`] a limit for sparse sets with many.
///
/// # Errors
///
/// [`Stopped`] at the default memory limit.
///
/// ```
/// let double_nine = (0..=9).flat_map(|high| (0..=high).map(move |low| (low, high)));
/// let longest = graph_puzzles::dominoes::longest_chain(double_nine)?;
/// assert_eq!((longest.chain().len(), longest.is_optimal()), (51, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn longest_chain<P: Eq + Hash>(
    tiles: impl IntoIterator<Item = (P, P)>,
) -> Result<Longest<P>, Stopped> {
    Solver::new().longest_chain(tiles)
}

/// The number of chains of all the tiles, without listing them. Equal tiles are distinct, a reversed
/// chain is another, and a double lies one way. The cost is that of [`euler::count`](crate::euler::count).
/// The [module](super) has an example.
///
/// # Errors
///
/// [`Stopped`] at the default memory limit.
pub fn count<P: Clone + Eq + Hash>(
    tiles: impl IntoIterator<Item = (P, P)>,
) -> Result<Integer, Stopped> {
    Solver::new().count(tiles)
}

/// Every chain that [`count`] counts, each found in polynomial time when it is asked for.
///
/// ```
/// let chains: Result<Vec<_>, _> = graph_puzzles::dominoes::solutions([(1, 2), (2, 2)]).collect();
/// assert_eq!(Vec::from_iter(chains?.iter().map(|it| it.to_string())), ["[1,2] [2,2]", "[2,2] [2,1]"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solutions<P: Clone + Eq + Hash>(tiles: impl IntoIterator<Item = (P, P)>) -> Solutions<P> {
    Solver::new().solutions(tiles)
}

/// Finds, lists and counts chains or rings, under limits.
///
/// ```
/// use graph_puzzles::dominoes::Solver;
///
/// let triangle = [(1, 2), (2, 3), (3, 1)];
/// assert_eq!(Solver::new().count(triangle)?, 6);
/// assert_eq!(Solver::new().closed(true).count(triangle)?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    settings: Settings,
    is_closed: bool,
}

impl Solver {
    search_core::solver_settings!();

    /// Sets whether [`solve`](Self::solve), [`count`](Self::count) and [`solutions`](Self::solutions)
    /// look for rings. The rotations of a ring count as one.
    #[must_use]
    pub fn closed(mut self, is_closed: bool) -> Self {
        self.is_closed = is_closed;
        self
    }

    /// See [`chain`](fn@chain).
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the [`Reason`], or [`Unsolved::Stopped`] at a limit.
    pub fn solve<P: Clone + Eq + Hash>(
        &mut self,
        tiles: impl IntoIterator<Item = (P, P)>,
    ) -> Result<Chain<P>, Unsolved<Reason<P>>> {
        self.settings.metered(|meter| {
            let set = Set::new(tiles, hierholzer::BYTES_EACH, meter)?;
            let start = set.plan(self.is_closed, meter.budget())?.start;
            Ok(Chain::new(hierholzer::trail(set.graph, start, meter)?, &set.pips))
        })
    }

    /// See [`fewest_chains`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn fewest_chains<P: Eq + Hash>(
        &mut self,
        tiles: impl IntoIterator<Item = (P, P)>,
    ) -> Result<Vec<Chain<P>>, Stopped> {
        self.settings.metered(|meter| {
            let Set { graph, pips } = Set::new(tiles, hierholzer::BYTES_EACH, meter)?;
            let trails = hierholzer::fewest_trails(graph, meter)?;
            Ok(trails.into_iter().map(|steps| Chain::new(steps, &pips)).collect())
        })
    }

    /// See [`longest_chain`]. At a limit, it returns the best chain so far.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit that is met before the first chain is laid. Up to 10,000 tiles, there
    /// always is one.
    pub fn longest_chain<P: Eq + Hash>(
        &mut self,
        tiles: impl IntoIterator<Item = (P, P)>,
    ) -> Result<Longest<P>, Stopped> {
        self.settings.call(|budget| longest::search(tiles, budget))
    }

    /// See [`count`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count<P: Clone + Eq + Hash>(
        &mut self,
        tiles: impl IntoIterator<Item = (P, P)>,
    ) -> Result<Integer, Stopped> {
        self.settings.metered(|meter| {
            let set = Set::new(tiles, counting::BYTES_EACH, meter)?;
            let plan = Unsolved::optional(set.plan(self.is_closed, meter.budget()))?;
            plan.map_or(Ok(0.into()), |plan| counting::trails(set.graph, plan, false, meter))
        })
    }

    /// See [`solutions`]. The limits cover the iterator's whole life.
    pub fn solutions<P: Clone + Eq + Hash>(
        &self,
        tiles: impl IntoIterator<Item = (P, P)>,
    ) -> Solutions<P> {
        let mut pips = Arc::default();
        let search = self.settings.lazily(|budget| {
            let set = Set::new(tiles, enumerate::BYTES_EACH, &mut budget.meter()?)?;
            let plan = Unsolved::optional(set.plan(self.is_closed, budget))?;
            pips = set.pips;
            plan.map(|plan| Enumeration::new(&set.graph, plan, false, budget)).transpose()
        });
        Solutions { search, pips }
    }
}

/// The iterator of [`solutions`]. At a limit it yields one [`Stopped`] and ends.
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Solutions<P> {
    search: Lazy<Enumeration>,
    pips: Arc<[P]>,
}

impl<P> Iterator for Solutions<P> {
    type Item = Result<Chain<P>, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.search.next(Enumeration::next)?.map(|steps| Chain::new(steps, &self.pips)))
    }
}

impl<P> FusedIterator for Solutions<P> {}
