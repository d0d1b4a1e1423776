//! Edge coloring: edges that meet get different colors, as the games of a team get different rounds.
//!
//! Direction changes nothing, parallel edges meet, and a loop makes it impossible.
//!
//! ```
//! use graph_puzzles::{classic, coloring::edges};
//!
//! // With an odd number of teams, one rests in each round.
//! let games = classic::complete(21)?;
//! let season = edges::minimize(&games)?;
//! assert_eq!((season.color_count(), season.lower_bound()), (21, 21));
//! season.coloring().verify(&games)?;
//! season.witness().verify(&games)?;
//! assert!(edges::greedy(&games)?.color_count() <= 21);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod painter;
mod search;

use search_core::Unsolved;

use super::solver::{Failure, refuse_loop};
use super::{Solver, heuristics::first_fit};
use crate::AnyGraph;
use crate::graph::compact::Compact;
use crate::graph::pace::{Unwatched, Watch};
pub use answer::{BestEdgeColoring, EdgeColoring, EdgeFlaw, EdgeWitness};

/// The most memory for a vertex or an edge, before the exact search.
const BYTES_EACH: usize = 128;

type BestOf<G> = BestEdgeColoring<<G as AnyGraph>::Vertex, <G as AnyGraph>::Edge>;

/// A coloring without a search. With a largest degree of Δ, it has Δ colors if the graph is bipartite, and at
/// most Δ + 1 if it has no parallel edges. Memory is linear, and so is the time on most graphs. The
/// [module](self) has an example.
///
/// # Errors
///
/// [`Reason::Loop`](super::Reason::Loop).
pub fn greedy<G: AnyGraph>(graph: G) -> Result<EdgeColoring<G::Edge>, Failure<G>> {
    let (compact, ids) = Compact::of(graph)?;
    refuse_loop(&compact, &ids)?;
    let Ok((painter, degree)) = search::first_sweep(&compact, &Unwatched);
    let Ok(colors) = search::finish(painter, degree.colors() as u32, &Unwatched);
    Ok(named(graph, colors))
}

/// A coloring with the fewest colors, and the proof. The problem is NP-hard, though most graphs are settled
/// at once. Under limits, use [`Solver::minimize_edges`]. The [module](self) has an example.
///
/// # Errors
///
/// As for [`Solver::minimize_edges`].
pub fn minimize<G: AnyGraph>(graph: G) -> Result<BestOf<G>, Failure<G>> {
    Solver::new().minimize_edges(graph)
}

/// Coloring edges.
impl Solver {
    /// See [`edges::minimize`](minimize). At a limit, it returns the best coloring and the best bound so far.
    ///
    /// # Errors
    ///
    /// [`Reason::Loop`](super::Reason::Loop), or [`Unsolved::Stopped`] at a limit that is met before the first
    /// coloring, which is that of [`edges::greedy`](greedy).
    pub fn minimize_edges<G: AnyGraph>(&mut self, graph: G) -> Result<BestOf<G>, Failure<G>> {
        self.settings.call(|budget| {
            let (mut tables, watch) = (budget.meter()?, &Watch::new(budget));
            let (compact, ids) = Compact::within(graph, BYTES_EACH, &mut tables)?;
            refuse_loop(&compact, &ids)?;
            let (painter, mut witness) = search::first_sweep(&compact, watch)?;
            let mut colors = search::finish(painter.clone(), witness.colors() as u32, watch)?;
            let stop = (first_fit::color_count(&colors) > witness.colors()).then(|| {
                search::close_gap(
                    &compact,
                    painter,
                    (&mut colors, &mut witness),
                    self.options,
                    budget,
                )
                .err()
            });
            let witness = match witness {
                EdgeWitness::Degree { vertex, colors } => {
                    EdgeWitness::Degree { vertex: ids[vertex].clone(), colors }
                }
                EdgeWitness::OddSet { vertices, colors } => EdgeWitness::OddSet {
                    vertices: vertices.into_iter().map(|it| ids[it].clone()).collect(),
                    colors,
                },
                EdgeWitness::LineGraph(witness) => EdgeWitness::LineGraph(witness),
            };
            Ok::<_, Unsolved<_>>(BestEdgeColoring {
                coloring: named(graph, colors),
                witness,
                stop: stop.flatten(),
            })
        })
    }
}

fn named<G: AnyGraph>(graph: G, colors: Vec<u32>) -> EdgeColoring<G::Edge> {
    graph.edge_list().zip(colors).map(|((_, edge), color)| (edge, color as usize)).collect()
}
