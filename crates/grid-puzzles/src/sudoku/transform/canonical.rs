//! The canonical form of a 9×9 puzzle: the first of its 3,359,232 images, as a list of digits.
//!
//! Images are built row by row, and only those that tie for the earliest row go on to the next.
//! Blanks come first, so a column needs no place until it has a digit, and then it takes the last
//! free one of its stack. Stacks do the same. That leaves a sparse puzzle few orders to try.

use crate::sudoku::Sudoku;

type Row = [u8; 9];

/// Later than any row.
const NO_ROW: Row = [u8::MAX; 9];

impl Sudoku {
    /// The same puzzle for all that are equal up to symmetry, or `None` unless this is a
    /// [classic](crate::sudoku::Shape::CLASSIC) one.
    ///
    /// The symmetries rename digits, transpose, and reorder the bands, the stacks, and the lines
    /// within each. The canonical form is the image whose [`digits`](Self::digits) sort first, which
    /// is known as the minlex form. A puzzle takes microseconds, and a full grid milliseconds.
    ///
    /// ```
    /// use grid_puzzles::sudoku::Sudoku;
    ///
    /// let puzzle: Sudoku =
    ///     "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
    /// let disguised = puzzle.shuffled(7);
    /// assert_ne!(disguised, puzzle);
    /// assert_eq!(disguised.canonical(), puzzle.canonical());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn canonical(&self) -> Option<Self> {
        let grid = self.as_classic()?;
        let sources = [(9, 1), (1, 9)].map(|(down, across)| {
            std::array::from_fn(|row| {
                std::array::from_fn(|column| grid[row * down + column * across])
            })
        });
        let mut images = Vec::from(sources.each_ref().map(Image::of));
        let mut next = NextRow { earliest: NO_ROW, images: Vec::new() };
        let rows = [(); 9].map(|()| {
            images.drain(..).for_each(|image| next.extend(&image));
            std::mem::swap(&mut images, &mut next.images);
            std::mem::replace(&mut next.earliest, NO_ROW)
        });
        Some(Self::from_parts(self.shape().clone(), rows.into_iter().flatten()))
    }
}

/// Three places, which are handed out from the last to the first.
#[derive(Clone, Copy, Default)]
struct Places {
    /// The place of each of three items, counted from the end and from 1. 0 is none yet.
    of: [u8; 3],
    taken: u8,
}

impl Places {
    fn give(&mut self, item: usize) {
        self.taken += 1;
        self.of[item] = self.taken;
    }
}

/// The first rows of an image.
#[derive(Clone, Copy)]
struct Image<'a> {
    /// The puzzle or its transpose.
    source: &'a [Row; 9],
    used_rows: u16,
    stacks: Places,
    columns: [Places; 3],
    /// The new name of each digit, or 0 if it hasn't come up.
    names: [u8; 10],
    named: u8,
}

impl<'a> Image<'a> {
    fn of(source: &'a [Row; 9]) -> Self {
        let (stacks, columns, names) = Default::default();
        Self { source, used_rows: 0, stacks, columns, names, named: 0 }
    }

    fn are_equal_columns(&self, one: usize, other: usize) -> bool {
        self.source.iter().all(|row| row[one] == row[other])
    }

    /// What becomes of a row whose digits all have their places. New digits get their names.
    fn arrange(&mut self, digits: &Row) -> Row {
        let mut row = [0; 9];
        for (column, &digit) in digits.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            let stack = 3 - self.stacks.of[column / 3];
            let within = 3 - self.columns[column / 3].of[column % 3];
            row[usize::from(3 * stack + within)] = digit;
        }
        for digit in row.iter_mut().filter(|digit| **digit != 0) {
            let name = &mut self.names[usize::from(*digit)];
            if *name == 0 {
                self.named += 1;
                *name = self.named;
            }
            *digit = *name;
        }
        row
    }
}

/// The earliest row that some images can go on with, and each way in which they do.
struct NextRow<'a> {
    earliest: Row,
    images: Vec<Image<'a>>,
}

impl<'a> NextRow<'a> {
    /// Tries each row that may come next, but only one of a band's equal rows.
    fn extend(&mut self, image: &Image<'a>) {
        let used_of = |band: usize| image.used_rows >> (3 * band) & 0b111;
        let begun = (0..3).find(|&band| !matches!(used_of(band), 0 | 0b111));
        let is_free = |row: usize| image.used_rows >> row & 1 == 0;
        for row in (0..9).filter(|&row| is_free(row) && begun.is_none_or(|band| band == row / 3)) {
            let digits = &image.source[row];
            if !(row / 3 * 3..row).any(|other| is_free(other) && image.source[other] == *digits) {
                self.place(&Image { used_rows: image.used_rows | 1 << row, ..*image }, digits, 0);
            }
        }
    }

    /// Tries every order for the stacks and columns whose first digit is in this row, but only one
    /// for a stack's equal columns. The stacks before `stack` have all their columns in place.
    fn place(&mut self, image: &Image<'a>, digits: &Row, stack: usize) {
        for stack in stack..3 {
            let is_due =
                |&at: &usize| digits[3 * stack + at] != 0 && image.columns[stack].of[at] == 0;
            if (0..3).any(|at| is_due(&at)) {
                let is_new = |&at: &usize| {
                    !(0..at).any(|other| {
                        is_due(&other) && image.are_equal_columns(3 * stack + other, 3 * stack + at)
                    })
                };
                return (0..3).filter(is_due).filter(is_new).for_each(|at| {
                    let mut image = *image;
                    image.columns[stack].give(at);
                    self.place(&image, digits, stack);
                });
            }
        }
        let is_due = |&at: &usize| image.columns[at].taken > 0 && image.stacks.of[at] == 0;
        if (0..3).any(|at| is_due(&at)) {
            return (0..3).filter(is_due).for_each(|at| {
                let mut image = *image;
                image.stacks.give(at);
                self.place(&image, digits, 3);
            });
        }

        let mut image = *image;
        let row = image.arrange(digits);
        if row < self.earliest {
            self.earliest = row;
            self.images.clear();
        }
        if row == self.earliest {
            self.images.push(image);
        }
    }
}
