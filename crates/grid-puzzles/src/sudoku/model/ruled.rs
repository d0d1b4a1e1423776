//! Adding rules to a shape, and checking that they are well formed.

use search_core::TooLarge;

use crate::Cell;
use crate::sudoku::rules::relation::LARGEST_SIDE;
use crate::sudoku::{Digits, Rule, RuleKind, Shape, ShapeError};

impl Shape {
    /// The most [rules](Self::with_rule) that a shape can have.
    pub const MAX_RULES: usize = 4096;

    /// Adds a rule of variant Sudoku, which every call then honors. [`Rule`] has an example.
    ///
    /// A rule that can't hold, such as a cage with too great a sum, leaves a puzzle with no solution.
    ///
    /// # Errors
    ///
    /// If the rule is malformed, or the shape has [too many](Self::MAX_RULES). Above 16×16, a shape takes
    /// only the rules that limit a cell's digits or make cells differ.
    pub fn with_rule(self, rule: impl Into<Rule>) -> Result<Self, ShapeError> {
        let rule = rule.into();
        if let Some(fault) = self.fault_of(&rule) {
            return Err(ShapeError::Rule { kind: rule.kind, fault });
        }
        match (rule.kind, rule.number) {
            (RuleKind::Only, Some(set)) => self.with_allowed_digits(rule.cells[0], Digits(set)),
            (RuleKind::Diagonals, _) => Ok(self.with_diagonals()),
            (kind, _) if kind.is_global() && self.rules().contains(&rule) => Ok(self),
            (kind, number) => {
                if !matches!(kind, RuleKind::AntiKnight | RuleKind::AntiKing | RuleKind::Cage)
                    || number.is_some()
                {
                    TooLarge::check("the side of a grid with rules", self.side(), LARGEST_SIDE)?;
                }
                TooLarge::check("the number of rules", self.rules().len() + 1, Self::MAX_RULES)?;
                Ok(self.changing(|custom| custom.rules.push(rule)))
            }
        }
    }

    /// The same shape with other rules, which must be well formed.
    pub(in crate::sudoku) fn with_rules_replaced(&self, rules: Vec<Rule>) -> Self {
        self.clone().changing(|custom| custom.rules = rules)
    }

    fn fault_of(&self, Rule { kind, number, cells }: &Rule) -> Option<RuleFault> {
        let (side, (fewest, most)) = (self.side(), kind.cell_counts(self.side()));
        if let Some(&cell) = cells.iter().find(|&&cell| self.index(cell).is_none()) {
            return Some(RuleFault::OffGrid(cell));
        }
        if !(fewest..=most).contains(&cells.len()) {
            return Some(RuleFault::CellCount { found: cells.len(), fewest, most });
        }
        let earlier = |at: usize| if *kind == RuleKind::Whisper { at - 1 } else { 0 }..at;
        if let Some(at) = (1..cells.len()).find(|&at| cells[earlier(at)].contains(&cells[at])) {
            return Some(RuleFault::RepeatedCell(cells[at]));
        }
        let is_line =
            [(Cell::row as fn(_) -> _, Cell::column as fn(_) -> _), (Cell::column, Cell::row)]
                .iter()
                .any(|&(line, place)| {
                    let places = || cells.iter().map(|&it| place(it));
                    cells.iter().all(|&it| line(it) == line(cells[0]))
                        && (places().eq(0..side) || places().rev().eq(0..side))
                });
        match (kind, number) {
            (_, None) if kind.needs_number() => Some(RuleFault::NoNumber),
            (_, Some(_)) if !kind.needs_number() && *kind != RuleKind::Cage => {
                Some(RuleFault::Number)
            }
            (RuleKind::Sandwich | RuleKind::Skyscraper, _) if !is_line => Some(RuleFault::NotALine),
            _ => None,
        }
    }
}

/// What is wrong with a [`Rule`]. See [`ShapeError::Rule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum RuleFault {
    /// This cell is outside of the grid.
    #[error("has {0}, which is off the grid")]
    OffGrid(Cell),
    /// This cell comes twice.
    #[error("has {0} twice")]
    RepeatedCell(Cell),
    /// It has too few or too many cells.
    #[error("needs {} cells, but has {found}", if .fewest == .most { .most.to_string() } else { format!("{} to {}", .fewest, .most) })]
    CellCount {
        /// The number that it has.
        found: usize,
        /// The fewest that would do.
        fewest: usize,
        /// The most that would do.
        most: usize,
    },
    /// It has no number, and its kind needs one.
    #[error("needs a number")]
    NoNumber,
    /// It has a number, and its kind takes none.
    #[error("takes no number")]
    Number,
    /// Its cells aren't a whole row or column, from one end to the other.
    #[error("needs a whole row or column, in order")]
    NotALine,
}
