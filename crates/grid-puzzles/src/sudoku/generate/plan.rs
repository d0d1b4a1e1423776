//! Turns a request into a plan for removing clues, or refuses it if it can't be met.

use std::ops::RangeInclusive;

use search_core::{Budget, Unsolved};

use super::options::{Orbit, Symmetry, Unmet};
use super::request::Request;
use crate::sudoku::logic::{Level, Rules, Technique, Techniques};
use crate::sudoku::rules::relation::{LARGEST_SIDE, marks_of};
use crate::sudoku::{RuleKind, Shape, Sudoku, UniquenessError};

/// Above this side, proving a puzzle minimal takes too long to be the default.
const LARGEST_MINIMAL_SIDE: usize = 16;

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
    /// Whether the classic engine answers all questions of the digging.
    pub fn digs_by_classic_search(&self) -> bool {
        self.method == Method::Search && self.request.is_classic()
    }
}

impl Request {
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
        Ok(Plan {
            request: self.with_global_rules(start.as_ref().map(|it| &it[1]))?,
            start,
            orbits,
            clues,
            goals,
            method,
        })
    }

    /// The request whose shape has the rules that a grid must keep from the start.
    fn with_global_rules(&self, start: Option<&Sudoku>) -> Result<Self, Unsolved<Unmet>> {
        let is_for_grid = |kind: &&RuleKind| kind.is_global() && marks_of(**kind).is_none();
        let shape = self
            .kinds
            .iter()
            .filter(is_for_grid)
            .try_fold(self.shape.clone(), |it, &kind| it.with_rule(kind));
        let is_local = self.is_killer || self.kinds.iter().any(|it| !is_for_grid(&it));
        let fits = |shape: &Shape| {
            let holds = |start: &Sudoku| {
                let grid = Sudoku::from_parts(shape.clone(), start.digits().iter().copied());
                grid.verify(&grid).is_ok()
            };
            (!is_local || shape.side() <= LARGEST_SIDE) && start.is_none_or(holds)
        };
        let shape = shape.ok().filter(fits).ok_or(Unsolved::Impossible(Unmet::Rules))?;
        Ok(Self { shape, ..self.clone() })
    }

    fn check_clues(&self, clues: &RangeInclusive<usize>, orbits: &[Orbit]) -> Result<(), Unmet> {
        // Two digits that no clue has could swap. The larger bounds come from exhaustive searches.
        let needed = match self.shape.layout().plain_boxes() {
            _ if self.draws_rules() => 0,
            Some((2, 2)) => 4,
            Some((2, 3) | (3, 2)) => 8,
            Some((3, 3)) => 17,
            _ if self.shape.has_only_groups() => self.shape.side() - 1,
            _ => 0,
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
        let mut rules = self.rules();
        if !self.draws_rules() && self.shape.layout().relations.is_empty() {
            rules.techniques = rules.techniques.without(Techniques::OF_RULES);
        }
        if let Some(ruled_out) =
            self.required.iter().find(|&it| rules.usable().all(|usable| usable != it))
        {
            return Err(Unmet::Technique(ruled_out));
        }
        let reaches = |it: Technique| it.highest_rating() >= *self.ratings.start();
        (!self.ratings.is_empty() && rules.usable().any(reaches))
            .then_some(())
            .ok_or(Unmet::Ratings)
    }

    fn method(&self, caps_clues: bool) -> Method {
        let (rules, side) = (self.rules(), self.shape.side());
        // Minimal classic puzzles come at every level often enough, and much faster.
        let spans = |level: Level| {
            self.ratings.contains(level.ratings().start())
                && self.ratings.contains(level.ratings().end())
        };
        let is_common = self.is_classic() && !self.asks_for_techniques() && Level::all().any(spans);
        match (self.is_minimal, self.too_easy()) {
            (Some(true), _) => Method::Search,
            // Digging by logic never makes a puzzle too hard.
            _ if rules != Rules::ANY && !is_common => Method::Logic(rules),
            // A search leaves the fewest clues.
            _ if caps_clues || self.asks_for_rating() && is_common => Method::Search,
            // A large grid is hard enough long before it is minimal.
            (_, Some(easy)) if side > 9 => Method::Outgrow(easy),
            (_, Some(_)) => Method::Search,
            (None, None)
                if side <= LARGEST_MINIMAL_SIDE
                    && (side <= 9 || self.shape.rules().is_empty() && !self.draws_rules()) =>
            {
                Method::Search
            }
            // Any puzzle will do, and singles are the quickest way to one.
            (_, None) => Method::Logic(Rules {
                techniques: Techniques::OF_RULES
                    .with(Technique::HiddenSingle)
                    .with(Technique::NakedSingle),
                ..rules
            }),
        }
    }
}
