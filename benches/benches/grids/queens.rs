//! Counting queens, against textbook bit-mask recursion with mirror symmetry.

use std::hint::black_box;

use benches::{Race, two_threads};
use grid_puzzles::Backend;
use grid_puzzles::queens::Solver;
use search_core::Integer;

fn completions(all: u32, columns: u32, left: u32, right: u32) -> u64 {
    if columns == all {
        return 1;
    }
    let (mut free, mut count) = (all & !(columns | left | right), 0);
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        count += completions(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    count
}

/// For an even size.
fn textbook(size: u32) -> Integer {
    let below = |queen: u32| completions((1 << size) - 1, queen, queen << 1, queen >> 1);
    (0..size / 2).map(|column| 2 * below(1 << column)).sum()
}

fn main() {
    let mut race = Race::new("16 queens", 5).rival("textbook", || textbook(black_box(16)));
    for backend in Backend::available() {
        race = race.rival(format!("{backend:?}"), move || {
            Solver::new().backend(backend).count(16).unwrap()
        });
    }
    race.run();

    let pool = two_threads();
    Race::new("17 queens", 7)
        .rival("one thread", || Solver::new().count(17))
        .rival("two threads", || pool.install(|| Solver::new().parallel(true).count(17)))
        .run();
}
