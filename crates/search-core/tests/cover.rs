//! Exact cover, against trying every subset of the options.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use quickcheck::{Gen, QuickCheck};
use search_core::cover::{Flaw, Problem, ProblemError, Solver};
use search_core::internal::Random;
use search_core::{Limits, Stopped, Unsolved};

fn solver() -> Solver {
    #[cfg(feature = "rayon")]
    return Solver::new().parallel(true);
    #[cfg(not(feature = "rayon"))]
    Solver::new()
}

/// With more `copies` of each item, the same problem runs on each engine in turn.
fn assert_agrees(seed: u64, copies: usize) {
    let mut random = Random::new(seed);
    let (primary, secondary) = (1 + random.index(6), random.index(3));
    let options = Vec::from_iter((0..random.index(14)).map(|_| {
        ((random.bits() & random.bits()) % (1 << (primary + secondary)))
            | (1 << random.index(primary))
    }));
    let items = |set: u64| {
        (0..9)
            .filter(move |it| set >> it & 1 == 1)
            .flat_map(move |it| (0..copies).map(move |copy| (it, copy)))
    };
    let problem = Problem::new(items((1 << primary) - 1)).unwrap();
    let mut problem = problem.with_secondary(items(((1 << secondary) - 1) << primary)).unwrap();
    options.iter().try_for_each(|&set| problem.add(set, items(set))).unwrap();

    let subsets = (0..1 << options.len())
        .map(|bits| Vec::from_iter((0..options.len()).filter(|it| bits >> it & 1 == 1)));
    let mut truth = Vec::from_iter(subsets.filter(|subset| {
        let times = |item: usize| subset.iter().filter(|&&it| options[it] >> item & 1 == 1).count();
        let is_cover =
            (0..primary).all(|it| times(it) == 1) && (primary..9).all(|it| times(it) <= 1);
        assert!(copies > 1 || problem.verify(subset).is_ok() == is_cover);
        is_cover
    }));
    let mut listed = Vec::from_iter(problem.solutions().map(|it| it.unwrap().positions().to_vec()));
    listed.sort();
    truth.sort();
    assert_eq!(listed, truth);
    assert_eq!(solver().count(&problem), Ok(truth.len().into()));
    assert_eq!(problem.solve().is_ok_and(|cover| cover.verify().is_ok()), !truth.is_empty());
}

#[test]
fn every_engine_agrees_with_brute_force() {
    let property =
        |seed| [1, 15, 30, 300].into_iter().for_each(|copies| assert_agrees(seed, copies));
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 5))
        .tests(150)
        .quickcheck(property as fn(u64));
}

#[test]
fn set_partitions_are_counted_by_the_bell_numbers() {
    for spare in [0, 300] {
        let mut problem = Problem::new(0..9).unwrap().with_secondary(9..9 + spare).unwrap();
        (1..512)
            .try_for_each(|set| problem.add(set, (0..9).filter(|it| set >> it & 1 == 1)))
            .unwrap();
        assert_eq!(solver().count(&problem), Ok(21_147.into()));
        let mut hurried = solver().limits(Limits::new().nodes(100));
        assert_eq!(hurried.count(&problem), Err(Stopped::Nodes));
        assert!(hurried.stats().nodes() >= 100);
        assert_eq!(
            solver().limits(Limits::new().memory(100)).solve(&problem),
            Err(Unsolved::Stopped(Stopped::Memory))
        );
    }
}

#[test]
fn odd_input_has_a_meaning_or_an_error() {
    let nothing = Problem::<u8, ()>::new([]).unwrap();
    assert_eq!((nothing.count(), nothing.solve().unwrap().positions()), (Ok(1.into()), &[][..]));
    assert_eq!(Problem::<_, ()>::new([1, 2, 1]).err(), Some(ProblemError::RepeatedItem(1)));

    let mut problem = Problem::new([1, 2]).unwrap().with_secondary([3]).unwrap();
    assert_eq!(problem.add((), []), Err(ProblemError::NoPrimaryItem));
    assert_eq!(problem.add((), [3]), Err(ProblemError::NoPrimaryItem));
    assert_eq!(problem.add((), [1, 4]), Err(ProblemError::UnknownItem(4)));
    assert_eq!(problem.add((), std::iter::repeat(1)), Err(ProblemError::RepeatedItem(1)));
    assert_eq!(
        (problem.count(), problem.verify(&[0])),
        (Ok(0.into()), Err(Flaw::UnknownOption(0)))
    );
}

#[test]
fn many_forced_choices_take_linear_time_and_a_small_stack() {
    const ITEMS: u32 = 400_000;
    // The only perfect matching of a path: each choice forces the next.
    let solve = || {
        let mut problem = Problem::new(0..ITEMS).unwrap();
        (1..ITEMS).try_for_each(|item| problem.add((), [item - 1, item])).unwrap();
        problem.solve().unwrap().positions().len()
    };
    assert_eq!(
        std::thread::Builder::new().stack_size(256 << 10).spawn(solve).unwrap().join().unwrap(),
        200_000
    );
}

#[test]
fn a_large_set_up_looks_at_the_limits() {
    let mut problem = Problem::new(0..300).unwrap();
    (0..4000).for_each(|option| problem.add(option, 0..100).unwrap());
    let looks = AtomicU32::new(0);
    let limits = Limits::new().cancel_when(move || looks.fetch_add(1, Relaxed) > 10);
    // The root is a dead end, so only the set-up can be stopped.
    assert_eq!(problem.count(), Ok(0.into()));
    assert_eq!(Solver::new().limits(limits).count(&problem), Err(Stopped::Cancelled));
}

#[test]
fn the_lists_of_a_deep_search_count_as_memory() {
    const LIMIT: usize = 1 << 20;
    // Each choice removes only a few options, so each of 256 levels has a long list.
    let mut problem = Problem::new(0..256).unwrap();
    (0..4096).for_each(|option| problem.add((), [option % 256]).unwrap());
    let mut solver = Solver::new().limits(Limits::new().memory(LIMIT));
    let used = allocation_counter::measure(|| {
        assert_eq!(solver.solve(&problem), Err(Stopped::Memory.into()));
    });
    assert!(used.bytes_max <= 2 * LIMIT as u64, "{used:?}");
}
