//! The plain model of any shape, on the core's traits.
//!
//! The state is each cell's candidates. Unless it has failed, it is closed under singles: a cell with
//! one candidate has taken that digit from its peers, and a digit with one place in a full group is
//! placed there. Each of the rules' relations has been filtered too. Seeded grids depend on its being exactly that closure, and no stronger.

use fixedbitset::FixedBitSet;
use search_core::internal::bits;
use search_core::{State, Trail, Undo};
use smallvec::SmallVec;

use super::digits::{self, Digits};
use super::layout::Layout;
use crate::Cell;
use crate::sudoku::rules::filter::Filter;
use crate::sudoku::{Entry, Shape, Sudoku};

/// A puzzle as a [`State`], for searching it with rules or strategies of your own.
///
/// Each choice places a digit, and then every naked and hidden single that follows, and
/// removes the candidates that the shape's rules exclude. A choice that is no candidate fails the model.
///
/// ```
/// use grid_puzzles::search_core::Backtrack;
/// use grid_puzzles::sudoku::{FewestCandidates, Model, Shape, Sudoku};
///
/// // The 4×4 grids whose first row starts lower than it ends.
/// let model = Model::new(&Sudoku::empty(Shape::rank(2)?));
/// let mut search = Backtrack::new_with(model, FewestCandidates).prune(|model| {
///     model.get((0, 0)).zip(model.get((0, 3))).is_some_and(|(first, last)| first > last)
/// });
/// assert_eq!(search.count()?, 144);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    shape: Shape,
    /// The candidates of each cell, and after them the number of open cells.
    trail: Trail<u64>,
    /// The level of the trail at which a contradiction was met.
    failed_at: Option<usize>,
    agenda: Agenda,
}

/// What propagation has yet to look at. It is empty between choices.
#[derive(Clone, Debug)]
struct Agenda {
    placed: Vec<usize>,
    changed_groups: FixedBitSet,
    changed_relations: FixedBitSet,
    filter: Box<Filter>,
}

impl Model {
    /// The puzzle's clues, and the singles that follow from them.
    pub fn new(puzzle: &Sudoku) -> Self {
        let (shape, cells) = (puzzle.shape().clone(), puzzle.digits().len());
        let open = if cells == 1 { 0 } else { cells as u64 };
        let trail = std::iter::repeat_n(bits::first(shape.side()), cells).chain([open]).collect();
        let changed_groups = FixedBitSet::with_capacity(shape.layout().groups.len());
        let mut changed_relations = FixedBitSet::with_capacity(shape.layout().relations.len());
        changed_relations.insert_range(..);
        let filter = Filter::new(shape.side()).into();
        let agenda = Agenda { placed: Vec::new(), changed_groups, changed_relations, filter };
        let mut model = Self { shape, trail, failed_at: None, agenda };
        model.narrow(puzzle.possible_digits().enumerate());
        model
    }

    /// The puzzle's shape.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The digits that a cell can still take: one if it is decided, and none off the grid.
    pub fn candidates(&self, cell: impl Into<Cell>) -> Digits {
        Digits(self.shape.index(cell.into()).map_or(0, |index| self.trail[index]))
    }

    /// The digit of a cell that is decided.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<u8> {
        decided(self.candidates(cell).0)
    }

    /// The grid with every digit that is decided.
    pub fn grid(&self) -> Sudoku {
        let digits = self.cells().iter().map(|&candidates| decided(candidates).unwrap_or(0));
        Sudoku::from_parts(self.shape.clone(), digits)
    }

    /// The candidates of each cell.
    pub(in crate::sudoku) fn cells(&self) -> &[u64] {
        &self.trail[..self.trail.len() - 1]
    }

    /// Takes a digit from a cell for good, and propagates.
    pub(in crate::sudoku) fn exclude(&mut self, cell: usize, digit: u8) {
        self.narrow([(cell, !digits::bit(digit))]);
    }

    /// Keeps only the given digits in each given cell, and propagates.
    fn narrow(&mut self, changes: impl IntoIterator<Item = (usize, u64)>) {
        let Self { shape, trail, agenda, .. } = self;
        let open_at = trail.len() - 1;
        let mut work = Propagation { layout: shape.layout(), open: trail[open_at], trail, agenda };
        let outcome = changes.into_iter().try_for_each(|(cell, digits)| work.keep(cell, digits));
        if outcome.and_then(|()| work.finish()).is_ok() {
            let open = work.open;
            trail.set(open_at, open);
        } else {
            agenda.placed.clear();
            agenda.changed_groups.clear();
            agenda.changed_relations.clear();
            self.failed_at.get_or_insert(trail.depth());
        }
    }
}

fn decided(candidates: u64) -> Option<u8> {
    candidates.is_power_of_two().then(|| digits::lowest(candidates))
}

impl State for Model {
    type Choice = Entry;

    fn apply(&mut self, entry: &Entry) {
        self.trail.mark();
        let change = self.shape.index(entry.cell()).map(|cell| (cell, digits::bit(entry.digit())));
        // A cell off the grid fails the model, by leaving the first cell no digit.
        self.narrow([change.unwrap_or((0, 0))]);
    }

    fn is_solution(&self) -> bool {
        !self.is_failed() && self.trail.last() == Some(&0)
    }

    fn is_failed(&self) -> bool {
        self.failed_at.is_some()
    }
}

impl Undo for Model {
    fn undo(&mut self, _: &Entry) {
        self.trail.undo();
        self.failed_at.take_if(|level| *level > self.trail.depth());
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        (&self.trail, self.is_failed(), &self.shape)
            == (&other.trail, other.is_failed(), &other.shape)
    }
}

impl Eq for Model {}

impl std::hash::Hash for Model {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.trail.hash(hasher);
    }
}

struct Contradiction;

struct Propagation<'a> {
    layout: &'a Layout,
    trail: &'a mut Trail<u64>,
    agenda: &'a mut Agenda,
    open: u64,
}

impl Propagation<'_> {
    #[inline]
    fn keep(&mut self, cell: usize, digits: u64) -> Result<(), Contradiction> {
        let left = self.trail[cell] & digits;
        if left == self.trail[cell] {
            return Ok(());
        }
        if left == 0 {
            return Err(Contradiction);
        }
        self.trail.set(cell, left);
        if left.is_power_of_two() {
            self.open -= 1;
            self.agenda.placed.push(cell);
        }
        for &group in &self.layout.groups_of[cell] {
            self.agenda.changed_groups.insert(group as usize);
        }
        self.layout.relations_of(cell).for_each(|it| self.agenda.changed_relations.insert(it));
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Contradiction> {
        let layout = self.layout;
        loop {
            while let Some(cell) = self.agenda.placed.pop() {
                let others = !self.trail[cell];
                layout.peers(cell).try_for_each(|peer| self.keep(peer, others))?;
            }
            let Some(group) = self.agenda.changed_groups.minimum() else {
                let Some(relation) = self.agenda.changed_relations.minimum() else { return Ok(()) };
                self.filter(relation)?;
                continue;
            };
            self.agenda.changed_groups.remove(group);
            if layout.is_full(group) {
                self.place_hidden_singles(group)?;
            }
        }
    }

    fn filter(&mut self, number: usize) -> Result<(), Contradiction> {
        let relation = &self.layout.relations[number];
        let mut sets =
            SmallVec::<[_; 16]>::from_iter(relation.indices().map(|it| self.trail[it] as u16));
        self.agenda.filter.narrow(relation, &mut sets);
        relation
            .indices()
            .zip(sets)
            .try_for_each(|(cell, digits)| self.keep(cell, digits.into()))?;
        self.agenda.changed_relations.remove(number);
        Ok(())
    }

    fn place_hidden_singles(&mut self, group: usize) -> Result<(), Contradiction> {
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for digits in self.layout.cells_of(group).map(|cell| self.trail[cell]) {
            twice |= once & digits;
            once |= digits;
            placed |= if digits.is_power_of_two() { digits } else { 0 };
        }
        if once != bits::first(self.layout.side) {
            return Err(Contradiction);
        }
        let hidden = once & !twice & !placed;
        if hidden != 0 {
            for cell in self.layout.cells_of(group) {
                match self.trail[cell] & hidden {
                    0 => {}
                    digit if digit.is_power_of_two() => self.keep(cell, digit)?,
                    _ => return Err(Contradiction),
                }
            }
        }
        Ok(())
    }
}
