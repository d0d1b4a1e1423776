//! Solves a puzzle by repeatedly taking the easiest step that the allowed techniques can find.

use search_core::{Meter, Stopped};

use super::board::Board;
use super::techniques::rules::Memo;
use super::techniques::{Outcome, Query};
use super::{Grade, Rating, Technique, Techniques};
use crate::sudoku::{Shape, Sudoku};

/// The steps that may be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sudoku) struct Rules {
    pub techniques: Techniques,
    pub ceiling: Rating,
}

impl Rules {
    pub const ANY: Self = Self { techniques: Techniques::ALL, ceiling: Rating::HIGHEST };

    /// The allowed techniques that start at or below the ceiling, easiest first.
    pub fn usable(self) -> impl Iterator<Item = Technique> {
        self.techniques.iter().take_while(move |technique| technique.rating() <= self.ceiling)
    }
}

/// How much care goes into each step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sudoku) enum Pace {
    /// The easiest step, with its grounds.
    Explaining,
    /// The same step, without them.
    Silent,
    /// Any step that is no harder than one before it, or else the easiest.
    Rating,
    /// Any step at all.
    Hasty,
}

#[derive(Clone, Debug)]
pub(in crate::sudoku) struct Reasoner {
    pub(super) board: Board,
    rules: Rules,
    pace: Pace,
    grade: Grade,
    /// For each technique, the digits that have lost a place since it last found nothing.
    unsearched: [u64; Technique::COUNT],
    memo: Memo,
    bytes: usize,
}

impl Reasoner {
    const UNSTARTED: Grade = Grade { rating: Rating(0), hardest: None };

    /// `grid` is a part of `solution`.
    pub fn new(
        grid: &[u8],
        solution: &Sudoku,
        rules: Rules,
        pace: Pace,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stopped> {
        let bytes = Board::bytes(solution.shape());
        meter.hold(bytes)?;
        let mut board = Board::new(solution);
        board.load(grid);
        let unsearched = [0; Technique::COUNT];
        // A relation can forbid the swap that would make a second solution.
        let has_relations = !solution.shape().layout().relations.is_empty();
        let unsuited = if has_relations { Techniques::SWAPS } else { Techniques::OF_RULES };
        let rules = Rules { techniques: rules.techniques.without(unsuited), ..rules };
        let memo = Memo::new(solution.shape());
        Ok(Self { board, rules, pace, grade: Self::UNSTARTED, unsearched, memo, bytes })
    }

    /// The reasoner whose grade is the puzzle's. The order of equal steps can sway a grade, so a
    /// classic puzzle is taken in its canonical form, also if it has extra groups that add nothing.
    pub fn for_rating(
        puzzle: &Sudoku,
        solution: &Sudoku,
        rules: Rules,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stopped> {
        let layout = puzzle.shape().layout();
        let is_plain =
            !layout.added.is_empty() && layout.has_only_groups() && layout.are_extras_implied();
        if let Some(Ok(shape)) =
            puzzle.shape().box_size().filter(|_| is_plain).map(|it| Shape::boxes(it.0, it.1))
        {
            let [puzzle, solution] = [puzzle, solution]
                .map(|it| Sudoku::from_parts(shape.clone(), it.digits().iter().copied()));
            return Self::for_rating(&puzzle, &solution, rules, meter);
        }
        let canonical = puzzle.canonical().and_then(|form| Some((form.solve().ok()?, form)));
        let (solution, puzzle) = canonical.as_ref().map_or((solution, puzzle), |it| (&it.0, &it.1));
        Self::new(puzzle.digits(), solution, rules, Pace::Rating, meter)
    }

    /// Starts over, on another part of the same solution.
    pub fn restart(&mut self, grid: &[u8]) {
        self.board.load(grid);
        (self.grade, self.memo) = (Self::UNSTARTED, Memo::new(self.board.shape()));
    }

    pub fn is_solved(&self) -> bool {
        self.board.is_solved()
    }

    pub fn has_filled(&self, cell: usize) -> bool {
        self.board.candidates[cell] == 0
    }

    /// Of the steps so far.
    pub fn grade(&self) -> Grade {
        self.grade
    }

    /// Whether no further step can change the grade. Trials only get easier.
    pub fn is_graded(&self) -> bool {
        self.is_solved() || self.grade.hardest == Some(Technique::Trial)
    }

    /// Takes a step, unless the board is solved or the rules allow none. A stop takes none.
    pub fn advance(&mut self, meter: &mut Meter<'_>) -> Outcome {
        meter.hold(self.bytes)?;
        let step = if self.is_solved() { None } else { self.easiest(meter)? };
        if let Some(step) = &step {
            if step.rating > self.grade.rating {
                self.grade = Grade { rating: step.rating, hardest: Some(step.technique) };
            }
            step.removals.iter().for_each(|&it| self.board.remove(self.board.candidate(it)));
            step.placement.iter().for_each(|&it| self.board.place(self.board.candidate(it)));
        }
        Ok(step)
    }

    fn easiest(&mut self, meter: &mut Meter<'_>) -> Outcome {
        let changed = std::mem::take(&mut self.board.changed_digits);
        self.unsearched.iter_mut().for_each(|digits| *digits |= changed);
        let enough = match self.pace {
            Pace::Explaining | Pace::Silent => Rating(0),
            Pace::Rating => self.grade.rating,
            Pace::Hasty => self.rules.ceiling,
        };
        let (mut best, mut ceiling) = (None, self.rules.ceiling);
        let explains = self.pace == Pace::Explaining;
        for technique in self.rules.usable() {
            if technique.rating() > ceiling {
                break;
            }
            meter.tick(1)?;
            let enough = enough.max(technique.rating());
            let digits = &mut self.unsearched[technique as usize];
            let memo = &mut self.memo;
            let mut query =
                Query { technique, ceiling, enough, digits: *digits, explains, memo, meter };
            match technique.find(&self.board, &mut query)? {
                Some(step) if step.rating > ceiling => {}
                Some(step) if step.rating <= enough => return Ok(Some(step)),
                // A later technique may still have an easier step.
                Some(step) => (ceiling, best) = (Rating(step.rating.0 - 1), Some(step)),
                // Under a lowered ceiling, it may have passed over a step.
                None if best.is_some() => {}
                None => *digits = 0,
            }
        }
        Ok(best)
    }
}
