//! The fractional bound, by column generation (Mehrotra and Trick), and a search on top of it.
//!
//! Any vertex weights give a bound: their total, over the weight of the heaviest independent set. The
//! engine starts with equal weights. It then solves the linear program over the sets that it knows
//! ([`simplex`]), and looks for more ([`pricing`]) halfway between the duals and the best weights so far
//! (Wentges). Good weights leave few sets that are heavy enough to be a color class, and those go to the
//! [`tree`]. If the classes must all be as heavy as any set, the faster search for an exact cover goes first
//! ([`partition`]). Every bound is computed in integers, so rounding can't make it wrong.

mod partition;
mod pricing;
mod simplex;
mod tree;

use std::task::Poll;

use search_core::cover::numbered::{CoverSearch, Matrix};
use search_core::{Budget, Meter, Stopped};

use super::engine::{Engine, Finding};
use crate::coloring::witness::{Case, MOST_WEIGHTED};
use crate::coloring::{Weights, Witness};
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Watch;
use pricing::{Pricing, least_class, total};
use simplex::{Program, UNIT};
use tree::{Tree, Verdict};

/// With larger independent sets than this, finding the heaviest takes too long.
const LARGEST_SET: usize = 20;
/// The most sets that the first pricing keeps, and the most that a search gets.
const FIRST_SETS: usize = 1 << 12;
const LAST_SETS: usize = 1 << 15;
/// For each vertex: the sets that a round of pricing finds, and those that the program keeps.
const NEW_SETS: usize = 3;
const KEPT_SETS: usize = 5;
/// The program is solved when its objective is this close to the bound.
const CONVERGED: f64 = 0.02;
const WORK_PER_DEAD_END: u64 = 1000;

pub(super) struct Fractional {
    /// The number of colors that it tries to rule out, which may only rise.
    colors: usize,
    is_logged: bool,
    stage: Stage,
    program: Option<Program>,
    /// The weights with the best bound, and their heaviest set.
    best: (Vec<u32>, u64),
}

enum Stage {
    Start,
    Pricing(Pricing),
    Solving,
    /// Lists the sets for the search. With `true` if the linear program is yet to be solved.
    Listing(Pricing, bool),
    Covering(Matrix, CoverSearch, Tree),
    /// With `true` if it only has to log what the search for a cover has shown.
    Branching(Tree, bool),
    Useless,
}

impl Fractional {
    pub fn new(order: usize, colors: usize, is_logged: bool) -> Self {
        let stage =
            if order <= MOST_WEIGHTED && colors > 0 { Stage::Start } else { Stage::Useless };
        Self { colors, is_logged, stage, program: None, best: (Vec::new(), 1) }
    }

    /// Goes on with more colors, and keeps its weights.
    pub fn raise(&mut self, colors: usize) {
        let is_raised = colors > std::mem::replace(&mut self.colors, colors);
        if is_raised
            && matches!(self.stage, Stage::Listing(..) | Stage::Covering(..) | Stage::Branching(..))
        {
            self.stage = Stage::Solving;
        }
    }

    /// Its share of a round, in eighths. The larger the graph, the longer it takes to pay off.
    pub fn eighths(&self, graph: &Neighbors) -> u64 {
        match self.stage {
            Stage::Useless => 0,
            Stage::Branching(_, true) => 256,
            Stage::Covering(..) => 32,
            _ if self.program.is_none() => 6,
            _ => (16 * 250_usize.pow(3) / graph.order().pow(3)).clamp(1, 16) as u64,
        }
    }

    fn bound(&self) -> f64 {
        total(&self.best.0) as f64 / self.best.1 as f64
    }

    fn witness(&self, too_few: usize, cases: Vec<Case>) -> Finding {
        let (weights, heaviest) = self.best.clone();
        let vertices = Vec::from_iter(0..weights.len());
        Finding::Bound(Witness::Weights(Weights {
            too_few,
            vertices,
            weights,
            heaviest,
            cases: cases.into(),
        }))
    }

    /// The search for a coloring, if a pricing at the best weights has found every set that it needs.
    fn search(
        &self,
        graph: &Neighbors,
        pricing: &Pricing,
        budget: &Budget,
    ) -> Result<Option<Stage>, Stopped> {
        let (weights, heaviest) = (&self.best.0, self.best.1);
        let least = least_class(weights, heaviest, self.colors);
        if pricing.floor > least {
            return Ok(None);
        }
        let sets = || pricing.sets().filter(|it| it.0 >= least).map(|it| it.1);
        let tree = Tree::new(graph.order(), self.colors, sets().cloned().collect(), self.is_logged);
        if least != heaviest {
            return Ok(Some(Stage::Branching(tree, false)));
        }
        let matrix = partition::matrix(graph, self.colors, sets(), &Watch::new(budget))?;
        let search = matrix.search(budget)?;
        Ok(Some(Stage::Covering(matrix, search, tree)))
    }

    fn listing(&self, graph: &Neighbors, is_early: bool) -> Stage {
        let least = least_class(&self.best.0, self.best.1, self.colors);
        Stage::Listing(Pricing::new(graph, self.best.0.clone(), least, LAST_SETS), is_early)
    }

    fn after_pricing(
        &mut self,
        graph: &Neighbors,
        pricing: &Pricing,
        budget: &Budget,
    ) -> Result<Stage, Stopped> {
        let (order, is_first) = (pricing.weights.len(), self.program.is_none());
        if total(&pricing.weights) as f64 > self.bound() * pricing.heaviest as f64 {
            self.best = (pricing.weights.clone(), pricing.heaviest);
        }
        let needed = total(&self.best.0).div_ceil(self.best.1) as usize;
        self.colors = self.colors.max(needed);
        let program = self.program.get_or_insert_with(|| Program::of_singletons(order));
        program.add_sets(pricing.sets().map(|it| it.1.clone()), KEPT_SETS * order);
        if !is_first || needed != self.colors {
            return Ok(Stage::Solving);
        }
        let is_partition = order as u64 == pricing.heaviest * needed as u64;
        let otherwise = || if is_partition { self.listing(graph, true) } else { Stage::Solving };
        Ok(self.search(graph, pricing, budget)?.unwrap_or_else(otherwise))
    }

    fn after_solving(&self, graph: &Neighbors, program: &Program) -> Stage {
        let (weights, heaviest) = &self.best;
        if program.objective() < self.bound() + CONVERGED {
            return self.listing(graph, false);
        }
        // No weight is 0, or else every subset of a heavy set would be as heavy.
        let halfway = weights.iter().zip(program.weights()).map(|(&best, dual)| {
            1 + dual.midpoint((u64::from(best) * u64::from(UNIT) / heaviest) as u32)
        });
        Stage::Pricing(Pricing::new(
            graph,
            halfway.collect(),
            u64::from(UNIT) * 7 / 8,
            NEW_SETS * graph.order(),
        ))
    }

    /// Works on a stage. Returns the next one or the same, and what it found.
    fn advance(
        &mut self,
        mut stage: Stage,
        graph: &Neighbors,
        work: &mut u64,
        meter: &mut Meter<'_>,
    ) -> Result<(Stage, Option<Finding>), Stopped> {
        let (colors, exhausted) = (self.colors, Finding::Bound(Witness::Exhausted(self.colors)));
        Ok(match stage {
            Stage::Start => {
                (Stage::Pricing(Pricing::new(graph, vec![1; graph.order()], 0, FIRST_SETS)), None)
            }
            Stage::Pricing(ref mut pricing) => {
                if pricing.run(work, meter)? {
                    stage = self.after_pricing(graph, pricing, meter.budget())?;
                } else if pricing.largest > LARGEST_SET {
                    stage = Stage::Useless;
                }
                (stage, (self.colors > colors).then(|| self.witness(self.colors - 1, Vec::new())))
            }
            Stage::Solving => {
                let is_solved =
                    self.program.as_mut().map_or(Ok(true), |it| it.improve(work, meter))?;
                let program = self.program.as_ref().filter(|_| is_solved);
                (program.map_or(stage, |it| self.after_solving(graph, it)), None)
            }
            Stage::Listing(ref mut pricing, is_early) => {
                if pricing.run(work, meter)?
                    || pricing.floor > least_class(&self.best.0, self.best.1, colors)
                {
                    let otherwise = if is_early { Stage::Solving } else { Stage::Useless };
                    stage = self.search(graph, pricing, meter.budget())?.unwrap_or(otherwise);
                }
                (stage, None)
            }
            Stage::Covering(matrix, mut search, tree) => {
                match search.poll(std::mem::take(work) / WORK_PER_DEAD_END + 1, meter.budget())? {
                    Poll::Pending => (Stage::Covering(matrix, search, tree), None),
                    Poll::Ready(None) if self.is_logged => (Stage::Branching(tree, true), None),
                    Poll::Ready(None) => (Stage::Solving, Some(exhausted)),
                    Poll::Ready(Some(cover)) => {
                        let mut coloring = vec![0; graph.order()];
                        for (color, set) in (0..).zip(cover) {
                            let vertices = matrix.option(set).filter(|&item| item < graph.order());
                            vertices.for_each(|vertex| coloring[vertex] = color);
                        }
                        (Stage::Useless, Some(Finding::Coloring(coloring)))
                    }
                }
            }
            Stage::Branching(ref mut tree, _) => match tree.run(work, meter)? {
                Verdict::Unknown => (stage, None),
                Verdict::Abandoned => (Stage::Useless, None),
                Verdict::Colored(coloring) => (Stage::Useless, Some(Finding::Coloring(coloring))),
                Verdict::Refuted => (
                    Stage::Solving,
                    Some(tree.log.take().map_or(exhausted, |it| self.witness(colors, it))),
                ),
            },
            Stage::Useless => (stage, None),
        })
    }
}

impl Engine for Fractional {
    fn run(
        &mut self,
        graph: &Neighbors,
        mut work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Finding>, Stopped> {
        let mut finding = None;
        while work > 0 && finding.is_none() && !matches!(self.stage, Stage::Useless) {
            let stage = std::mem::replace(&mut self.stage, Stage::Useless);
            (self.stage, finding) = self.advance(stage, graph, &mut work, meter)?;
        }
        Ok(finding)
    }

    fn bytes(&self) -> usize {
        let stage = match &self.stage {
            Stage::Pricing(it) | Stage::Listing(it, _) => {
                2 * it.sets().size_hint().0 * size_of::<(u64, simplex::Rows)>()
            }
            Stage::Covering(.., tree) | Stage::Branching(tree, _) => tree.bytes(),
            _ => 0,
        };
        stage + self.program.as_ref().map_or(0, Program::bytes)
    }
}
