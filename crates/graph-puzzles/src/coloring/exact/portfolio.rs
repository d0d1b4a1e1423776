//! The portfolio of engines that closes the gap between the bounds.
//!
//! An [`Attempt`] decides whether a given number of colors suffices. One attempt tries one color
//! fewer than the best coloring has, another tries the lower bound, and [`Cliques`] raises that
//! bound. They run in rounds with a fixed amount of work for each engine, so the number of threads
//! changes how long a round takes but not what it finds.

use search_core::internal::WorkerPool;
use search_core::{Budget, Stopped};

use super::Options;
use super::attempt::{Aim, Attempt};
use super::bounds::Bounds;
use super::engine::{Engine, Finding, Turn};
use super::subgraphs::cliques::Cliques;
use crate::coloring::{Witness, heuristics::heuristic};
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Watch;

/// The work of a round grows from this to that.
const FIRST_ROUND: u64 = 20_000;
const LONGEST_ROUND: u64 = 20_000_000;

pub(super) struct Portfolio<'a> {
    graph: &'a Neighbors,
    budget: &'a Budget,
    wanted: Option<usize>,
    options: Options,
    cliques: Cliques,
    attempts: Vec<Attempt<'a>>,
    /// If nothing can be removed for some number of colors, nothing can for fewer.
    irreducible_up_to: usize,
    /// Whether the unreduced graph was searched for a Mycielski subgraph.
    has_seen_whole: bool,
}

impl<'a> Portfolio<'a> {
    pub fn new(
        graph: &'a Neighbors,
        wanted: Option<usize>,
        options: Options,
        cliques: Cliques,
        budget: &'a Budget,
    ) -> Self {
        let attempts = Vec::new();
        Self {
            graph,
            budget,
            wanted,
            options,
            cliques,
            attempts,
            irreducible_up_to: 0,
            has_seen_whole: false,
        }
    }

    /// Runs until the gap is closed, or the rounds add up to the effort allowed.
    pub fn run(
        mut self,
        bounds: &mut Bounds,
        report: &mut dyn FnMut(&Bounds),
    ) -> Result<(), Stopped> {
        let (mut work, mut effort, before) =
            (FIRST_ROUND, self.options.effort, self.options.effort);
        while effort > 0 && !bounds.gap(self.wanted).is_empty() {
            self.aim(bounds)?;
            let (findings, outcome) = self.round(bounds, work);
            self.conclude(findings, bounds, report)?;
            if !bounds.gap(self.wanted).is_empty() {
                outcome?;
            }
            effort = effort.saturating_sub(work);
            work = LONGEST_ROUND.min(work + work / 4);
        }
        // A search often closes the gap just before the clique that explains it is found.
        let mut allowance = (before - effort).clamp(LONGEST_ROUND / 2, 10 * LONGEST_ROUND);
        while matches!(
            bounds.witness,
            Witness::Exhausted(_) | Witness::Refutation(_) | Witness::Weights(_)
        ) && !self.cliques.is_done()
            && allowance > 0
        {
            let Ok(found) = self
                .budget
                .meter()
                .and_then(|mut meter| self.cliques.run(self.graph, FIRST_ROUND, &mut meter))
            else {
                break;
            };
            if let Some(Finding::Bound(clique)) = found {
                bounds.offer_witness(clique, report);
            }
            allowance = allowance.saturating_sub(FIRST_ROUND);
        }
        Ok(())
    }

    /// Keeps an attempt at each end of the gap, and no other.
    fn aim(&mut self, bounds: &Bounds) -> Result<(), Stopped> {
        let gap = bounds.gap(self.wanted);
        let ends = [gap.end - 1, gap.start];
        let retired = self.attempts.extract_if(.., |attempt| !ends.contains(&attempt.colors));
        let lowest = retired.filter(|attempt| attempt.colors < gap.start).last();
        for colors in ends {
            if self.attempts.iter().any(|attempt| attempt.colors == colors) {
                continue;
            }
            let may_dominate = colors > self.irreducible_up_to;
            let mut attempt =
                Attempt::new(self.graph, colors, bounds, may_dominate, self.options, self.budget)?;
            if !attempt.is_reduced() {
                self.irreducible_up_to = self.irreducible_up_to.max(colors);
            }
            if colors == gap.start
                && (attempt.is_reduced() || !std::mem::replace(&mut self.has_seen_whole, true))
            {
                attempt.find_mycielski_subgraph()?;
            }
            self.attempts.push(attempt);
        }
        if let Some((heir, lowest)) =
            self.attempts.iter_mut().find(|it| it.colors == gap.start).zip(lowest)
        {
            heir.inherit(lowest);
        }
        Ok(())
    }

    /// What the clique search found, and then the first finding of each attempt. They are kept at a stop.
    fn round(&mut self, bounds: &Bounds, work: u64) -> (Vec<Option<Finding>>, Result<(), Stopped>) {
        let (budget, is_alone) = (self.budget, self.wanted.is_some());
        let clique = self.cliques.best.len();
        let clique_work = if self.cliques.is_done() { 0 } else { work / 4 };
        let mut teams =
            vec![vec![Turn { engine: &mut self.cliques, graph: self.graph, work: clique_work }]];
        for attempt in &mut self.attempts {
            teams.push(attempt.turns(Aim::of(attempt.colors, bounds, clique, is_alone), work));
        }
        let bytes = teams.iter().flatten().map(|turn| turn.engine.bytes());
        let bytes = bytes.fold(0, usize::saturating_add);
        let blank = |team: &Vec<_>| Vec::from_iter(team.iter().map(|_| None));
        let mut findings = Vec::from_iter(teams.iter().map(blank));

        let outcome = budget.meter().and_then(|mut tables| {
            tables.hold(bytes)?;
            let turns = teams.into_iter().flatten().zip(findings.iter_mut().flatten());
            let turns = turns.filter(|(turn, _)| turn.work > 0).collect();
            WorkerPool::try_run(budget, turns, |(Turn { engine, graph, work }, finding), _, _| {
                budget.metered(|meter| engine.run(graph, work, meter)).map(|found| *finding = found)
            })
        });
        (findings.into_iter().map(|team| team.into_iter().flatten().next()).collect(), outcome)
    }

    /// Improves the bounds by the findings of a [`round`](Self::round).
    fn conclude(
        &mut self,
        findings: Vec<Option<Finding>>,
        bounds: &mut Bounds,
        report: &mut dyn FnMut(&Bounds),
    ) -> Result<(), Stopped> {
        let mut findings = findings.into_iter();
        if let Some(Finding::Bound(clique)) = findings.next().flatten() {
            bounds.offer_witness(clique, report);
        }
        for (attempt, finding) in self.attempts.iter_mut().zip(findings) {
            match attempt.conclude(finding)? {
                Some(Finding::Coloring(colors)) if attempt.colors < bounds.upper => {
                    let tidied =
                        heuristic::recolored(self.graph, &colors, &Watch::new(self.budget));
                    bounds.offer_coloring(tidied?, report);
                }
                Some(Finding::Bound(witness)) => bounds.offer_witness(witness, report),
                _ => {}
            }
        }
        Ok(())
    }
}
