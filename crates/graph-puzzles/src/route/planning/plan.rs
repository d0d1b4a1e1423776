//! How often a cheapest walk passes over each edge.
//!
//! The required edges and the cheapest passes that balance them give a lower bound. If they are in one piece, they
//! are the answer. Otherwise the pieces are joined and balanced again, once before that first balancing
//! (Frederickson) and once after it, and the cheaper result wins.

use search_core::{Budget, Stopped};

use crate::graph::compact::Compact;
use crate::route::dual::Dual;
use crate::route::planning::connect::{Itinerary, pieces};
use crate::route::streets::Streets;
use crate::route::{planning::flow, planning::join};

/// A question, in the engines' terms.
#[derive(Clone, Copy)]
pub(in crate::route) struct Task<'a> {
    pub graph: &'a Compact,
    pub is_required: &'a [bool],
    /// The start and the end, where they are given.
    pub ends: [Option<u32>; 2],
    pub is_closed: bool,
}

pub(in crate::route) struct Plan {
    pub passes: Vec<u32>,
    pub start: u32,
    pub dual: Dual,
    /// The value of the dual, with the required edges, in half units.
    pub bound: i128,
    pub stop: Option<Stopped>,
}

/// There is a required edge or a start, and without a required edge no end is free.
///
/// # Errors
///
/// As for [`Itinerary::new`].
pub(in crate::route) fn plan(
    task: Task<'_>,
    units: impl Iterator<Item = u64>,
    budget: &Budget,
) -> Result<Plan, [u32; 2]> {
    let Task { graph, is_required, ends, is_closed } = task;
    let stops =
        Vec::from_iter(graph.ends.iter().zip(is_required).filter(|it| *it.1).map(|it| *it.0));
    let mut is_stop = vec![false; graph.order];
    stops.as_flattened().iter().for_each(|&it| is_stop[it as usize] = true);

    let (mut edges, mut costs) =
        (graph.ends.clone(), Vec::from_iter(units.map(|it| 2 * it.cast_signed())));
    // The toll keeps paths from passing through a free end. Directions do that by themselves.
    let (mut order, toll) =
        (graph.order as u32, if graph.is_directed { 0 } else { costs.iter().sum::<i64>() + 2 });
    let mut tips = ends;
    for side in (0..2).filter(|&side| !is_closed && ends[side].is_none()) {
        let places = (0..graph.order as u32).filter(|&it| is_stop[it as usize]);
        edges.extend(places.map(|place| if side == 0 { [order, place] } else { [place, order] }));
        (tips[side], order) = (Some(order), order + 1);
    }
    costs.resize(edges.len(), toll);
    let streets = Streets::new(order as usize, edges, costs, graph.is_directed);
    let itinerary = Itinerary::new(graph, &streets, stops, ends, is_closed)?;
    let planner = Planner { task, streets: &streets, itinerary: &itinerary, tips, toll, budget };

    let required = Vec::from_iter(is_required.iter().map(|&it| u32::from(it)));
    let mut plan = planner.balance(&required);
    let given = Vec::from_iter(ends.into_iter().flatten());
    if !planner.is_in_one_piece(&mut plan, &given) {
        let mut bridged = required;
        itinerary.bridges.iter().for_each(|&edge| bridged[edge] = 1);
        // Across components, passes that were chosen without the bridges may not fit with them.
        let bases =
            [Some(bridged), itinerary.is_round_trip(itinerary.ends).then(|| plan.passes.clone())];
        let joined = bases.into_iter().flatten().map(|mut passes| {
            itinerary.join_pieces(&streets, &given, &mut passes);
            let mut other = planner.balance(&passes);
            planner.is_in_one_piece(&mut other, &given);
            plan.stop = plan.stop.or(other.stop);
            other
        });
        if let Some(best) = joined.min_by_key(|it| planner.cost(&it.passes)) {
            (plan.passes, plan.start) = (best.passes, best.start);
        }
    }
    Ok(plan)
}

struct Planner<'a> {
    task: Task<'a>,
    streets: &'a Streets,
    itinerary: &'a Itinerary,
    /// The start and the end of an open walk, each as it is given or as its added vertex.
    tips: [Option<u32>; 2],
    toll: i64,
    budget: &'a Budget,
}

impl Planner<'_> {
    fn cost(&self, passes: &[u32]) -> i128 {
        passes
            .iter()
            .zip(&self.streets.costs)
            .map(|(&count, &cost)| i128::from(count) * i128::from(cost))
            .sum()
    }

    /// What must still leave each vertex, for these passes to be a walk between these ends.
    fn surplus(&self, passes: &[u32], ends: [Option<u32>; 2]) -> Vec<i64> {
        let mut surplus = self.streets.surplus(passes);
        if let [Some(start), Some(end)] = ends {
            surplus[start as usize] += 1;
            surplus[end as usize] -= 1;
        }
        surplus
    }

    /// Adds the cheapest passes that give every vertex the degrees of a walk.
    fn balance(&self, base: &[u32]) -> Plan {
        let Self { streets, itinerary, tips, toll, budget, task: Task { graph, .. } } = *self;
        let (mut passes, mut surplus) = (base.to_vec(), self.surplus(base, tips));
        passes.resize(streets.ends.len(), 0);
        let (dual, gain, stop) = if streets.is_directed {
            let before = surplus.clone();
            let (mut potentials, stop) = flow::balance(streets, &mut surplus, &mut passes, budget);
            let gain = before
                .iter()
                .zip(&potentials)
                .map(|(&surplus, &it)| -i128::from(surplus) * i128::from(it))
                .sum();
            potentials.truncate(graph.order);
            (Dual::Potentials(potentials), gain, stop)
        } else {
            let (cuts, stop) =
                join::balance(streets, &surplus, graph.order as u32, &mut passes, budget);
            let widths: i128 = cuts.sets.iter().map(|it| i128::from(it.1)).sum();
            passes.iter_mut().filter(|it| **it > 2).for_each(|it| *it = 2 - *it % 2);
            (
                Dual::Cuts { cuts, toll },
                widths - i128::from(toll) * (streets.order() - graph.order) as i128,
                stop,
            )
        };

        let mut ends = itinerary.ends;
        for (&[from, to], _) in
            streets.ends.iter().zip(&passes).skip(base.len()).filter(|it| *it.1 > 0)
        {
            ends[usize::from(to > from)] = from.min(to);
        }
        passes.truncate(base.len());
        if streets.is_directed && stop.is_some() {
            if !itinerary.is_round_trip(itinerary.ends) {
                (passes, ends) = (base.to_vec(), itinerary.ends);
                itinerary.bridges.iter().for_each(|&edge| passes[edge] = 1);
            }
            itinerary.balance_roughly(
                streets,
                &mut self
                    .surplus(&passes, ends.map(Some).map(|it| it.filter(|_| !self.task.is_closed))),
                &mut passes,
            );
        }
        Plan { passes, start: ends[0], dual, bound: self.cost(base) + gain.max(0), stop }
    }

    /// Whether the passes join the required edges and the `given` ends. If so, it drops any free cycle apart from them.
    fn is_in_one_piece(&self, plan: &mut Plan, given: &[u32]) -> bool {
        let (mut pieces, edges) = (pieces(self.streets, &plan.passes), &self.task.graph.ends);
        let home = pieces.find_mut(plan.start);
        let required = edges.iter().zip(self.task.is_required).filter(|it| *it.1).map(|it| it.0[0]);
        let is_whole = required.chain(given.iter().copied()).all(|it| pieces.find_mut(it) == home);
        if is_whole && self.task.is_required.contains(&false) {
            plan.passes
                .iter_mut()
                .zip(edges)
                .filter(|it| pieces.find_mut(it.1[0]) != home)
                .for_each(|it| *it.0 = 0);
        }
        is_whole
    }
}
