//! Decides whether k colors suffice, by reducing the graph to its kernel and coloring one component
//! after another.

use search_core::{Budget, Meter, Stopped};

use super::Options;
use super::bounds::Bounds;
use super::encoding::Encoding;
use super::engine::{Finding, Turn};
use super::evict::Evict;
use super::fractional::Fractional;
use super::kernel::Kernel;
use super::subgraphs::mycielski;
use super::tabu::Tabu;
use crate::coloring::{Witness, heuristics::first_fit, heuristics::heuristic};
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Watch;

/// The kernel's tables and the colorings.
const BYTES_PER_VERTEX: usize = 48;
/// Up to this many colors, the clauses are short and the color classes are large. So clause learning
/// usually refutes them sooner than the fractional bound does.
const FEW_COLORS: usize = 7;

/// Where an attempt lies in the gap between the bounds.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// How many colors it is below the best coloring, less one.
    below: u64,
    /// How many it is above the lower bound.
    above: u64,
    /// How many it is above the largest clique.
    beyond_clique: u64,
    is_lowest: bool,
}

impl Aim {
    /// An attempt that `is_alone` has no other to leave the work to, wherever it lies.
    pub fn of(colors: usize, bounds: &Bounds, clique: usize, is_alone: bool) -> Self {
        let (below, above) = (bounds.upper - 1 - colors, colors - bounds.witness.colors());
        let (below, above) = if is_alone { (0, above.min(1)) } else { (below, above) };
        let (beyond_clique, is_lowest) =
            (colors.saturating_sub(clique) as u64, is_alone || above == 0);
        Self { below: below as u64, above: above as u64, beyond_clique, is_lowest }
    }
}

pub(super) struct Attempt<'a> {
    pub colors: usize,
    options: Options,
    whole: &'a Neighbors,
    kernel: Kernel,
    /// The colors of the components that are done. Elsewhere they are the best coloring's.
    coloring: Vec<u32>,
    current: Option<Component<'a>>,
    /// What is known without any search.
    shape: Option<Witness<usize>>,
    /// Holds the memory of all but the engines.
    meter: Meter<'a>,
}

struct Component<'a> {
    vertices: Vec<usize>,
    graph: Neighbors,
    tabu: Tabu,
    evict: Evict,
    encoding: Encoding<'a>,
    fractional: Fractional,
}

impl<'a> Attempt<'a> {
    pub fn new(
        whole: &'a Neighbors,
        colors: usize,
        bounds: &Bounds,
        may_dominate: bool,
        options: Options,
        budget: &'a Budget,
    ) -> Result<Self, Stopped> {
        let mut meter = budget.meter()?;
        meter.hold(whole.order().saturating_mul(BYTES_PER_VERTEX).saturating_add(whole.bytes()))?;
        let kernel = Kernel::of(whole, colors, may_dominate, &Watch::new(budget))?;
        let coloring = bounds.colors.clone();
        let mut attempt =
            Self { colors, options, whole, kernel, coloring, current: None, shape: None, meter };
        attempt.next_component()?;
        Ok(attempt)
    }

    /// Looks for a Mycielski subgraph that settles the attempt without a search.
    pub fn find_mycielski_subgraph(&mut self) -> Result<(), Stopped> {
        if let Some(Component { vertices, graph, .. }) = &self.current {
            let shape = mycielski::find(graph, &self.watch())?.map(Witness::Mycielski);
            self.shape = shape.filter(|it| it.colors() > self.colors).map(|it| it.named(vertices));
        }
        Ok(())
    }

    /// Takes over the linear program of an attempt with fewer colors, if that was about the same component.
    pub fn inherit(&mut self, earlier: Self) {
        if let Some((own, mut other)) = self.current.as_mut().zip(earlier.current)
            && earlier.colors < self.colors
            && own.vertices == other.vertices
        {
            other.fractional.raise(self.colors);
            own.fractional = other.fractional;
        }
    }

    pub fn is_reduced(&self) -> bool {
        !self.kernel.removed.is_empty()
    }

    /// Each engine with its share of a round. Local search is likeliest to succeed near the best
    /// coloring, and most of its share goes to the kind that has come nearer. A proof is likeliest near the
    /// lower bound, and clauses rarely give one far beyond a clique.
    pub fn turns(&mut self, aim: Aim, work: u64) -> Vec<Turn<'_>> {
        let Some(Component { graph, tabu, evict, encoding, fractional, .. }) = &mut self.current
        else {
            return Vec::new();
        };
        let local = work / (1 + aim.below).pow(2) / 2;
        let (for_tabu, for_evict) = match tabu.nearest {
            Some(clashes) if clashes < evict.nearest => (4 * local, local),
            Some(clashes) if clashes == evict.nearest => (2 * local, 2 * local),
            _ => (local, 3 * local),
        };
        let proving = work / (1 + aim.above).pow(2) / (1 + aim.below / 2);
        let bounding = work * u64::from(aim.is_lowest) * fractional.eighths(graph) / 8;
        let (proving, bounding) = if self.colors <= FEW_COLORS {
            (3 * proving, bounding / 16)
        } else {
            (2 * proving, bounding)
        };
        vec![
            Turn { engine: tabu, graph, work: for_tabu },
            Turn { engine: evict, graph, work: for_evict },
            Turn { engine: encoding, graph, work: proving / (1 + aim.beyond_clique / 5).pow(2) },
            Turn { engine: fractional, graph, work: bounding },
        ]
    }

    /// What a finding about the current component says of the whole graph.
    pub fn conclude(&mut self, finding: Option<Finding>) -> Result<Option<Finding>, Stopped> {
        if let Some(witness) = self.shape.take() {
            return Ok(Some(Finding::Bound(witness)));
        }
        match finding {
            Some(Finding::Coloring(colors)) => {
                if let Some(done) = self.current.take() {
                    self.adopt(&done.vertices, &colors);
                }
                self.next_component()?;
            }
            Some(Finding::Bound(witness)) => {
                return Ok(self
                    .current
                    .as_ref()
                    .map(|it| Finding::Bound(witness.named(&it.vertices))));
            }
            None => {}
        }
        if self.current.is_some() {
            return Ok(None);
        }
        let colors = self.kernel.extend(self.whole, self.coloring.clone(), &self.watch())?;
        Ok(Some(Finding::Coloring(colors)))
    }

    fn watch(&self) -> Watch<'a> {
        Watch::new(self.meter.budget())
    }

    /// Takes over the colors of a component that is done.
    fn adopt(&mut self, vertices: &[usize], colors: &[u32]) {
        for (&vertex, &color) in vertices.iter().zip(colors) {
            self.coloring[vertex] = color;
        }
    }

    /// Goes on to the next component that the heuristics can't color.
    fn next_component(&mut self) -> Result<(), Stopped> {
        let watch = &self.watch();
        while let Some(vertices) = self.kernel.components.pop() {
            let graph = self.whole.induced(&vertices, watch)?;
            let start = self.first_coloring(&vertices, &graph, watch)?;
            if first_fit::color_count(&start) <= self.colors {
                self.adopt(&vertices, &start);
                continue;
            }
            let Options { seed, is_logged, .. } = self.options;
            self.current = Some(Component {
                tabu: Tabu::new(&graph, &start, self.colors, seed),
                evict: Evict::new(&start, self.colors, seed),
                encoding: Encoding::new(self.colors, self.options, self.meter.budget())?,
                fractional: Fractional::new(graph.order(), self.colors, is_logged),
                vertices,
                graph,
            });
            break;
        }
        Ok(())
    }

    /// The better of a fresh coloring of a component, and the one that it has in the best so far.
    fn first_coloring(
        &self,
        vertices: &[usize],
        graph: &Neighbors,
        watch: &Watch<'_>,
    ) -> Result<Vec<u32>, Stopped> {
        let known = Vec::from_iter(vertices.iter().map(|&vertex| self.coloring[vertex]));
        let known = heuristic::recolored(graph, &known, watch)?;
        // The whole graph has had its fresh coloring.
        if graph.order() == self.whole.order() {
            return Ok(known);
        }
        let fresh = heuristic::color(graph, watch)?;
        Ok(std::cmp::min_by_key(known, fresh, |colors| first_fit::color_count(colors)))
    }
}
