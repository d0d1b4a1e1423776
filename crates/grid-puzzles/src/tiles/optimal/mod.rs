//! Shortest solutions, by the core's IDA* with the best pattern databases built so far.
//!
//! After each pass, the search reports its work to the [`Library`]. If that leads to better
//! databases, the search restarts with them, and repeats only passes that are now much cheaper.

mod estimate;
mod graph;
mod groups;
mod library;
mod pattern;
mod plain;
mod tables;

pub use library::Library;
use search_core::path::space::Space;
use search_core::path::{Heuristic, IdaStar};
use search_core::{Meter, Stopped};

use super::{Move, Puzzle};
use crate::Cell;

/// About how many nodes with tables take as long as one without.
const PLAIN_NODE: u64 = 3;
/// The part of the memory limit that tables leave to the search itself.
const STACK_BYTES: usize = 1 << 16;

/// All that tables depend on, once each tile is named for its goal cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Frame {
    rows: usize,
    columns: usize,
    /// The blank's cell in the goal.
    blank: Cell,
}

impl Frame {
    fn cells(self) -> usize {
        self.rows * self.columns
    }

    fn index(self, cell: Cell) -> usize {
        cell.row() * self.columns + cell.column()
    }

    fn blank_index(self) -> usize {
        self.index(self.blank)
    }
}

/// Solves a solvable puzzle of at least two rows and two columns, and raises `lower_bound` on the way.
pub fn solve(
    puzzle: &Puzzle,
    library: &Library,
    lower_bound: &mut u64,
    meter: &mut Meter<'_>,
) -> Result<Vec<Move>, Stopped> {
    let goal = puzzle.goal();
    let frame = Frame { rows: goal.rows(), columns: goal.columns(), blank: goal.blank() };
    let room = meter.budget().spare_bytes().saturating_sub(STACK_BYTES) as u64;
    let mut current = library.better(frame, None, 0, room, meter)?;
    loop {
        let (held, mut memory) = (current.as_deref(), meter.budget().meter()?);
        memory.hold(held.map_or(size_of_val(&puzzle.board().tiles[..]), |it| it.bytes as usize))?;
        let better = |work, meter: &mut Meter<'_>| library.better(frame, held, work, room, meter);
        let outcome = match held {
            Some(tables) => deepen(estimate::search(tables, puzzle), lower_bound, meter, better),
            None => deepen(plain::search(puzzle), lower_bound, meter, |work, meter| {
                better(PLAIN_NODE * work, meter)
            }),
        };
        match outcome? {
            Outcome::Solved(moves) => return Ok(moves),
            Outcome::Switch(tables) => current = Some(tables),
        }
    }
}

/// The same, for a board too small to gain from tables.
pub fn without_tables(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<Vec<Move>, Stopped> {
    let never = |_, _: &mut Meter<'_>| Ok(None::<std::convert::Infallible>);
    let Outcome::Solved(moves) = deepen(plain::search(puzzle), &mut 0, meter, never)?;
    Ok(moves)
}

enum Outcome<T> {
    Solved(Vec<Move>),
    Switch(T),
}

/// Runs pass after pass, until one finds a solution or `better` offers another estimate.
fn deepen<P, T>(
    mut search: IdaStar<P, impl Heuristic<P::State, Move, u32>>,
    lower_bound: &mut u64,
    meter: &mut Meter<'_>,
    better: impl Fn(u64, &mut Meter<'_>) -> Result<Option<T>, Stopped>,
) -> Result<Outcome<T>, Stopped>
where
    P: Space<State: PartialEq, Move = Move, Cost = u32>,
{
    loop {
        let before = search.stats().nodes();
        let bound = search.lower_bound();
        search = search.max_cost(bound);
        if let Some(path) = search.next_solution_within(meter)? {
            return Ok(Outcome::Solved(path.moves().copied().collect()));
        }
        *lower_bound = u64::from(search.lower_bound()).max(*lower_bound);
        if let Some(tables) = better(search.stats().nodes() - before, meter)? {
            return Ok(Outcome::Switch(tables));
        }
    }
}
