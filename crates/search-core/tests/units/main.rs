//! Work units, tallies and checkpoints, against plain recursion on random trees.

mod checkpoints;
mod cover;
mod format;
mod merging;
#[path = "../backtrack/oracle.rs"]
#[allow(dead_code, reason = "it is shared with the engine's tests")]
mod oracle;
mod splitting;

use std::path::PathBuf;

use search_core::backtrack::tree::Tree;
use search_core::backtrack::units::{Job, Tally, Unit};
use search_core::{Backtrack, Integer};

fn for_any_seed(property: fn(u64)) {
    oracle::check(property);
}

/// The ways to climb some stairs by these strides.
fn climbs(stairs: u32, strides: &'static [u32]) -> Backtrack<impl Tree<State = u32>> {
    let next = move |&stair: &u32| strides.iter().map(move |stride| stair + stride);
    Backtrack::from_fn(0, next, move |&stair| stair == stairs).prune(move |&stair| stair > stairs)
}

/// It has 10,946 solutions.
fn twenty_stairs() -> Job<'static> {
    climbs(20, &[1, 2]).into_job("20 stairs").unwrap()
}

/// The total of these units, with each of them and its answer sent as text.
fn add_up(job: &mut Job<'_>, units: &[Unit]) -> Integer {
    let mut all = Tally::new(job.whole());
    for unit in units {
        let answer = job.count(&unit.to_string().parse().unwrap()).unwrap();
        all.merge(&answer.to_string().parse().unwrap()).unwrap();
    }
    all.total().unwrap()
}

/// An empty folder for one test.
fn folder(test: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("units").join(test);
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}
