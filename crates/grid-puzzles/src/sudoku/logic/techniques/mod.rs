//! The techniques. Each looks at a board for its easiest step, and the first of equal ones.
//!
//! None may rely on an easier one having been tried, since the caller chooses among them. Seeded
//! puzzles depend on which steps they find, so a change here needs a new version of the generator.

pub(super) mod bivalue_grave;
pub(super) mod chains;
pub(super) mod full_house;
pub(super) mod hidden_single;
pub(super) mod locked;
pub(super) mod naked_single;
pub(super) mod rules;
pub(super) mod subsets;
pub(super) mod trial;
pub(super) mod unique_loop;

use search_core::{Meter, Stopped};

use super::board::Board;
use super::step::builder::StepBuilder;
use super::{Rating, Step, Technique};

pub(in crate::sudoku) type Outcome = Result<Option<Step>, Stopped>;

/// A search for one technique's step.
pub(super) struct Query<'a, 'b> {
    pub technique: Technique,
    /// A harder step is of no use.
    pub ceiling: Rating,
    /// With a step no harder than this, there is no need to look further.
    pub enough: Rating,
    /// A technique that works on one digit at a time need only look at these. It has found nothing
    /// for the others, whose places are still the same.
    pub digits: u64,
    pub explains: bool,
    pub memo: &'a mut rules::Memo,
    pub meter: &'a mut Meter<'b>,
}

impl Query<'_, '_> {
    fn step<'a>(&self, board: &'a Board) -> StepBuilder<'a> {
        StepBuilder::new(board, self.technique, self.explains)
    }

    /// Keeps a step that is within the ceiling, and lowers that. Says whether the search is over.
    fn keep(&mut self, step: Step, best: &mut Option<Step>) -> bool {
        let rating = step.rating;
        if rating <= self.ceiling {
            (*best, self.ceiling) = (Some(step), Rating(rating.0 - 1));
        }
        best.is_some() && rating <= self.enough
    }
}

/// The items, unless there are none.
fn some<T>(items: impl IntoIterator<Item = T>) -> Option<Vec<T>> {
    Some(Vec::from_iter(items)).filter(|items| !items.is_empty())
}
