//! Which lines make a grid.
//!
//! A block is a run of lines with cells. It is a list of one-line grids, one or more grids in rows,
//! or a part of a grid that blank lines cut into equal parts. A block that is none of these is one
//! error, so that a missing row never borrows from the next grid.

use std::collections::VecDeque;

use super::frame::{drop_borders, drop_labels, trim_empty_rows};
use super::line::{NARROWEST_ROW, SHORTEST_GRID, is_square};
use super::row::{self, Row};
use super::symbols::Mark;
use super::{Format, ParseError, ParseErrorKind};
use crate::sudoku::model::shape::check_side;
use crate::sudoku::{Shape, Sudoku};

/// A block is taken apart once it has this many lines, which bounds the memory.
const LONGEST_BLOCK: usize = 1024;
/// A row may have an empty field at each end.
const WIDEST_ROW: usize = Shape::MAX_SIDE + 2;

/// A puzzle or an error, with its first line.
pub(super) type Entry = (u64, Result<Sudoku, ParseError>);

/// What comes after a block.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    BlankLine,
    /// A title, a line that is an entry by itself, or the end of the text.
    Break,
    /// More of the same block.
    Nothing,
}

#[derive(Debug)]
pub(super) struct Assembler {
    pub format: Format,
    pub entries: VecDeque<Entry>,
    block: Vec<Row>,
    is_continued: bool,
    /// The first parts of a grid, which have `part_height` rows each.
    parts: Vec<Row>,
    part_height: usize,
}

impl Assembler {
    pub fn new(format: Format) -> Self {
        let (entries, block, parts) = Default::default();
        Self { format, entries, block, is_continued: false, parts, part_height: 0 }
    }

    pub fn is_between_grids(&self) -> bool {
        self.block.is_empty() && self.parts.is_empty()
    }

    pub fn add(&mut self, row: Row) {
        if row.width() <= WIDEST_ROW {
            self.block.push(row);
            if self.block.len() == LONGEST_BLOCK {
                self.end(End::Nothing);
            }
        } else if !row.is_all(Mark::Dash) || is_square(row.width()) {
            if matches!(&self.block[..], [title] if title.is_number(self.format.narrowest_row())) {
                self.block.clear();
            }
            self.end(End::Break);
            self.one_line(row);
        }
    }

    /// Makes a line an error by itself.
    pub fn refuse(&mut self, line: u64, kind: ParseErrorKind) {
        self.end(End::Break);
        self.fail(line, kind);
    }

    pub fn end(&mut self, end: End) {
        let mut rows = std::mem::take(&mut self.block);
        self.drop_titles(&mut rows);
        drop_borders(&mut rows, self.format.side());
        drop_labels(&mut rows, self.format.side());
        if self.are_whole_grids(&rows) {
            self.give_up_parts();
            for row in rows {
                self.one_line(row);
            }
        } else if !rows.is_empty() {
            self.in_rows(rows, end);
        }
        if end == End::Break {
            self.give_up_parts();
        }
        self.is_continued = end == End::Nothing;
    }

    /// Drops lines that are too short to be rows, such as a puzzle's number.
    fn drop_titles(&self, rows: &mut Vec<Row>) {
        let narrowest = self.format.narrowest_row();
        if rows.iter().any(|row| row.width() >= narrowest) {
            rows.retain(|row| !row.is_number(narrowest));
        }
    }

    /// Whether each line is a grid, and not a row of a larger one.
    fn are_whole_grids(&self, rows: &[Row]) -> bool {
        let Some(width) = usual_width(rows) else { return false };
        if let Some(side) = self.format.side() {
            return width.abs_diff(side * side) < width.abs_diff(side);
        }
        let is_grid_sized =
            |row: &&Row| row.width() >= SHORTEST_GRID && is_square(without_spare(row));
        let (mut lines, mut digits, mut too_high) = (0, 0, 0);
        for row in rows.iter().filter(is_grid_sized) {
            lines += 1;
            for value in row.marks.iter().filter_map(|mark| mark.value()) {
                digits += 1;
                too_high += usize::from(value > row.width().isqrt());
            }
        }
        let looks_square = rows.len() == width && rows[0].is_separated && !self.is_continued;
        let continues_grid = self.parts.first().is_some_and(|part| part.width() == width);
        2 * lines >= rows.len() && 4 * too_high < digits.max(1) && !looks_square && !continues_grid
    }

    pub fn one_line(&mut self, mut row: Row) {
        row.marks.truncate(without_spare(&row));
        let found = row.width();
        let side = self.side_for(found);
        row.box_width = None;
        if self.format.shape.is_none()
            && row.is_mostly_above(side)
            && let Err(too_large) = check_side(found)
        {
            // Its numbers show that the line is one row of a grid, and not all of one.
            self.fail(row.line, ParseErrorKind::Shape(too_large));
        } else if found == side * side {
            self.grid(&[row], side);
        } else {
            self.fail(row.line, row.misfit(side * side, side));
        }
    }

    fn in_rows(&mut self, mut rows: Vec<Row>, end: End) {
        let side = self.trim_margins(&mut rows);
        trim_empty_rows(&mut rows, side);
        // A spreadsheet has a row of empty cells between two grids.
        let has_gaps = rows.len() > side
            && rows.iter().skip(side).step_by(side + 1).all(|row| row.is_all(Mark::Empty));
        let stride = side + usize::from(has_gaps);
        if end == End::Nothing {
            self.block = rows.split_off(rows.len() / stride * stride);
        }

        let height = rows.len();
        if height < side && side.is_multiple_of(height) {
            if height != self.part_height || self.parts.first().is_some_and(|it| it.width() != side)
            {
                self.give_up_parts();
            }
            self.part_height = height;
            self.parts.append(&mut rows);
            if self.parts.len() == side {
                let rows = std::mem::take(&mut self.parts);
                self.grid(&rows, side);
            }
            return;
        }
        self.give_up_parts();
        if [0, side].contains(&(height % stride)) {
            for grid in rows.chunks(stride) {
                self.grid(&grid[..side], side);
            }
        } else {
            self.refuse_rows(&rows, side);
        }
    }

    /// Drops the empty fields that indents and trailing delimiters make, and returns the side.
    fn trim_margins(&self, rows: &mut [Row]) -> usize {
        let width = usual_width(rows).unwrap_or(1);
        let has_empty = |end: fn(&[Mark]) -> Option<&Mark>| {
            rows.iter().all(|row| row.width() != width || end(&row.marks) == Some(&Mark::Empty))
        };
        let fits = |side: usize| {
            rows.len().is_multiple_of(side)
                || (rows.len() + 1).is_multiple_of(side + 1)
                || side.is_multiple_of(rows.len())
        };
        let has_margin = width > 1 && (has_empty(<[_]>::last) || has_empty(<[_]>::first));
        // A few rows of a 9×9 grid may well have nothing in their last column.
        let is_narrower = has_margin
            && !fits(width)
            && (!is_square(width) || rows.len() >= width - 1)
            && fits(width - 1);
        let side = self.format.side().unwrap_or(width - usize::from(is_narrower));
        let is_trailing = has_empty(<[_]>::last);
        for row in rows.iter_mut().filter(|row| row.width() == side + 1) {
            let margin = if is_trailing || width == side { side } else { 0 };
            if row.marks[margin] == Mark::Empty {
                row.marks.remove(margin);
            }
        }
        side
    }

    fn give_up_parts(&mut self) {
        let parts = std::mem::take(&mut self.parts);
        let Some(first) = parts.first() else { return };
        if parts.len() == 1 {
            let side = self.side_for(first.width());
            self.fail(first.line, first.misfit(side * side, side));
        } else {
            self.refuse_rows(&parts, self.format.side().unwrap_or(first.width()));
        }
    }

    /// Rows that make no grid are one error. A cell that can't be read is the likelier cause.
    fn refuse_rows(&mut self, rows: &[Row], side: usize) {
        match rows.iter().find(|row| row.unknown.is_some()) {
            Some(row) => self.fail(row.line, row.misfit(side, side)),
            None => {
                self.fail(rows[0].line, ParseErrorKind::Rows { found: rows.len(), expected: side });
            }
        }
    }

    /// The side of the grid that has about that many cells.
    fn side_for(&self, cells: usize) -> usize {
        let nearest = (cells + cells.isqrt()).isqrt().clamp(NARROWEST_ROW, Shape::MAX_SIDE);
        self.format.side().unwrap_or(nearest)
    }

    fn grid(&mut self, rows: &[Row], side: usize) {
        let expected = side * side / rows.len();
        if let Some(row) = rows.iter().find(|row| row.width() != expected) {
            return self.fail(row.line, row.misfit(expected, side));
        }
        if side < NARROWEST_ROW && self.format.shape.is_none() && !self.format.is_boxless {
            return self.fail(rows[0].line, rows[0].misfit(NARROWEST_ROW, NARROWEST_ROW));
        }
        let drawn =
            rows[0].box_width.filter(|_| rows.iter().all(|row| row.box_width == rows[0].box_width));
        let shape = match (&self.format.shape, drawn) {
            (Some(shape), _) => Ok(shape.clone()),
            (None, _) if self.format.is_boxless => Shape::boxes(1, side),
            (None, Some(width)) => Shape::boxes(side / width, width),
            (None, None) => Shape::with_side(side),
        };
        let line = rows[0].line;
        let puzzle = shape
            .map_err(|why| ParseErrorKind::Shape(why).at(line))
            .and_then(|shape| row::puzzle(rows, shape, self.format.symbols));
        self.entries.push_back((line, puzzle));
    }

    pub fn fail(&mut self, line: u64, why: ParseErrorKind) {
        self.entries.push_back((line, Err(why.at(line))));
    }
}

/// The width of a one-line grid, without the empty field after a trailing delimiter.
fn without_spare(row: &Row) -> usize {
    let has_spare = row.marks.last() == Some(&Mark::Empty) && is_square(row.width() - 1);
    row.width() - usize::from(has_spare)
}

/// The most common width, and the earliest of those.
fn usual_width(rows: &[Row]) -> Option<usize> {
    let mut counts = [0_usize; WIDEST_ROW + 1];
    rows.iter().for_each(|row| counts[row.width()] += 1);
    rows.iter().rev().map(Row::width).max_by_key(|&width| counts[width])
}
