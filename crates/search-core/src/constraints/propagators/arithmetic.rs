//! Bounds propagation for the minimum of some options, and for a product.

use crate::constraints::model::domain::MAX_VALUE;
use crate::constraints::variables::{Context, IntId, Outcome};
use crate::learn::Literal;

/// `target` is at least one of the options whose literal is true. This is the half of a minimum, a
/// maximum or an element that inequalities can't express.
#[derive(Clone, Debug)]
pub(in crate::constraints) struct Minimum {
    pub target: IntId,
    pub options: Box<[(Literal, IntId)]>,
}

impl Minimum {
    pub fn propagate(&self, context: &mut Context<'_>) -> Outcome {
        let ceiling = context.max(self.target);
        let (mut least, mut fitting, mut last) = (ceiling + 1, 0, 0);
        for (at, &(is_chosen, int)) in self.options.iter().enumerate() {
            if !context.clauses.is_false(is_chosen) && context.min(int) <= ceiling {
                (least, fitting, last) = (least.min(context.min(int)), fitting + 1, at);
            }
        }
        if least > context.min(self.target) {
            self.explain(context, least, None);
            context.set_min(self.target, least)?;
        }
        if fitting == 1 && context.max(self.options[last].1) > ceiling {
            self.explain(context, ceiling + 1, Some(last));
            context.because_min(-self.target).set_min(-self.options[last].1, -ceiling)?;
        }
        Ok(())
    }

    /// Each option but `spared` is ruled out, or is at least `floor`.
    fn explain(&self, context: &mut Context<'_>, floor: i64, spared: Option<usize>) {
        context.begin();
        for (_, &(is_chosen, int)) in
            self.options.iter().enumerate().filter(|it| Some(it.0) != spared)
        {
            if context.min(int) >= floor {
                context.because_at_least(int, floor)
            } else {
                context.because(!is_chosen)
            };
        }
    }
}

/// The product of two variables that are never negative.
#[derive(Clone, Debug)]
pub(in crate::constraints) struct Product {
    pub factors: [IntId; 2],
    pub result: IntId,
}

impl Product {
    pub fn propagate(&self, context: &mut Context<'_>) -> Outcome {
        let Self { factors: [x, y], result } = *self;
        let times = |a: i64, b: i64| a.saturating_mul(b).min(MAX_VALUE + 1);
        let derive = |context: &mut Context<'_>, int, value, [a, b]: [IntId; 2]| {
            if value > context.min(int) {
                context.begin().because_min(a).because_min(b).set_min(int, value)
            } else {
                Ok(())
            }
        };
        derive(context, result, times(context.min(x), context.min(y)), [x, y])?;
        derive(context, -result, -times(context.max(x), context.max(y)), [-x, -y])?;
        for (factor, other) in [(x, y), (y, x)] {
            if let most @ 1.. = context.max(other) {
                derive(context, factor, (context.min(result) + most - 1) / most, [result, -other])?;
            }
            if let least @ 1.. = context.min(other) {
                derive(context, -factor, -(context.max(result) / least), [-result, other])?;
            }
        }
        Ok(())
    }
}
