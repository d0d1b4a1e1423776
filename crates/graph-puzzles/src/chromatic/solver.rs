//! The entry points: plain functions, and the [`Solver`] behind them.

use search_core::internal::Settings;
use search_core::{Integer, Meter, Stopped};

use super::strategy::{self, Scope};
use super::{Partial, Polynomial};
use crate::AnyGraph;
use crate::graph::compact::Compact;
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Watch;

/// The chromatic polynomial. The [module](super) has an example.
///
/// Trees, cycles and chordal graphs take no search, and a graph that is glued from others along
/// cliques costs what they cost. Beyond that, time and memory grow exponentially with the width of a
/// sparse graph, and with the order of a dense one. A 13×13 grid, or any graph of 25 vertices, is
/// within the default memory limit.
///
/// # Errors
///
/// [`Stopped::Memory`] at the memory limit, or [`Stopped::TooLarge`] for a graph that is plainly out of
/// reach.
pub fn polynomial<G: AnyGraph>(graph: G) -> Result<Polynomial, Stopped> {
    Solver::new().polynomial(graph)
}

/// The number of colorings with that many colors, not all of which need be used. The [module](super)
/// has an example.
///
/// It is quicker than the [`polynomial`](polynomial()), and with few colors it reaches much wider
/// graphs. Past those it visits each coloring, which can take forever: for an unknown graph, give a
/// [`Solver`] a limit.
///
/// # Errors
///
/// [`Stopped::Memory`] at the memory limit.
pub fn count<G: AnyGraph>(graph: G, colors: usize) -> Result<Integer, Stopped> {
    Solver::new().count(graph, colors)
}

/// Counts under limits, or on several threads.
///
/// ```
/// use graph_puzzles::search_core::{Limits, Stopped};
/// use graph_puzzles::{chromatic::Solver, classic};
///
/// let mut solver = Solver::new().limits(Limits::new().memory(1 << 20));
/// assert_eq!(solver.polynomial(&classic::grid(20, 20)?), Err(Stopped::Memory));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    settings: Settings,
}

impl Solver {
    search_core::solver_settings!("The threads share each step of a sweep.");

    /// See [`polynomial`](polynomial()).
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit, or for a graph that is plainly out of reach.
    pub fn polynomial<G: AnyGraph>(&mut self, graph: G) -> Result<Polynomial, Stopped> {
        self.call_on(graph, |graph, meter| strategy::polynomial(graph, Scope::WHOLE, meter))
    }

    /// See [`count`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count<G: AnyGraph>(&mut self, graph: G, colors: usize) -> Result<Integer, Stopped> {
        self.call_on(graph, |graph, meter| strategy::count(graph, colors, 0, meter))
    }

    /// See [`Partial::polynomial`].
    ///
    /// # Errors
    ///
    /// As for [`polynomial`](Self::polynomial).
    pub fn completion_polynomial(&mut self, partial: &Partial) -> Result<Polynomial, Stopped> {
        self.call_on_partial(partial, |graph, meter| {
            strategy::polynomial(graph, Scope::WHOLE, meter)?
                .over_clique(partial.color_count, meter)
        })
    }

    /// See [`Partial::count`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count_completions(
        &mut self,
        partial: &Partial,
        colors: usize,
    ) -> Result<Integer, Stopped> {
        self.call_on_partial(partial, |graph, meter| {
            strategy::count(graph, colors, partial.color_count, meter)
        })
    }

    fn call_on<T: Default>(
        &mut self,
        graph: impl AnyGraph,
        job: impl FnOnce(&Neighbors, &mut Meter<'_>) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        self.settings.metered(|meter| {
            let (compact, _) = Compact::within(graph, strategy::BYTES_EACH, meter)?;
            let graph = Neighbors::unless_looped(&compact, &Watch::new(meter.budget()))?;
            drop(compact);
            finish(graph.as_ref(), job, meter)
        })
    }

    fn call_on_partial<T: Default>(
        &mut self,
        partial: &Partial,
        job: impl FnOnce(&Neighbors, &mut Meter<'_>) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        self.settings.metered(|meter| {
            let size = partial.merged.as_ref().map_or(0, |graph| graph.order() + graph.size());
            meter.hold(size.saturating_mul(strategy::BYTES_EACH))?;
            finish(partial.merged.as_ref(), job, meter)
        })
    }
}

/// Does `job`, unless there is no graph that can be colored. Then the answer is 0.
fn finish<T: Default>(
    graph: Option<&Neighbors>,
    job: impl FnOnce(&Neighbors, &mut Meter<'_>) -> Result<T, Stopped>,
    meter: &mut Meter<'_>,
) -> Result<T, Stopped> {
    let answer = graph.map_or_else(|| Ok(T::default()), |graph| job(graph, meter))?;
    // Only sweeps report as they go.
    meter.budget().add_progress(1.0);
    Ok(answer)
}
