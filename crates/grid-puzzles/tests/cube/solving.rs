use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use grid_puzzles::cube::Face::{Back, Front, Right, Up};
use grid_puzzles::cube::{Cube, Face, Move, Reason, Solution, Solver};
use quickcheck::{Gen, QuickCheck};
use search_core::{Backtrack, Limits, Stopped, Unsolved};

use crate::cube;

fn after(mut cube: Cube, moves: impl IntoIterator<Item = Move>) -> Cube {
    moves.into_iter().for_each(|turn| cube.turn(turn));
    cube
}

/// The distance of every cube within that many moves of `start`.
fn around(start: Cube, radius: usize) -> HashMap<Cube, usize> {
    let (mut found, mut layer) = (HashMap::from([(start, 0)]), vec![start]);
    for distance in 1..=radius {
        let next = layer.iter().flat_map(|&cube| Move::ALL.map(|turn| after(cube, [turn])));
        layer = next
            .filter(|&cube| !found.contains_key(&cube) && found.insert(cube, distance).is_none())
            .collect();
    }
    found
}

fn solved_within(most: usize, cube: &Cube) -> Solution {
    let solution = Solver::new().max_moves(most).solve(cube).unwrap();
    assert_eq!(solution.verify(cube), Ok(()));
    assert!(solution.len() <= most);
    assert!(solution.moves().windows(2).all(|pair| pair[0].face() != pair[1].face()));
    solution
}

#[test]
fn the_model_has_the_published_counts_and_keeps_the_laws() {
    let mut counts = [0; 5];
    around(Cube::SOLVED, 4).into_values().for_each(|distance| counts[distance] += 1);
    assert_eq!(counts, [1, 18, 243, 3240, 43_239]);
    assert_eq!(Backtrack::new(Cube::random(0), |_| Move::ALL).check_laws(2000), Ok(()));
}

#[test]
fn near_cubes_get_the_lengths_of_breadth_first_search() {
    fn property(seed: u64) -> bool {
        static NEAR: std::sync::LazyLock<HashMap<Cube, usize>> =
            std::sync::LazyLock::new(|| around(Cube::SOLVED, 4));
        let mut random = search_core::internal::Random::new(seed);
        // Mostly half turns, for cubes that are in the subgroup or near it.
        let mut turn = || Move::new(Face::ALL[random.index(6)], [1, 2, 2, 2, 3][random.index(5)]);
        let cube = after(Cube::SOLVED, (0..7).filter_map(|_| turn()));
        let meetings =
            around(cube, 3).into_iter().filter_map(|(it, out)| Some(out + NEAR.get(&it)?));
        let distance = meetings.min().unwrap();
        let is_refused = |most| {
            Solver::new().max_moves(most).solve(&cube)
                == Err(Unsolved::Impossible(Reason::MoreMovesThan(most)))
        };
        solved_within(20, &cube).len() == distance && distance.checked_sub(1).is_none_or(is_refused)
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 1))
        .tests(150)
        .quickcheck(property as fn(u64) -> bool);
}

#[test]
fn no_solution_within_the_bound_is_missed() {
    let mut random = search_core::internal::Random::new(2);
    for length in (9..=12).flat_map(|length| [length; 10]) {
        solved_within(
            length,
            &after(Cube::SOLVED, (0..length).map(|_| Move::ALL[random.index(18)])),
        );
    }
}

#[test]
fn random_cubes_take_at_most_20_moves() {
    for seed in 0..200 {
        assert!(solved_within(20, &Cube::random(seed)).len() > 12);
    }
    solved_within(usize::MAX, &Cube::random(0));
    assert_eq!(
        Cube::random(2024).to_string(),
        "DRBDULRULBUUBRUDFRBRUFFUFLLLBBRDDFDFLRDBLLRFURBFFBDDLU"
    );
}

#[test]
fn the_superflip_takes_exactly_20() {
    let superflip = cube("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2");
    assert_eq!(superflip.to_string(), "UBULURUFURURFRBRDRFUFLFRFDFDFDLDRDBDLULBLFLDLBUBRBLBDB");
    assert_eq!(solved_within(20, &superflip).len(), 20);
}

#[test]
fn impossible_cubes_say_why() {
    let painted = |changes: &[(usize, Face)], scramble: &str| {
        let mut colors = *Cube::SOLVED.facelets();
        changes.iter().for_each(|&(index, color)| colors[index] = color);
        let scramble: Solution = scramble.parse().unwrap();
        after(Cube::from_facelets(&colors).unwrap(), scramble.moves().iter().copied()).solve()
    };
    let says = |reason| Err(Unsolved::Impossible(reason));
    for scramble in ["", "R U F' D2 L B'"] {
        assert_eq!(painted(&[(5, Right), (10, Up)], scramble), says(Reason::FlippedEdge));
        assert_eq!(
            painted(&[(8, Front), (9, Up), (20, Right)], scramble),
            says(Reason::TwistedCorner)
        );
        assert_eq!(painted(&[(10, Front), (19, Right)], scramble), says(Reason::Swap));
        assert_eq!(
            painted(&[(0, Back)], scramble),
            says(Reason::ColorCount { color: Back, count: 10 })
        );
    }
    assert_eq!(
        painted(&[(9, Front), (20, Right)], ""),
        says(Reason::NoSuchCorner([Up, Right, Front]))
    );
    assert_eq!(painted(&[(10, Up), (7, Right)], ""), says(Reason::NoSuchEdge([Up, Right])));
    assert_eq!(painted(&[(19, Right), (16, Front)], ""), says(Reason::RepeatedEdge([Up, Right])));
}

#[test]
fn limits_stop_the_search() {
    let solve = |limits| Solver::new().max_moves(15).limits(limits).solve(&Cube::random(3));
    assert_eq!(solve(Limits::new().nodes(1000)), Err(Stopped::Nodes.into()));
    assert_eq!(solve(Limits::new().memory(1 << 20)), Err(Stopped::Memory.into()));
    let flag = Arc::new(AtomicBool::new(true));
    assert_eq!(solve(Limits::new().cancel_flag(flag)), Err(Stopped::Cancelled.into()));

    let mut solver = Solver::new().limits(Limits::new().nodes(100).memory(17 << 20));
    assert_eq!(solver.solve(&cube("R U")).unwrap().to_string(), "U' R'");
}
