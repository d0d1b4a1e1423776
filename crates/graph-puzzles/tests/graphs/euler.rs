use std::collections::{BTreeMap, BTreeSet};

use graph_puzzles::euler::{self, Flaw, Goal, Reason, Solver, Trail};
use graph_puzzles::{LabeledGraph, classic};
use petgraph::graph::UnGraph;
use petgraph::{Directed, EdgeType, Undirected};
use search_core::internal::Random;
use search_core::{Integer, Limits, Stopped, Unsolved};

use crate::{Pair, all_trails, check, multigraph};

fn assert_agrees<Kind: EdgeType>(edges: &[Pair]) {
    let graph = LabeledGraph::<_, Kind>::from_iter(edges.iter().copied()).with_vertices(0..2);
    let mut full = all_trails(edges, Kind::is_directed());
    full.retain(|(_, used)| used.len() == edges.len());
    for goal in
        [Goal::Path, Goal::Circuit, Goal::PathFrom(0), Goal::PathFrom(1), Goal::CircuitFrom(1)]
    {
        let meets_goal = |(vertices, _): &(Vec<usize>, _)| match goal {
            Goal::Path => true,
            Goal::Circuit => vertices.first() == vertices.last(),
            Goal::PathFrom(start) => vertices[0] == start,
            _ => vertices[0] == 1 && vertices.last() == Some(&1),
        };
        let mut truth = BTreeSet::from_iter(full.iter().filter(|it| meets_goal(it)).cloned());
        truth.extend(edges.is_empty().then(Default::default));
        let parts = |trail: Trail<_, _>| (trail.vertices().to_vec(), trail.edges().to_vec());

        assert_eq!(euler::check(&graph, goal).is_ok(), !truth.is_empty());
        match euler::solve(&graph, goal) {
            Ok(trail) => assert!(trail.verify(&graph).is_ok() && truth.contains(&parts(trail))),
            Err(_) => assert!(truth.is_empty()),
        }
        let sequences = BTreeSet::from_iter(truth.iter().map(|(vertices, _)| vertices.clone()));
        let mut solver = Solver::new().by_vertices(true);
        let mut listed =
            Vec::from_iter(solver.solutions(&graph, goal).map(|it| parts(it.unwrap()).0));
        listed.sort();
        assert_eq!(solver.count(&graph, goal), Ok(sequences.len().into()), "{goal:?}");
        assert_eq!(listed, Vec::from_iter(sequences));

        truth.retain(|(_, used)| {
            goal != Goal::Circuit || used.first().is_none_or(|&edge| edge == 0)
        });
        let mut listed =
            Vec::from_iter(euler::solutions(&graph, goal).map(|it| parts(it.unwrap())));
        listed.sort();
        assert_eq!(euler::count(&graph, goal), Ok(truth.len().into()), "{goal:?}");
        assert_eq!(listed, Vec::from_iter(truth));
    }
}

#[test]
fn small_multigraphs_agree_with_brute_force() {
    fn property(seed: u64) {
        assert_agrees::<Undirected>(&multigraph(seed, 5, 7));
        assert_agrees::<Directed>(&multigraph(seed, 5, 7));
    }
    check(400, property as fn(u64));
}

#[test]
fn counts_of_larger_graphs_agree_with_listing() {
    fn assert_counts<Kind: EdgeType>(edges: Vec<Pair>) {
        let (graph, mut solver) =
            (LabeledGraph::<_, Kind>::from_iter(edges), Solver::new().by_vertices(true));
        let count = solver.count(&graph, Goal::Path).unwrap();
        assert!(count > 20_000 || count == solver.solutions(&graph, Goal::Path).count());
    }
    fn property(seed: u64) {
        assert_counts::<Undirected>(multigraph(seed, 12, 18));
        assert_counts::<Directed>(multigraph(seed, 12, 28));
    }
    check(100, property as fn(u64));
}

#[test]
fn no_fewer_trails_cover_the_edges() {
    fn assert_fewest<Kind: EdgeType>(edges: &[Pair]) {
        let trails = all_trails(edges, Kind::is_directed());
        let sets = BTreeSet::from_iter(
            trails.iter().map(|(_, used)| used.iter().map(|it| 1 << it).sum::<usize>()),
        );
        let mut fewest = vec![0];
        for all in 1..1 << edges.len() {
            let ways = sets
                .iter()
                .filter(|&&set| set != 0 && set & !all == 0)
                .map(|set| 1 + fewest[all ^ set]);
            fewest.push(ways.min().unwrap());
        }
        let graph = LabeledGraph::<_, Kind>::from_iter(edges.iter().copied());
        let cover = euler::fewest_trails(&graph).unwrap();
        assert_eq!(
            (Some(cover.len()), Trail::verify_cover(&cover, &graph)),
            (fewest.pop(), Ok(()))
        );
    }
    fn property(seed: u64) {
        assert_fewest::<Undirected>(&multigraph(seed, 8, 7));
        assert_fewest::<Directed>(&multigraph(seed, 8, 7));
    }
    check(200, property as fn(u64));
}

#[test]
fn counts_match_the_published_ones() {
    // OEIS A135388.
    for (order, count) in [(3, 2_u64), (5, 264), (7, 129_976_320), (9, 911_520_057_021_235_200)] {
        assert_eq!(
            euler::count(&classic::complete(order).unwrap(), Goal::Circuit),
            Ok(count.into())
        );
    }
    // There are 2^(2^(n − 1) − n) binary de Bruijn sequences of order n.
    let de_bruijn = LabeledGraph::directed((0..512).map(|word| (word / 2, word % 256)));
    assert_eq!(euler::count(&de_bruijn, Goal::Circuit), Ok(Integer::from(2).pow(256 - 9)));
    assert_eq!(euler::count(&classic::cycle(20_000).unwrap(), Goal::Path), Ok(40_000.into()));
}

#[test]
fn samples_are_uniform_and_pinned() {
    for (dna, sequences) in [("ACCCACGATGATG", 27), ("ACAGCGA", 18)] {
        let pairs = LabeledGraph::directed(dna.chars().zip(dna.chars().skip(1)));
        assert_eq!(Solver::new().by_vertices(true).count(&pairs, Goal::Path), Ok(sequences.into()));
        let (mut solver, mut tally) = (Solver::new().seed(1), BTreeMap::new());
        for _ in 0..400 * sequences {
            let trail = solver.sample(&pairs, Goal::Path).unwrap();
            trail.verify(&pairs).unwrap();
            *tally.entry(trail.to_string()).or_insert(0) += 1;
        }
        assert!(
            tally.len() == sequences && tally.values().all(|count| (320..480).contains(count)),
            "{tally:?}"
        );
    }
    let de_bruijn = LabeledGraph::directed((0..16).map(|word| (word / 2, word % 8)));
    assert_eq!(
        Solver::new().seed(5).sample(&de_bruijn, Goal::Path).unwrap().to_string(),
        "3 6 5 3 7 7 6 4 0 0 1 2 5 2 4 1 3"
    );
}

#[test]
fn every_refusal_has_its_reason() {
    fn why<T: std::fmt::Debug, Why>(outcome: Result<T, Unsolved<Why>>) -> Why {
        let Err(Unsolved::Impossible(why)) = outcome else { panic!("it wasn't refused") };
        why
    }
    let undirected = |edges: &[Pair]| LabeledGraph::undirected(edges.iter().copied());
    let triangle = undirected(&[(0, 1), (1, 2), (2, 0)]).with_vertices([9]);
    assert!(euler::circuit(&triangle).unwrap().is_closed());
    assert_eq!(why(euler::solve(&triangle, Goal::PathFrom(9))), Reason::WrongStart(9));
    assert_eq!(why(euler::solve(&triangle, Goal::PathFrom(8))), Reason::UnknownStart(8));

    let two_triangles = undirected(&[(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)]);
    assert_eq!(why(euler::path(&two_triangles)), Reason::Disconnected(0, 3));
    assert_eq!(why(euler::path(&undirected(&[(0, 0), (1, 1)]))), Reason::Disconnected(0, 1));
    assert_eq!(euler::path(&undirected(&[(0, 0), (0, 1)])).unwrap().vertices(), [0, 0, 1]);
    assert_eq!(
        why(euler::path(&LabeledGraph::directed([(0, 1), (1, 2), (0, 2)]))),
        Reason::Unbalanced(vec![0, 2])
    );

    let two_loops = LabeledGraph::directed([(1, 2), (2, 1), (2, 3), (3, 4), (4, 3)]);
    assert_eq!(euler::path(&two_loops).unwrap().vertices(), [2, 1, 2, 3, 4, 3]);
    assert_eq!(why(euler::solve(&two_loops, Goal::PathFrom(4))), Reason::WrongStart(4));

    let city = classic::konigsberg();
    assert_eq!(why(euler::path(&city)), Reason::OddVertices(city.node_indices().collect()));
    assert_eq!(euler::fewest_trails(&city).unwrap().len(), 2);
    for edgeless in [undirected(&[]), undirected(&[]).with_vertices([1, 2])] {
        assert_eq!(euler::circuit(&edgeless).unwrap().vertices(), [0; 0]);
    }
}

#[test]
fn verify_finds_each_flaw() {
    let graph = LabeledGraph::directed([(0, 1), (1, 2)]);
    let trail = euler::path(&graph).unwrap();
    assert_eq!(trail.verify(&LabeledGraph::directed([(0, 1), (2, 1)])), Err(Flaw::WrongEnds(1)));
    assert_eq!(
        trail.verify(&LabeledGraph::directed([(0, 1), (1, 2), (1, 2)])),
        Err(Flaw::Missed(2))
    );
    assert_eq!(Trail::verify_cover(&[trail.clone(), trail], &graph), Err(Flaw::Repeated(0)));
}

#[test]
fn limits_stop_every_call() {
    let graph = classic::complete(15).unwrap();
    let mut solver = Solver::new().limits(Limits::new().nodes(50));
    assert_eq!(solver.solve(&graph, Goal::Path), Err(Unsolved::Stopped(Stopped::Nodes)));
    assert_eq!(solver.count(&graph, Goal::Path), Err(Stopped::Nodes));
    assert_eq!(Vec::from_iter(solver.solutions(&graph, Goal::Path)), [Err(Stopped::Nodes)]);

    let mut solver = Solver::new().limits(Limits::new().memory(4 << 20));
    let used = allocation_counter::measure(|| {
        assert_eq!(solver.count(&graph, Goal::Path), Err(Stopped::Memory));
    });
    assert!(used.bytes_max < 4 << 20, "{used:?}");
}

#[test]
fn a_long_walk_takes_a_small_stack_and_forty_bytes_per_edge() {
    const EDGES: usize = 300_000;
    let mut random = Random::new(1);
    let walk = Vec::from_iter((0..=EDGES).map(|_| random.index(EDGES / 10) as u32));
    let tiles = Vec::from_iter(walk.windows(2).map(|it| (it[0], it[1])));
    let (graph, labeled) =
        (UnGraph::<(), ()>::from_edges(&tiles), LabeledGraph::undirected(tiles.clone()));
    let solve_all = move || {
        allocation_counter::measure(|| {
            assert_eq!(euler::path(&graph).unwrap().edges().len(), EDGES);
            assert_eq!(euler::path(&labeled).unwrap().edges().len(), EDGES);
            assert_eq!(graph_puzzles::dominoes::chain(tiles.iter().copied()).unwrap().len(), EDGES);
        })
    };
    let used =
        std::thread::Builder::new().stack_size(256 << 10).spawn(solve_all).unwrap().join().unwrap();
    assert!(used.bytes_max <= 40 * EDGES as u64, "{used:?}");
}

#[cfg(feature = "serde")]
#[test]
fn the_stored_forms_are_pinned_and_validated() {
    let graph = LabeledGraph::undirected([(7, 8)]);
    let stored = r#"{"directed":false,"vertices":[7,8],"edges":[[0,1]]}"#;
    crate::assert_stored(&graph, stored, &[("false", "true"), ("8", "7"), ("1]", "2]")]);
    crate::assert_stored(
        &euler::path(&graph).unwrap(),
        r#"{"vertices":[7,8],"edges":[0]}"#,
        &[(",8", "")],
    );
    let ring = graph_puzzles::dominoes::ring([(7, 8), (7, 8)]).unwrap();
    crate::assert_stored(&ring, r#"{"pips":[7,8,7],"tiles":[[0,false],[1,true]]}"#, &[(",8", "")]);
}

#[test]
fn each_listed_trail_takes_a_linear_number_of_steps() {
    // Triangles that hang on a one-way street, and a long bundle: each has one sequence of vertices.
    let triangles = (0..20_000)
        .flat_map(|it| [(0, 1), (1, 2), (2, 0), (0, 3)].map(|(a, b)| (3 * it + a, 3 * it + b)));
    for edges in [Vec::from_iter(triangles), [(0, 1), (1, 0)].repeat(40_000)] {
        let graph = graph_puzzles::LabeledGraph::directed(edges);
        let solver = euler::Solver::new()
            .by_vertices(true)
            .limits(search_core::Limits::new().nodes(400_000));
        let trails = Vec::from_iter(
            solver.solutions(&graph, Goal::PathFrom(0)).map(|it| it.unwrap().verify(&graph)),
        );
        assert_eq!(trails, [Ok(())]);
    }
}
