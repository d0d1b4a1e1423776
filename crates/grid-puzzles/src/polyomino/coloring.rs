//! Coloring arguments (Golomb): the pieces must cover exactly as many dark squares as the board has.
//!
//! Each pattern is periodic, and its colors are shifted copies of each other. So the numbers of squares that a piece
//! has of each color are all the numbers of dark squares that it can cover, wherever it lies.

#![expect(clippy::cast_possible_wrap, reason = "a region has at most 2²⁰ squares")]

use std::fmt;

use search_core::{Meter, Stopped};

use super::grid::SQUARES_PER_NODE;
use super::puzzle::gcd;
use super::{Puzzle, Reason, Region, Supply};
use crate::Cell;

const LONGEST_PERIOD: usize = 16;
/// A quarter turn maps each of these groups onto itself.
const FAMILIES: [&[Pattern]; 3] = [
    &[Pattern::Antidiagonals, Pattern::Diagonals],
    &[Pattern::Rows, Pattern::Columns],
    &[Pattern::Dots],
];

/// A periodic set of dark squares, such as the black ones of a chessboard. It is the evidence in a
/// [`Reason::Coloring`].
///
/// ```
/// use grid_puzzles::polyomino::{Puzzle, Reason, Region, Supply};
/// use grid_puzzles::search_core::Unsolved;
///
/// let board = Region::rectangle(10, 10)?.without([(0, 0), (9, 9)]);
/// let puzzle = Puzzle::new(board, ["##".parse()?]).supply(Supply::Unlimited);
/// let Err(Unsolved::Impossible(Reason::Coloring { shading, dark })) = puzzle.solve() else { panic!() };
/// assert_eq!(shading.to_string(), "row + column is 0 modulo 2");
/// assert_eq!(dark, 48); // but 49 dominoes cover 49
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shading {
    pattern: Pattern,
    period: usize,
    color: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Pattern {
    Rows,
    Columns,
    Diagonals,
    Antidiagonals,
    Dots,
}

impl Pattern {
    fn color(self, cell: Cell, period: usize) -> usize {
        let (row, column) = (cell.row() % period, cell.column() % period);
        match self {
            Self::Rows => row,
            Self::Columns => column,
            Self::Diagonals => (row + period - column) % period,
            Self::Antidiagonals => (row + column) % period,
            Self::Dots => row * period + column,
        }
    }

    /// How many squares of each color a region has.
    fn census(
        self,
        region: &Region,
        period: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<usize>, Stopped> {
        meter.tick(region.0.len() as u64 / SQUARES_PER_NODE)?;
        let mut counts = vec![0; if self == Self::Dots { period * period } else { period }];
        region.0.iter().for_each(|&cell| counts[self.color(cell, period)] += 1);
        Ok(counts)
    }
}

impl Shading {
    /// Whether this square is dark.
    pub fn is_dark(&self, cell: impl Into<Cell>) -> bool {
        self.pattern.color(cell.into(), self.period) == self.color
    }
}

/// The condition for a dark square. Rows and columns count from 0.
impl fmt::Display for Shading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { period, color, .. } = self;
        match self.pattern {
            Pattern::Rows => write!(f, "the row is {color}"),
            Pattern::Columns => write!(f, "the column is {color}"),
            Pattern::Diagonals => write!(f, "row − column is {color}"),
            Pattern::Antidiagonals => write!(f, "row + column is {color}"),
            Pattern::Dots => {
                write!(f, "the row is {} and the column is {}", color / period, color % period)
            }
        }?;
        write!(f, " modulo {period}")
    }
}

/// The numbers of dark squares that one piece can cover.
struct Reach {
    size: usize,
    least: usize,
    most: usize,
    /// Any two of the numbers differ by a multiple of this.
    step: usize,
}

impl Reach {
    fn of(
        piece: &Region,
        family: &[Pattern],
        period: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stopped> {
        let mut reach = Self { size: piece.0.len(), least: usize::MAX, most: 0, step: 0 };
        let mut first = None;
        for pattern in family {
            for dark in pattern.census(piece, period, meter)? {
                (reach.least, reach.most) = (reach.least.min(dark), reach.most.max(dark));
                reach.step = gcd(reach.step, dark.abs_diff(*first.get_or_insert(dark)));
            }
        }
        Ok(reach)
    }
}

/// What all pieces together can cover: the numbers from `least` to `most` that are `residue` modulo `step`.
struct Totals {
    least: usize,
    most: usize,
    residue: i64,
    step: usize,
}

impl Totals {
    fn of_one_each(pieces: &[Reach]) -> Self {
        let least = pieces.iter().map(|it| it.least).sum();
        let (most, step) =
            pieces.iter().fold((0, 0), |(most, step), it| (most + it.most, gcd(step, it.step)));
        Self { least, most, residue: least as i64, step }
    }

    /// For any selection of pieces with this area, which is a multiple of their sizes' common divisor.
    fn of_area(pieces: &[Reach], area: usize) -> Self {
        let scaled =
            |dark: usize, size: usize| (dark as u64 * area as u64).div_ceil(size as u64) as usize;
        let least = pieces.iter().map(|it| scaled(it.least, it.size)).min().unwrap_or(0);
        let light = pieces.iter().map(|it| scaled(it.size - it.most, it.size)).min().unwrap_or(0);

        // Euclid's algorithm on pairs of an area and its dark squares gives a basis of their lattice.
        let (mut unit, mut step) = ((0_i64, 0_i64), 0);
        for piece in pieces {
            let mut other = (piece.size as i64, piece.least as i64);
            while other.0 != 0 {
                let times = unit.0 / other.0;
                (unit, other) = (other, (unit.0 - times * other.0, unit.1 - times * other.1));
            }
            step = gcd(gcd(step, piece.step), other.1.unsigned_abs() as usize);
            unit.1 = unit.1.checked_rem(step as i64).unwrap_or(unit.1);
        }
        Self { least, most: area - light, residue: area as i64 / unit.0.max(1) * unit.1, step }
    }

    fn contains(&self, dark: usize) -> bool {
        (self.least..=self.most).contains(&dark)
            && (dark as i64).abs_diff(self.residue).is_multiple_of(self.step as u64)
    }
}

/// A coloring that rules out every tiling of a puzzle whose areas fit.
pub(super) fn refute(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<Option<Reason>, Stopped> {
    let pieces = puzzle.pieces.iter().filter(|piece| !piece.0.is_empty());
    let span = |(first, last): (Cell, Cell)| {
        1 + (last.row() - first.row()).max(last.column() - first.column())
    };
    let longest = pieces.clone().map(|piece| span(piece.corners())).max().unwrap_or(0);
    for period in 2..=longest.min(LONGEST_PERIOD) {
        for family in FAMILIES {
            let reaches = pieces.clone().map(|piece| Reach::of(piece, family, period, meter));
            let reaches = reaches.collect::<Result<Vec<_>, _>>()?;
            let totals = match puzzle.supply {
                Supply::Once => Totals::of_one_each(&reaches),
                Supply::AtMostOnce | Supply::Unlimited => {
                    Totals::of_area(&reaches, puzzle.board.0.len())
                }
            };
            for &pattern in family {
                let counts = pattern.census(&puzzle.board, period, meter)?;
                if let Some(color) = counts.iter().position(|&dark| !totals.contains(dark)) {
                    let shading = Shading { pattern, period, color };
                    return Ok(Some(Reason::Coloring { shading, dark: counts[color] }));
                }
            }
        }
    }
    Ok(None)
}
