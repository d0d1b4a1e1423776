//! Answers as pictures, in Graphviz's DOT language. Render one with `neato -Tsvg` or `dot -Tsvg`.
//!
//! Each function takes a `label` that names a vertex. Markup in a label stays text. The time is linear
//! in the size of the graph.

use std::collections::HashMap;
use std::fmt::Display;
use std::hash::Hash;

use indexmap::IndexSet;
use petgraph::EdgeType;
use search_core::internal::escape::{self, Dot};

use crate::AnyGraph;
use crate::coloring::Coloring;
use crate::euler::Trail;
use crate::graph::any;
use crate::route::{Cost, Network, Route};

const TAKEN: &str = r##"color="#2563c9" penwidth=1.6"##;
const REPEATED: &str = r##"color="#d9730d" penwidth=1.6"##;
const WRONG: &str = r##"color="#c9372c" penwidth=3"##;

/// A graph with each vertex filled in its color, whose number, counted from 1, is below the label.
///
/// A vertex with no color is dashed, and an edge between equal colors is red.
///
/// ```
/// use graph_puzzles::{LabeledGraph, coloring, dot};
///
/// let borders = LabeledGraph::undirected([("Chile", "Peru"), ("Peru", "Ecuador")]);
/// let picture = dot::coloring(&borders, &coloring::greedy(&borders)?, |&country| country);
/// assert!(picture.starts_with("graph {") && picture.contains("Ecuador"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn coloring<G: AnyGraph, L: Display>(
    graph: G,
    coloring: &Coloring<G::Vertex>,
    mut label: impl FnMut(&G::Vertex) -> L,
) -> String {
    let (mut picture, mut colors) = (Picture::new(G::Kind::is_directed()), Vec::new());
    for (index, vertex) in graph.vertex_ids().enumerate() {
        let (name, color) = (escape::printable(label(&vertex)), coloring.color(&vertex));
        match color {
            Some(color) => {
                let label = format_args!("{name}\n{}", color as u128 + 1);
                picture.vertex(
                    index,
                    label,
                    format_args!("fillcolor=\"{:.3} 0.38 1\"", hue(color)),
                );
            }
            None => picture.vertex(index, name, "style=dashed"),
        }
        colors.push(color);
    }
    for ([a, b], _) in graph.edge_list() {
        let is_clash = colors[a].is_some() && colors[a] == colors[b];
        picture.edge([a, b], if is_clash { WRONG } else { "" });
    }
    picture.finish()
}

/// Steps of the golden angle keep the first hues far apart, however many there are.
fn hue(color: usize) -> f64 {
    (0.58 + 0.381_966 * color as f64).fract()
}

/// A graph with the edges of a trail as arrows, numbered from 1. The trail's first vertex is green
/// with a double frame, and its last is orange, if that is another.
///
/// An edge that the trail doesn't use is dashed, and a step that the graph has no edge for is red.
///
/// ```
/// use graph_puzzles::petgraph::graph::UnGraph;
/// use graph_puzzles::{dot, euler};
///
/// let graph = UnGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 0), (2, 3)]);
/// let picture = dot::trail(&graph, &euler::path(&graph)?, |vertex| vertex.index());
/// assert!(picture.contains("2 -- 3 [label=4"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn trail<G: AnyGraph, L: Display>(
    graph: G,
    trail: &Trail<G::Vertex, G::Edge>,
    mut label: impl FnMut(&G::Vertex) -> L,
) -> String {
    let mut vertices = IndexSet::<_>::from_iter(graph.vertex_ids());
    let stops =
        Vec::from_iter(trail.vertices().iter().map(|it| vertices.insert_full(it.clone()).0));
    let mut picture = Picture::new(G::Kind::is_directed());
    picture.stops(vertices.iter(), trail.vertices(), &mut label);

    // Parallel edges look alike, so it is enough to know how many are left between two vertices.
    let key = |ends| any::key(G::Kind::is_directed(), ends);
    let mut unused = HashMap::<_, usize>::new();
    graph.edge_list().for_each(|(ends, _)| *unused.entry(key(ends)).or_default() += 1);
    let mut take = |ends| {
        let left = unused.get_mut(&key(ends));
        left.filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    };
    for (number, step) in (1_usize..).zip(stops.windows(2)) {
        let ends = [step[0], step[1]];
        let style = if take(ends) { TAKEN } else { WRONG };
        picture.edge(ends, format_args!("label={number} dir=forward {style}"));
    }
    for (ends, _) in graph.edge_list().filter(|&(ends, _)| take(ends)) {
        picture.edge(ends, "style=dashed");
    }
    picture.finish()
}

/// A network with each pass of a route as an arrow, numbered from 1. A pass that repeats an edge is orange, and an
/// edge that the route doesn't use is dashed. The ends look as they do for a [`trail`], and a step over an edge that
/// the network lacks is left out.
///
/// ```
/// use graph_puzzles::dot;
/// use graph_puzzles::route::{self, Ends, Network};
///
/// let lane = Network::undirected([("inn", "farm", 2)])?;
/// let picture = dot::route(&lane, &route::shortest(&lane, Ends::Closed)?, |&place| place);
/// assert!(picture.contains("1 -- 0 [label=2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn route<V: Eq, E: Copy + Eq + Hash, K: Cost, L: Display>(
    network: &Network<V, E, K>,
    route: &Route<V, E, K>,
    mut label: impl FnMut(&V) -> L,
) -> String {
    let Network { graph, vertices, edges, .. } = network;
    let mut picture = Picture::new(graph.is_directed);
    picture.stops(vertices.iter(), route.vertices(), &mut label);
    let positions: HashMap<E, usize> = edges.iter().copied().zip(0..).collect();
    let mut is_used = vec![false; edges.len()];
    for (number, (id, from)) in (1_usize..).zip(route.edges().iter().zip(route.vertices())) {
        let Some(&edge) = positions.get(id) else { continue };
        let [a, b] = graph.ends[edge].map(|it| it as usize);
        let style = if std::mem::replace(&mut is_used[edge], true) { REPEATED } else { TAKEN };
        let ends = if vertices[a] == *from { [a, b] } else { [b, a] };
        picture.edge(ends, format_args!("label={number} dir=forward {style}"));
    }
    for ((a, b), _) in graph.pairs().zip(is_used).filter(|it| !it.1) {
        picture.edge([a, b], "style=dashed");
    }
    picture.finish()
}

/// A graph's text so far. Vertices go by number, so that equal labels don't merge them.
struct Picture {
    text: String,
    connector: &'static str,
}

impl Picture {
    fn new(is_directed: bool) -> Self {
        let (keyword, connector) = if is_directed { ("digraph", "->") } else { ("graph", "--") };
        let mut picture = Self { text: format!("{keyword} {{\n"), connector };
        picture.line("graph", "overlap=scale splines=true");
        picture.line("node", r##"style=filled fillcolor="#f3f5f8" fontname="sans-serif""##);
        picture.line("edge", r##"color="#8a94a3" fontname="sans-serif""##);
        picture
    }

    /// All vertices, with the ends of a walk marked.
    fn stops<'a, V: Eq + 'a, L: Display>(
        &mut self,
        vertices: impl Iterator<Item = &'a V>,
        walk: &[V],
        mut label: impl FnMut(&V) -> L,
    ) {
        for (index, vertex) in vertices.enumerate() {
            let style = match Some(vertex) {
                stop if stop == walk.first() => r##"fillcolor="#d5f3df" peripheries=2"##,
                stop if stop == walk.last() => r##"fillcolor="#ffe0b8""##,
                _ => "",
            };
            self.vertex(index, label(vertex), style);
        }
    }

    fn vertex(&mut self, index: usize, label: impl Display, style: impl Display) {
        self.line(index, format_args!("label={} {style}", Dot(label)));
    }

    fn edge(&mut self, [a, b]: [usize; 2], style: impl Display) {
        let connector = self.connector;
        self.line(format_args!("{a} {connector} {b}"), style);
    }

    fn line(&mut self, subject: impl Display, attributes: impl Display) {
        let line = format!("  {subject} [{}]\n", attributes.to_string().trim_end());
        self.text += &line;
    }

    fn finish(self) -> String {
        self.text + "}\n"
    }
}
