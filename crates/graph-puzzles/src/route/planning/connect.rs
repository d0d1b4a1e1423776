//! Whether one walk can have all required edges, and the optional edges that join them into one piece.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use petgraph::unionfind::UnionFind;

use crate::graph::compact::Compact;
use crate::route::streets::{NONE, Paths, Streets};

/// The strong components of a network, and the way of a walk through them.
pub(in crate::route) struct Itinerary {
    /// For each vertex, its component. Edges only lead to later ones. The free ends have none.
    components: Vec<u32>,
    /// The optional edges that lead from one component with required edges to the next.
    pub bridges: Vec<usize>,
    /// Where a walk can start and end.
    pub ends: [u32; 2],
}

impl Itinerary {
    /// `stops` are the ends of the required edges. They or the `ends` name some vertex.
    ///
    /// # Errors
    ///
    /// Two vertices such that a walk would have to get from the first to the second, and can't.
    pub fn new(
        graph: &Compact,
        streets: &Streets,
        mut stops: Vec<[u32; 2]>,
        ends: [Option<u32>; 2],
        is_closed: bool,
    ) -> Result<Self, [u32; 2]> {
        let components = components(graph);
        stops.sort_by_key(|stop| stop.map(|it| components[it as usize]));
        let [start, end] = ends.map(|end| end.map(|it| [it; 2]));
        let stops = || start.iter().chain(&stops).chain(&end);
        let first = stops().next().map_or(0, |it| it[0]);
        let (mut at, mut bridges, mut paths) = (first, Vec::new(), None);
        for &[from, to] in stops().chain(is_closed.then_some(&[first; 2])) {
            let last = components[from as usize];
            if components[at as usize] != last {
                let paths = paths.get_or_insert_with(|| Paths::new(streets));
                let is_on_the_way =
                    |vertex: u32| components.get(vertex as usize).is_some_and(|&it| it <= last);
                if !graph.is_directed
                    || !paths
                        .search([at], from, |_, exit| !exit.is_backward() && is_on_the_way(exit.to))
                {
                    return Err([at, from]);
                }
                bridges.extend(paths.back_from(from));
            }
            at = to;
        }
        Ok(Self { components, bridges, ends: [first, at] })
    }

    /// Whether two vertices are in one strong component.
    pub fn is_round_trip(&self, [a, b]: [u32; 2]) -> bool {
        self.components
            .get(a as usize)
            .is_some_and(|it| Some(it) == self.components.get(b as usize))
    }

    /// Adds passes that join the pieces within each component, along a minimum spanning tree of the shortest paths
    /// between them (Mehlhorn). The `ends` count as pieces.
    pub fn join_pieces(&self, streets: &Streets, ends: &[u32], passes: &mut [u32]) {
        let (mut pieces, mut paths) = (pieces(streets, passes), Paths::new(streets));
        let used = streets.ends.iter().zip(&*passes).filter(|it| *it.1 > 0).flat_map(|it| *it.0);
        paths.search(used.chain(ends.iter().copied()), NONE, |from, exit| {
            self.is_round_trip([from, exit.to])
        });
        let mut crossings = Vec::new();
        for (edge, &ends) in streets.ends.iter().enumerate().filter(|it| self.is_round_trip(*it.1))
        {
            let [(near, _, a), (far, _, b)] = ends.map(|it| paths.reached[it as usize]);
            crossings.extend((a != b).then(|| (near + streets.costs[edge] + far, edge, a, b)));
        }
        crossings.sort_unstable();
        for (_, edge, ..) in crossings.into_iter().filter(|&(.., a, b)| pieces.union(a, b)) {
            passes[edge] = 1;
            for end in streets.ends[edge] {
                // The rest of a path is there already, once it meets an earlier one.
                _ = paths.back_from(end).find(|&edge| std::mem::replace(&mut passes[edge], 1) > 0);
            }
        }
    }

    /// Adds passes that cancel each `surplus` within its component. In a round, all vertices of the more common
    /// sign hand theirs to the nearest of the other sign, so each round at least halves their number.
    pub fn balance_roughly(&self, streets: &Streets, surplus: &mut [i64], passes: &mut [u32]) {
        while surplus.iter().any(|&it| it != 0) {
            let sign = if surplus.iter().map(|it| it.signum()).sum::<i64>() > 0 { 1 } else { -1 };
            let mut is_reached = Vec::from_iter(surplus.iter().map(|it| it * sign < 0));
            let roots = (0..).zip(&is_reached).filter(|it| *it.1).map(|(root, _)| (root, root, 0));
            let (mut forest, mut next) = (Vec::from_iter(roots), 0);
            while let Some(&(vertex, ..)) = forest.get(next) {
                for exit in streets.exits[vertex as usize]
                    .iter()
                    .filter(|it| it.is_backward() == (sign > 0))
                {
                    if !is_reached[exit.to as usize] && self.is_round_trip([vertex, exit.to]) {
                        is_reached[exit.to as usize] = true;
                        forest.push((exit.to, vertex, exit.edge()));
                    }
                }
                next += 1;
            }
            for (child, parent, edge) in forest.into_iter().rev().take_while(|it| it.0 != it.1) {
                let amount = std::mem::take(&mut surplus[child as usize]);
                surplus[parent as usize] += amount;
                passes[edge] += amount.unsigned_abs() as u32;
            }
        }
    }
}

/// The sets of vertices that these passes join.
pub(in crate::route) fn pieces(streets: &Streets, passes: &[u32]) -> UnionFind<u32> {
    let mut pieces = UnionFind::new(streets.order());
    streets
        .ends
        .iter()
        .zip(passes)
        .filter(|it| *it.1 > 0)
        .for_each(|(&[a, b], _)| _ = pieces.union(a, b));
    pieces
}

fn components(graph: &Compact) -> Vec<u32> {
    if !graph.is_directed {
        let mut sets = UnionFind::new(graph.order);
        graph.ends.iter().for_each(|&[a, b]| _ = sets.union(a, b));
        return sets.into_labeling();
    }
    let mut copy = DiGraph::<(), ()>::with_capacity(graph.order, graph.ends.len());
    (0..graph.order).for_each(|_| _ = copy.add_node(()));
    copy.extend_with_edges(graph.ends.iter().map(|&[a, b]| (a, b)));
    let mut components = vec![0; graph.order];
    for (number, members) in (0..).zip(kosaraju_scc(&copy).into_iter().rev()) {
        members.into_iter().for_each(|it| components[it.index()] = number);
    }
    components
}
