//! Limits strike in the passes around a search too. These tests count bytes and looks, never time.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use graph_puzzles::euler::Goal;
use graph_puzzles::{LabeledGraph, chromatic, classic, coloring, dominoes, euler};
use search_core::internal::Random;
use search_core::{Limits, Stopped, Unsolved};

use crate::{Pair, labeled};

fn sparse_graph(order: usize, size: usize) -> Vec<Pair> {
    let mut random = Random::new(1);
    let pairs = std::iter::repeat_with(|| (random.index(order), random.index(order)));
    pairs.filter(|(a, b)| a != b).take(size).collect()
}

fn cancelled_after(looks: usize) -> Limits {
    let taken = AtomicUsize::new(0);
    Limits::new().cancel_when(move || taken.fetch_add(1, Relaxed) >= looks)
}

fn stop<T, Why>(outcome: Result<T, Unsolved<Why>>) -> Option<Stopped> {
    Unsolved::optional(outcome).err()
}

#[test]
fn a_graph_is_not_copied_past_the_memory_limit() {
    const LIMIT: usize = 200_000;
    let tiles = Vec::from_iter((0..100_000).map(|it| (it % 101, (it + 1) % 101)));
    let (graph, limits) = (labeled(101, &tiles), || Limits::new().memory(LIMIT));
    let (mut trails, mut chains) =
        (euler::Solver::new().limits(limits()), dominoes::Solver::new().limits(limits()));
    let used = allocation_counter::measure(|| {
        let stops = [
            stop(trails.solve(&graph, Goal::Path)),
            trails.count(&graph, Goal::Path).err(),
            trails.fewest_trails(&graph).err(),
            trails.solutions(&graph, Goal::Path).find_map(Result::err),
            stop(chains.solve(tiles.iter().copied())),
            // This iterator doesn't tell its length.
            chains.count(tiles.iter().copied().filter(|_| true)).err(),
            stop(coloring::Solver::new().limits(limits()).solve(&graph, 3)),
            chromatic::Solver::new().limits(limits()).count(&graph, 3).err(),
        ];
        assert_eq!(stops, [Some(Stopped::Memory); 8]);
    });
    assert!(used.bytes_max < LIMIT as u64, "{used:?}");
}

#[test]
fn long_counts_are_within_the_memory_limit() {
    const LIMIT: usize = 2 << 20;
    let thick_triangle = LabeledGraph::undirected([(0, 1), (1, 2), (2, 0)].repeat(6000));
    let mut solver = euler::Solver::new().limits(Limits::new().memory(LIMIT));
    let used = allocation_counter::measure(|| {
        assert_eq!(solver.count(&thick_triangle, Goal::Circuit), Err(Stopped::Memory));
    });
    assert!(used.bytes_max < LIMIT as u64, "{used:?}");
}

#[test]
fn a_coloring_is_proper_wherever_it_is_stopped() {
    let graph = labeled(4000, &sparse_graph(4000, 40_000));
    let mut counts = Vec::new();
    for looks in [0, 2, 4, 8, 12, 16, 24, 32, 64] {
        let best = coloring::Solver::new().limits(cancelled_after(looks)).minimize(&graph).unwrap();
        assert_eq!(
            (best.coloring().verify(&graph), best.witness().verify(&graph)),
            (Ok(()), Ok(()))
        );
        assert_eq!(best.color_count(), best.coloring().color_count());
        assert_eq!(best.stopped(), Some(Stopped::Cancelled));
        counts.push(best.color_count());
    }
    assert!(counts.is_sorted_by(|a, b| a >= b) && counts[0] < 16 && counts[8] < 10, "{counts:?}");
}

#[test]
fn a_longest_chain_is_right_wherever_it_is_stopped() {
    let tiles = sparse_graph(5000, 9000);
    for looks in [0, 1, 2, 3, 9] {
        let mut solver = dominoes::Solver::new().limits(cancelled_after(looks));
        let longest = solver.longest_chain(tiles.iter().copied()).unwrap();
        assert!(matches!(longest.chain().verify(&tiles), Err(dominoes::Flaw::Missed(_))));
        assert_eq!(longest.stopped(), Some(Stopped::Cancelled));
        // Each node is a pass over all tiles, so every few of them look at the limits.
        assert!(solver.stats().nodes() < 100, "{:?}", solver.stats());
    }
}

#[test]
fn a_polynomial_reports_its_progress() {
    let shares = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&shares);
    let limits = Limits::new().on_progress(move |done| heard.lock().unwrap().push(done.share()));
    chromatic::Solver::new().limits(limits).polynomial(&classic::grid(6, 6).unwrap()).unwrap();
    let shares = shares.lock().unwrap();
    assert!(shares.is_sorted() && shares.last() == Some(&1.0), "{shares:?}");
    assert!((0.3..0.7).contains(&shares[shares.len() / 2]), "{shares:?}");
}
