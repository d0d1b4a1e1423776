//! The entry points: plain functions, and the [`Solver`] behind them.

use search_core::Unsolved;
use search_core::internal::Settings;

use super::exact::{self, Bounds};
use super::{Best, Coloring, Reason, heuristic, input, spill};
use crate::AnyGraph;
use crate::graph::pace::Unwatched;

type Failure<G> = Unsolved<Reason<<G as AnyGraph>::Vertex>>;

/// A good coloring, in near-linear time and linear memory. It is optimal for bipartite graphs.
/// [`Coloring`] has an example.
///
/// # Errors
///
/// [`Reason::Loop`].
pub fn greedy<G: AnyGraph>(graph: G) -> Result<Coloring<G::Vertex>, Failure<G>> {
    let (graph, names) = input::read(graph, None)?;
    Ok(Coloring::new(&names, &heuristic::color(&graph, &Unwatched)))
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
    let (graph, names) = input::read(graph, None)?;
    Ok(Coloring::new(
        &names,
        &spill::fit(&graph, colors, &Vec::from_iter(names.ids.iter().map(weight))),
    ))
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
/// of a hundred vertices, so for an unknown graph give a [`Solver`] a limit.
///
/// # Errors
///
/// [`Reason::Loop`].
pub fn minimize<G: AnyGraph>(graph: G) -> Result<Best<G::Vertex>, Failure<G>> {
    Solver::new().minimize(graph)
}

/// Colors under limits, or on several threads. [`minimize`](Self::minimize) always has a coloring to
/// return, so it copies the graph and colors it in one pass even when it is stopped.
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
            budget.meter()?;
            let (graph, names) = input::read(graph, Some(budget))?;
            let (bounds, outcome) =
                exact::search(&graph, Some(colors), u64::MAX, budget, &mut |_| {});
            outcome?;
            if bounds.upper <= colors {
                return Ok(Coloring::new(&names, &bounds.colors));
            }
            Err(Unsolved::Impossible(Reason::TooFewColors(bounds.witness.named(&names.ids))))
        })
    }

    /// See [`minimize`]. At a limit, it returns the best coloring and the best bound so far.
    ///
    /// # Errors
    ///
    /// [`Reason::Loop`].
    pub fn minimize<G: AnyGraph>(&mut self, graph: G) -> Result<Best<G::Vertex>, Failure<G>> {
        self.minimize_with(graph, |_| {})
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
        self.settings.call(|budget| {
            let (graph, names) = input::read(graph, None)?;
            let named = |bounds: &Bounds, stop| Best {
                coloring: Coloring::new(&names, &bounds.colors),
                witness: bounds.witness.named(&names.ids),
                stop,
            };
            let (bounds, outcome) =
                exact::search(&graph, None, u64::MAX, budget, &mut |it| report(&named(it, None)));
            Ok(named(&bounds, outcome.err()))
        })
    }
}
