//! Finding a solution or the best one, on one thread or as a portfolio.
//!
//! After each solution, the objective must improve at the root. While solutions come easily, the search
//! first tries an improvement that doubles each time, so a wide objective takes few solutions. Threads run
//! copies of the engine with different policies, and share only the best solution and the bound.

use std::sync::Mutex;

use super::engine::{Engine, POLICY};
use crate::constraints::Solution;
use crate::constraints::variables::IntId;
use crate::internal::{Random, WorkerPool, lock};
use crate::learn::{Phases, Policy, Verdict};
use crate::{Meter, Stats, Stopped};

/// The conflicts between two exchanges with the other threads. The first slice runs alone.
const SLICE: u64 = 200;
/// A solution came easily if it took at most this many conflicts.
const EASY: u64 = 20;

/// The best solution that a search has found, and how good one could be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best<'a> {
    pub(super) solution: Solution<'a>,
    pub(super) value: i64,
    pub(super) bound: i64,
}

impl<'a> Best<'a> {
    /// The solution.
    pub fn solution(&self) -> &Solution<'a> {
        &self.solution
    }

    /// Its value of the objective.
    pub fn value(&self) -> i64 {
        self.value
    }

    /// No solution has a better value than this.
    pub fn bound(&self) -> i64 {
        self.bound
    }

    /// Whether it is proved best. That is so unless the search was stopped.
    pub fn is_optimal(&self) -> bool {
        self.value == self.bound
    }
}

/// What the threads share.
struct Incumbent<'a, F> {
    best: Option<Best<'a>>,
    is_finished: bool,
    report: F,
}

/// The solution with the least objective, or any solution if there is none. `report` sees each
/// improvement. The outcome says whether the search has finished.
pub(super) fn minimize<'a>(
    mut engine: Engine<'a>,
    objective: Option<IntId>,
    meter: &mut Meter<'_>,
    report: &mut (dyn FnMut(&Best<'a>) + Send),
) -> (Option<Best<'a>>, Result<(), Stopped>) {
    let (shared, budget) =
        (Mutex::new(Incumbent { best: None, is_finished: false, report }), meter.budget());
    let slices = if budget.threads() > 1 { 1 } else { u64::MAX };
    let outcome = improve(&mut engine, objective, slices, &shared, meter).and_then(|()| {
        if lock(&shared).is_finished {
            return Ok(());
        }
        WorkerPool::try_run(budget, (0..budget.threads() as u64).collect(), |thread, _, _| {
            budget.metered(|meter| {
                meter.hold(engine.encoding.bytes())?;
                improve(&mut varied(&engine, thread), objective, u64::MAX, &shared, meter)
            })
        })
    });
    let mut shared = lock(&shared);
    (shared.best.take(), if shared.is_finished { Ok(()) } else { outcome })
}

/// The engine for a thread. The first is unchanged.
fn varied<'a>(engine: &Engine<'a>, thread: u64) -> Engine<'a> {
    let mut engine = engine.clone();
    if thread > 0 {
        engine.brancher.random = Random::new(engine.brancher.random.bits() ^ thread);
        engine.brancher.is_seeded = true;
        let restart_unit = POLICY.restart_unit << (thread / 2 % 4);
        engine.encoding.clauses.policy = Policy { restart_unit, ..POLICY };
    }
    if thread % 2 == 1 {
        engine.brancher.suggested.clear();
        (engine.encoding.clauses.policy.phases, engine.encoding.clauses.policy.activity_decay) =
            (Phases::Target, 0.99);
    }
    engine
}

fn improve<'a>(
    engine: &mut Engine<'a>,
    objective: Option<IntId>,
    mut slices: u64,
    shared: &Mutex<Incumbent<'a, impl FnMut(&Best<'a>)>>,
    meter: &mut Meter<'_>,
) -> Result<(), Stopped> {
    let (mut to_beat, mut step, mut last_solution) = (i64::MAX, 1, 0);
    while slices > 0 {
        let verdict = engine.search(&[], SLICE, meter);
        let (bounds, conflicts) =
            (&engine.encoding.network.bounds, engine.encoding.clauses.conflicts());
        let (value, bound) = objective.map_or((0, 0), |it| (bounds.min(it), bounds.root_min(it)));
        let Incumbent { best, is_finished, report } = &mut *lock(shared);
        if verdict == Ok(Verdict::Satisfiable) && best.as_ref().is_none_or(|it| value < it.value) {
            let bound = best.as_ref().map_or(bound, |it| it.bound.max(bound));
            report(best.insert(Best { solution: engine.solution(), value, bound }));
            meter.budget().record(Stats::from_counts(0, 0, 1));
            engine.brancher.remember(bounds, &engine.encoding.clauses);
        }
        if let Some(best) = best {
            let proved = if verdict == Ok(Verdict::Unsatisfiable) {
                best.value
            } else {
                bound.min(best.value)
            };
            best.bound = best.bound.max(proved);
            *is_finished |= best.is_optimal();
        }
        *is_finished |= verdict? == Verdict::Unsatisfiable;
        slices -= u64::from(verdict == Ok(Verdict::Unknown));
        match (best, objective) {
            _ if *is_finished => break,
            (Some(best), Some(objective)) if best.value < to_beat => {
                let is_easy = conflicts - std::mem::replace(&mut last_solution, conflicts) <= EASY;
                step = if is_easy && to_beat != i64::MAX { 2 * step } else { 1 }
                    .min((best.value - best.bound) / 2)
                    .max(1);
                to_beat = best.value;
                let mut builder = engine.builder(meter);
                let (is_no_better, is_modest) = (
                    builder.at_least(objective, to_beat)?,
                    builder.at_least(objective, to_beat - step + 1)?,
                );
                builder.clause(&[!is_no_better])?;
                engine.brancher.probe = Some(!is_modest);
            }
            _ => {}
        }
    }
    Ok(())
}
