//! Reading a FlatZinc file into a `Problem`, and printing solutions as it asks.

use std::fmt::Write;

use flatzinc::{
    AnnExpr, Annotation, ArrayOfBoolExpr, ArrayOfIntExpr, Expr, Goal, OptimizationType,
    ParDeclItem, SetExpr, SetLiteral, SolveItem, VarDeclItem,
};
use search_core::constraints::{Problem, Solution, Sum, ValueOrder, VariableOrder};

use crate::values::{Names, OUT_OF_SCOPE, Value};
use crate::{Result, constraints};

/// An integer with no declared range lies within this distance of 0, as in other FlatZinc solvers.
const UNBOUNDED: i128 = 1 << 30;

#[derive(Default)]
pub struct Model {
    pub problem: Problem,
    /// What to minimize.
    pub cost: Option<Sum>,
    names: Names,
    /// Each with the text that goes before it.
    shown: Vec<(String, Value)>,
    has_solve_item: bool,
}

impl Model {
    pub fn read(text: &str) -> Result<Self> {
        let (mut model, mut rest) = (Self::default(), text.trim_start());
        while !rest.is_empty() {
            let before = &text[..text.len() - rest.len()];
            model
                .statement(&mut rest)
                .map_err(|why| format!("line {}: {why}", before.matches('\n').count() + 1))?;
            rest = rest.trim_start();
        }
        if model.has_solve_item { Ok(model) } else { Err("the file has no solve item".into()) }
    }

    /// Choosing the parser by the first word is several times as fast as trying each.
    fn statement(&mut self, rest: &mut &str) -> Result<()> {
        let unreadable = |_| "this is not a FlatZinc statement";
        let head = rest.split([':', ';']).next().unwrap_or_default();
        if rest.starts_with('%') {
            *rest = rest.split_once('\n').unwrap_or_default().1;
        } else if rest.starts_with("constraint") {
            let item = flatzinc::constraints::constraint_item::<()>(rest).map_err(unreadable)?;
            let arguments = item.exprs.iter().map(|it| self.names.evaluate(it));
            let arguments = arguments.collect::<Result<Vec<_>>>()?;
            constraints::post(&mut self.problem, &item.id, &arguments)
                .map_err(|why| format!("{}: {why}", item.id))?;
        } else if rest.starts_with("predicate") {
            *rest = rest.split_once(';').unwrap_or_default().1;
        } else if rest.starts_with("solve") {
            self.goal(flatzinc::solve_items::solve_item::<()>(rest).map_err(unreadable)?)?;
        } else if head.contains("var ") {
            let item = flatzinc::variables::declarations::var_decl_item::<()>(rest);
            self.variable(item.map_err(unreadable)?)?;
        } else {
            let item = flatzinc::parameters::declarations::par_decl_item::<()>(rest);
            self.parameter(item.map_err(unreadable)?)?;
        }
        Ok(())
    }

    fn parameter(&mut self, item: ParDeclItem) -> Result<()> {
        let number = |_: &Names, &it: &i128| Ok(Value::Number(it.try_into()?));
        let (name, value) = match item {
            ParDeclItem::Bool { id, bool } => (id, Value::Bool(bool.into())),
            ParDeclItem::Int { id, int } => (id, Value::Number(int.try_into()?)),
            ParDeclItem::SetOfInt { id, set_literal: SetLiteral::IntRange(low, high) } => {
                (id, Value::range(low, high)?)
            }
            ParDeclItem::SetOfInt { id, set_literal: SetLiteral::SetInts(all) } => {
                (id, Value::set(all)?)
            }
            ParDeclItem::ArrayOfBool { id, v, .. } => {
                (id, self.names.array(&v, |_, &it| Ok(Value::Bool(it.into())))?)
            }
            ParDeclItem::ArrayOfInt { id, v, .. } => (id, self.names.array(&v, number)?),
            // A model may declare these without using them.
            _ => return Ok(()),
        };
        self.names.0.insert(name, value);
        Ok(())
    }

    fn variable(&mut self, item: VarDeclItem) -> Result<()> {
        let Self { names, problem, .. } = self;
        let ints = |items: Option<ArrayOfIntExpr>| match items.ok_or("the array has no items")? {
            ArrayOfIntExpr::Array(items) => names.array(&items, Names::int),
            ArrayOfIntExpr::VarParIdentifier(name) => names.get(&name),
        };
        let (name, given, domain, annotations) = match item {
            VarDeclItem::Bool { id, expr, annos } => {
                let fresh = || Ok(Value::Bool(problem.boolean()?));
                (id, Some(expr.map_or_else(fresh, |it| names.bool(&it))), None, annos)
            }
            VarDeclItem::Int { id, expr, annos } => {
                (id, expr.map(|it| names.int(&it)), None, annos)
            }
            VarDeclItem::IntInRange { id, lb, ub, expr, annos } => {
                (id, expr.map(|it| names.int(&it)), Some(Value::range(lb, ub)?), annos)
            }
            VarDeclItem::IntInSet { id, set, expr, annos } => {
                (id, expr.map(|it| names.int(&it)), Some(Value::set(set)?), annos)
            }
            VarDeclItem::ArrayOfBool { id, annos, array_expr: Some(items), .. } => {
                let value = match items {
                    ArrayOfBoolExpr::Array(items) => names.array(&items, Names::bool),
                    ArrayOfBoolExpr::VarParIdentifier(name) => names.get(&name),
                };
                (id, Some(value), None, annos)
            }
            VarDeclItem::ArrayOfInt { id, annos, array_expr, .. } => {
                (id, Some(ints(array_expr)), None, annos)
            }
            VarDeclItem::ArrayOfIntInRange { id, lb, ub, annos, array_expr, .. } => {
                (id, Some(ints(array_expr)), Some(Value::range(lb, ub)?), annos)
            }
            VarDeclItem::ArrayOfIntInSet { id, set, annos, array_expr, .. } => {
                (id, Some(ints(array_expr)), Some(Value::set(set)?), annos)
            }
            _ => return Err(OUT_OF_SCOPE.into()),
        };
        let value = match (given.transpose()?, domain) {
            (Some(value), None) => value,
            (Some(value), Some(domain)) => {
                for item in value.sums().or_else(|_| value.sum().map(|it| vec![it]))? {
                    let is_member = constraints::membership(problem, &item, domain.ranges()?)?;
                    problem.post(is_member)?;
                }
                value
            }
            (None, domain) => {
                let domain = domain.map_or_else(|| Value::range(-UNBOUNDED, UNBOUNDED), Ok)?;
                Value::Int(match domain.ranges()? {
                    [range] => problem.integer(range.clone())?,
                    ranges => problem.integer_among(ranges.iter().cloned().flatten())?,
                })
            }
        };
        annotations.iter().try_for_each(|it| self.show(&name, &value, it))?;
        self.names.0.insert(name, value);
        Ok(())
    }

    fn show(&mut self, name: &str, value: &Value, annotation: &Annotation) -> Result<()> {
        let mut prefix = match (&annotation.id[..], &annotation.expressions[..]) {
            ("output_var" | "output_array", _) => format!("{name} = "),
            _ => return Ok(()),
        };
        if let [AnnExpr::Expr(Expr::ArrayOfSet(dimensions))] = &annotation.expressions[..] {
            write!(prefix, "array{}d(", dimensions.len())?;
            for dimension in dimensions {
                let SetExpr::Set(set) = dimension else { return Err("expected a range".into()) };
                let range =
                    self.names.set(set)?.ranges()?.first().map(|it| (*it.start(), *it.end()));
                let (first, last) = range.unwrap_or((1, 0));
                write!(prefix, "{first}..{last}, ")?;
            }
        }
        self.shown.push((prefix, value.clone()));
        Ok(())
    }

    fn goal(&mut self, SolveItem { goal, annotations }: SolveItem) -> Result<()> {
        self.has_solve_item = true;
        annotations.iter().try_for_each(|it| self.search(it))?;
        let (direction, objective) = match goal {
            Goal::Satisfy => return Ok(()),
            Goal::OptimizeBool(direction, it) => (direction, self.names.bool(&it)?.sum()?),
            Goal::OptimizeInt(direction, it) => (direction, self.names.int(&it)?.sum()?),
            _ => return Err(OUT_OF_SCOPE.into()),
        };
        self.cost =
            Some(if direction == OptimizationType::Minimize { objective } else { -objective });
        Ok(())
    }

    /// A solver may ignore an annotation, so an unknown one is no error.
    fn search(&mut self, annotation: &Annotation) -> Result<()> {
        let word = |it: &AnnExpr| match it {
            AnnExpr::Expr(Expr::VarParIdentifier(word)) => word.clone(),
            _ => String::new(),
        };
        match (&annotation.id[..], &annotation.expressions[..]) {
            ("seq_search", [AnnExpr::Annotations(parts)]) => {
                parts.iter().try_for_each(|it| self.search(it))
            }
            ("int_search" | "bool_search", [variables, order, values, ..]) => {
                let variables = match variables {
                    AnnExpr::Expr(list) => self.names.evaluate(list)?,
                    AnnExpr::Annotations(list) => {
                        self.names.array(list, |all, it| all.get(&it.id))?
                    }
                    AnnExpr::String(_) => return Ok(()),
                };
                let order = match &word(order)[..] {
                    "first_fail" | "most_constrained" | "dom_w_deg" => VariableOrder::FewestValues,
                    "smallest" => VariableOrder::LowestMin,
                    "largest" => VariableOrder::HighestMax,
                    _ => VariableOrder::Given,
                };
                let values = match &word(values)[..] {
                    "indomain_max" => ValueOrder::Max,
                    "indomain_split" => ValueOrder::LowerHalf,
                    "indomain_reverse_split" => ValueOrder::UpperHalf,
                    "indomain_random" | "indomain_median" | "indomain_middle" => ValueOrder::Random,
                    _ => ValueOrder::Min,
                };
                Ok(self.problem.suggest_order(variables.sums()?, order, values)?)
            }
            _ => Ok(()),
        }
    }

    pub fn shown_variables(&self) -> impl Iterator<Item = Sum> {
        self.shown.iter().flat_map(|it| it.1.sums().unwrap_or_else(|_| Vec::from_iter(it.1.sum())))
    }

    pub fn format(&self, solution: &Solution<'_>) -> String {
        let lines =
            self.shown.iter().map(|(prefix, it)| format!("{prefix}{};\n", text(it, solution)));
        lines.chain(["----------\n".into()]).collect()
    }
}

fn text(value: &Value, solution: &Solution<'_>) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        &Value::Int(int) => solution[int].to_string(),
        &Value::Bool(condition) => solution[condition].to_string(),
        Value::Set(ranges) => format!("{ranges:?}"),
        Value::Array(items) => {
            format!("[{}])", Vec::from_iter(items.iter().map(|it| text(it, solution))).join(", "))
        }
    }
}
