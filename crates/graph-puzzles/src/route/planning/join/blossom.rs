//! Edmonds' blossom algorithm on the sparse graph itself, after the sparse blossom of Higgott and Gidney.
//!
//! Every unmatched region is the root of an alternating tree, and all trees move with one clock: regions at even
//! depths grow, and those at odd depths shrink. An edge at a growing region is in the queue no later than it
//! becomes tight, or is parked at the shrinking region on its other side. Every event is checked when it is due.

use std::collections::VecDeque;

use search_core::{Meter, Stopped};

use super::regions::{Layer, Link, NO_LINK, Regions, reversed};
use crate::route::dual::Cuts;
use crate::route::planning::queue::Queue;
use crate::route::streets::{NONE, Streets};

/// The memory for a vertex and for an edge, without the queue.
const BYTES_PER_VERTEX: usize = 256;
const BYTES_PER_EDGE: usize = 16;
/// The events, or the vertices that one event looks at, that count as a node.
const STEPS_PER_NODE: usize = 16;

#[derive(Clone, Copy)]
enum Event {
    Tight(u32),
    Floor(u32),
}

/// An outermost region's part in the matching.
#[derive(Clone)]
struct Role {
    mate: Link,
    /// For a shrinking region, the link toward the root.
    parent: Link,
    tree: u32,
    /// Whether the search for a common ancestor has been here.
    is_marked: bool,
    parked: Vec<u32>,
}

pub(super) struct Matching<'a> {
    streets: &'a Streets,
    regions: Regions,
    roles: Vec<Role>,
    /// For each tree, the regions that have joined it. Some may have left.
    members: Vec<Vec<u32>>,
    unmatched: usize,
    queue: Queue<Event>,
    /// When each edge is in the queue.
    due: Vec<i64>,
    /// Tight edges that would make a tree larger. Those that join two trees go first.
    postponed: VecDeque<u32>,
    scratch: Vec<u32>,
    steps: usize,
}

impl<'a> Matching<'a> {
    /// Each component has an even number of the terminals.
    pub fn new(streets: &'a Streets, terminals: Vec<u32>) -> Self {
        let role = |tree| Role {
            mate: NO_LINK,
            parent: NO_LINK,
            tree,
            is_marked: false,
            parked: Vec::new(),
        };
        Self {
            streets,
            roles: (0..terminals.len() as u32).map(role).collect(),
            members: vec![Vec::new(); terminals.len()],
            unmatched: terminals.len(),
            regions: Regions::new(streets.order(), terminals),
            queue: Queue::new(),
            due: vec![i64::MAX; streets.ends.len()],
            postponed: VecDeque::new(),
            scratch: Vec::new(),
            steps: 0,
        }
    }

    pub fn run(&mut self, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        let tables = self
            .streets
            .order()
            .saturating_mul(BYTES_PER_VERTEX)
            .saturating_add(self.due.len() * BYTES_PER_EDGE);
        meter.hold(tables)?;
        for region in 0..self.roles.len() {
            self.watch_region(region);
            meter.tick(1)?;
        }
        while self.unmatched > 0 {
            if let Some(event) = self.queue.pop_due() {
                self.handle(event);
            } else if let Some(edge) = self.postponed.pop_front() {
                self.inspect(edge, false);
            } else {
                meter.hold(tables.saturating_add(self.queue.bytes()))?;
                let Some(event) = self.queue.pop() else { break };
                self.handle(event);
            }
            meter.tick((self.steps / STEPS_PER_NODE) as u64)?;
            self.steps = self.steps % STEPS_PER_NODE + 1;
        }
        Ok(())
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Tight(edge) if self.due[edge as usize] == self.queue.now => {
                self.due[edge as usize] = i64::MAX;
                self.inspect(edge, true);
            }
            Event::Tight(_) => {}
            Event::Floor(region) => self.reach_floor(region as usize),
        }
    }

    /// Acts on an edge if it is tight, and otherwise puts it back.
    fn inspect(&mut self, edge: u32, may_postpone: bool) {
        let ([mut a, mut b], cost) =
            (self.streets.ends[edge as usize], self.streets.costs[edge as usize]);
        if !self.watch(edge, [a, b], cost, true) {
            return;
        }
        let (now, place) = (self.queue.now, |it: u32| self.regions.places[it as usize]);
        if self.regions.reach(place(a), now).1 != 1 {
            (a, b) = (b, a);
        }
        let (own, other) = (place(a), place(b));
        if other.region == NONE {
            self.regions.cover(b, own, now);
            return self.watch_vertex(b);
        }
        let (link, [tree, other_tree]) = (
            [own.source, other.source],
            [own, other].map(|it| self.roles[it.region as usize].tree),
        );
        match other_tree {
            _ if may_postpone && [NONE, tree].contains(&other_tree) => {
                return self.postponed.push_back(edge);
            }
            NONE => {
                let (inner, mate) = (other.region as usize, self.roles[other.region as usize].mate);
                self.roles[inner].parent = reversed(link);
                self.enlist(inner, tree, -1);
                self.enlist(self.regions.of(mate[1]), tree, 1);
            }
            _ if other_tree == tree => self.form_blossom(link),
            _ => {
                [link, reversed(link)].into_iter().for_each(|link| self.augment(link));
                [tree, other_tree].into_iter().for_each(|tree| self.dissolve(tree));
                self.unmatched -= 2;
            }
        }
        // The edge is still tight, and may matter again after the next change.
        self.watch(edge, [a, b], cost, false);
    }

    /// Queues or parks an edge. If it `may_act` and the edge is tight, it only returns `true`.
    #[inline]
    fn watch(&mut self, edge: u32, ends: [u32; 2], cost: i64, may_act: bool) -> bool {
        let (now, [a, b]) = (self.queue.now, ends.map(|it| self.regions.places[it as usize]));
        let ((reach_a, slope_a), (reach_b, slope_b)) =
            (self.regions.reach(a, now), self.regions.reach(b, now));
        if a.region == b.region || slope_a.max(slope_b) < 1 {
            return false;
        }
        if slope_a + slope_b == 0 {
            self.roles[if slope_a < 0 { a.region } else { b.region } as usize].parked.push(edge);
            return false;
        }
        let time = now + ((cost - reach_a - reach_b) >> (slope_a + slope_b - 1));
        if may_act && time == now {
            return true;
        }
        if time < self.due[edge as usize] {
            self.due[edge as usize] = time;
            self.queue.push(time, Event::Tight(edge));
        }
        false
    }

    fn watch_vertex(&mut self, vertex: u32) {
        let region = self.regions.of(vertex);
        self.steps += 1 + self.streets.exits[vertex as usize].len() / 4;
        for exit in &self.streets.exits[vertex as usize] {
            if self.regions.of(exit.to) != region {
                self.watch(exit.edge() as u32, [vertex, exit.to], exit.cost, false);
            }
        }
    }

    fn watch_region(&mut self, region: usize) {
        let mut vertices = std::mem::take(&mut self.scratch);
        self.regions.list(region, &mut vertices);
        vertices.drain(..).for_each(|vertex| self.watch_vertex(vertex));
        self.scratch = vertices;
    }

    /// Moves an outermost region into a tree or out of all, and watches what that speeds up.
    fn enlist(&mut self, region: usize, tree: u32, slope: i64) {
        let (now, before) = (self.queue.now, self.regions.growth[region].slope);
        self.regions.set(region, self.regions.level(region, now), slope, now);
        if std::mem::replace(&mut self.roles[region].tree, tree) != tree && tree != NONE {
            self.members[tree as usize].push(region as u32);
        }
        if slope < 0 {
            let height = self.regions.level(region, now) - self.regions.floor(region);
            self.queue.push(now + height, Event::Floor(region as u32));
        } else if slope > before {
            let mut parked = std::mem::take(&mut self.roles[region].parked);
            if slope == 1 {
                parked.clear();
                self.watch_region(region);
            }
            for edge in parked.drain(..) {
                self.watch(
                    edge,
                    self.streets.ends[edge as usize],
                    self.streets.costs[edge as usize],
                    false,
                );
            }
            self.roles[region].parked = parked;
        }
    }

    /// Flips the matching from a growing region up to its root.
    fn augment(&mut self, mut link: Link) {
        loop {
            let [_, other] =
                std::mem::replace(&mut self.roles[self.regions.of(link[0])].mate, link);
            if other == NONE {
                return;
            }
            let inner = &mut self.roles[self.regions.of(other)];
            (inner.mate, link) = (inner.parent, reversed(inner.parent));
        }
    }

    fn dissolve(&mut self, tree: u32) {
        let members = std::mem::take(&mut self.members[tree as usize]);
        // The growing ones stop first, so that the edges between the two kinds aren't queued.
        for slope in [1, -1] {
            for region in members.iter().chain([&tree]).map(|&it| it as usize) {
                if self.roles[region].tree == tree && self.regions.growth[region].slope == slope {
                    self.enlist(region, NONE, 0);
                }
            }
        }
    }

    /// Merges the cycle that a link closes within a tree.
    fn form_blossom(&mut self, link: Link) {
        // Both sides climb in turn, each with the regions that it has left and their links upward.
        let (mut sides, mut tips) =
            ([Vec::new(), Vec::new()], link.map(|it| Some(self.regions.of(it))));
        let mut side = 0;
        let top = loop {
            if let Some(region) = tips[side] {
                let role = &mut self.roles[region];
                if std::mem::replace(&mut role.is_marked, true) {
                    break region;
                }
                let up =
                    if self.regions.growth[region].slope > 0 { role.mate } else { role.parent };
                sides[side].push((region as u32, up));
                tips[side] = (up != NO_LINK).then(|| self.regions.of(up[1]));
            }
            side = 1 - side;
        };
        sides
            .iter()
            .flatten()
            .for_each(|&(region, _)| self.roles[region as usize].is_marked = false);
        let [mut cycle, down] = sides.map(|mut side| {
            side.truncate(side.iter().position(|it| it.0 as usize == top).unwrap_or(side.len()));
            side
        });
        let links_down = down.into_iter().rev().map(|(_, up)| reversed(up)).chain([reversed(link)]);
        cycle.extend(links_down.map(|link| (self.regions.of(link[0]) as u32, link)));

        let Role { mate, tree, .. } = self.roles[top];
        let (now, mut waking) = (self.queue.now, Vec::new());
        for region in cycle.iter().map(|it| it.0 as usize) {
            if self.regions.growth[region].slope < 0 {
                self.regions.list(region, &mut waking);
                self.roles[region].parked.clear();
            }
            self.roles[region].tree = NONE;
        }
        let blossom = self.regions.merge(cycle, now, &mut self.scratch);
        self.regions.set(blossom, self.regions.level(blossom, now), 1, now);
        (self.roles[blossom].mate, self.roles[blossom].tree) = (mate, tree);
        waking.into_iter().for_each(|vertex| self.watch_vertex(vertex));
    }

    fn reach_floor(&mut self, region: usize) {
        let Role { mate, parent, tree, .. } = self.roles[region];
        if self.regions.growth[region].slope >= 0
            || self.regions.level(region, self.queue.now) > self.regions.floor(region)
        {
            return;
        }
        match self.regions.peel(region, &mut self.scratch) {
            // Its parent and its child now touch at its terminal.
            None => self.form_blossom([parent[1], mate[1]]),
            Some(Layer::Vertex(vertex)) => {
                self.enlist(region, tree, -1);
                self.watch_vertex(vertex);
            }
            Some(Layer::Blossom(mut cycle)) => {
                self.match_within(&mut cycle, mate);
                self.expand(region, &cycle, parent, tree);
            }
        }
    }

    /// Turns a peeled cycle so that the region that has the `mate` comes first, and matches the others in pairs.
    fn match_within(&mut self, cycle: &mut [(u32, Link)], mate: Link) {
        let base = self.regions.of(mate[0]);
        cycle.rotate_left(cycle.iter().position(|it| it.0 as usize == base).unwrap_or(0));
        self.roles[base].mate = mate;
        for &[(one, link), (other, _)] in cycle[1..].as_chunks().0 {
            (self.roles[one as usize].mate, self.roles[other as usize].mate) =
                (link, reversed(link));
        }
    }

    /// Keeps the even side of a blossom's cycle in the tree, from the `parent` to the cycle's first region.
    fn expand(&mut self, blossom: usize, cycle: &[(u32, Link)], parent: Link, tree: u32) {
        let entry =
            cycle.iter().position(|it| it.0 as usize == self.regions.of(parent[0])).unwrap_or(0);
        let (is_forward, mut growing) = (entry % 2 == 1, Vec::new());
        for (at, &(region, next)) in cycle.iter().enumerate() {
            let region = region as usize;
            let is_kept = at == 0 || if is_forward { at >= entry } else { at <= entry };
            if is_kept && (at == 0 || at % 2 == entry % 2) {
                let previous = reversed(cycle[(at + cycle.len() - 1) % cycle.len()].1);
                self.roles[region].parent = if at == entry {
                    parent
                } else if is_forward {
                    previous
                } else {
                    next
                };
                self.enlist(region, tree, -1);
            } else if is_kept {
                growing.push(region);
                continue;
            } else {
                self.enlist(region, NONE, 0);
            }
            // The parked edges have stayed with the largest.
            if region != blossom {
                self.watch_region(region);
            }
        }
        growing.into_iter().for_each(|region| self.enlist(region, tree, 1));
    }

    /// The pairs of terminals that are matched, and the regions as cuts. After a stop, the regions of the free ends,
    /// which are the vertices from `first_free` on, first grow as far as they can.
    pub fn finish(mut self, first_free: u32) -> (Vec<Link>, Cuts) {
        let (now, mut cuts) = (self.queue.now, Cuts::new(self.streets.order()));
        let mut open = Vec::from_iter(
            (0..self.roles.len()).filter(|&it| self.regions.is_outermost(it)).map(|it| (it, 0)),
        );
        for &(region, _) in &open {
            let (terminal, mut level) =
                (self.regions.terminals[region], self.regions.level(region, now));
            if self.roles[region].mate == NO_LINK {
                self.roles[region].mate[0] = terminal;
                if terminal >= first_free && self.regions.layers[region].is_empty() {
                    let reach =
                        |to: u32| self.regions.reach(self.regions.places[to as usize], now).0;
                    level = self.streets.exits[terminal as usize]
                        .iter()
                        .map(|it| it.cost - reach(it.to))
                        .min()
                        .unwrap_or(level);
                }
            }
            self.regions.set(region, level, 0, 0);
        }
        while let Some((region, outside)) = open.pop() {
            let floor = self.regions.floor(region);
            let cut = cuts.add(outside, self.regions.level(region, 0) - floor);
            self.regions.set(region, floor, 0, 0);
            match self.regions.peel(region, &mut self.scratch) {
                None => cuts.innermost[self.regions.terminals[region] as usize] = cut,
                Some(Layer::Vertex(vertex)) => {
                    cuts.innermost[vertex as usize] = cut;
                    open.push((region, cut));
                }
                Some(Layer::Blossom(mut cycle)) => {
                    self.match_within(&mut cycle, self.roles[region].mate);
                    open.extend(cycle.iter().map(|it| (it.0 as usize, cut)));
                }
            }
        }
        (
            self.roles
                .iter()
                .map(|it| it.mate)
                .filter(|&[own, other]| own < other && other != NONE)
                .collect(),
            cuts,
        )
    }
}
