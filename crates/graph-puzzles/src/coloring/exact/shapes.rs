//! Subgraphs without a large clique that still need many colors.

use search_core::Stopped;
use search_core::internal::Meter;

use super::cliques::Cliques;
use crate::coloring::{Mycielski, Witness};
use crate::graph::lists::Neighbors;
use crate::graph::pace::{Pace, Watch};

/// The edges to look at in search of one step's apex.
const EFFORT: usize = 20_000_000;
const UNREACHED: usize = usize::MAX;

/// An edge within one layer of a breadth-first tree closes an odd cycle.
pub(super) fn odd_cycle(graph: &Neighbors, watch: &Watch<'_>) -> Option<Vec<usize>> {
    let (mut depths, mut parents) = (vec![UNREACHED; graph.order()], vec![0; graph.order()]);
    for root in 0..graph.order() {
        let mut queue =
            std::collections::VecDeque::from_iter((depths[root] == UNREACHED).then_some(root));
        depths[root] = if queue.is_empty() { depths[root] } else { 0 };
        while let Some(vertex) = queue.pop_front() {
            watch.step(1 + graph[vertex].len()).ok()?;
            for neighbor in graph.of_vertex(vertex) {
                if depths[neighbor] == UNREACHED {
                    (depths[neighbor], parents[neighbor]) = (depths[vertex] + 1, vertex);
                    queue.push_back(neighbor);
                } else if depths[neighbor] == depths[vertex] {
                    let (mut up, mut down, mut pair) = (Vec::new(), Vec::new(), (vertex, neighbor));
                    while pair.0 != pair.1 {
                        up.push(pair.0);
                        down.push(pair.1);
                        pair = (parents[pair.0], parents[pair.1]);
                    }
                    return Some(
                        up.into_iter().chain([pair.0]).chain(down.into_iter().rev()).collect(),
                    );
                }
            }
        }
    }
    None
}

/// Undoes Mycielski's construction from the top, for as long as some vertex is an apex. Each step at
/// least halves the graph, which bounds the recursion.
pub(super) fn mycielski(
    graph: &Neighbors,
    meter: &mut Meter<'_>,
) -> Result<Option<Witness<usize>>, Stopped> {
    let Some(cone) = find_cone(graph, meter)? else { return Ok(None) };
    let base = graph.induced(&cone.layers[0]);
    let mut inner = if let Some(Witness::Mycielski(inner)) = mycielski(&base, meter)? {
        inner
    } else {
        let clique = Cliques::new(&base, &Watch::new(meter.budget())).best;
        Mycielski { clique_size: clique.len(), layers: Vec::new(), vertices: clique }
    };
    let copies = cone.layers.iter().flat_map(|layer| inner.vertices.iter().map(|&it| layer[it]));
    inner.vertices = copies.chain([cone.apex]).collect();
    inner.layers.push(cone.layers.len() - 1);
    Ok(Some(Witness::Mycielski(inner)))
}

struct Cone {
    /// The base in order, and then its copies in each layer.
    layers: Vec<Vec<usize>>,
    apex: usize,
}

/// Seen from an apex, the layers are those of a breadth-first search, and the base is the first that
/// has an edge. The cone with the largest base wins.
fn find_cone(graph: &Neighbors, meter: &mut Meter<'_>) -> Result<Option<Cone>, Stopped> {
    let (mut depths, mut effort, mut best) = (vec![UNREACHED; graph.order()], 0, None::<Cone>);
    let (mut apexes, watch) = (Vec::from_iter(0..graph.order()), &Watch::new(meter.budget()));
    apexes.sort_by_key(|&apex| std::cmp::Reverse(graph[apex].len()));
    for apex in apexes {
        if effort > EFFORT
            || best.as_ref().is_some_and(|it| it.layers[0].len() >= graph[apex].len())
        {
            break;
        }
        let (mut rings, mut has_edge) = (vec![vec![apex]], false);
        depths[apex] = 0;
        while !has_edge
            && let Some(ring) =
                rings.last().filter(|it| (1..=graph[apex].len()).contains(&it.len()))
        {
            let mut next = Vec::new();
            for neighbor in ring.iter().flat_map(|&vertex| graph.of_vertex(vertex)) {
                effort += 1;
                has_edge |= depths[neighbor] == rings.len() - 1;
                if depths[neighbor] == UNREACHED {
                    depths[neighbor] = rings.len();
                    next.push(neighbor);
                }
            }
            rings.push(next);
        }
        let base = rings.len() - 2;
        if has_edge
            && base >= 2
            && best.as_ref().is_none_or(|it| it.layers[0].len() < rings[base].len())
        {
            best = copies(graph, &rings[base], &depths, &mut effort, watch)
                .map(|layers| Cone { layers, apex })
                .or(best);
        }
        rings.iter().flatten().for_each(|&vertex| depths[vertex] = UNREACHED);
        meter.tick(1)?;
    }
    Ok(best)
}

/// The base, and a copy of it at each lesser depth down to 1.
fn copies(
    graph: &Neighbors,
    base: &[usize],
    depths: &[usize],
    effort: &mut usize,
    watch: &Watch<'_>,
) -> Option<Vec<Vec<usize>>> {
    let mut layers = vec![base.to_vec()];
    layers[0].sort_unstable();
    let inner = graph.induced(&layers[0]);
    for depth in (1..depths[base[0]]).rev() {
        let before = layers.last()?;
        let copy = |vertex: usize| {
            watch.step(1 + inner[vertex].len()).ok()?;
            let neighbors = || inner.of_vertex(vertex).map(|it| before[it]);
            let candidates = graph.of_vertex(neighbors().next()?).filter(|&it| depths[it] == depth);
            let fitting = candidates.filter(|&it| {
                neighbors().inspect(|_| *effort += 4).all(|to| graph.are_joined(it, to))
            });
            // A candidate with more neighbors is probably another vertex's copy.
            fitting.min_by_key(|&it| graph[it].len())
        };
        layers.push((0..base.len()).map(copy).collect::<Option<_>>()?);
    }
    Some(layers)
}
