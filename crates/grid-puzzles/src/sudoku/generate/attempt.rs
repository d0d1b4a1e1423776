//! One attempt at a puzzle, in short steps: fill a grid, remove clues, and test the result.
//!
//! The outcome depends only on the plan and on the attempt's seed. A stopped attempt can be
//! resumed.

use search_core::internal::Random;
use search_core::{Meter, Stopped};
use smallvec::smallvec;

use super::difficulty::DifficultyTest;
use super::dig::Digger;
use super::dig::redundancy::SpareTest;
use super::fill::{self, Filler, Filling};
use super::options::Symmetry;
use super::plan::{Method, Plan};
use super::variant::cages::Cager;
use super::variant::marks;
use crate::backend::Backend;
use crate::sudoku::{Shape, Sudoku};

#[derive(Clone, Debug)]
pub(super) struct Attempt {
    random: Random,
    pub stage: Stage,
    /// Work that no call has been charged for yet.
    pub nodes: u64,
}

#[derive(Clone, Debug)]
pub(super) enum Stage {
    Unstarted,
    Filling(Box<Filler>),
    Caging(Box<Cager>),
    Digging(Digger, SpareTest),
    /// A symmetric puzzle is tested for single spare clues, on a copy.
    Auditing(Sudoku, Digger, SpareTest),
    /// A puzzle and its solution.
    Judging([Sudoku; 2], Box<DifficultyTest>),
    Accepted(Sudoku),
    Rejected,
    /// It is proved that the shape has no full grid.
    Unfillable,
    /// No grid was found, and no proof that there is none.
    Lost,
}

impl Attempt {
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), stage: Stage::Unstarted, nodes: 0 }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Accepted(_) | Stage::Rejected | Stage::Unfillable | Stage::Lost)
    }

    /// The sparsest puzzle so far that has one solution.
    pub fn best(&self) -> Option<Sudoku> {
        match &self.stage {
            Stage::Digging(digger, _) => Some(digger.puzzle()),
            Stage::Auditing(puzzle, ..)
            | Stage::Judging([puzzle, _], _)
            | Stage::Accepted(puzzle) => Some(puzzle.clone()),
            _ => None,
        }
    }

    pub fn step(
        &mut self,
        plan: &Plan,
        backend: Backend,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stopped> {
        let before = meter.ticks();
        let next = meter.tick(1).and_then(|()| self.next_stage(plan, backend, meter));
        self.nodes += meter.ticks() - before;
        if let Some(stage) = next? {
            self.stage = stage;
        }
        Ok(())
    }

    fn next_stage(
        &mut self,
        plan: &Plan,
        backend: Backend,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Stage>, Stopped> {
        let (request, random) = (&plan.request, &mut self.random);
        Ok(match &mut self.stage {
            Stage::Unstarted => Some(match &plan.start {
                Some([puzzle, solution]) => set(plan, puzzle, solution, random),
                None if request.shape.is_classic() => {
                    let grid = fill::classic(random);
                    set(plan, &grid, &grid, random)
                }
                None => Stage::Filling(Filler::new(&request.shape).into()),
            }),
            Stage::Filling(filler) => match filler.advance(random, meter)? {
                Filling::Unfinished => None,
                Filling::Done(grid) => Some(set(plan, &grid, &grid, random)),
                Filling::Impossible => Some(Stage::Unfillable),
                Filling::GivenUp => Some(Stage::Lost),
            },
            Stage::Caging(cager) => cager.advance(random, meter)?.map(|solution| {
                let puzzle = Sudoku::empty(solution.shape().clone());
                after_digging(plan, &Digger::new(&puzzle, solution, Vec::new(), 0, 0))
            }),
            Stage::Digging(digger, test) => {
                let is_done = test.advance(digger, plan.method, backend, meter)?;
                self.nodes += std::mem::take(&mut digger.nodes);
                is_done.then(|| after_digging(plan, digger))
            }
            Stage::Auditing(puzzle, digger, test) => {
                test.advance(digger, Method::Search, backend, meter)?.then(|| {
                    if digger.puzzle() == *puzzle { judge(plan, digger) } else { Stage::Rejected }
                })
            }
            Stage::Judging(pair, test) => test.advance(request, pair, meter)?.map(|passes| {
                if passes { Stage::Accepted(pair[0].clone()) } else { Stage::Rejected }
            }),
            Stage::Accepted(_) | Stage::Rejected | Stage::Unfillable | Stage::Lost => None,
        })
    }
}

/// Draws the rules, if there are any, and starts on the cages or the clues.
fn set(plan: &Plan, puzzle: &Sudoku, solution: &Sudoku, random: &mut Random) -> Stage {
    let request = &plan.request;
    if !request.draws_rules() {
        return dig(plan, puzzle, solution, random);
    }
    let with = |shape: &Shape, grid: &Sudoku| {
        Sudoku::from_parts(shape.clone(), grid.digits().iter().copied())
    };
    match marks::draw(&with(&request.shape, solution), &request.kinds, random) {
        Some(shape) if request.is_killer => {
            Stage::Caging(Cager::new(with(&shape, solution), request, random).into())
        }
        Some(shape) => dig(plan, &with(&shape, puzzle), &with(&shape, solution), random),
        None => Stage::Rejected,
    }
}

fn dig(plan: &Plan, puzzle: &Sudoku, solution: &Sudoku, random: &mut Random) -> Stage {
    let mut orbits = plan.orbits.clone();
    random.shuffle(&mut orbits);
    let goal = plan.goals.start() + random.index(plan.goals.end() - plan.goals.start() + 1);
    let fewest = if plan.request.is_minimal == Some(true) { 0 } else { *plan.clues.start() };
    let mut digger = Digger::new(puzzle, solution.clone(), orbits, fewest, goal);
    if plan.digs_by_classic_search() {
        digger.skim();
    }
    Stage::Digging(digger, SpareTest::default())
}

fn after_digging(plan: &Plan, digger: &Digger) -> Stage {
    let (request, clues) = (&plan.request, digger.clues());
    if !plan.clues.contains(&clues) {
        return Stage::Rejected;
    }
    if request.is_minimal != Some(true) || request.symmetry == Symmetry::None || clues == 0 {
        return judge(plan, digger);
    }
    let puzzle = digger.puzzle();
    let cells = (0..).zip(puzzle.digits()).filter(|it| *it.1 != 0).map(|(cell, _)| smallvec![cell]);
    let auditor = Digger::new(&puzzle, digger.solution.clone(), cells.collect(), 0, clues - 1);
    Stage::Auditing(puzzle, auditor, SpareTest::default())
}

fn judge(plan: &Plan, digger: &Digger) -> Stage {
    if plan.request.asks_for_rating() || plan.request.asks_for_techniques() {
        Stage::Judging([digger.puzzle(), digger.solution.clone()], DifficultyTest::new().into())
    } else {
        Stage::Accepted(digger.puzzle())
    }
}
