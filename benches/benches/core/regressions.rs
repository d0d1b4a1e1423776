//! Short runs that need no files, for comparing a change with criterion's saved baseline.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use grid_puzzles::queens::{self, Model};
use grid_puzzles::sudoku::{Shape, Solver, Sudoku};
use search_core::Backtrack;

fn backtracking(criterion: &mut Criterion) {
    let plain = || Backtrack::new(Model::new(black_box(9)), Model::columns).filter(Model::is_free);
    criterion.bench_function("9 queens, plain", |it| it.iter(|| plain().count()));
    criterion.bench_function("13 queens, tuned", |it| it.iter(|| queens::count(black_box(13))));
}

fn sudoku(criterion: &mut Criterion) {
    let text = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let list = vec![text.parse::<Sudoku>().unwrap(); 256];
    let empty = Sudoku::empty(Shape::rank(4).unwrap());
    criterion.bench_function("a hard 9×9", |it| it.iter(|| list[0].uniqueness()));
    criterion
        .bench_function("256 hard 9×9", |it| it.iter(|| Solver::new().uniqueness_each(&list)));
    criterion.bench_function("an empty 16×16", |it| it.iter(|| empty.uniqueness()));
}

criterion_group!(all, backtracking, sudoku);
criterion_main!(all);
