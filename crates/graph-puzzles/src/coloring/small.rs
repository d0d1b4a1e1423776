//! The chromatic number of a graph whose vertices fit in a machine word, by DSATUR backtracking. It allocates
//! nothing, and gives up on a hard graph.

use search_core::internal::bits;

use crate::AnyGraph;

const MOST_VERTICES: usize = 32;
const MOST_NODES: u32 = 2000;

type Set = u32;

pub(super) struct SmallGraph {
    all: Set,
    neighbors: [Set; MOST_VERTICES],
    /// For each color, the vertices that are next to it.
    barred: [Set; MOST_VERTICES],
    pub colors: [u32; MOST_VERTICES],
    nodes_left: u32,
}

impl SmallGraph {
    /// `None` for a larger graph, or one with a loop.
    #[inline]
    pub fn of(graph: impl AnyGraph) -> Option<Self> {
        let order = graph.order_up_to(MOST_VERTICES)?;
        if graph.size_hint() > 4 * MOST_VERTICES * MOST_VERTICES {
            return None;
        }
        let (mut neighbors, mut has_loop) = ([0; MOST_VERTICES], false);
        for ([a, b], _) in graph.edge_list() {
            neighbors[a % MOST_VERTICES] |= 1 << b;
            neighbors[b % MOST_VERTICES] |= 1 << a;
            has_loop |= a == b;
        }
        let (all, barred, colors) =
            (bits::first(order) as Set, [0; MOST_VERTICES], [0; MOST_VERTICES]);
        (!has_loop).then_some(Self { all, neighbors, barred, colors, nodes_left: MOST_NODES })
    }

    /// A greedy clique. It gets the first colors.
    pub fn clique(&mut self) -> Set {
        let (mut clique, mut candidates, mut color) = (0, self.all, 0);
        while candidates != 0 {
            let keys = bits::ones(candidates)
                .map(|it| (self.neighbors[it] & candidates).count_ones() << 8 | it as u32);
            let vertex = keys.fold(0, u32::max) as usize % MOST_VERTICES;
            (self.colors[vertex], self.barred[color]) = (color as u32, self.neighbors[vertex]);
            (clique, candidates, color) =
                (clique | 1 << vertex, candidates & self.neighbors[vertex], color + 1);
        }
        clique
    }

    /// Whether the colors of the [`clique`](Self::clique) extend to all vertices, or `None` if that is hard to tell.
    pub fn is_colorable(&mut self, clique: Set, palette: usize) -> Option<bool> {
        self.extend(self.all & !clique, clique.count_ones() as usize, palette)
    }

    fn extend(&mut self, uncolored: Set, used: usize, palette: usize) -> Option<bool> {
        if uncolored == 0 {
            return Some(true);
        }
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        // The vertices that are free of more than none, one and two of the colors in use.
        let free = self.barred[..used].iter().fold([0; 3], |[one, two, three], barred| {
            [one | !barred, two | one & !barred, three | two & !barred]
        });
        let urgent = free.into_iter().map(|it| uncolored & !it).find(|&it| it != 0);
        let vertex = urgent.unwrap_or(uncolored).trailing_zeros() as usize;
        for color in 0..palette.min(used + 1) {
            let before = self.barred[color];
            if before >> vertex & 1 == 0 {
                (self.colors[vertex], self.barred[color]) =
                    (color as u32, before | self.neighbors[vertex]);
                if self.extend(uncolored ^ 1 << vertex, used.max(color + 1), palette)? {
                    return Some(true);
                }
                self.barred[color] = before;
            }
        }
        Some(false)
    }

    pub fn chromatic_number(&mut self) -> Option<usize> {
        let clique = self.clique();
        let mut palette = clique.count_ones() as usize;
        while !self.is_colorable(clique, palette)? {
            palette += 1;
        }
        Some(palette)
    }
}
