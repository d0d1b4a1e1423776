//! Frontier-based dynamic programming along an order of the vertices.
//!
//! Each vertex is one step, and a [`Rule`] says how it changes the state of the frontier. The first and
//! the last [`Layer`] have one state each, and the weight of the last is the answer.
//!
//! | rule | a state is | suits |
//! |---|---|---|
//! | [`contraction`] | which frontier vertices were contracted into one | sparse graphs |
//! | [`classes`] | which later vertices are in a color class already | dense graphs |
//! | [`colors`] | which frontier vertices have the same color | few colors |

pub(super) mod classes;
pub(super) mod colors;
pub(super) mod contraction;
mod frontier;
mod partition;

use std::borrow::Cow;

use search_core::sweep::{Layer, Layout, Rule};
use search_core::{Budget, Integer, Stopped};

use crate::graph::neighbors::Neighbors;
use crate::graph::sweep::Sweep;

/// A connected graph, and the order to sweep it in.
pub(super) struct Plan<'a> {
    pub graph: Cow<'a, Neighbors>,
    pub sweep: Sweep,
}

/// Takes each step, which comes with the room that its weights need, and returns the last weight's
/// terms. The steps make that `share` of the call's progress, each by its estimated `states`.
fn run<R: Rule<State: Default>>(
    steps: impl Iterator<Item = (R, Layout)>,
    states: impl Iterator<Item = f64>,
    share: f64,
    budget: &Budget,
) -> Result<Vec<Integer>, Stopped> {
    let states = Vec::from_iter(states);
    let (mut layer, total) =
        (Layer::first(R::State::default(), budget)?, states.iter().sum::<f64>());
    for ((rule, layout), states) in steps.zip(states) {
        layer.advance(&rule, layout)?;
        budget.add_progress(share * states / total);
    }
    Ok(layer.terms())
}
