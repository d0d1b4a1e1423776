//! Counts the solutions of a 9×9 puzzle, as a sum over the ways to distribute digits among the
//! columns of each stack. Such a distribution for a stack's three boxes is a *triple*.
//!
//! Each triple of the first stack is one task. It selects a slice of every band's table, and loops
//! over the triples of the second stack. Those of the last stack are tested 64 at a time, so that
//! only the nonzero terms are multiplied out.

use std::sync::{Mutex, OnceLock};

use search_core::internal::{WorkerPool, lock};
use search_core::{Budget, Limits, Meter, Stats, Stopped};

use super::boxes::{Boxes, Chute, Split, Triple};
use super::slice::{self, Band, Slice};
use crate::sudoku::{Model, Sudoku};

/// Slices are kept for later tasks up to this size in all. The others are built anew each time.
const CACHE_BYTES: usize = 64 << 20;
/// A shorter sum is over before another thread wakes up. A longer one is shared in that many chunks.
const STEPS_FOR_THREADS: f64 = 3e5;
const CHUNKS: usize = 256;
/// The terms of the sum that count as one node, so that limits are seen in time.
const TERMS_PER_NODE: usize = 1024;

/// A sum that is ready to be added up.
pub(in crate::sudoku) struct Sum {
    bands: [Band; 3],
    /// The first stack's triples, each with the number that it stands for.
    tasks: Vec<(Triple, u32)>,
    second: Vec<Triple>,
    last: Vec<Triple>,
    steps: f64,
}

impl Sum {
    /// Plans the count of a classic puzzle that has a solution.
    pub fn new(puzzle: &Sudoku, budget: &Budget) -> Result<Self, Stopped> {
        let mut meter = budget.meter()?;
        let mut boxes = Boxes::new(Model::new(puzzle).cells(), &mut meter)?;
        let steps = [0, 1].map(|way| steps(&boxes, way));
        let way = usize::from(steps[1] < steps[0]);

        // The largest stack goes in the bit sets, and the smallest keeps the slices small.
        let mut by_size = [0, 1, 2];
        by_size.sort_by_key(|&stack| boxes.chutes[1 - way][stack].triples.len());
        let order = [by_size[1], by_size[0], by_size[2]];
        let mut band = |band| Band::new(&boxes, way, band, order, &mut meter);
        let bands = [band(0)?, band(1)?, band(2)?];
        let [first, second, last] =
            order.map(|stack| std::mem::take(&mut boxes.chutes[1 - way][stack]));

        let unused = Vec::from_iter((0..9).filter(|digit| !puzzle.digits().contains(&(digit + 1))));
        let task = |&triple: &Triple| Some((triple, images(&first, triple, &unused)?));
        let tasks = first.triples.iter().filter_map(task).collect();
        Ok(Self { bands, tasks, second: second.triples, last: last.triples, steps: steps[way] })
    }

    /// What [`steps`](Self::steps) would say for a classic grid.
    pub fn least_steps(model: &Model) -> Result<f64, Stopped> {
        let boxes = Boxes::new(model.cells(), &mut Budget::new(&Limits::new()).meter()?)?;
        Ok(steps(&boxes, 0).min(steps(&boxes, 1)))
    }

    /// About how many steps of a nanosecond the sum takes.
    pub fn steps(&self) -> f64 {
        self.steps
    }

    /// The number of solutions, of which the budget's stats have `recorded` some already.
    pub fn add_up(&self, recorded: u64, budget: &Budget) -> Result<u128, Stopped> {
        let mut room = CACHE_BYTES;
        let cache = self.bands.each_ref().map(|band| {
            let slots = band.sizes[0].min(room / band.slice_bytes());
            room -= slots * band.slice_bytes();
            Vec::from_iter((0..slots).map(|_| OnceLock::new()))
        });
        let total = Mutex::new(0);
        let outcome = budget.meter().and_then(|mut shared| {
            shared.hold(CACHE_BYTES - room)?;
            let work = |tasks: &[_]| budget.metered(|meter| self.run(tasks, &cache, meter, &total));
            if self.steps < STEPS_FOR_THREADS {
                return work(&self.tasks);
            }
            let chunks = self.tasks.chunks(self.tasks.len().div_ceil(CHUNKS)).collect();
            WorkerPool::try_run(budget, chunks, |tasks, _, _| work(tasks))
        });
        let total = *lock(&total);
        let unseen = u64::try_from(total).unwrap_or(u64::MAX).saturating_sub(recorded);
        budget.record(Stats::from_counts(0, 0, unseen));
        outcome.map(|()| total)
    }

    fn run(
        &self,
        tasks: &[(Triple, u32)],
        cache: &[Vec<OnceLock<Slice>>; 3],
        meter: &mut Meter<'_>,
        total: &Mutex<u128>,
    ) -> Result<(), Stopped> {
        meter.hold(self.bands.iter().map(Band::slice_bytes).sum())?;
        // For each band, the latest slice that has no place in the cache.
        let mut own: [(u16, OnceLock<Slice>); 3] = Default::default();
        for &(first, images) in tasks {
            for (own, split) in own.iter_mut().zip(first) {
                if own.0 != split {
                    *own = (split, OnceLock::new());
                }
            }
            let mut slice = |band: usize| {
                let slot = cache[band].get(usize::from(first[band])).unwrap_or(&own[band].1);
                if let Some(slice) = slot.get() {
                    return Ok(slice);
                }
                self.bands[band].slice(first[band], meter).map(|slice| slot.get_or_init(|| slice))
            };
            let (slices, mut sum) = ([slice(0)?, slice(1)?, slice(2)?], 0);
            for &second in &self.second {
                sum += u128::from(slice::join(&self.bands, slices, second, &self.last));
                meter.tick(self.last.len().div_ceil(TERMS_PER_NODE) as u64)?;
            }
            *lock(total) += sum * u128::from(images);
            meter.budget().add_progress(1.0 / self.tasks.len() as f64);
        }
        Ok(())
    }
}

/// The work of filling in the bands' tables and of joining them. `way` 1 transposes the puzzle.
fn steps(boxes: &Boxes, way: usize) -> f64 {
    /// The bit sets skip most terms of the join.
    const TERMS_PER_STEP: f64 = 8.0;

    let triples = |chute: &Chute| chute.triples.len() as f64;
    let fillings = |band: usize| {
        let rows = &boxes.chutes[way][band];
        let per_split = |at: usize| {
            let (row, column) = if way == 0 { (band, at) } else { (at, band) };
            boxes.fillings[row][column].len() as f64 / rows.splits[at].len() as f64
        };
        triples(rows) * (0..3).map(per_split).product::<f64>()
    };
    let terms: f64 = boxes.chutes[1 - way].iter().map(triples).product();
    (0..3).map(fillings).sum::<f64>() + terms / TERMS_PER_STEP
}

/// How many triples differ from this one only in the names of the `unused` digits, or `None` unless
/// it is the one among them that has those digits in order.
fn images(stack: &Chute, triple: Triple, unused: &[u8]) -> Option<u32> {
    const ONE_DIGIT: Split = 1 | 1 << 9 | 1 << 18;
    let columns =
        |digit: u8| [0, 1].map(|at| stack.splits[at][usize::from(triple[at])] >> digit & ONE_DIGIT);
    let (mut images, mut alike) = (1, 1);
    for (count, pair) in (2..).zip(unused.windows(2)) {
        alike = match columns(pair[0]).cmp(&columns(pair[1])) {
            std::cmp::Ordering::Greater => return None,
            std::cmp::Ordering::Equal => alike + 1,
            std::cmp::Ordering::Less => 1,
        };
        images = images * count / alike;
    }
    Some(images)
}
