mod edges;
#[cfg(feature = "serde")]
mod evidence;
mod loads;
mod puzzles;
mod search;
mod witnesses;

use graph_puzzles::AnyGraph;
use graph_puzzles::coloring::{Solver, Witness, WitnessFlaw};

use crate::Pair;

/// Tries each color for each vertex in turn, with a new color only after the earlier ones.
fn is_colorable(earlier: &[Vec<usize>], palette: usize, colors: &mut Vec<usize>) -> bool {
    let Some(neighbors) = earlier.get(colors.len()) else { return true };
    (0..palette.min(colors.iter().max().map_or(1, |it| it + 2))).any(|color| {
        colors.push(color);
        let fits = neighbors.iter().all(|&it| colors[it] != color)
            && is_colorable(earlier, palette, colors);
        colors.pop();
        fits
    })
}

fn chromatic_number(order: usize, edges: &[Pair]) -> usize {
    let mut earlier = vec![Vec::new(); order];
    edges.iter().for_each(|&(a, b)| earlier[a.max(b)].push(a.min(b)));
    (0..=order).find(|&palette| is_colorable(&earlier, palette, &mut Vec::new())).unwrap()
}

fn parallel() -> Solver {
    #[cfg(feature = "rayon")]
    return Solver::new().parallel(true);
    #[cfg(not(feature = "rayon"))]
    Solver::new()
}

fn is_sound<G: AnyGraph>(witness: &Witness<G::Vertex>, graph: G) -> bool {
    matches!(witness.verify(graph), Ok(()) | Err(WitnessFlaw::Uncheckable))
}
