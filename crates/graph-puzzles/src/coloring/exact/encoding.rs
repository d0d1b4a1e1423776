//! Coloring as clauses, with a variable for each vertex and color.
//!
//! The edges are covered by cliques, and each clique gets an at-most-one constraint for each color.
//! To break the symmetry between colors, a large clique takes the first ones, and the others must
//! make their first appearance in order.

use search_core::learn::{Clauses, Literal, Verdict};
use search_core::{Budget, Meter, Stats, Stopped};

use super::engine::{Engine, Finding};
use super::subgraphs::cliques::Cliques;
use crate::coloring::Witness;
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Pace, Watch};

/// The work of setting up one edge for one color, and of one assignment in the search.
const SET_UP: u64 = 60;
const ASSIGNMENT: u64 = 150;
/// The conflicts between two looks at the work that is left.
const SLICE: u64 = 50;
/// The order of first appearance is kept among this many vertices.
const ORDERED: usize = 100;
/// With more edges times colors than this, the clauses would dwarf the graph, unless the colors are
/// as few as that.
const LARGEST: usize = 1 << 25;
const FEW_COLORS: usize = 8;

pub(super) struct Encoding<'a> {
    palette: usize,
    /// Built only once the engine has been given as much work as that takes.
    clauses: Option<Clauses>,
    credit: u64,
    /// The search ticks this one, so that its memory stays held between turns.
    meter: Meter<'a>,
}

impl<'a> Encoding<'a> {
    pub fn new(palette: usize, budget: &'a Budget) -> Result<Self, Stopped> {
        Ok(Self { palette, clauses: None, credit: 0, meter: budget.meter()? })
    }

    fn search(&mut self, graph: &Neighbors, work: u64) -> Result<Option<Finding>, Stopped> {
        let meter = &mut self.meter;
        let (palette, size) = (self.palette, graph.size().saturating_mul(self.palette));
        self.credit += work;
        let clauses = match &mut self.clauses {
            Some(clauses) => clauses,
            None if size > LARGEST && palette > FEW_COLORS => return Ok(None),
            None if self.credit < size as u64 * SET_UP => return Ok(None),
            None => {
                self.credit = work;
                self.clauses.insert(encode(graph, palette, meter)?)
            }
        };
        while ASSIGNMENT * clauses.assignments() < self.credit {
            match clauses.resume(SLICE, meter)? {
                Verdict::Unknown => {}
                Verdict::Unsatisfiable => {
                    return Ok(Some(Finding::Bound(Witness::Exhausted(palette))));
                }
                Verdict::Satisfiable => {
                    let color = |vertex| {
                        (0..palette).position(|it| clauses.is_true(variable(vertex, it, palette)))
                    };
                    let colors = (0..graph.order()).map(|it| color(it).unwrap_or(0) as u32);
                    return Ok(Some(Finding::Coloring(colors.collect())));
                }
            }
        }
        Ok(None)
    }
}

impl Engine for Encoding<'_> {
    fn run(
        &mut self,
        graph: &Neighbors,
        work: u64,
        _: &mut Meter<'_>,
    ) -> Result<Option<Finding>, Stopped> {
        let before = self.meter.ticks();
        let finding = self.search(graph, work);
        self.meter.budget().record(Stats::from_counts(self.meter.ticks() - before, 0, 0));
        finding
    }

    fn bytes(&self) -> usize {
        0
    }
}

/// Says that a vertex has a color.
fn variable(vertex: usize, color: usize, palette: usize) -> Literal {
    Literal::of(vertex * palette + color)
}

fn encode(graph: &Neighbors, palette: usize, meter: &mut Meter<'_>) -> Result<Clauses, Stopped> {
    let (has, watch) =
        (|vertex, color| variable(vertex, color, palette), &Watch::new(meter.budget()));
    let mut clauses = Clauses::new((graph.order() + ORDERED).saturating_mul(palette), meter)?;
    for vertex in 0..graph.order() {
        clauses.at_least_one(&Vec::from_iter((0..palette).map(|color| has(vertex, color))));
        watch.step(palette)?;
    }
    let mut cliques = Cliques::new(graph, watch)?;
    cliques.run(graph, graph.items.len() as u64 * palette as u64 * SET_UP, meter)?;
    let fixed = cliques.best.len().min(palette);
    for (own, &vertex) in cliques.best[..fixed].iter().enumerate() {
        for color in 0..palette {
            let literal = has(vertex, color);
            clauses.at_least_one(&[if color == own { literal } else { !literal }]);
        }
        watch.step(palette)?;
    }

    // `appeared` says that one of the vertices up to that rank has that color.
    let appeared = |rank: usize, color| has(graph.order() + rank, color);
    for (rank, vertex) in most_connected(graph, &cliques.best, watch)?.into_iter().enumerate() {
        let earlier = |color| rank.checked_sub(1).map(|before| appeared(before, color));
        for color in fixed..palette {
            let mut clause = vec![!appeared(rank, color), has(vertex, color)];
            clause.extend(earlier(color));
            clauses.at_least_one(&clause);
            if color > fixed {
                let mut clause = vec![!has(vertex, color)];
                clause.extend(earlier(color - 1));
                clauses.at_least_one(&clause);
            }
        }
    }

    cover_edges(graph, watch, |clique| {
        for color in 0..palette {
            let holders = Vec::from_iter(clique.iter().map(|&vertex| has(vertex, color)));
            match holders[..] {
                [a, b] => clauses.at_least_one(&[!a, !b]),
                _ if clique.len() > palette => clauses.at_least_one(&[]),
                _ if clique.len() == palette => clauses.exactly_one(&holders),
                _ => clauses.at_most_one(&holders),
            }
        }
        clauses.hold(meter)?;
        watch.step(palette * clique.len())
    })?;
    Ok(clauses)
}

/// The next few vertices, each with the most neighbors among the clique and those before it.
fn most_connected(
    graph: &Neighbors,
    clique: &[usize],
    watch: &Watch<'_>,
) -> Result<Vec<usize>, Stopped> {
    let (mut links, mut order) = (vec![Some(0); graph.order()], clique.to_vec());
    for next in 0..clique.len() + ORDERED {
        if next == order.len() {
            let unlisted = (0..graph.order()).filter(|&it| links[it].is_some());
            order.extend(unlisted.max_by_key(|&it| (links[it], graph[it].len())));
            watch.step(graph.order())?;
        }
        let Some(&vertex) = order.get(next) else { break };
        links[vertex] = None;
        graph.of_vertex(vertex).for_each(|it| links[it] = links[it].map(|count| count + 1));
    }
    Ok(order.split_off(clique.len()))
}

/// Shows `visit` cliques that have every edge among them.
fn cover_edges(
    graph: &Neighbors,
    watch: &Watch<'_>,
    mut visit: impl FnMut(&[usize]) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    let mut is_covered = vec![false; graph.items.len()];
    let edges = |vertex| graph.range(vertex).map(|at| at as usize).zip(graph.of_vertex(vertex));
    for first in 0..graph.order() {
        for (edge, second) in edges(first) {
            if is_covered[edge] {
                continue;
            }
            let is_first_rarer = graph[first].len() < graph[second].len();
            let (few, many) = if is_first_rarer { (first, second) } else { (second, first) };
            // Each candidate comes with the number of uncovered edges that it would add.
            let mut candidates =
                Vec::from_iter(edges(few).map(|(at, it)| (usize::from(!is_covered[at]), it)));
            let (mut clique, mut next) = (vec![few], Some(many));
            while let Some(vertex) = next {
                watch.step(clique.len() + candidates.len())?;
                for &member in &clique {
                    let both_ways = [graph.edge(member, vertex), graph.edge(vertex, member)];
                    both_ways.into_iter().flatten().for_each(|at| is_covered[at] = true);
                }
                clique.push(vertex);
                candidates.retain_mut(|(gain, other)| {
                    let Some(at) = graph.edge(vertex, *other) else { return false };
                    *gain += usize::from(!is_covered[at]);
                    true
                });
                next = candidates.iter().max().filter(|it| it.0 > 0).map(|it| it.1);
            }
            visit(&clique)?;
        }
    }
    Ok(())
}
