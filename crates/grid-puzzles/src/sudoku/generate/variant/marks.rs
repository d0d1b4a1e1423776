//! Random lines, marks and outside clues that hold in a full grid.
//!
//! Lines go from side to side of their cells, and no two share a cell, so they never cross.

use search_core::internal::Random;

use super::beside;
use crate::Cell;
use crate::sudoku::rules::relation::{allows, marks_of, neighbors};
use crate::sudoku::{Rule, RuleKind, Shape, Sudoku};

/// The walks that are tried for each line.
const WALKS: usize = 40;
const LONGEST_LINE: usize = 6;

struct Draft<'a> {
    grid: &'a [u8],
    side: usize,
    random: &'a mut Random,
    is_taken: Vec<bool>,
}

/// The grid's shape with rules of each kind, unless some kind has found no place.
pub(in crate::sudoku::generate) fn draw(
    grid: &Sudoku,
    kinds: &[RuleKind],
    random: &mut Random,
) -> Option<Shape> {
    let (mut shape, side) = (grid.shape().clone(), grid.shape().side());
    let mut draft = Draft { grid: grid.digits(), side, random, is_taken: vec![false; side * side] };
    for cell in shape.rules().iter().flat_map(|it| it.indices(side)) {
        draft.is_taken[usize::from(cell)] = true;
    }
    let negatives = Vec::from_iter(kinds.iter().filter_map(|&it| marks_of(it).zip(Some(it))));
    for &(marks, negative) in &negatives {
        for pair in neighbors(side).map(|it| it.map(usize::from)) {
            if let Some(&mark) = marks.iter().find(|&&it| allows(it, draft.digits(pair), side)) {
                shape = shape.with_rule(draft.rule(mark, &pair)).ok()?;
            }
        }
        shape = shape.with_rule(negative).ok()?;
    }
    let is_complete = |kind| negatives.iter().any(|it| it.0.contains(&kind));
    let local =
        Vec::from_iter(kinds.iter().copied().filter(|&it| !it.is_global() && !is_complete(it)));
    // The kinds take turns, so that each finds room.
    for _ in 0..=side.div_ceil(local.len().max(1)) {
        for &kind in &local {
            let place = |rule: &Rule| rule.margin(side);
            let has_room = |it: &Rule| {
                place(it).is_none() || shape.rules().iter().all(|other| place(other) != place(it))
            };
            if let Some(rule) = draft.one(kind).filter(has_room) {
                shape = shape.with_rule(rule).ok()?;
            }
        }
    }
    let is_used = |&kind: &RuleKind| {
        matches!(kind, RuleKind::Only | RuleKind::Diagonals)
            || shape.rules().iter().any(|it| it.kind == kind)
    };
    kinds.iter().all(is_used).then_some(shape)
}

impl Draft<'_> {
    fn digits<const N: usize>(&self, cells: [usize; N]) -> [usize; N] {
        cells.map(|cell| self.grid[cell].into())
    }

    fn sum(&self, cells: &[usize]) -> usize {
        cells.iter().map(|&cell| usize::from(self.grid[cell])).sum()
    }

    fn rule(&self, kind: RuleKind, cells: &[usize]) -> Rule {
        Rule::new(kind, cells.iter().map(|&cell| Cell::at(cell, self.side)))
    }

    fn one(&mut self, kind: RuleKind) -> Option<Rule> {
        let side = self.side;
        let (cells, number) = match kind {
            RuleKind::Only => {
                let cell = self.random.index(side * side);
                let parity = (0..side).filter(|it| it % 2 != usize::from(self.grid[cell]) % 2);
                (vec![cell], parity.map(|it| 1 << it).sum())
            }
            RuleKind::Sandwich | RuleKind::Skyscraper => self.outside_clue(kind),
            // A little killer's diagonal.
            RuleKind::Sum => {
                let (length, is_mirrored) =
                    ((self.random.index(side) + 1).max(2).min(side), self.random.index(2) == 1);
                let is_lower = self.random.index(2) == 1;
                let cell = |at: usize| {
                    let (row, column) =
                        if is_lower { (side - length + at, at) } else { (at, side - length + at) };
                    row * side + if is_mirrored { side - 1 - column } else { column }
                };
                let cells = Vec::from_iter((0..length).map(cell));
                (cells.clone(), self.sum(&cells) as u64)
            }
            _ => {
                let walks = Vec::from_iter((0..WALKS).filter_map(|_| self.walk(kind)));
                let cells = walks.into_iter().rev().max_by_key(Vec::len)?;
                cells.iter().for_each(|&cell| self.is_taken[cell] = true);
                let rule = self.rule(kind, &cells);
                return Some(if kind == RuleKind::Cage {
                    rule.with_number(self.sum(&cells) as u64)
                } else {
                    rule
                });
            }
        };
        Some(self.rule(kind, &cells).with_number(number))
    }

    fn outside_clue(&mut self, kind: RuleKind) -> (Vec<usize>, u64) {
        let (side, line) = (self.side, self.random.index(self.side));
        let (first, step) = if self.random.index(2) == 0 { (line * side, 1) } else { (line, side) };
        let mut cells = Vec::from_iter((0..side).map(|at| first + at * step));
        let number = if kind == RuleKind::Sandwich {
            let is_crust = |&cell: &usize| [1, side].contains(&self.grid[cell].into());
            self.sum(cells.split(is_crust).nth(1).unwrap_or_default())
        } else {
            if self.random.index(2) == 0 {
                cells.reverse();
            }
            (0..side)
                .filter(|&at| cells[..at].iter().all(|&it| self.grid[it] < self.grid[cells[at]]))
                .count()
        };
        (cells, number as u64)
    }

    /// The longest start of a random walk over free cells that keeps the rule.
    fn walk(&mut self, kind: RuleKind) -> Option<Vec<usize>> {
        let (fewest, most) = kind.cell_counts(self.side);
        let mut path =
            vec![Some(self.random.index(self.grid.len())).filter(|&it| !self.is_taken[it])?];
        while path.len() < most.min(if kind == RuleKind::Cage { 3 } else { LONGEST_LINE }) {
            let last = path[path.len() - 1];
            let fits = |&next: &usize| {
                !self.is_taken[next] && !path.contains(&next) && self.may_follow(kind, &path, next)
            };
            let options = Vec::from_iter(beside(last, self.side).filter(fits));
            if options.is_empty() {
                break;
            }
            path.push(options[self.random.index(options.len())]);
        }
        let shortest = if kind == RuleKind::Arrow { 3 } else { fewest.max(2) };
        let length = (shortest..=path.len()).rfind(|&it| self.is_finished(kind, &path[..it]))?;
        path.truncate(length);
        Some(path)
    }

    fn may_follow(&self, kind: RuleKind, path: &[usize], next: usize) -> bool {
        let [first, last, digit] = self.digits([path[0], path[path.len() - 1], next]);
        match kind {
            RuleKind::Thermo => digit > last,
            RuleKind::Arrow => self.sum(&path[1..]) + digit <= first,
            RuleKind::Renban | RuleKind::Cage => {
                path.iter().all(|&it| self.grid[it] != self.grid[next])
            }
            RuleKind::Palindrome | RuleKind::Between => true,
            _ => allows(kind, [last, digit], self.side),
        }
    }

    fn is_finished(&self, kind: RuleKind, path: &[usize]) -> bool {
        let digits = || path.iter().map(|&cell| usize::from(self.grid[cell]));
        let [first, last] = self.digits([path[0], path[path.len() - 1]]);
        match kind {
            RuleKind::Arrow => self.sum(&path[1..]) == first,
            RuleKind::Renban => digits().all(|a| digits().all(|b| a < b + path.len())),
            RuleKind::Palindrome => digits().eq(digits().rev()),
            RuleKind::Between => {
                digits().filter(|&it| first.min(last) < it && it < first.max(last)).count() + 2
                    == path.len()
            }
            _ => true,
        }
    }
}
