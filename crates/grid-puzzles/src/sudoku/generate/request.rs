//! What the caller has asked for.

use std::ops::RangeInclusive;

use super::options::Symmetry;
use crate::sudoku::logic::{Rating, Rules, Technique, Techniques};
use crate::sudoku::{RuleKind, Shape, Sudoku};

#[derive(Clone, Debug)]
pub(super) struct Request {
    pub seed: u64,
    pub shape: Shape,
    pub start: Option<Sudoku>,
    pub symmetry: Symmetry,
    pub ratings: RangeInclusive<Rating>,
    pub allowed: Techniques,
    pub required: Techniques,
    pub clues: RangeInclusive<usize>,
    pub is_filled: bool,
    pub is_minimal: Option<bool>,
    /// The kinds of rule to draw, in order and each once.
    pub kinds: Vec<RuleKind>,
    pub is_killer: bool,
}

impl Request {
    pub const ANY_RATING: RangeInclusive<Rating> = Rating::from_tenths(0)..=Rating::HIGHEST;

    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            shape: Shape::CLASSIC,
            start: None,
            symmetry: Symmetry::None,
            ratings: Self::ANY_RATING,
            allowed: Techniques::ALL,
            required: Techniques::NONE,
            clues: 0..=usize::MAX,
            is_filled: false,
            is_minimal: None,
            kinds: Vec::new(),
            is_killer: false,
        }
    }

    /// The steps that solving the puzzle may take.
    pub fn rules(&self) -> Rules {
        Rules { techniques: self.allowed, ceiling: *self.ratings.end() }
    }

    pub fn draws_rules(&self) -> bool {
        self.is_killer || !self.kinds.is_empty()
    }

    /// Whether the puzzles are classic ones.
    pub fn is_classic(&self) -> bool {
        self.shape.is_classic() && !self.draws_rules()
    }

    pub fn asks_for_techniques(&self) -> bool {
        self.allowed != Techniques::ALL || self.required != Techniques::NONE
    }

    pub fn asks_for_rating(&self) -> bool {
        self.ratings != Self::ANY_RATING
    }

    /// The default of [`Generator::attempts`](super::Generator::attempts).
    pub fn usual_attempts(&self) -> u64 {
        let is_plain = !self.asks_for_rating() && !self.asks_for_techniques();
        match self.shape.side() {
            _ if self.is_classic() && is_plain => 200_000,
            ..=9 => 10_000,
            _ => 100,
        }
    }

    /// The rules that must not be enough to solve the puzzle, if there are any.
    pub fn too_easy(&self) -> Option<Rules> {
        let least =
            self.required.iter().map(Technique::rating).fold(*self.ratings.start(), Ord::max);
        let ceiling = Rating::from_tenths(least.tenths().checked_sub(1)?);
        Some(Rules { techniques: Techniques::ALL, ceiling })
    }
}
