//! Lists shortest paths by depth-first search from the goals back to the starts.
//!
//! The moves of shortest paths form no cycle, unless that cycle has zero cost. A path must not
//! visit a state twice, so each state on the stack is marked with its depth.

use crate::Stopped;
use crate::control::budget::Meter;
use crate::path::best_first::{Arrivals, Link, Store};
use crate::path::{Cost, count};
use crate::table::{Id, Ledger};

/// The last move of a best path to a state.
pub(super) struct Tie<M, C> {
    pub parent: Id,
    /// What the parent cost then. If it has become cheaper, the move was recorded again.
    pub spent: C,
    pub step: M,
}

/// All shortest paths, once the best-first search has passed the goals.
pub(super) struct PathGraph<'a, S, M, C> {
    pub store: &'a Store<S, C>,
    pub ties: &'a Arrivals<Tie<M, C>>,
    pub goals: &'a [Id],
}

pub(super) struct Frame {
    pub id: Id,
    /// The move that leads to this state from the frame above.
    pub taken: Link,
    untried: Link,
}

/// Where a traceback can go from the state on top of its stack.
pub(super) enum Turn {
    Toward(Id),
    /// To the state at this depth, from 1.
    Cycle(usize),
    /// Nowhere new, so it has left this state.
    Left(Id),
    Finished,
}

#[derive(Default)]
pub(super) struct Traceback {
    pub frames: Vec<Frame>,
    /// By state, and 0 for those that aren't on the stack.
    depths: Vec<u32>,
    goals_begun: usize,
}

/// Gives an empty `table` a zero for each state.
pub(super) fn zero(
    table: &mut Vec<u32>,
    states: usize,
    ledger: &mut Ledger,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    if table.len() < states {
        ledger.exchange(0, states * size_of::<u32>(), meter)?;
        *table = vec![0; states];
    }
    Ok(())
}

impl Traceback {
    /// Looks at the next move, and makes room to [`enter`](Self::enter) its state.
    pub fn turn<S, M, C: Cost>(
        &mut self,
        graph: &PathGraph<S, M, C>,
        ledger: &mut Ledger,
        meter: &mut Meter,
    ) -> Result<Turn, Stopped> {
        meter.tick(0)?;
        zero(&mut self.depths, graph.store.len(), ledger, meter)?;
        ledger.make_room(&mut self.frames, meter)?;
        let Some(frame) = self.frames.last_mut() else {
            let goal = graph.goals.get(self.goals_begun);
            self.goals_begun += usize::from(goal.is_some());
            return Ok(goal.map_or(Turn::Finished, |&goal| Turn::Toward(goal)));
        };
        count(meter, 1);
        loop {
            frame.taken = frame.untried;
            let Some(tie) = graph.ties.next(&mut frame.untried) else { break };
            if tie.spent == graph.store[tie.parent].cost {
                return Ok(match self.depths[tie.parent as usize] {
                    0 => Turn::Toward(tie.parent),
                    depth => Turn::Cycle(depth as usize),
                });
            }
        }
        let id = frame.id;
        self.frames.pop();
        self.depths[id as usize] = 0;
        Ok(Turn::Left(id))
    }

    /// Steps onto a state, and says whether it is a start.
    pub fn enter<S, M, C>(&mut self, graph: &PathGraph<S, M, C>, id: Id) -> bool {
        let first = graph.ties.first(id);
        self.frames.push(Frame { id, taken: first, untried: first });
        self.depths[id as usize] = self.frames.len() as u32;
        graph.store[id].parent().is_none()
    }
}
