//! A set of squares, as a piece or as a board.

use search_core::TooLarge;

use crate::Cell;

const MOST_SQUARES: usize = 1 << 20;

/// A set of squares: a piece, or a board, which may have holes or several parts.
///
/// It is printed and parsed as a drawing, with `#` for a square and `.` for none. `X`, `*` and `1`
/// are squares too, and a space, `_` and `0` are gaps. If every other column holds only spaces, as in
/// `1 0 1`, those just separate the marks. Empty lines around the drawing are skipped.
///
/// The rectangle from the origin to the region's last row and column can have up to 2²⁰ squares.
///
/// ```
/// use grid_puzzles::polyomino::Region;
///
/// let frame = Region::rectangle(3, 3)?.without([(1, 1)]);
/// assert_eq!(frame, "###\n#.#\n###".parse()?);
/// assert_eq!(frame.cells().len(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Region(pub(super) Vec<Cell>);

impl Region {
    /// These squares. Repeated ones count once.
    ///
    /// # Errors
    ///
    /// If they reach too far.
    pub fn new(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Result<Self, TooLarge> {
        let (mut all, mut reached) = (Vec::new(), (0, 0));
        for cell in cells.into_iter().map(Into::into) {
            reached = including(reached, cell);
            check(reached)?;
            all.push(cell);
        }
        Ok(Self::sorted(all))
    }

    /// A full rectangle.
    ///
    /// # Errors
    ///
    /// Above 2²⁰ squares.
    pub fn rectangle(rows: usize, columns: usize) -> Result<Self, TooLarge> {
        check((rows, columns))?;
        Ok(Self((0..rows * columns).map(|index| Cell::at(index, columns)).collect()))
    }

    /// The twelve pentominoes, in the order F, I, L, N, P, T, U, V, W, X, Y, Z.
    pub fn pentominoes() -> Vec<Self> {
        let drawings = [
            ".##/##./.#.",
            "#####",
            "####/#...",
            "###./..##",
            "###/##.",
            "###/.#./.#.",
            "#.#/###",
            "#../#../###",
            "#../##./.##",
            ".#./###/.#.",
            "####/.#..",
            "##./.#./.##",
        ];
        drawings.iter().filter_map(|drawing| drawing.replace('/', "\n").parse().ok()).collect()
    }

    /// The region with holes at these squares.
    #[must_use]
    pub fn without(mut self, holes: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        let holes = Self::sorted(holes.into_iter().map(Into::into).collect());
        self.0.retain(|&cell| !holes.contains(cell));
        self
    }

    /// The squares, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    /// Whether it has this square.
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.0.binary_search(&cell.into()).is_ok()
    }

    pub(super) fn sorted(mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        Self(cells)
    }

    /// The top left and the bottom right square of the least rectangle around it.
    pub(super) fn corners(&self) -> (Cell, Cell) {
        let row = |cell: Option<&Cell>| cell.map_or(0, |cell| cell.row());
        let columns = self.0.iter().map(|cell| cell.column());
        let (left, right) = (columns.clone().min().unwrap_or(0), columns.max().unwrap_or(0));
        (Cell::new(row(self.0.first()), left), Cell::new(row(self.0.last()), right))
    }

    /// Where each square goes under one of the eight symmetries, of which the first four are turns.
    /// The image touches both axes.
    pub(super) fn image(&self, symmetry: usize) -> impl Iterator<Item = Cell> + Clone {
        let (first, last) = self.corners();
        self.0.iter().map(move |cell| {
            // Its distances from the four sides, clockwise from the top.
            let (top, right) = (cell.row() - first.row(), last.column() - cell.column());
            let (bottom, left) = (last.row() - cell.row(), cell.column() - first.column());
            let sides = [top, right, bottom, left];
            let (row, column) = (sides[symmetry % 4], sides[(symmetry + 3) % 4]);
            if symmetry < 4 { Cell::new(row, column) } else { Cell::new(column, row) }
        })
    }
}

/// The rows and the columns from the origin to the last ones of these squares.
pub(super) fn extent(cells: impl Iterator<Item = Cell>) -> (usize, usize) {
    cells.fold((0, 0), including)
}

fn including((rows, columns): (usize, usize), cell: Cell) -> (usize, usize) {
    (rows.max(cell.row().saturating_add(1)), columns.max(cell.column().saturating_add(1)))
}

/// Refuses an extent that is too large.
pub(super) fn check((rows, columns): (usize, usize)) -> Result<(), TooLarge> {
    TooLarge::check("the number of squares", rows.saturating_mul(columns), MOST_SQUARES)
}
