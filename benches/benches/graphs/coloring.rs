//! The coloring heuristic against petgraph's, and the exact search on the DIMACS graphs.

use std::collections::BTreeSet;
use std::time::Duration;

use benches::{Race, data_path, is_selected};
use graph_puzzles::petgraph::algo::dsatur_coloring;
use graph_puzzles::petgraph::graph::UnGraph;
use graph_puzzles::{LabeledGraph, coloring, formats};
use search_core::Limits;
use search_core::internal::Random;

/// Each graph without its loops, in order of name.
fn dimacs() -> impl Iterator<Item = (String, LabeledGraph<String>)> {
    let mut paths =
        Vec::from_iter(data_path("dimacs").read_dir().unwrap().map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|it| it == "col"));
    paths.sort();
    paths.into_iter().map(|path| {
        let graph = formats::read(&std::fs::read(&path).unwrap()[..]).single().unwrap();
        (path.file_stem().unwrap().display().to_string(), graph.without_loops())
    })
}

fn main() {
    let mut random = Random::new(1);
    for order in [10_000, 100_000] {
        let pairs =
            std::iter::repeat_with(|| (random.index(order) as u32, random.index(order) as u32));
        let graph = UnGraph::<(), ()>::from_edges(pairs.filter(|(a, b)| a != b).take(1_000_000));
        Race::new(format!("heuristic, a million edges on {order} vertices"), 5)
            .rival("petgraph's dsatur_coloring", || dsatur_coloring(&graph).0.len())
            .rival("coloring::greedy", || coloring::greedy(&graph).unwrap().iter().count())
            .run();
    }
    let sizes = [(400, 20_000), (10_000, 100_000), (2_000, 1_000_000), (100_000, 1_000_000)];
    for (order, size) in sizes.into_iter().filter(|_| is_selected("edges of a simple graph")) {
        let pairs =
            std::iter::repeat_with(|| (random.index(order) as u32, random.index(order) as u32));
        let mut pairs =
            Vec::from_iter(BTreeSet::from_iter(pairs.filter(|(a, b)| a < b).take(size)));
        random.shuffle(&mut pairs);
        let (graph, race) = (
            UnGraph::<(), ()>::from_edges(&pairs),
            Race::new(format!("{} edges of a simple graph on {order} vertices", pairs.len()), 1),
        );
        #[cfg(feature = "peers")]
        let race = match order {
            // It would take many minutes.
            2_000 => race,
            _ => race.rival("rustworkx-core's Misra and Gries", || {
                rustworkx_core::coloring::misra_gries_edge_color(&graph).len()
            }),
        };
        race.rival("edges::greedy", || coloring::edges::greedy(&graph).unwrap().iter().len()).run();
    }
    if is_selected("heuristic, colors") {
        let counts = dimacs().map(|(_, graph)| {
            (
                coloring::greedy(&graph).unwrap().color_count(),
                dsatur_coloring(&graph.into_petgraph()).1,
            )
        });
        let (ours, theirs) =
            counts.fold((0, 0), |sums, (ours, theirs)| (sums.0 + ours, sums.1 + theirs));
        println!("heuristic, colors over the DIMACS graphs: {ours}, and {theirs} for petgraph");
    }
    if is_selected("exact") {
        let mut solver =
            coloring::Solver::new().limits(Limits::new().time(Duration::from_secs(10)));
        let (mut proved, mut colors) = (0, 0);
        for (name, graph) in dimacs() {
            let best = solver.minimize(&graph).unwrap();
            println!("  {name:<16}{:>4}{:>4}", best.lower_bound(), best.color_count());
            (proved, colors) = (proved + u32::from(best.is_optimal()), colors + best.color_count());
        }
        println!("exact: {proved} proved, {colors} colors");
    }
}
