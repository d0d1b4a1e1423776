//! Every kind of graph gives the same answers.

use std::collections::BTreeSet;
use std::fmt::Debug;

use graph_puzzles::euler::{self, Goal, Trail};
use graph_puzzles::{AnyGraph, LabeledGraph, classic, coloring, properties};
use petgraph::csr::Csr;
use petgraph::graph::NodeIndex;
use petgraph::graphmap::GraphMap;
use petgraph::matrix_graph::MatrixGraph;
use petgraph::stable_graph::StableGraph;
use petgraph::visit::{EdgeFiltered, NodeFiltered};
use petgraph::{Directed, EdgeType, Graph, Undirected};

use crate::{Pair, check, multigraph};

const ORDER: usize = 5;

fn facts(graph: impl AnyGraph) -> [bool; 5] {
    use properties::{is_bipartite, is_complete, is_connected, is_regular, is_simple};
    [
        is_simple(graph),
        is_regular(graph),
        is_complete(graph),
        is_connected(graph),
        is_bipartite(graph),
    ]
}

fn answers(graph: impl AnyGraph<Edge: Ord + Debug>) -> impl PartialEq + Debug + 'static {
    let trails = euler::fewest_trails(graph).unwrap();
    Trail::verify_cover(&trails, graph).unwrap();
    let path =
        euler::path(graph).ok().map(|trail| (trail.edges().len(), trail.verify(graph).is_ok()));
    let colors = coloring::minimize(graph)
        .ok()
        .map(|best| (best.color_count(), best.coloring().verify(graph).is_ok()));
    format!("{:?}", (colors, facts(graph), trails.len(), path, euler::count(graph, Goal::Path)))
}

fn assert_all_agree<Kind: EdgeType>(edges: &[Pair]) {
    let labeled = |edges: &[Pair]| {
        LabeledGraph::<_, Kind>::from_iter(edges.iter().copied()).with_vertices(0..ORDER)
    };
    let expected = format!("{:?}", answers(&labeled(edges)));
    let same = |found: &dyn Debug, expected: &str| assert_eq!(format!("{found:?}"), expected);
    same(&answers(&labeled(edges).into_petgraph()), &expected);

    // Every other vertex is an extra one, to be removed or filtered out.
    let mut padded = Graph::<(), bool, Kind>::default();
    let nodes = Vec::from_iter((0..2 * ORDER).map(|_| padded.add_node(())));
    for &(a, b) in edges {
        padded.add_edge(nodes[2 * a + 1], nodes[2 * b], false);
        padded.add_edge(nodes[2 * a + 1], nodes[2 * b + 1], true);
    }
    let is_real = |node: NodeIndex| node.index() % 2 == 1;
    same(&answers(&NodeFiltered::from_fn(&padded, is_real)), &expected);
    let mut stable = StableGraph::from(padded);
    stable.retain_nodes(|_, node| is_real(node));
    same(&answers(&stable), &expected);
    stable.add_edge(nodes[1], nodes[3], false);
    same(&answers(&EdgeFiltered::from_fn(&stable, |edge| *edge.weight())), &expected);

    // These kinds have no parallel edges.
    let key = |&(a, b): &Pair| if Kind::is_directed() { (a, b) } else { (a.max(b), a.min(b)) };
    let edges = Vec::from_iter(BTreeSet::from_iter(edges.iter().map(key)));
    let (mut map, mut csr) =
        (GraphMap::<_, (), Kind>::new(), Csr::<(), (), Kind>::with_nodes(ORDER));
    let mut matrix = MatrixGraph::<(), (), std::hash::RandomState, Kind>::with_capacity(1);
    let cells = Vec::from_iter((0..=ORDER).map(|_| matrix.add_node(())));
    matrix.add_edge(cells[0], cells[1], ());
    matrix.remove_node(cells[0]);
    for vertex in 0..ORDER {
        map.add_node(vertex);
    }
    for &(a, b) in &edges {
        map.add_edge(a, b, ());
        csr.add_edge(a as u32, b as u32, ());
        matrix.add_edge(cells[a + 1], cells[b + 1], ());
    }
    let expected = format!("{:?}", answers(&labeled(&edges)));
    same(&answers(&map), &expected);
    same(&answers(&csr), &expected);
    same(&answers(&matrix), &expected);
}

#[test]
fn petgraphs_agree_with_labeled_pairs() {
    fn property(seed: u64) {
        assert_all_agree::<Undirected>(&multigraph(seed, ORDER, 9));
        assert_all_agree::<Directed>(&multigraph(seed, ORDER, 9));
    }
    check(200, property as fn(u64));
}

#[test]
fn classic_graphs_have_their_known_sizes_and_properties() {
    for (graph, size, expected) in [
        (classic::complete(0), (0, 0), [true; 5]),
        (classic::complete(5), (5, 10), [true, true, true, true, false]),
        (classic::cycle(1), (1, 1), [false, true, true, true, false]),
        (classic::cycle(2), (2, 2), [false, true, true, true, true]),
        (classic::cycle(6), (6, 6), [true, true, false, true, true]),
        (classic::grid(3, 4), (12, 17), [true, false, false, true, true]),
        (classic::grid(usize::MAX, 0), (0, 0), [true; 5]),
        (classic::queens(8, 12), (96, 1368), [true, false, false, true, false]),
        (classic::mycielski(5), (23, 71), [true, false, false, true, false]),
        (Ok(classic::petersen()), (10, 15), [true, true, false, true, false]),
    ] {
        let graph = graph.unwrap();
        assert_eq!(((graph.node_count(), graph.edge_count()), facts(&graph)), (size, expected));
    }
    let edge_and_triangle = LabeledGraph::undirected([(0, 1), (2, 3), (3, 4), (4, 2)]);
    assert_eq!(facts(&edge_and_triangle), [true, false, false, false, false]);
    assert_eq!(facts(&LabeledGraph::directed([(0, 1), (1, 0)])), [true; 5]);
    for huge in [
        classic::complete(20_000),
        classic::cycle(usize::MAX),
        classic::queens(1000, 1000),
        classic::mycielski(usize::MAX),
    ] {
        assert!(huge.is_err());
    }
}

#[test]
fn cliques_make_a_simple_graph() {
    let graph = LabeledGraph::from_cliques(["abca", "", "cb", "dd", "e"].map(str::chars));
    let edges = [('a', 'b'), ('a', 'c'), ('b', 'c')];
    assert_eq!(graph, LabeledGraph::undirected(edges).with_vertices(['d', 'e']));
}
