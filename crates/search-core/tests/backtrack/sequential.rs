use search_core::backtrack::{Best, Event};
use search_core::internal::Random;
use search_core::{Backtrack, Exhausted, Integer, Limits, State, Stopped, Unsolved};

use crate::oracle::{Node, Truth, binary, check, persist, search};

#[test]
fn every_kind_of_tree_lists_the_same_solutions() {
    check(
        (|seed| {
            let expected = Ok(Truth::of(seed).solutions);
            let cloning = Backtrack::cloning(Node::root(seed), |_| 0..9)
                .filter(|node, choice| node.choices().contains(choice))
                .prune_with((Some(Node::is_pruned), None::<fn(&Node) -> bool>));
            let children = |node: &Node| Vec::from_iter(node.choices().map(|it| node.child(it)));
            let closures = Backtrack::from_fn(Node::root(seed), children, Node::is_solution)
                .prune(Node::is_failed)
                .prune(Node::is_pruned);
            assert_eq!(search(seed).solutions().collect::<Result<Vec<_>, _>>(), expected);
            assert_eq!(cloning.solutions().collect::<Result<Vec<_>, _>>(), expected);
            assert_eq!(closures.solutions().collect::<Result<Vec<_>, _>>(), expected);
        }) as fn(u64),
    );
}

#[test]
fn stopping_anywhere_changes_no_answer() {
    check(
        (|seed, slice| {
            let truth = Truth::of(seed);
            // Progress reports move the walker too.
            let limits = Limits::new().nodes(1 + u64::from(slice % 40)).on_progress(|_| {});
            let sliced = || search(seed).limits(limits.clone());

            let mut counting = sliced();
            assert_eq!(persist(|| Ok(counting.count()?)).unwrap(), truth.solutions.len());
            let stats = counting.stats();
            assert_eq!((stats.nodes(), stats.dead_ends()), (truth.nodes, truth.dead_ends));
            assert_eq!(persist(|| counting.solve()).as_ref(), truth.solutions.first());

            let mut listing = sliced();
            let next = || persist(|| Ok(listing.next_solution()?.cloned())).flatten();
            assert_eq!(Vec::from_iter(std::iter::from_fn(next)), truth.solutions);

            let mut cached = sliced().cached();
            assert_eq!(persist(|| Ok(cached.count()?)).unwrap(), truth.solutions.len());

            let mut minimizing = sliced().minimize(Node::cost, Node::lower_bound);
            let best = persist(|| minimizing.solve());
            assert_eq!(best.as_ref().map(Best::state), truth.best());
            assert_eq!(minimizing.choices(), truth.best().map_or(&[][..], |node| &node.path));
            assert_eq!(minimizing.lower_bound(), truth.best().map(Node::cost));
        }) as fn(u64, u8),
    );
}

#[test]
fn an_observer_sees_a_balanced_story() {
    check(
        (|seed| {
            let (mut path, mut seen) = (Vec::new(), Truth::default());
            let observed = search(seed).observe(|event| match event {
                Event::Choice(node, &choice) => {
                    path.push(choice);
                    seen.nodes += 1;
                    assert_eq!(node.path, path);
                }
                Event::Undo(node, &choice) => {
                    assert_eq!(path.pop(), Some(choice));
                    assert_eq!(node.path, path);
                }
                Event::DeadEnd(_) => seen.dead_ends += 1,
                Event::Solution(node) => seen.solutions.push(node.clone()),
                _ => unreachable!(),
            });
            observed.limits(Limits::new().on_progress(|_| {})).count().unwrap();
            let truth = Truth::of(seed);
            assert!(path.is_empty());
            assert_eq!((seen.nodes, seen.dead_ends), (truth.nodes, truth.dead_ends));
            assert_eq!(seen.solutions, truth.solutions);
        }) as fn(u64),
    );
}

#[test]
fn a_cache_solves_and_counts_in_any_order() {
    check(
        (|seed: u64| {
            // Many routes lead to each number, and hardly any number is a solution.
            let steps = move |&n: &u64| (0..2 + (seed >> n & 1)).map(move |by| n + 1 + 2 * by);
            let search = || {
                Backtrack::from_fn(0, steps, move |&n| (n ^ seed).is_multiple_of(17) && n > 9)
                    .prune(|&n| n > 20)
            };
            let (mut plain, mut random) = (search(), Random::new(seed));
            let (first, choices) = (plain.solve(), plain.choices());
            let (count, mut cached) = (plain.count(), search().cached());
            for _ in 0..20 {
                cached = cached.limits(Limits::new().nodes(1 << random.index(8)));
                if random.index(2) == 0 {
                    let outcome = cached.count();
                    assert!(outcome == count || outcome == Err(Stopped::Nodes));
                } else if let outcome @ (Ok(_) | Err(Unsolved::Impossible(_))) = cached.solve() {
                    assert_eq!((&outcome, &cached.choices()), (&first, &choices));
                }
            }
            assert_eq!(cached.limits(Limits::new()).count(), count);
        }) as fn(u64),
    );
}

#[test]
fn side_trips_and_new_starts_keep_the_story_balanced() {
    let depth = std::cell::Cell::new(0);
    let mut search = binary(5).observe(|event| match event {
        Event::Choice(..) => depth.update(|it| it + 1),
        Event::Undo(..) => depth.update(|it| it - 1),
        _ => {}
    });
    for _ in 0..2 {
        assert_eq!((search.solve(), depth.get()), (Ok(5), 5));
    }
    search.estimate(2, 0).unwrap();
    search.restart();
    assert_eq!(depth.get(), 0);

    let mut search = Backtrack::from_fn(0, |n| [n + 1], |&n| n == 2);
    assert_eq!((search.solve(), search.check_laws(9)), (Ok(2), Ok(())));
    assert_eq!(search.choices(), [1, 2]);
}

#[test]
fn a_solved_root_counts_once() {
    assert_eq!(binary(0).count().unwrap(), 1);
    assert_eq!(binary(0).cached().count().unwrap(), 1);
    assert_eq!((binary(0).solve(), binary(0).cached().solve()), (Ok(0), Ok(0)));
    assert_eq!(binary(0).prune(|_| true).solve(), Err(Unsolved::Impossible(Exhausted)));
}

#[test]
fn a_cache_counts_past_any_machine_word() {
    let mut cached = binary(200).cached();
    assert_eq!(cached.count(), Ok(Integer::from(2).pow(200)));
    assert_eq!(cached.stats().nodes(), 400);
}

#[test]
fn a_million_levels_fit_a_small_stack() {
    const DEPTH: u32 = 1_000_000;
    let chain = || Backtrack::from_fn(0, |&n| (n < DEPTH).then_some(n + 1), |&n| n == DEPTH);
    let run = move || {
        assert_eq!(chain().limits(Limits::new().on_progress(|_| {})).solve(), Ok(DEPTH));
        assert_eq!(chain().cached().count().unwrap(), 1);
        assert_eq!(*chain().minimize(|&n| n, |&n| n).solve().unwrap().cost(), DEPTH);
        #[cfg(feature = "rayon")]
        assert_eq!(chain().par_count().unwrap(), 1);
    };
    std::thread::Builder::new().stack_size(64 << 10).spawn(run).unwrap().join().unwrap();
}

#[test]
fn allocations_follow_the_depth_and_not_the_nodes() {
    let allocations = allocation_counter::measure(|| {
        assert_eq!(binary(18).count().unwrap(), 1 << 18);
        let mut search = binary(12);
        while search.next_solution().unwrap().is_some() {}
    });
    assert!(allocations.count_total < 10, "{allocations:?}");
}

#[test]
fn estimates_cover_the_truth() {
    for seed in 0..20 {
        let (truth, mut search) = (Truth::of(4 * seed), search(4 * seed));
        let first = search.next_solution().unwrap().cloned();
        let estimate = search.estimate(3000, seed).unwrap();
        let solutions = truth.solutions.len() as u64;
        for (guess, exact) in [(estimate.nodes(), truth.nodes), (estimate.solutions(), solutions)] {
            let miss = (guess.mean() - exact as f64).abs();
            assert!(miss <= 4.0 * guess.standard_error() + 1e-6, "{guess} for {exact}");
            assert!(guess.relative_error() < 0.1);
        }
        let all = first.into_iter().chain(search.solutions().map(Result::unwrap));
        assert_eq!(Vec::from_iter(all), truth.solutions);
    }
}

#[test]
fn estimates_reach_past_floating_point() {
    let estimate = binary(2000).estimate(5, 0).unwrap();
    assert_eq!(estimate.solutions().to_string(), "1.15e602 ± 0.0%");
    assert_eq!(binary(3).prune(|_| true).estimate(5, 0).unwrap().nodes().to_string(), "0");
}
