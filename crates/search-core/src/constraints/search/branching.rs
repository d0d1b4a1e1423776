//! Choosing the next decision.
//!
//! The search restarts often, and alternates between two ways to branch: by the user's suggestions, and
//! on the literal that recent conflicts have involved most (VSIDS). The first leaves the
//! activities alone, so that the second keeps its focus. Once it has a solution to improve,
//! each literal is first tried as that solution has it.

use fixedbitset::FixedBitSet;

use crate::constraints::variables::{Bounds, View};
use crate::constraints::{ValueOrder, VariableOrder};
use crate::internal::Random;
use crate::learn::{Clauses, Literal};

/// The way of branching whose learned clauses have less glue gets this many times the other's conflicts.
const ADVANTAGE: i64 = 3;

/// Shares the conflicts between the two ways to branch.
#[derive(Clone, Debug, Default)]
struct Turns {
    is_suggested: bool,
    /// The kernel's conflicts and glue at the start of this turn.
    start: (u64, u64),
    /// For the search by activity and for the suggestions: their conflicts and glue, with older turns
    /// counting less.
    recent: [(u64, u64); 2],
    /// The suggestions' turn comes when this is positive.
    credit: i64,
}

impl Turns {
    fn next(&mut self, clauses: &Clauses) {
        let now = (clauses.conflicts(), clauses.glue());
        let before = std::mem::replace(&mut self.start, now);
        let (conflicts, own) = (now.0 - before.0, &mut self.recent[usize::from(self.is_suggested)]);
        *own = (own.0 - own.0 / 8 + conflicts, own.1 - own.1 / 8 + now.1 - before.1);
        let [by_activity, suggested] = self.recent.map(|it| it.1 as f64 / it.0 as f64);
        let is_behind = (suggested < by_activity) != self.is_suggested;
        let cost = conflicts.cast_signed() * if is_behind { ADVANTAGE } else { 1 };
        self.credit += if self.is_suggested { -cost } else { cost };
        self.is_suggested = self.credit > 0;
    }
}

/// Some variables, and how far the fixed ones reach at each level.
#[derive(Clone, Debug, Default)]
pub(super) struct Sequence {
    pub views: Vec<View>,
    /// Each is a level, and the number of leading variables that are fixed from that level on.
    fixed: Vec<(u32, usize)>,
}

impl Sequence {
    pub fn new(views: Vec<View>) -> Self {
        Self { views, fixed: Vec::new() }
    }

    #[inline]
    fn first_open(&mut self, bounds: &Bounds, clauses: &Clauses) -> Option<usize> {
        let known = self.fixed.last().map_or(0, |it| it.1);
        let first = known
            + self.views[known..].iter().take_while(|it| it.is_fixed(bounds, clauses)).count();
        if first > known {
            self.fixed.push((clauses.level(), first));
        }
        (first < self.views.len()).then_some(first)
    }

    /// After a solution, the level at which all were first seen to be fixed.
    pub fn level_of_last_decision(&self) -> usize {
        self.fixed.last().map_or(0, |it| it.0 as usize)
    }

    fn backtrack(&mut self, level: u32) {
        while self.fixed.pop_if(|it| it.0 > level).is_some() {}
    }
}

#[derive(Clone, Debug)]
pub(super) struct Order {
    pub sequence: Sequence,
    pub variables: VariableOrder,
    pub values: ValueOrder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Free,
    /// The listed variables are decided first, in order.
    ListedFirst,
    /// Nothing is decided, so that the search ends once the assumptions are propagated.
    PropagateOnly,
}

#[derive(Clone, Debug)]
pub(super) struct Brancher {
    pub mode: Mode,
    /// The problem's variables.
    pub all: Sequence,
    pub suggested: Vec<Order>,
    pub listed: Sequence,
    /// The values that the listed variables are led to, if there are any.
    pub guide: Vec<i64>,
    /// A literal to try first, until the next restart.
    pub probe: Option<Literal>,
    turns: Turns,
    /// With a seed, values that nothing else suggests are random, and otherwise the least.
    pub is_seeded: bool,
    pub random: Random,
    /// The boolean variables that stand for one of several values.
    value_literals: FixedBitSet,
    /// The best solution: each boolean variable's value, and each bound's.
    best: Vec<bool>,
    best_bounds: Vec<i64>,
}

impl Brancher {
    pub fn new(all: Vec<View>, suggested: Vec<Order>, seed: Option<u64>) -> Self {
        let (listed, guide, best, best_bounds) = Default::default();
        let mut value_literals = FixedBitSet::new();
        for values in all.iter().filter_map(|it| it.values.as_ref()).filter(|it| it.len() > 2) {
            values.iter().for_each(|it| value_literals.grow_and_insert(it.1.variable()));
        }
        Self {
            value_literals,
            mode: Mode::Free,
            all: Sequence::new(all),
            suggested,
            listed,
            guide,
            probe: None,
            turns: Turns::default(),
            is_seeded: seed.is_some(),
            random: Random::new(seed.unwrap_or(0)),
            best,
            best_bounds,
        }
    }

    /// Suggests the variables in their order, each at its least value. A model usually starts with its
    /// decisions, and branch and bound profits from a steady order.
    pub fn suggest_given_order(&mut self) {
        let sequence = Sequence::new(self.all.views.clone());
        self.suggested =
            vec![Order { sequence, variables: VariableOrder::Given, values: ValueOrder::Min }];
    }

    /// Takes the current assignment, which is complete, as the solution to stay near.
    pub fn remember(&mut self, bounds: &Bounds, clauses: &Clauses) {
        self.best.resize(clauses.trail().len(), false);
        clauses.trail().iter().for_each(|it| self.best[it.variable()] = it.is_positive());
        self.best_bounds = bounds.minima().collect();
    }

    #[inline]
    pub fn decide(&mut self, bounds: &mut Bounds, clauses: &mut Clauses) -> Option<Literal> {
        match self.mode {
            Mode::PropagateOnly => return None,
            Mode::ListedFirst => {
                if let Some(at) = self.listed.first_open(bounds, clauses) {
                    let target = self.guide.get(at).copied().unwrap_or(i64::MIN);
                    return Some(self.listed.views[at].toward(target, bounds, clauses));
                }
            }
            Mode::Free => {}
        }
        if let Some(probe) = self.probe.filter(|&it| clauses.is_open(it)) {
            return Some(probe);
        }
        if self.turns.is_suggested
            && let Some(literal) = self.suggestion(bounds, clauses)
        {
            return Some(literal);
        }
        if let Some(literal) = clauses.most_active(true) {
            // Giving a variable a value says far more than taking one away.
            let is_value = self.best.is_empty() && self.value_literals.contains(literal.variable());
            let literal = if is_value { Literal::of(literal.variable()) } else { literal };
            return Some(self.as_in_best(literal, bounds));
        }
        if let Some(at) = self.all.first_open(bounds, clauses) {
            let view = &self.all.views[at];
            let known = view.int.and_then(|it| self.best_bounds.get(it.index()).copied());
            let is_in_best =
                |it: &(i64, Literal)| self.best.get(it.1.variable()) == Some(&it.1.is_positive());
            return Some(
                match known.or_else(|| view.left(clauses).find(is_in_best).map(|it| it.0)) {
                    Some(value) => view.toward(value, bounds, clauses),
                    None if self.is_seeded => {
                        choose(view, ValueOrder::Random, &mut self.random, bounds, clauses)
                    }
                    None => view.toward(i64::MIN, bounds, clauses),
                },
            );
        }
        clauses.most_active(false)
    }

    fn as_in_best(&self, literal: Literal, bounds: &Bounds) -> Literal {
        let by_bound = || {
            let (int, value) = bounds.meaning(literal)?;
            Some(*self.best_bounds.get(int.index())? >= value)
        };
        let was_true = self
            .best
            .get(literal.variable())
            .map(|&it| it == literal.is_positive())
            .or_else(by_bound);
        if was_true == Some(false) { !literal } else { literal }
    }

    fn suggestion(&mut self, bounds: &mut Bounds, clauses: &mut Clauses) -> Option<Literal> {
        for Order { sequence, variables, values } in &mut self.suggested {
            let Some(first) = sequence.first_open(bounds, clauses) else { continue };
            let mut open =
                sequence.views[first..].iter().filter(|it| !it.is_fixed(bounds, clauses));
            let ends = |view: &View| {
                let (min, max) = view.range(bounds, clauses);
                [min, max].map(|it| view.scale.wrapping_mul(it).wrapping_add(view.offset))
            };
            let view = match variables {
                VariableOrder::Given => open.next(),
                VariableOrder::FewestValues => open.min_by_key(|it| it.size(bounds, clauses)),
                VariableOrder::LowestMin => open.min_by_key(|it| ends(it).into_iter().min()),
                VariableOrder::HighestMax => {
                    open.min_by_key(|it| std::cmp::Reverse(ends(it).into_iter().max()))
                }
            };
            return view.map(|it| choose(it, *values, &mut self.random, bounds, clauses));
        }
        None
    }

    pub fn backtrack(&mut self, level: u32) {
        let suggested = self.suggested.iter_mut().map(|it| &mut it.sequence);
        suggested.chain([&mut self.all, &mut self.listed]).for_each(|it| it.backtrack(level));
    }

    pub fn restart(&mut self, clauses: &mut Clauses) {
        if !self.suggested.is_empty() {
            self.turns.next(clauses);
        }
        clauses.freeze_heuristic(self.turns.is_suggested && !self.suggested.is_empty());
        self.probe.take_if(|_| clauses.conflicts() > 0);
    }
}

/// The decision on a variable that isn't fixed.
fn choose(
    view: &View,
    order: ValueOrder,
    random: &mut Random,
    bounds: &mut Bounds,
    clauses: &mut Clauses,
) -> Literal {
    let (min, max) = view.range(bounds, clauses);
    let is_upward = matches!(order, ValueOrder::Max | ValueOrder::UpperHalf) == (view.scale > 0);
    let target = match (order, view.int) {
        (ValueOrder::LowerHalf | ValueOrder::UpperHalf, Some(int)) => {
            let upper_half = bounds.open_literal(clauses, int, min + (max - min) / 2 + 1);
            return if is_upward { upper_half } else { !upper_half };
        }
        (ValueOrder::Random, Some(int)) if view.values.is_none() => {
            let above = bounds.open_literal(
                clauses,
                int,
                min + 1 + (random.bits() % max.abs_diff(min)).cast_signed(),
            );
            return if random.index(2) == 0 { above } else { !above };
        }
        (ValueOrder::Random, _) => {
            let rank = random.index(view.left(clauses).count());
            view.left(clauses).nth(rank).map_or(min, |it| it.0)
        }
        _ if is_upward => max,
        _ => min,
    };
    view.toward(target, bounds, clauses)
}
