//! Chromatic polynomials of the public graphs, and deletion and contraction with a cache as a baseline.

use std::time::{Duration, Instant};

use benches::{Race, data};
use graph_puzzles::chromatic::{self, Solver};
use graph_puzzles::petgraph::graph::UnGraph;
use rustc_hash::FxHashMap;
use search_core::internal::Random;

const GRAPHS: [&str; 12] = [
    "petersen",
    "dodecahedron",
    "sudoku-rank-2",
    "queen-4x4",
    "grid-6x6",
    "cubic-40",
    "random-20",
    "grid-8x8",
    "c60",
    "cubic-60",
    "queen-5x5",
    "grid-10x10",
];

fn edges(name: &str) -> Vec<(u32, u32)> {
    let text = data(&format!("polynomials/{name}.col"));
    let number = |word: &str| word.parse::<u32>().unwrap() - 1;
    let ends = text.lines().filter_map(|line| line.strip_prefix("e ")?.split_once(' '));
    ends.map(|(a, b)| (number(a), number(b))).collect()
}

/// The graphs that the baseline remembers, which take a few gigabytes.
const MOST_CACHED: usize = 3_000_000;

/// The baseline. It removes leaves and lone vertices, and otherwise an edge at the last vertex. To
/// its advantage, its coefficients wrap around at 128 bits.
struct Baseline {
    cache: FxHashMap<Vec<u128>, Vec<i128>>,
    deadline: Instant,
}

impl Baseline {
    fn run(edges: &[(u32, u32)], cap: Duration) -> Option<Vec<i128>> {
        let order =
            edges.iter().map(|&(a, b)| a.max(b) as usize + 1).max().filter(|&it| it <= 128)?;
        let mut graph = vec![0; order];
        for &(a, b) in edges {
            graph[a as usize] |= 1 << b;
            graph[b as usize] |= 1 << a;
        }
        Self { cache: FxHashMap::default(), deadline: Instant::now() + cap }.of(&graph)
    }

    fn of(&mut self, graph: &[u128]) -> Option<Vec<i128>> {
        let Some(last) = graph.len().checked_sub(1) else { return Some(vec![1]) };
        if let Some(known) = self.cache.get(graph) {
            return Some(known.clone());
        }
        if self.cache.len().is_multiple_of(1024) && Instant::now() > self.deadline {
            return None;
        }
        let (mut whole, less) = if let Some(leaf) = graph.iter().position(|it| it.count_ones() < 2)
        {
            let rest = self.of(&without(graph, leaf))?;
            ([&[0], &rest[..]].concat(), if graph[leaf] == 0 { Vec::new() } else { rest })
        } else {
            let (other, mut changed) = (graph[last].ilog2() as usize, graph.to_vec());
            changed[last] ^= 1 << other;
            changed[other] ^= 1 << last;
            let deleted = self.of(&changed)?;
            changed[other] |= changed[last];
            for row in changed.iter_mut().filter(|row| **row >> last & 1 == 1) {
                *row |= 1 << other;
            }
            (deleted, self.of(&without(&changed, last))?)
        };
        whole.iter_mut().zip(less).for_each(|(sum, term)| *sum = sum.wrapping_sub(term));
        if self.cache.len() == MOST_CACHED {
            self.cache.clear();
        }
        self.cache.insert(graph.to_vec(), whole.clone());
        Some(whole)
    }
}

fn without(graph: &[u128], gone: usize) -> Vec<u128> {
    let below = (1 << gone) - 1;
    let rows = graph[..gone].iter().chain(&graph[gone + 1..]);
    rows.map(|row| row & below | (row >> 1) & !below).collect()
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global().unwrap();
    for name in GRAPHS.into_iter().filter(|name| benches::is_selected(name)) {
        let edges = edges(name);
        let graph = UnGraph::<(), ()>::from_edges(&edges);
        let mut names = Vec::from_iter(0..graph.node_count() as u32);
        Random::new(1).shuffle(&mut names);
        let renumbered = UnGraph::<(), ()>::from_edges(
            edges.iter().map(|&(a, b)| (names[a as usize], names[b as usize])),
        );

        let mut polynomial = None;
        let memory =
            allocation_counter::measure(|| polynomial = chromatic::polynomial(&renumbered).ok());
        let polynomial = polynomial.unwrap();
        let printed = polynomial.coefficients().iter().rev().map(ToString::to_string);
        assert!(printed.eq(data(&format!("polynomials/{name}.poly")).split_whitespace()));

        Race::new(format!("{name}, {} MB", memory.bytes_max >> 20), 7)
            .rival("as numbered", || chromatic::polynomial(&graph).unwrap().at(4))
            .rival("renumbered", || chromatic::polynomial(&renumbered).unwrap().at(4))
            .rival("two threads", || Solver::new().parallel(true).polynomial(&graph).unwrap().at(4))
            .rival("only the count for 4 colors", || chromatic::count(&graph, 4).unwrap())
            .run();
        // The baseline gets 1.5 s, or just over 100 times as long as the library if that is more.
        let ours = benches::timed(|| chromatic::polynomial(&graph)).1;
        let cap = (105.0 * ours).max(1.5);
        match benches::timed(|| Baseline::run(&edges, Duration::from_secs_f64(cap))) {
            (Some(found), seconds) => {
                // The highest coefficients are small enough not to wrap.
                assert_eq!(
                    polynomial.coefficients().last_chunk::<9>().unwrap(),
                    found.last_chunk::<9>().unwrap()
                );
                println!(
                    "  {:<36}{:>12.3} ms{:>10.3}×",
                    "deletion and contraction",
                    1e3 * seconds,
                    ours / seconds
                );
            }
            (None, _) => println!("  deletion and contraction takes over {cap:.1} s"),
        }
    }
}
