//! The entry points: plain functions, and the [`Solver`] behind them.

use std::sync::Arc;

use search_core::Unsolved;
use search_core::internal::Settings;

use super::exact::{self, Bounds};
use super::names::Names;
use super::{Best, Coloring, Reason, heuristic, spill};
use crate::AnyGraph;
use crate::graph::compact::Compact;
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Unwatched, Watch};

type Failure<G> = Unsolved<Reason<<G as AnyGraph>::Vertex>>;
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
}

impl Solver {
    search_core::solver_settings!(
        "The engines then run side by side, and counts share their tree."
    );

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
            match exact::decide(&graph, colors, budget) {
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
            let mut report =
                |bounds: &Bounds| report.iter_mut().for_each(|show| show(&best(bounds, None)));
            report(&bounds);
            let search = || {
                let mut tables = budget.meter()?;
                tables.hold((compact.order + compact.ends.len()).saturating_mul(BYTES_EACH))?;
                let graph = Neighbors::of(&compact, &Watch::new(budget))?;
                drop(compact);
                exact::minimize(&graph, &mut bounds, budget, &mut report)
            };
            let stop = search().err().filter(|_| !bounds.gap(None).is_empty());
            Ok(best(&bounds, stop))
        })
    }
}

type Input<V> = (Neighbors, Arc<Names<V>>);

/// The graph for a call that has no limits.
fn read<G: AnyGraph>(graph: G) -> Result<Input<G::Vertex>, Failure<G>> {
    let (compact, ids) = Compact::of(graph)?;
    refuse_loop(&compact, &ids)?;
    let Ok(graph) = Neighbors::of(&compact, &Unwatched);
    Ok((graph, Names::new(ids)))
}

fn refuse_loop<V: Clone>(graph: &Compact, ids: &[V]) -> Result<(), Unsolved<Reason<V>>> {
    graph.first_loop().map_or(Ok(()), |it| Err(Unsolved::Impossible(Reason::Loop(ids[it].clone()))))
}
