//! A rule as the user states it.

use std::fmt;

use crate::Cell;

macro_rules! kinds {
    ($($(#[$doc:meta])* $variant:ident: $name:literal, $noun:literal, $cells:expr;)*) => {
        /// What a [`Rule`] says. It prints as its name in [text](crate::sudoku::variant), and parses from it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
        #[non_exhaustive]
        pub enum RuleKind {
            $($(#[$doc])* $variant,)*
        }

        impl RuleKind {
            /// Every kind.
            pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
                [$(Self::$variant),*].iter().copied()
            }

            const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What a sentence calls such a rule.
            pub(in crate::sudoku) const fn noun(self) -> &'static str {
                match self { $(Self::$variant => $noun,)* }
            }

            /// The fewest and the most cells that it takes, on a grid of that side.
            pub(in crate::sudoku) fn cell_counts(self, side: usize) -> (usize, usize) {
                match self { $(Self::$variant => $cells(side),)* }
            }
        }
    };
}

kinds! {
    /// The digits differ, and add up to the number if there is one.
    Cage: "cage", "cage", |side| (1, side);
    /// The digits add up to the number, and may repeat. A little killer's diagonal is one.
    Sum: "sum", "sum", |side| (1, side * side);
    /// The digits rise from the bulb, which is the first cell.
    Thermo: "thermo", "thermometer", |side| (2, side);
    /// The first cell, the circle, is the sum of the rest.
    Arrow: "arrow", "arrow", |side| (2, side + 1);
    /// Two digits differ by one.
    White: "white", "white dot", |_| (2, 2);
    /// Of two digits, one is twice the other.
    Black: "black", "black dot", |_| (2, 2);
    /// Two digits add up to 10.
    X: "x", "X", |_| (2, 2);
    /// Two digits add up to 5.
    V: "v", "V", |_| (2, 2);
    /// The digits are consecutive, in any order.
    Renban: "renban", "renban line", |side| (2, side);
    /// Neighbors on the line differ by at least half the side, which is 5 in 9×9. The line may meet itself.
    Whisper: "whisper", "whisper line", |side| (2, 4 * side * side);
    /// The digits read the same both ways.
    Palindrome: "palindrome", "palindrome", |side| (2, side * side);
    /// The inner digits lie strictly between those at the two ends.
    Between: "between", "between line", |side| (3, side * side);
    /// In a whole row or column, the digits between the lowest and the highest add up to the number.
    Sandwich: "sandwich", "sandwich", |side| (side, side);
    /// In a whole row or column, that number of digits is higher than all before them.
    Skyscraper: "skyscraper", "skyscraper clue", |side| (side, side);
    /// A cell holds one of some digits. It becomes the shape's
    /// [allowed digits](crate::sudoku::Shape::with_allowed_digits).
    Only: "only", "allowed digits", |_| (1, 1);
    /// Side-by-side cells with no dot between them are neither consecutive nor in a ratio of two.
    AllDots: "all-dots", "rule that all dots are given", |_| (0, 0);
    /// Side-by-side cells with no X or V between them add up to neither 10 nor 5.
    AllXv: "all-xv", "rule that every X and V is given", |_| (0, 0);
    /// The digits differ on both diagonals. It becomes the shape's
    /// [groups](crate::sudoku::Shape::with_diagonals).
    Diagonals: "diagonals", "diagonals", |_| (0, 0);
    /// Digits differ a knight's move apart.
    AntiKnight: "anti-knight", "anti-knight rule", |_| (0, 0);
    /// Digits differ a king's move apart.
    AntiKing: "anti-king", "anti-king rule", |_| (0, 0);
    /// Side-by-side cells don't differ by one.
    NonConsecutive: "non-consecutive", "non-consecutive rule", |_| (0, 0);
}

impl RuleKind {
    /// Whether it speaks of the whole grid, and so takes no cells.
    pub fn is_global(self) -> bool {
        self.cell_counts(1).1 == 0
    }

    pub(in crate::sudoku) fn needs_number(self) -> bool {
        matches!(self, Self::Sum | Self::Sandwich | Self::Skyscraper | Self::Only)
    }
}

impl fmt::Display for RuleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A rule of variant Sudoku. [`Shape::with_rule`](crate::sudoku::Shape::with_rule) checks and adds it. It
/// prints as its line of [text](crate::sudoku::variant).
///
/// ```
/// use grid_puzzles::sudoku::{Rule, RuleKind, Shape, Sudoku};
///
/// let shape = Shape::rank(2)?
///     .with_rule(Rule::new(RuleKind::Thermo, [(0, 0), (0, 1), (0, 2), (0, 3)]))?
///     .with_rule(Rule::cage(3, [(1, 3), (2, 3)]))?
///     .with_rule(RuleKind::AntiKnight)?;
/// assert_eq!(shape.rules()[1].to_string(), "cage 3 r2c4 r3c4");
/// assert_eq!(Sudoku::empty(shape).count()?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Rule {
    pub(in crate::sudoku) kind: RuleKind,
    pub(in crate::sudoku) number: Option<u64>,
    pub(in crate::sudoku) cells: Vec<Cell>,
}

impl Rule {
    /// A rule on these cells, with no number.
    pub fn new(kind: RuleKind, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        /// No rule has this many cells, so an endless list is refused like any long one.
        const TOO_MANY: usize = 1 << 15;
        Self {
            kind,
            number: None,
            cells: cells.into_iter().take(TOO_MANY).map(Into::into).collect(),
        }
    }

    /// The same rule with a number, which a sum, a sandwich and a skyscraper need, and a cage may have.
    #[must_use]
    pub fn with_number(self, number: u64) -> Self {
        Self { number: Some(number), ..self }
    }

    /// A killer's cage: different digits with this sum.
    pub fn cage(sum: u64, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self::new(RuleKind::Cage, cells).with_number(sum)
    }

    /// What it says.
    pub fn kind(&self) -> RuleKind {
        self.kind
    }

    /// Its number. For [`RuleKind::Only`] that has a bit for each digit, from the lowest for 1.
    pub fn number(&self) -> Option<u64> {
        self.number
    }

    /// Its cells, in order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Where its number stands, if that is outside of the grid: one step before a whole row, column or
    /// diagonal. The margin is row and column 0.
    pub(crate) fn margin(&self, side: usize) -> Option<[usize; 2]> {
        let places = Vec::from_iter(self.cells.iter().map(|it| [it.row() + 1, it.column() + 1]));
        let (&[first, second, ..], &[.., before, last]) = (&places[..], &places[..]) else {
            return None;
        };
        let beyond =
            |from: [usize; 2], to: [usize; 2]| [0, 1].map(|it| (2 * to[it]).wrapping_sub(from[it]));
        let is_outside = |place: [usize; 2]| place.contains(&0) || place.contains(&(side + 1));
        let is_diagonal = (0..2).all(|it| first[it].abs_diff(second[it]) == 1)
            && places.windows(3).all(|it| beyond(it[0], it[1]) == it[2])
            && is_outside(beyond(before, last));
        let has_margin = matches!(self.kind, RuleKind::Sandwich | RuleKind::Skyscraper)
            || self.kind == RuleKind::Sum && is_diagonal;
        Some(beyond(second, first)).filter(|&it| has_margin && is_outside(it))
    }
}

/// The rule with no cells, for a [global](RuleKind::is_global) kind.
impl From<RuleKind> for Rule {
    fn from(kind: RuleKind) -> Self {
        Self { kind, number: None, cells: Vec::new() }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)?;
        match self.number {
            Some(set) if self.kind == RuleKind::Only => {
                let digits = search_core::internal::bits::ones(set).map(|it| (it + 1).to_string());
                // Commas tell the number 12 from the digits 1 and 2.
                let comma = if f.alternate() || set >> 9 != 0 { "," } else { "" };
                let end =
                    if set.count_ones() < 2 && (set == 0 || set >> 9 != 0) { "," } else { "" };
                write!(f, " {}{end}", Vec::from_iter(digits).join(comma))?;
            }
            Some(number) => write!(f, " {number}")?,
            None => {}
        }
        self.cells.iter().try_for_each(|cell| write!(f, " {}", cell.short()))
    }
}
