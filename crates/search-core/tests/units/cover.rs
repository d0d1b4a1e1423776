//! Both exact cover engines offer the documented tree, so that a stored unit means the same to each.

use search_core::backtrack::units::{Error, Job, Tally};
use search_core::cover::Problem;
use search_core::internal::{Random, bits};
use search_core::{Backtrack, Limits};

use crate::add_up;

const PRIMARY: usize = 10;

/// The problem with these options. Idle secondary items decide which engine it gets.
fn problem(options: &[u64], secondary: usize) -> Problem<usize, ()> {
    let mut problem =
        Problem::new(0..PRIMARY).unwrap().with_secondary(PRIMARY..PRIMARY + secondary).unwrap();
    options.iter().for_each(|&option| problem.add((), bits::ones(option)).unwrap());
    problem
}

#[test]
fn every_engine_walks_the_documented_tree() {
    for seed in 0..50 {
        let mut random = Random::new(seed);
        let option = |_| [PRIMARY, PRIMARY + 2, PRIMARY + 2].map(|items| 1 << random.index(items));
        let options = Vec::from_iter((0..45).map(option).map(|[a, b, c]: [u64; 3]| a | b | c));
        let left = |covered: u64, item: usize| {
            Vec::from_iter(
                options
                    .iter()
                    .filter(|&it| it & covered == 0 && it >> item & 1 == 1)
                    .map(|it| it | covered),
            )
        };
        let open = |covered: u64| bits::ones(bits::first(PRIMARY) & !covered);
        let fewest = |&covered: &u64| {
            open(covered).map(|item| left(covered, item)).min_by_key(Vec::len).unwrap_or_default()
        };
        let plain = Backtrack::from_fn(0, fewest, |&covered| open(covered).count() == 0)
            .prune(|&covered| open(covered).any(|item| left(covered, item).is_empty()));

        // Each unit's nodes and count, without the hash and the checksum.
        let parts = |mut job: Job<'_>| {
            let units = job.split(&job.whole(), 7).unwrap();
            let lines = units.iter().map(|unit| job.count(unit).unwrap().to_string());
            Vec::from_iter(
                lines.map(|line| String::from_iter(line.split(' ').rev().skip(1).take(3))),
            )
        };
        let expected = parts(plain.into_job("random").unwrap());
        for secondary in [2, 100, 300] {
            assert_eq!(parts(problem(&options, secondary).job("random")), expected);
        }
        let mut job = problem(&options, 2).job("random");
        let units = job.split(&job.whole(), 3).unwrap();
        assert_eq!(Ok(add_up(&mut job, &units)), problem(&options, 2).count());
    }
}

#[test]
fn version_1_resumes_on_each_engine_and_on_no_other_problem() {
    let sample: Tally = include_str!("version-1/pairs.checkpoint").parse().unwrap();
    let mut pairs =
        Vec::from_iter((0..1 << PRIMARY).filter(|it: &u64| it.count_ones() <= 2).skip(1));
    for secondary in [0, 300] {
        let mut job = problem(&pairs, secondary).job("ten people, alone or in pairs");
        assert_eq!(job.resume(&mut sample.clone()), Ok(9496.into()));
    }
    pairs.swap(0, 1);
    let mut job = problem(&pairs, 0).job("ten people, alone or in pairs");
    assert_eq!(job.resume(&mut sample.clone()), Err(Error::Changed));
}

#[test]
fn many_forced_choices_take_linear_time() {
    let mut problem = Problem::new(0..200_000).unwrap();
    (0..200_000).for_each(|item| problem.add((), [item]).unwrap());
    let mut job = problem.job("forced").limits(Limits::new().nodes(90_000));
    let mut tally = Tally::new(job.whole());
    let total = std::iter::repeat_with(|| job.resume(&mut tally)).take(3).last();
    assert_eq!(total, Some(Ok(1.into())));
}
