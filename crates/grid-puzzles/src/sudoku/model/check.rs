//! Checking a grid against the rules by comparing cells in pairs, with no help from the solvers.

use std::fmt;

use crate::Cell;
use crate::sudoku::{Entry, Rule, RuleKind, Sudoku};

impl Sudoku {
    /// Every pair of cells that share a group and a digit, in reading order.
    ///
    /// ```
    /// use grid_puzzles::sudoku::Sudoku;
    ///
    /// let board: Sudoku = "1..1 .1.. .... ....".parse()?;
    /// let clashes: Vec<_> = board.clashes().collect();
    /// assert_eq!(clashes.len(), 2);
    /// assert_eq!(clashes[0].to_string(), "1 is both at row 1, column 1 and at row 1, column 4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clashes(&self) -> impl Iterator<Item = Clash> {
        let (layout, digits) = (self.shape().layout(), self.digits());
        let clues = digits.iter().enumerate().filter(|&(_, &digit)| digit != 0);
        clues.flat_map(move |(cell, &digit)| {
            let rivals =
                layout.later_peers(cell).into_iter().filter(move |&peer| digits[peer] == digit);
            rivals.map(move |rival| Clash {
                cells: [cell, rival].map(|index| Cell::at(index, layout.side)),
                digit,
            })
        })
    }

    /// Checks that this grid solves `puzzle`: it is full, keeps the clues, and breaks no rule.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong.
    ///
    /// ```
    /// use grid_puzzles::sudoku::Sudoku;
    ///
    /// let puzzle: Sudoku = "1... ..2. .3.. ...4".parse()?;
    /// puzzle.solve()?.verify(&puzzle)?;
    /// assert!(puzzle.verify(&puzzle).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&self, puzzle: &Self) -> Result<(), Flaw> {
        if self.shape() != puzzle.shape() {
            return Err(Flaw::OtherShape);
        }
        for cell in self.shape().cells() {
            let digit = self.get(cell).ok_or(Flaw::Blank(cell))?;
            if puzzle.get(cell).is_some_and(|clue| clue != digit) {
                return Err(Flaw::ChangedClue(cell));
            }
        }
        let flaw = self.clashes().next().map(Flaw::Clash);
        let flaw = flaw.or_else(|| self.first_disallowed().map(Flaw::NotAllowed));
        flaw.or_else(|| self.broken_rules().next().map(Flaw::Rule)).map_or(Ok(()), Err)
    }

    /// Each [rule](crate::sudoku::Shape::with_rule) that the digits break, in order. A rule on pairs of
    /// cells is broken once such a pair is filled wrongly, and any other once all of its cells are. Equal
    /// digits that a rule forbids are [`clashes`](Self::clashes).
    ///
    /// ```
    /// let board = grid_puzzles::sudoku::variant::parse("box 2x2 \n grid 13.............. \n v r1c1 r1c2")?;
    /// let broken = Vec::from_iter(board.broken_rules());
    /// assert_eq!(broken[0].to_string(), "the V is broken at row 1, column 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn broken_rules(&self) -> impl Iterator<Item = BrokenRule> {
        self.shape().rules().iter().enumerate().filter_map(|(position, rule)| {
            Some(BrokenRule { position, kind: rule.kind, cell: self.breach(rule)? })
        })
    }

    /// A cell at which a rule is broken.
    fn breach(&self, rule: &Rule) -> Option<Cell> {
        use RuleKind::{AllDots, AllXv, Black, NonConsecutive, Palindrome, V, Whisper, White, X};
        let (side, cells) = (self.shape().side() as u64, &rule.cells[..]);
        let keeps = |kind, a: u64, b: u64| match kind {
            White => a.max(b) - a.min(b) == 1,
            Black => a.max(b) == 2 * a.min(b),
            X | V => a + b == if kind == X { 10 } else { 5 },
            Whisper => a.abs_diff(b) >= side.div_ceil(2),
            _ => a == b,
        };
        let digits = |a, b| self.get(a).zip(self.get(b)).map(|it| (it.0.into(), it.1.into()));
        let breaks = |&(&a, &b): &(&Cell, &Cell)| {
            digits(a, b).is_some_and(|it| !keeps(rule.kind, it.0, it.1))
        };
        let forbidden: &[_] = match rule.kind {
            White | Black | X | V | Whisper => {
                return Some(*cells.iter().zip(&cells[1..]).find(breaks)?.0);
            }
            Palindrome => return Some(*cells.iter().zip(cells.iter().rev()).find(breaks)?.0),
            NonConsecutive => &[White],
            AllDots => &[White, Black],
            AllXv => &[X, V],
            _ => {
                let digits = cells.iter().map(|&it| self.get(it).map(u64::from));
                let digits = digits.collect::<Option<Vec<_>>>()?;
                return cells.first().copied().filter(|_| !holds(rule, &digits, side));
            }
        };
        let is_excused = |a, b| {
            let is_mark = |it: &Rule| {
                forbidden.contains(&it.kind) && (it.cells == [a, b] || it.cells == [b, a])
            };
            rule.kind != NonConsecutive && self.shape().rules().iter().any(is_mark)
        };
        self.shape().cells().find(|&a| {
            [Cell::new(a.row(), a.column() + 1), Cell::new(a.row() + 1, a.column())]
                .into_iter()
                .any(|b| {
                    digits(a, b)
                        .is_some_and(|it| forbidden.iter().any(|&kind| keeps(kind, it.0, it.1)))
                        && !is_excused(a, b)
                })
        })
    }

    fn first_disallowed(&self) -> Option<Entry> {
        let mut entries = self.shape().cells().filter_map(|it| Some(Entry::new(it, self.get(it)?)));
        entries.find(|it| !self.shape().allowed_digits(it.cell()).contains(it.digit()))
    }
}

/// Whether the digits of a rule's cells keep it, if they don't clash.
fn holds(rule: &Rule, digits: &[u64], side: u64) -> bool {
    let (first, last) = (digits[0], digits[digits.len() - 1]);
    let has_number = |found: u64| rule.number.is_none_or(|it| it == found);
    match rule.kind {
        RuleKind::Thermo => digits.is_sorted_by(|a, b| a < b),
        RuleKind::Arrow => first == digits[1..].iter().sum::<u64>(),
        RuleKind::Renban => {
            digits.iter().all(|a| digits.iter().all(|b| a.abs_diff(*b) < digits.len() as u64))
        }
        RuleKind::Between => digits[1..digits.len() - 1]
            .iter()
            .all(|it| (first.min(last) + 1..first.max(last)).contains(it)),
        RuleKind::Sandwich => has_number(
            digits.split(|&it| it == 1 || it == side).nth(1).unwrap_or_default().iter().sum(),
        ),
        RuleKind::Skyscraper => {
            let is_seen = |&at: &usize| digits[..at].iter().all(|&it| it < digits[at]);
            has_number((0..digits.len()).filter(is_seen).count() as u64)
        }
        _ => has_number(digits.iter().sum()),
    }
}

/// A rule that a grid breaks. See [`Sudoku::broken_rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the {} is broken at {cell}", .kind.noun())]
pub struct BrokenRule {
    position: usize,
    kind: RuleKind,
    cell: Cell,
}

impl BrokenRule {
    /// Its position in [`Shape::rules`](crate::sudoku::Shape::rules).
    pub fn position(&self) -> usize {
        self.position
    }

    /// The first cell of the rule, or of the pair that breaks it.
    pub fn cell(&self) -> Cell {
        self.cell
    }
}

/// Two cells of one group with the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clash {
    pub(in crate::sudoku) cells: [Cell; 2],
    pub(in crate::sudoku) digit: u8,
}

impl Clash {
    /// The cells, in reading order.
    pub fn cells(&self) -> [Cell; 2] {
        self.cells
    }

    /// The digit that both have.
    pub fn digit(&self) -> u8 {
        self.digit
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is both at {} and at {}", self.digit, self.cells[0], self.cells[1])
    }
}

/// Why a grid doesn't solve a puzzle. See [`Sudoku::verify`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The two have different shapes.
    #[error("the grid doesn't have the puzzle's shape")]
    OtherShape,
    /// This cell has no digit.
    #[error("{0} is blank")]
    Blank(Cell),
    /// This cell doesn't have the puzzle's clue.
    #[error("the clue at {0} was changed")]
    ChangedClue(Cell),
    /// Two digits clash.
    #[error("{0}")]
    Clash(Clash),
    /// The shape doesn't [allow](crate::sudoku::Shape::with_allowed_digits) this digit in this cell.
    #[error("{0} is not allowed")]
    NotAllowed(Entry),
    /// The digits break a rule.
    #[error(transparent)]
    Rule(BrokenRule),
}

/// Why a puzzle has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// Two clues clash.
    #[error("{0}")]
    Clash(Clash),
    /// The shape doesn't [allow](crate::sudoku::Shape::with_allowed_digits) this digit in this cell.
    #[error("{0} is not allowed")]
    NotAllowed(Entry),
    /// The clues break a rule.
    #[error(transparent)]
    Rule(BrokenRule),
    /// No clues clash, but every way to fill the blanks fails.
    #[error("no clues clash, but every way to fill the blanks fails")]
    Exhausted,
}

impl Reason {
    /// The plainest reason for a puzzle that is known to have no solution.
    pub(in crate::sudoku) fn of(puzzle: &Sudoku) -> Self {
        let clash = puzzle.clashes().next().map(Self::Clash);
        let reason = clash.or_else(|| puzzle.first_disallowed().map(Self::NotAllowed));
        reason.or_else(|| puzzle.broken_rules().next().map(Self::Rule)).unwrap_or(Self::Exhausted)
    }
}
