//! All-different, orders, permutations, graphs and schedules.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Builder;
use crate::Stopped;
use crate::constraints::model::constraint::Comparison::AtMost;
use crate::constraints::model::constraint::Term;
use crate::constraints::propagators::{Chains, Cumulative, Distinct, Kind, Reachability};
use crate::constraints::variables::{FALSE, Priority, TRUE, literal_of};
use crate::learn::Literal;

/// All-different uses value literals if no variable has more values than this, or than four for each
/// variable.
const VALUED_DIFFERENT: u64 = 1024;
/// Up to this many tasks, each pair gets a literal for its order, which the search can learn about.
const MOST_ORDERED_TASKS: usize = 128;

impl Builder<'_, '_, '_> {
    pub(super) fn all_different(&mut self, terms: &[Term]) -> Result<(), Stopped> {
        if !ranges_have_room(terms.iter().map(|&it| self.range(it)).collect()) {
            return self.clause(&[]);
        }
        if terms.iter().any(|&it| self.size(it) > VALUED_DIFFERENT.max(4 * terms.len() as u64)) {
            return self.distinct_bounds(terms);
        }
        let mut all = Vec::new();
        for &term in terms {
            all.extend(self.values(term)?.iter().copied());
        }
        all.sort_unstable();
        let values = all.chunk_by(|a, b| a.0 == b.0);
        let count = values.clone().count();
        for literals in values.map(|run| Vec::from_iter(run.iter().map(|it| it.1))) {
            self.at_most_one(&literals)?;
            if count == terms.len() {
                self.clause(&literals)?;
            }
        }
        if count < terms.len() { self.clause(&[]) } else { Ok(()) }
    }

    /// Adds reasoning on bounds to an all-different whose variables have bounds anyway.
    pub(super) fn strengthen_all_different(&mut self, terms: &[Term]) -> Result<(), Stopped> {
        let mut open = 0;
        for &term in terms {
            let term = self.resolve(term);
            match term.variable().filter(|_| self.size(term) > 2).map(|it| self.slot(it)) {
                Some(slot) if slot.int.is_none() || slot.values.is_none() => return Ok(()),
                slot => open += usize::from(slot.is_some()),
            }
        }
        if open > 2 { self.distinct_bounds(terms) } else { Ok(()) }
    }

    fn distinct_bounds(&mut self, terms: &[Term]) -> Result<(), Stopped> {
        let mut operands = Vec::new();
        for &term in terms {
            let term = self.resolve(term);
            let offset = if term.scale.abs() == 1 { term.offset } else { 0 };
            operands.push((self.int(term.affine(1, -offset))?, offset as i64));
        }
        let propagator = Kind::Distinct(Distinct::new(&operands).into());
        let number = self.add(propagator, Priority::Costly, 16 * operands.len())?;
        self.watch_bounds(number, operands.into_iter().map(|it| it.0));
        Ok(())
    }

    pub(super) fn lexicographic(
        &mut self,
        [first, second]: &[Vec<Term>; 2],
        is_strict: bool,
    ) -> Result<(), Stopped> {
        // This is true if the two are equal so far.
        let mut is_tied = TRUE;
        for (&a, &b) in first.iter().zip(second) {
            let (is_less, next) = (self.new_literal()?, self.new_literal()?);
            self.implied(is_tied, [a, b.affine(-1, 0)], AtMost)?;
            self.implied(is_less, [a, b.affine(-1, 1)], AtMost)?;
            self.clause(&[!is_tied, is_less, next])?;
            is_tied = next;
        }
        let may_tie = first.len() < second.len() || first.len() == second.len() && !is_strict;
        if may_tie { Ok(()) } else { self.clause(&[!is_tied]) }
    }

    pub(super) fn inverse(&mut self, lists: &[Vec<Term>; 2]) -> Result<(), Stopped> {
        let [forward, backward] = lists
            .each_ref()
            .map(|list| list.iter().map(|&it| self.values(it)).collect::<Result<Vec<_>, _>>());
        let (forward, backward) = (forward?, backward?);
        for (ours, theirs) in [(&forward, &backward), (&backward, &forward)] {
            for (position, values) in (0..).zip(ours) {
                for &(value, literal) in values.iter() {
                    let partner = usize::try_from(value).ok().and_then(|at| theirs.get(at));
                    self.clause(&[!literal, partner.map_or(FALSE, |it| literal_of(it, position))])?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn circuit(&mut self, successors: &[Term], may_skip: bool) -> Result<(), Stopped> {
        self.all_different(successors)?;
        let (mut nodes, mut arcs) = (Vec::new(), Vec::new());
        for (node, &successor) in (0..).zip(successors) {
            let values = self.values(successor)?;
            let others = values.iter().filter(|it| it.0 != node);
            let others = others.filter_map(|it| {
                Some((usize::try_from(it.0).ok().filter(|&to| to < successors.len())?, it.1))
            });
            arcs.push(Vec::from_iter(others));
            nodes.push(if may_skip { !literal_of(&values, node) } else { TRUE });
            if !may_skip && successors.len() > 1 {
                self.clause(&[!literal_of(&values, node)])?;
            }
        }
        let number = self.add(
            Kind::Chains(Chains::new(nodes.clone(), arcs.clone()).into()),
            Priority::Cheap,
            4 * nodes.len(),
        )?;
        self.watch_literals(
            number,
            arcs.iter().flatten().map(|it| it.1).chain(nodes.iter().copied()),
        );
        self.reachability(nodes, arcs)
    }

    pub(super) fn connected(
        &mut self,
        nodes: &[Term],
        edges: &[(usize, usize, Term)],
    ) -> Result<(), Stopped> {
        let mut arcs = vec![Vec::new(); nodes.len()];
        for &(a, b, condition) in edges {
            let literal = self.literal(condition)?;
            arcs[a].push((b, literal));
            arcs[b].push((a, literal));
        }
        self.literals(nodes).and_then(|nodes| self.reachability(nodes, arcs))
    }

    fn reachability(
        &mut self,
        nodes: Vec<Literal>,
        arcs: Vec<Vec<(usize, Literal)>>,
    ) -> Result<(), Stopped> {
        let events = Vec::from_iter(
            arcs.iter().flatten().map(|it| !it.1).chain(nodes.iter().flat_map(|&it| [it, !it])),
        );
        let number = self.add(
            Kind::Reachability(Reachability::new(nodes, arcs).into()),
            Priority::Costly,
            events.len(),
        )?;
        self.watch_literals(number, events);
        Ok(())
    }

    pub(super) fn no_overlap(&mut self, tasks: &[[Term; 2]]) -> Result<(), Stopped> {
        if tasks.len() > MOST_ORDERED_TASKS {
            return self.cumulative(
                &Vec::from_iter(
                    tasks.iter().map(|&[start, duration]| [start, duration, Term::TRUE]),
                ),
                Term::TRUE,
            );
        }
        let is_empty =
            self.literals(&Vec::from_iter(tasks.iter().map(|it| it[1].is_at_least(1).not())))?;
        for (a, b) in (0..tasks.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let is_first = self.new_literal()?;
            let is_second = if [is_empty[a], is_empty[b]] == [FALSE; 2] {
                !is_first
            } else {
                self.new_literal()?
            };
            self.clause(&[is_first, is_second, is_empty[a], is_empty[b]])?;
            for (condition, [start, duration], [next, _]) in
                [(is_first, tasks[a], tasks[b]), (is_second, tasks[b], tasks[a])]
            {
                self.implied(condition, [start, duration, next.affine(-1, 0)], AtMost)?;
            }
        }
        Ok(())
    }

    pub(super) fn cumulative(
        &mut self,
        tasks: &[[Term; 3]],
        capacity: Term,
    ) -> Result<(), Stopped> {
        let (mut ints, capacity_int) = (Vec::new(), self.int(capacity)?);
        for &[start, duration, demand] in tasks {
            if self.range(duration).1 > 0 && self.range(demand).1 > 0 {
                let runs = self.literal(duration.is_at_least(1))?;
                self.implied(runs, [demand, capacity.affine(-1, 0)], AtMost)?;
                ints.push([self.int(start)?, self.int(duration)?, self.int(demand)?]);
            }
        }
        let propagator = Cumulative::new(ints.clone(), capacity_int);
        let number =
            self.add(Kind::Cumulative(propagator.into()), Priority::Costly, 16 * ints.len())?;
        for int in ints
            .into_iter()
            .flat_map(|[start, duration, demand]| [start, -start, duration, demand])
            .chain([-capacity_int])
        {
            self.encoding.network.bounds.agenda.watch_min(number, int);
        }
        Ok(())
    }
}

/// Whether each range can have a value of its own. Clause learning takes exponential time to see that
/// they can't. Each value in turn goes to the range that ends first.
fn ranges_have_room(mut ranges: Vec<(i128, i128)>) -> bool {
    ranges.sort_unstable_by_key(|&range| Reverse(range));
    let (mut ends, mut value) = (BinaryHeap::new(), i128::MIN);
    loop {
        if ends.is_empty()
            && let Some(next) = ranges.last()
        {
            value = value.max(next.0);
        }
        while let Some((_, end)) = ranges.pop_if(|it| it.0 <= value) {
            ends.push(Reverse(end));
        }
        match ends.pop() {
            Some(Reverse(end)) if end >= value => value += 1,
            unserved => return unserved.is_none(),
        }
    }
}
