//! One pass of IDA* below one start, as a resumable loop over an explicit stack.
//!
//! The stack has a frame for each state on the path. Between calls, the state is that of the top
//! frame, or the start if the stack is empty. A cursor stays in its frame, so that a large one is
//! never copied.

use std::{iter, mem};

use super::pass::Pass;
use crate::control::budget::Meter;
use crate::path::cost::checked_move;
use crate::path::space::Space;
use crate::path::{Cost, Heuristic};
use crate::{BadCost, Stats, Stopped};

/// A state whose moves are being tried.
pub(super) struct Frame<K, C, M, B> {
    cursor: K,
    pub spent: C,
    estimate: C,
    /// The least estimate of the states before this one. The start has its own.
    least_before: C,
    /// The move that led here and the way back, unless this is the start.
    pub arrival: Option<(M, B)>,
}

impl<K, C: Cost, M, B> Frame<K, C, M, B> {
    /// The least estimate on the path up to here.
    #[inline(always)]
    fn least_estimate(&self) -> C {
        if self.estimate < self.least_before { self.estimate } else { self.least_before }
    }
}

pub(super) type FrameIn<P> =
    Frame<<P as Space>::Cursor, <P as Space>::Cost, <P as Space>::Move, <P as Space>::Behind>;

pub(super) struct DepthFirst<P: Space> {
    pub frames: Vec<FrameIn<P>>,
    pub pass: Pass<P::Cost>,
    pub skips_cycles: bool,
    pub stats: Stats,
}

impl<P: Space> DepthFirst<P> {
    pub fn new(skips_cycles: bool) -> Self {
        let (pass, stats) = (Pass::new(P::Cost::ZERO), Stats::default());
        Self { frames: Vec::new(), pass, skips_cycles, stats }
    }

    /// Brings the state back to the start.
    #[inline]
    pub fn surface(&mut self, state: &mut P::State) {
        while let Some(Frame { arrival: Some((step, behind)), .. }) = self.frames.pop() {
            P::ascend(state, &step, behind);
        }
    }
}

impl<P: Space<State: PartialEq>> DepthFirst<P> {
    /// Opens the start, unless it is cut off. Says whether it is a goal.
    #[inline]
    pub fn begin(
        &mut self,
        space: &mut P,
        heuristic: &mut impl Heuristic<P::State, P::Move, P::Cost>,
        start: &P::State,
    ) -> Result<bool, BadCost> {
        if space.is_dead_end(start) {
            return Ok(false);
        }
        let (spent, estimate) = (P::Cost::ZERO, heuristic.estimate(start));
        if !self.pass.admits(spent, estimate)? {
            return Ok(false);
        }
        let cursor = space.start(start);
        self.frames.push(Frame { cursor, spent, estimate, least_before: estimate, arrival: None });
        Ok(space.is_goal(start))
    }

    /// Whether the path was out of reach for every earlier pass.
    #[inline]
    pub fn is_new(&self) -> bool {
        let mut totals = self.frames.iter().rev().map(|frame| frame.spent.plus(frame.estimate));
        totals.any(|total| total == Some(self.pass.bound))
    }

    #[inline]
    pub fn make_room(&mut self, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        let depth = self.frames.len();
        if depth == self.frames.capacity() {
            let more = depth.max(32);
            // The frames may have to be copied, and are then there twice.
            meter.hold((2 * depth + more).saturating_mul(size_of::<FrameIn<P>>()))?;
            self.frames.try_reserve_exact(more).map_err(|_| Stopped::Memory)?;
        }
        Ok(())
    }

    /// Searches until it stands on a goal, which it says, or until the pass is over, the meter's
    /// fuel is spent or the stack is full. After a fault, the state is the one that the bad move
    /// starts from or the bad estimate is of.
    #[inline]
    pub fn run(
        &mut self,
        space: &mut P,
        heuristic: &mut impl Heuristic<P::State, P::Move, P::Cost>,
        state: &mut P::State,
        meter: &Meter<'_>,
    ) -> Result<bool, BadCost> {
        if P::SKIPS_CYCLES || self.skips_cycles {
            self.hot_loop::<true>(space, heuristic, state, meter)
        } else {
            self.hot_loop::<false>(space, heuristic, state, meter)
        }
    }

    // As a function of its own, it is known to have the only reference to the state.
    #[inline(never)]
    fn hot_loop<const SKIPS_CYCLES: bool>(
        &mut self,
        space: &mut P,
        heuristic: &mut impl Heuristic<P::State, P::Move, P::Cost>,
        state: &mut P::State,
        meter: &Meter<'_>,
    ) -> Result<bool, BadCost> {
        let (mut frames, mut pass) = (mem::take(&mut self.frames), self.pass);
        let mut fuel = meter.fuel();

        let outcome = 'depth_first: loop {
            let Some((top, above)) = frames.split_last_mut() else { break Ok(false) };
            let last = top.arrival.as_ref().map(|(step, _)| step);
            while let Some((step, ahead)) = space.next(state, &mut top.cursor) {
                if last.is_some_and(|last| space.skips(state, last, &step)) {
                    continue;
                }
                let price = match space.price(state, &step, &ahead).map(checked_move) {
                    Some(Ok(Some(price))) => price,
                    Some(Err(fault)) => break 'depth_first Err(fault),
                    _ => continue,
                };

                fuel -= 1;
                let behind = P::descend(state, &step, ahead);
                if space.is_dead_end(state) || P::SKIPS_CYCLES && Self::is_parent(top, state) {
                    self.stats.dead_ends += 1;
                } else {
                    let (earlier, mut opening) = (pass, None);
                    if let Some(spent) = pass.add(top.spent, price) {
                        let estimate =
                            heuristic.update_within(top.estimate, &step, state, spent, pass.bound);
                        let verdict = pass.admits(spent, estimate);
                        opening = (verdict != Ok(false)).then_some((spent, estimate, verdict));
                    }
                    // No bound would ever cut off a cycle that costs nothing.
                    let is_free = P::UNIT.is_none() && top.spent.plus(price) == Some(top.spent);
                    // The estimate of a state that is cut off may be unfinished.
                    let known = opening.filter(|_| !is_free).map(|(_, estimate, _)| estimate);
                    // Half of all states are cut off with no effect, and needn't be looked for.
                    if (SKIPS_CYCLES || is_free)
                        && (opening.is_some() || pass != earlier)
                        && Self::is_on_path::<SKIPS_CYCLES>(
                            state,
                            known,
                            (&step, &behind),
                            top,
                            above,
                        )
                    {
                        self.stats.dead_ends += 1;
                        pass = earlier;
                    } else if let Some((spent, estimate, verdict)) = opening {
                        let (cursor, arrival) = (space.start(state), Some((step, behind)));
                        let least_before = top.least_estimate();
                        frames.push(Frame { cursor, spent, estimate, least_before, arrival });
                        let outcome = verdict.map(|_| space.is_goal(state));
                        let is_full = frames.len() == frames.capacity();
                        if outcome != Ok(false) || is_full || fuel == 0 || meter.is_cancelled() {
                            break 'depth_first outcome;
                        }
                        continue 'depth_first;
                    }
                }
                P::ascend(state, &step, behind);
                if fuel == 0 || meter.is_cancelled() {
                    break 'depth_first Ok(false);
                }
            }
            if let Some(Frame { arrival: Some((step, behind)), .. }) = frames.pop() {
                P::ascend(state, &step, behind);
            }
        };

        self.stats.nodes += meter.fuel() - fuel;
        (self.frames, self.pass) = (frames, pass);
        outcome
    }

    /// Whether a frame keeps `state` as that of its parent.
    #[inline(always)]
    fn is_parent(frame: &FrameIn<P>, state: &P::State) -> bool {
        frame.arrival.as_ref().and_then(|(_, behind)| P::parent(behind)) == Some(state)
    }

    /// Whether `state`, which a move from `top` led to, is on the path already. It looks at the
    /// `WHOLE` path, or else only at the end that costs as much as `top`. Equal states have equal
    /// estimates, so it leaves out the part of the path where all are above the state's `estimate`.
    #[inline]
    fn is_on_path<const WHOLE: bool>(
        state: &P::State,
        estimate: Option<P::Cost>,
        (step, behind): (&P::Move, &P::Behind),
        top: &FrameIn<P>,
        above: &[FrameIn<P>],
    ) -> bool {
        let is_within_reach = |least: P::Cost| estimate.is_none_or(|it| least <= it);
        if !is_within_reach(top.least_estimate()) {
            return false;
        }
        let first = if WHOLE { 0 } else { above.partition_point(|it| it.spent < top.spent) };
        // Each frame leads back to the state before its own, so that of the first isn't needed.
        let later = above.get(first + 1..);
        let frames = later.map(|_| top).into_iter().chain(later.unwrap_or(&[]).iter().rev());
        let mut frames = frames.take_while(|frame| is_within_reach(frame.least_before));
        if let Some(parent) = P::parent(behind) {
            return parent == state || frames.any(|frame| Self::is_parent(frame, state));
        }
        let arrivals = frames.flat_map(|frame| &frame.arrival).map(|(step, back)| (step, back));
        let mut ancestor = state.clone();
        iter::once((step, behind)).chain(arrivals).any(|(step, behind)| {
            P::ascend(&mut ancestor, step, behind.clone());
            ancestor == *state
        })
    }
}
