//! Whether a finished puzzle has the difficulty that was asked for, a step at a time.

use search_core::{Meter, Stopped};

use super::request::Request;
use crate::sudoku::Sudoku;
use crate::sudoku::logic::{Pace, Rating, Reasoner, Rules, Technique, Techniques};

/// These cost little for what they solve, so they turn most easy puzzles away before any rating.
const SCREEN: [Technique; 8] = [
    Technique::HiddenSingle,
    Technique::NakedSingle,
    Technique::Pointing,
    Technique::Claiming,
    Technique::NakedPair,
    Technique::HiddenPair,
    Technique::NakedTriple,
    Technique::Chain,
];

/// The parts of the test, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    /// Easier techniques don't solve it.
    Screen,
    /// Its explanation has the required techniques, and only allowed ones.
    Techniques,
    /// Its rating is in the range.
    Rating,
}

#[derive(Clone, Debug)]
pub(super) struct DifficultyTest {
    /// The parts that haven't been passed. The first has the reasoner, once it has begun.
    parts: &'static [Part],
    reasoner: Option<Reasoner>,
    used: Techniques,
}

impl DifficultyTest {
    pub fn new() -> Self {
        let parts = &[Part::Screen, Part::Techniques, Part::Rating];
        Self { parts, reasoner: None, used: Techniques::NONE }
    }

    /// Takes a step, and gives the verdict if it has one by then.
    pub fn advance(
        &mut self,
        request: &Request,
        [puzzle, solution]: &[Sudoku; 2],
        meter: &mut Meter<'_>,
    ) -> Result<Option<bool>, Stopped> {
        let &[part, ref later @ ..] = self.parts else { return Ok(Some(true)) };
        let Some(reasoner) = &mut self.reasoner else {
            self.reasoner = part.begin(request, puzzle, solution, meter)?;
            if self.reasoner.is_none() {
                self.parts = later;
            }
            return Ok(None);
        };
        let step = reasoner.advance(meter)?;
        if let (Part::Techniques, Some(step)) = (part, &step) {
            self.used = self.used.with(step.technique());
        }
        let is_hard_enough = reasoner.grade().rating() >= *request.ratings.start();
        let has_no_top = *request.ratings.end() == Rating::HIGHEST;
        let passes = match part {
            Part::Rating if is_hard_enough && has_no_top => true,
            _ if step.is_some() => return Ok(None),
            Part::Screen => !reasoner.is_solved(),
            Part::Techniques => {
                reasoner.is_solved() && request.required.iter().all(|it| self.used.contains(it))
            }
            Part::Rating => reasoner.is_solved() && is_hard_enough,
        };
        (self.parts, self.reasoner) = (later, None);
        Ok((!passes).then_some(false))
    }
}

impl Part {
    /// `None` if the request doesn't call for it.
    fn begin(
        self,
        request: &Request,
        puzzle: &Sudoku,
        solution: &Sudoku,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Reasoner>, Stopped> {
        let reasoner = match self {
            Self::Screen => request.too_easy().map(|easy| {
                let allowed = SCREEN.into_iter().filter(|&it| request.allowed.contains(it));
                let rules = Rules { techniques: allowed.collect(), ..easy };
                Reasoner::new(puzzle.digits(), solution, rules, Pace::Hasty, meter)
            }),
            Self::Techniques => request.asks_for_techniques().then(|| {
                let rules = Rules { techniques: request.allowed, ..Rules::ANY };
                Reasoner::new(puzzle.digits(), solution, rules, Pace::Silent, meter)
            }),
            Self::Rating => request.asks_for_rating().then(|| {
                let rules = Rules { ceiling: *request.ratings.end(), ..Rules::ANY };
                Reasoner::for_rating(puzzle, solution, rules, meter)
            }),
        };
        reasoner.transpose()
    }
}
