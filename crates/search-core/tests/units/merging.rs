//! No missing, repeated or foreign unit gets into a total.

use search_core::Backtrack;
use search_core::backtrack::units::{Error, Tally};
use search_core::internal::Random;

use crate::{climbs, for_any_seed, twenty_stairs};

#[test]
fn a_total_needs_every_unit_exactly_once() {
    let mut job = twenty_stairs();
    let units = job.split(&job.whole(), 12).unwrap();
    let answers = Vec::from_iter(units.iter().map(|unit| job.count(unit).unwrap()));
    for seed in 0..200 {
        let (mut random, mut all, mut is_merged) =
            (Random::new(seed), Tally::new(job.whole()), [false; 12]);
        while is_merged.contains(&false) {
            assert_eq!(all.total(), Err(Error::Missing(all.missing())));
            let (index, before) = (random.index(12), all.clone());
            if std::mem::replace(&mut is_merged[index], true) {
                assert_eq!((all.merge(&answers[index]), &all), (Err(Error::Repeated), &before));
            } else {
                all.merge(&answers[index]).unwrap();
            }
        }
        assert_eq!(all, job.count(&job.whole()).unwrap());
    }
}

#[test]
fn units_of_two_splits_overlap_or_fit() {
    for_any_seed(|seed| {
        let mut job = climbs(12, &[1, 2]).into_job("12 stairs").unwrap();
        let mut all = Tally::new(job.whole());
        for parts in [seed % 9, seed / 9 % 9] {
            for unit in job.split(&job.whole(), parts as usize).unwrap().iter().step_by(2) {
                assert!(matches!(
                    all.merge(&job.count(unit).unwrap()),
                    Ok(()) | Err(Error::Repeated)
                ));
            }
        }
        assert_eq!(job.resume(&mut all), Ok(233.into()));
    });
}

#[test]
fn foreign_units_are_refused() {
    let mut job = twenty_stairs();
    let halves = job.split(&job.whole(), 2).unwrap();
    let answer = job.count(&halves[0]).unwrap();
    assert_eq!(Tally::new(halves[1].clone()).merge(&answer), Err(Error::OtherUnit));

    let renamed = Error::OtherJob { found: "20 stairs".into(), expected: "stairs".into() };
    for (search, key, error) in [
        (climbs(20, &[1, 2]), "stairs", renamed),
        (climbs(21, &[1, 2]), "20 stairs", Error::Changed),
        (climbs(20, &[2, 1]), "20 stairs", Error::Changed),
        (climbs(20, &[1, 2, 30]), "20 stairs", Error::Changed),
    ] {
        let mut other = search.into_job(key).unwrap();
        assert_eq!(other.count(&halves[0]), Err(error.clone()));
        assert_eq!(other.split(&halves[0], 2), Err(error.clone()));
        assert_eq!(Tally::new(other.whole()).merge(&answer), Err(error));
    }
}

#[test]
fn a_change_that_only_a_stored_path_meets_is_noticed() {
    // The first node at depth 20 of a binary tree, which no random path reaches, gets this width.
    let job = |width: u64| {
        let next = move |&n: &u64| {
            (2 * n..).take(if n == 1 << 20 { width } else { 2 * u64::from(n < 1 << 22) } as usize)
        };
        Backtrack::from_fn(1, next, |_| true).into_job_probing("tree", 0, |_| {}).unwrap()
    };
    let mut tally = Tally::new(job(2).whole());
    assert!(job(2).limits(search_core::Limits::new().nodes(22)).resume(&mut tally).is_err());
    assert_eq!(job(3).whole(), job(2).whole());
    let before = tally.clone();
    assert_eq!((job(3).resume(&mut tally), &tally), (Err(Error::Changed), &before));
}
