//! Which cells must differ. A [`Shape`] is valid by construction.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};

use search_core::TooLarge;

use super::digits::{self, Digits};
use super::layout::{Layout, MAX_SIDE};
use crate::Cell;
use crate::sudoku::{Rule, RuleFault, RuleKind};

/// The size of a Sudoku, and its groups: the sets of cells whose digits must all differ.
///
/// Rows, columns and regions are always groups. The regions are boxes or a jigsaw, and more groups
/// can be added. A shape may also [limit](Self::with_allowed_digits) the digits of some cells, and
/// have the [rules](Self::with_rule) of variants. Cloning is cheap.
///
/// ```
/// use grid_puzzles::sudoku::{Shape, Sudoku};
///
/// assert_eq!(Shape::rank(3)?, Shape::CLASSIC);
/// assert_eq!(Shape::boxes(2, 3)?.side(), 6);
/// assert_eq!(Sudoku::empty(Shape::rank(2)?.with_diagonals()).count()?, 48);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Shape(Kind);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Kind {
    Boxes(u8, u8),
    Custom(Arc<Custom>),
}

/// It is behind a trait so that lints don't take a shape for a key that can change.
type Cache = Arc<dyn Borrow<OnceLock<Layout>> + Send + Sync + RefUnwindSafe>;

#[derive(Clone)]
pub(super) struct Custom {
    /// Everything but the rules.
    plain: Layout,
    pub rules: Vec<Rule>,
    /// The layout with the rules, which is built when it is first needed.
    ruled: Cache,
}

impl Custom {
    fn new(plain: Layout) -> Arc<Self> {
        Arc::new(Self { plain, rules: Vec::new(), ruled: Arc::new(OnceLock::new()) })
    }
}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        (self.plain.definition(), &self.rules) == (other.plain.definition(), &other.rules)
    }
}

impl Eq for Custom {}

impl Hash for Custom {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.plain.definition(), &self.rules).hash(hasher);
    }
}

impl Shape {
    /// 9×9, with boxes of 3×3.
    pub const CLASSIC: Self = Self(Kind::Boxes(3, 3));

    /// The most rows that a grid can have.
    pub const MAX_SIDE: usize = MAX_SIDE;

    /// The most groups that can be [added](Self::with_group).
    pub const MAX_ADDED_GROUPS: usize = 1 << 17;

    /// Boxes of `rank`×`rank`, on a grid of side `rank`².
    ///
    /// # Errors
    ///
    /// If the rank is 0 or above 8.
    pub fn rank(rank: usize) -> Result<Self, ShapeError> {
        Self::boxes(rank, rank)
    }

    /// Boxes of that many rows and columns. With one row or column, the grid is a Latin square.
    ///
    /// # Errors
    ///
    /// If the side, `rows` × `columns`, is 0 or above 64.
    pub fn boxes(rows: usize, columns: usize) -> Result<Self, ShapeError> {
        check_side(rows.saturating_mul(columns))?;
        Ok(Self(Kind::Boxes(rows as u8, columns as u8)))
    }

    /// The usual shape of that side: boxes as square as they can be, and no taller than wide.
    ///
    /// # Errors
    ///
    /// If the side is 0 or above 64.
    pub fn with_side(side: usize) -> Result<Self, ShapeError> {
        check_side(side)?;
        let rows = (1..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows)).unwrap_or(1);
        Self::boxes(rows, side / rows)
    }

    /// Regions of any form, given as a label for each cell, row by row.
    ///
    /// # Errors
    ///
    /// Unless there are n regions of n cells each, for an n from 1 to 64.
    ///
    /// ```
    /// use grid_puzzles::sudoku::{Shape, Sudoku};
    ///
    /// let shape = Shape::jigsaw(["AAAB", "CABB", "CCDB", "CDDD"].concat().chars())?;
    /// assert_eq!(shape.region((1, 1)), shape.region((0, 0)));
    /// assert!(Sudoku::empty(shape).solve().is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn jigsaw<L: PartialEq>(labels: impl IntoIterator<Item = L>) -> Result<Self, ShapeError> {
        let labels: Vec<L> = labels.into_iter().take(MAX_SIDE * MAX_SIDE + 1).collect();
        TooLarge::check("the number of cells", labels.len(), MAX_SIDE * MAX_SIDE)?;
        let side = labels.len().isqrt();
        if side * side != labels.len() {
            return Err(ShapeError::NotSquare { cells: labels.len() });
        }
        check_side(side)?;

        let mut regions = vec![None; labels.len()];
        let mut count = 0;
        while let Some(first) = regions.iter().position(Option::is_none) {
            let members = (first..labels.len()).filter(|&cell| labels[cell] == labels[first]);
            let cells = members.map(|cell| regions[cell] = Some(count)).count();
            if cells != side {
                return Err(ShapeError::RegionSize { at: Cell::at(first, side), cells, side });
            }
            count += 1;
        }
        let regions = regions.into_iter().flatten().collect();
        Ok(Self(Kind::Custom(Custom::new(Layout::new(side, regions, None)))))
    }

    /// Adds the two long diagonals as groups, as in Sudoku X.
    #[must_use]
    pub fn with_diagonals(self) -> Self {
        self.changing(|it| it.plain.diagonals().into_iter().for_each(|group| it.plain.add(group)))
    }

    /// Adds windows as groups, as in Windoku: blocks of a box's size, one cell apart from each
    /// other and from the edge. A 9×9 grid gets four.
    ///
    /// # Errors
    ///
    /// If the shape has no boxes, or no window fits.
    pub fn with_windows(mut self) -> Result<Self, ShapeError> {
        let side = self.side();
        let fits = |&(rows, columns): &(usize, usize)| rows.max(columns) + 2 <= side;
        let (rows, columns) = self.box_size().filter(fits).ok_or(ShapeError::NoRoomForWindows)?;
        for top in (1..side - rows).step_by(rows + 1) {
            for left in (1..side - columns).step_by(columns + 1) {
                self =
                    self.adding((0..side).map(|i| (top + i / columns) * side + left + i % columns));
            }
        }
        Ok(self)
    }

    /// Adds a group: cells whose digits must all differ. It may have fewer cells than a row. Solving
    /// and reasoning take time and memory for each group, but not for one that repeats another.
    ///
    /// # Errors
    ///
    /// If a cell is off the grid or comes twice, there are more cells than digits, or the shape has
    /// [too many](Self::MAX_ADDED_GROUPS) groups.
    pub fn with_group(
        self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<Self, ShapeError> {
        let (side, mut group) = (self.side(), Vec::new());
        for cell in cells.into_iter().map(Into::into) {
            let index = self.index(cell).ok_or(ShapeError::OffGrid(cell))?;
            if group.contains(&index) {
                return Err(ShapeError::RepeatedCell(cell));
            }
            group.push(index);
            TooLarge::check("the size of a group", group.len(), side)?;
        }
        TooLarge::check(
            "the number of added groups",
            self.plain().added.len() + 1,
            Self::MAX_ADDED_GROUPS,
        )?;
        Ok(self.adding(group))
    }

    /// Allows only these digits in a cell, as the pencil marks of a Sukaku do. Limiting a cell again
    /// leaves the digits that both calls allow.
    ///
    /// # Errors
    ///
    /// If the cell is off the grid, or a digit is not from 1 to the side.
    ///
    /// ```
    /// use grid_puzzles::sudoku::{Shape, Sudoku};
    ///
    /// let even_corner = Shape::rank(2)?.with_allowed_digits((0, 0), [2, 4])?;
    /// assert_eq!(Sudoku::empty(even_corner).count()?, 144);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_allowed_digits(
        self,
        cell: impl Into<Cell>,
        digits: impl IntoIterator<Item = u8>,
    ) -> Result<Self, ShapeError> {
        let (cell, side, mut set) = (cell.into(), self.side(), 0);
        let index = self.index(cell).ok_or(ShapeError::OffGrid(cell))?;
        for digit in digits {
            if !(1..=side).contains(&digit.into()) {
                return Err(ShapeError::Digit { digit, side });
            }
            set |= digits::bit(digit);
        }
        Ok(self.restricting(index, set))
    }

    /// The digits that the shape [allows](Self::with_allowed_digits) in a cell. There are none off the
    /// grid.
    pub fn allowed_digits(&self, cell: impl Into<Cell>) -> Digits {
        Digits(self.index(cell.into()).map_or(0, |index| self.plain().allowed(index)))
    }

    /// The [rules](Self::with_rule), in the order in which they were added.
    pub fn rules(&self) -> &[Rule] {
        if let Kind::Custom(custom) = &self.0 { &custom.rules } else { &[] }
    }

    /// Whether the [groups](Self::groups) are the shape's only rules.
    pub fn has_only_groups(&self) -> bool {
        self.layout().has_only_groups()
    }

    /// The number of rows, of columns and of digits.
    pub fn side(&self) -> usize {
        match &self.0 {
            Kind::Boxes(rows, columns) => usize::from(rows * columns),
            Kind::Custom(custom) => custom.plain.side,
        }
    }

    /// The rows and columns of a box, or `None` for a jigsaw.
    pub fn box_size(&self) -> Option<(usize, usize)> {
        self.plain().boxes.map(|(rows, columns)| (rows.into(), columns.into()))
    }

    /// The number of a cell's box or jigsaw region, in reading order, or `None` off the grid.
    pub fn region(&self, cell: impl Into<Cell>) -> Option<usize> {
        Some(self.plain().regions[self.index(cell.into())?].into())
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + use<> {
        let side = self.side();
        (0..side * side).map(move |index| Cell::at(index, side))
    }

    /// Every distinct group: the rows, the columns, the regions unless they are lines, the added ones, and
    /// those that the rules imply.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = Cell>> {
        let layout = self.layout();
        (0..layout.groups.len())
            .map(|group| layout.cells_of(group).map(|index| Cell::at(index, layout.side)))
    }

    /// How many of the [`groups`](Self::groups), at their end, come from rules.
    pub(crate) fn rule_group_count(&self) -> usize {
        self.layout().rule_numbers.len()
    }

    pub(in crate::sudoku) fn index(&self, cell: Cell) -> Option<usize> {
        cell.index(self.side(), self.side())
    }

    #[inline]
    pub(in crate::sudoku) fn is_classic(&self) -> bool {
        matches!(self.0, Kind::Boxes(3, 3))
    }

    pub(in crate::sudoku) fn layout(&self) -> &Layout {
        match &self.0 {
            Kind::Custom(it) if !it.rules.is_empty() => {
                (*it.ruled).borrow().get_or_init(|| it.plain.with_rules(&it.rules))
            }
            _ => self.plain(),
        }
    }

    pub(in crate::sudoku) fn restricting(self, cell: usize, digits: u64) -> Self {
        let is_new = self.plain().allowed(cell) & !digits != 0;
        if is_new { self.changing(|it| it.plain.restrict(cell, digits)) } else { self }
    }

    fn plain(&self) -> &Layout {
        match &self.0 {
            &Kind::Boxes(rows, columns) => Layout::of_boxes(rows, columns),
            Kind::Custom(custom) => &custom.plain,
        }
    }

    fn adding(self, group: impl IntoIterator<Item = usize>) -> Self {
        self.changing(|it| it.plain.add(group.into_iter().map(|cell| cell as u16).collect()))
    }

    pub(super) fn changing(self, change: impl FnOnce(&mut Custom)) -> Self {
        let mut shared = match self.0 {
            Kind::Boxes(..) => Custom::new(self.plain().clone()),
            Kind::Custom(custom) => custom,
        };
        let custom = Arc::make_mut(&mut shared);
        custom.ruled = Arc::new(OnceLock::new());
        change(custom);
        Self(Kind::Custom(shared))
    }
}

pub(in crate::sudoku) fn check_side(side: usize) -> Result<(), ShapeError> {
    TooLarge::check("the side of a grid", side, MAX_SIDE)?;
    if side == 0 { Err(ShapeError::Empty) } else { Ok(()) }
}

impl Default for Shape {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layout = self.plain();
        let mut shape = f.debug_struct("Shape");
        match layout.boxes {
            Some(boxes) => shape.field("boxes", &boxes),
            None => shape.field("regions", &layout.regions),
        };
        if !layout.has_only_groups() {
            shape.field("allowed", &Vec::from_iter(self.cells().map(|it| self.allowed_digits(it))));
        }
        if !self.rules().is_empty() {
            shape.field("rules", &Vec::from_iter(self.rules().iter().map(Rule::to_string)));
        }
        shape.field("extra_groups", &layout.added).finish()
    }
}

/// Why a [`Shape`] can't be built.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The side is 0.
    #[error("a grid needs at least one cell")]
    Empty,
    /// The grid or a group has too many cells.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// A jigsaw's labels don't fill a square.
    #[error("{cells} cells don't make a square")]
    NotSquare {
        /// The number of labels.
        cells: usize,
    },
    /// A jigsaw's region is not the size of a row.
    #[error("the region at {at} has {cells} cells, but needs {side}")]
    RegionSize {
        /// Its first cell.
        at: Cell,
        /// Its size.
        cells: usize,
        /// The size of a row.
        side: usize,
    },
    /// A group has a cell outside of the grid.
    #[error("{0} is off the grid")]
    OffGrid(Cell),
    /// A digit is out of range.
    #[error("{digit} is no digit of a {side}×{side} grid")]
    Digit {
        /// The digit.
        digit: u8,
        /// The largest digit allowed.
        side: usize,
    },
    /// A group has a cell twice.
    #[error("{0} is in the group twice")]
    RepeatedCell(Cell),
    /// A rule is malformed.
    #[error("the rule `{kind}` {fault}")]
    Rule {
        /// Its kind.
        kind: RuleKind,
        /// What is wrong with it.
        fault: RuleFault,
    },
    /// See [`Shape::with_windows`].
    #[error("windows need boxes that fit inside the grid's rim")]
    NoRoomForWindows,
}
