//! Every kind of move, against a model that turns stickers in space, centers included.

use grid_puzzles::cube::{Cube, Solution};
use search_core::internal::Random;

use crate::cube;

/// x points right, y up and z to the front. The faces lie at ±3, and the layers at −2, 0 and 2.
type Point = [i32; 3];

/// Each move, its axis, the side from which it turns clockwise, and its layers as seen from that side.
const MOVES: [(&str, usize, i32, &[i32]); 18] = [
    ("R", 0, 1, &[1]),
    ("L", 0, -1, &[1]),
    ("U", 1, 1, &[1]),
    ("D", 1, -1, &[1]),
    ("F", 2, 1, &[1]),
    ("B", 2, -1, &[1]),
    ("Rw", 0, 1, &[1, 0]),
    ("l", 0, -1, &[1, 0]),
    ("u", 1, 1, &[1, 0]),
    ("Dw", 1, -1, &[1, 0]),
    ("f", 2, 1, &[1, 0]),
    ("Bw", 2, -1, &[1, 0]),
    ("M", 0, -1, &[0]),
    ("E", 1, -1, &[0]),
    ("S", 2, 1, &[0]),
    ("x", 0, 1, &[1, 0, -1]),
    ("y", 1, 1, &[1, 0, -1]),
    ("z", 2, 1, &[1, 0, -1]),
];

fn position(facelet: usize) -> Point {
    let [down, right] = [facelet % 9 / 3, facelet % 3].map(|line| [-2, 0, 2][line]);
    match facelet / 9 {
        0 => [right, 3, down],
        1 => [3, -down, -right],
        2 => [right, -down, 3],
        3 => [right, -3, -down],
        4 => [-3, -down, right],
        _ => [-right, -down, -3],
    }
}

/// A random scramble, which also turns the stickers.
fn scramble(stickers: &mut [Point; 54], random: &mut Random) -> String {
    let mut text = String::new();
    for _ in 0..random.index(40) {
        let (name, axis, side, layers) = MOVES[random.index(MOVES.len())];
        let (suffix, quarters) = [("", 1), ("2", 2), ("'", 3), ("2'", 2)][random.index(4)];
        text.extend([name, suffix, [" ", " ", " // R U\n"][random.index(3)]]);
        let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
        for point in stickers.iter_mut().filter(|it| layers.contains(&(side * it[axis].signum()))) {
            (0..quarters).for_each(|_| (point[a], point[b]) = (side * point[b], -side * point[a]));
        }
    }
    text
}

fn as_held(stickers: &[Point; 54]) -> Cube {
    let color = |facelet| stickers.iter().position(|&it| it == position(facelet)).unwrap() / 9;
    Cube::from_facelets(&std::array::from_fn(color)).unwrap()
}

#[test]
fn scrambles_agree_with_stickers_turned_in_space() {
    let mut random = Random::new(1);
    for _ in 0..2000 {
        let mut stickers = std::array::from_fn(position);
        let text = scramble(&mut stickers, &mut random);
        assert_eq!(cube(&text), as_held(&stickers), "{text}");
    }
}

#[test]
fn a_solution_may_use_every_kind_of_move() {
    let mut random = Random::new(2);
    for _ in 0..200 {
        let text = scramble(&mut std::array::from_fn(position), &mut random).replace("// R U", "");
        let inverse = |word: &str| word.strip_suffix('\'').map_or(format!("{word}'"), Into::into);
        let undoing = Vec::from_iter(text.split_whitespace().rev().map(inverse)).join(" ");
        assert_eq!(undoing.parse::<Solution>().unwrap().verify(&cube(&text)), Ok(()), "{text}");
    }
}
