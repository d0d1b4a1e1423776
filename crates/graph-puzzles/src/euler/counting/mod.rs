//! Counting trails without listing them.
//!
//! An open trail becomes a circuit by adding one edge, so the engines only count circuits, up to
//! rotation. A formula then accounts for the loops, and the count for each kind of goal is a
//! multiple of the result.

mod arborescences;
mod determinant;
mod frontiers;
mod splitting;

use search_core::{Integer, Meter, Stopped};

use super::existence::{Degrees, Freedom, Plan};
use crate::graph::compact::Compact;
use crate::graph::pace::Watch;
use crate::product::Product;

/// The most memory that the set-up takes for a vertex or an edge, with the graph's copy.
pub(crate) const BYTES_EACH: usize = 80;

pub(crate) fn trails(
    mut graph: Compact,
    plan: Plan,
    by_vertices: bool,
    meter: &mut Meter<'_>,
) -> Result<Integer, Stopped> {
    let (size, is_open) = (graph.ends.len(), plan.start != plan.end);
    if size == 0 {
        return Ok(1.into());
    }
    let (mut product, watch) = (Product::default(), &Watch::new(meter.budget()));
    if by_vertices {
        graph.bundles(watch)?.iter().for_each(|bundle| product.times_factorial(bundle.len(), -1));
    }
    graph.ends.extend(is_open.then_some([plan.end as u32, plan.start as u32]));
    let with_loops = Degrees::of(&graph, watch)?;
    graph.ends.retain(|[a, b]| a != b);
    let without_loops = Degrees::of(&graph, watch)?;

    // Each loop goes in at one of its vertex's visits, and makes one more.
    for vertex in (0..graph.order).filter(|&vertex| with_loops.total(vertex) > 0) {
        product.times_factorial(with_loops.total(vertex) / 2 - 1, 1);
        if !graph.is_directed {
            product.times_factorial((without_loops.total(vertex) / 2).saturating_sub(1), -1);
        }
    }
    let starts = match plan.freedom {
        Freedom::Fixed if is_open => 1,
        Freedom::Fixed => with_loops.total(plan.start) / 2,
        Freedom::Reversible => 2,
        Freedom::Rotatable if !by_vertices => 1,
        Freedom::Rotatable | Freedom::Anywhere => size,
    };
    let circuits = if graph.ends.is_empty() {
        1.into()
    } else if graph.is_directed {
        arborescences::toward(&graph, plan.end, meter)?
    } else {
        // The closing edge is taken one way only, but any other circuit both ways.
        splitting::undirected_circuits(&graph, meter)? * if is_open { 1 } else { 2 }
    };
    product.times(circuits * starts, meter)
}
