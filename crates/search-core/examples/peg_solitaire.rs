//! Peg solitaire on the English board. A peg jumps over its neighbor into a hole, and the neighbor
//! is removed. The game starts with only the center empty, and is won with only the center full.

use std::error::Error;

use search_core::{Backtrack, State, Unsolved};

/// A row and a column.
type Hole = (i32, i32);

const CENTER: Hole = (3, 3);

/// The 33 holes of the cross, in reading order.
fn holes() -> impl Iterator<Item = Hole> {
    (0..49).map(|index| (index / 7, index % 7)).filter(|&hole| is_on_board(hole))
}

fn is_on_board((row, column): Hole) -> bool {
    matches!((row, column), (2..5, 0..7) | (0..7, 2..5))
}

fn bit((row, column): Hole) -> u64 {
    1 << (7 * row + column)
}

fn name((row, column): Hole) -> String {
    format!("{}{}", ['a', 'b', 'c', 'd', 'e', 'f', 'g'][column.unsigned_abs() as usize], row + 1)
}

#[derive(Clone, Copy)]
struct Jump {
    from: Hole,
    over: Hole,
    to: Hole,
}

impl Jump {
    /// Every jump that the board has room for. Their order decides how long the search takes.
    fn all() -> impl Iterator<Item = Self> {
        let from = |(row, column): Hole| {
            [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|(down, right)| {
                let [from, over, to] = [0, 1, 2].map(|n| (row + n * down, column + n * right));
                Self { from, over, to }
            })
        };
        holes().flat_map(from).filter(|jump| is_on_board(jump.to))
    }

    fn bits(self) -> u64 {
        bit(self.from) | bit(self.over) | bit(self.to)
    }
}

/// The holes that have a peg. Many orders of jumps lead to the same ones.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Pegs(u64);

impl State for Pegs {
    type Choice = Jump;

    fn apply(&mut self, jump: &Jump) {
        self.0 ^= jump.bits();
    }

    fn is_solution(&self) -> bool {
        self.0 == bit(CENTER)
    }
}

fn winning_jumps() -> Result<Vec<Jump>, Unsolved> {
    let jumps = Vec::from_iter(Jump::all());
    let start = Pegs(holes().filter(|&hole| hole != CENTER).map(bit).sum());
    // The list of choices can't borrow the state, so it has every jump, and a filter picks.
    let mut search = Backtrack::cloning(start, |_| jumps.iter().copied())
        .filter(|pegs, jump| pegs.0 & jump.bits() == bit(jump.from) | bit(jump.over))
        .cached();
    search.solve()?;
    Ok(search.choices())
}

fn main() -> Result<(), Box<dyn Error>> {
    for (number, jump) in (1..).zip(winning_jumps()?) {
        println!("{number:2}. {} to {}", name(jump.from), name(jump.to));
    }
    Ok(())
}

#[test]
fn thirty_one_legal_jumps_leave_one_peg_in_the_center() {
    let mut pegs = std::collections::HashSet::<Hole>::from_iter(holes());
    assert!(pegs.remove(&CENTER));
    assert_eq!((pegs.len(), Jump::all().count()), (32, 76));
    for Jump { from, to, .. } in winning_jumps().unwrap() {
        assert!(matches!((from.0.abs_diff(to.0), from.1.abs_diff(to.1)), (0, 2) | (2, 0)));
        let between = (from.0.midpoint(to.0), from.1.midpoint(to.1));
        assert!(pegs.remove(&from) && pegs.remove(&between) && is_on_board(to) && pegs.insert(to));
    }
    assert_eq!(Vec::from_iter(pegs), [CENTER]);
}
