//! Hierholzer's algorithm: walk until stuck, and splice in detours on the way back.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use search_core::{Meter, Stopped};

use super::existence::Degrees;
use super::steps::{self, Step, Steps};
use crate::graph::compact::Compact;
use crate::graph::lists::Lists;
use crate::graph::pace::{Pace, Watch};

/// The most memory that finding a trail takes for a vertex or an edge, with the graph's copy.
pub(crate) const BYTES_EACH: usize = 28;

/// A trail through all edges. One must exist from `start`.
pub(crate) fn trail(graph: Compact, start: usize, meter: &mut Meter<'_>) -> Result<Steps, Stopped> {
    if graph.ends.is_empty() {
        return Ok(Steps::default());
    }
    let mut unused = Unused::new(graph, &Watch::new(meter.budget()))?;
    let filled = unused.walk(start, meter)?;
    debug_assert_eq!(filled.start, 0);
    Ok(Steps { start, steps: unused.buffer })
}

/// The fewest trails that have every edge once.
///
/// Extra edges to a new vertex balance the graph. Its circuit falls apart there into the open trails,
/// and each component that was balanced already is one circuit.
pub(crate) fn fewest_trails(
    mut graph: Compact,
    meter: &mut Meter<'_>,
) -> Result<Vec<Steps>, Stopped> {
    let (hub, watch) = (graph.order, &Watch::new(meter.budget()));
    let degrees = Degrees::of(&graph, watch)?;
    for vertex in 0..hub {
        let [starts, ends] = degrees.excess(vertex);
        graph.ends.extend((0..starts).map(|_| [hub as u32, vertex as u32]));
        graph.ends.extend((0..ends).map(|_| [vertex as u32, hub as u32]));
        watch.step(1 + (starts + ends) as usize)?;
    }
    graph.order += 1;
    meter.hold((graph.order + graph.ends.len()).saturating_mul(BYTES_EACH))?;

    let (mut unused, mut trails) = (Unused::new(graph, watch)?, Vec::new());
    let circuit = unused.walk(hub, meter)?;
    for piece in unused.buffer[circuit].split(|step| step.to() == hub) {
        if let [entry, steps @ ..] = piece {
            trails.push(Steps { start: entry.to(), steps: steps.to_vec() });
        }
        watch.step(1 + piece.len())?;
    }
    for start in 0..hub {
        watch.step(1 + unused.untried[start].len())?;
        let circuit = unused.walk(start, meter)?;
        if !circuit.is_empty() {
            trails.push(Steps { start, steps: unused.buffer[circuit].to_vec() });
        }
    }
    Ok(trails)
}

/// The edges that no trail has yet.
struct Unused {
    exits: Lists<Step>,
    untried: Vec<Range<u32>>,
    /// A directed edge is in one list only, so it needs no mark.
    is_used: Option<FixedBitSet>,
    /// The walk grows from the front, and the finished trail from the back.
    buffer: Vec<Step>,
}

impl Unused {
    fn new(graph: Compact, watch: &Watch<'_>) -> Result<Self, Stopped> {
        let (exits, size) = (steps::exits(&graph, watch)?, graph.ends.len());
        let is_used = (!graph.is_directed).then(|| FixedBitSet::with_capacity(size));
        drop(graph);
        let untried = (0..exits.order()).map(|vertex| exits.range(vertex)).collect();
        Ok(Self { exits, untried, is_used, buffer: watch.filled(Step::default(), size)? })
    }

    /// Uses up the edges that `start` reaches, and returns where in `buffer` their trail is.
    fn walk(&mut self, start: usize, meter: &mut Meter<'_>) -> Result<Range<usize>, Stopped> {
        let Self { exits, untried, is_used, buffer } = self;
        let (mut at, mut walked, mut finished) = (start, 0, buffer.len());
        let watch = Watch::new(meter.budget());
        // Once the two parts meet, no edge is left for a detour.
        while walked < finished {
            let mut steps = untried[at].by_ref().map(|exit| exits.items[exit as usize]);
            if let Some(step) =
                steps.find(|step| is_used.as_mut().is_none_or(|it| !it.put(step.edge())))
            {
                (buffer[walked], at) = (step, step.to());
                walked += 1;
                meter.tick(1)?;
            } else if walked > 0 {
                (walked, finished) = (walked - 1, finished - 1);
                buffer[finished] = buffer[walked];
                at = walked.checked_sub(1).map_or(start, |previous| buffer[previous].to());
                watch.step(1 + untried[at].len())?;
            } else {
                break;
            }
        }
        Ok(finished - walked..buffer.len())
    }
}
