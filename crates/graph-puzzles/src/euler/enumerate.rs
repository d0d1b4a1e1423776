//! Listing trails, each in linear time from the one before.
//!
//! The search backs up along the last trail to the latest step that has an untried alternative, takes that, and
//! lets Hierholzer's algorithm finish. By Fleury's rule, the only alternative that fails is a bridge of the unused
//! edges. The trail shows those: a step is a bridge unless some vertex comes both before it and after it.

use search_core::{Budget, Meter, Stopped};

use super::existence::{Freedom, Plan};
use super::steps::{self, Step, Steps};
use crate::graph::compact::Compact;
use crate::graph::lists::Lists;
use crate::graph::pace::{Pace, Watch};

/// The most memory that it takes for a vertex or an edge, with the graph's copy.
pub(crate) const BYTES_EACH: usize = 80;
const UNSEEN: u32 = u32::MAX;

/// The trails of a plan, on demand.
#[derive(Debug)]
pub(crate) struct Enumeration {
    /// The edges that count as one, each with its first end, and how many of each bundle are unused.
    bundles: Lists<[u32; 2]>,
    unused: Vec<u32>,
    /// Their edges are the bundles.
    exits: Lists<Step>,
    /// The starts that are left, each with the first exit if that is fixed.
    openings: Vec<(usize, Option<u32>)>,
    start: usize,
    /// The steps that have no alternatives.
    fixed: usize,
    /// For each step, the exit that it takes and the one that it took first.
    trail: Vec<[u32; 2]>,
    /// For each vertex: its last place in the trail while backing up, and its next exit while finishing.
    cursors: Vec<u32>,
}

impl Enumeration {
    pub fn new(
        graph: &Compact,
        plan: Plan,
        by_vertices: bool,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let (watch, size) = (&Watch::new(budget), graph.ends.len());
        let edges = if by_vertices {
            graph.bundles(watch)?
        } else {
            Lists::cut(watch.collect(size, 0..size as u32)?, std::iter::repeat_n(1, size))
        };
        let ends =
            watch.collect(edges.order(), edges.iter().map(|it| graph.ends[it[0] as usize]))?;
        let exits = steps::exits(&Compact { ends, ..*graph }, watch)?;
        let unused = watch.collect(edges.order(), edges.iter().map(|it| it.len() as u32))?;
        let items =
            watch.collect(size, edges.items.iter().map(|&it| [it, graph.ends[it as usize][0]]))?;
        let bundles = Lists::cut(items, unused.iter().map(|&it| it as usize));

        let openings = match plan.freedom {
            Freedom::Fixed => vec![(plan.start, None)],
            Freedom::Reversible => vec![(plan.end, None), (plan.start, None)],
            Freedom::Rotatable if !by_vertices => {
                let [a, b] = graph.ends[0].map(|it| it as usize);
                // The first edge is the first exit of its ends.
                let starts = (!graph.is_directed && a != b).then_some(b).into_iter().chain([a]);
                starts.map(|it| (it, Some(exits.range(it).start))).collect()
            }
            Freedom::Anywhere | Freedom::Rotatable => (0..graph.order)
                .rev()
                .filter(|&it| !exits[it].is_empty())
                .map(|it| (it, None))
                .collect(),
        };
        let cursors = watch.filled(UNSEEN, graph.order)?;
        Ok(Self {
            bundles,
            unused,
            exits,
            openings,
            start: 0,
            fixed: 0,
            trail: Vec::new(),
            cursors,
        })
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<Steps>, Stopped> {
        budget.metered(|meter| {
            if !self.turn_off(meter)? {
                let Some((start, first)) = self.openings.pop() else { return Ok(None) };
                (self.start, self.fixed) = (start, usize::from(first.is_some()));
                first.into_iter().for_each(|exit| self.take([exit; 2]));
            }
            self.finish(meter)?;
            self.steps(&Watch::new(budget)).map(Some)
        })
    }

    fn step(&self, place: usize) -> Step {
        self.exits.items[self.trail[place][0] as usize]
    }

    /// The vertex after that many steps.
    fn vertex(&self, place: usize) -> usize {
        place.checked_sub(1).map_or(self.start, |it| self.step(it).to())
    }

    fn take(&mut self, exits: [u32; 2]) {
        self.unused[self.exits.items[exits[0] as usize].edge()] -= 1;
        self.trail.push(exits);
    }

    /// Backs up to the latest alternative and takes it, or else undoes the whole trail.
    fn turn_off(&mut self, meter: &mut Meter<'_>) -> Result<bool, Stopped> {
        let (length, mut place, mut turn) = (self.trail.len(), self.trail.len(), None);
        if length == 0 {
            return Ok(false);
        }
        // The places of the bridges in the part that is undone, with the earliest last.
        let (mut bridges, end) = (Vec::new(), self.vertex(length));
        self.cursors[end] = length as u32;
        while turn.is_none() && place > 0 {
            place -= 1;
            let (vertex, bundle, [taken, first]) =
                (self.vertex(place), self.step(place).edge(), self.trail[place]);
            self.unused[bundle] += 1;
            if self.cursors[vertex] == UNSEEN {
                self.cursors[vertex] = place as u32;
                bridges.push(place);
                meter.tick(1)?;
                continue;
            }
            let (last, all) = (self.cursors[vertex] as usize, self.exits.range(vertex));
            meter.tick(1 + all.len() as u64 / 64)?;
            while bridges.pop_if(|it| *it < last).is_some() {}
            let bridge = (bridges.last() == Some(&last)).then(|| self.trail[last][0]);
            let mut untried = (taken + 1..all.end).chain(all).take_while(|&it| it != first);
            let is_open = |&it: &u32| {
                self.unused[self.exits.items[it as usize].edge()] > 0 && Some(it) != bridge
            };
            turn = untried.find(is_open).filter(|_| place >= self.fixed).map(|exit| [exit, first]);
        }
        for at in place..=length {
            let vertex = self.vertex(at);
            self.cursors[vertex] = UNSEEN;
        }
        self.trail.truncate(place);
        turn.into_iter().for_each(|exits| self.take(exits));
        Ok(turn.is_some())
    }

    /// Appends a trail through the unused edges.
    fn finish(&mut self, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        let (kept, mut finished) = (self.trail.len(), Vec::new());
        while self.trail.len() + finished.len() < self.bundles.items.len() {
            meter.tick(1)?;
            let vertex = self.vertex(self.trail.len());
            let (all, cursor) = (self.exits.range(vertex), self.cursors[vertex]);
            let mut untried = if cursor == UNSEEN { all.start } else { cursor }..all.end;
            let exit = untried.find(|&it| self.unused[self.exits.items[it as usize].edge()] > 0);
            self.cursors[vertex] = exit.unwrap_or(all.end);
            match exit {
                Some(exit) => self.take([exit; 2]),
                None => finished.extend(self.trail.pop()),
            }
        }
        self.trail.extend(finished.into_iter().rev());
        for at in (kept..=self.trail.len()).filter(|_| !self.trail.is_empty()) {
            let vertex = self.vertex(at);
            self.cursors[vertex] = UNSEEN;
        }
        Ok(())
    }

    /// The trail, with the edges of each bundle in their order.
    fn steps(&mut self, watch: &Watch<'_>) -> Result<Steps, Stopped> {
        let Self { bundles, unused, exits, start, trail, .. } = self;
        let mut from = *start;
        let steps = trail.iter().map(|&[exit, _]| {
            let step = exits.items[exit as usize];
            // The count goes all the way around, and so is 0 again in the end.
            let (bundle, rank) = (&bundles[step.edge()], &mut unused[step.edge()]);
            let [edge, first_end] = bundle[*rank as usize];
            *rank = if *rank as usize + 1 == bundle.len() { 0 } else { *rank + 1 };
            Step::new(
                edge as usize,
                std::mem::replace(&mut from, step.to()) != first_end as usize,
                step.to(),
            )
        });
        Ok(Steps { start: *start, steps: watch.collect(trail.len(), steps)? })
    }
}
