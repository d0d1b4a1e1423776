//! The graph puzzles, against brute-force oracles and known values.

mod chromatic;
mod coloring;
mod dominoes;
mod euler;
mod formats;
mod kinds;
mod limits;
mod route;

use graph_puzzles::LabeledGraph;
use quickcheck::{Gen, QuickCheck, Testable};
use search_core::internal::Random;

fn check(cases: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(60, 3)).tests(cases).quickcheck(property);
}

type Pair = (usize, usize);

/// Vertex i is the graph's i-th.
fn labeled(order: usize, edges: &[Pair]) -> LabeledGraph<usize> {
    let mut graph = LabeledGraph::undirected([]).with_vertices(0..order);
    graph.extend(edges.iter().copied());
    graph
}

fn pairs(order: usize) -> impl Iterator<Item = Pair> {
    (0..order).flat_map(|b| (0..b).map(move |a| (a, b)))
}

fn random_graph(order: usize, percent: usize, random: &mut Random) -> Vec<Pair> {
    pairs(order).filter(|_| random.index(100) < percent).collect()
}

/// Up to `most` edges on up to `order` vertices. Half of the time they are a shuffled walk.
fn multigraph(seed: u64, order: usize, most: usize) -> Vec<Pair> {
    let mut random = Random::new(seed);
    let (order, size, is_walk) =
        (1 + random.index(order), random.index(most + 1), random.index(2) == 0);
    let ends = Vec::from_iter((0..=2 * size).map(|_| random.index(order)));
    let mut edges = Vec::from_iter(
        ends.windows(2).step_by(if is_walk { 1 } else { 2 }).take(size).map(|it| (it[0], it[1])),
    );
    random.shuffle(&mut edges);
    edges
}

/// Every trail, of any length, as its vertices and its edges.
fn all_trails(edges: &[Pair], is_directed: bool) -> Vec<(Vec<usize>, Vec<usize>)> {
    let starts = std::collections::BTreeSet::from_iter(edges.iter().flat_map(|&(a, b)| [a, b]));
    let mut trails = Vec::from_iter(starts.into_iter().map(|start| (vec![start], Vec::new())));
    let mut next = 0;
    while let Some((vertices, used)) = trails.get(next).cloned() {
        let at = vertices[used.len()];
        for (edge, &(a, b)) in edges.iter().enumerate().filter(|(edge, _)| !used.contains(edge)) {
            if a == at || b == at && !is_directed {
                trails
                    .push(([&vertices[..], &[a + b - at]].concat(), [&used[..], &[edge]].concat()));
            }
        }
        next += 1;
    }
    trails
}

/// Checks a value's JSON both ways, and that it is refused after any of the `breaks`.
#[cfg(feature = "serde")]
fn assert_stored<T>(value: &T, stored: &str, breaks: &[(&str, &str)])
where
    T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug,
{
    assert_eq!(serde_json::to_string(value).unwrap(), stored);
    assert_eq!(&serde_json::from_str::<T>(stored).unwrap(), value);
    for (good, bad) in breaks {
        assert!(serde_json::from_str::<T>(&stored.replace(good, bad)).is_err(), "{bad}");
    }
}
