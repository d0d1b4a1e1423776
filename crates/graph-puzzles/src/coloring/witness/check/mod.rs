//! Checking a witness against a graph. It shares nothing with the searches that find one.

mod clauses;
mod sets;

use std::collections::HashSet;
use std::hash::Hash;

use indexmap::IndexSet;
use search_core::{Budget, Limits, Stopped};

use super::{Witness, mycielski};
use crate::AnyGraph;

type Verdict<V> = Result<(), WitnessFlaw<V>>;

/// Why a witness shows nothing about a graph. See [`Witness::verify`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum WitnessFlaw<V> {
    /// The graph doesn't have this vertex.
    #[error("{0:?} is not a vertex of the graph")]
    UnknownVertex(V),
    /// The graph has no edge between these vertices.
    #[error("{0:?} and {1:?} are not neighbors")]
    MissingEdge(V, V),
    /// The witness has this vertex twice.
    #[error("the witness has {0:?} twice")]
    RepeatedVertex(V),
    /// The cycle has an even number of vertices.
    #[error("the cycle is even")]
    EvenCycle,
    /// The witness is [`Witness::Exhausted`]. It may well be true.
    #[error("only another search can check an exhausted one")]
    Uncheckable,
    /// A number in the witness is out of range, or a list has the wrong length.
    #[error("the witness is malformed")]
    Malformed,
    /// This step of the proof, counted from 0, doesn't follow from the earlier ones.
    #[error("step {} of the proof doesn't follow", .0 + 1)]
    WrongStep(usize),
    /// The proof ends before it has ruled out every coloring.
    #[error("the proof doesn't rule out every coloring")]
    Unfinished,
    /// An independent set weighs more than the witness says.
    #[error("an independent set weighs more than the witness says")]
    HeavierSet,
    /// The check met a limit, so the witness may be true or false.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl<V: Clone + Eq + Hash> Witness<V> {
    /// Checks that `graph` needs the witness's [`colors`](Self::colors), whatever the direction of its edges.
    /// [`Witness`] has an example.
    ///
    /// A clique, a cycle or a Mycielski subgraph takes time linear in the edges. A refutation or weights take
    /// about as long as the search that found them. Forged ones can take much longer, so check a stranger's
    /// witness [within limits](Self::verify_within).
    ///
    /// # Errors
    ///
    /// The first thing that is wrong, or [`WitnessFlaw::Uncheckable`] for an exhausted search.
    pub fn verify(&self, graph: impl AnyGraph<Vertex = V>) -> Result<(), WitnessFlaw<V>> {
        self.verify_within(graph, &Limits::new())
    }

    /// Like [`verify`](Self::verify), under limits. One pass over the graph comes before they apply.
    ///
    /// # Errors
    ///
    /// As for [`verify`](Self::verify), or [`WitnessFlaw::Stopped`].
    pub fn verify_within(
        &self,
        graph: impl AnyGraph<Vertex = V>,
        limits: &Limits,
    ) -> Result<(), WitnessFlaw<V>> {
        let budget = Budget::new(limits);
        let meter = &mut budget.meter()?;
        self.check_form()?;
        let (vertices, layers) = match self {
            Self::Clique(vertices) => (vertices, &[][..]),
            Self::Mycielski(cone) => (&cone.vertices, &cone.layers[..]),
            Self::OddCycle(ring) => {
                let subgraph = Subgraph::with_repeats(ring, graph)?;
                return (0..ring.len())
                    .try_for_each(|at| subgraph.require_edge(at, (at + 1) % ring.len()));
            }
            Self::Exhausted(_) => return Err(WitnessFlaw::Uncheckable),
            Self::Refutation(proof) => {
                return clauses::check(proof, &proof.subgraph(graph)?.neighbors, meter);
            }
            Self::Weights(proof) => {
                return sets::check(
                    proof,
                    &Subgraph::new(&proof.vertices, graph)?.neighbors,
                    meter,
                );
            }
        };
        let subgraph = Subgraph::with_repeats(vertices, graph)?;
        mycielski::try_edges(vertices.len(), layers, &mut |a, b| {
            meter.tick(1)?;
            subgraph.require_edge(a, b)
        })
    }

    /// Finds what is wrong whatever the graph is.
    pub(super) fn check_form(&self) -> Verdict<V> {
        match self {
            Self::Clique(vertices) => refuse_repeats(vertices),
            Self::OddCycle(ring) if ring.len() % 2 == 0 => Err(WitnessFlaw::EvenCycle),
            Self::Refutation(proof) if !proof.is_well_formed() => Err(WitnessFlaw::Malformed),
            Self::Weights(proof) if !proof.is_well_formed() => Err(WitnessFlaw::Malformed),
            _ => Ok(()),
        }
    }
}

fn refuse_repeats<V: Clone + Eq + Hash>(vertices: &[V]) -> Verdict<V> {
    let mut seen = HashSet::new();
    let repeated = vertices.iter().find(|&vertex| !seen.insert(vertex));
    repeated.map_or(Ok(()), |vertex| Err(WitnessFlaw::RepeatedVertex(vertex.clone())))
}

/// The edges of a graph among a list of its vertices, without loops.
pub(super) struct Subgraph<'a, V> {
    vertices: &'a [V],
    /// For each place in the list, the number of its vertex among the different ones.
    numbers: Vec<usize>,
    /// By those numbers, in order.
    pub neighbors: Vec<Vec<usize>>,
}

impl<'a, V: Clone + Eq + Hash> Subgraph<'a, V> {
    /// Each vertex's number is its place in the list.
    pub fn new(
        vertices: &'a [V],
        graph: impl AnyGraph<Vertex = V>,
    ) -> Result<Self, WitnessFlaw<V>> {
        refuse_repeats(vertices)?;
        Self::with_repeats(vertices, graph)
    }

    fn with_repeats(
        vertices: &'a [V],
        graph: impl AnyGraph<Vertex = V>,
    ) -> Result<Self, WitnessFlaw<V>> {
        let mut listed = IndexSet::new();
        let numbers = Vec::from_iter(vertices.iter().map(|it| listed.insert_full(it).0));
        let in_graph = Vec::from_iter(graph.vertex_ids().map(|it| listed.get_index_of(&it)));
        let mut is_known = vec![false; listed.len()];
        in_graph.iter().flatten().for_each(|&number| is_known[number] = true);
        if let Some(unknown) = is_known.iter().position(|is_known| !is_known) {
            return Err(WitnessFlaw::UnknownVertex(listed[unknown].clone()));
        }
        let mut neighbors = vec![Vec::new(); listed.len()];
        for (ends, _) in graph.edge_list() {
            if let [Some(a), Some(b)] = ends.map(|it| in_graph[it])
                && a != b
            {
                neighbors[a].push(b);
                neighbors[b].push(a);
            }
        }
        for list in &mut neighbors {
            list.sort_unstable();
            list.dedup();
        }
        Ok(Self { vertices, numbers, neighbors })
    }

    /// Tests whether the vertices at two places of the list are neighbors.
    pub fn require_edge(&self, a: usize, b: usize) -> Verdict<V> {
        let found = self.neighbors[self.numbers[a]].binary_search(&self.numbers[b]);
        found.map(drop).map_err(|_| {
            WitnessFlaw::MissingEdge(self.vertices[a].clone(), self.vertices[b].clone())
        })
    }
}
