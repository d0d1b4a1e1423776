//! Kociemba's two-phase search, on the core's IDA*.
//!
//! The first phase brings a cube into the subgroup that U, D, R2, L2, F2 and B2 can solve, and the
//! second solves it with those. The first phase lists its ways from the shortest up, and the second
//! tries to finish each in the moves that are left. Every sequence of moves splits so after its last
//! quarter turn of a side, so nothing is missed.
//!
//! Short first phases are the likeliest to be finished, so each [`View`] of the cube is a source of
//! more of them.

mod cosets;
mod edge_orders;
mod first;
mod pass;
mod places;
mod quotient;
mod second;
mod symmetry;
mod tables;
mod turns;
mod views;

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use places::Replay;
use search_core::{Meter, Stopped};
use turns::{ALL_MOVES, followers};
use views::{MOST_PREMOVES, View};

use super::Move;
use super::pieces::Pieces;

/// Up to this length, shorter solutions are ruled out first. It costs next to nothing, because few
/// cubes are that near the subgroup from every side.
const SHORT: u8 = 8;
/// Second phases that are longer than the one or shorter than the other are seldom the quickest
/// way. Only the last search tries them, which takes one view and leaves nothing out.
const QUICK_ENDING: u8 = 11;
const SHORTEST_ENDING: u8 = 4;
/// Views with premoves are worth making once they leave this many moves to the first phase.
const AFTER_PREMOVES: u8 = 8;
/// The first phase never needs more than 12 moves, nor the second more than 18.
const ALWAYS_ENOUGH: usize = 30;
/// The tables grow once the program has searched this many nodes, which take about as long as the growing.
const NODES_BEFORE_GROWTH: u64 = 100_000;

static NODES: AtomicU64 = AtomicU64::new(0);

/// A solution of at most that many moves, or `None` if there is none.
pub fn solve(cube: &Pieces, most: usize, meter: &mut Meter<'_>) -> Found {
    // The searches declare their stacks on `meter`, so the tables need one of their own.
    let budget = meter.budget();
    let mut tables = budget.meter()?;
    tables.hold(tables::BYTES)?;
    // Each table takes some milliseconds to build.
    LazyLock::force(&first::TABLE);
    budget.check()?;
    LazyLock::force(&second::TABLE);
    budget.check()?;

    let mut phases = Phases { replay: Replay::default(), meter, reported: 0, has_grown: false };
    let most = most.min(ALWAYS_ENOUGH) as u8;

    let views = View::all(cube);
    for most in 0..=SHORT.min(most) {
        if let Some(moves) = phases.search_fully(&views, most)? {
            return Ok(Some(moves));
        }
    }
    if most <= SHORT {
        return Ok(None);
    }
    match phases.search_widely(views.clone(), most)? {
        None => phases.search_fully(&views, most),
        found => Ok(found),
    }
}

/// A solution, unless there is none of the kind that was looked for.
type Found = Result<Option<Vec<Move>>, Stopped>;

struct Phases<'a, 'b> {
    replay: Replay,
    meter: &'a mut Meter<'b>,
    /// The meter's nodes that [`NODES`] has.
    reported: u64,
    has_grown: bool,
}

impl Phases<'_, '_> {
    /// Finds a solution of at most `most` moves if there is one. Any view will do for that, and if one
    /// is too far from the subgroup, there is none.
    fn search_fully(&mut self, views: &[View], most: u8) -> Found {
        if views.iter().all(|view| view.may_open_in(most)) {
            for length in 0..=most {
                if let Some(moves) = self.search(&views[0], length, most - length)? {
                    return Ok(Some(moves));
                }
            }
        }
        Ok(None)
    }

    /// Tries the first phases of all views, and of more and more views with premoves, in the order
    /// of their length with those.
    fn search_widely(&mut self, mut views: Vec<View>, most: u8) -> Found {
        let plain = views.clone();
        let most_to_end = |total: u8| QUICK_ENDING.min(most - total);
        for total in 0..=most - SHORTEST_ENDING {
            for view in &views {
                if let Some(moves) =
                    self.search(view, total - view.premoves(), most_to_end(total))?
                {
                    return Ok(Some(moves));
                }
            }
            let premoves = total.saturating_sub(AFTER_PREMOVES);
            if !(1..=MOST_PREMOVES).contains(&premoves) {
                continue;
            }
            for view in plain.iter().flat_map(|view| view.with_premoves(premoves)) {
                self.meter.tick(1)?;
                let lengths = (0..=AFTER_PREMOVES).rev();
                for length in lengths.take_while(|&it| view.may_open_in(it)) {
                    if let Some(moves) =
                        self.search(&view, length, most_to_end(premoves + length))?
                    {
                        return Ok(Some(moves));
                    }
                }
                views.push(view);
            }
        }
        Ok(None)
    }

    /// Larger tables only prune more, so they never change which solution is found.
    fn grow_tables_if_due(&mut self) -> Result<(), Stopped> {
        let nodes = self.meter.ticks() - std::mem::replace(&mut self.reported, self.meter.ticks());
        if NODES.load(Relaxed) < NODES_BEFORE_GROWTH {
            NODES.fetch_add(nodes, Relaxed);
        } else if !self.has_grown {
            first::TABLE.grow();
            self.meter.budget().check()?;
            second::TABLE.grow();
            self.has_grown = true;
        }
        Ok(())
    }

    /// A solution whose first phase has that `length`, and whose second has at most `most_to_end`.
    fn search(&mut self, view: &View, length: u8, most_to_end: u8) -> Found {
        if !view.may_open_in(length) {
            return Ok(None);
        }
        self.grow_tables_if_due()?;
        self.replay.restart(&view.cube);
        let mut openings =
            pass::search(&first::TABLE, view.start, view.first_moves, length, first::unless_early);
        while let Some(path) = openings.next_solution_within(self.meter)? {
            let opening = path.moves().map(|node| node.turn);
            let next_moves = opening.clone().next_back().map_or(ALL_MOVES, followers);
            for (twin, cube) in view.twins(self.replay.after(opening.clone())) {
                let ending = second::solve(&cube, next_moves, most_to_end, self.meter)?;
                if let Some(ending) = ending {
                    return Ok(Some(view.translate(opening.chain(ending), twin)));
                }
            }
        }
        Ok(None)
    }
}
