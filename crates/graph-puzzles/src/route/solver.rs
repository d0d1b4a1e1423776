//! The entry points: a plain function, and the [`Solver`] behind it.

use search_core::internal::Settings;
use search_core::{Budget, Limits, Stopped, Unsolved};

use super::cost::sealed::Number;
use super::cost::{self, Cost};
use super::dual::{Cuts, Dual};
use super::layout::Layout;
use super::planning::plan::{Plan, Task, plan};
use super::{Ends, Network, Reason, Route};
use crate::euler::hierholzer;
use crate::graph::compact::{Compact, MAX_SIZE};

/// The memory for one step of the walk, besides its ids.
const BYTES_PER_STEP: usize = hierholzer::BYTES_EACH + 4;
/// Floats are solved again if leaving out the edges that cost more than the walk gains this many bits.
const BITS_WORTH_A_RERUN: i32 = 8;

type Answer<V, E, K> = Result<Route<V, E, K>, Unsolved<Reason<V, E>>>;

/// The cheapest walk that uses every required edge at least once. The [module](super) has an example.
///
/// Memory is linear in the edges and the walk. So is the time, nearly, on networks of streets. A vertex with
/// thousands of edges, in an undirected network, can take time in the square of that number.
///
/// # Errors
///
/// [`Unsolved::Impossible`] with the [`Reason`], or [`Stopped::Memory`] for a walk of tens of millions of steps.
pub fn shortest<V: Clone + Eq, E: Copy, K: Cost>(
    network: &Network<V, E, K>,
    ends: Ends<V>,
) -> Answer<V, E, K> {
    Solver::new().shortest(network, ends)
}

/// Finds routes under limits.
///
/// At a limit it still returns a walk and a lower bound. So a few passes over the network come before the search and
/// after it, which no limit stops. They take about half a second for a million edges.
///
/// ```
/// use graph_puzzles::route::{Ends, Network, Solver};
/// use graph_puzzles::{classic, search_core::Limits};
///
/// let town = Network::new(&classic::grid(30, 30)?, |_| 1)?;
/// let hasty = Solver::new().limits(Limits::new().nodes(10)).shortest(&town, Ends::Closed)?;
/// assert!(hasty.stopped().is_some() && hasty.lower_bound() < hasty.cost());
/// hasty.verify(&town)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    settings: Settings,
}

impl Solver {
    search_core::solver_settings!();

    /// See [`shortest`].
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the [`Reason`], or [`Unsolved::Stopped`] if the walk itself doesn't fit in the
    /// memory limit.
    pub fn shortest<V: Clone + Eq, E: Copy, K: Cost>(
        &mut self,
        network: &Network<V, E, K>,
        ends: Ends<V>,
    ) -> Answer<V, E, K> {
        let Network { graph, vertices, costs, is_required, .. } = network;
        let (layout, mut given) = (Layout::of(graph), [None; 2]);
        let (graph, costs, is_required) =
            (&layout.graph, &layout.of_edges(costs), &layout.of_edges(is_required));
        for (given, end) in given.iter_mut().zip(ends.given()) {
            let Some(end) = end else { continue };
            let position = vertices.iter().position(|it| it == end);
            let position =
                position.ok_or_else(|| Unsolved::Impossible(Reason::UnknownVertex(end.clone())))?;
            *given = Some(layout.numbers[position]);
        }
        let has_work = is_required.contains(&true);
        given[1] = given[1].or(given[0].filter(|_| !has_work));
        let task = Task { graph, is_required, ends: given, is_closed: ends == Ends::Closed };
        self.settings.call(|budget| {
            if !has_work && given[0].is_none() {
                let cuts = Dual::Cuts { cuts: Cuts::new(graph.order), toll: 0 };
                let dual =
                    if graph.is_directed { Dual::Potentials(vec![0; graph.order]) } else { cuts };
                let plan = Plan { passes: Vec::new(), start: u32::MAX, dual, bound: 0, stop: None };
                return walk(network, &layout, ends, plan, 0, budget);
            }
            let (mut cap, mut shift) = (f64::MAX, cost::shift(costs, f64::MAX));
            loop {
                let most = Number::to_units(cap, shift);
                let plan = plan(task, costs.iter().map(|it| it.to_units(shift).min(most)), budget)
                    .map_err(|ends| {
                        let [from, to] =
                            ends.map(|it| vertices[layout.vertices[it as usize] as usize].clone());
                        Unsolved::Impossible(Reason::Unreachable { from, to })
                    })?;
                let total: f64 = plan
                    .passes
                    .iter()
                    .zip(costs)
                    .map(|(&count, cost)| f64::from(count) * cost.to_f64())
                    .sum();
                let finer = cost::shift(costs, cap.min(2.0 * total));
                if finer < shift + BITS_WORTH_A_RERUN || total == 0.0 || plan.stop.is_some() {
                    return walk(network, &layout, ends, plan, shift, budget);
                }
                (cap, shift) = (2.0 * total, finer);
            }
        })
    }
}

/// Puts a plan's passes in order, with Hierholzer's algorithm.
fn walk<V: Clone, E: Copy, K: Cost>(
    network: &Network<V, E, K>,
    layout: &Layout,
    ends: Ends<V>,
    plan: Plan,
    shift: i32,
    budget: &Budget,
) -> Answer<V, E, K> {
    let Network { vertices: vertex_ids, edges: edge_ids, costs, .. } = network;
    let (graph, Plan { passes, start, mut dual, bound, stop }) = (&layout.graph, plan);
    let length = passes.iter().fold(0_usize, |sum, &count| sum.saturating_add(count as usize));
    if length > MAX_SIZE
        || length.saturating_mul(BYTES_PER_STEP + size_of::<(V, E)>()) > budget.spare_bytes()
    {
        return Err(stop.unwrap_or(Stopped::Memory).into());
    }
    let originals = Vec::from_iter(
        (0_u32..).zip(&passes).flat_map(|(edge, &count)| std::iter::repeat_n(edge, count as usize)),
    );
    let copies =
        Compact { ends: originals.iter().map(|&it| graph.ends[it as usize]).collect(), ..*graph };
    let steps = Budget::new(&Limits::new())
        .metered(|meter| hierholzer::trail(copies, start as usize, meter))?
        .steps;
    let taken = Vec::from_iter(
        steps.iter().map(|step| layout.edges[originals[step.edge()] as usize] as usize),
    );
    let cost = K::total(taken.iter().map(|&edge| costs[edge])).map_err(|at| {
        stop.map_or(Unsolved::Impossible(Reason::Overflow(edge_ids[taken[at]])), Unsolved::Stopped)
    })?;
    let proved = K::from_units(bound.unsigned_abs().div_ceil(2), shift);
    let is_optimal = cost::reaches(proved, cost);
    let stops = layout
        .vertices
        .get(start as usize)
        .into_iter()
        .chain(steps.iter().map(|step| &layout.vertices[step.to()]));
    let mut repeated = Vec::from_iter(
        layout.edges.iter().zip(passes).filter(|it| it.1 > 1).map(|(&edge, count)| (edge, count)),
    );
    repeated.sort_unstable();
    match &mut dual {
        Dual::Cuts { cuts, .. } => layout.restore(&mut cuts.innermost),
        Dual::Potentials(potentials) => layout.restore(potentials),
    }
    Ok(Route {
        ends,
        vertices: stops.map(|&vertex| vertex_ids[vertex as usize].clone()).collect(),
        edges: taken.into_iter().map(|edge| edge_ids[edge]).collect(),
        repeated: repeated
            .into_iter()
            .map(|(edge, count)| (edge_ids[edge as usize], count as usize))
            .collect(),
        cost,
        lower_bound: if is_optimal { cost } else { proved },
        dual,
        shift,
        stop: stop.filter(|_| !is_optimal),
    })
}
