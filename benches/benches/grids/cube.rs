//! Random cubes, from their facelets, in at most 20 moves.

use benches::{Race, timed};
use grid_puzzles::cube::{Cube, Solution};

const CUBES: u64 = 500;

/// How many of the cubes `solve` solves in at most 20 moves.
fn solved(cubes: &[Cube], solve: impl Fn(&String) -> Solution) -> usize {
    let is_solved = |cube: &&Cube| {
        let solution = solve(&cube.to_string());
        solution.len() <= 20 && solution.verify(cube).is_ok()
    };
    cubes.iter().filter(is_solved).count()
}

fn ours(cubes: &[Cube]) -> usize {
    solved(cubes, |facelets| facelets.parse::<Cube>().unwrap().solve().unwrap())
}

#[cfg(feature = "peers")]
fn theirs(cubes: &[Cube]) -> usize {
    solved(cubes, |facelets| min2phase::solve(facelets, 20).parse().unwrap())
}

fn main() {
    // Both build their tables once per program, so that can be timed only once.
    let random = Vec::from_iter((0..CUBES).map(Cube::random));
    let first = &random[..1];
    #[cfg(feature = "peers")]
    println!("a first cube, with min2phase's tables: {:.0} ms", 1e3 * timed(|| theirs(first)).1);
    println!("a first cube, with ours: {:.0} ms", 1e3 * timed(|| ours(first)).1);

    let superflip = ["U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2".parse().unwrap()];
    for (title, cubes) in
        [(format!("{CUBES} random cubes"), &random[..]), ("the superflip".into(), &superflip)]
    {
        let race = Race::new(title, 3);
        #[cfg(feature = "peers")]
        let race = race.rival("the min2phase crate", || theirs(cubes));
        race.rival("Cube::solve", || ours(cubes)).run();
    }
}
