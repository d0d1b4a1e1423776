//! Lists tours, by backtracking from each start in turn.
//!
//! The search follows a [constructed](construct) tour wherever it can. So its first tour takes linear
//! time on any board, and the next ones differ from that near the end.
//!
//! A cycle passes through the top left corner, which has just two moves. So each is found once, as the
//! path from there that ends on [`BEFORE_CORNER`].

use search_core::backtrack::tree::InPlace;
use search_core::{Backtrack, Budget, Choose, Meter, State, Stopped, Undo, Unsolved};
use smallvec::SmallVec;

use super::{Model, Puzzle, Tour, Warnsdorff, construct};
use crate::Cell;

const CORNER: Cell = Cell::new(0, 0);
const BEFORE_CORNER: Cell = Cell::new(2, 1);
/// A square's place in the path, in the guide and in a tour, and its entrances.
const BYTES_PER_SQUARE: usize = 2 * size_of::<Cell>() + 2 * size_of::<u32>() + 1;

#[derive(Debug)]
pub(super) struct Enumeration {
    puzzle: Puzzle,
    /// The indices of the starts that are still to come.
    starts: std::ops::Range<usize>,
    search: Option<Backtrack<InPlace<PrunedPath, Guide>>>,
}

impl Enumeration {
    /// `None` if an argument rules out every tour.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let start = if puzzle.is_closed { Some(CORNER) } else { puzzle.start };
        let starts =
            start.and_then(|it| puzzle.index(it)).map_or(0..puzzle.area(), |it| it..it + 1);
        puzzle.check().ok().map(|()| Self { puzzle: puzzle.clone(), starts, search: None })
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<Tour>, Stopped> {
        let meter = &mut budget.meter()?;
        meter.hold(self.puzzle.area().saturating_mul(BYTES_PER_SQUARE))?;
        loop {
            if let Some(search) = &mut self.search
                && let Some(walk) = search.next_solution_within(budget)?
            {
                return Ok(Some(tour(walk.model.path(), &self.puzzle)));
            }
            self.search = None;
            let Some(start) = self.starts.next() else { return Ok(None) };
            let start = Some(Cell::at(start, self.puzzle.columns));
            let puzzle = Puzzle { start, ..self.puzzle.clone() };
            if let Some(known) = Unsolved::optional(construct::tour(&puzzle, meter))? {
                let guide = Guide::along(known, puzzle.is_closed, meter)?;
                self.search = Some(Backtrack::new_with(PrunedPath::new(&puzzle, meter)?, guide));
            }
        }
    }
}

/// A path as a tour from the puzzle's start. Only a cycle has to be turned for that.
fn tour(path: &[Cell], puzzle: &Puzzle) -> Tour {
    let first = path.iter().position(|&square| Some(square) == puzzle.start).unwrap_or(0);
    let squares = path[first..].iter().chain(&path[..first]);
    let indices = squares.map(|square| (square.row() * puzzle.columns + square.column()) as u32);
    Tour { columns: puzzle.columns, indices: indices.collect() }
}

/// The plain model, which fails once two free squares would both have to be the last.
#[derive(Clone, Debug)]
struct PrunedPath {
    model: Model,
    /// For each free square, the squares a move away that are free or have the knight.
    entrances: Vec<u8>,
    /// The sum of the free squares' [`claims`](Self::claims).
    all_claims: usize,
}

impl PrunedPath {
    fn new(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        let entrances = Vec::with_capacity(puzzle.area());
        let mut walk = Self { model: Model::new(puzzle), entrances, all_claims: 0 };
        for square in puzzle.squares() {
            meter.tick(1)?;
            walk.entrances.push(puzzle.jumps(square).count() as u8);
            walk.all_claims += if walk.model.is_free(square) { walk.claims(square) } else { 0 };
        }
        Ok(walk)
    }

    fn index(&self, square: Cell) -> usize {
        square.row() * self.model.puzzle().columns + square.column()
    }

    /// 1 if a free square has to be the last, and 2 if it can't be reached at all.
    fn claims(&self, square: Cell) -> usize {
        match self.entrances[self.index(square)] {
            0 => 2,
            1 => 1,
            _ => (self.model.puzzle().is_closed && square == BEFORE_CORNER).into(),
        }
    }

    /// Changes the entrances of the free squares around one that the knight leaves, or returns to.
    fn adjust_around(&mut self, square: Cell, change: i8) {
        for near in self.model.puzzle().jumps(square) {
            if self.model.is_free(near) {
                let index = self.index(near);
                self.all_claims -= self.claims(near);
                self.entrances[index] = self.entrances[index].wrapping_add_signed(change);
                self.all_claims += self.claims(near);
            }
        }
    }
}

impl State for PrunedPath {
    type Choice = Cell;

    fn apply(&mut self, square: &Cell) {
        let left = self.model.knight();
        self.all_claims -= self.claims(*square);
        self.model.apply(square);
        self.adjust_around(left, -1);
    }

    fn is_solution(&self) -> bool {
        self.model.is_solution()
    }

    fn is_failed(&self) -> bool {
        let (model, puzzle) = (&self.model, self.model.puzzle());
        let ends_early = model.knight() == BEFORE_CORNER && model.path().len() < puzzle.area();
        self.all_claims > 1 || puzzle.is_closed && ends_early
    }
}

impl Undo for PrunedPath {
    fn undo(&mut self, square: &Cell) {
        let path = self.model.path();
        self.adjust_around(path[path.len() - 2], 1);
        self.model.undo(square);
        self.all_claims += self.claims(*square);
    }
}

/// Moves as a known tour does first, and then by Warnsdorff's rule.
#[derive(Debug)]
struct Guide {
    /// The index of the square after each square.
    successors: Vec<u32>,
}

impl Guide {
    fn along(known: Tour, is_closed: bool, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        let is_backward = is_closed && known.squares().nth(1) == Some(BEFORE_CORNER);
        let mut order = known.indices;
        if is_backward {
            order[1..].reverse();
        }
        let mut successors = vec![0; order.len()];
        for pair in order.windows(2) {
            meter.tick(1)?;
            successors[pair[0] as usize] = pair[1];
        }
        Ok(Self { successors })
    }
}

impl Choose<PrunedPath> for Guide {
    /// The indices of the squares to try, from the last.
    type Cursor = SmallVec<[u32; 8]>;

    fn start(&self, walk: &PrunedPath) -> Self::Cursor {
        let guided = self.successors[walk.index(walk.model.knight())];
        let ranked = Warnsdorff.start(&walk.model).rev();
        let mut untried = SmallVec::from_iter(ranked.map(|square| walk.index(square) as u32));
        untried.sort_by_key(|&index| index == guided);
        untried
    }

    fn next(&self, walk: &PrunedPath, untried: &mut Self::Cursor) -> Option<Cell> {
        untried.pop().map(|index| Cell::at(index as usize, walk.model.puzzle().columns))
    }
}
