//! Reduces a [`Puzzle`] to a plain graph, for the engines of [`solve`](crate::coloring::solve).
//!
//! A clique is added, with an *anchor* vertex for each color that is given or forbidden somewhere.
//! A vertex with a given color is merged into that color's anchor. Any other vertex is joined to
//! the anchors of the colors that it may not take. The remaining colors need no anchor, so the
//! engines may still treat them as interchangeable.

use rustc_hash::FxHashSet;
use search_core::{Budget, Stopped, Unsolved};

use crate::coloring::completion::Outcome;
use crate::coloring::completion::puzzle::Puzzle;
use crate::coloring::{Witness, exact};
use crate::graph::compact::Compact;
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Pace, Watch};

/// The anchors may bring this many edges, or as many as the graph has.
const ADDED_EDGES: usize = 1 << 21;
/// For an edge in the list of edges, and from both ends in the lists of neighbors.
const BYTES_PER_EDGE: usize = 16;

/// Solves a puzzle that has no loop, clash or empty list. It ignores capacities. `None` if it needs too
/// many anchors, or more effort.
pub(in crate::coloring::completion) fn solve<V>(
    puzzle: &Puzzle<V>,
    options: exact::Options,
    budget: &Budget,
) -> Result<Option<Outcome>, Stopped> {
    let (order, watch) = (puzzle.order(), &Watch::new(budget));
    let colors = useful_colors(puzzle, watch)?;
    let is_limited = |&it: &usize| (2..puzzle.palette).contains(&puzzle.list_length(it));
    let limited = Vec::from_iter((0..order).filter(is_limited));
    let room = ADDED_EDGES.max(puzzle.graph.size());
    if limited.len().saturating_mul(colors.len()) > room {
        return Ok(None);
    }
    let mut given = Vec::from_iter((0..order).filter_map(|it| puzzle.given(it)));
    given.sort_unstable();
    let (anchored, free): (Vec<usize>, Vec<usize>) = colors.iter().partition(|&&color| {
        given.binary_search(&color).is_ok() || limited.iter().any(|&it| !puzzle.allows(it, color))
    });
    let added = anchored.len().saturating_mul(limited.len() + anchored.len() / 2);
    if added > room {
        return Ok(None);
    }

    let mut tables = budget.meter()?;
    let extended = if anchored.is_empty() {
        None
    } else {
        tables.hold((added + puzzle.graph.size()).saturating_mul(BYTES_PER_EDGE))?;
        Some(with_anchors(puzzle, &anchored, &limited, watch)?)
    };
    let graph = extended.as_ref().unwrap_or(&puzzle.graph);
    let found = match exact::decide(graph, colors.len(), None, options, budget) {
        Ok(found) => found,
        Err(Unsolved::Stopped(Stopped::Attempts)) => return Ok(None),
        Err(Unsolved::Stopped(why)) => return Err(why),
        Err(Unsolved::Impossible(witness)) => {
            let avoids_anchors = extended.is_none()
                || matches!(&witness, Witness::Clique(it) if it.iter().all(|&it| it < order));
            let is_telling = avoids_anchors && witness.colors() > puzzle.palette;
            return Ok(Some(Outcome::Impossible(is_telling.then_some(witness))));
        }
    };

    // The anchors say which color is which. The rest get the free ones in order.
    let mut renamed = vec![None; colors.len()];
    for (&found, &color) in found[order..].iter().zip(&anchored) {
        renamed[found as usize] = Some(color);
    }
    let unnamed = renamed.iter_mut().filter(|name| name.is_none());
    unnamed.zip(free).for_each(|(name, color)| *name = Some(color));
    let color = |vertex| puzzle.given(vertex).or(renamed[found[vertex] as usize]);
    Ok(Some(Outcome::Solved((0..order).filter_map(color).collect())))
}

/// Enough colors for a solution if there is one, in order. They are at most as many as the vertices
/// and edges call for, however large the palette is.
fn useful_colors<V>(puzzle: &Puzzle<V>, watch: &Watch<'_>) -> Result<Vec<usize>, Stopped> {
    let mut colors = FxHashSet::default();
    for vertex in 0..puzzle.order() {
        let length = puzzle.useful_length(vertex);
        watch.step(1 + length)?;
        colors.extend((0..length).map(|place| puzzle.listed(vertex, place)));
    }
    let mut colors = Vec::from_iter(colors);
    colors.sort_unstable();
    Ok(colors)
}

/// The anchors come after the puzzle's vertices, in the order of their colors.
fn with_anchors<V>(
    puzzle: &Puzzle<V>,
    anchored: &[usize],
    limited: &[usize],
    watch: &Watch<'_>,
) -> Result<Neighbors, Stopped> {
    let order = puzzle.order();
    let anchor = |color| order + anchored.partition_point(|&it| it < color);
    let stand_ins = Vec::from_iter((0..order).map(|it| puzzle.given(it).map_or(it, anchor) as u32));
    let mut ends = Vec::new();
    for vertex in 0..order {
        watch.step(1 + puzzle.graph[vertex].len())?;
        let later = puzzle.graph.of_vertex(vertex).filter(|&other| other > vertex);
        ends.extend(later.map(|other| [stand_ins[vertex], stand_ins[other]]));
    }
    for (anchor, &color) in (order..).zip(anchored) {
        watch.step(anchored.len() + limited.len())?;
        let barred = limited.iter().copied().filter(|&it| !puzzle.allows(it, color));
        ends.extend(barred.chain(order..anchor).map(|other| [other as u32, anchor as u32]));
    }
    Neighbors::of(&Compact { order: order + anchored.len(), ends, is_directed: false }, watch)
}
