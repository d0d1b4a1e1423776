//! Time-table propagation for a cumulative resource, with the pointwise explanations of Schutt, Feydy,
//! Stuckey and Wallace.
//!
//! A task's *compulsory part* runs from its latest start to its earliest end. Those parts add up to a
//! *profile*, and no task can start where it would raise the profile above the capacity.

use std::ops::Range;

use crate::constraints::model::domain::MAX_VALUE;
use crate::constraints::variables::{Context, IntId, Outcome};

/// A task is moved across a segment in steps of its own duration, unless that takes more than these.
const MOST_STEPS: i64 = 3;

/// What was known of a task when the profile was built.
#[derive(Clone, Debug)]
struct Snapshot {
    compulsory: Range<i64>,
    duration: i64,
    demand: i64,
}

#[derive(Clone, Debug)]
pub(in crate::constraints) struct Cumulative {
    /// Each is a start, a duration and a demand.
    tasks: Vec<[IntId; 3]>,
    capacity: IntId,
    snapshots: Vec<Snapshot>,
    events: Vec<(i64, i64)>,
    /// The times at which the height is the same and above 0, in order.
    profile: Vec<(Range<i64>, i128)>,
}

impl Cumulative {
    pub fn new(tasks: Vec<[IntId; 3]>, capacity: IntId) -> Self {
        Self { tasks, capacity, snapshots: Vec::new(), events: Vec::new(), profile: Vec::new() }
    }

    pub fn propagate(&mut self, context: &mut Context<'_>) -> Outcome {
        self.build_profile(context);
        let Some((times, peak)) = self.profile.iter().max_by_key(|it| it.1).cloned() else {
            return Ok(());
        };
        let capacity = context.max(self.capacity);
        if peak > context.min(self.capacity).into() {
            let (needed, middle) = (
                peak.min((capacity + 1).min(MAX_VALUE + 1).into()),
                times.start.midpoint(times.end - 1),
            );
            self.explain(context, middle, middle, peak - needed, None);
            context.set_min(self.capacity, needed as i64)?;
        }
        for (task, Snapshot { compulsory, duration, demand }) in self.snapshots.iter().enumerate() {
            let ([start, ..], room) = (self.tasks[task], i128::from(capacity - demand));
            if *duration == 0
                || *demand == 0
                || peak <= room
                || context.min(start) == context.max(start)
            {
                continue;
            }
            let is_in_the_way = |(times, height): &&(Range<i64>, i128)| {
                *height > room && !compulsory.contains(&times.start)
            };
            let first = self.profile.partition_point(|it| it.0.end <= context.min(start));
            for (times, height) in self.profile[first..].iter().filter(is_in_the_way) {
                if times.start >= context.min(start) + duration {
                    break;
                }
                while context.min(start) < times.end {
                    let point = times.end.min(context.min(start) + duration) - 1;
                    let last = if (times.end - point) / MOST_STEPS > *duration {
                        times.end - 1
                    } else {
                        point
                    };
                    self.explain(context, point, last, height - room - 1, Some(task));
                    context
                        .because_at_least(start, point - duration + 1)
                        .set_min(start, last + 1)?;
                }
            }
            let end = self.profile.partition_point(|it| it.0.start < context.max(start) + duration);
            for (times, height) in self.profile[..end].iter().rev().filter(is_in_the_way) {
                if times.end <= context.max(start) {
                    break;
                }
                while context.max(start) + duration > times.start {
                    let point = times.start.max(context.max(start));
                    let first = if (point - times.start) / MOST_STEPS > *duration {
                        times.start
                    } else {
                        point
                    };
                    self.explain(context, first, point, height - room - 1, Some(task));
                    context.because_at_least(-start, -point).set_min(-start, duration - first)?;
                }
            }
        }
        Ok(())
    }

    fn build_profile(&mut self, context: &Context<'_>) {
        let Self { tasks, snapshots, events, profile, .. } = self;
        snapshots.clear();
        events.clear();
        profile.clear();
        for &[start, duration, demand] in &*tasks {
            let (duration, demand) = (context.min(duration), context.min(demand));
            let compulsory = context.max(start)..context.min(start) + duration;
            if demand > 0 && !compulsory.is_empty() {
                events.extend([(compulsory.start, demand), (compulsory.end, -demand)]);
            }
            snapshots.push(Snapshot { compulsory, duration, demand });
        }
        events.sort_unstable_by_key(|it| it.0);
        let mut height = 0;
        for two in events.windows(2) {
            height += i128::from(two[0].1);
            if height > 0 && two[0].0 < two[1].0 {
                profile.push((two[0].0..two[1].0, height));
            }
        }
    }

    /// Gives as the reason the tasks that run from `first` to `last`, apart from some whose demands add
    /// up to at most `excess`. If a task is being `moved`, its own size and the capacity count too.
    fn explain(
        &self,
        context: &mut Context<'_>,
        first: i64,
        last: i64,
        mut excess: i128,
        moved: Option<usize>,
    ) {
        context.begin();
        for (task, (snapshot, &[start, duration, demand])) in
            self.snapshots.iter().zip(&self.tasks).enumerate()
        {
            if Some(task) == moved {
                context.because_min(-self.capacity);
            } else if !snapshot.compulsory.contains(&first) {
                continue;
            } else if excess >= snapshot.demand.into() {
                excess -= i128::from(snapshot.demand);
                continue;
            } else {
                context
                    .because_at_least(start, last + 1 - snapshot.duration)
                    .because_at_least(-start, -first);
            }
            context
                .because_at_least(duration, snapshot.duration)
                .because_at_least(demand, snapshot.demand);
        }
    }
}
