//! Dynamic programming along an order of the vertices.
//!
//! After each vertex there is a *layer*: the states that the frontier can be in, each with a weight.
//! A [`Rule`] says where a state leads at the next vertex, and what that multiplies its weight by. The
//! first and the last layer have one state, and the last weight is the answer.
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
mod layer;
mod partition;
mod weights;

use std::borrow::Cow;
use std::hash::Hash;

use search_core::{Budget, Integer, Stopped};

use crate::graph::neighbors::Neighbors;
use crate::graph::sweep::Sweep;
use layer::Layer;
use weights::{Factor, Layout};

/// A connected graph, and the order to sweep it in.
pub(super) struct Plan<'a> {
    pub graph: Cow<'a, Neighbors>,
    pub sweep: Sweep,
}

/// One step of a sweep.
trait Rule: Sync {
    type State: Copy + Default + Eq + Hash + Send + Sync;

    /// Calls `lead` for each state that this one leads to.
    fn expand(
        &self,
        state: &Self::State,
        lead: &mut impl FnMut(Self::State, Factor) -> Result<(), Stopped>,
    ) -> Result<(), Stopped>;
}

/// Takes each step, which comes with the room that its weights need, and returns the last weight's
/// terms. The steps make that `share` of the call's progress, each by its estimated `states`.
fn run<R: Rule>(
    steps: impl Iterator<Item = (R, Layout)>,
    states: impl Iterator<Item = f64>,
    share: f64,
    budget: &Budget,
) -> Result<Vec<Integer>, Stopped> {
    let states = Vec::from_iter(states);
    let (mut layer, total) = (Layer::first(budget)?, states.iter().sum::<f64>());
    for ((rule, layout), states) in steps.zip(states) {
        layer.advance(&rule, layout)?;
        budget.add_progress(share * states / total);
    }
    Ok(layer.terms())
}
