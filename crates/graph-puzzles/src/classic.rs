//! Well-known graphs, for petgraph. Each takes time in proportion to its size.
//!
//! ```
//! use graph_puzzles::classic;
//!
//! let queens = classic::queens(5, 5)?;
//! assert_eq!((queens.node_count(), queens.edge_count()), (25, 160));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use petgraph::graph::UnGraph;
use search_core::TooLarge;

const MAX_SIZE: usize = 100_000_000;

/// The graph in which every two of `order` vertices are joined.
///
/// # Errors
///
/// Above a hundred million vertices or edges.
pub fn complete(order: usize) -> Result<UnGraph<(), ()>, TooLarge> {
    build(order, pairs_among(order), (0..order).flat_map(|b| (0..b).map(move |a| (a, b))))
}

/// A ring of `order` vertices and as many edges: a loop for 1, and two parallel edges for 2.
///
/// # Errors
///
/// As for [`complete`].
pub fn cycle(order: usize) -> Result<UnGraph<(), ()>, TooLarge> {
    build(order, order, (0..order).map(|vertex| (vertex, (vertex + 1) % order)))
}

/// The squares of a board, row by row, each joined to those beside, above and below it.
///
/// # Errors
///
/// As for [`complete`].
pub fn grid(rows: usize, columns: usize) -> Result<UnGraph<(), ()>, TooLarge> {
    board(rows, columns, &[(0, 1), (1, 0)], 1)
}

/// The squares of a board, row by row, each joined to those that a queen on it attacks.
///
/// # Errors
///
/// As for [`complete`].
pub fn queens(rows: usize, columns: usize) -> Result<UnGraph<(), ()>, TooLarge> {
    board(rows, columns, &[(0, 1), (1, 0), (1, 1), (1, -1)], rows.max(columns))
}

/// Mycielski's graph that has no triangle and yet needs that many `colors`. 3 gives the 5-cycle, and
/// 4 the Grötzsch graph, which DIMACS calls `myciel3`.
///
/// # Errors
///
/// As for [`complete`].
pub fn mycielski(colors: usize) -> Result<UnGraph<(), ()>, TooLarge> {
    if colors < 2 {
        return complete(colors);
    }
    (2..colors).try_fold((2, 1), |(order, size), _| {
        check(2 * order + 1, 3 * size + order).map(|()| (2 * order + 1, 3 * size + order))
    })?;
    let (mut order, mut edges) = (2, vec![(0, 1)]);
    for _ in 2..colors {
        let to_shadows =
            Vec::from_iter(edges.iter().flat_map(|&(a, b)| [(a, order + b), (b, order + a)]));
        edges.extend(
            to_shadows.into_iter().chain((order..2 * order).map(|shadow| (shadow, 2 * order))),
        );
        order = 2 * order + 1;
    }
    build(order, edges.len(), edges)
}

/// The Petersen graph: a pentagon on the vertices 0 to 4, joined to a pentagram on 5 to 9.
pub fn petersen() -> UnGraph<(), ()> {
    UnGraph::from_edges(
        (0..5).flat_map(|i| [(i, (i + 1) % 5), (i, 5 + i), (5 + i, 5 + (i + 2) % 5)]),
    )
}

/// The four parts of Königsberg and their seven bridges, as in Euler's day.
pub fn konigsberg() -> UnGraph<&'static str, ()> {
    let mut city = UnGraph::default();
    let [island, north, south, east] =
        ["island", "north", "south", "east"].map(|it| city.add_node(it));
    city.extend_with_edges([(island, north), (island, north), (island, south), (island, south)]);
    city.extend_with_edges([(east, island), (east, north), (east, south)]);
    city
}

fn pairs_among(count: usize) -> usize {
    count.saturating_mul(count.saturating_sub(1)) / 2
}

/// Joins the squares that are up to `reach` steps apart in one of the `directions`.
fn board(
    rows: usize,
    columns: usize,
    directions: &[(usize, isize)],
    reach: usize,
) -> Result<UnGraph<(), ()>, TooLarge> {
    let order = rows.saturating_mul(columns);
    check(order, 0)?;
    let moves = || {
        let distances = 1..=reach.min(order);
        distances.flat_map(|far| {
            directions
                .iter()
                .map(move |&(down, across)| (far * down, far * across.unsigned_abs(), across < 0))
        })
    };
    let mut size = 0;
    for (down, across, _) in moves() {
        size += rows.saturating_sub(down) * columns.saturating_sub(across);
        check(order, size)?;
    }
    let edges = moves().flat_map(|(down, across, is_leftward)| {
        let corners = (0..rows.saturating_sub(down)).flat_map(move |row| {
            (0..columns.saturating_sub(across)).map(move |column| row * columns + column)
        });
        let (above, below) = if is_leftward { (across, 0) } else { (0, across) };
        corners.map(move |corner| (corner + above, corner + down * columns + below))
    });
    build(order, size, edges)
}

fn check(order: usize, size: usize) -> Result<(), TooLarge> {
    TooLarge::check("the number of vertices", order, MAX_SIZE)?;
    TooLarge::check("the number of edges", size, MAX_SIZE)
}

fn build(
    order: usize,
    size: usize,
    edges: impl IntoIterator<Item = (usize, usize)>,
) -> Result<UnGraph<(), ()>, TooLarge> {
    check(order, size)?;
    let mut graph = UnGraph::with_capacity(order, size);
    for _ in 0..order {
        graph.add_node(());
    }
    graph.extend_with_edges(edges.into_iter().map(|(a, b)| (a as u32, b as u32)));
    Ok(graph)
}
