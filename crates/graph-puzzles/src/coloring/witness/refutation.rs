//! A logged refutation, the formula that it refutes, and their export.

use std::fmt::{self, Write};
use std::hash::Hash;
use std::sync::Arc;

use super::WitnessFlaw;
use super::check::Subgraph;
use crate::AnyGraph;

/// A proof, clause by clause, that a subgraph can't be colored with k colors.
/// [`Solver::evidence`](crate::coloring::Solver::evidence) asks for it.
///
/// The variable 1 + vk + c says that the subgraph's vertex v has the color c, with both counted from 0.
/// The formula says that every vertex has a color and that neighbors differ. It adds three things that
/// lose no generality:
///
/// - The vertices of one clique have the first colors.
/// - The other colors first appear in order along a list of vertices. With n vertices, the variable
///   1 + (n + r)k + c says that the color c has appeared by place r of that list.
/// - Every color appears in certain cliques of k vertices.
///
/// Each clause of the proof follows from the formula and the earlier clauses by unit propagation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Refutation<V> {
    pub(in crate::coloring) too_few: usize,
    pub(in crate::coloring) vertices: Vec<V>,
    pub(in crate::coloring) additions: Additions,
    /// Each step is the length of its clause, negated for a deletion, and then the literals.
    pub(in crate::coloring) steps: Arc<[i32]>,
}

/// What the formula adds to the rules of coloring, by positions in the subgraph.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(in crate::coloring) struct Additions {
    pub fixed: Vec<usize>,
    pub ordered: Vec<usize>,
    pub full_cliques: Vec<Vec<usize>>,
}

impl<V> Refutation<V> {
    /// The proof in the DRAT format, which the checkers of the SAT competitions read.
    /// [`to_cnf`](Self::to_cnf) gives the formula.
    pub fn to_drat(&self) -> String {
        let mut text = String::new();
        for (clause, is_deleted) in self.steps().flatten() {
            text += if is_deleted { "d " } else { "" };
            _ = write_clause(&mut text, clause);
        }
        text + "0\n"
    }

    /// Each clause, with `true` if it is deleted. `None` stands for a step that is cut short.
    pub(super) fn steps(&self) -> impl Iterator<Item = Option<(&[i32], bool)>> {
        let mut rest = &self.steps[..];
        std::iter::from_fn(move || {
            let length = *rest.split_off_first()?;
            Some(rest.split_off(..length.unsigned_abs() as usize).map(|it| (it, length < 0)))
        })
    }

    pub(super) fn variables(&self) -> usize {
        (self.vertices.len() + self.additions.ordered.len()).saturating_mul(self.too_few)
    }

    pub(super) fn is_well_formed(&self) -> bool {
        let (Additions { fixed, ordered, full_cliques }, order) =
            (&self.additions, self.vertices.len());
        let is_literal = |it: &i32| (1..=self.variables()).contains(&(it.unsigned_abs() as usize));
        (1..order).contains(&self.too_few)
            && i32::try_from(self.variables()).is_ok()
            && fixed.len() <= self.too_few
            && full_cliques.iter().all(|clique| clique.len() == self.too_few)
            && full_cliques.iter().chain([fixed, ordered]).flatten().all(|&it| it < order)
            && self.steps().all(|step| step.is_some_and(|it| it.0.iter().all(is_literal)))
    }

    #[expect(clippy::cast_possible_wrap, reason = "a well-formed refutation has few enough")]
    fn variable(&self, vertex: usize, color: usize) -> i32 {
        (1 + vertex * self.too_few + color) as i32
    }

    /// Shows `visit` each clause of the formula, apart from those for the edges.
    pub(super) fn try_clauses<E>(
        &self,
        mut visit: impl FnMut(&[i32]) -> Result<(), E>,
    ) -> Result<(), E> {
        let Additions { fixed, ordered, full_cliques } = &self.additions;
        let (has, palette) = (|vertex, color| self.variable(vertex, color), 0..self.too_few);
        for vertex in 0..self.vertices.len() {
            visit(&Vec::from_iter(palette.clone().map(|color| has(vertex, color))))?;
        }
        for color in palette {
            for (own, &vertex) in fixed.iter().enumerate() {
                visit(&[if color == own { has(vertex, color) } else { -has(vertex, color) }])?;
            }
            for clique in full_cliques {
                visit(&Vec::from_iter(clique.iter().map(|&vertex| has(vertex, color))))?;
            }
            let appeared = |place: usize, color| has(self.vertices.len() + place, color);
            for (place, &vertex) in ordered.iter().enumerate().filter(|_| color >= fixed.len()) {
                let earlier =
                    |color| Vec::from_iter(place.checked_sub(1).map(|it| appeared(it, color)));
                visit(
                    &[vec![-appeared(place, color), has(vertex, color)], earlier(color)].concat(),
                )?;
                if color > fixed.len() {
                    visit(&[vec![-has(vertex, color)], earlier(color - 1)].concat())?;
                }
            }
        }
        Ok(())
    }
}

impl<V: Clone + Eq + Hash> Refutation<V> {
    /// The formula for `graph` in the DIMACS CNF format, with a clause for each edge and color.
    ///
    /// # Errors
    ///
    /// If the graph lacks one of the subgraph's vertices, or an edge of one of its cliques.
    pub fn to_cnf(&self, graph: impl AnyGraph<Vertex = V>) -> Result<String, WitnessFlaw<V>> {
        let (subgraph, mut text) = (self.subgraph(graph)?, String::new());
        _ = self.try_clauses(|clause| write_clause(&mut text, clause));
        for (a, neighbors) in subgraph.neighbors.iter().enumerate() {
            for &b in neighbors.iter().filter(|&&b| a < b) {
                for color in 0..self.too_few {
                    _ = write_clause(&mut text, &[a, b].map(|it| -self.variable(it, color)));
                }
            }
        }
        Ok(format!("p cnf {} {}\n{text}", self.variables(), text.lines().count()))
    }

    /// The subgraph, if it has the cliques that the formula relies on.
    pub(super) fn subgraph(
        &self,
        graph: impl AnyGraph<Vertex = V>,
    ) -> Result<Subgraph<'_, V>, WitnessFlaw<V>> {
        if !self.is_well_formed() {
            return Err(WitnessFlaw::Malformed);
        }
        let subgraph = Subgraph::new(&self.vertices, graph)?;
        for clique in self.additions.full_cliques.iter().chain([&self.additions.fixed]) {
            for (rank, &b) in clique.iter().enumerate() {
                clique[..rank].iter().try_for_each(|&a| subgraph.require_edge(a, b))?;
            }
        }
        Ok(subgraph)
    }
}

fn write_clause(text: &mut String, clause: &[i32]) -> fmt::Result {
    clause.iter().try_for_each(|literal| write!(text, "{literal} "))?;
    text.write_str("0\n")
}
