//! Coloring as clauses, with a variable for each vertex and color.
//!
//! The edges are covered by cliques, and each clique gets an at-most-one constraint for each color.
//! To break the symmetry between colors, a large clique takes the first ones, and the others must
//! make their first appearance in order. A [`Refutation`] describes the same formula to its checker.

use search_core::learn::{Clauses, Literal, Proof, Verdict};
use search_core::{Budget, Meter, Stats, Stopped};

use super::Options;
use super::engine::{Engine, Finding};
use super::subgraphs::cliques::large_clique;
use super::subgraphs::cover::cover_edges;
use crate::coloring::witness::Additions;
use crate::coloring::{Refutation, Witness};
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
    seed: u64,
    /// Only if the proof is logged.
    additions: Option<Additions>,
    /// The search ticks this one, so that its memory stays held between turns.
    meter: Meter<'a>,
}

impl<'a> Encoding<'a> {
    pub fn new(palette: usize, options: Options, budget: &'a Budget) -> Result<Self, Stopped> {
        let additions = options.is_logged.then(Additions::default);
        Ok(Self {
            palette,
            clauses: None,
            credit: 0,
            seed: options.seed,
            additions,
            meter: budget.meter()?,
        })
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
                let (mut clauses, additions) = match encode(graph, palette, meter)? {
                    Ok(encoded) => encoded,
                    Err(clique) => return Ok(Some(Finding::Bound(Witness::Clique(clique)))),
                };
                if let Some(kept) = &mut self.additions {
                    (*kept, clauses.proof) = (additions, Some(Proof::default()));
                }
                // Without a seed it follows the graph's own order, which often has structure.
                if self.seed != 0 {
                    clauses.shuffle(self.seed);
                }
                self.clauses.insert(clauses)
            }
        };
        while ASSIGNMENT * clauses.assignments() < self.credit {
            match clauses.resume(SLICE, meter)? {
                Verdict::Unknown => {}
                Verdict::Unsatisfiable => {
                    let logged = self.additions.take().zip(clauses.proof.take());
                    let witness =
                        logged.map_or(Witness::Exhausted(palette), |(additions, proof)| {
                            let (vertices, steps) =
                                (Vec::from_iter(0..graph.order()), steps(&proof).collect());
                            Witness::Refutation(Refutation {
                                too_few: palette,
                                vertices,
                                additions,
                                steps,
                            })
                        });
                    return Ok(Some(Finding::Bound(witness)));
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

/// A proof in the form that a [`Refutation`] has.
#[expect(clippy::cast_possible_wrap, reason = "the kernel has fewer than 2³¹ variables")]
fn steps(proof: &Proof) -> impl Iterator<Item = i32> {
    let signed =
        |number: usize, is_negative| if is_negative { -(number as i32) } else { number as i32 };
    proof.steps().flat_map(move |(clause, is_deleted)| {
        let literals = clause.iter().map(move |it| signed(it.variable() + 1, !it.is_positive()));
        std::iter::once(signed(clause.len(), is_deleted)).chain(literals)
    })
}

/// The clauses, or a clique that has more vertices than there are colors.
type Encoded = Result<(Clauses, Additions), Vec<usize>>;

fn encode(graph: &Neighbors, palette: usize, meter: &mut Meter<'_>) -> Result<Encoded, Stopped> {
    let (has, watch) =
        (|vertex, color| variable(vertex, color, palette), &Watch::new(meter.budget()));
    let mut clauses = Clauses::new((graph.order() + ORDERED).saturating_mul(palette), meter)?;
    for vertex in 0..graph.order() {
        clauses.at_least_one(&Vec::from_iter((0..palette).map(|color| has(vertex, color))));
        watch.step(palette)?;
    }
    let clique = large_clique(graph, graph.items.len() as u64 * palette as u64 * SET_UP, meter)?;
    let fixed = clique.len();
    if fixed > palette {
        return Ok(Err(clique));
    }
    for (own, &vertex) in clique.iter().enumerate() {
        for color in 0..palette {
            let literal = has(vertex, color);
            clauses.at_least_one(&[if color == own { literal } else { !literal }]);
        }
        watch.step(palette)?;
    }

    // `appeared` says that one of the vertices up to that rank has that color.
    let appeared = |rank: usize, color| has(graph.order() + rank, color);
    let ordered = most_connected(graph, &clique, watch)?;
    for (rank, &vertex) in ordered.iter().enumerate() {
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

    let mut full_cliques = Vec::new();
    cover_edges(graph, watch, |clique| {
        full_cliques.extend((clique.len() >= palette).then(|| clique.to_vec()));
        for color in 0..palette {
            let holders = Vec::from_iter(clique.iter().map(|&vertex| has(vertex, color)));
            match holders[..] {
                [a, b] => clauses.at_least_one(&[!a, !b]),
                _ if clique.len() == palette => clauses.exactly_one(&holders),
                _ => clauses.at_most_one(&holders),
            }
        }
        clauses.hold(meter)?;
        watch.step(palette * clique.len())
    })?;
    if let Some(larger) = full_cliques.iter().find(|it| it.len() > palette) {
        return Ok(Err(larger.clone()));
    }
    Ok(Ok((clauses, Additions { fixed: clique, ordered, full_cliques })))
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
