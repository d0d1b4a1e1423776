//! Coloring within capacities, and optimizing a coloring with a fixed palette.
//!
//! The [`heuristics`] improve the incumbent. They take turns with the constraint solver, which looks for a
//! better one, and so proves it optimal in the end. It is set up once they have done as much work as that takes.

mod annealing;
mod eviction;
mod heuristics;

use std::task::Poll;

use search_core::constraints::{Int, ProblemError, Sum};
use search_core::{Budget, Stopped};

use crate::coloring::completion::problem::{Formulation, integer, refusal};
use crate::coloring::completion::puzzle::Puzzle;
use crate::coloring::exact::{self, Options};
use crate::graph::pace::Watch;
use heuristics::Heuristics;

/// For each vertex or edge and each color: the work of setting up the constraints, and their memory.
const SET_UP: u64 = 1000;
const BYTES_EACH: usize = 128;
/// Without memory for a proof, the heuristics end after this many times the work that their best result took.
const PATIENCE: u64 = 100;

pub(in crate::coloring::completion) enum Objective {
    /// Any coloring within the capacities.
    Feasibility,
    HighestLoad,
    LeftOut(Vec<u32>),
    Clashes,
}

impl Objective {
    pub fn is_about_loads(&self) -> bool {
        matches!(self, Self::Feasibility | Self::HighestLoad)
    }

    fn weight(&self, vertex: usize) -> u64 {
        if let Self::LeftOut(weights) = self { weights[vertex].into() } else { 1 }
    }
}

pub(in crate::coloring::completion) struct Optimum {
    pub colors: Vec<Option<usize>>,
    pub cost: u64,
    pub lower_bound: u64,
    /// The limit that kept the two from meeting.
    pub stop: Option<Stopped>,
}

struct Incumbent {
    /// The cost and the colors. One past the palette means none.
    found: Option<(u64, Vec<usize>)>,
    lower_bound: u64,
}

impl Incumbent {
    fn offer(&mut self, cost: u64, colors: &[usize]) {
        if self.cost().is_none_or(|best| cost < best) {
            self.found = Some((cost, colors.to_vec()));
        }
    }

    fn cost(&self) -> Option<u64> {
        self.found.as_ref().map(|(cost, _)| *cost)
    }

    fn is_optimal(&self) -> bool {
        self.cost().is_some_and(|cost| cost <= self.lower_bound)
    }
}

/// The best coloring, or `None` if there is none. For an objective about loads, the start is full and proper.
/// For clashes, no list is empty.
pub(in crate::coloring::completion) fn optimize<V: Clone>(
    puzzle: &Puzzle<V>,
    objective: &Objective,
    start: &[Option<usize>],
    options: Options,
    budget: &Budget,
) -> Result<Option<Optimum>, Stopped> {
    let (compact, palette) = puzzle.compacted(start);
    let start =
        Vec::from_iter(start.iter().enumerate().map(|(vertex, color)| match (color, objective) {
            (Some(color), _) => palette.partition_point(|it| it < color),
            (None, Objective::Clashes) => {
                compact.listed(vertex, vertex % compact.list_length(vertex))
            }
            (None, _) => palette.len(),
        }));
    let largest = (0..puzzle.order()).map(|it| puzzle.size(it)).max().unwrap_or(0);
    let even = largest.max(puzzle.total_size().div_ceil(palette.len().max(1) as u64));
    let lower_bound = if matches!(objective, Objective::HighestLoad) { even } else { 0 };
    let mut best = Incumbent { found: None, lower_bound };
    // So that a limit doesn't lose a start that is a solution.
    if let Objective::LeftOut(weights) = objective {
        let left_out = weights.iter().zip(&start).filter(|it| *it.1 == palette.len());
        best.offer(left_out.map(|it| u64::from(*it.0)).sum(), &start);
    } else if matches!(objective, Objective::HighestLoad) {
        best.offer(
            compact.loads_of(start.iter().copied().map(Some)).into_values().max().unwrap_or(0),
            &start,
        );
    }
    let outcome = if best.is_optimal() {
        Ok(())
    } else {
        take_turns(&compact, objective, &start, options, &mut best, budget)
    };
    let (stop, lower_bound) = (outcome.err().filter(|_| !best.is_optimal()), best.lower_bound);
    let Some((cost, colors)) = best.found else { return outcome.map(|()| None) };
    let colors = colors.into_iter().map(|it| palette.get(it).copied()).collect();
    Ok(Some(Optimum { colors, cost, lower_bound, stop }))
}

fn take_turns<V: Clone>(
    puzzle: &Puzzle<V>,
    objective: &Objective,
    start: &[usize],
    options: Options,
    best: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stopped> {
    let mut heuristics = Heuristics::new(puzzle, objective, start, options.seed, budget)?;
    let size = (puzzle.order() + puzzle.graph.size()).saturating_mul(puzzle.palette + 1);
    let fits = size.saturating_mul(BYTES_EACH) <= budget.spare_bytes() / 2;
    let (mut spent, mut improved_at) = (0_u64, 0);
    while spent / SET_UP <= size as u64 || !fits && spent / PATIENCE <= improved_at {
        let before = best.cost();
        spent = spent.saturating_add(heuristics.run(best)?);
        if best.is_optimal() {
            return Ok(());
        } else if best.cost() != before {
            improved_at = spent;
        }
    }
    if !fits {
        return Err(Stopped::Memory);
    }
    let (formulation, cost) = formulate(puzzle, objective, budget)?;
    let mut session = formulation.problem.session();
    // A conflict takes the longer, the more variables there are.
    let conflict = 2000 + 2 * (puzzle.order() * puzzle.palette) as u64;
    while !best.is_optimal() {
        let conflicts = heuristics.run(best)? / conflict + 1;
        let better = best.cost().map(|best| cost.is_at_most(integer(best) - 1));
        match session.poll(better.as_slice(), conflicts, budget)? {
            Poll::Pending => {}
            Poll::Ready(None) => {
                best.lower_bound = best.cost().unwrap_or(0);
                break;
            }
            Poll::Ready(Some(solution)) => {
                let colors = formulation
                    .colors
                    .iter()
                    .map(|&it| usize::try_from(solution[it]).unwrap_or(puzzle.palette));
                best.offer(solution[cost].unsigned_abs(), &Vec::from_iter(colors));
            }
        }
    }
    Ok(())
}

/// The constraints, and a variable that equals the cost.
fn formulate<V>(
    puzzle: &Puzzle<V>,
    objective: &Objective,
    budget: &Budget,
) -> Result<(Formulation, Int), Stopped> {
    let mut model =
        Formulation::new(puzzle, matches!(objective, Objective::LeftOut(_))).map_err(refusal)?;
    if !matches!(objective, Objective::Clashes) {
        model.separate_neighbors(puzzle, &Watch::new(budget))?.map_err(refusal)?;
    }
    // Where colors are alike, they may as well first appear in order along a clique.
    if puzzle.capacities.own.is_empty()
        && (0..puzzle.order()).all(|it| puzzle.list_length(it) == puzzle.palette)
    {
        let clique = exact::large_clique(
            &puzzle.graph,
            puzzle.graph.size() as u64 * SET_UP,
            &mut budget.meter()?,
        )?;
        for (rank, vertex) in (0..).zip(clique) {
            model.problem.post(model.colors[vertex].at_most(rank)).map_err(refusal)?;
        }
    }
    budget.check()?;
    let cost = define_cost(&mut model, puzzle, objective).map_err(refusal)?;
    Ok((model, cost))
}

fn define_cost<V>(
    model: &mut Formulation,
    puzzle: &Puzzle<V>,
    objective: &Objective,
) -> Result<Int, ProblemError> {
    let mut cost = Sum::from(0);
    match objective {
        Objective::Feasibility => {}
        Objective::HighestLoad => {
            let loads = Vec::from_iter((0..puzzle.palette).map(|color| model.load(puzzle, color)));
            return model.problem.max(loads);
        }
        Objective::LeftOut(weights) => {
            cost = model
                .colors
                .iter()
                .zip(weights)
                .map(|(it, &weight)| it.is_at_most(-1) * i64::from(weight))
                .sum();
        }
        Objective::Clashes => {
            for (a, &color) in model.colors.iter().enumerate() {
                for b in puzzle.graph.of_vertex(a).filter(|&b| a < b) {
                    cost += model.problem.reify(color.equals(model.colors[b]))?;
                }
            }
        }
    }
    model.problem.define(cost)
}
