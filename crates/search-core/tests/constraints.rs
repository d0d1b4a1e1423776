//! Each propagator, alone and together with the others, against enumeration.

use quickcheck::{Gen, QuickCheck};
use search_core::constraints::{Problem, ProblemError, Solver};
use search_core::internal::Random;
use search_core::{Limits, Stopped};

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
    // A lone predicate is propagated fully, so no choice fails.
    assert!(!matches!(kinds, [2 | 3]) || solver.stats().dead_ends() == u64::from(truth.is_empty()));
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
fn the_trail_counts_as_memory() {
    // Each of 200 choices takes a value from every other variable.
    let mut problem = Problem::new();
    let seats: [_; 200] = problem.variables(0..200).unwrap();
    problem.all_different(seats).unwrap();
    let mut solver = Solver::new().limits(Limits::new().memory(100_000));
    assert_eq!(solver.solve(&problem), Err(Stopped::Memory.into()));
}
