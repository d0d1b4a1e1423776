//! The entry points: plain functions, and the [`Solver`] behind them.

use std::iter::FusedIterator;

use petgraph::Directed;
use search_core::internal::{Lazy, Random, Settings};
use search_core::{Integer, Meter, Stopped, Unsolved};

use super::enumerate::{self, Enumeration};
use super::existence::{self, Plan};
use super::steps::Steps;
use super::{Goal, Reason, Trail, counting, hierholzer, sample};
use crate::AnyGraph;
use crate::graph::compact::{self, Compact};
use crate::graph::pace::Watch;

type TrailOf<G> = Trail<<G as AnyGraph>::Vertex, <G as AnyGraph>::Edge>;
type Failure<G> = Unsolved<Reason<<G as AnyGraph>::Vertex, <G as AnyGraph>::Edge>>;

/// A trail through every edge, open or closed. It takes linear time, and under 40 bytes per edge.
///
/// # Errors
///
/// [`Unsolved::Impossible`] with the [`Reason`]. Past about 35 million edges, [`Stopped::Memory`]:
/// give a [`Solver`] a higher limit.
///
/// ```
/// use graph_puzzles::{LabeledGraph, euler};
///
/// let graph = LabeledGraph::directed([(0, 1), (1, 2), (0, 2)]);
/// let message = "no solution: 2 vertices have unequal numbers of edges in and out: 0, 2";
/// assert_eq!(euler::path(&graph).unwrap_err().to_string(), message);
/// ```
pub fn path<G: AnyGraph>(graph: G) -> Result<TrailOf<G>, Failure<G>> {
    solve(graph, Goal::Path)
}

/// Like [`path`], but the trail ends where it began. The [module](super) has an example.
///
/// # Errors
///
/// As for [`path`].
pub fn circuit<G: AnyGraph>(graph: G) -> Result<TrailOf<G>, Failure<G>> {
    solve(graph, Goal::Circuit)
}

/// Like [`path`], for any [`Goal`].
///
/// # Errors
///
/// As for [`path`].
///
/// ```
/// use graph_puzzles::LabeledGraph;
/// use graph_puzzles::euler::{self, Goal};
///
/// let graph = LabeledGraph::undirected([("a", "b"), ("b", "c")]);
/// assert_eq!(euler::solve(&graph, Goal::PathFrom("c"))?.to_string(), "c b a");
/// assert!(euler::check(&graph, Goal::PathFrom("b")).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve<G: AnyGraph>(graph: G, goal: Goal<G::Vertex>) -> Result<TrailOf<G>, Failure<G>> {
    Solver::new().solve(graph, goal)
}

/// Checks that a trail exists, several times faster than [`solve`] finds one. The example there
/// calls both.
///
/// # Errors
///
/// [`Unsolved::Impossible`] with the [`Reason`].
pub fn check<G: AnyGraph>(graph: G, goal: Goal<G::Vertex>) -> Result<(), Failure<G>> {
    // No memory limit applies, as there is no way to raise it here.
    Settings::default().metered(|meter| prepare(graph, goal, 0, meter).map(drop))
}

/// The fewest trails that have every edge once among them, in linear time. The [module](super) has
/// an example.
///
/// # Errors
///
/// [`Stopped`] at the default memory limit.
pub fn fewest_trails<G: AnyGraph>(graph: G) -> Result<Vec<TrailOf<G>>, Stopped> {
    Solver::new().fewest_trails(graph)
}

/// The number of [distinct](super#what-counts-as-distinct) trails, without listing them.
///
/// For a directed graph, this takes a determinant with a row per branching vertex. For an undirected
/// one the problem is #P-complete, and time and memory grow exponentially with the graph's width: K₉
/// is quick, and so is any long, narrow graph. The [module](super) has an example.
///
/// # Errors
///
/// [`Stopped`] at the default memory limit.
pub fn count<G: AnyGraph>(graph: G, goal: Goal<G::Vertex>) -> Result<Integer, Stopped> {
    Solver::new().count(graph, goal)
}

/// Every [distinct](super#what-counts-as-distinct) trail, each found when it is asked for. Each
/// takes about linear time.
///
/// ```
/// use graph_puzzles::{classic, euler::{self, Goal}};
///
/// assert_eq!(euler::solutions(&classic::complete(5)?, Goal::Circuit).count(), 264);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solutions<G: AnyGraph>(graph: G, goal: Goal<G::Vertex>) -> Solutions<G::Vertex, G::Edge> {
    Solver::new().solutions(graph, goal)
}

/// Finds, lists, counts and samples trails, under limits.
///
/// ```
/// use graph_puzzles::LabeledGraph;
/// use graph_puzzles::euler::{Goal, Solver};
///
/// // The sequences with the same pairs of neighboring letters as this one.
/// let dna = "ACCCACGATGATG";
/// let pairs = LabeledGraph::directed(dna.chars().zip(dna.chars().skip(1)));
/// assert_eq!(Solver::new().count(&pairs, Goal::Path)?, 864);
/// assert_eq!(Solver::new().by_vertices(true).count(&pairs, Goal::Path)?, 27);
///
/// let shuffled = Solver::new().seed(7).sample(&pairs, Goal::Path)?;
/// println!("{}", String::from_iter(shuffled.vertices()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    settings: Settings,
    by_vertices: bool,
    seed: u64,
}

impl Solver {
    search_core::solver_settings!();

    /// Sets whether trails with the same sequence of vertices count as one, in
    /// [`count`](Self::count) and [`solutions`](Self::solutions). A sequence has a start, so even for
    /// [`Goal::Circuit`] each rotation that reads differently is then another.
    #[must_use]
    pub fn by_vertices(mut self, by_vertices: bool) -> Self {
        self.by_vertices = by_vertices;
        self
    }

    /// Sets the seed of [`sample`](Self::sample). The default is 0.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// See [`solve`].
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the [`Reason`], or [`Unsolved::Stopped`] at a limit.
    pub fn solve<G: AnyGraph>(
        &mut self,
        graph: G,
        goal: Goal<G::Vertex>,
    ) -> Result<TrailOf<G>, Failure<G>> {
        self.find(graph, goal, |compact, plan, meter| hierholzer::trail(compact, plan.start, meter))
    }

    /// A uniformly random trail of a directed graph, and so also a uniformly random sequence of
    /// vertices. The same graph and seed give the same trail everywhere. Each call moves on to a new
    /// seed. It takes about as long as a random walk needs to see every vertex.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn sample<G: AnyGraph<Kind = Directed>>(
        &mut self,
        graph: G,
        goal: Goal<G::Vertex>,
    ) -> Result<TrailOf<G>, Failure<G>> {
        let seed = self.seed;
        self.seed = Random::new(seed).bits();
        self.find(graph, goal, |compact, plan, meter| sample::sample(&compact, plan, seed, meter))
    }

    /// See [`fewest_trails`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn fewest_trails<G: AnyGraph>(&mut self, graph: G) -> Result<Vec<TrailOf<G>>, Stopped> {
        self.settings.metered(|meter| {
            let (compact, vertices) = Compact::within(graph, hierholzer::BYTES_EACH, meter)?;
            let (size, watch) = (compact.ends.len(), &Watch::new(meter.budget()));
            let trails = hierholzer::fewest_trails(compact, meter)?;
            let edges = compact::edge_ids(graph, size, watch)?;
            trails.into_iter().map(|steps| Trail::new(&steps, &vertices, &edges, watch)).collect()
        })
    }

    /// See [`count`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count<G: AnyGraph>(
        &mut self,
        graph: G,
        goal: Goal<G::Vertex>,
    ) -> Result<Integer, Stopped> {
        self.settings.metered(|meter| {
            let prepared = Unsolved::optional(prepare(graph, goal, counting::BYTES_EACH, meter))?;
            let Some((compact, _, plan)) = prepared else { return Ok(Integer::ZERO) };
            counting::trails(compact, plan, self.by_vertices, meter)
        })
    }

    /// See [`solutions`]. The limits cover the iterator's whole life.
    pub fn solutions<G: AnyGraph>(
        &self,
        graph: G,
        goal: Goal<G::Vertex>,
    ) -> Solutions<G::Vertex, G::Edge> {
        let (mut vertices, mut edges) = (Vec::new(), Vec::new());
        let search = self.settings.lazily(|budget| {
            let prepared = prepare(graph, goal, enumerate::BYTES_EACH, &mut budget.meter()?);
            let Some((compact, ids, plan)) = Unsolved::optional(prepared)? else { return Ok(None) };
            vertices = ids;
            edges = compact::edge_ids(graph, compact.ends.len(), &Watch::new(budget))?;
            Enumeration::new(&compact, plan, self.by_vertices, budget).map(Some)
        });
        Solutions { search, vertices, edges }
    }

    fn find<G: AnyGraph>(
        &mut self,
        graph: G,
        goal: Goal<G::Vertex>,
        engine: impl FnOnce(Compact, Plan, &mut Meter<'_>) -> Result<Steps, Stopped>,
    ) -> Result<TrailOf<G>, Failure<G>> {
        self.settings.metered(|meter| {
            let (compact, vertices, plan) = prepare(graph, goal, hierholzer::BYTES_EACH, meter)?;
            let (steps, watch) = (engine(compact, plan, meter)?, &Watch::new(meter.budget()));
            // Fetching the ids only now keeps them out of the peak of memory.
            let edges = compact::edge_ids(graph, steps.steps.len(), watch)?;
            Ok(Trail::new(&steps, &vertices, &edges, watch)?)
        })
    }
}

/// A graph's copy, the ids of its vertices, and where its trails start and end.
type Prepared<V> = (Compact, Vec<V>, Plan);

fn prepare<G: AnyGraph>(
    graph: G,
    goal: Goal<G::Vertex>,
    bytes_each: usize,
    meter: &mut Meter<'_>,
) -> Result<Prepared<G::Vertex>, Failure<G>> {
    let (compact, vertices) = Compact::within(graph, bytes_each, meter)?;
    let is_closed = goal.is_closed();
    let find =
        |start| vertices.iter().position(|it| *it == start).ok_or(Reason::UnknownStart(start));
    let start = goal.into_start().map(find).transpose().map_err(Unsolved::Impossible)?;
    match existence::plan(&compact, is_closed, start, meter.budget()) {
        Ok(plan) => Ok((compact, vertices, plan)),
        Err(Unsolved::Stopped(why)) => Err(why.into()),
        Err(Unsolved::Impossible(why)) => {
            let edges = || compact::edge_ids(graph, 0, &Watch::new(meter.budget()));
            Err(Unsolved::Impossible(why.named(&vertices, edges)?))
        }
    }
}

/// The iterator of [`solutions`]. At a limit it yields one [`Stopped`] and ends.
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Solutions<V, E> {
    search: Lazy<Enumeration>,
    vertices: Vec<V>,
    edges: Vec<E>,
}

impl<V: Clone, E: Copy> Iterator for Solutions<V, E> {
    type Item = Result<Trail<V, E>, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        self.search.next(|search, budget| {
            let named =
                |steps| Trail::new(&steps, &self.vertices, &self.edges, &Watch::new(budget));
            search.next(budget)?.map(named).transpose()
        })
    }
}

impl<V: Clone, E: Copy> FusedIterator for Solutions<V, E> {}
