//! Improving an order by moving each vertex to the best place near it, as Rudell's sifting does for
//! decision diagrams.
//!
//! A move changes only the frontiers between the old place and the new one. So one walk outward from
//! the vertex rates every place on that side.

use search_core::Stopped;

use super::Sweep;
use super::cut::{Cut, Estimate, Size};
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Pace, Watch};

/// The most places that a vertex moves at once. That is about the width of a sweep that can be done.
const REACH: usize = 12;

/// Goes over the order once, or until it has spent `most_effort`. Returns what it spent.
pub(super) fn pass(
    Sweep { order, sizes }: &mut Sweep,
    graph: &Neighbors,
    estimate: &Estimate,
    most_effort: f64,
    watch: &Watch<'_>,
) -> Result<f64, Stopped> {
    let (mut cut, mut spent) = (Cut::new(graph), 0.0);
    // The frontier after each step, if the vertex moves past that step.
    let mut changed = vec![Size::default(); order.len()];
    for place in 0..order.len() {
        let (first, last) = (place.saturating_sub(REACH), (place + REACH).min(order.len() - 1));
        // All that is before the vertex is swept. It waits for later ones, or passes earlier ones.
        (place..last).for_each(|step| changed[step] = cut.toggle(order[step + 1]));
        (place..last).for_each(|step| _ = cut.toggle(order[step + 1]));
        cut.toggle(order[place]);
        (first..place).rev().for_each(|step| changed[step] = cut.toggle(order[step]));
        (first..place).for_each(|step| _ = cut.toggle(order[step]));

        let saving = |step: usize| estimate.states(sizes[step]) - estimate.states(changed[step]);
        let (later_saving, later) = best_run((place..last).map(saving));
        let (earlier_saving, earlier) = best_run((first..place).rev().map(saving));
        let steps = if earlier > 0 && earlier_saving >= later_saving {
            order[place - earlier..=place].rotate_right(1);
            place - earlier..place
        } else {
            cut.toggle(order[place]);
            order[place..=place + later].rotate_left(1);
            cut.toggle(order[place]);
            place..place + later
        };
        sizes[steps.clone()].copy_from_slice(&changed[steps]);

        let effort = cut.take_effort();
        watch.step(effort)?;
        spent += effort as f64;
        if spent > most_effort {
            break;
        }
    }
    Ok(spent)
}

/// The highest sum of some first `savings`, and how many those are. A tie goes to the longer run,
/// which lets an order drift across a plateau.
fn best_run(savings: impl Iterator<Item = f64>) -> (f64, usize) {
    let (mut best, mut sum) = ((0.0, 0), 0.0);
    for (length, saving) in (1..).zip(savings) {
        sum += saving;
        if sum >= best.0 {
            best = (sum, length);
        }
    }
    best
}
