//! The entry points: plain functions, and the [`Solver`] behind them.

use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::Arc;

use search_core::internal::{Settings, bits};
use search_core::{Stopped, Unsolved};

use super::exact::{self, Bounds, Options};
use super::heuristics::start::{self, Start};
use super::names::Names;
use super::obstruction::{self, Obstruction};
use super::small::SmallGraph;
use super::{Best, Coloring, Reason, Witness, heuristics::heuristic, heuristics::spill};
use crate::AnyGraph;
use crate::graph::compact::Compact;
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Unwatched, Watch};

pub(super) type Failure<G> = Unsolved<Reason<<G as AnyGraph>::Vertex>>;
type Report<'a, V> = &'a mut dyn FnMut(&Best<V>);

/// The memory for a vertex or an edge in the graph's copies, and in the heuristics.
const BYTES_EACH: usize = 32;

/// A good coloring, in near-linear time and linear memory. It is optimal for bipartite graphs.
/// [`Coloring`] has an example.
///
/// # Errors
///
/// [`Reason::Loop`].
pub fn greedy<G: AnyGraph>(graph: G) -> Result<Coloring<G::Vertex>, Failure<G>> {
    let (graph, names) = read(graph)?;
    let Ok(colors) = heuristic::color(&graph, &Unwatched);
    Ok(Coloring::new(&names, &colors))
}

/// Colors what it can with at most `colors` colors, in near-linear time, and tries to keep the
/// vertices of most `weight`. Each that is [left over](Coloring::uncolored) sees every color.
///
/// # Errors
///
/// [`Reason::Loop`].
///
/// ```
/// use graph_puzzles::{LabeledGraph, coloring};
///
/// let live_together = LabeledGraph::undirected([("i", "sum"), ("sum", "tmp"), ("tmp", "i")]);
/// let registers = coloring::fit(&live_together, 2, |&name| if name == "tmp" { 1 } else { 100 })?;
/// assert_eq!(Vec::from_iter(registers.uncolored()), [&"tmp"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn fit<G: AnyGraph>(
    graph: G,
    colors: usize,
    weight: impl FnMut(&G::Vertex) -> u64,
) -> Result<Coloring<G::Vertex>, Failure<G>> {
    let (graph, names) = read(graph)?;
    let weights = Vec::from_iter(names.ids.iter().map(weight));
    Ok(Coloring::new(&names, &spill::fit(&graph, colors, &weights)))
}

/// A coloring with at most `colors` colors. The problem is NP-complete, so for a hard graph give a
/// [`Solver`] a limit.
///
/// # Errors
///
/// [`Unsolved::Impossible`] with the [`Reason`], or [`Unsolved::Stopped`] at the memory limit.
///
/// ```
/// use graph_puzzles::{LabeledGraph, coloring};
///
/// let triangle = LabeledGraph::undirected([(1, 2), (2, 3), (3, 1)]);
/// assert!(coloring::solve(&triangle, 3).is_ok());
/// let error = coloring::solve(&triangle, 2).unwrap_err();
/// assert_eq!(error.to_string(), "no solution: a clique needs 3 colors: 1, 2, 3");
/// ```
pub fn solve<G: AnyGraph>(graph: G, colors: usize) -> Result<Coloring<G::Vertex>, Failure<G>> {
    Solver::new().solve(graph, colors)
}

/// A coloring with the fewest colors, and the proof. That can take forever on a dense random graph
/// of a hundred vertices, so for an unknown graph give a [`Solver`] a limit. [`Witness`](super::Witness)
/// has an example.
///
/// # Errors
///
/// [`Reason::Loop`].
pub fn minimize<G: AnyGraph>(graph: G) -> Result<Best<G::Vertex>, Failure<G>> {
    Solver::new().minimize(graph)
}

/// The fewest colors that suffice, with no coloring or witness. On a graph of ten vertices it takes a
/// fraction of a microsecond. Under limits, use [`Solver::bounds`].
///
/// # Errors
///
/// [`Reason::Loop`], or [`Unsolved::Stopped`] at the memory limit.
///
/// ```
/// use graph_puzzles::{classic, coloring};
///
/// assert_eq!(coloring::chromatic_number(&classic::cycle(7)?)?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn chromatic_number<G: AnyGraph>(graph: G) -> Result<usize, Failure<G>> {
    SmallGraph::of(graph).and_then(|mut it| it.chromatic_number()).map_or_else(
        || {
            minimize(graph)
                .and_then(|best| best.stop.map_or(Ok(best.color_count), |why| Err(why.into())))
        },
        Ok,
    )
}

/// Colors under limits, or on several threads.
///
/// [`minimize`](Self::minimize) always has a coloring to return. So it begins with one pass that no
/// limit stops, which copies the graph and colors it in some tens of nanoseconds per edge.
///
/// ```
/// use graph_puzzles::{classic, coloring::Solver, search_core::Limits};
///
/// let graph = classic::queens(14, 14)?;
/// let mut solver = Solver::new().limits(Limits::new().nodes(50_000));
/// let best = solver.minimize_with(&graph, |best| println!("down to {}", best.color_count()))?;
/// assert!(!best.is_optimal() && best.lower_bound() == 14);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub(super) settings: Settings,
    pub(super) options: Options,
    pub(super) start: Start,
}

impl Solver {
    search_core::solver_settings!(
        "The engines then run side by side, and counts share their tree."
    );

    /// Sets whether every lower bound comes with a [`Witness`] that can be checked, and never with
    /// [`Witness::Exhausted`]. The engines then log their proofs, which counts toward the memory limit.
    /// Most graphs take about the same time, but some take many times as long.
    ///
    /// ```
    /// use graph_puzzles::{classic, coloring::Solver};
    ///
    /// let graph = classic::queens(6, 6)?;
    /// let best = Solver::new().evidence(true).minimize(&graph)?;
    /// assert_eq!(best.witness().colors(), 7);
    /// best.witness().verify(&graph)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn evidence(mut self, is_wanted: bool) -> Self {
        self.options.is_logged = is_wanted;
        self
    }

    /// Sets the seed, which is 0 by default. Another seed may find another coloring, or find one sooner.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// Sets a coloring to start from, such as last year's timetable. It may have clashes, lack vertices
    /// or have others. If it is right, the result is no worse.
    ///
    /// ```
    /// use graph_puzzles::LabeledGraph;
    /// use graph_puzzles::coloring::{Coloring, Solver};
    ///
    /// let before = Coloring::from_iter([("art", 1), ("law", 0)]);
    /// let conflicts = LabeledGraph::undirected([("art", "law"), ("law", "math")]);
    /// let now = Solver::new().start_from(&before).solve(&conflicts, 2)?;
    /// assert_eq!(["art", "law", "math"].map(|exam| now.color(&exam)), [1, 0, 1].map(Some));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn start_from<V: Hash>(mut self, coloring: &Coloring<V>) -> Self {
        self.start = Start::new(coloring);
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
        colors: usize,
    ) -> Result<Coloring<G::Vertex>, Failure<G>> {
        self.settings.call(|budget| {
            let mut tables = budget.meter()?;
            let (compact, ids) = Compact::within(graph, BYTES_EACH, &mut tables)?;
            refuse_loop(&compact, &ids)?;
            let graph = Neighbors::of(&compact, &Watch::new(budget))?;
            drop(compact);
            match exact::decide(
                &graph,
                colors,
                self.start.of(&ids).as_deref(),
                self.options,
                budget,
            ) {
                Ok(colors) => Ok(Coloring::new(&Names::new(ids), &colors)),
                Err(Unsolved::Impossible(witness)) => {
                    Err(Unsolved::Impossible(Reason::TooFewColors(witness.named(&ids))))
                }
                Err(Unsolved::Stopped(why)) => Err(why.into()),
            }
        })
    }

    /// See [`minimize`]. At a limit, it returns the best coloring and the best bound so far.
    ///
    /// # Errors
    ///
    /// [`Reason::Loop`].
    pub fn minimize<G: AnyGraph>(&mut self, graph: G) -> Result<Best<G::Vertex>, Failure<G>> {
        self.improve(graph, None)
    }

    /// See [`chromatic_number`]. The range has that number alone, unless a limit was met.
    ///
    /// # Errors
    ///
    /// [`Reason::Loop`].
    pub fn bounds<G: AnyGraph>(&mut self, graph: G) -> Result<RangeInclusive<usize>, Failure<G>> {
        if let Some(colors) = SmallGraph::of(graph).and_then(|mut it| it.chromatic_number()) {
            self.settings.stats = search_core::Stats::default();
            return Ok(colors..=colors);
        }
        self.minimize(graph).map(|best| best.lower_bound()..=best.color_count())
    }

    /// A few vertices that alone can't be colored with that many `colors`, or `None` if the graph can be. It
    /// takes about one search like [`solve`](Self::solve) for each vertex of the result. At a limit, it returns
    /// the fewest so far.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit that is met before it knows whether the graph can be colored.
    ///
    /// ```
    /// use graph_puzzles::{LabeledGraph, coloring::Solver};
    ///
    /// let students = ["art law", "law math", "math art", "math music", "music drama"];
    /// let conflicts = LabeledGraph::from_cliques(students.map(str::split_whitespace));
    /// let culprits = Solver::new().obstruction(&conflicts, 2)?.unwrap();
    /// assert_eq!(culprits.vertices(), ["art", "law", "math"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn obstruction<G: AnyGraph>(
        &mut self,
        graph: G,
        colors: usize,
    ) -> Result<Option<Obstruction<G::Vertex>>, Stopped> {
        self.settings.call(|budget| {
            let mut tables = budget.meter()?;
            let (compact, ids) = Compact::within(graph, 2 * BYTES_EACH, &mut tables)?;
            if let Some(vertex) = compact.first_loop() {
                return Ok(Some(Obstruction::of_loop(ids[vertex].clone())));
            }
            let graph = Neighbors::of(&compact, &Watch::new(budget))?;
            // A logged proof says which component it is about.
            obstruction::find(
                &graph,
                &ids,
                colors,
                Options { is_logged: true, ..self.options },
                budget,
            )
        })
    }

    /// Like [`minimize`](Self::minimize), and shows `report` the first result and each improvement.
    ///
    /// # Errors
    ///
    /// [`Reason::Loop`].
    pub fn minimize_with<G: AnyGraph>(
        &mut self,
        graph: G,
        mut report: impl FnMut(&Best<G::Vertex>),
    ) -> Result<Best<G::Vertex>, Failure<G>> {
        self.improve(graph, Some(&mut report))
    }

    fn improve<G: AnyGraph>(
        &mut self,
        graph: G,
        mut report: Option<Report<'_, G::Vertex>>,
    ) -> Result<Best<G::Vertex>, Failure<G>> {
        if self.start.is_empty()
            && let Some(best) = as_many_as_a_clique(graph)
        {
            self.settings.stats = search_core::Stats::default();
            report.iter_mut().for_each(|show| show(&best));
            return Ok(best);
        }
        self.settings.call(|budget| {
            let (compact, ids) = Compact::of(graph)?;
            refuse_loop(&compact, &ids)?;
            let (mut bounds, names) = (Bounds::at_a_glance(&compact), Names::new(ids));
            let best = |bounds: &Bounds, stop| Best {
                coloring: Coloring::new(&names, &bounds.colors),
                color_count: bounds.upper,
                witness: bounds.witness.named(&names.ids),
                stop,
            };
            if let Some(start) = self.start.of(&names.ids) {
                let Ok(colors) = Neighbors::of(&compact, &Unwatched)
                    .and_then(|it| start::repaired(&it, &start, &Unwatched));
                bounds.start_from(colors, &mut |_| {});
            }
            let mut report =
                |bounds: &Bounds| report.iter_mut().for_each(|show| show(&best(bounds, None)));
            report(&bounds);
            let search = || {
                let mut tables = budget.meter()?;
                tables.hold((compact.order + compact.ends.len()).saturating_mul(BYTES_EACH))?;
                let graph = Neighbors::of(&compact, &Watch::new(budget))?;
                drop(compact);
                exact::minimize(&graph, &mut bounds, self.options, budget, &mut report)
            };
            let stop = search().err().filter(|_| !bounds.gap(None).is_empty());
            Ok(best(&bounds, stop))
        })
    }
}

/// The result for a small graph, in the usual case that a greedy clique has enough colors.
fn as_many_as_a_clique<G: AnyGraph>(graph: G) -> Option<Best<G::Vertex>> {
    let mut small = SmallGraph::of(graph)?;
    let clique = small.clique();
    let color_count = clique.count_ones() as usize;
    small.is_colorable(clique, color_count)?.then(|| {
        let names = Names::new(graph.vertex_ids().collect());
        let witness = Witness::Clique(bits::ones(clique).map(|it| names.ids[it].clone()).collect());
        let colors = small.colors[..names.ids.len()].iter().map(|&it| Some(it as usize)).collect();
        Best { coloring: Coloring { names, colors }, color_count, witness, stop: None }
    })
}

type Input<V> = (Neighbors, Arc<Names<V>>);

/// The graph for a call that has no limits.
fn read<G: AnyGraph>(graph: G) -> Result<Input<G::Vertex>, Failure<G>> {
    let (compact, ids) = Compact::of(graph)?;
    refuse_loop(&compact, &ids)?;
    let Ok(graph) = Neighbors::of(&compact, &Unwatched);
    Ok((graph, Names::new(ids)))
}

pub(super) fn refuse_loop<V: Clone>(graph: &Compact, ids: &[V]) -> Result<(), Unsolved<Reason<V>>> {
    graph.first_loop().map_or(Ok(()), |it| Err(Unsolved::Impossible(Reason::Loop(ids[it].clone()))))
}
