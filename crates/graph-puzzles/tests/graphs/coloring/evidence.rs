//! Witnesses that rest on a search: true ones pass, and no damage makes a false one pass.

use graph_puzzles::classic;
use graph_puzzles::coloring::{Solver, Witness, WitnessFlaw};
use search_core::internal::Random;
use search_core::{Limits, Stopped};
use serde_json::Value;

use crate::{Pair, assert_stored, labeled, random_graph};

fn witness(order: usize, edges: &[Pair]) -> Witness<usize> {
    Solver::new().evidence(true).minimize(&labeled(order, edges)).unwrap().witness().clone()
}

/// The graph without the fewest edges that keep two color classes apart, so that it needs a color less.
fn weakened(order: usize, edges: &[Pair]) -> Vec<Pair> {
    let coloring = Solver::new().minimize(&labeled(order, edges)).unwrap().into_coloring();
    let classes = |&(a, b): &Pair| {
        let [a, b] = [a, b].map(|it| coloring.color(&it));
        (a.min(b), a.max(b))
    };
    let rarest = edges
        .iter()
        .map(classes)
        .min_by_key(|&pair| edges.iter().filter(|it| classes(it) == pair).count());
    edges.iter().copied().filter(|it| Some(classes(it)) != rarest).collect()
}

/// Changes one number, or drops or repeats one item of a list.
fn damage(value: &mut Value, random: &mut Random) {
    match value {
        Value::Object(fields) => {
            let place = random.index(fields.len());
            damage(fields.values_mut().nth(place).unwrap(), random);
        }
        Value::Array(items) if items.is_empty() => items.push(random.index(9).into()),
        Value::Array(items) => match (random.index(items.len()), random.index(6)) {
            (place, 0) => _ = items.remove(place),
            (place, 1) => items.truncate(place),
            (place, 2) => items.push(items[place].clone()),
            (place, _) => damage(&mut items[place], random),
        },
        _ => {
            let old = value.as_i64().unwrap_or(0);
            let others = [
                0,
                old.wrapping_add(1),
                old.wrapping_sub(1),
                old.wrapping_neg(),
                old / 2,
                i32::MIN.into(),
                u32::MAX.into(),
                i64::MAX,
            ];
            *value = others[random.index(others.len())].into();
        }
    }
}

#[test]
fn no_forgery_proves_too_much() {
    let (random, mut kinds) = (&mut Random::new(1), [0; 3]);
    for round in 0..60 {
        let (order, percent) = [(30, 40), (45, 80), (70, 90)][round % 3];
        let edges = random_graph(order, percent, random);
        let (honest, weaker) = (witness(order, &edges), labeled(order, &weakened(order, &edges)));
        let (graph, stored) = (labeled(order, &edges), serde_json::to_value(&honest).unwrap());
        assert_eq!(honest.verify(&graph), Ok(()));
        assert!(honest.verify(&weaker).is_err());
        let kind = match &honest {
            Witness::Refutation(_) => 0,
            Witness::Weights(_) => 1 + usize::from(stored["weights"]["cases"][0].is_object()),
            _ => continue,
        };
        kinds[kind] += 1;
        assert_eq!(
            honest.verify_within(&graph, &Limits::new().nodes(3)),
            Err(Stopped::Nodes.into())
        );
        for _ in 0..40 {
            let mut forged = stored.clone();
            (0..=random.index(3)).for_each(|_| damage(&mut forged, random));
            let Ok(forged) = serde_json::from_value::<Witness<usize>>(forged) else { continue };
            let passes =
                |graph| forged.verify_within(graph, &Limits::new().nodes(1_000_000)).is_ok();
            assert!(!passes(&graph) || forged.colors() <= honest.colors());
            assert!(!passes(&weaker) || forged.colors() < honest.colors());
        }
    }
    assert!(kinds.iter().all(|&count| count > 0), "{kinds:?}");
}

#[test]
fn queen_graphs_have_evidence() {
    for (side, colors) in [(6, 7), (8, 9), (9, 10)] {
        let graph = classic::queens(side, side).unwrap();
        let best = Solver::new().evidence(true).minimize(&graph).unwrap();
        assert_eq!((best.lower_bound(), best.witness().verify(&graph)), (colors, Ok(())));
    }
}

#[test]
fn a_dense_graph_is_proved_far_above_its_cliques() {
    let graph = labeled(100, &random_graph(100, 90, &mut Random::new(2)));
    let best = Solver::new()
        .evidence(true)
        .limits(Limits::new().nodes(5_000_000))
        .minimize(&graph)
        .unwrap();
    assert!(best.is_optimal() && matches!(best.witness(), Witness::Weights(_)));
    assert_eq!((best.witness().verify(&graph), best.coloring().verify(&graph)), (Ok(()), Ok(())));
}

#[test]
fn the_stored_forms_are_pinned_and_validated() {
    let pentagon = labeled(5, &[(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)]);
    let stored = r#"{"weights":{"too_few":2,"vertices":[0,1,2,3,4],"weights":[1,1,1,1,1],"heaviest":2,"cases":[]}}"#;
    let read = |text: &str| serde_json::from_str::<Witness<usize>>(text).unwrap();
    assert_eq!(read(stored).verify(&pentagon), Ok(()));
    assert_stored(&read(stored), stored, &[("1,1]", "1]"), (r#"few":2"#, r#"few":0"#)]);
    assert_eq!(
        read(&stored.replace(r#"est":2"#, r#"est":1"#)).verify(&pentagon),
        Err(WitnessFlaw::HeavierSet)
    );
    assert_eq!(
        read(&stored.replace(r#"few":2"#, r#"few":3"#)).verify(&pentagon),
        Err(WitnessFlaw::Unfinished)
    );

    let stored = r#"{"refutation":{"too_few":2,"vertices":[0,1,2,3,4],"additions":{"fixed":[],"ordered":[],"full_cliques":[]},"steps":[1,-1]}}"#;
    assert_eq!(read(stored).verify(&pentagon), Ok(()));
    assert_stored(
        &read(stored),
        stored,
        &[("-1]", "-11]"), ("[1,-1]", "[2,-1]"), (r#"fixed":["#, r#"fixed":[5"#)],
    );
    assert_eq!(
        read(&stored.replace("[1,-1]", "[0]")).verify(&pentagon),
        Err(WitnessFlaw::WrongStep(0))
    );
    let Witness::Refutation(proof) = read(stored) else { panic!() };
    assert_eq!(proof.to_drat(), "-1 0\n0\n");
    assert!(proof.to_cnf(&pentagon).unwrap().starts_with("p cnf 10 15\n1 2 0\n"));
}
