//! A uniformly random trail of a directed graph.
//!
//! By the BEST theorem, a trail is a tree of last exits toward its end, together with any order of
//! each vertex's other exits. Wilson's loop-erased random walks draw the tree uniformly.

use search_core::internal::Random;
use search_core::{Meter, Stopped};

use super::existence::{Freedom, Plan};
use super::steps::{self, Steps};
use crate::graph::compact::Compact;
use crate::graph::pace::{Pace, Watch};

pub(super) fn sample(
    graph: &Compact,
    plan: Plan,
    seed: u64,
    meter: &mut Meter<'_>,
) -> Result<Steps, Stopped> {
    if graph.ends.is_empty() {
        return Ok(Steps::default());
    }
    let watch = &Watch::new(meter.budget());
    let (mut random, mut exits) = (Random::new(seed), steps::exits(graph, watch)?);
    // Equally many closed trails begin with each edge.
    let any = graph.ends[random.index(graph.ends.len())][0] as usize;
    let (start, end) =
        if plan.freedom == Freedom::Fixed { (plan.start, plan.end) } else { (any, any) };

    let mut is_in_tree =
        Vec::from_iter((0..graph.order).map(|it| it == end || exits[it].is_empty()));
    let mut last_exit = vec![0; graph.order];
    for origin in 0..graph.order {
        let mut at = origin;
        while !is_in_tree[at] {
            last_exit[at] = random.index(exits[at].len());
            at = exits[at][last_exit[at]].to();
            meter.tick(1)?;
        }
        at = origin;
        while !std::mem::replace(&mut is_in_tree[at], true) {
            at = exits[at][last_exit[at]].to();
            watch.step(1)?;
        }
    }

    let mut untried = Vec::from_iter((0..graph.order).map(|vertex| exits.range(vertex)));
    for (vertex, range) in untried.iter().enumerate() {
        let mut order = &mut exits.items[range.start as usize..range.end as usize];
        if let Some(last) = order.len().checked_sub(1).filter(|_| vertex != end) {
            order.swap(last_exit[vertex], last);
            order = &mut order[..last];
        }
        random.shuffle(order);
        watch.step(1 + order.len())?;
    }
    let (mut steps, mut at) = (Vec::with_capacity(graph.ends.len()), start);
    while let Some(step) = untried[at].next().map(|exit| exits.items[exit as usize]) {
        steps.push(step);
        at = step.to();
        watch.step(1)?;
    }
    Ok(Steps { start, steps })
}
