//! The guide, and the source of the example programs.

// The pages are the Markdown files beside this one. Of two definitions of a link the first counts, so
// `links.md` redirects a page's links from files to rustdoc.

search_core::guide! {
    pages: sudoku, game, variants, counting, knight, boards;
    examples:
        census "census.rs",
        cube "cube.rs",
        knight "knight.rs",
        latin "latin.rs",
        pentominoes "pentominoes.rs",
        pocket_cube "pocket_cube.rs",
        queens "queens.rs",
        sudoku "sudoku/main.rs",
        tiles "tiles.rs",
        watch "watch.rs",
}
