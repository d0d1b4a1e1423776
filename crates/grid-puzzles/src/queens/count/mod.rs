//! The tuned counter. It places the queens of the board's rim once per class of symmetry ([`border`]),
//! and then fills the other rows for whole batches of boards at a time ([`batches`], [`kernel`]).

mod batches;
mod border;
pub(super) mod job;
mod kernel;
mod partial;
mod rotations;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::Mutex;

use search_core::internal::{WorkerPool, lock};
use search_core::{Budget, Integer, Stopped};

use crate::backend::Backend;
use batches::Batches;

/// Enough for the threads to end together, but each task should be worth setting an engine up for.
const TASKS_PER_THREAD: usize = 256;
const FEWEST_RIMS_PER_TASK: usize = 16;

pub(super) fn all(size: usize, backend: Backend, budget: &Budget) -> Result<Integer, Stopped> {
    let rims = border::classes(size, &mut budget.meter()?)?;
    let total = Mutex::new(0_u128);
    let rims_per_task = rims.len().div_ceil(budget.threads() * TASKS_PER_THREAD);
    let tasks = rims.chunks(rims_per_task.max(FEWEST_RIMS_PER_TASK));
    WorkerPool::try_run(budget, tasks.collect(), |task: &[border::Class], _, _| {
        let mut meter = budget.meter()?;
        meter.hold(size * size_of::<kernel::Stack>())?;
        let mut batches = Batches::new(size, backend);
        for class in task {
            let count = batches.count(&class.board(size), u32::MAX, class.size, &mut meter)?;
            *lock(&total) += count;
            budget.add_progress(1.0 / rims.len() as f64);
        }
        Ok(())
    })?;
    Ok((*lock(&total)).into())
}

/// By Burnside's lemma: the mean, over the 8 symmetries, of the placements that each leaves alone.
pub(super) fn up_to_symmetry(
    size: usize,
    backend: Backend,
    budget: &Budget,
) -> Result<Integer, Stopped> {
    let all = all(size, backend, budget)?;
    if size <= 1 {
        return Ok(all);
    }
    // No mirror leaves two queens alone.
    let fixed =
        all + rotations::fixed_by(2, size, budget)? + rotations::fixed_by(1, size, budget)? * 2;
    Ok(fixed.checked_div(&8.into()).unwrap_or_default())
}
