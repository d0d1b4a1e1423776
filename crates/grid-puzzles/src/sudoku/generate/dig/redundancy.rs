//! Whether the clue that a digger asks about is spare, found out in short steps: by a search for a
//! rival solution, by logic, or by one and then the other.

use search_core::{Meter, Stopped};

use super::Digger;
use crate::backend::Backend;
use crate::sudoku::generate::existence::ExistenceTest;
use crate::sudoku::generate::plan::Method;
use crate::sudoku::logic::{Pace, Reasoner, Rules, Technique};

/// Setting up a question counts as a node for this many cells, so that limits are seen in time.
const CELLS_PER_NODE: usize = 32;
/// This many turns of clause learning count as a failed attempt.
const TURNS_PER_ATTEMPT: u64 = 50;

#[derive(Clone, Debug, Default)]
pub(in crate::sudoku::generate) struct SpareTest {
    rival_search: Option<Box<ExistenceTest>>,
    /// Kept from one question to the next, for its tables.
    reasoner: Option<Box<Reasoner>>,
    is_reasoning: bool,
    /// Turns of clause learning that haven't been counted as overtime.
    turns: u64,
}

impl SpareTest {
    /// Takes a step, and says whether the digging is over.
    pub fn advance(
        &mut self,
        digger: &mut Digger,
        method: Method,
        backend: Backend,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stopped> {
        let Some(cell) = digger.ask() else { return Ok(true) };
        if let Some(reasoner) = self.reasoner.as_mut().filter(|_| self.is_reasoning) {
            let is_stuck = reasoner.advance(meter)?.is_none();
            if is_stuck || reasoner.has_filled(cell) {
                let has_outgrown = is_stuck && matches!(method, Method::Outgrow(_));
                if has_outgrown {
                    digger.finish_soon();
                }
                digger.settle(has_outgrown || !is_stuck);
                self.is_reasoning = false;
            }
            return Ok(false);
        }
        if self.rival_search.is_none() {
            meter.tick((digger.grid().len() / CELLS_PER_NODE) as u64)?;
        }
        // Logic that doesn't assume uniqueness proves it.
        let is_unique = match method {
            Method::Logic(rules) if !rules.usable().any(Technique::assumes_uniqueness) => {
                Some(true)
            }
            _ => self.search(digger, cell, backend, meter)?,
        };
        match (is_unique, method) {
            (None, _) => {}
            (Some(true), Method::Logic(rules) | Method::Outgrow(rules)) => {
                self.start_reasoning(digger, rules, meter)?;
            }
            (Some(is_spare), _) => digger.settle(is_spare),
        }
        Ok(false)
    }

    /// The attempts that its hard searches have been worth, since the last call.
    pub fn take_overtime(&mut self) -> u64 {
        let attempts = self.turns / TURNS_PER_ATTEMPT;
        self.turns %= TURNS_PER_ATTEMPT;
        attempts
    }

    /// Whether the solution is still unique, if that is known by the end of this step.
    fn search(
        &mut self,
        digger: &mut Digger,
        cell: usize,
        backend: Backend,
        meter: &mut Meter<'_>,
    ) -> Result<Option<bool>, Stopped> {
        let mut nodes = 0;
        if let Some(question) = digger.question() {
            let is_spare = question.is_spare(backend, &mut nodes);
            digger.nodes += nodes;
            return Ok(Some(is_spare));
        }
        let rival_search = self.rival_search.get_or_insert_with(|| {
            ExistenceTest::for_rival(digger.grid(), &digger.solution, cell).into()
        });
        let has_rival = rival_search.advance(digger.solution.digits(), meter)?;
        self.turns += u64::from(
            has_rival.is_none() && !matches!(**rival_search, ExistenceTest::Backtracking(_)),
        );
        self.rival_search.take_if(|_| has_rival.is_some());
        Ok(has_rival.map(|has_rival| !has_rival))
    }

    fn start_reasoning(
        &mut self,
        digger: &Digger,
        rules: Rules,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stopped> {
        if let Some(reasoner) = &mut self.reasoner {
            reasoner.restart(digger.grid());
        } else {
            let reasoner =
                Reasoner::new(digger.grid(), &digger.solution, rules, Pace::Hasty, meter)?;
            self.reasoner = Some(reasoner.into());
        }
        self.is_reasoning = true;
        Ok(())
    }
}
