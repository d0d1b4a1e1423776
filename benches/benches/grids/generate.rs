//! Making and rating Sudokus: the speed of minimal puzzles, the wait at each level, and how well
//! ratings agree with published ones.

use benches::{Race, data, is_selected, timed};
use grid_puzzles::Backend;
use grid_puzzles::sudoku::generate::{Generator, Version};
use grid_puzzles::sudoku::logic::{Grade, Level, Rating};
use grid_puzzles::sudoku::{Shape, Sudoku};

const PUZZLES: u64 = 2000;
const SEEDS_PER_LEVEL: u64 = 300;

/// Makes that many puzzles, and says whether they had as few clues as minimal ones do.
fn many(clues: impl FnMut(u64) -> usize) -> bool {
    (0..PUZZLES).map(clues).sum::<usize>() < 25 * PUZZLES as usize
}

#[cfg(feature = "peers")]
fn by_peer() -> bool {
    many(|_| sudoku::Sudoku::generate_with_symmetry(sudoku::Symmetry::None).n_clues().into())
}

fn minimal() {
    let mut race = Race::new(format!("{PUZZLES} minimal puzzles"), 7);
    #[cfg(feature = "peers")]
    {
        race = race.rival("the sudoku crate", by_peer);
    }
    for backend in Backend::available() {
        race = race.rival(format!("one generator, {backend:?}"), move || {
            let mut generator = Generator::new(Version::V1, 0).backend(backend);
            many(|_| generator.generate().unwrap().clue_count())
        });
    }
    let alone = |seed| Sudoku::generate(Shape::CLASSIC, Version::V1, seed).unwrap().clue_count();
    race.rival("a new seed for each", move || many(alone)).run();
}

/// Each puzzle has a seed of its own, as a daily puzzle does.
fn levels() {
    println!("levels, {SEEDS_PER_LEVEL} seeds each: the median and the 99th percentile");
    for level in Level::all() {
        let wait =
            |seed| timed(|| Generator::new(Version::V1, seed).level(level).generate().unwrap()).1;
        let mut times = Vec::from_iter((0..SEEDS_PER_LEVEL).map(wait));
        times.sort_by(f64::total_cmp);
        let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
        print!("  {level:<10}{:>10.2} ms{:>10.2} ms", 1e3 * median, 1e3 * slow);
        #[cfg(feature = "peers")]
        print!("{:>10.3} of the sudoku crate's time for {PUZZLES}", slow / timed(by_peer).1);
        println!();
    }
}

fn ratings() {
    let text = data("sudoku/rated.txt");
    let lines = text.lines().filter_map(|line| line.split_once(' '));
    let (puzzles, published): (Vec<Sudoku>, Vec<Rating>) = lines
        .map(|(grid, rating)| (grid.parse::<Sudoku>().unwrap(), rating.parse::<Rating>().unwrap()))
        .unzip();
    let (grades, seconds) = timed(|| Vec::from_iter(puzzles.iter().map(|it| it.rate().unwrap())));
    let ours = Vec::from_iter(grades.iter().map(Grade::rating));
    let share = |agree: fn(Rating, Rating) -> bool| {
        ours.iter().zip(&published).filter(|(a, b)| agree(**a, **b)).count() as f64
            / ours.len() as f64
    };
    let shuffled = (0..).zip(&puzzles).map(|(seed, puzzle)| puzzle.shuffled(seed).rate().unwrap());
    let changed = shuffled.zip(&grades).filter(|(after, before)| after != *before).count();
    println!("ratings of {} puzzles, {:.2} ms each", ours.len(), 1e3 * seconds / ours.len() as f64);
    println!("  rank correlation     {:.3}", correlation(&ranks(&ours), &ranks(&published)));
    println!("  the same rating      {:.3}", share(|a, b| a == b));
    println!("  the same level       {:.3}", share(|a, b| a.level() == b.level()));
    println!("  changed by shuffling {changed}");
}

/// Centered on 0, with ties sharing their mean.
fn ranks(values: &[Rating]) -> Vec<f64> {
    values
        .iter()
        .map(|value| values.iter().map(|it| f64::from(value.cmp(it) as i8)).sum())
        .collect()
}

fn correlation(one: &[f64], other: &[f64]) -> f64 {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(one, other) / (dot(one, one) * dot(other, other)).sqrt()
}

fn main() {
    minimal();
    for (title, bench) in [("levels", levels as fn()), ("ratings", ratings)] {
        if is_selected(title) {
            bench();
        }
    }
}
