//! The rule of 45: a house adds up to a known total, and so does a run of them.
//!
//! Take away the cages that lie mostly within such a region. What is left of the region are its *innies*,
//! and what is left of those cages are its *outies*. The two differ by a known amount.

use std::collections::HashSet;
use std::ops::Range;

use super::relation::{Form, Relation};

/// A sum of more cells than this says too little to be worth its time.
const MOST_CELLS: usize = 9;

/// A derived sum.
#[derive(Clone, Debug)]
pub(in crate::sudoku) struct Innies {
    pub relation: Relation,
    /// The positions of its houses.
    pub houses: Vec<usize>,
}

/// `houses` are the groups with every digit: the rows, the columns and then any others.
pub(in crate::sudoku) fn derive(
    houses: &[&[u16]],
    relations: &[Relation],
    differ: &impl Fn(u16, u16) -> bool,
) -> Vec<Innies> {
    let side = houses[0].len();
    // Of cages that overlap, the first one counts.
    let mut is_caged = vec![false; side * side];
    let cages = Vec::from_iter(relations.iter().filter_map(|cage| {
        let Form::Sum { total, .. } = cage.form else { return None };
        let is_free = cage.terms().all(|(cell, is_negative)| !is_negative && !is_caged[cell]);
        cage.indices().filter(|_| is_free).for_each(|cell| is_caged[cell] = true);
        is_free.then_some((cage, total))
    }));
    if cages.is_empty() {
        return Vec::new();
    }

    let runs = |lines: Range<usize>| {
        (2..side).flat_map(move |length| {
            (lines.start..=lines.end - length)
                .map(move |first| Vec::from_iter(first..first + length))
        })
    };
    let regions = (2 * side..houses.len().min(3 * side)).collect::<Vec<_>>();
    let pairs = regions.iter().flat_map(|&b| (2 * side..b).map(move |a| vec![a, b]));
    let singles = (0..houses.len().min(8 * side)).rev().map(|house| vec![house]);
    let (mut known, mut weights) = (HashSet::new(), vec![0_i8; side * side]);
    let of_region = |region: Vec<usize>| {
        weights.fill(0);
        region.iter().flat_map(|&it| houses[it]).for_each(|&it| weights[usize::from(it)] += 1);
        let (mut total, mut has_cage) =
            (i64::from((region.len() * side * (side + 1) / 2) as u32), false);
        for &(cage, sum) in &cages {
            if 2 * cage.indices().filter(|&cell| weights[cell] > 0).count() > cage.cells.len() {
                cage.indices().for_each(|cell| weights[cell] -= 1);
                (total, has_cage) = (total - sum, true);
            }
        }
        let size = weights.iter().filter(|&&it| it != 0).count();
        if !has_cage || !(1..=MOST_CELLS).contains(&size) || weights.contains(&2) {
            return None;
        }
        let [innies, outies] = [1, -1].map(|sign| {
            Vec::from_iter((0..).zip(&weights).filter(|it| *it.1 == sign).map(|it| it.0))
        });
        let is_new =
            known.insert([innies.clone().min(outies.clone()), innies.clone().max(outies.clone())]);
        let relation = is_new.then(|| Relation::sum([&innies, &outies], total, differ, None))?;
        Some(Innies { relation, houses: region })
    };
    singles
        .chain(runs(0..side))
        .chain(runs(side..2 * side))
        .chain(pairs)
        .filter_map(of_region)
        .collect()
}

/// Sums whose digits may repeat, as on parallel diagonals, added up where they share no cell. Together they
/// have larger cliques than each has alone.
pub(in crate::sudoku) fn combined(
    relations: &[Relation],
    differ: &impl Fn(u16, u16) -> bool,
) -> Vec<Relation> {
    const MOST_UNIONS: usize = 4;
    let mut unions = Vec::<(Vec<u16>, i64, usize)>::new();
    for sum in relations.iter().filter(|it| it.terms().all(|term| !term.1)) {
        let Form::Sum { ref cliques, total } = sum.form else { continue };
        let is_apart =
            |it: &&mut (Vec<u16>, i64, usize)| !sum.cells.iter().any(|cell| it.0.contains(cell));
        match unions.iter_mut().find(is_apart) {
            _ if cliques.len() == 1 => {}
            Some(union) => {
                *union = ([&union.0[..], &sum.cells].concat(), union.1 + total, union.2 + 1);
            }
            None => {
                unions.extend((unions.len() < MOST_UNIONS).then(|| (sum.cells.clone(), total, 1)));
            }
        }
    }
    unions
        .into_iter()
        .filter(|it| it.2 > 1)
        .map(|it| Relation::sum([&it.0, &[]], it.1, differ, None))
        .collect()
}
