//! Whether some number of colors suffices: the graph's kernel, one component after another.

use search_core::Stopped;
use search_core::internal::Meter;

use super::classes::Classes;
use super::encoding::Encoding;
use super::evict::Evict;
use super::kernel::Kernel;
use super::tabu::Tabu;
use super::{Bounds, Engine, Finding, shapes};
use crate::coloring::{Witness, heuristic, peel};
use crate::graph::lists::Neighbors;
use crate::graph::pace::Watch;

/// Where an attempt lies in the gap between the bounds.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// How many colors it is below the best coloring, less one.
    below: u64,
    /// How many it is above the lower bound.
    above: u64,
}

impl Aim {
    pub fn of(colors: usize, bounds: &Bounds, is_alone: bool) -> Self {
        let (below, above) = (bounds.upper - 1 - colors, colors - bounds.witness.colors());
        if is_alone {
            Self { below: 0, above: above.min(1) as u64 }
        } else {
            Self { below: below as u64, above: above as u64 }
        }
    }
}

pub(super) struct Attempt {
    pub colors: usize,
    kernel: Kernel,
    /// The colors of the components that are done. Elsewhere they are the best coloring's.
    coloring: Vec<u32>,
    current: Option<Component>,
    /// What is known without any search.
    shape: Option<Witness<usize>>,
}

struct Component {
    vertices: Vec<usize>,
    graph: Neighbors,
    tabu: Tabu,
    evict: Evict,
    encoding: Encoding,
    classes: Classes,
}

impl Attempt {
    pub fn new(
        graph: &Neighbors,
        colors: usize,
        bounds: &Bounds,
        may_dominate: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stopped> {
        let kernel = Kernel::of(graph, colors, may_dominate, meter)?;
        let mut attempt =
            Self { colors, kernel, coloring: bounds.colors.clone(), current: None, shape: None };
        attempt.next_component(graph, &Watch::new(meter.budget()));
        Ok(attempt)
    }

    /// Looks for a Mycielski subgraph that settles the attempt without a search.
    pub fn look_for_shape(&mut self, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        if let Some(Component { vertices, graph, .. }) = &self.current {
            let shape = shapes::mycielski(graph, meter)?.filter(|it| it.colors() > self.colors);
            self.shape = shape.map(|witness| witness.named(vertices));
        }
        Ok(())
    }

    pub fn is_reduced(&self) -> bool {
        !self.kernel.removed.is_empty()
    }

    /// Each engine with its share of a round. Local search is likeliest to succeed near the best
    /// coloring, and a proof near the lower bound.
    pub fn engines(
        &mut self,
        aim: Aim,
        work: u64,
    ) -> impl Iterator<Item = (&mut dyn Engine, &Neighbors, u64)> {
        self.current.iter_mut().flat_map(
            move |Component { graph, tabu, evict, encoding, classes, .. }| {
                let (local, proving) = (
                    work / (1 + aim.below).pow(2),
                    work / (1 + aim.above).pow(2) / (1 + aim.below / 2),
                );
                let shares: [(&mut dyn Engine, _); 4] =
                    [(tabu, local), (evict, local), (encoding, 2 * proving), (classes, work / 2)];
                shares.map(|(engine, work)| (engine, &*graph, work))
            },
        )
    }

    /// What a finding about the current component says of the whole graph.
    pub fn conclude(
        &mut self,
        finding: Option<Finding>,
        graph: &Neighbors,
        watch: &Watch<'_>,
    ) -> Option<Finding> {
        if let Some(witness) = self.shape.take() {
            return Some(Finding::Bound(witness));
        }
        match finding {
            Some(Finding::Coloring(colors)) => {
                let vertices = self.current.take()?.vertices;
                self.adopt(&vertices, &colors);
                self.next_component(graph, watch);
            }
            Some(_) => return Some(Finding::Bound(Witness::Exhausted(self.colors))),
            None => {}
        }
        self.current
            .is_none()
            .then(|| Finding::Coloring(self.kernel.extend(graph, self.coloring.clone())))
    }

    /// Takes over the colors of a component that is done.
    fn adopt(&mut self, vertices: &[usize], colors: &[u32]) {
        for (&vertex, &color) in vertices.iter().zip(colors) {
            self.coloring[vertex] = color;
        }
    }

    fn next_component(&mut self, whole: &Neighbors, watch: &Watch<'_>) {
        while let Some(vertices) = self.kernel.components.pop() {
            let mut start = Vec::from_iter(vertices.iter().map(|&vertex| self.coloring[vertex]));
            let graph = whole.induced(&vertices);
            start = [heuristic::recolored(&graph, &start, watch), heuristic::color(&graph, watch)]
                .into_iter()
                .min_by_key(|it| peel::color_count(it))
                .unwrap_or(start);
            if peel::color_count(&start) <= self.colors {
                self.adopt(&vertices, &start);
                continue;
            }
            let (tabu, evict) = (Tabu::new(&start, self.colors), Evict::new(&start, self.colors));
            let (encoding, classes) =
                (Encoding::new(self.colors), Classes::new(&graph, self.colors));
            self.current = Some(Component { vertices, graph, tabu, evict, encoding, classes });
            return;
        }
    }
}
