//! Constraints that list what is allowed: tables, predicates and automata. As clauses, each says that a
//! value needs a support.

use std::sync::Arc;

use super::Builder;
use crate::Stopped;
use crate::constraints::Propagator;
use crate::constraints::model::constraint::{PredicateFn, Term, Transitions};
use crate::constraints::propagators::{Custom, Kind, Predicate};
use crate::constraints::variables::{FALSE, Priority, TRUE, Values, literal_of};
use crate::learn::Literal;

/// A predicate with at most this many combinations becomes a table.
const LARGEST_TABULATED: u64 = 4096;
/// A value with at most this many conflicts lists those, and not its supports.
const FEW_CONFLICTS: usize = 3;
/// A user's propagator can remove any value from a variable of at most this size.
const VALUED_CUSTOM: u64 = 4096;

impl Builder<'_, '_, '_> {
    pub(super) fn table(&mut self, columns: &[Term], cells: &[i64]) -> Result<(), Stopped> {
        let lists = columns.iter().map(|&it| self.values(it)).collect::<Result<Vec<_>, _>>()?;
        if let [a, b] = &lists[..] {
            return self.binary_table([a, b], cells.as_chunks().0.into());
        }
        // Each row gets a literal, which implies its values.
        let (mut supports, mut literals) = (vec![Vec::new(); lists.len()], Vec::new());
        for row in cells.chunks(lists.len().max(1)) {
            literals.clear();
            literals.extend(row.iter().zip(&lists).map(|(&value, list)| literal_of(list, value)));
            self.spend(row.len())?;
            if !literals.iter().any(|&it| self.encoding.clauses.is_false(it)) {
                let is_chosen = self.new_literal()?;
                literals.iter().try_for_each(|&it| self.clause(&[!is_chosen, it]))?;
                supports
                    .iter_mut()
                    .zip(row)
                    .for_each(|(column, &value)| column.push((value, is_chosen)));
            }
        }
        lists.iter().zip(supports).try_for_each(|(list, supports)| self.support(list, supports))
    }

    /// Each value needs one of the literals that are listed with it.
    fn support(
        &mut self,
        values: &[(i64, Literal)],
        mut supports: Vec<(i64, Literal)>,
    ) -> Result<(), Stopped> {
        supports.sort_unstable();
        let mut clause = Vec::new();
        for &(value, literal) in values {
            let own = supports[supports.partition_point(|it| it.0 < value)..]
                .iter()
                .take_while(|it| it.0 == value);
            clause.splice(.., own.map(|it| it.1).chain([!literal]));
            self.clause(&clause)?;
        }
        Ok(())
    }

    pub(super) fn binary_table(
        &mut self,
        [first, second]: [&Values; 2],
        mut pairs: Vec<[i64; 2]>,
    ) -> Result<(), Stopped> {
        pairs.retain(|&[a, b]| literal_of(first, a) != FALSE && literal_of(second, b) != FALSE);
        let mut clause = Vec::new();
        for (ours, theirs) in [(first, second), (second, first)] {
            pairs.sort_unstable();
            pairs.dedup();
            for &(value, literal) in ours.iter() {
                let rest = &pairs[pairs.partition_point(|it| it[0] < value)..];
                let own = &rest[..rest.partition_point(|it| it[0] == value)];
                if theirs.len() - own.len() <= FEW_CONFLICTS.min(own.len().saturating_sub(1))
                    && !own.is_empty()
                {
                    let conflicts =
                        theirs.iter().filter(|it| own.binary_search(&[value, it.0]).is_err());
                    conflicts.into_iter().try_for_each(|it| self.clause(&[!literal, !it.1]))?;
                } else {
                    clause.splice(
                        ..,
                        own.iter().map(|it| literal_of(theirs, it[1])).chain([!literal]),
                    );
                    self.clause(&clause)?;
                }
            }
            pairs.iter_mut().for_each(|pair| pair.reverse());
        }
        Ok(())
    }

    pub(super) fn predicate(&mut self, scope: &[Term], test: &PredicateFn) -> Result<(), Stopped> {
        let lists = scope.iter().map(|&it| self.values(it)).collect::<Result<Vec<_>, _>>()?;
        let combinations = lists.iter().fold(1, |all: u64, it| all.saturating_mul(it.len() as u64));
        if combinations > LARGEST_TABULATED {
            let values: usize = lists.iter().map(|it| it.len()).sum();
            self.keep(values.saturating_mul(4 * (lists.len() + 1)))?;
            let number = self.add(
                Kind::Predicate(Predicate::new(lists, Arc::clone(test)).into()),
                Priority::Costly,
                values,
            )?;
            return scope.iter().try_for_each(|&it| self.watch_values(number, it));
        }
        let (mut cells, mut row, mut is_empty) = (Vec::new(), Vec::new(), true);
        for mut code in 0..combinations as usize {
            row.splice(
                ..,
                lists.iter().map(|list| {
                    let position = code % list.len();
                    code /= list.len();
                    list[position].0
                }),
            );
            if test(&row) {
                cells.extend(&row);
                is_empty = false;
            }
            self.spend(8)?;
        }
        if is_empty { self.clause(&[]) } else { self.table(scope, &cells) }
    }

    pub(super) fn custom(
        &mut self,
        scope: &[Term],
        propagator: &Arc<dyn Propagator>,
    ) -> Result<(), Stopped> {
        let mut variables = Vec::new();
        for &term in scope {
            let values =
                (self.size(term) <= VALUED_CUSTOM).then(|| self.values(term)).transpose()?;
            variables.push((self.int(term)?, values));
        }
        let custom = Custom::new(variables.clone(), Arc::clone(propagator));
        let number = self.add(Kind::Custom(custom.into()), Priority::Costly, scope.len())?;
        self.watch_bounds(number, variables.iter().map(|it| it.0));
        scope
            .iter()
            .zip(variables)
            .filter(|it| it.1.1.is_some())
            .try_for_each(|it| self.watch_values(number, *it.0))
    }

    /// Unrolls the automaton, with a literal for each state that it can be in after each symbol.
    pub(super) fn regular(
        &mut self,
        word: &[Term],
        automaton: &Transitions,
    ) -> Result<(), Stopped> {
        let lists = word.iter().map(|&it| self.values(it)).collect::<Result<Vec<_>, _>>()?;
        let (layers, is_deterministic) = (
            self.unroll(&lists, automaton)?,
            automaton.moves.is_sorted_by(|a, b| (a.0, a.1) < (b.0, b.1)),
        );
        if layers.first().map_or(!automaton.accepting.contains(&automaton.start), Vec::is_empty) {
            return self.clause(&[]);
        }
        let mut sources = vec![(automaton.start, TRUE)];
        for (symbols, moves) in lists.iter().zip(layers) {
            let mut states = Vec::from_iter(moves.iter().map(|it| it.2));
            states.sort_unstable();
            states.dedup();
            let literals = match states.len() {
                1 => vec![TRUE],
                2 => self.new_literal().map(|it| vec![it, !it])?,
                count => (0..count).map(|_| self.new_literal()).collect::<Result<_, _>>()?,
            };
            self.at_most_one(&literals)?;
            let targets = Vec::from_iter(states.into_iter().zip(literals));
            let state = |layer: &[(usize, Literal)], state| {
                layer[layer.partition_point(|it| it.0 < state)].1
            };
            let moves = moves.into_iter().map(|(from, symbol, to)| {
                [state(&sources, from), literal_of(symbols, symbol), state(&targets, to)]
            });
            self.layer(moves.collect(), symbols, is_deterministic)?;
            sources = targets;
        }
        Ok(())
    }

    /// For each position in the word, the moves that lie on some path to an accepting state.
    #[expect(clippy::type_complexity, reason = "a move is a state, a symbol and a state")]
    fn unroll(
        &mut self,
        word: &[Values],
        automaton: &Transitions,
    ) -> Result<Vec<Vec<(usize, i64, usize)>>, Stopped> {
        let (mut layers, mut states, mut total) = (Vec::<Vec<_>>::new(), vec![automaton.start], 0);
        for symbols in word {
            let leaving = |&state: &usize| {
                let rest = &automaton.moves[automaton.moves.partition_point(|it| it.0 < state)..];
                rest.iter().take_while(move |it| it.0 == state)
            };
            let is_possible = |it: &&(usize, i64, usize)| {
                !self.encoding.clauses.is_false(literal_of(symbols, it.1))
            };
            let moves =
                Vec::from_iter(states.iter().flat_map(leaving).filter(is_possible).copied());
            states = moves.iter().map(|it| it.2).collect();
            states.sort_unstable();
            states.dedup();
            total += size_of_val(&moves[..]);
            self.reserve(total).and_then(|()| self.spend(moves.len()))?;
            layers.push(moves);
        }
        states.clone_from(&automaton.accepting);
        for moves in layers.iter_mut().rev() {
            moves.retain(|it| states.binary_search(&it.2).is_ok());
            states = moves.iter().map(|it| it.0).collect();
            states.dedup();
        }
        Ok(layers)
    }

    /// The clauses for one symbol. Each move is the literals of its source, its symbol and its target.
    fn layer(
        &mut self,
        mut moves: Vec<[Literal; 3]>,
        symbols: &Values,
        is_deterministic: bool,
    ) -> Result<(), Stopped> {
        let mut clause = Vec::new();
        // Each of the three needs one of its partners in each of the other two roles.
        for (key, partner) in [(0, 1), (0, 2), (2, 0), (2, 1), (1, 0), (1, 2)] {
            moves.sort_unstable_by_key(|it| it[key]);
            for run in moves.chunk_by(|a, b| a[key] == b[key]) {
                clause.splice(.., run.iter().map(|it| it[partner]).chain([!run[0][key]]));
                self.clause(&clause)?;
            }
        }
        let unused =
            symbols.iter().filter(|it| moves.binary_search_by_key(&it.1, |it| it[1]).is_err());
        unused.into_iter().try_for_each(|it| self.clause(&[!it.1]))?;
        // A source and a target need a symbol between them. If that is the only one, it gives the target.
        moves.sort_unstable_by_key(|it| [it[0], it[2]]);
        for from_one in
            moves.chunk_by(|a, b| a[0] == b[0]).filter(|run| run[0][2] != run[run.len() - 1][2])
        {
            for run in from_one.chunk_by(|a, b| a[2] == b[2]) {
                let [source, symbol, target] = run[0];
                clause.splice(.., run.iter().map(|it| it[1]).chain([!source, !target]));
                self.clause(&clause)?;
                if is_deterministic && run.len() == 1 {
                    self.clause(&[!source, !symbol, target])?;
                }
            }
        }
        Ok(())
    }
}
