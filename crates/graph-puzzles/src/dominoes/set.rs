//! A set of tiles as a graph, and the reasons why it has no Euler path, restated for dominoes.

use std::cell::Cell;
use std::hash::Hash;
use std::sync::Arc;

use indexmap::IndexSet;
use search_core::{Budget, Meter, Stopped, Unsolved};

use crate::euler;
use crate::euler::existence::{self, Plan};
use crate::first_few::FirstFew;
use crate::graph::compact::{self, Compact};
use crate::graph::pace::{Pace, Watch};

/// Why tiles make no chain or ring.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Reason<P> {
    /// All the pips that are on an odd number of halves. A chain allows two, and a ring none.
    #[error("{} pips are on an odd number of halves, so each would have to be an end: {}", .0.len(), FirstFew(.0))]
    OddPips(Vec<P>),
    /// No run of tiles leads from the one pip to the other.
    #[error("no run of tiles leads from the pip {0:?} to the pip {1:?}")]
    Apart(P, P),
}

pub(super) struct Set<P> {
    pub graph: Compact,
    pub pips: Arc<[P]>,
}

impl<P: Eq + Hash> Set<P> {
    /// For each tile and each pip it holds `bytes_each`, as [`Compact::within`] does.
    pub fn new(
        tiles: impl IntoIterator<Item = (P, P)>,
        bytes_each: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stopped> {
        let (tiles, watch) = (tiles.into_iter(), Watch::new(meter.budget()));
        let (expected, mut pips, pip_count) = (tiles.size_hint().0, IndexSet::new(), Cell::new(0));
        let edges = tiles.map(|(a, b)| {
            let ends = [a, b].map(|pip| pips.insert_full(pip).0 as u32);
            pip_count.set(pips.len());
            ends
        });
        let ends = compact::gather("the number of tiles", expected, edges, |taken, size| {
            meter.hold((expected.max(size) + pip_count.get()).saturating_mul(bytes_each))?;
            watch.step(2 * taken)
        })?;
        let graph = Compact { order: pips.len(), ends, is_directed: false };
        Ok(Self { graph, pips: pips.into_iter().collect() })
    }
}

impl<P> Set<P> {
    pub fn plan(&self, is_closed: bool, budget: &Budget) -> Result<Plan, Unsolved<Reason<P>>>
    where
        P: Clone,
    {
        let pip = |vertex: usize| self.pips[vertex].clone();
        let on_tile = |tile: usize| pip(self.graph.ends[tile][0] as usize);
        existence::plan(&self.graph, is_closed, None, budget).map_err(|why| match why {
            Unsolved::Impossible(euler::Reason::Disconnected(one, other)) => {
                Unsolved::Impossible(Reason::Apart(on_tile(one), on_tile(other)))
            }
            Unsolved::Impossible(euler::Reason::OddVertices(odd)) => {
                Unsolved::Impossible(Reason::OddPips(odd.into_iter().map(pip).collect()))
            }
            Unsolved::Impossible(_) => unreachable!("tiles have no direction and no start"),
            Unsolved::Stopped(why) => why.into(),
        })
    }
}
