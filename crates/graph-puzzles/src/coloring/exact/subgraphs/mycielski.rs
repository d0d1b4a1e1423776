//! Finding a generalized Mycielski subgraph, which needs many colors although it has no large
//! clique.

use std::cmp::Reverse;

use search_core::Stopped;

use crate::coloring::Mycielski;
use crate::coloring::exact::subgraphs::cliques::Cliques;
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Pace, Watch};

/// The edges to look at in search of one step's apex.
const EFFORT: usize = 20_000_000;
const UNREACHED: usize = usize::MAX;

/// Undoes Mycielski's construction from the top, for as long as some vertex is an apex. Each step at
/// least halves the graph, which bounds the recursion.
pub(in crate::coloring::exact) fn find(
    graph: &Neighbors,
    watch: &Watch<'_>,
) -> Result<Option<Mycielski<usize>>, Stopped> {
    let search = ConeSearch { graph, depths: vec![UNREACHED; graph.order()], effort: 0, watch };
    let Some(cone) = search.largest()? else { return Ok(None) };
    let base = graph.induced(&cone.layers[0], watch)?;
    let mut inner = if let Some(inner) = find(&base, watch)? {
        inner
    } else {
        let clique = Cliques::new(&base, watch)?.best;
        Mycielski { clique_size: clique.len(), layers: Vec::new(), vertices: clique }
    };
    let copies = cone.layers.iter().flat_map(|layer| inner.vertices.iter().map(|&it| layer[it]));
    inner.vertices = copies.chain([cone.apex]).collect();
    inner.layers.push(cone.layers.len() - 1);
    Ok(Some(inner))
}

struct Cone {
    /// The base in order, and then its copies in each layer.
    layers: Vec<Vec<usize>>,
    apex: usize,
}

/// Seen from an apex, the layers are those of a breadth-first search, and the base is the first that
/// has an edge.
struct ConeSearch<'a> {
    graph: &'a Neighbors,
    /// From the current apex.
    depths: Vec<usize>,
    effort: usize,
    watch: &'a Watch<'a>,
}

impl ConeSearch<'_> {
    /// The cone with the largest base.
    fn largest(mut self) -> Result<Option<Cone>, Stopped> {
        let (graph, mut best, mut best_size) = (self.graph, None, 0);
        let mut apexes = Vec::from_iter(0..graph.order());
        apexes.sort_by_key(|&apex| Reverse(graph[apex].len()));
        for apex in apexes {
            if self.effort > EFFORT || best_size >= graph[apex].len() {
                break;
            }
            let (rings, has_edge) = self.rings_around(apex)?;
            if let [_, _, .., base, _] = &rings[..]
                && has_edge
                && base.len() > best_size
                && let Some(layers) = self.copies(base)?
            {
                (best, best_size) = (Some(Cone { layers, apex }), base.len());
            }
            rings.iter().flatten().for_each(|&vertex| self.depths[vertex] = UNREACHED);
        }
        Ok(best)
    }

    /// The vertices at each depth, and whether the last ring but one has an edge. No earlier one has.
    fn rings_around(&mut self, apex: usize) -> Result<(Vec<Vec<usize>>, bool), Stopped> {
        let (graph, mut rings, mut has_edge) = (self.graph, vec![vec![apex]], false);
        self.depths[apex] = 0;
        while !has_edge
            && let Some(ring) =
                rings.last().filter(|it| (1..=graph[apex].len()).contains(&it.len()))
        {
            let mut next = Vec::new();
            for &vertex in ring {
                self.spend(graph[vertex].len())?;
                for neighbor in graph.of_vertex(vertex) {
                    has_edge |= self.depths[neighbor] == rings.len() - 1;
                    if self.depths[neighbor] == UNREACHED {
                        self.depths[neighbor] = rings.len();
                        next.push(neighbor);
                    }
                }
            }
            rings.push(next);
        }
        Ok((rings, has_edge))
    }

    /// The base, and a copy of it at each lesser depth down to 1.
    fn copies(&mut self, base: &[usize]) -> Result<Option<Vec<Vec<usize>>>, Stopped> {
        let mut layers = vec![base.to_vec()];
        layers[0].sort_unstable();
        let inner = self.graph.induced(&layers[0], self.watch)?;
        for depth in (1..self.depths[base[0]]).rev() {
            let (before, mut layer) = (&layers[layers.len() - 1], Vec::new());
            for vertex in 0..base.len() {
                let neighbors = Vec::from_iter(inner.of_vertex(vertex).map(|it| before[it]));
                let Some(copy) = self.common_neighbor(&neighbors, depth)? else { return Ok(None) };
                layer.push(copy);
            }
            layers.push(layer);
        }
        Ok(Some(layers))
    }

    /// Of several, the one of least degree: another is probably some other vertex's copy.
    fn common_neighbor(&mut self, of: &[usize], depth: usize) -> Result<Option<usize>, Stopped> {
        let (graph, mut fitting) = (self.graph, Vec::new());
        for candidate in of.iter().take(1).flat_map(|&first| graph.of_vertex(first)) {
            if self.depths[candidate] == depth {
                let joined = of.iter().take_while(|&&it| graph.are_joined(candidate, it)).count();
                self.spend(4 * of.len().min(joined + 1))?;
                fitting.extend((joined == of.len()).then_some(candidate));
            }
        }
        Ok(fitting.into_iter().min_by_key(|&it| graph[it].len()))
    }

    fn spend(&mut self, effort: usize) -> Result<(), Stopped> {
        self.effort += effort;
        self.watch.step(effort)
    }
}
