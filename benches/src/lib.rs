//! Timing rivals against each other on a noisy machine: they take turns, and the medians count.

#![expect(clippy::missing_panics_doc, reason = "a benchmark that can't run should stop loudly")]

use std::fmt::Debug;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

/// Several ways to do one job. The first is the baseline.
#[must_use]
#[expect(missing_debug_implementations, reason = "it is made of closures")]
pub struct Race<'a, T> {
    title: String,
    rounds: usize,
    rivals: Vec<(String, Box<dyn FnMut() -> T + 'a>)>,
}

impl<'a, T: PartialEq + Debug> Race<'a, T> {
    /// A race of that many rounds.
    pub fn new(title: impl Into<String>, rounds: usize) -> Self {
        Self { title: title.into(), rounds, rivals: Vec::new() }
    }

    /// Adds a rival. All must return the same answer.
    pub fn rival(mut self, name: impl Into<String>, job: impl FnMut() -> T + 'a) -> Self {
        self.rivals.push((name.into(), Box::new(job)));
        self
    }

    /// Prints each rival's median time, and its speed over the baseline's.
    pub fn run(mut self) {
        if !is_selected(&self.title) {
            return;
        }
        let (mut times, mut expected) = (vec![Vec::new(); self.rivals.len()], None);
        for _ in 0..self.rounds {
            for ((name, job), times) in self.rivals.iter_mut().zip(&mut times) {
                let (answer, seconds) = timed(job);
                times.push(seconds);
                match &expected {
                    Some(expected) => assert_eq!(&answer, expected, "{name} disagrees"),
                    None => expected = Some(answer),
                }
            }
        }
        println!("{}", self.title);
        let medians: Vec<_> = times.into_iter().map(median).collect();
        for ((name, _), seconds) in self.rivals.iter().zip(&medians) {
            println!("  {name:<36}{:>12.3} ms{:>10.2}×", 1e3 * seconds, medians[0] / seconds);
        }
    }
}

/// What a job returns, and the seconds that it takes.
pub fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(job()), start.elapsed().as_secs_f64())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Whether the command line names a part of this title, or names nothing.
pub fn is_selected(title: &str) -> bool {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    filter.is_none_or(|part| title.contains(&part))
}

/// A file in the folder of public instances that `PUZZLE_DATA` names.
pub fn data_path(name: &str) -> PathBuf {
    let folder = std::env::var_os("PUZZLE_DATA").expect("set PUZZLE_DATA: see docs/performance.md");
    PathBuf::from(folder).join(name)
}

/// The text of such a file.
pub fn data(name: &str) -> String {
    std::fs::read_to_string(data_path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// A pool of two threads.
pub fn two_threads() -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(2).build().expect("two threads can be started")
}
