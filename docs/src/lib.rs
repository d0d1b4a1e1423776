//! The guide's pages and the README, so that their examples run as tests.

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    readme "../../README.md"
    core_readme "../../crates/search-core/README.md"
    graph_readme "../../crates/graph-puzzles/README.md"
    grid_readme "../../crates/grid-puzzles/README.md"
    backtracking "../../crates/search-core/guide/backtracking.md"
    constraints "../../crates/search-core/guide/constraints.md"
    paths "../../crates/search-core/guide/paths.md"
    watching "../../crates/search-core/guide/watching.md"
    cluster "../../crates/search-core/guide/cluster.md"
    euler "../../crates/graph-puzzles/guide/euler.md"
    coloring "../../crates/graph-puzzles/guide/coloring.md"
    chromatic "../../crates/graph-puzzles/guide/chromatic.md"
    sudoku "../../crates/grid-puzzles/guide/sudoku.md"
    game "../../crates/grid-puzzles/guide/game.md"
    variants "../../crates/grid-puzzles/guide/variants.md"
    counting "../../crates/grid-puzzles/guide/counting.md"
    knight "../../crates/grid-puzzles/guide/knight.md"
    boards "../../crates/grid-puzzles/guide/boards.md"
    engines "../engines.md"
}
