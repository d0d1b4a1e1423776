//! The search against enumeration, and its learned clauses against an independent checker.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use quickcheck::{Gen, QuickCheck};

use super::{Clauses, Literal, Proof, Verdict};
use crate::control::budget::Budget;
use crate::internal::Random;
use crate::{Limits, Stopped};

#[derive(Default)]
struct Formula {
    variables: usize,
    clauses: Vec<Vec<Literal>>,
    groups: Vec<Vec<Literal>>,
    exact_groups: Vec<Vec<Literal>>,
}

impl Formula {
    fn random(variables: usize, clauses: usize, random: &mut Random) -> Self {
        let mut literals = |count: usize| {
            let mut all = Vec::from_iter(
                (0..variables).map(|it| Literal(2 * it as u32 + random.index(2) as u32)),
            );
            random.shuffle(&mut all);
            all[..count.min(variables)].to_vec()
        };
        let clauses =
            (0..clauses).map(|index| literals(if index % 16 == 15 { 2 } else { 3 })).collect();
        let groups = (0..=variables / 12).map(|_| literals(3)).collect();
        let exact_groups = (0..variables % 4).map(|index| literals(index + 3)).collect();
        Self { variables, clauses, groups, exact_groups }
    }

    fn pigeons(pigeons: usize, holes: usize) -> Self {
        let sits = |pigeon, hole| Literal::of(pigeon * holes + hole);
        Self {
            variables: pigeons * holes,
            clauses: (0..pigeons)
                .map(|it| (0..holes).map(|hole| sits(it, hole)).collect())
                .collect(),
            groups: (0..holes)
                .map(|it| (0..pigeons).map(|pigeon| sits(pigeon, it)).collect())
                .collect(),
            exact_groups: Vec::new(),
        }
    }

    /// No pigeon may sit in two holes either.
    fn tightened(self) -> Self {
        Self { clauses: Vec::new(), exact_groups: self.clauses, ..self }
    }

    fn holds(&self, is_true: impl Fn(Literal) -> bool) -> bool {
        let count = |literals: &Vec<Literal>| literals.iter().filter(|&&it| is_true(it)).count();
        self.clauses.iter().all(|it| count(it) >= 1)
            && self.groups.iter().all(|it| count(it) <= 1)
            && self.exact_groups.iter().all(|it| count(it) == 1)
    }

    fn search(&self) -> Clauses {
        let mut search =
            Clauses::new(self.variables, &mut Budget::new(&Limits::new()).meter().unwrap())
                .unwrap();
        self.clauses.iter().for_each(|clause| search.at_least_one(clause));
        self.groups.iter().for_each(|group| search.at_most_one(group));
        self.exact_groups.iter().for_each(|group| search.exactly_one(group));
        search
    }

    /// Checks that unit propagation alone derives each clause from those before, and then the empty one.
    fn assert_refuted_by(&self, proof: &Proof) {
        let mut known = [&self.clauses[..], &self.exact_groups].concat();
        for group in self.groups.iter().chain(&self.exact_groups) {
            known.extend(
                (0..group.len()).flat_map(|a| (0..a).map(move |b| vec![!group[a], !group[b]])),
            );
        }
        let sorted = |clause: &[Literal]| BTreeSet::from_iter(clause.iter().copied());
        for (claim, is_deleted) in proof.steps().chain([(&[][..], false)]) {
            if is_deleted {
                let is_same = |it: &Vec<_>| it.len() == claim.len() && sorted(it) == sorted(claim);
                known.iter().rposition(is_same).map(|at| known.swap_remove(at));
                continue;
            }
            let mut is_false = vec![false; 2 * self.variables];
            claim.iter().for_each(|literal| is_false[literal.index()] = true);
            'derived: loop {
                let mut is_stuck = true;
                for clause in &known {
                    let mut left = clause.iter().filter(|it| !is_false[it.index()]);
                    match (left.next(), left.next()) {
                        (None, _) => break 'derived,
                        (Some(&unit), None) => {
                            is_stuck &= std::mem::replace(&mut is_false[(!unit).index()], true);
                        }
                        _ => {}
                    }
                }
                assert!(!is_stuck, "{claim:?} doesn't follow");
            }
            known.push(claim.to_vec());
        }
    }
}

/// Solves in short slices.
fn is_satisfiable(search: &mut Clauses, assumptions: &[Literal]) -> bool {
    let budget = Budget::new(&Limits::new());
    let mut verdicts =
        std::iter::repeat_with(|| search.solve(assumptions, 7, &mut budget.meter().unwrap()));
    verdicts.find(|verdict| *verdict != Ok(Verdict::Unknown)) == Some(Ok(Verdict::Satisfiable))
}

/// Whether a literal is true, if each bit is the value of a variable.
fn value(bits: u32, literal: Literal) -> bool {
    (bits >> literal.variable() & 1 == 1) == literal.is_positive()
}

fn check(cases: u64, property: fn(u64)) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 4)).tests(cases).quickcheck(property);
}

#[test]
fn solutions_and_assumptions_agree_with_enumeration() {
    check(300, |seed| {
        let random = &mut Random::new(seed);
        let variables = 1 + random.index(11);
        let formula = Formula::random(variables, random.index(4 * variables), random);
        let mut truth = BTreeSet::from_iter(
            (0..1 << variables).filter(|&bits| formula.holds(|it| value(bits, it))),
        );

        let mut search = formula.search();
        for _ in 0..5 {
            let assumptions = [(); 3].map(|()| Literal(random.index(2 * variables) as u32));
            let exists = truth.iter().any(|&bits| assumptions.iter().all(|&it| value(bits, it)));
            assert_eq!(is_satisfiable(&mut search, &assumptions), exists);
            assert!(!exists || assumptions.iter().all(|&it| search.is_true(it)));
        }
        while is_satisfiable(&mut search, &[]) {
            assert!(truth.remove(
                &(0..variables).map(|it| u32::from(search.is_true(Literal::of(it))) << it).sum()
            ));
            search.forbid_solution();
        }
        assert_eq!(truth, BTreeSet::new());
    });
}

#[test]
fn every_verdict_has_its_proof() {
    fn assert_proved(formula: &Formula) -> usize {
        let mut search = formula.search();
        search.proof = Some(Proof::default());
        let (has_solution, proof) =
            (is_satisfiable(&mut search, &[]), search.proof.take().unwrap());
        if has_solution {
            assert!(formula.holds(|literal| search.is_true(literal)));
        } else {
            formula.assert_refuted_by(&proof);
        }
        proof.steps().count()
    }
    check(40, |seed| _ = assert_proved(&Formula::random(90, 300, &mut Random::new(seed))));
    assert_proved(&Formula::pigeons(20, 20));
    assert_proved(&Formula::pigeons(70, 70).tightened());
    assert!(assert_proved(&Formula::pigeons(7, 6).tightened()) > 100);
    // Long enough for restarts, and for learned clauses to be dropped.
    assert!(assert_proved(&Formula::pigeons(8, 7)) > 2000);
}

#[test]
fn a_group_may_come_after_its_members_are_decided() {
    let members = [0, 1, 2].map(Literal::of);
    for (code, is_exact) in (0..27).flat_map(|code| [(code, false), (code, true)]) {
        // Each member is true, false or open.
        let states = [code % 3, code / 3 % 3, code / 9];
        let units =
            members.iter().zip(states).filter_map(|(&it, state)| [it, !it].get(state).copied());
        let mut formula = Formula {
            variables: 3,
            clauses: units.map(|it| vec![it]).collect(),
            ..Formula::default()
        };
        let mut search = formula.search();
        assert!(is_satisfiable(&mut search, &[]));
        if is_exact {
            search.exactly_one(&members);
            formula.exact_groups.push(members.to_vec());
        } else {
            search.at_most_one(&members);
            formula.groups.push(members.to_vec());
        }
        for _ in (0..8).filter(|&bits| formula.holds(|it| value(bits, it))) {
            assert!(is_satisfiable(&mut search, &[]) && formula.holds(|it| search.is_true(it)));
            search.forbid_solution();
        }
        assert!(!is_satisfiable(&mut search, &[]));
    }
}

#[test]
fn a_limit_strikes_while_the_tables_of_many_variables_are_made() {
    let cancelled = Arc::new(AtomicBool::new(false));
    let budget = Budget::new(&Limits::new().cancel_flag(Arc::clone(&cancelled)));
    let mut meter = budget.meter().unwrap();
    cancelled.store(true, Ordering::Relaxed);
    assert_eq!(Clauses::new(100_000, &mut meter).err(), Some(Stopped::Cancelled));
}
