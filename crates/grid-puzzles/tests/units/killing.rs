//! A process is killed at random points, and the next goes on with another number of threads.
//!
//! The process is this test program, started again with `VICTIM` set.

#![cfg(all(unix, feature = "rayon"))]

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use grid_puzzles::queens::{self, Model};
use grid_puzzles::sudoku::{Shape, Sudoku};
use search_core::backtrack::units::{Job, Tally};
use search_core::cover::Problem;
use search_core::internal::Random;
use search_core::{Backtrack, Limits};

const SIGKILL: i32 = 9;
const SIGTERM: i32 = 15;

fn survives(test: &str, job: Job<'_>, expected: u64) {
    let mut job = job.parallel(true).save_every(Duration::ZERO);
    if let Some(path) = std::env::var_os("VICTIM") {
        // It dawdles, so that it is still at work when the signal comes, on however fast a machine.
        let dawdle = || {
            sleep(Duration::from_micros(300));
            false
        };
        job = job.limits(Limits::new().cancel_when(dawdle));
        return drop(job.count_with_checkpoint(&job.whole(), path).unwrap());
    }

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("killing").join(test);
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    let (path, mut random, mut kills) = (folder.join("checkpoint"), Random::new(expected), 0);
    for signal in [SIGKILL, SIGTERM, SIGKILL].repeat(3) {
        let before = job.open(&job.whole(), &path).unwrap();
        let mut victim = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", &format!("killing::{test}")])
            .env("VICTIM", &path)
            .env("RAYON_NUM_THREADS", (1 + random.index(4)).to_string())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        // Every look at the file also tests that a save is atomic.
        while job.open(&job.whole(), &path).unwrap() == before
            && victim.try_wait().unwrap().is_none()
        {
            sleep(Duration::from_millis(1));
        }
        sleep(Duration::from_micros(random.index(20_000) as u64));
        if victim.try_wait().unwrap().is_none() {
            Command::new("sh")
                .args(["-c", &format!("kill -{signal} {}", victim.id())])
                .status()
                .unwrap();
        }
        let status = victim.wait().unwrap();
        assert!(status.success() || status.signal() == Some(signal), "{status}");
        kills += usize::from(Tally::load(&path).unwrap().total().is_err());
    }
    assert!(kills > 0, "no process was killed at work");
    assert_eq!(job.count_with_checkpoint(&job.whole(), &path), Ok(expected.into()));
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), 1, "a kill left a file behind");
}

#[test]
fn backtracking() {
    let search = Backtrack::new(Model::new(11), Model::columns).filter(Model::is_free);
    survives("backtracking", search.into_job("11 queens, row by row").unwrap(), 2680);
}

#[test]
fn exact_cover() {
    let mut pairs = Problem::new(0..14).unwrap();
    for (a, b) in (0..14).flat_map(|b| (0..b).map(move |a| (a, b))) {
        pairs.add((), [a, b]).unwrap();
    }
    survives("exact_cover", pairs.job("14 people in pairs"), 135_135);
}

#[test]
fn tuned_queens() {
    survives("tuned_queens", queens::job(13).unwrap(), 73_712);
}

#[test]
fn sudoku() {
    survives("sudoku", Sudoku::empty(Shape::boxes(2, 3).unwrap()).job(), 28_200_960);
}
