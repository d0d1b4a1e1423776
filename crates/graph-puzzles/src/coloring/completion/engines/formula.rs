//! A [`Puzzle`] as clauses, with a variable for each vertex and each color in its list.
//!
//! A vertex with d neighbors always has two free colors among its first d + 2, so longer lists are
//! cut there. The clauses still have two solutions whenever the puzzle has.

use search_core::learn::{Clauses, Literal, Verdict};
use search_core::{Meter, Stopped};

use crate::coloring::completion::Outcome;
use crate::coloring::completion::puzzle::Puzzle;
use crate::graph::pace::{Pace, Watch};

pub(in crate::coloring::completion) struct Formula {
    clauses: Clauses,
    /// The first variable of each vertex.
    starts: Vec<usize>,
}

impl Formula {
    /// The number of clauses for the edges, or a little more.
    pub fn size<V>(puzzle: &Puzzle<V>) -> usize {
        let each = (0..puzzle.order())
            .map(|it| puzzle.useful_length(it).saturating_mul(puzzle.graph[it].len()));
        each.fold(0, usize::saturating_add) / 2
    }

    /// For a puzzle without loops.
    pub fn new<V>(puzzle: &Puzzle<V>, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        let (mut starts, watch) = (vec![0], Watch::new(meter.budget()));
        for vertex in 0..puzzle.order() {
            starts.push(starts[vertex] + puzzle.useful_length(vertex));
        }
        let places = |vertex: usize| 0..starts[vertex + 1] - starts[vertex];
        let has = |vertex: usize, place: usize| Literal::of(starts[vertex] + place);
        let mut clauses = Clauses::new(starts[puzzle.order()], meter)?;
        for vertex in 0..puzzle.order() {
            clauses.exactly_one(&Vec::from_iter(places(vertex).map(|place| has(vertex, place))));
            watch.step(places(vertex).end)?;
        }
        for vertex in 0..puzzle.order() {
            // Each edge goes through the shorter of its two lists.
            let is_longer =
                |&other: &usize| (places(other).end, other) > (places(vertex).end, vertex);
            for other in puzzle.graph.of_vertex(vertex).filter(is_longer) {
                for place in places(vertex) {
                    let same = puzzle.lists[other].place(puzzle.listed(vertex, place));
                    if let Some(same) = same.filter(|it| places(other).contains(it)) {
                        clauses.at_least_one(&[!has(vertex, place), !has(other, same)]);
                    }
                }
                clauses.hold(meter)?;
                watch.step(places(vertex).end)?;
            }
        }
        Ok(Self { clauses, starts })
    }

    /// A solution that it hasn't given before, or `None` if that takes more `conflicts`.
    pub fn next<V>(
        &mut self,
        puzzle: &Puzzle<V>,
        conflicts: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Outcome>, Stopped> {
        Ok(match self.clauses.solve(&[], conflicts, meter)? {
            Verdict::Unknown => None,
            Verdict::Unsatisfiable => Some(Outcome::Impossible(None)),
            Verdict::Satisfiable => {
                let color = |vertex: usize| {
                    let mut variables = self.starts[vertex]..self.starts[vertex + 1];
                    let place = variables.position(|it| self.clauses.is_true(Literal::of(it)));
                    puzzle.listed(vertex, place.unwrap_or(0))
                };
                let colors = (0..puzzle.order()).map(color).collect();
                self.clauses.forbid_solution();
                Some(Outcome::Solved(colors))
            }
        })
    }
}
