//! A minimal set of constraints that has no solution.
//!
//! A binary search finds the shortest prefix of the constraints that has no solution together with those
//! found so far. Its last constraint is needed. That takes about k log n searches for k of n constraints.

use super::engine::Engine;
use crate::constraints::Problem;
use crate::{Meter, Stopped};

pub(super) fn minimal(
    problem: &Problem,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<usize>>, Stopped> {
    if Engine::new(problem, None, meter)?.is_satisfiable(&[], meter)? {
        return Ok(None);
    }
    let has_empty_domain =
        |variable: &usize| problem.variables[*variable].domain.ranges().is_empty();
    let named = rustc_hash::FxHashSet::from_iter(
        problem.constraints.iter().flat_map(|it| it.1.variables()),
    );
    if (0..problem.variables.len()).filter(has_empty_domain).any(|it| !named.contains(&it)) {
        return Ok(Some(Vec::new()));
    }
    let (mut needed, mut end) = (Vec::new(), problem.constraint_count());
    loop {
        // With the first `end` constraints there is no solution, and with fewer than `start` there is.
        let mut start = 0;
        while start < end {
            let middle = if start == 0 && !needed.is_empty() { 0 } else { start.midpoint(end) };
            let chosen = problem
                .constraints
                .iter()
                .filter(|it| it.0 < middle || needed.binary_search(&it.0).is_ok());
            let mut engine = Engine::for_part(
                problem,
                &Vec::from_iter(chosen.map(|it| &it.1)),
                |_| None,
                meter,
            )?;
            if engine.is_satisfiable(&[], meter)? { start = middle + 1 } else { end = middle }
        }
        let Some(last) = end.checked_sub(1) else { return Ok(Some(needed)) };
        needed.insert(0, last);
        end = last;
    }
}
