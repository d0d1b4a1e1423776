//! A sum that must differ from a number, and the bounds of variables that must all differ.

use crate::constraints::model::domain::MAX_VALUE;
use crate::constraints::variables::{Context, IntId, Outcome, Values, literal_of};
use crate::learn::Literal;

/// If `condition` holds, the sum isn't `forbidden`. It prunes once all variables but one are fixed.
#[derive(Clone, Debug)]
pub(in crate::constraints) struct NotEqual {
    /// Without value literals, a variable loses a value only at one of its bounds.
    pub terms: Box<[(i128, IntId, Option<Values>)]>,
    pub forbidden: i128,
    pub condition: Literal,
}

impl NotEqual {
    pub fn propagate(&self, context: &mut Context<'_>) -> Outcome {
        let (mut rest, mut open) = (self.forbidden, None);
        for term @ &(weight, int, _) in &self.terms {
            if context.min(int) == context.max(int) {
                rest -= weight * i128::from(context.min(int));
            } else if open.replace(term).is_some() || !context.clauses.is_true(self.condition) {
                return Ok(());
            }
        }
        let explain = |context: &mut Context<'_>| {
            for (_, int, values) in
                self.terms.iter().filter(|it| open.is_none_or(|open| open.1 != it.1))
            {
                let equal = values.as_ref().map(|it| literal_of(it, context.min(*int)));
                match equal.filter(|&it| context.clauses.is_true(it)) {
                    Some(literal) => context.because(literal),
                    None => context.because_fixed(*int),
                };
            }
        };
        let Some(&(weight, int, ref values)) = open else {
            if rest == 0 {
                explain(context);
                context.set(!self.condition)?;
            }
            return Ok(());
        };
        let (value, is_whole) = if weight.abs() == 1 {
            (rest * weight, true)
        } else {
            (rest / weight, rest % weight == 0)
        };
        if !is_whole || value.abs() > MAX_VALUE.into() {
            return Ok(());
        }
        let equal = values.as_ref().map(|it| literal_of(it, value as i64));
        if equal.is_some_and(|it| context.clauses.is_false(it)) {
            return Ok(());
        }
        explain(context);
        context.because(self.condition);
        match equal {
            Some(literal) => context.set(!literal),
            None => remove_at_bound(context, int, value as i64),
        }
    }
}

/// Removes a value, for the reason that was given, if it is one of the bounds.
pub(super) fn remove_at_bound(context: &mut Context<'_>, int: IntId, value: i64) -> Outcome {
    match [(int, value), (-int, -value)].into_iter().find(|&(int, value)| context.min(int) == value)
    {
        Some((int, value)) => context.because_min(int).set_min(int, value + 1),
        None => Ok(()),
    }
}

/// Bounds consistency for all-different. A *Hall interval* has as many values as variables that lie
/// within it, so every other variable must keep out of it.
///
/// In order of their upper bounds, the variables each take the least free value from their lower bound
/// on. A run of taken values that ends at the current upper bound is a Hall interval.
#[derive(Clone, Debug)]
pub(in crate::constraints) struct Distinct {
    /// The operands, and their negations. Each list stays nearly sorted by upper bound.
    sides: [Vec<Operand>; 2],
    /// Scratch, each in order: the runs of taken values, and the maximal Hall intervals.
    runs: Vec<(i64, i64)>,
    halls: Vec<(i64, i64)>,
    /// Scratch for [`Self::explain`].
    holders: Vec<Operand>,
}

/// A variable plus an offset.
#[derive(Clone, Copy, Debug)]
struct Operand {
    int: IntId,
    offset: i64,
    max: i64,
    taken: i64,
}

impl Distinct {
    pub fn new(operands: &[(IntId, i64)]) -> Self {
        let operand = |int, offset| Operand { int, offset, max: 0, taken: 0 };
        let sides = [
            operands.iter().map(|&(int, offset)| operand(int, offset)).collect(),
            operands.iter().map(|&(int, offset)| operand(-int, -offset)).collect(),
        ];
        Self { sides, runs: Vec::new(), halls: Vec::new(), holders: Vec::new() }
    }

    pub fn propagate(&mut self, context: &mut Context<'_>) -> Outcome {
        (0..2).try_for_each(|side| self.raise_minima(side, context))
    }

    fn raise_minima(&mut self, side: usize, context: &mut Context<'_>) -> Outcome {
        self.sides[side].iter_mut().for_each(|it| it.max = context.max(it.int) + it.offset);
        self.sides[side].sort_unstable_by_key(|it| it.max);
        self.runs.clear();
        self.halls.clear();
        for at in 0..self.sides[side].len() {
            let Operand { int, offset, max, .. } = self.sides[side][at];
            let mut min = context.min(int) + offset;
            let hall = self.halls.get(self.halls.partition_point(|it| it.1 < min));
            if let Some(&(_, end)) = hall.filter(|it| it.0 <= min) {
                let start = self.explain(side, at, min, end, context);
                context.because_at_least(int, start - offset).set_min(int, end + 1 - offset)?;
                min = context.min(int) + offset;
            }
            // A gap in the domain, or a variable that comes twice, can lead into another interval. The
            // change has woken this propagator again.
            let (taken, run) = self.take(min);
            if taken > max {
                return Ok(());
            }
            self.sides[side][at].taken = taken;
            if run.1 == max {
                self.halls.truncate(self.halls.partition_point(|it| it.0 < run.0));
                self.halls.push(run);
            }
        }
        Ok(())
    }

    /// Takes the least free value from `min` on, and returns it with its run.
    fn take(&mut self, min: i64) -> (i64, (i64, i64)) {
        let at = self.runs.partition_point(|it| it.1 < min - 1);
        match self.runs.get_mut(at).filter(|it| it.0 <= min) {
            Some(run) => run.1 += 1,
            None => self.runs.insert(at, (min, min)),
        }
        let taken = self.runs[at].1;
        if self.runs.get(at + 1).is_some_and(|next| next.0 == taken + 1) {
            self.runs[at].1 = self.runs.remove(at + 1).1;
        }
        (taken, self.runs[at])
    }

    /// Gives as the reason the narrowest Hall interval that ends at `end` and holds `start`, among the
    /// first `count` operands. It returns that interval's start.
    fn explain(
        &mut self,
        side: usize,
        count: usize,
        mut start: i64,
        end: i64,
        context: &mut Context<'_>,
    ) -> i64 {
        self.holders.clear();
        self.holders.extend(self.sides[side][..count].iter().filter(|it| it.taken <= end));
        self.holders.sort_unstable_by_key(|it| std::cmp::Reverse(it.taken));
        let mut size = 0;
        while let Some(holder) = self.holders.get(size).filter(|it| it.taken >= start) {
            (start, size) = (start.min(context.min(holder.int) + holder.offset), size + 1);
        }
        context.begin();
        for &Operand { int, offset, .. } in &self.holders[..size] {
            context.because_at_least(int, start - offset).because_at_least(-int, offset - end);
        }
        start
    }
}
