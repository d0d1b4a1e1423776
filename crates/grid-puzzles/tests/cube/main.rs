//! Rubik's cube, against breadth-first search and published values.

mod scrambles;
mod solving;
mod text;

use grid_puzzles::cube::Cube;

fn cube(text: &str) -> Cube {
    text.parse().unwrap()
}
