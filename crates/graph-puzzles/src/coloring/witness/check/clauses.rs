//! Checks a [`Refutation`] by reverse unit propagation, with two watched literals.
//!
//! Everything that is ever added follows from the formula, so deleting a wrong clause or none at all
//! can't make a false proof pass. The clauses for the edges are read from the graph.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use search_core::{Meter, Stopped};

use super::Verdict;
use crate::coloring::{Refutation, WitnessFlaw};

const BYTES_PER_VARIABLE: usize = 64;
const BYTES_PER_CLAUSE: usize = 96;
/// The visits to a clause or an edge that count as one node.
const VISITS_PER_NODE: usize = 256;

pub(super) fn check<V>(
    proof: &Refutation<V>,
    neighbors: &[Vec<usize>],
    meter: &mut Meter<'_>,
) -> Verdict<V> {
    let (variables, bytes) =
        (proof.variables(), proof.variables().saturating_mul(BYTES_PER_VARIABLE));
    meter.hold(bytes)?;
    let mut checker = Checker {
        neighbors,
        palette: proof.too_few,
        is_true: vec![false; 2 * variables],
        watches: vec![Vec::new(); 2 * variables],
        bytes,
        ..Checker::default()
    };
    proof.try_clauses(|clause| checker.add(clause, meter))?;
    for (step, (clause, is_deleted)) in proof.steps().flatten().enumerate() {
        if checker.is_refuted {
            break;
        } else if is_deleted {
            checker.delete(clause);
        } else if checker.implies(clause, meter)? {
            checker.add(clause, meter)?;
        } else {
            return Err(WitnessFlaw::WrongStep(step));
        }
    }
    if checker.is_refuted { Ok(()) } else { Err(WitnessFlaw::Unfinished) }
}

/// A literal is twice its variable, plus 1 if it is negated.
#[derive(Default)]
struct Checker<'a> {
    neighbors: &'a [Vec<usize>],
    palette: usize,
    is_true: Vec<bool>,
    trail: Vec<u32>,
    /// A deleted clause is empty.
    clauses: Vec<Box<[u32]>>,
    by_digest: FxHashMap<u64, usize>,
    /// For each literal, the clauses that watch it, each after another of its literals.
    watches: Vec<Vec<(u32, u32)>>,
    is_refuted: bool,
    bytes: usize,
}

fn literals(clause: &[i32]) -> impl Iterator<Item = u32> {
    clause.iter().map(|&it| 2 * (it.unsigned_abs() - 1) + u32::from(it < 0))
}

/// A hash that ignores the order of the literals.
fn digest(clause: &[i32]) -> u64 {
    let mixed = clause.iter().map(|it| FxBuildHasher.hash_one(FxBuildHasher.hash_one(it)));
    mixed.fold(0, u64::wrapping_add)
}

impl Checker<'_> {
    fn add(&mut self, clause: &[i32], meter: &mut Meter<'_>) -> Result<(), Stopped> {
        self.bytes = self.bytes.saturating_add(BYTES_PER_CLAUSE + size_of_val(clause));
        meter.hold(self.bytes)?;
        meter.tick(1)?;
        let open: Box<[u32]> = literals(clause).filter(|it| !self.holds(it ^ 1)).collect();
        if let [first, second, ..] = open[..] {
            let number = u32::try_from(self.clauses.len()).map_err(|_| Stopped::Memory)?;
            self.watches[first as usize].push((second, number));
            self.watches[second as usize].push((first, number));
            self.by_digest.insert(digest(clause), self.clauses.len());
            self.clauses.push(open);
        } else {
            self.is_refuted |= open.is_empty() || self.contradicts(open.into_iter(), meter)?;
        }
        Ok(())
    }

    fn delete(&mut self, clause: &[i32]) {
        if let Some(number) = self.by_digest.remove(&digest(clause)) {
            self.bytes -= size_of_val(&*std::mem::take(&mut self.clauses[number]));
        }
    }

    fn implies(&mut self, clause: &[i32], meter: &mut Meter<'_>) -> Result<bool, Stopped> {
        let settled = self.trail.len();
        let is_implied = self.contradicts(literals(clause).map(|it| it ^ 1), meter)?;
        self.trail.drain(settled..).for_each(|it| self.is_true[it as usize] = false);
        Ok(is_implied)
    }

    /// Makes these literals true and propagates them, until there is a conflict.
    fn contradicts(
        &mut self,
        mut assumed: impl Iterator<Item = u32>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stopped> {
        let (mut next, mut visits) = (self.trail.len(), 0);
        let mut is_consistent = assumed.all(|it| self.assign(it));
        while is_consistent && let Some(&literal) = self.trail.get(next) {
            let (vertex, color) =
                (literal as usize / 2 / self.palette, literal as usize / 2 % self.palette);
            let rivals = self.neighbors.get(vertex).filter(|_| literal % 2 == 0);
            let rivals = rivals.map_or(&[][..], Vec::as_slice);
            visits += 1 + rivals.len() + self.watches[literal as usize ^ 1].len();
            meter.tick((visits / VISITS_PER_NODE) as u64)?;
            (next, visits) = (next + 1, visits % VISITS_PER_NODE);
            is_consistent =
                rivals.iter().all(|it| self.assign(2 * (it * self.palette + color) as u32 + 1))
                    && self.visit_watches(literal ^ 1);
        }
        Ok(!is_consistent)
    }

    /// Returns `false` at a conflict.
    fn visit_watches(&mut self, falsified: u32) -> bool {
        let (mut watches, mut is_consistent) =
            (std::mem::take(&mut self.watches[falsified as usize]), true);
        watches.retain_mut(|(other, number)| {
            if !is_consistent || self.holds(*other) {
                return true;
            }
            let [first, second, rest @ ..] = &mut *self.clauses[*number as usize] else {
                return false;
            };
            *other = *first ^ *second ^ falsified;
            if let Some(spare) = rest.iter_mut().find(|it| !self.is_true[**it as usize ^ 1]) {
                (*first, *second, *spare) = (*other, *spare, falsified);
                self.watches[*second as usize].push((*other, *number));
                return false;
            }
            is_consistent = self.assign(*other);
            true
        });
        self.watches[falsified as usize] = watches;
        is_consistent
    }

    fn holds(&self, literal: u32) -> bool {
        self.is_true[literal as usize]
    }

    /// Returns `false` if the literal is false already.
    fn assign(&mut self, literal: u32) -> bool {
        let is_possible = !self.holds(literal ^ 1);
        if is_possible && !std::mem::replace(&mut self.is_true[literal as usize], true) {
            self.trail.push(literal);
        }
        is_possible
    }
}
