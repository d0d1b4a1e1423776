//! What a seed gives under each version, and where a job is split. No release may change either, on
//! any target.
//!
//! These tests use no threads, clock or files, so they run on wasm32 too. If one fails, the change
//! needs a new version: never update a value.

use grid_puzzles::queens::{self, Model};
use grid_puzzles::sudoku::generate::{Generator, Symmetry, Version};
use grid_puzzles::sudoku::logic::{Level, Rating, Technique};
use grid_puzzles::sudoku::{RuleKind, Shape, Sudoku, variant};
use search_core::backtrack::units::Job;
use search_core::{Backtrack, cover};

fn v1(seed: u64) -> Generator {
    Generator::new(Version::V1, seed)
}

/// The 32-bit FNV-1a hash.
fn digest(bytes: impl IntoIterator<Item = u8>) -> u32 {
    let add = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    bytes.into_iter().fold(0x811c_9dc5, add)
}

fn first(count: usize, mut generator: Generator) -> u32 {
    digest((0..count).flat_map(|_| generator.generate().unwrap().digits().to_vec()))
}

fn jigsaw(rows: usize) -> Shape {
    let side = rows * rows;
    let region = |(row, column)| row / rows * rows + (column + row % rows) % side / rows;
    Shape::jigsaw((0..side * side).map(|cell| region((cell / side, cell % side)))).unwrap()
}

#[test]
fn classic_puzzles_and_grids() {
    let puzzle = Sudoku::generate(Shape::CLASSIC, Version::V1, 0).unwrap();
    assert_eq!(
        puzzle.to_string(),
        "..3..4...6......98.8......2.......7..2..1...4...3.716...29......1.5..3...4..8...6"
    );
    let grid = Sudoku::generate_filled(Shape::CLASSIC, Version::V1, u64::MAX).unwrap();
    assert_eq!(
        grid.to_string(),
        "935684127471932658682571394124759836796813542853426719219367485547198263368245971"
    );
    assert_eq!(
        grid.minimized(Version::V1, 1).unwrap().to_string(),
        "93...4.......3..5....571.9.1..7...36..68.....8...2......9.....5.4..........2.5.71"
    );
    assert_eq!(first(500, v1(1)), 0xc638_e15e);
}

#[test]
fn symmetries_and_clues() {
    let symmetries =
        [Symmetry::HalfTurn, Symmetry::QuarterTurn, Symmetry::Mirror, Symmetry::Diagonal];
    assert_eq!(
        symmetries.map(|it| first(5, v1(2).symmetry(it))),
        [0x957c_d54d, 0xf77e_50fc, 0x6557_e954, 0x335b_7ecb]
    );
    let generators = [
        v1(3).symmetry(Symmetry::HalfTurn).minimal(true),
        v1(3).minimal(false),
        v1(3).clues(28..=36),
        v1(3).clues(..=22),
    ];
    assert_eq!(
        generators.map(|it| first(5, it)),
        [0x0261_b28a, 0x1330_cb80, 0x8928_5918, 0x8122_9a51]
    );
}

#[test]
fn levels_and_techniques() {
    let levels = [Level::Easy, Level::Medium, Level::Hard, Level::Expert, Level::Extreme];
    assert_eq!(
        levels.map(|it| first(5, v1(4).level(it))),
        [0x5dc6_ec09, 0x8bad_69d8, 0x29db_22cd, 0x0386_696e, 0xb4e5_b502]
    );
    let generators = [
        v1(5).ratings(Rating::from_tenths(40)..=Rating::from_tenths(46)),
        v1(5).allow([Technique::NakedSingle]),
        v1(5).require([Technique::XyWing]),
        v1(5).shape(jigsaw(3)).level(Level::Hard),
        v1(5).shape(Shape::with_side(10).unwrap()).level(Level::Extreme),
    ];
    assert_eq!(
        generators.map(|it| first(2, it)),
        [0x2052_ca0d, 0x6684_c058, 0xac14_a105, 0xd423_902f, 0x70a3_082a]
    );
}

#[test]
fn other_shapes() {
    let rank = |rank| Shape::rank(rank).unwrap();
    let small = [
        rank(2),
        Shape::boxes(2, 3).unwrap(),
        Shape::boxes(1, 7).unwrap(),
        jigsaw(3),
        rank(3).with_diagonals(),
    ];
    assert_eq!(
        small.map(|it| first(3, v1(6).shape(it))),
        [0x5aec_9eba, 0xbeaa_9c71, 0xf81c_9803, 0x33a9_05d8, 0x141c_754e]
    );
    assert_eq!([rank(4), rank(5)].map(|it| first(1, v1(7).shape(it))), [0x8b7f_26c5, 0xe249_271c]);
    let hard_to_fill = [jigsaw(4), rank(4).with_windows().unwrap(), rank(7)];
    assert_eq!(
        hard_to_fill.map(|it| first(1, v1(8).shape(it).filled())),
        [0x6ac9_4479, 0xc7af_8765, 0x5a5a_8c44]
    );
}

/// Levels rest on ratings, so a version keeps those too.
#[test]
fn ratings() {
    let mut generator = v1(9);
    let grades = (0..300).map(|_| generator.generate().unwrap().rate().unwrap());
    assert_eq!(digest(grades.map(|grade| grade.rating().tenths())), 0x6ed3_0c1c);
}

/// A shard of a job array finds its unit again by splitting, before it opens its checkpoint.
#[test]
fn splits() {
    let parts = |job: Job<'_>| {
        let units = [3, 20, 5000].map(|parts| job.split(&job.whole(), parts).unwrap());
        digest(units.iter().flatten().flat_map(|unit| unit.to_string().into_bytes()))
    };
    let own = Backtrack::new(Model::new(11), Model::columns).filter(Model::is_free);
    let mut pairs = cover::Problem::new(0..12).unwrap();
    for (a, b) in (0..12).flat_map(|a| (0..a).map(move |b| (a, b))) {
        pairs.add((), [a, b]).unwrap();
    }
    let sudoku: Sudoku = format!("{:.<81}", "12345678945678912").parse().unwrap();
    let jobs = [
        own.into_job_probing("queens", 0, |_| {}).unwrap(),
        pairs.job("pairs"),
        queens::job(14).unwrap(),
        sudoku.job(),
    ];
    assert_eq!(jobs.map(parts), [0x0212_69f3, 0x4bcf_2d25, 0xd558_e372, 0xa428_5cf2]);
}

#[test]
fn variants() {
    let texts = |mut generator: Generator| {
        digest((0..2).flat_map(|_| variant::to_text(&generator.generate().unwrap()).into_bytes()))
    };
    let local = RuleKind::all().filter(|it| !it.is_global());
    let generators = [
        v1(9).killer(),
        v1(9).killer().level(Level::Medium),
        v1(9).rules(local),
        v1(9).rules([RuleKind::AntiKnight, RuleKind::AllXv]).level(Level::Easy),
    ];
    assert_eq!(generators.map(texts), [0x5068_b56d, 0xdc1e_7be8, 0xd279_5360, 0xd262_f117]);
}
