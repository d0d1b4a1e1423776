//! A board of queens, finished or not.

use std::fmt::{self, Formatter};

use search_core::internal::escape;

use super::canvas::{self, Canvas, INK, RED, UNIT};
use crate::Cell;
use crate::queens::{Model, Placement, Puzzle};

/// A crown, from the top left corner of its square. Each point ends in a ball.
const CROWN: &str = "m16 42-6-20 11 10 0-17 9 15 9-15 0 17 11-10-6 20zm0 3h28v5h-28z";
const BALLS: [[f64; 2]; 4] = [[10.0, 21.0], [21.0, 14.0], [39.0, 14.0], [50.0, 21.0]];

/// Queens on a chessboard, made `from` a [`Placement`], a [`Puzzle`] or a [`Model`] in mid-search.
/// `{}` prints the SVG, whose size is linear in the number of queens and blocked squares.
///
/// ```
/// use grid_puzzles::queens::Puzzle;
/// use grid_puzzles::svg::QueensPicture;
///
/// let puzzle = Puzzle::new(8)?.with_queens([(2, 3)])?.with_blocked([(0, 0)])?;
/// println!("{}", QueensPicture::from(&puzzle).attacks(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "a picture does nothing until it is printed"]
pub struct QueensPicture {
    size: usize,
    queens: Vec<Cell>,
    blocked: Vec<Cell>,
    shows_attacks: bool,
    caption: String,
}

impl QueensPicture {
    fn new(size: usize, queens: impl Iterator<Item = Cell>) -> Self {
        let queens = queens.filter(|queen| queen.row().max(queen.column()) < size).collect();
        Self { size, queens, blocked: Vec::new(), shows_attacks: false, caption: String::new() }
    }

    /// Sets whether to put a dot on each square that is under attack.
    pub fn attacks(mut self, shows_attacks: bool) -> Self {
        self.shows_attacks = shows_attacks;
        self
    }

    /// Sets the text below the board.
    pub fn caption(mut self, text: impl fmt::Display) -> Self {
        self.caption = escape::printable(text);
        self
    }

    /// Each ray of attack is one line, with a round dash of no length on every square.
    fn draw_attacks(&self, f: &mut Formatter<'_>, queen: Cell) -> fmt::Result {
        let (row, column) = queen.into();
        let reach = |line: usize| [(-1.0, line), (0.0, usize::MAX), (1.0, self.size - 1 - line)];
        for (down, rows) in reach(row) {
            for (right, columns) in reach(column) {
                let squares = rows.min(columns);
                if squares == 0 || squares == usize::MAX {
                    continue;
                }
                let ([x, y], [dx, dy]) = (canvas::center(queen), [UNIT * right, UNIT * down]);
                let (length, gap) = (squares as f64 - 0.5, dx.hypot(dy) as f32);
                let (x, y, dx, dy) = (x + dx, y + dy, length * dx, length * dy);
                writeln!(f, r#"<path d="M{x} {y}l{dx} {dy}" stroke-dasharray="0 {gap}"/>"#)?;
            }
        }
        Ok(())
    }
}

impl From<&Placement> for QueensPicture {
    fn from(placement: &Placement) -> Self {
        Self::new(placement.size(), placement.queens())
    }
}

impl From<&Puzzle> for QueensPicture {
    fn from(puzzle: &Puzzle) -> Self {
        Self { blocked: puzzle.blocked().collect(), ..Self::new(puzzle.size(), puzzle.queens()) }
    }
}

impl From<&Model> for QueensPicture {
    fn from(board: &Model) -> Self {
        Self::new(board.size(), board.placed().iter().copied().enumerate().map(Cell::from))
    }
}

impl fmt::Display for QueensPicture {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (rows, columns, caption) = (self.size, self.size, self.caption.as_str());
        let canvas = Canvas { rows, columns, square: 40.0, longest: 800.0, caption };
        canvas.paint(f, |f| {
            canvas.checker(f, ["#f4ead8", "#d6bd98"])?;
            canvas::tint(f, self.blocked.iter().copied(), INK, 0.6)?;
            if self.shows_attacks {
                writeln!(f, r#"<g stroke="{RED}" stroke-width="11" stroke-linecap="round">"#)?;
                self.queens.iter().try_for_each(|&queen| self.draw_attacks(f, queen))?;
                writeln!(f, "</g>")?;
            }
            for [x, y] in self.queens.iter().copied().map(canvas::corner) {
                writeln!(f, r#"<path d="M{x} {y}{CROWN}" fill="{INK}"/>"#)?;
                BALLS
                    .iter()
                    .try_for_each(|[dx, dy]| canvas::disk(f, [x + dx, y + dy], 3.2, INK))?;
            }
            Ok(())
        })
    }
}
