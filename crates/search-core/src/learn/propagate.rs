//! Unit propagation through groups and watched clauses.

use super::Literal;
use super::assignment::{Assignment, Cause};
use super::store::{ClauseId, Store, Watch};

/// A literal that is false, and a cause that says that it must be true.
pub(crate) type Conflict = (Literal, Cause);

pub(super) fn propagate(assignment: &mut Assignment, store: &mut Store) -> Result<(), Conflict> {
    // Groups are cheap and give short reasons, so they run ahead of the clauses.
    let mut ahead = assignment.propagated;
    loop {
        while let Some(&literal) = assignment.trail.get(ahead) {
            ahead += 1;
            through_groups(literal, assignment, store)?;
        }
        let Some(&literal) = assignment.trail.get(assignment.propagated) else { return Ok(()) };
        assignment.propagated += 1;
        let mut watches = std::mem::take(&mut store.watches[(!literal).index()]);
        let outcome = through_clauses(!literal, &mut watches, assignment, store);
        store.watches[(!literal).index()] = watches;
        outcome?;
    }
}

#[inline]
fn through_groups(
    literal: Literal,
    assignment: &mut Assignment,
    store: &Store,
) -> Result<(), Conflict> {
    for &(start, end) in &store.groups_of[literal.index()] {
        for &rival in &store.members[start as usize..end as usize] {
            if assignment.is_open(rival) {
                assignment.assign(!rival, Cause::Group(!literal));
            } else if assignment.is_true(rival) && rival != literal {
                return Err((!rival, Cause::Group(!literal)));
            }
        }
    }
    Ok(())
}

#[inline]
fn through_clauses(
    falsified: Literal,
    watches: &mut Vec<Watch>,
    assignment: &mut Assignment,
    store: &mut Store,
) -> Result<(), Conflict> {
    let mut kept = 0;
    for next in 0..watches.len() {
        let Watch { blocker, clause } = watches[next];
        watches[kept] = watches[next];
        kept += 1;
        if assignment.is_true(blocker) {
            continue;
        }
        let (mut other, mut cause) = (blocker, Cause::Binary(falsified));
        if clause != ClauseId::BINARY {
            let (position, [first, second, rest @ ..]) = store.literals_mut(clause) else {
                continue;
            };
            (other, cause) = (Literal(first.0 ^ second.0 ^ falsified.0), Cause::Clause(clause));
            watches[kept - 1].blocker = other;
            if assignment.is_true(other) {
                continue;
            }
            // Going on where the last search ended keeps a long clause from taking quadratic time.
            let (start, is_spare) = (*position as usize, |it: &Literal| !assignment.is_false(*it));
            let found = rest[start..].iter().position(is_spare).map(|at| start + at);
            if let Some(at) = found.or_else(|| rest[..start].iter().position(is_spare)) {
                *position = at as u32;
                let spare = &mut rest[at];
                if assignment.is_true(*spare) {
                    watches[kept - 1].blocker = *spare;
                    continue;
                }
                let watched = std::mem::replace(spare, falsified);
                (*first, *second) = (other, watched);
                store.watches[watched.index()].push(Watch { blocker: other, clause });
                kept -= 1;
                continue;
            }
        }
        if assignment.is_false(other) {
            watches.drain(kept..=next);
            return Err((other, cause));
        }
        assignment.assign(other, cause);
    }
    watches.truncate(kept);
    Ok(())
}
