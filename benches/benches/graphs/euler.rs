//! Euler paths of random walks, against a bare Hierholzer on flat arrays.

use benches::{Race, is_selected};
use graph_puzzles::petgraph::graph::UnGraph;
use graph_puzzles::{dominoes, euler};
use search_core::internal::Random;

/// The edges of a closed walk, shuffled.
fn walk(order: usize, size: usize) -> Vec<(u32, u32)> {
    let mut random = Random::new(1);
    let stops = Vec::from_iter((0..size).map(|_| random.index(order) as u32));
    let mut edges = Vec::from_iter((0..size).map(|at| (stops[at], stops[(at + 1) % size])));
    random.shuffle(&mut edges);
    edges
}

/// The vertices of a circuit, with no checks.
fn bare(order: usize, edges: &[(u32, u32)]) -> Vec<u32> {
    let mut starts = vec![0_u32; order + 1];
    for &(a, b) in edges {
        starts[a as usize + 1] += 1;
        starts[b as usize + 1] += 1;
    }
    for vertex in 0..order {
        starts[vertex + 1] += starts[vertex];
    }
    let (mut next, mut exits) = (starts.clone(), vec![(0, 0); 2 * edges.len()]);
    for (edge, &(a, b)) in (0_u32..).zip(edges) {
        for (from, to) in [(a, b), (b, a)] {
            exits[next[from as usize] as usize] = (to, edge);
            next[from as usize] += 1;
        }
    }
    next.copy_from_slice(&starts);
    let (mut is_used, mut stack, mut circuit) =
        (vec![false; edges.len()], vec![edges[0].0], Vec::new());
    while let Some(at) = stack.last().map(|&at| at as usize) {
        if next[at] == starts[at + 1] {
            circuit.extend(stack.pop());
        } else {
            let (to, edge) = exits[next[at] as usize];
            next[at] += 1;
            if !std::mem::replace(&mut is_used[edge as usize], true) {
                stack.push(to);
            }
        }
    }
    circuit
}

fn ten_million() {
    const SIZE: usize = 10_000_000;
    let mut tiles = walk(SIZE / 10, SIZE);
    let graph = UnGraph::<(), ()>::from_edges(&tiles);
    let per_edge = |job: &dyn Fn() -> usize| {
        allocation_counter::measure(|| assert_eq!(job(), SIZE)).bytes_max as f64 / SIZE as f64
    };
    println!("ten million, bytes per edge");
    println!("  euler::path {:.1}", per_edge(&|| euler::path(&graph).unwrap().edges().len()));
    println!(
        "  dominoes::chain {:.1}",
        per_edge(&|| dominoes::chain(tiles.iter().copied()).unwrap().len())
    );
    tiles.push((u32::MAX, u32::MAX));
    Race::new("ten million tiles", 3)
        .rival("solving", || dominoes::chain(tiles[..SIZE].iter().copied()).is_ok())
        .rival("refusing, with one tile apart", || dominoes::chain(tiles.iter().copied()).is_err())
        .run();
}

fn main() {
    for order in [100, 100_000] {
        let edges = walk(order, 1_000_000);
        let graph = UnGraph::<(), ()>::from_edges(&edges);
        Race::new(format!("a million edges on {order} vertices"), 15)
            .rival("bare Hierholzer", || bare(order, &edges).len())
            .rival("euler::path", || euler::path(&graph).unwrap().vertices().len())
            .run();
    }
    for order in [100, 500_000].into_iter().filter(|_| is_selected("five million edges")) {
        let graph = UnGraph::<(), ()>::from_edges(walk(order, 5_000_000));
        let trail = euler::path(&graph).unwrap();
        Race::new(format!("five million edges on {order} vertices"), 3)
            .rival("euler::path", || euler::path(&graph).is_ok())
            .rival("Trail::verify", || trail.verify(&graph).is_ok())
            .rival("the first of euler::solutions", || {
                euler::solutions(&graph, euler::Goal::Path).next().is_some()
            })
            .run();
    }
    if is_selected("ten million tiles") {
        std::thread::Builder::new()
            .stack_size(256 << 10)
            .spawn(ten_million)
            .unwrap()
            .join()
            .unwrap();
    }
}
