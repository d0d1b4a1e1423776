use graph_puzzles::coloring::{self, Witness, WitnessFlaw};

use super::chromatic_number;
use crate::{Pair, labeled};

/// One step of Mycielski's construction, with that many layers.
fn cone((order, edges): (usize, Vec<Pair>), layers: usize) -> (usize, Vec<Pair>) {
    let steps = (0..layers).flat_map(|it| {
        edges.iter().flat_map(move |&(a, b)| {
            [(a, b), (b, a)].map(|(a, b)| (it * order + a, (it + 1) * order + b))
        })
    });
    let apex = (layers + 1) * order;
    (
        apex + 1,
        steps
            .chain(edges.iter().copied())
            .chain((apex - order..apex).map(|it| (it, apex)))
            .collect(),
    )
}

#[test]
fn cones_are_recognized_only_where_the_theorem_holds() {
    let (order, edges) = [3, 2, 2].into_iter().fold((2, vec![(0, 1)]), cone);
    let best = coloring::minimize(&labeled(order, &edges)).unwrap();
    let Witness::Mycielski(witness) = best.witness() else { panic!("{best:?}") };
    assert_eq!((witness.layers(), best.color_count()), (&[3, 2, 2][..], 5));
    assert_eq!(best.witness().verify(&labeled(order, &edges)), Ok(()));
    for gone in 0..edges.len() {
        let fewer = labeled(order, &[&edges[..gone], &edges[gone + 1..]].concat());
        assert!(matches!(best.witness().verify(&fewer), Err(WitnessFlaw::MissingEdge(..))));
    }

    // The complement of a 7-cycle needs 4 colors, and a tall cone over it needs no more.
    let base = (0..7).flat_map(|a| [(a, (a + 2) % 7), (a, (a + 3) % 7)]).collect();
    let (order, edges) = cone((7, base), 3);
    assert_eq!(
        coloring::minimize(&labeled(order, &edges)).unwrap().lower_bound(),
        chromatic_number(order, &edges)
    );
}

#[test]
fn verify_finds_each_flaw() {
    let graph = labeled(100_000, &[(0, 1), (2, 1), (2, 0), (2, 3), (3, 0)]);
    for (witness, verdict) in [
        (Witness::Clique(vec![0, 1, 2]), Ok(())),
        (Witness::OddCycle(vec![0, 2, 3]), Ok(())),
        (Witness::Clique(vec![100_000]), Err(WitnessFlaw::UnknownVertex(100_000))),
        (Witness::Clique(vec![0, 1, 0]), Err(WitnessFlaw::RepeatedVertex(0))),
        // Its five billion edges are never listed.
        (Witness::Clique(Vec::from_iter(0..100_000)), Err(WitnessFlaw::MissingEdge(1, 3))),
        (Witness::OddCycle(vec![1, 2, 3]), Err(WitnessFlaw::MissingEdge(3, 1))),
        (Witness::OddCycle(vec![0, 1, 2, 3]), Err(WitnessFlaw::EvenCycle)),
        (Witness::Exhausted(2), Err(WitnessFlaw::Uncheckable)),
    ] {
        assert_eq!(witness.verify(&graph), verdict);
    }
}

#[cfg(feature = "serde")]
#[test]
fn the_stored_forms_are_pinned_and_validated() {
    use crate::assert_stored;

    assert_stored(&Witness::Clique(vec![7, 8]), r#"{"clique":[7,8]}"#, &[("8", "7")]);
    assert_stored(&Witness::OddCycle(vec![7, 8, 9]), r#"{"odd_cycle":[7,8,9]}"#, &[(",9", "")]);
    assert_stored(&Witness::<u8>::Exhausted(3), r#"{"exhausted":3}"#, &[("3", "-3")]);

    let stored = r#"{"mycielski":{"clique_size":2,"layers":[1],"vertices":[0,1,2,3,4]}}"#;
    let pentagon: Witness<usize> = serde_json::from_str(stored).unwrap();
    let (order, edges) = cone((2, vec![(0, 1)]), 1);
    assert_eq!((pentagon.colors(), pentagon.verify(&labeled(order, &edges))), (3, Ok(())));
    let huge = format!("[{}]", usize::MAX);
    assert_stored(&pentagon, stored, &[(",4", ""), ("[1]", "[0,0,0]"), ("[1]", &huge)]);
}

#[test]
fn a_clique_is_the_witness_whenever_one_is_as_large() {
    use graph_puzzles::LabeledGraph;
    use search_core::internal::Random;

    for seed in 0..20 {
        // A dense graph with twelve color classes, and one vertex of each class in a clique.
        let mut random = Random::new(seed);
        let pairs = (0..60).flat_map(|b| (0..b).map(move |a| (a, b)));
        let edges = pairs.filter(|&(a, b)| a % 12 != b % 12 && (b < 12 || random.index(10) < 6));
        let best = graph_puzzles::coloring::minimize(&LabeledGraph::undirected(edges)).unwrap();
        assert!(matches!(best.witness(), Witness::Clique(clique) if clique.len() == 12));
    }
}
