//! What FlatZinc's names and expressions stand for.

use std::ops::RangeInclusive;
use std::sync::Arc;

use flatzinc::{BoolExpr, Expr, IntExpr, SetLiteralExpr};
use rustc_hash::FxHashMap;
use search_core::constraints::{Bool, Int, Sum};

use crate::Result;

pub const OUT_OF_SCOPE: &str = "floats and set variables are not supported";

#[derive(Clone, Debug)]
pub enum Value {
    Number(i64),
    Int(Int),
    Bool(Bool),
    Set(Arc<[RangeInclusive<i64>]>),
    Array(Arc<[Value]>),
}

impl Value {
    pub fn set(members: impl IntoIterator<Item = i128>) -> Result<Self> {
        let ranges = members.into_iter().map(|it| i64::try_from(it).map(|it| it..=it));
        Ok(Self::Set(ranges.collect::<std::result::Result<_, _>>()?))
    }

    pub fn range(low: i128, high: i128) -> Result<Self> {
        Ok(Self::Set([low.try_into()?..=high.try_into()?].into()))
    }

    pub fn number(&self) -> Result<i64> {
        match *self {
            Self::Number(number) => Ok(number),
            Self::Bool(it) if it == true.into() || it == false.into() => {
                Ok((it == true.into()).into())
            }
            _ => Err("expected a constant".into()),
        }
    }

    pub fn sum(&self) -> Result<Sum> {
        match *self {
            Self::Number(number) => Ok(number.into()),
            Self::Int(int) => Ok(int.into()),
            Self::Bool(condition) => Ok(condition.into()),
            _ => Err("expected an integer".into()),
        }
    }

    pub fn condition(&self) -> Result<Bool> {
        if let Self::Bool(condition) = *self {
            Ok(condition)
        } else {
            Err("expected a boolean".into())
        }
    }

    pub fn ranges(&self) -> Result<&[RangeInclusive<i64>]> {
        if let Self::Set(ranges) = self { Ok(ranges) } else { Err("expected a set".into()) }
    }

    pub fn each<T>(&self, convert: impl Fn(&Self) -> Result<T>) -> Result<Vec<T>> {
        match self {
            Self::Array(items) => items.iter().map(convert).collect(),
            _ => Err("expected an array".into()),
        }
    }

    pub fn sums(&self) -> Result<Vec<Sum>> {
        self.each(Self::sum)
    }

    pub fn conditions(&self) -> Result<Vec<Bool>> {
        self.each(Self::condition)
    }
}

#[derive(Default)]
pub struct Names(pub FxHashMap<String, Value>);

impl Names {
    pub fn get(&self, name: &str) -> Result<Value> {
        self.0
            .get(name)
            .cloned()
            .ok_or_else(|| format!("`{name}` is no integer, boolean or array of them").into())
    }

    pub fn int(&self, expression: &IntExpr) -> Result<Value> {
        match expression {
            &IntExpr::Int(number) => Ok(Value::Number(number.try_into()?)),
            IntExpr::VarParIdentifier(name) => self.get(name),
        }
    }

    pub fn bool(&self, expression: &BoolExpr) -> Result<Value> {
        match expression {
            &BoolExpr::Bool(truth) => Ok(Value::Bool(truth.into())),
            BoolExpr::VarParIdentifier(name) => self.get(name),
        }
    }

    pub fn array<T>(&self, items: &[T], read: fn(&Self, &T) -> Result<Value>) -> Result<Value> {
        items.iter().map(|it| read(self, it)).collect::<Result<_>>().map(Value::Array)
    }

    pub fn set(&self, set: &SetLiteralExpr) -> Result<Value> {
        let number = |it| Ok(self.int(it)?.number()?.into());
        match set {
            SetLiteralExpr::IntInRange(low, high) => Value::range(number(low)?, number(high)?),
            SetLiteralExpr::SetInts(all) => {
                Value::set(all.iter().map(number).collect::<Result<Vec<_>>>()?)
            }
            _ => Err(OUT_OF_SCOPE.into()),
        }
    }

    pub fn evaluate(&self, expression: &Expr) -> Result<Value> {
        match expression {
            Expr::VarParIdentifier(name) => self.get(name),
            &Expr::Bool(truth) => Ok(Value::Bool(truth.into())),
            &Expr::Int(number) => Ok(Value::Number(number.try_into()?)),
            Expr::Set(set) => self.set(set),
            Expr::ArrayOfBool(items) => self.array(items, Self::bool),
            Expr::ArrayOfInt(items) => self.array(items, Self::int),
            _ => Err(OUT_OF_SCOPE.into()),
        }
    }
}
