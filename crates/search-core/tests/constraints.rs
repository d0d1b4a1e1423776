//! Typed variables against enumeration, published counts, and models that must scale.

use quickcheck::{Gen, QuickCheck};
use search_core::constraints::{
    Contradiction, Domains, Problem, ProblemError, Propagator, PropagatorFault, Solver, Sum,
    check_propagator,
};
use search_core::internal::Random;
use search_core::{Exhausted, Integer, Limits, Stopped, Unsolved};

type Test = Box<dyn Fn(&[i32]) -> bool>;

fn assert_agrees(seed: u64, kinds: &[u8]) {
    let (random, mut problem) = (&mut Random::new(seed), Problem::new());
    let number = |random: &mut Random| i32::try_from(random.index(7)).unwrap() - 3;
    let domains = [(); 4].map(|()| {
        std::collections::BTreeSet::from_iter((0..random.index(9)).map(|_| number(random)))
    });
    let variables = domains.clone().map(|values| problem.variable(values).unwrap());

    let tests = Vec::from_iter(kinds.iter().map(|kind| -> Test {
        // A variable may come twice.
        let scope = Vec::from_iter((0..random.index(5)).map(|_| random.index(4)));
        let (arguments, weights) = (
            Vec::from_iter(scope.iter().map(|&it| variables[it])),
            [(); 4].map(|()| number(random)),
        );
        let (low, span, [a, b]) =
            (2 * number(random), number(random) + 3, [random.index(4), random.index(4)]);
        let weighted = move |values: &mut dyn Iterator<Item = i32>| {
            values.zip(weights).map(|(it, by)| it * by).sum::<i32>()
        };
        match kind {
            0 => {
                problem.all_different(arguments).unwrap();
                Box::new(move |at| {
                    (0..scope.len()).all(|i| (0..i).all(|j| at[scope[i]] != at[scope[j]]))
                })
            }
            1 => {
                problem
                    .linear(
                        weights.into_iter().zip(arguments),
                        i64::from(low)..i64::from(low + span),
                    )
                    .unwrap();
                Box::new(move |at| {
                    (low..low + span).contains(&weighted(&mut scope.iter().map(|&it| at[it])))
                })
            }
            2 => {
                problem
                    .relate(variables[a], variables[b], move |x, y| (x * y + x + low) % 3 != 0)
                    .unwrap();
                Box::new(move |at| (at[a] * at[b] + at[a] + low) % 3 != 0)
            }
            _ => {
                problem
                    .relate_all(arguments, move |at| {
                        weighted(&mut at.iter().map(|it| **it)) % 3 == low % 2
                    })
                    .unwrap();
                Box::new(move |at| weighted(&mut scope.iter().map(|&it| at[it])) % 3 == low % 2)
            }
        }
    }));

    let all = (0..7_i32.pow(4)).map(|code| [343, 49, 7, 1].map(|unit| code / unit % 7 - 3));
    let truth = Vec::from_iter(all.filter(|at| {
        (0..4).all(|it| domains[it].contains(&at[it])) && tests.iter().all(|test| test(at))
    }));
    let solutions = problem.solutions().map(Result::unwrap).inspect(|it| it.verify().unwrap());
    let mut listed = Vec::from_iter(solutions.map(|solution| variables.map(|it| solution[it])));
    listed.sort_unstable();
    assert_eq!(listed, truth);

    let mut solver = Solver::new();
    assert_eq!(solver.count(&problem), Ok(truth.len().into()));
    #[cfg(feature = "rayon")]
    assert_eq!(solver.parallel(true).count(&problem), Ok(truth.len().into()));
}

#[test]
fn propagators_agree_with_enumeration() {
    let property = |seed| {
        [&[0][..], &[1], &[2], &[3], &[0, 1, 2, 3], &[0, 0, 1]]
            .iter()
            .for_each(|it| assert_agrees(seed, it));
    };
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 6))
        .tests(300)
        .quickcheck(property as fn(u64));
}

#[test]
fn wide_domains_and_extreme_values_are_exact() {
    let mut problem = Problem::new();
    let [a, b, c] = problem.variables(1..=100_u32).unwrap();
    problem
        .relate_all([a, b, c], |it| it[0] < it[1] && it[0].pow(2) + it[1].pow(2) == it[2].pow(2))
        .unwrap();
    assert_eq!(problem.count(), Ok(52.into()));

    let mut problem = Problem::new();
    let extremes: [_; 2] = problem.variables([i64::MIN, i64::MAX]).unwrap();
    problem.linear(extremes.map(|it| (i32::MIN, it)), 0..).unwrap();
    assert_eq!(problem.count(), Ok(3.into()));
}

#[test]
fn misuse_is_an_error() {
    let (mut problem, mut other) = (Problem::new(), Problem::new());
    let (huge, foreign) = (problem.variable([u64::MAX]).unwrap(), other.variable([0_u64]).unwrap());
    assert_eq!(problem.sum([huge], 0), Err(ProblemError::ValueOutOfRange));
    assert_eq!(problem.all_different([huge, foreign]), Err(ProblemError::ForeignVariable));
    assert!(matches!(problem.variable(0..), Err(ProblemError::TooLarge(_))));
    assert_eq!(
        (problem.solve().unwrap().get(foreign), Problem::new().count()),
        (None, Ok(1.into()))
    );
}

#[test]
fn the_literals_count_as_memory() {
    let mut problem = Problem::new();
    let seats: [_; 200] = problem.variables(0..200).unwrap();
    problem.all_different(seats).unwrap();
    let mut solver = Solver::new().limits(Limits::new().memory(100_000));
    assert_eq!(solver.solve(&problem), Err(Stopped::Memory.into()));
}

fn within(nodes: u64) -> Solver {
    Solver::new().limits(Limits::new().nodes(nodes).memory(1 << 28))
}

#[test]
fn free_variables_neither_hide_a_contradiction_nor_slow_a_count() {
    let mut problem = Problem::new();
    problem.booleans(200).unwrap();
    let holes = problem.integers(3, 0..3).unwrap();
    problem.all_different(&holes).unwrap();
    assert_eq!(
        within(10_000).count(&problem),
        Ok((0..200).map(|_| Integer::from(2)).chain([6.into()]).product())
    );
    let pigeon = problem.integer(0..3).unwrap();
    holes.iter().for_each(|hole| problem.post(pigeon.differs_from(hole)).unwrap());
    assert_eq!(within(10_000).solve(&problem), Err(Unsolved::Impossible(Exhausted)));
    assert_eq!(problem.conflict(), Ok(Some(vec![0, 1, 2, 3])));
}

#[test]
fn chains_cycles_and_long_sums_take_linear_work() {
    let mut chain = Problem::new();
    let links = chain.integers(100_000, 0..100_000).unwrap();
    links.windows(2).rev().for_each(|it| chain.post(it[0].less_than(it[1])).unwrap());
    assert_eq!(within(50_000).solve(&chain).unwrap()[links[777]], 777);

    let mut cycle = Problem::new();
    let [x, y] = cycle.variables(0..65_536).unwrap();
    cycle.linear([(1, x), (-1, y)], 1..).unwrap();
    cycle.linear([(1, y), (-1, x)], 1..).unwrap();
    assert_eq!(within(10_000).count(&cycle), Ok(Integer::ZERO));

    let mut sum = Problem::new();
    let terms = sum.variable_list(1000, 0..65_536).unwrap();
    sum.sum(terms, 30_000_001).unwrap();
    let mut solver = Solver::new().limits(Limits::new().memory(4 << 20));
    assert_eq!(solver.solve(&sum).unwrap().verify(), Ok(()));
}

#[test]
fn a_predicate_over_many_variables_propagates() {
    let mut problem = Problem::new();
    let digits = problem.variable_list(6, 0..10).unwrap();
    problem.relate_all(digits.clone(), |it| it.iter().copied().sum::<i32>() > 52).unwrap();
    let left = problem.session().propagate(&[]).unwrap();
    assert!(left.of_typed(digits[0]).eq(&[8, 9]));
}

#[test]
fn magic_squares_and_golomb_rulers_have_their_published_values() {
    let mut problem = Problem::new();
    let cells = problem.integers(16, 1..=16).unwrap();
    problem.all_different(&cells).unwrap();
    for (first, step) in (0..4).flat_map(|at| [(4 * at, 1), (at, 4)]).chain([(0, 5), (3, 3)]) {
        problem.post(cells[first..].iter().step_by(step).take(4).sum::<Sum>().equals(34)).unwrap();
    }
    // Frénicle's standard form picks one of eight symmetric squares.
    for (less, greater) in [(0, 3), (0, 12), (0, 15), (1, 4)] {
        problem.post(cells[less].less_than(cells[greater])).unwrap();
    }
    assert_eq!(problem.count(), Ok(880.into()));

    let mut ruler = Problem::new();
    let marks = ruler.integers(8, 0..=5000).unwrap();
    marks.windows(2).for_each(|it| ruler.post(it[0].less_than(it[1])).unwrap());
    let pairs = (0..8).flat_map(|b| (0..b).map(move |a| (a, b)));
    ruler.all_different(pairs.map(|(a, b)| marks[b] - marks[a])).unwrap();
    let best = ruler.minimize(marks[7]).unwrap();
    assert_eq!((best.value(), best.is_optimal(), best.solution().verify()), (34, true, Ok(())));
    let stopped = within(500).minimize(&ruler, marks[7]).unwrap();
    assert!(stopped.bound() < 34 && stopped.value() >= 34 && !stopped.is_optimal());

    #[cfg(feature = "rayon")]
    {
        let mut solver = Solver::new().parallel(true);
        assert_eq!(solver.minimize(&ruler, marks[7]).unwrap().value(), 34);
        let mut orders = Problem::new();
        orders.integers(7, 0..7).and_then(|it| orders.all_different(it)).unwrap();
        assert_eq!(solver.count(&orders), Ok(5040.into()));
    }
}

#[test]
fn a_clone_shares_only_the_variables_so_far() {
    let mut problem = Problem::new();
    let shared = problem.integer(0..=3).unwrap();
    let mut clone = problem.clone();
    let (ours, theirs) = (problem.integer(0..=1).unwrap(), clone.integer(0..=1).unwrap());
    clone.post(shared.equals(theirs)).unwrap();
    assert_eq!(clone.post(shared.equals(ours)), Err(ProblemError::ForeignVariable));
    assert_eq!(clone.minimize(ours), Err(Stopped::ForeignVariable.into()));
    assert_eq!((problem.count(), clone.count()), (Ok(8.into()), Ok(2.into())));
}

#[test]
fn the_checker_finds_a_propagator_that_prunes_too_much() {
    struct AtMost;

    impl Propagator for AtMost {
        fn holds(&self, values: &[i64]) -> bool {
            values[0] <= values[1]
        }

        fn propagate(&self, domains: &mut Domains<'_>) -> Result<(), Contradiction> {
            let least = domains.min(0);
            domains.set_min(1, least + 1)
        }
    }
    let fault = check_propagator(&[0..=3, 0..=3], AtMost);
    assert!(matches!(fault, Err(PropagatorFault::LostSolution(it)) if it[0] == it[1]));
}
