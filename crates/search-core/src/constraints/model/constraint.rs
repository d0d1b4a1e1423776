//! The kinds of constraint, over variables that are numbers.

use std::sync::Arc;

use crate::constraints::Propagator;

/// What a term takes from its variable: the value, or 1 if a test holds and 0 if not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::constraints) enum Test {
    Value,
    AtLeast(i64),
    Equal(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::constraints) struct Source {
    pub variable: usize,
    pub test: Test,
}

/// `scale` × `source` + `offset`. With a scale of 0 it is a constant, and the source means nothing. A
/// *condition* is a term whose values are 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(unnameable_types, reason = "it shows only in the trait that seals `Operand`")]
pub struct Term {
    pub(in crate::constraints) source: Source,
    pub(in crate::constraints) scale: i128,
    pub(in crate::constraints) offset: i128,
}

impl Term {
    pub(in crate::constraints) const TRUE: Self = Self::constant(1);

    pub(in crate::constraints) const fn constant(offset: i128) -> Self {
        Self { source: Source { variable: 0, test: Test::Value }, scale: 0, offset }
    }

    pub(in crate::constraints) fn of(variable: usize, test: Test) -> Self {
        Self { source: Source { variable, test }, scale: 1, offset: 0 }
    }

    /// `scale` × this term + `offset`.
    pub(in crate::constraints) fn affine(self, scale: i128, offset: i128) -> Self {
        Self { scale: scale * self.scale, offset: scale * self.offset + offset, ..self }
    }

    /// The negation of a condition.
    pub(in crate::constraints) fn not(self) -> Self {
        self.affine(-1, 1)
    }

    pub(in crate::constraints) fn variable(self) -> Option<usize> {
        (self.scale != 0).then_some(self.source.variable)
    }
}

/// How a sum compares with 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::constraints) enum Comparison {
    AtMost,
    Equal,
    NotEqual,
}

/// The sum of `constant` and of each weight times its source.
#[derive(Clone, Debug, Default)]
pub(in crate::constraints) struct Linear {
    pub terms: Vec<(i128, Source)>,
    pub constant: i128,
}

impl Linear {
    pub fn of(terms: impl IntoIterator<Item = Term>) -> Self {
        let mut sum = Self::default();
        for term in terms {
            sum.terms.extend((term.scale != 0).then_some((term.scale, term.source)));
            sum.constant += term.offset;
        }
        sum.terms.sort_unstable_by_key(|it| it.1);
        sum.terms.dedup_by(|next, kept| {
            kept.0 += if next.1 == kept.1 { next.0 } else { 0 };
            next.1 == kept.1
        });
        sum.terms.retain(|it| it.0 != 0);
        sum
    }

    pub fn parts(&self) -> impl Iterator<Item = Term> {
        let terms = self.terms.iter().map(|&(scale, source)| Term { source, scale, offset: 0 });
        terms.chain([Term::constant(self.constant)])
    }

    /// The sum as one term, if it has at most one source.
    pub fn as_term(&self) -> Option<Term> {
        match self.terms[..] {
            [] => Some(Term::constant(self.constant)),
            [(scale, source)] => Some(Term { source, scale, offset: self.constant }),
            _ => None,
        }
    }

    /// `scale` × this sum + `offset`.
    pub fn affine(&self, scale: i128, offset: i128) -> Self {
        let terms = self.terms.iter().map(|&(weight, source)| (scale * weight, source)).collect();
        Self { terms, constant: scale * self.constant + offset }
    }
}

/// A finite automaton, whose states are numbered from 0.
#[derive(Clone, Debug)]
pub(in crate::constraints) struct Transitions {
    pub start: usize,
    /// Sorted, each as a state, a symbol and the next state. A symbol may lead to several states.
    pub moves: Vec<(usize, i64, usize)>,
    /// Sorted.
    pub accepting: Vec<usize>,
}

pub(in crate::constraints) type PredicateFn = Arc<dyn Fn(&[i64]) -> bool + Send + Sync>;

#[derive(Clone)]
pub(in crate::constraints) enum Constraint {
    /// If the condition holds, so does the comparison. If `is_exact`, the reverse is true as well.
    Linear {
        sum: Linear,
        comparison: Comparison,
        condition: Term,
        is_exact: bool,
    },
    /// `result` says whether any of the conditions holds.
    Any {
        conditions: Vec<Term>,
        result: Term,
    },
    AllDifferent(Vec<Term>),
    /// The rows lie one after another. With no columns, `is_empty` says whether there is no row.
    Table {
        columns: Vec<Term>,
        cells: Arc<[i64]>,
        is_empty: bool,
    },
    Regular {
        word: Vec<Term>,
        automaton: Arc<Transitions>,
    },
    Element {
        index: Term,
        items: Arc<[Term]>,
        result: Term,
    },
    Max {
        operands: Vec<Term>,
        result: Term,
    },
    Product {
        factors: [Term; 2],
        result: Term,
    },
    /// Rounds toward 0.
    Division {
        dividend: Term,
        divisor: Term,
        quotient: Term,
        remainder: Term,
    },
    Lexicographic {
        rows: [Vec<Term>; 2],
        is_strict: bool,
    },
    Inverse([Vec<Term>; 2]),
    /// With `may_skip`, a node may be its own successor, and is then left out.
    Circuit {
        successors: Vec<Term>,
        may_skip: bool,
    },
    Connected {
        nodes: Vec<Term>,
        edges: Vec<(usize, usize, Term)>,
    },
    /// Each task is a start and a duration.
    NoOverlap(Vec<[Term; 2]>),
    /// Each task is a start, a duration and a demand.
    Cumulative {
        tasks: Vec<[Term; 3]>,
        capacity: Term,
    },
    /// A test of the values of distinct variables.
    Predicate {
        scope: Vec<Term>,
        test: PredicateFn,
    },
    Custom {
        scope: Vec<Term>,
        propagator: Arc<dyn Propagator>,
    },
}

impl Constraint {
    /// The variables that it names, some perhaps several times.
    pub fn variables(&self) -> Vec<usize> {
        let terms = match self {
            Self::Linear { sum, condition, .. } => sum.parts().chain([*condition]).collect(),
            Self::Any { conditions: list, result } | Self::Max { operands: list, result } => {
                [list, &[*result][..]].concat()
            }
            Self::AllDifferent(list)
            | Self::Table { columns: list, .. }
            | Self::Regular { word: list, .. }
            | Self::Circuit { successors: list, .. }
            | Self::Predicate { scope: list, .. }
            | Self::Custom { scope: list, .. } => list.clone(),
            Self::Element { index, items, result } => [items, &[*index, *result][..]].concat(),
            &Self::Product { factors: [a, b], result } => vec![a, b, result],
            &Self::Division { dividend, divisor, quotient, remainder } => {
                vec![dividend, divisor, quotient, remainder]
            }
            Self::Lexicographic { rows, .. } | Self::Inverse(rows) => rows.concat(),
            Self::Connected { nodes, edges } => {
                edges.iter().map(|it| it.2).chain(nodes.iter().copied()).collect()
            }
            Self::NoOverlap(tasks) => tasks.concat(),
            Self::Cumulative { tasks, capacity } => [tasks.as_flattened(), &[*capacity]].concat(),
        };
        terms.into_iter().filter_map(Term::variable).collect()
    }
}
