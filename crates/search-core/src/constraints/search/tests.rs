//! Every kind of constraint against enumeration: the answer to each question, and each explanation.

use std::collections::BTreeSet;

use quickcheck::{Gen, QuickCheck};

use super::branching::Mode;
use super::engine::Engine;
use crate::constraints::check::{holds, value};
use crate::constraints::model::constraint::{Constraint, Term, Test};
use crate::constraints::{
    Automaton, Bool, Contradiction, Domains, Int, Problem, ProblemError, Propagator, Relation,
    Solver, Sum, ValueOrder, VariableOrder,
};
use crate::internal::Random;
use crate::{Budget, Limits, Uniqueness, Unsolved};

const KINDS: usize = 24;

/// The second variable isn't the first one's square, and the third is at least their sum.
struct Sample;

impl Propagator for Sample {
    fn holds(&self, values: &[i64]) -> bool {
        values[1] != values[0].wrapping_pow(2) && values[2] >= values[0] + values[1]
    }

    fn propagate(&self, domains: &mut Domains<'_>) -> Result<(), Contradiction> {
        if let Some(first) = domains.value(0) {
            domains.remove(1, first.wrapping_pow(2))?;
        }
        domains.forget_reads();
        let least = domains.min(0) + domains.min(1);
        domains.set_min(2, least)
    }
}

struct Maker {
    problem: Problem,
    ints: Vec<Int>,
    random: Random,
    /// What the values are multiples of.
    unit: i64,
}

impl Maker {
    /// Small domains get all their literals at once. Wide ones, of which constraints leave as few values,
    /// get them on demand.
    fn new(seed: u64) -> Self {
        let mut maker =
            Self { problem: Problem::new(), ints: Vec::new(), random: Random::new(seed), unit: 1 };
        maker.unit = [1, 1, 1, 1, 1000, 1 << 56][maker.random.index(6)];
        for _ in 0..4 {
            let (low, unit) = (maker.number(3) - 2, maker.unit);
            let int = match maker.random.index(6) {
                0 => maker.problem.integer(0..=1),
                1 | 2 if unit == 1 => maker.problem.integer(low..=low + 5),
                3 if unit == 1 => {
                    let (wide, gap) = (
                        maker.problem.integer(-3..=5000).unwrap(),
                        maker.problem.integer(0..=0).unwrap(),
                    );
                    maker
                        .problem
                        .clause([wide.is_at_most(low + 4), wide.is_at_most(3), gap.is(1)])
                        .map(|()| wide)
                }
                _ => {
                    let values = Vec::from_iter(
                        (0..=maker.random.index(7)).map(|_| (maker.number(6) - 2) * unit),
                    );
                    maker.problem.integer_among(values)
                }
            };
            maker.ints.push(int.unwrap());
        }
        maker
    }

    fn number(&mut self, count: usize) -> i64 {
        i64::try_from(self.random.index(count)).unwrap()
    }

    fn int(&mut self) -> Int {
        self.ints[self.random.index(self.ints.len())]
    }

    fn condition(&mut self) -> Bool {
        let (int, value) = (self.int(), (self.number(5) - 1) * self.unit);
        [
            int.is(value),
            !int.is(value),
            int.is_at_least(value),
            int.is_at_most(value),
            (value > 0).into(),
        ][self.random.index(9) / 2]
    }

    fn operand(&mut self) -> Sum {
        match self.random.index(12) {
            0 => (self.number(4) * self.unit).into(),
            1 => self.condition().into(),
            2 => self.int() * (self.number(5) - 2),
            3 => self.int() + (self.number(5) - 2),
            4 => self.int() - self.int(),
            _ => self.int().into(),
        }
    }

    fn operands(&mut self, count: usize) -> Vec<Sum> {
        (0..count).map(|_| self.operand()).collect()
    }

    fn relation(&mut self) -> Relation {
        let sum: Sum = (0..=self.random.index(4))
            .map(|_| self.operand() * ((self.number(7) - 3) * self.unit.min(1000)))
            .sum();
        let other = self.operand();
        [Sum::equals, Sum::differs_from, Sum::at_most, Sum::greater_than][self.random.index(4)](
            sum, other,
        )
    }

    fn add(&mut self, kind: usize) -> Result<(), ProblemError> {
        let size = self.random.index(5);
        let (list, other, [a, b]) =
            (self.operands(size), self.operands(size), [self.operand(), self.operand()]);
        let (conditions, relation) =
            (Vec::from_iter((0..size).map(|_| self.condition())), self.relation());
        let (condition, ints) = (self.condition(), [(); 3].map(|()| self.int()));
        let rows = Vec::from_iter(
            (0..self.random.index(20))
                .map(|_| Vec::from_iter((0..size).map(|_| self.number(4) * self.unit))),
        );
        let moves = Vec::from_iter(
            (0..12)
                .map(|_| (self.random.index(4), self.number(4) * self.unit, self.random.index(4))),
        );
        let edges = Vec::from_iter(
            (0..size * 3 / 2)
                .map(|_| (self.random.index(size), self.random.index(size), self.condition())),
        );
        let (demands, problem) = (self.operands(size), &mut self.problem);
        let result = match kind {
            0 => return problem.post(relation),
            1 => return problem.post_if(condition, relation),
            2 => problem.reify(relation).and_then(|it| problem.define(it))?,
            3 => problem.any(conditions).and_then(|it| problem.define(it))?,
            4 if size < 3 => return problem.all_different(list),
            // A sum gives the variables bounds, and so brings in the Hall intervals.
            4 => {
                problem.post(self.ints.iter().sum::<Sum>().at_most(9 * self.unit))?;
                return problem
                    .all_different(self.ints.iter().map(Sum::from).chain(list).take(size + 1));
            }
            5 => return problem.table(list, rows),
            6 => return problem.regular(list, &Automaton::new(0, moves, [1, 3])),
            7 => problem.element(a, list)?,
            8 => problem.max(list)?,
            9 => problem.min(list)?,
            10 => problem.abs(a)?,
            11 => problem.product(a, b)?,
            12 => {
                problem.divide(a, b).map(|it| if size.is_multiple_of(2) { it.0 } else { it.1 })?
            }
            13 => problem.occurrences(list, a)?,
            14 => return problem.lexicographically_less(&list[size / 4..], other),
            15 => return problem.lexicographically_at_most(list, &other[size / 4..]),
            16 => return problem.inverse(&list[size / 2..], &other[size / 2..]),
            17 => return problem.circuit(&self.ints[..size]),
            18 => return problem.subcircuit(&self.ints[..size]),
            19 => return problem.connected(conditions, edges),
            20 => return problem.no_overlap(list.into_iter().zip(other)),
            21 => {
                return problem.cumulative(
                    list.into_iter().zip(other).zip(demands).map(|((a, b), c)| (a, b, c)),
                    a + 2,
                );
            }
            22 => {
                return problem.post(
                    (7 * ints[0] + ints[1]).equals(ints[2] + 7 * i64::try_from(size).unwrap() - 14),
                );
            }
            _ => return problem.custom(ints, Sample),
        };
        self.ints.push(result);
        Ok(())
    }
}

/// The values that a constraint's last variable could need, given those before it.
fn results(constraint: &Constraint, start: &[i64]) -> Vec<i128> {
    let padded = [start, &[0, 0]].concat();
    let of = |term: &Term| value(*term, &padded);
    match constraint {
        Constraint::Linear { sum, .. } => vec![sum.parts().map(|it| of(&it)).sum()],
        Constraint::Max { operands, .. } => operands.iter().map(of).collect(),
        Constraint::Element { items, .. } => items.iter().map(of).collect(),
        Constraint::Product { factors: [a, b], .. } => vec![of(a) * of(b)],
        Constraint::Division { dividend, divisor, .. } if of(divisor) != 0 => {
            vec![of(dividend) / of(divisor), of(dividend) % of(divisor)]
        }
        _ => Vec::new(),
    }
}

/// All solutions, by trying each value of each variable in turn. The result of a function may be too wide
/// for that, so it is also computed.
fn enumerate(problem: &Problem) -> BTreeSet<Vec<i64>> {
    let mut partial = vec![Vec::new()];
    let last = Vec::from_iter(
        problem.constraints.iter().map(|it| it.1.variables().into_iter().max().unwrap_or(0)),
    );
    for (variable, declaration) in problem.variables.iter().enumerate() {
        let defining = |extra| {
            problem
                .constraints
                .iter()
                .zip(&last)
                .filter(move |it| (variable..=variable + extra).contains(it.1))
        };
        let due = Vec::from_iter(defining(0));
        let longer = partial.iter().flat_map(|start: &Vec<i64>| {
            let computed =
                defining(1).flat_map(|it| results(&it.0.1, start)).flat_map(|it| [it, -it]);
            let values =
                declaration.domain.values().take(12).chain(computed.flat_map(i64::try_from));
            let values = BTreeSet::from_iter(values.filter(|&it| declaration.domain.contains(it)));
            values.into_iter().map(move |it| [&start[..], &[it]].concat())
        });
        partial = longer.filter(|values| due.iter().all(|it| holds(&it.0.1, values))).collect();
    }
    partial.into_iter().collect()
}

/// Takes random decisions, and checks each explanation on the way against every solution.
fn assert_explanations_hold(maker: &mut Maker, solutions: &BTreeSet<Vec<i64>>) {
    let budget = Budget::new(&Limits::new());
    let meter = &mut budget.meter().unwrap();
    let decisions = Vec::from_iter((0..30).map(|_| maker.condition()));
    let (mut engine, mut explained) =
        (Engine::new(&maker.problem, None, meter).unwrap(), BTreeSet::new());
    engine.brancher.mode = Mode::PropagateOnly;
    for conditions in decisions.chunks(3) {
        let mut builder = engine.builder(meter);
        let literals = Vec::from_iter(
            conditions
                .iter()
                .map(|&it| builder.literal(maker.problem.condition(it).unwrap()).unwrap()),
        );
        engine.is_satisfiable(&literals, meter).unwrap();
        for (literal, inference) in engine.encoding.clauses.inferences() {
            let mut clause = vec![literal];
            engine.encoding.network.explain(inference, &mut clause);
            assert!(clause[1..].iter().all(|&it| engine.encoding.clauses.is_false(it)));
            explained.insert(clause);
        }
    }
    engine.brancher.mode = Mode::Free;
    for values in
        solutions.iter().filter(|_| !explained.is_empty()).step_by(1 + solutions.len() / 100)
    {
        let mut builder = engine.builder(meter);
        let fixed =
            values.iter().enumerate().map(|(at, &it)| Term::of(at, Test::Value).is(it.into()));
        let literals = Vec::from_iter(fixed.map(|it| builder.literal(it).unwrap()));
        assert!(engine.is_satisfiable(&literals, meter).unwrap());
        assert!(
            explained
                .iter()
                .all(|clause| clause.iter().any(|&it| engine.encoding.clauses.is_true(it)))
        );
    }
}

fn assert_agrees(seed: u64, kinds: &[usize]) {
    let mut maker = Maker::new(seed);
    for &kind in kinds {
        assert!(matches!(maker.add(kind), Ok(()) | Err(ProblemError::ValueOutOfRange)));
    }
    let order = [
        VariableOrder::Given,
        VariableOrder::FewestValues,
        VariableOrder::LowestMin,
        VariableOrder::HighestMax,
    ];
    let values = [
        ValueOrder::Min,
        ValueOrder::Max,
        ValueOrder::LowerHalf,
        ValueOrder::UpperHalf,
        ValueOrder::Random,
    ];
    let suggested = maker.operands(3);
    maker
        .problem
        .suggest_order(suggested, order[maker.random.index(4)], values[maker.random.index(5)])
        .unwrap();
    let (problem, context) = (maker.problem.clone(), format!("seed {seed}, kinds {kinds:?}"));

    let listed = Solver::new().seed(seed).solutions(&problem).map(Result::unwrap);
    let mut listed =
        Vec::from_iter(listed.inspect(|it| it.verify().expect(&context)).map(|it| it.values));
    listed.sort();
    let truth = enumerate(&problem);
    assert!(listed.iter().eq(&truth), "{context}");
    assert_eq!(problem.count().unwrap(), truth.len(), "{context}");
    assert_eq!(problem.conflict().unwrap().is_some(), truth.is_empty(), "{context}");
    assert_explanations_hold(&mut maker, &truth);

    let solutions =
        Vec::from_iter(truth.iter().map(|values| crate::constraints::Solution {
            problem: &problem,
            values: values.clone(),
        }));
    let (objective, chosen, flag) =
        (maker.operand() + maker.operand(), maker.int(), maker.condition());
    match problem.maximize(&objective) {
        Err(Unsolved::Stopped(why)) => assert!(matches!(why, crate::Stopped::TooLarge(_))),
        best => {
            let expected = solutions.iter().filter_map(|it| it.value(&objective)).max();
            assert_eq!(
                best.ok().map(|it| [it.value(), it.bound()]),
                expected.map(|it| [it; 2]),
                "{context}"
            );
        }
    }
    let projected = BTreeSet::from_iter(solutions.iter().map(|it| (it[chosen], it[flag])));
    let mut solver = Solver::new().over([Sum::from(chosen), flag.into()]);
    assert_eq!(
        [solver.count(&problem).unwrap(), solver.solutions(&problem).count().into()],
        [projected.len(); 2],
        "{context}"
    );

    let mut session = Solver::new().over(&maker.ints).session(&problem);
    for _ in 0..3 {
        let assumptions = [(); 3].map(|()| maker.condition());
        let meeting = |positions: &[usize]| {
            Vec::from_iter(
                solutions.iter().filter(|it| positions.iter().all(|&at| it[assumptions[at]])),
            )
        };
        let left = meeting(&[0, 1, 2]);
        match session.uniqueness(&assumptions).unwrap() {
            Uniqueness::Unique(only) => assert_eq!(left, [&only], "{context}"),
            Uniqueness::Multiple(a, b) => {
                assert!(a != b && left.contains(&&a) && left.contains(&&b), "{context}");
            }
            Uniqueness::Unsolvable(failed) => {
                assert!(meeting(failed.positions()).is_empty(), "{context}");
            }
        }
        let feasible =
            session.feasible_values(&assumptions).map_or(Vec::new(), |it| it.of(chosen).collect());
        assert!(
            feasible.into_iter().eq(BTreeSet::from_iter(left.iter().map(|it| it[chosen]))),
            "{context}"
        );
    }
}

fn check(cases: u64, property: fn(u64)) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 6)).tests(cases).quickcheck(property);
}

#[test]
fn each_kind_of_constraint_agrees_with_enumeration() {
    (0..KINDS).for_each(|kind| (0..150).for_each(|seed| assert_agrees(seed, &[kind])));
}

#[test]
fn mixed_constraints_agree_with_enumeration() {
    check(2000, |seed| {
        let mut random = Random::new(!seed);
        assert_agrees(seed, &[(); 3].map(|()| random.index(KINDS))[seed as usize % 2..]);
    });
}
