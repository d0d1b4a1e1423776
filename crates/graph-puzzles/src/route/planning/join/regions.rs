//! The dual solution of the matching: nested regions around the terminals, which cover part of the graph.
//!
//! A region has a *level*, which rises or falls with time, and a stack of *layers* that it has taken in at lower
//! levels. A layer is one vertex, or a cycle of other regions (a blossom). The largest region of a cycle takes
//! in the others and keeps its number, so a vertex changes its region only when that at least doubles in size.

use crate::route::streets::NONE;

/// Two terminals whose regions touch along a shortest path between them. The first is in the region that has it.
pub(super) type Link = [u32; 2];

pub(super) const NO_LINK: Link = [NONE; 2];

pub(super) fn reversed([own, other]: Link) -> Link {
    [other, own]
}

pub(super) enum Layer {
    Vertex(u32),
    /// Each region of an odd cycle, with its link to the next.
    Blossom(Box<[(u32, Link)]>),
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The outermost region that covers the vertex.
    pub region: u32,
    /// The terminal from which it was reached.
    pub source: u32,
    /// How far the region reaches beyond the vertex, less its level.
    pub offset: i64,
}

#[derive(Clone, Copy)]
pub(super) struct Growth {
    /// The level, less the slope times the time.
    base: i64,
    /// 1 at an even depth of an alternating tree, -1 at an odd one, and otherwise 0.
    pub slope: i64,
}

pub(super) struct Regions {
    pub places: Vec<Place>,
    pub growth: Vec<Growth>,
    /// Each region's own terminal.
    pub terminals: Vec<u32>,
    /// With the levels at which they were taken in.
    pub layers: Vec<Vec<(i64, Layer)>>,
    sizes: Vec<u32>,
}

impl Regions {
    const UNCOVERED: Place = Place { region: NONE, source: NONE, offset: 0 };

    /// Each terminal has a growing region of level 0.
    pub fn new(order: usize, terminals: Vec<u32>) -> Self {
        let (mut places, count) = (vec![Self::UNCOVERED; order], terminals.len());
        for (region, &source) in (0..).zip(&terminals) {
            places[source as usize] = Place { region, source, offset: 0 };
        }
        let layers = std::iter::repeat_with(Vec::new).take(count).collect();
        Self {
            places,
            growth: vec![Growth { base: 0, slope: 1 }; count],
            terminals,
            layers,
            sizes: vec![1; count],
        }
    }

    #[inline]
    pub fn of(&self, vertex: u32) -> usize {
        self.places[vertex as usize].region as usize
    }

    pub fn is_outermost(&self, region: usize) -> bool {
        self.of(self.terminals[region]) == region
    }

    #[inline]
    pub fn level(&self, region: usize, now: i64) -> i64 {
        self.growth[region].base + self.growth[region].slope * now
    }

    /// How far a vertex's region reaches beyond it, and the slope of that. Both are 0 if it has none.
    #[inline]
    pub fn reach(&self, place: Place, now: i64) -> (i64, i64) {
        let growth = self.growth.get(place.region as usize);
        growth.map_or((0, 0), |it| (place.offset + it.base + it.slope * now, it.slope))
    }

    /// The level below which a region loses its last layer, or can't fall at all.
    pub fn floor(&self, region: usize) -> i64 {
        self.layers[region].last().map_or(0, |&(level, _)| level)
    }

    pub fn set(&mut self, region: usize, level: i64, slope: i64, now: i64) {
        self.growth[region] = Growth { base: level - slope * now, slope };
    }

    /// Appends the vertices that a region covers. It recurses only into regions of at most half its size.
    pub fn list(&self, region: usize, vertices: &mut Vec<u32>) {
        vertices.push(self.terminals[region]);
        for (_, layer) in &self.layers[region] {
            match layer {
                Layer::Vertex(vertex) => vertices.push(*vertex),
                Layer::Blossom(cycle) => {
                    let others = cycle.iter().map(|it| it.0 as usize).filter(|&it| it != region);
                    others.for_each(|other| self.list(other, vertices));
                }
            }
        }
    }

    /// Lets the region at `from` take in a vertex that it has just reached.
    pub fn cover(&mut self, vertex: u32, from: Place, now: i64) {
        let (region, level) = (from.region as usize, self.level(from.region as usize, now));
        self.places[vertex as usize] = Place { offset: -level, ..from };
        self.layers[region].push((level, Layer::Vertex(vertex)));
        self.sizes[region] += 1;
    }

    /// Makes one region of a cycle, and returns it.
    pub fn merge(&mut self, cycle: Vec<(u32, Link)>, now: i64, scratch: &mut Vec<u32>) -> usize {
        let members = || cycle.iter().map(|it| it.0 as usize);
        let largest = members().max_by_key(|&it| self.sizes[it]).unwrap_or(0);
        let level = self.level(largest, now);
        for other in members().filter(|&it| it != largest) {
            self.set(other, self.level(other, now), 0, now);
            self.relabel(other, largest, self.level(other, now) - level, scratch);
            self.sizes[largest] += self.sizes[other];
        }
        self.layers[largest].push((level, Layer::Blossom(cycle.into())));
        largest
    }

    /// Takes off a region's last layer, once its level has fallen to the [`floor`](Self::floor).
    pub fn peel(&mut self, region: usize, scratch: &mut Vec<u32>) -> Option<Layer> {
        let (level, layer) = self.layers[region].pop()?;
        match &layer {
            Layer::Vertex(vertex) => {
                self.places[*vertex as usize] = Self::UNCOVERED;
                self.sizes[region] -= 1;
            }
            Layer::Blossom(cycle) => {
                for other in cycle.iter().map(|it| it.0 as usize).filter(|&it| it != region) {
                    self.relabel(other, other, level - self.level(other, 0), scratch);
                    self.sizes[region] -= self.sizes[other];
                }
            }
        }
        Some(layer)
    }

    fn relabel(&mut self, region: usize, outermost: usize, shift: i64, scratch: &mut Vec<u32>) {
        self.list(region, scratch);
        for vertex in scratch.drain(..) {
            let place = &mut self.places[vertex as usize];
            (place.region, place.offset) = (outermost as u32, place.offset + shift);
        }
    }
}
