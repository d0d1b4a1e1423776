//! The serde forms of a game and of a step, which are checked when they are read.
//!
//! A game is `{"puzzle": …, "solution": [1, 2, …], "cells": […], "are_marks_complete": false}`, and
//! reading replays it as moves. Each cell that the player has touched is
//! `{"cell": …, "digit": 4, "marks": [2, 4], "ruled_out": []}`, where the digit may be null. With the
//! solution at hand, reading needn't search for long: a large puzzle whose uniqueness isn't settled
//! quickly is taken to be what it was when it was saved.

use search_core::Limits;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Game, Group, Link, MoveError, Rating, Step, Technique};
use crate::Cell;
use crate::sudoku::model::stored::check_entries;
use crate::sudoku::{Entry, Solver, Sudoku, Uniqueness};

/// The nodes that a test of uniqueness gets.
const PATIENCE: u64 = 20_000;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
struct StoredGame {
    puzzle: Sudoku,
    solution: Vec<u8>,
    cells: Vec<StoredCell>,
    are_marks_complete: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCell {
    cell: Cell,
    digit: Option<u8>,
    marks: Vec<u8>,
    ruled_out: Vec<u8>,
}

impl StoredGame {
    fn replay(self, game: &mut Game) -> Result<(), MoveError> {
        game.set_marks_complete(self.are_marks_complete);
        self.cells.into_iter().try_for_each(|StoredCell { cell, digit, marks, ruled_out }| {
            game.set(cell, digit)?;
            ruled_out.into_iter().try_for_each(|digit| game.rule_out(cell, digit))?;
            game.set_marks(cell, marks)
        })
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = |cell| StoredCell {
            cell,
            digit: self.grid().get(cell),
            marks: self.marks(cell).iter().collect(),
            ruled_out: self.ruled_out(cell).iter().collect(),
        };
        let is_touched =
            |it: &StoredCell| it.digit.is_some() || it.marks.len() + it.ruled_out.len() > 0;
        let blanks =
            self.puzzle().shape().cells().filter(|&cell| self.puzzle().get(cell).is_none());
        StoredGame {
            puzzle: self.puzzle().clone(),
            solution: self.solution().digits().to_vec(),
            cells: blanks.map(stored).filter(is_touched).collect(),
            are_marks_complete: self.are_marks_complete(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredGame::deserialize(deserializer)?;
        let (puzzle, digits) = (stored.puzzle.clone(), stored.solution.iter().copied());
        let solution = Sudoku::new(puzzle.shape().clone(), digits).map_err(D::Error::custom)?;
        solution.verify(&puzzle).map_err(D::Error::custom)?;
        let mut solver = Solver::new().limits(Limits::new().nodes(PATIENCE));
        if let Ok(Uniqueness::Multiple(..)) = solver.uniqueness(&puzzle) {
            return Err(D::Error::custom("the puzzle has more than one solution"));
        }
        let mut game = Self::with_solution(puzzle, solution);
        stored.replay(&mut game).map_err(D::Error::custom)?;
        Ok(game)
    }
}

#[derive(Deserialize)]
#[serde(remote = "Step", rename = "Step")]
struct StoredStep {
    technique: Technique,
    rating: Rating,
    groups: Vec<Group>,
    evidence: Vec<Entry>,
    links: Vec<Link>,
    placement: Option<Entry>,
    removals: Vec<Entry>,
    reason: String,
}

/// Whether a step is true is for [`Game::apply`] to say.
impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let step = StoredStep::deserialize(deserializer)?;
        if step.placement.is_some() != step.removals.is_empty() {
            return Err(D::Error::custom("a step either places a digit or removes candidates"));
        }
        let ends = step.links.iter().flat_map(|link| [&link.from, &link.to]);
        let named = step.evidence.iter().chain(&step.placement).chain(&step.removals).chain(ends);
        check_entries(named.copied())?;
        Ok(step)
    }
}
