//! What each constraint means, for a value of every variable.

use std::collections::{BTreeSet, HashSet};

use crate::constraints::model::constraint::{Comparison, Constraint, Term, Test};

pub(in crate::constraints) fn value(term: Term, values: &[i64]) -> i128 {
    let source = term.variable().map_or(0, |variable| match term.source.test {
        Test::Value => values[variable],
        Test::AtLeast(least) => (values[variable] >= least).into(),
        Test::Equal(wanted) => (values[variable] == wanted).into(),
    });
    term.scale * i128::from(source) + term.offset
}

pub(in crate::constraints) fn holds(constraint: &Constraint, values: &[i64]) -> bool {
    let of = |term: &Term| value(*term, values);
    let all = |terms: &[Term]| Vec::from_iter(terms.iter().map(|it| of(it) as i64));
    let at = |list: &[i64], position: i64| list.get(usize::try_from(position).ok()?).copied();
    match constraint {
        Constraint::Linear { sum, comparison, condition, is_exact } => {
            let total: i128 = sum.parts().map(|it| of(&it)).sum();
            let is_met = match comparison {
                Comparison::AtMost => total <= 0,
                Comparison::Equal => total == 0,
                Comparison::NotEqual => total != 0,
            };
            if of(condition) == 1 { is_met } else { !(*is_exact && is_met) }
        }
        Constraint::Any { conditions, result } => all(conditions).contains(&1) == (of(result) == 1),
        Constraint::AllDifferent(terms) => HashSet::<_>::from_iter(all(terms)).len() == terms.len(),
        Constraint::Table { columns, is_empty, .. } if columns.is_empty() => !is_empty,
        Constraint::Table { columns, cells, .. } => {
            let wanted = all(columns);
            cells.chunks(columns.len()).any(|row| row == wanted)
        }
        Constraint::Regular { word, automaton } => {
            let ends =
                all(word).into_iter().fold(BTreeSet::from([automaton.start]), |states, symbol| {
                    automaton
                        .moves
                        .iter()
                        .filter(|it| it.1 == symbol && states.contains(&it.0))
                        .map(|it| it.2)
                        .collect()
                });
            automaton.accepting.iter().any(|state| ends.contains(state))
        }
        Constraint::Element { index, items, result } => {
            at(&all(items), of(index) as i64) == Some(of(result) as i64)
        }
        Constraint::Max { operands, result } => operands.iter().map(of).max() == Some(of(result)),
        Constraint::Product { factors: [a, b], result } => of(a) * of(b) == of(result),
        Constraint::Division { dividend, divisor, quotient, remainder } => {
            of(dividend).checked_div(of(divisor)) == Some(of(quotient))
                && of(dividend) % of(divisor) == of(remainder)
        }
        Constraint::Lexicographic { rows: [a, b], is_strict } => {
            all(a) < all(b) || !is_strict && all(a) == all(b)
        }
        Constraint::Inverse([forward, backward]) => {
            let backward = all(backward);
            (0..).zip(all(forward)).all(|(position, image)| at(&backward, image) == Some(position))
        }
        Constraint::Circuit { successors, may_skip } => {
            let next = all(successors);
            let visited = Vec::from_iter(
                (0..).zip(&next).filter(|it| !may_skip || it.0 != *it.1).map(|it| it.0),
            );
            let tour = std::iter::successors(visited.first().copied(), |&node| at(&next, node));
            let mut tour = Vec::from_iter(tour.skip(1).take(visited.len()));
            let is_closed = tour.last() == visited.first();
            tour.sort_unstable();
            is_closed && tour == visited
        }
        Constraint::Connected { nodes, edges } => is_connected(
            &all(nodes),
            edges.iter().filter(|it| of(&it.2) == 1).map(|it| (it.0, it.1)),
        ),
        Constraint::NoOverlap(tasks) => {
            fits(tasks.iter().map(|[start, duration]| [of(start), of(duration), 1]), 1)
        }
        Constraint::Cumulative { tasks, capacity } => {
            fits(tasks.iter().map(|task| task.each_ref().map(of)), of(capacity))
        }
        Constraint::Predicate { scope, test } => test(&all(scope)),
        Constraint::Custom { scope, propagator } => propagator.holds(&all(scope)),
    }
}

fn is_connected(nodes: &[i64], edges: impl Iterator<Item = (usize, usize)>) -> bool {
    let mut neighbors = vec![Vec::new(); nodes.len()];
    for (a, b) in edges {
        neighbors[a].push(b);
        neighbors[b].push(a);
    }
    let (mut left, mut stack) =
        (nodes.to_vec(), Vec::from_iter(nodes.iter().position(|&it| it == 1)));
    while let Some(node) = stack.pop() {
        if std::mem::take(&mut left[node]) == 1 {
            stack.extend(&neighbors[node]);
        }
    }
    !left.contains(&1)
}

/// Each task is a start, a duration and a demand.
fn fits(tasks: impl Iterator<Item = [i128; 3]> + Clone, capacity: i128) -> bool {
    let running = tasks.clone().filter(|task| task[1] > 0);
    let mut changes = Vec::from_iter(
        running
            .flat_map(|[start, duration, demand]| [(start, demand), (start + duration, -demand)]),
    );
    changes.sort_unstable();
    let mut load = 0;
    capacity >= 0
        && tasks.into_iter().all(|[_, duration, demand]| duration >= 0 && demand >= 0)
        && changes.into_iter().all(|(_, change)| {
            load += change;
            load <= capacity
        })
}
