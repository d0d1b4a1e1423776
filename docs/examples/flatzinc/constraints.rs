//! FlatZinc's built-in constraints, and the global ones that `docs/minizinc/library` declares.

use std::ops::RangeInclusive;

use search_core::constraints::{Automaton, Bool, Problem, Relation, Sum};

use crate::Result;
use crate::values::Value;

const LACKING: &str = "this constraint is not supported";

pub fn post(problem: &mut Problem, name: &str, arguments: &[Value]) -> Result<()> {
    if let Some(global) = name.strip_prefix("search_core_") {
        return post_global(problem, global, arguments);
    }
    let (base, suffix) = name.rsplit_once('_').unwrap_or_default();
    match (suffix, arguments) {
        ("reif", [arguments @ .., condition]) if base != "bool_clause" => {
            let relation = relation(problem, base, arguments)?.ok_or(LACKING)?;
            problem.post_iff(condition.condition()?, relation)?;
        }
        ("imp", [arguments @ .., condition]) => {
            let relation = relation(problem, base, arguments)?.ok_or(LACKING)?;
            problem.post_if(condition.condition()?, relation)?;
        }
        _ if post_logic(problem, name, arguments)? => {}
        _ => {
            let relation = relation(problem, name, arguments)?.ok_or(LACKING)?;
            problem.post(relation)?;
        }
    }
    Ok(())
}

/// Posts a disjunction or a conjunction, or says that the constraint is neither.
fn post_logic(problem: &mut Problem, name: &str, arguments: &[Value]) -> Result<bool> {
    let negated = |all: Vec<Bool>| Vec::from_iter(all.into_iter().map(|it| !it));
    let (options, result) = match (name, arguments) {
        ("bool_clause" | "bool_clause_reif", [yes, no, result @ ..]) => (
            [yes.conditions()?, negated(no.conditions()?)].concat(),
            result.first().map_or(Ok(true.into()), Value::condition)?,
        ),
        ("array_bool_or", [all, result]) => (all.conditions()?, result.condition()?),
        ("array_bool_and", [all, result]) => (negated(all.conditions()?), !result.condition()?),
        ("bool_or", [a, b, result]) => (vec![a.condition()?, b.condition()?], result.condition()?),
        ("bool_and", [a, b, result]) => {
            (vec![!a.condition()?, !b.condition()?], !result.condition()?)
        }
        _ => return Ok(false),
    };
    if result != true.into() {
        options.iter().try_for_each(|&option| problem.clause([!option, result]))?;
    }
    problem.clause(options.into_iter().chain((result != true.into()).then_some(!result)))?;
    Ok(true)
}

fn relation(problem: &mut Problem, name: &str, arguments: &[Value]) -> Result<Option<Relation>> {
    let compare = match name.rsplit('_').next() {
        Some("le") => Sum::at_most,
        Some("lt") => Sum::less_than,
        Some("ne") => Sum::differs_from,
        _ => Sum::equals,
    };
    Ok(Some(match (name, arguments) {
        (
            "int_eq" | "int_ne" | "int_le" | "int_lt" | "bool_eq" | "bool_le" | "bool_lt"
            | "bool2int",
            [a, b],
        ) => compare(a.sum()?, b.sum()?),
        (
            "int_lin_eq" | "int_lin_ne" | "int_lin_le" | "bool_lin_eq" | "bool_lin_le",
            [weights, terms, total],
        ) => {
            let (weights, terms) = (weights.each(Value::number)?, terms.sums()?);
            if weights.len() != terms.len() {
                return Err("the weights and the variables differ in number".into());
            }
            compare(
                terms.into_iter().zip(weights).map(|(it, weight)| it * weight).sum(),
                total.sum()?,
            )
        }
        ("bool_not" | "bool_xor" | "bool_ne", [a, b]) => (a.sum()? + b.sum()?).equals(1),
        ("set_in", [item, set]) => membership(problem, &item.sum()?, set.ranges()?)?,
        ("array_bool_xor", [all]) => {
            let parity = |odd: Bool, it: Bool| problem.reify(odd.differs_from(it));
            all.conditions()?.into_iter().try_fold(false.into(), parity)?.into()
        }
        ("array_int_maximum", [result, all]) => problem.max(all.sums()?)?.equals(result.sum()?),
        ("array_int_minimum", [result, all]) => problem.min(all.sums()?)?.equals(result.sum()?),
        (_, [operands @ .., result]) => match function(problem, name, operands)? {
            Some(value) => value.equals(result.sum()?),
            None => return Ok(None),
        },
        _ => return Ok(None),
    }))
}

fn function(problem: &mut Problem, name: &str, operands: &[Value]) -> Result<Option<Sum>> {
    Ok(Some(match (name, operands) {
        ("int_plus", [a, b]) => a.sum()? + b.sum()?,
        ("int_abs", [a]) => problem.abs(a.sum()?)?.into(),
        ("int_max", [a, b]) => problem.max([a.sum()?, b.sum()?])?.into(),
        ("int_min", [a, b]) => problem.min([a.sum()?, b.sum()?])?.into(),
        ("int_times", [a, b]) => problem.product(a.sum()?, b.sum()?)?.into(),
        ("int_div", [a, b]) => problem.divide(a.sum()?, b.sum()?)?.0.into(),
        ("int_mod", [a, b]) => problem.divide(a.sum()?, b.sum()?)?.1.into(),
        ("int_pow", [base, Value::Number(exponent @ 0..64)]) => {
            let times = |power: Sum, _| Ok(problem.product(power, base.sum()?)?.into());
            return (0..*exponent).try_fold(1.into(), times).map(Some);
        }
        ("bool_xor", [a, b]) => problem.reify(a.sum()?.differs_from(b.sum()?))?.into(),
        (
            "array_int_element"
            | "array_var_int_element"
            | "array_bool_element"
            | "array_var_bool_element",
            [index, items],
        ) => problem.element(index.sum()? - 1, items.sums()?)?.into(),
        _ => return Ok(None),
    }))
}

/// The relation that an item lies in one of the ranges.
pub fn membership(
    problem: &mut Problem,
    item: &Sum,
    set: &[RangeInclusive<i64>],
) -> Result<Relation> {
    let mut options = Vec::new();
    for (low, high) in set.iter().cloned().map(RangeInclusive::into_inner) {
        options.push(if low == high {
            problem.reify(item.clone().equals(low))?
        } else {
            let ends = [item.clone().at_least(low), item.clone().at_most(high)];
            let [above, below] = ends.map(|it| problem.reify(it));
            problem.all([above?, below?])?
        });
    }
    Ok(problem.any(options)?.into())
}

/// An `offset` is the number that stands for the first position of an array.
fn post_global(problem: &mut Problem, name: &str, arguments: &[Value]) -> Result<()> {
    let positions = |list: &Value, offset: &Value| list.each(|it| Ok(it.sum()? - offset.number()?));
    let index = |it: &Value| Ok(usize::try_from(it.number()?)?);
    match (name, arguments) {
        ("all_different", [list]) => problem.all_different(list.sums()?),
        ("table", [columns, cells]) => {
            let (columns, cells) = (columns.sums()?, cells.each(Value::number)?);
            problem.table(&columns, cells.chunks(columns.len().max(1)))
        }
        ("regular", [word, symbols, targets, start, accepting]) => {
            let symbols = Vec::from_iter(symbols.ranges()?.iter().cloned().flatten());
            let sources = (1..).flat_map(|state| symbols.iter().map(move |&it| (state, it)));
            let targets = if symbols.is_empty() { Vec::new() } else { targets.each(index)? };
            let moves = targets.into_iter().zip(sources).filter(|it| it.0 != 0);
            let accepting = accepting.ranges()?.iter().cloned().flatten().flat_map(usize::try_from);
            let moves = moves.map(|(to, (from, symbol))| (from, symbol, to));
            problem.regular(word.sums()?, &Automaton::new(index(start)?, moves, accepting))
        }
        ("circuit", [next, offset]) => problem.circuit(positions(next, offset)?),
        ("subcircuit", [next, offset]) => problem.subcircuit(positions(next, offset)?),
        ("inverse", [forward, offset, backward, other]) => {
            problem.inverse(positions(forward, other)?, positions(backward, offset)?)
        }
        ("lex_less", [a, b]) => problem.lexicographically_less(a.sums()?, b.sums()?),
        ("lex_lesseq", [a, b]) => problem.lexicographically_at_most(a.sums()?, b.sums()?),
        ("disjunctive", [starts, durations]) => {
            problem.no_overlap(starts.sums()?.into_iter().zip(durations.sums()?))
        }
        ("cumulative", [starts, durations, demands, capacity]) => {
            let tasks = starts.sums()?.into_iter().zip(durations.sums()?).zip(demands.sums()?);
            problem.cumulative(tasks.map(|((a, b), c)| (a, b, c)), capacity.sum()?)
        }
        _ => return Err(LACKING.into()),
    }?;
    Ok(())
}
