//! A request, and the plan that it comes to: refused if it can't be met, or else how to dig.

use std::ops::RangeInclusive;

use search_core::Unsolved;
use search_core::internal::Budget;

use super::options::{Orbit, Symmetry, Unmet};
use crate::sudoku::logic::{Level, Rating, Rules, Technique, Techniques};
use crate::sudoku::{Shape, Sudoku, UniquenessError};

/// Above this side, proving a puzzle minimal takes too long to be the default.
const LARGEST_MINIMAL_SIDE: usize = 16;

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
}

/// What lets a clue go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// The solution stays unique.
    Search,
    /// These rules bring it back.
    Logic(Rules),
    /// The solution stays unique, and digging ends once these rules no longer bring a clue back.
    Outgrow(Rules),
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub request: Request,
    /// The puzzle to start from and its solution.
    pub start: Option<[Sudoku; 2]>,
    pub orbits: Vec<Orbit>,
    pub clues: RangeInclusive<usize>,
    /// Digging ends at a number of clues that is drawn from these.
    pub goals: RangeInclusive<usize>,
    pub method: Method,
}

impl Plan {
    pub fn digs_in_lanes(&self) -> bool {
        self.method == Method::Search && self.request.shape.is_classic()
    }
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
        }
    }

    pub fn rules(&self) -> Rules {
        Rules { techniques: self.allowed, ceiling: *self.ratings.end() }
    }

    pub fn asks_for_techniques(&self) -> bool {
        self.allowed != Techniques::ALL || self.required != Techniques::NONE
    }

    pub fn asks_for_rating(&self) -> bool {
        self.ratings != Self::ANY_RATING
    }

    pub fn usual_attempts(&self) -> u64 {
        let is_plain = !self.asks_for_rating() && !self.asks_for_techniques();
        match self.shape.side() {
            _ if self.shape.is_classic() && is_plain => 200_000,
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

    pub fn plan(&self, budget: &Budget) -> Result<Plan, Unsolved<Unmet>> {
        let start = self.start.as_ref().map(|start| match start.only_solution(budget) {
            Ok(solution) => Ok([start.clone(), solution]),
            Err(UniquenessError::Stopped(why)) => Err(Unsolved::Stopped(why)),
            Err(_) => Err(Unsolved::Impossible(Unmet::StartNotUnique)),
        });
        let start = start.transpose()?;
        let mut orbits = self.symmetry.orbits(self.shape.side());
        if let Some(start) = &self.start {
            let is_clue = |cell: &u16| start.digits()[usize::from(*cell)] != 0;
            orbits.retain(|orbit| orbit.iter().any(is_clue));
            if !orbits.iter().flatten().all(is_clue) {
                return Err(Unsolved::Impossible(Unmet::StartNotSymmetric));
            }
        }
        let cells = self.shape.side().pow(2);
        let clues = if self.is_filled { cells..=cells } else { self.clues.clone() };
        self.check_clues(&clues, &orbits)
            .and(self.check_difficulty())
            .map_err(Unsolved::Impossible)?;
        let goals = match (*clues.start(), *clues.end()) {
            _ if self.is_minimal == Some(true) => 0..=0,
            (fewest, usize::MAX) => fewest..=fewest,
            (0, most) => most..=most,
            (fewest, most) => fewest..=most.min(cells),
        };
        let method = self.method(*clues.end() < cells);
        Ok(Plan { request: self.clone(), start, orbits, clues, goals, method })
    }

    fn check_clues(&self, clues: &RangeInclusive<usize>, orbits: &[Orbit]) -> Result<(), Unmet> {
        // Two digits that no clue has could swap. The larger bounds come from exhaustive searches.
        let layout = self.shape.layout();
        let needed = match layout.boxes.filter(|_| layout.has_plain_boxes()) {
            Some((2, 2)) => 4,
            Some((2, 3) | (3, 2)) => 8,
            Some((3, 3)) => 17,
            _ => layout.side - 1,
        };
        if !clues.is_empty() && *clues.end() < needed {
            return Err(Unmet::TooFewClues(needed));
        }
        // Smallest first, orbits add up to every multiple of the smallest, apart from the gaps that
        // a quarter turn leaves around its center.
        let (smallest, total) =
            (orbits.iter().map(Orbit::len).min(), orbits.iter().map(Orbit::len).sum());
        let is_possible = |count: usize| match self.symmetry {
            Symmetry::QuarterTurn if smallest == Some(1) => count % 4 < 2,
            _ => count.is_multiple_of(smallest.unwrap_or(1)),
        };
        let mut counts = needed.max(*clues.start())..=usize::min(total, *clues.end());
        counts.any(is_possible).then_some(()).ok_or(Unmet::ClueCount)
    }

    fn check_difficulty(&self) -> Result<(), Unmet> {
        let rules = self.rules();
        if let Some(ruled_out) =
            self.required.iter().find(|&it| rules.usable().all(|usable| usable != it))
        {
            return Err(Unmet::Technique(ruled_out));
        }
        // No technique but trial adds more than this to its lowest rating.
        let reaches = |it: Technique| {
            it == Technique::Trial || it.rating().tenths() + 15 >= self.ratings.start().tenths()
        };
        (!self.ratings.is_empty() && rules.usable().any(reaches))
            .then_some(())
            .ok_or(Unmet::Ratings)
    }

    fn method(&self, has_most_clues: bool) -> Method {
        let (rules, side) = (self.rules(), self.shape.side());
        // Minimal classic puzzles come at every level often enough, and much faster.
        let spans = |level: Level| {
            self.ratings.contains(level.ratings().start())
                && self.ratings.contains(level.ratings().end())
        };
        let is_common =
            self.shape.is_classic() && !self.asks_for_techniques() && Level::all().any(spans);
        match (self.is_minimal, self.too_easy()) {
            (Some(true), _) => Method::Search,
            _ if rules != Rules::ANY && !is_common => Method::Logic(rules),
            _ if has_most_clues || self.asks_for_rating() && is_common => Method::Search,
            (_, Some(easy)) if side > 9 => Method::Outgrow(easy),
            (_, Some(_)) => Method::Search,
            (None, None) if side <= LARGEST_MINIMAL_SIDE => Method::Search,
            (_, None) => Method::Logic(Rules {
                techniques: [Technique::HiddenSingle, Technique::NakedSingle].into_iter().collect(),
                ..rules
            }),
        }
    }
}
