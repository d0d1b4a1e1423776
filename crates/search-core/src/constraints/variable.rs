//! Typed handles to a problem's variables.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::sync::Arc;

/// A variable of a [`Problem`](super::Problem), whose values have the type `T`.
pub struct Variable<T> {
    pub(super) problem: usize,
    pub(super) index: usize,
    pub(super) values: PhantomData<fn() -> T>,
}

/// A variable's `Vec<T>` of values, and its length.
pub(super) type Values = (Arc<dyn Any + Send + Sync>, usize);

impl<T> Clone for Variable<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Variable<T> {}

impl<T> PartialEq for Variable<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.problem, self.index) == (other.problem, other.index)
    }
}

impl<T> Eq for Variable<T> {}

impl<T> Hash for Variable<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.index.hash(hasher);
    }
}

impl<T> fmt::Debug for Variable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Variable").field(&self.index).finish()
    }
}
