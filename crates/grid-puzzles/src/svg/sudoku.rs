//! A Sudoku of any shape: its groups, lines, digits and candidates.

use std::fmt::{self, Formatter};

use search_core::internal::{bits, escape};

use super::canvas::{self, BLUE, Canvas, INK, UNIT};
use super::keypad::Keypad;
use super::rules;
use super::step::Highlight;
use crate::Cell;
use crate::sudoku::Sudoku;
use crate::sudoku::logic::{Group, Step};

/// A [`Sudoku`] with its clues in black, its regions framed, its diagonals and rules drawn, and
/// added groups tinted. Rules for the whole grid are named below it. `{}` prints the SVG, whose size is linear in the number of cells and candidates.
///
/// ```
/// use grid_puzzles::{sudoku::Sudoku, svg::SudokuPicture};
///
/// let puzzle: Sudoku = "1... ..2. .3.. ...4".parse()?;
/// let solved = SudokuPicture::from(&puzzle).entries(&puzzle.solve()?);
/// assert_eq!(solved.to_string().matches("<text").count(), 16);
///
/// let step = &puzzle.explain()?[0];
/// let hint = SudokuPicture::from(&puzzle).candidates(|cell| puzzle.candidates(cell));
/// println!("{}", hint.step(step).caption(step));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "a picture does nothing until it is printed"]
pub struct SudokuPicture {
    puzzle: Sudoku,
    entries: Option<Sudoku>,
    /// Row by row, or empty. Each cell's are bits, from the lowest for 1.
    candidates: Vec<u64>,
    step: Option<Step>,
    caption: String,
}

impl SudokuPicture {
    /// Fills the puzzle's blanks, in blue, with what `grid` has in the same cells. That may be a
    /// solution, or a game in progress.
    pub fn entries(mut self, grid: &Sudoku) -> Self {
        self.entries = Some(grid.clone());
        self
    }

    /// Writes small digits into the cells that are still blank, such as a player's pencil marks.
    /// Digits that the shape doesn't have are left out.
    pub fn candidates<D>(mut self, mut of_cell: impl FnMut(Cell) -> D) -> Self
    where
        D: IntoIterator<Item = u8>,
    {
        let shape = self.puzzle.shape();
        let pad = Keypad::new(shape);
        let marks = |cell| {
            let digits = of_cell(cell).into_iter().filter(|&digit| pad.has(digit));
            digits.fold(0, |marks, digit| marks | 1 << (digit - 1))
        };
        self.candidates = shape.cells().map(marks).collect();
        self
    }

    /// Highlights a step that is about to be taken. Its groups are yellow and its evidence is blue.
    /// What it places is green, and what it removes is red and struck out. Its links are numbered arrows,
    /// dashed if they are weak. A candidate that a chain takes to be false is a ring and not a disk.
    pub fn step(mut self, step: &Step) -> Self {
        self.step = Some(step.clone());
        self
    }

    /// Sets the text below the grid.
    pub fn caption(mut self, text: impl fmt::Display) -> Self {
        self.caption = escape::printable(text);
        self
    }

    fn has_regions(&self) -> bool {
        self.puzzle.shape().box_size().is_none_or(|(rows, columns)| rows > 1 && columns > 1)
    }

    /// Shows the groups that frames can't tell apart: added ones, and a jigsaw's, which may be in pieces.
    fn draw_groups(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let shape = self.puzzle.shape();
        let has_boxes = self.has_regions() && shape.box_size().is_some();
        let plain = shape.side() * if has_boxes { 3 } else { 2 };
        let length = UNIT * shape.side() as f64;
        let diagonals = [(Group::Diagonal, 0.0), (Group::Antidiagonal, length)]
            .map(|(diagonal, x)| (Vec::from_iter(diagonal.cells(shape)), x));
        // Pairs, as of the anti-knight rule, would cover the whole grid.
        let groups =
            shape.groups().take(shape.groups().len() - shape.rule_group_count()).skip(plain);
        for (number, group) in
            groups.map(Vec::from_iter).filter(|it| it.len() > 2 || shape.side() == 2).enumerate()
        {
            if let Some((_, x)) = diagonals.iter().find(|(cells, _)| *cells == group) {
                let ends = format!("M{x} 0 {} {length}", length - x);
                writeln!(
                    f,
                    r#"<path d="{ends}" stroke="{BLUE}" stroke-opacity="0.2" stroke-width="5"/>"#
                )?;
            } else {
                let hue = (210 + 137 * (number % 360)) % 360;
                canvas::tint(f, group, format_args!("hsl({hue},70%,55%)"), 0.16)?;
            }
        }
        Ok(())
    }

    fn draw_lines(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let shape = self.puzzle.shape();
        let length = UNIT * shape.side() as f64;
        write!(f, r##"<path stroke="#b4bcc8" stroke-width="1.2" d=""##)?;
        for at in (1..shape.side()).map(|line| UNIT * line as f64) {
            write!(f, "M{at} 0V{length}M0 {at}H{length}")?;
        }
        writeln!(f, r#""/>"#)?;

        write!(
            f,
            r#"<path fill="none" stroke="{INK}" stroke-width="3" stroke-linecap="square" d=""#
        )?;
        for cell in shape.cells().filter(|_| self.has_regions()) {
            let ((row, column), [x, y]) = (cell.into(), canvas::corner(cell));
            let is_border = |other| shape.region(other) != shape.region(cell);
            if column > 0 && is_border((row, column - 1)) {
                write!(f, "M{x} {y}v{UNIT}")?;
            }
            if row > 0 && is_border((row - 1, column)) {
                write!(f, "M{x} {y}h{UNIT}")?;
            }
        }
        writeln!(f, r#"M0 0H{length}V{length}H0z"/>"#)
    }

    fn draw_digits(&self, f: &mut Formatter<'_>, highlight: Option<&Highlight<'_>>) -> fmt::Result {
        let shape = self.puzzle.shape();
        let (size, pad) = (if shape.side() > 9 { 32.0 } else { 38.0 }, Keypad::new(shape));
        for (index, cell) in shape.cells().enumerate() {
            let clue = self.puzzle.get(cell).map(|digit| (digit, INK));
            let entry = || Some((self.entries.as_ref()?.get(cell)?, BLUE));
            if let Some((digit, color)) = clue.or_else(entry) {
                canvas::text(f, canvas::center(cell), size, color, digit)?;
                continue;
            }
            let marks = self.candidates.get(index).copied().unwrap_or_default();
            for digit in bits::ones(marks).map(|bit| bit as u8 + 1) {
                if !highlight.is_some_and(|it| it.shows(cell, digit)) {
                    canvas::text(f, pad.place(cell, digit), pad.font_size(), "#66707f", digit)?;
                }
            }
        }
        Ok(())
    }
}

impl From<&Sudoku> for SudokuPicture {
    fn from(puzzle: &Sudoku) -> Self {
        let (puzzle, caption) = (puzzle.clone(), String::new());
        Self { puzzle, entries: None, candidates: Vec::new(), step: None, caption }
    }
}

impl fmt::Display for SudokuPicture {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let shape = self.puzzle.shape();
        let margin = usize::from(rules::needs_margin(shape));
        let (rows, columns) = (shape.side() + 2 * margin, shape.side() + 2 * margin);
        let global =
            shape.rules().iter().filter(|it| it.kind().is_global()).map(ToString::to_string);
        let caption = format!("{}\n{}", Vec::from_iter(global).join(", "), self.caption);
        let caption = caption.trim_start_matches('\n');
        let highlight = self.step.as_ref().map(|step| Highlight::new(step, shape));
        Canvas { rows, columns, square: 54.0, longest: 1600.0, caption }.paint(f, |f| {
            writeln!(f, r#"<g transform="translate({0} {0})">"#, UNIT * margin as f64)?;
            self.draw_groups(f)?;
            rules::draw_below(f, shape)?;
            highlight.iter().try_for_each(|it| it.draw_background(f))?;
            self.draw_lines(f)?;
            rules::draw_above(f, shape)?;
            self.draw_digits(f, highlight.as_ref())?;
            highlight.iter().try_for_each(|it| it.draw_foreground(f))?;
            writeln!(f, "</g>")
        })
    }
}
