//! The state of the search for a longest trail: a graph from which some edges have been dropped.
//!
//! A longest trail is closed or ends at two odd vertices, and every other odd vertex must lose an
//! edge. So each step takes an odd vertex, and either makes it an end or drops one of its edges.
//! When no odd vertex is left, every component is a trail, and the largest one counts. At most one
//! of several parallel edges is dropped, because a trail could always add two of them, so
//! duplicates don't enlarge the search.

use petgraph::unionfind::UnionFind;
use search_core::{State, Stopped, Undo};

use crate::euler::existence::Degrees;
use crate::euler::steps::{self, Step};
use crate::graph::compact::Compact;
use crate::graph::lists::Lists;
use crate::graph::pace::{Pace, Watch};

/// The graph with each bundle of parallel edges as one edge.
pub(super) struct Bundles {
    graph: Compact,
    exits: Lists<Step>,
    members: Lists<u32>,
}

impl Bundles {
    pub fn of(graph: &Compact, watch: &Watch<'_>) -> Result<Self, Stopped> {
        let members = graph.bundles(watch)?;
        let firsts = members.iter().map(|bundle| graph.ends[bundle[0] as usize]);
        let graph = Compact { ends: watch.collect(members.order(), firsts)?, ..*graph };
        Ok(Self { exits: steps::exits(&graph, watch)?, graph, members })
    }
}

#[derive(Clone, Copy)]
pub(super) enum Repair {
    End(usize),
    Drop(usize),
}

#[derive(Clone)]
pub(super) struct Remainder<'a> {
    bundles: &'a Bundles,
    is_dropped: Vec<bool>,
    /// Odd, and not an end.
    is_odd: Vec<bool>,
    ends_left: usize,
}

/// A connected part of what is left.
#[derive(Clone, Copy, Default)]
struct Component {
    edges: usize,
    /// Twice the fewest edges that it must still lose: two odd neighbors can share one.
    halves_to_lose: usize,
}

impl<'a> Remainder<'a> {
    pub fn new(graph: &Compact, bundles: &'a Bundles, watch: &Watch<'_>) -> Result<Self, Stopped> {
        let degrees = Degrees::of(graph, watch)?;
        let is_odd = (0..graph.order).map(|vertex| degrees.total(vertex) % 2 == 1).collect();
        Ok(Self { bundles, is_dropped: vec![false; bundles.members.order()], is_odd, ends_left: 2 })
    }

    fn kept(&self, bundle: usize) -> &'a [u32] {
        &self.bundles.members[bundle][usize::from(self.is_dropped[bundle])..]
    }

    fn droppable(&self, vertex: usize) -> impl Iterator<Item = &Step> {
        self.bundles.exits[vertex]
            .iter()
            .filter(move |it| it.to() != vertex && !self.is_dropped[it.edge()])
    }

    fn odd_vertices(&self) -> impl Iterator<Item = usize> {
        (0..self.is_odd.len()).filter(|&vertex| self.is_odd[vertex])
    }

    /// For the odd vertex with the fewest: first those that mend two vertices at once.
    pub fn repairs(&self) -> Vec<Repair> {
        let Some(vertex) = self.odd_vertices().min_by_key(|&it| self.droppable(it).count()) else {
            return Vec::new();
        };
        let drops = |is_odd| {
            self.droppable(vertex)
                .filter(move |it| self.is_odd[it.to()] == is_odd)
                .map(|it| Repair::Drop(it.edge()))
        };
        drops(true)
            .chain((self.ends_left > 0).then_some(Repair::End(vertex)))
            .chain(drops(false))
            .collect()
    }

    /// The sets of connected vertices, and the component at the representative of each.
    fn components(&self, watch: &Watch<'_>) -> Result<(UnionFind<u32>, Vec<Component>), Stopped> {
        let graph = &self.bundles.graph;
        let mut sets = UnionFind::new(graph.order);
        for (bundle, &[a, b]) in graph.ends.iter().enumerate() {
            if !self.kept(bundle).is_empty() {
                sets.union(a, b);
            }
            watch.step(1)?;
        }
        let mut components = vec![Component::default(); graph.order];
        for (bundle, &[a, _]) in graph.ends.iter().enumerate() {
            components[sets.find_mut(a) as usize].edges += self.kept(bundle).len();
            watch.step(1)?;
        }
        for vertex in self.odd_vertices() {
            let can_share = self.droppable(vertex).any(|exit| self.is_odd[exit.to()]);
            let component = &mut components[sets.find_mut(vertex as u32) as usize];
            component.halves_to_lose += if can_share { 1 } else { 2 };
            watch.step(self.bundles.exits[vertex].len())?;
        }
        Ok((sets, components))
    }

    /// A length that no trail below this state exceeds. In a solution, the longest has it.
    pub fn upper_bound(&self, watch: &Watch<'_>) -> Result<usize, Stopped> {
        let (_, components) = self.components(watch)?;
        // An end saves a whole edge only if some vertex needs one for itself.
        let halves: usize = components.iter().map(|it| it.halves_to_lose).sum();
        let saved = self.ends_left + self.ends_left.min(halves - self.odd_vertices().count());
        let bound = |it: &Component| {
            it.edges.saturating_sub(it.halves_to_lose.saturating_sub(saved).div_ceil(2))
        };
        Ok(components.iter().map(bound).max().unwrap_or(0))
    }

    /// The edges of the component that has the most.
    pub fn largest_component(&self, watch: &Watch<'_>) -> Result<Vec<u32>, Stopped> {
        let (mut sets, components) = self.components(watch)?;
        let largest = (0..components.len()).max_by_key(|&it| components[it].edges);
        let mut edges = Vec::new();
        for (bundle, &[a, _]) in self.bundles.graph.ends.iter().enumerate() {
            if largest == Some(sets.find_mut(a) as usize) {
                edges.extend(self.kept(bundle));
            }
            watch.step(1)?;
        }
        Ok(edges)
    }

    fn toggle(&mut self, repair: Repair) {
        match repair {
            Repair::End(vertex) => self.is_odd[vertex] ^= true,
            Repair::Drop(bundle) => {
                self.is_dropped[bundle] ^= true;
                for end in self.bundles.graph.ends[bundle] {
                    self.is_odd[end as usize] ^= true;
                }
            }
        }
    }
}

impl State for Remainder<'_> {
    type Choice = Repair;

    fn apply(&mut self, &repair: &Repair) {
        self.toggle(repair);
        self.ends_left -= usize::from(matches!(repair, Repair::End(_)));
    }

    fn is_solution(&self) -> bool {
        self.odd_vertices().next().is_none()
    }
}

impl Undo for Remainder<'_> {
    fn undo(&mut self, &repair: &Repair) {
        self.toggle(repair);
        self.ends_left += usize::from(matches!(repair, Repair::End(_)));
    }
}
