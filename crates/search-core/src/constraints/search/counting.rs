//! Counting solutions.
//!
//! The variables that the root's propagation leaves open fall into parts that share no constraint. Each
//! part is [listed](super::listing) on an engine of its own, and the counts are multiplied.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashSet;

use super::engine::Engine;
use super::listing::Listing;
use crate::constraints::Problem;
use crate::constraints::compile::Encoding;
use crate::constraints::model::constraint::{Constraint, Term, Test};
use crate::constraints::variables::View;
use crate::internal::{WorkerPool, lock};
use crate::learn::Literal;
use crate::{Integer, Meter, Stopped};

/// Threads share a part only if it has more solutions than this.
const FEW: u64 = 2000;
const CUBES_PER_THREAD: usize = 32;

#[derive(Default)]
struct Part<'a> {
    constraints: Vec<&'a Constraint>,
    counted: Vec<Term>,
}

/// The number of solutions that differ in the `counted` terms.
pub(super) fn count(
    problem: &Problem,
    counted: &[Term],
    meter: &mut Meter<'_>,
) -> Result<Integer, Stopped> {
    let mut engine = Engine::new(problem, None, meter)?;
    // A part without a solution makes all other counts needless.
    if !engine.is_satisfiable(&[], meter)? {
        return Ok(Integer::ZERO);
    }
    let solution = engine.solution().values;
    engine.backtrack(0);
    let Encoding { clauses, network, .. } = &engine.encoding;
    let is_fixed = Vec::from_iter(
        engine.brancher.all.views.iter().map(|it| it.is_fixed(&network.bounds, clauses)),
    );
    let parts = parts(problem, counted, &is_fixed, meter)?;
    let mut total = Integer::from(1);
    if let [only] = &parts[..]
        && only.constraints.len() * 2 > problem.constraints.len()
    {
        total = count_part(engine, &only.counted, 1.0, meter)?;
    } else {
        drop(engine);
        for part in &parts {
            let engine = Engine::for_part(
                problem,
                &part.constraints,
                |it| is_fixed[it].then_some(solution[it]),
                meter,
            )?;
            total *= count_part(engine, &part.counted, 1.0 / parts.len() as f64, meter)?;
            meter.tick(1)?;
        }
    }
    meter.budget().add_progress(1.0);
    Ok(total)
}

/// The parts that have something to count, by union-find.
fn parts<'a>(
    problem: &'a Problem,
    counted: &[Term],
    is_fixed: &[bool],
    meter: &mut Meter<'_>,
) -> Result<Vec<Part<'a>>, Stopped> {
    let mut parents = Vec::from_iter(0..is_fixed.len());
    let root = |parents: &mut [usize], mut variable: usize| {
        while parents[variable] != variable {
            parents[variable] = parents[parents[variable]];
            variable = parents[variable];
        }
        variable
    };
    let mut anchored = Vec::new();
    for (_, constraint) in &problem.constraints {
        let mut open = constraint.variables().into_iter().filter(|&it| !is_fixed[it]);
        if let Some(first) = open.next() {
            let anchor = root(&mut parents, first);
            open.for_each(|it| {
                let other = root(&mut parents, it);
                parents[other] = anchor;
            });
            anchored.push((anchor, constraint));
        }
    }
    meter.budget().check()?;
    let mut parts = indexmap::IndexMap::<usize, Part<'_>>::new();
    for &term in counted.iter().filter(|it| !is_fixed[it.source.variable]) {
        parts.entry(root(&mut parents, term.source.variable)).or_default().counted.push(term);
    }
    for (anchor, constraint) in anchored {
        parts.entry(root(&mut parents, anchor)).and_modify(|it| it.constraints.push(constraint));
    }
    Ok(parts.into_values().collect())
}

fn count_part(
    mut engine: Engine<'_>,
    counted: &[Term],
    share: f64,
    meter: &mut Meter<'_>,
) -> Result<Integer, Stopped> {
    let is_unconstrained = engine.encoding.is_unconstrained;
    let mut builder = engine.builder(meter);
    let sources = FxHashSet::from_iter(
        counted
            .iter()
            .map(|&it| builder.resolve(it))
            .filter(|it| it.scale != 0)
            .map(|it| it.source),
    );
    if is_unconstrained && sources.iter().all(|it| it.test == Test::Value) {
        return Ok(sources
            .into_iter()
            .map(|it| Integer::from(builder.size(Term::of(it.variable, it.test))))
            .product());
    }
    let (views, budget) = (engine.views(counted, meter)?, meter.budget());
    let cap = if budget.threads() > 1 { FEW } else { u64::MAX };
    let few = Listing::new(&mut engine, views.clone(), &[]).count(cap, &mut engine, meter)?;
    if few < cap {
        budget.add_progress(share);
        return Ok(few.into());
    }

    let cubes = cubes(&mut engine, &views, CUBES_PER_THREAD * budget.threads(), meter)?;
    let (idle, total, share) =
        (Mutex::new(Vec::new()), AtomicU64::new(0), share / cubes.len() as f64);
    WorkerPool::try_run(budget, cubes, |cube, _, _| {
        budget.metered(|meter| {
            meter.hold(engine.encoding.bytes())?;
            let spare = lock(&idle).pop();
            let mut engine = spare.unwrap_or_else(|| engine.clone());
            total.fetch_add(
                Listing::new(&mut engine, views.clone(), &cube).count(
                    u64::MAX,
                    &mut engine,
                    meter,
                )?,
                Relaxed,
            );
            lock(&idle).push(engine);
            budget.add_progress(share);
            Ok(())
        })
    })?;
    Ok(total.into_inner().into())
}

/// About `wanted` sets of assumptions on the first variables, of which each solution meets exactly one.
fn cubes(
    engine: &mut Engine<'_>,
    views: &[View],
    wanted: usize,
    meter: &mut Meter<'_>,
) -> Result<Vec<Vec<Literal>>, Stopped> {
    const RANGES: i128 = 8;
    engine.backtrack(0);
    let mut cubes = vec![Vec::new()];
    for view in views {
        let Encoding { clauses, network, .. } = &engine.encoding;
        let mut cases = Vec::from_iter(view.left(clauses).map(|it| vec![it.1]));
        if let Some(int) = view.int.filter(|_| view.values.is_none()) {
            let (min, max) = view.range(&network.bounds, clauses);
            let cut = |at: i128| min + (i128::from(max - min + 1) * at / RANGES) as i64;
            let mut builder = engine.builder(meter);
            for at in (0..RANGES).filter(|&at| cut(at) < cut(at + 1)) {
                cases.push(vec![
                    builder.at_least(int, cut(at))?,
                    !builder.at_least(int, cut(at + 1))?,
                ]);
            }
        }
        if cases.len() > 1 {
            cubes = cubes
                .iter()
                .flat_map(|cube| cases.iter().map(move |case| [&cube[..], case].concat()))
                .collect();
        }
        if cubes.len() >= wanted {
            break;
        }
    }
    Ok(cubes)
}
