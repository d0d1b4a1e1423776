//! Simple undirected graphs, which is how everything about coloring sees a graph.

use super::compact::Compact;
use super::lists::Lists;
use super::pace::Pace;

/// Each vertex's neighbors, in order and without repeats.
pub(crate) type Neighbors = Lists<u32>;

/// A part of at least this share of the vertices pays for a table with an entry for each of them.
const SHARE_FOR_TABLE: usize = 64;
/// About the steps of a binary search, where a look into a table is one.
const SEARCH_STEPS: usize = 8;

impl Neighbors {
    /// Ignores direction, loops and repeated edges.
    pub fn of<P: Pace>(graph: &Compact, pace: &P) -> Result<Self, P::Stop> {
        let both_ways = |_, a, b| ((a, b as u32), Some((b, a as u32)));
        let mut lists = Self::of_edges(graph.order, &graph.ends, both_ways, pace)?;
        let (mut seen_from, mut kept) = (vec![usize::MAX; graph.order], 0);
        for vertex in 0..graph.order {
            let listed = lists.range(vertex);
            pace.step(1 + listed.len())?;
            let start = kept;
            seen_from[vertex] = vertex;
            for at in listed {
                let neighbor = lists.items[at as usize];
                let last_seen = std::mem::replace(&mut seen_from[neighbor as usize], vertex);
                lists.items[kept] = neighbor;
                kept += usize::from(last_seen != vertex);
            }
            lists.items[start..kept].sort_unstable();
            lists.starts[vertex] = start as u32;
        }
        lists.starts[graph.order] = kept as u32;
        lists.items.truncate(kept);
        Ok(lists)
    }

    /// Like [`of`](Self::of), but `None` for a graph with a loop.
    pub fn unless_looped<P: Pace>(graph: &Compact, pace: &P) -> Result<Option<Self>, P::Stop> {
        graph.first_loop().is_none().then(|| Self::of(graph, pace)).transpose()
    }

    /// The number of edges.
    pub fn size(&self) -> usize {
        self.items.len() / 2
    }

    /// Where `to` is in `items`, as a neighbor of `from`.
    #[inline]
    pub fn edge(&self, from: usize, to: usize) -> Option<usize> {
        Some(self.starts[from] as usize + self[from].binary_search(&(to as u32)).ok()?)
    }

    #[inline]
    pub fn are_joined(&self, a: usize, b: usize) -> bool {
        self.edge(a, b).is_some()
    }

    #[inline]
    pub fn of_vertex(&self, vertex: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self[vertex].iter().map(|&neighbor| neighbor as usize)
    }

    /// The other vertices that aren't neighbors of this one.
    pub fn strangers(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let mut neighbors = self.of_vertex(vertex).peekable();
        (0..self.order()).filter(move |&it| neighbors.next_if_eq(&it).is_none() && it != vertex)
    }

    /// The graph that has just the edges that this one lacks.
    pub fn complement<P: Pace>(&self, pace: &P) -> Result<Self, P::Stop> {
        Self::by_vertex(self.order(), |vertex, list| {
            list.extend(self.strangers(vertex).map(|it| it as u32));
            pace.step(self.order())
        })
    }

    /// The graph among these vertices, which must be in order. The time is about that of their own
    /// edges, even if one of them is a hub of the whole graph.
    pub fn induced<P: Pace>(&self, vertices: &[usize], pace: &P) -> Result<Self, P::Stop> {
        let table = (vertices.len() >= self.order() / SHARE_FOR_TABLE).then(|| {
            let mut places = vec![u32::MAX; self.order()];
            (0..).zip(vertices).for_each(|(place, &vertex)| places[vertex] = place);
            places
        });
        Self::by_vertex(vertices.len(), |place, list| {
            let (vertex, neighbors) = (vertices[place], self.of_vertex(vertices[place]));
            pace.step(1 + neighbors.len().min(SEARCH_STEPS * vertices.len()))?;
            if neighbors.len() > SEARCH_STEPS * vertices.len() {
                let joined = (0..).zip(vertices).filter(|(_, it)| self.are_joined(vertex, **it));
                list.extend(joined.map(|(place, _)| place));
            } else if let Some(places) = &table {
                list.extend(neighbors.map(|it| places[it]).filter(|&place| place != u32::MAX));
            } else {
                let places = neighbors.filter_map(|it| vertices.binary_search(&it).ok());
                list.extend(places.map(|place| place as u32));
            }
            Ok(())
        })
    }

    /// The vertices that `start` reaches through those that aren't taken. It takes them.
    pub fn flood<P: Pace>(
        &self,
        start: usize,
        is_taken: &mut [bool],
        pace: &P,
    ) -> Result<Vec<usize>, P::Stop> {
        is_taken[start] = true;
        let (mut reached, mut next) = (vec![start], 0);
        while let Some(&vertex) = reached.get(next) {
            pace.step(1 + self[vertex].len())?;
            let take = |&it: &usize| !std::mem::replace(&mut is_taken[it], true);
            reached.extend(self.of_vertex(vertex).filter(take));
            next += 1;
        }
        Ok(reached)
    }
}
