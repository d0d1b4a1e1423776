//! Listing solutions without a clause for each one, after Gebser, Kaufmann and Schaub.
//!
//! The decisions that led to the latest solution form a *path*, which the search takes as assumptions.
//! When nothing is left below the path, its last unflipped decision is flipped. Learned clauses hold
//! whatever the path is, so they are all kept.
//!
//! Only decisions on the listed variables may enter the path. The search makes those first while
//! solutions come easily. Otherwise it branches freely, and then retraces the solution that it finds.

use super::branching::{Mode, Sequence};
use super::engine::Engine;
use crate::constraints::compile::Encoding;
use crate::constraints::variables::View;
use crate::learn::{Literal, Verdict};
use crate::{Meter, Stopped};

/// The conflicts without a solution after which the search branches freely.
const PATIENCE: u64 = 100;

#[derive(Clone, Debug)]
pub(super) struct Listing {
    path: Vec<Literal>,
    /// For each literal of the path, whether its negation is still to be searched.
    is_first_try: Vec<bool>,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Searching,
    AtSolution,
    Finished,
}

impl Listing {
    /// The solutions under the assumptions that differ in the `listed` variables.
    pub fn new(engine: &mut Engine<'_>, listed: Vec<View>, assumptions: &[Literal]) -> Self {
        engine.backtrack(0);
        (engine.brancher.listed, engine.brancher.mode) = (Sequence::new(listed), Mode::Free);
        Self {
            path: assumptions.into(),
            is_first_try: vec![false; assumptions.len()],
            state: State::Searching,
        }
    }

    /// Leaves the engine at the next solution, if there is one.
    pub fn advance(
        &mut self,
        engine: &mut Engine<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stopped> {
        if self.state == State::AtSolution {
            self.flip(engine);
        }
        while self.state == State::Searching {
            let is_direct = engine.brancher.mode == Mode::ListedFirst;
            match engine.search(&self.path, if is_direct { PATIENCE } else { u64::MAX }, meter)? {
                Verdict::Satisfiable if is_direct => {
                    let levels = self.path.len()..engine.brancher.listed.level_of_last_decision();
                    self.path.extend(levels.map(|level| engine.encoding.clauses.decision(level)));
                    self.is_first_try.resize(self.path.len(), true);
                    engine.brancher.guide.clear();
                    self.state = State::AtSolution;
                }
                Verdict::Satisfiable => {
                    let (Encoding { clauses, network, .. }, brancher) =
                        (&engine.encoding, &mut engine.brancher);
                    brancher.guide = brancher
                        .listed
                        .views
                        .iter()
                        .map(|it| it.range(&network.bounds, clauses).0)
                        .collect();
                    brancher.mode = Mode::ListedFirst;
                    engine.backtrack(self.path.len());
                }
                Verdict::Unknown => {
                    engine.brancher.mode = Mode::Free;
                    engine.backtrack(self.path.len());
                }
                Verdict::Unsatisfiable if engine.encoding.clauses.is_refuted() => {
                    self.state = State::Finished;
                }
                Verdict::Unsatisfiable => {
                    // The assumption at this level has failed, so nothing is left below it.
                    self.is_first_try.truncate(engine.level() + 1);
                    self.flip(engine);
                }
            }
        }
        Ok(self.state == State::AtSolution)
    }

    /// Counts up to `cap` further solutions.
    pub fn count(
        &mut self,
        cap: u64,
        engine: &mut Engine<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<u64, Stopped> {
        let mut count = 0;
        let mut all = || {
            while count < cap && self.advance(engine, meter)? {
                count += 1;
            }
            Ok(())
        };
        let outcome = all();
        meter.budget().record(crate::Stats::from_counts(0, 0, count));
        outcome.map(|()| count)
    }

    fn flip(&mut self, engine: &mut Engine<'_>) {
        let Some(last) = self.is_first_try.iter().rposition(|&it| it) else {
            self.state = State::Finished;
            return;
        };
        self.path.truncate(last + 1);
        self.is_first_try.truncate(last + 1);
        (self.path[last], self.is_first_try[last], self.state) =
            (!self.path[last], false, State::Searching);
        engine.backtrack(last);
    }
}
