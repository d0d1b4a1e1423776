//! The handles by which users name a problem's variables.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Not;

use super::constraint::Test;

/// A variable's position, and the problem that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::constraints) struct Handle {
    pub owner: u64,
    pub index: usize,
}

/// An integer variable of a [`Problem`](crate::constraints::Problem). Add and scale it with operators,
/// which give a [`Sum`](crate::constraints::Sum).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Int(pub(in crate::constraints) Handle);

impl Int {
    /// Whether the variable has this value.
    pub fn is(self, value: i64) -> Bool {
        Bool { variable: Some((self.0, Test::Equal(value))), is_negated: false }
    }

    /// Whether the variable has this value or a greater one.
    pub fn is_at_least(self, value: i64) -> Bool {
        Bool { variable: Some((self.0, Test::AtLeast(value))), is_negated: false }
    }

    /// Whether the variable has this value or a lesser one.
    pub fn is_at_most(self, value: i64) -> Bool {
        !self.is_at_least(value.saturating_add(1))
    }
}

/// A boolean variable, a test such as [`Int::is`], or a constant. `!` negates it, and in a sum it counts
/// as 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bool {
    /// `None` stands for false.
    pub(in crate::constraints) variable: Option<(Handle, Test)>,
    pub(in crate::constraints) is_negated: bool,
}

impl Not for Bool {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

impl From<bool> for Bool {
    fn from(value: bool) -> Self {
        Self { variable: None, is_negated: value }
    }
}

/// A variable of a [`Problem`](crate::constraints::Problem), whose values have the type `T`.
pub struct Variable<T> {
    pub(in crate::constraints) position: Int,
    pub(in crate::constraints) values: PhantomData<fn() -> T>,
}

impl<T> Variable<T> {
    /// The position of its value in the list that it was made with, after repeats were dropped. Use this
    /// to give a typed variable to the constraints on integers.
    pub fn position(self) -> Int {
        self.position
    }
}

impl<T> Clone for Variable<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Variable<T> {}

impl<T> PartialEq for Variable<T> {
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position
    }
}

impl<T> Eq for Variable<T> {}

impl<T> Hash for Variable<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.position.hash(hasher);
    }
}

impl<T> fmt::Debug for Variable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Variable").field(&self.position.0.index).finish()
    }
}
