//! Undo by logging: each write saves the value that it overwrites, and marks cut the log into
//! levels.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

/// A fixed number of values whose changes can be undone, level by level.
///
/// Call [`mark`](Self::mark) at the start of [`State::apply`](crate::State::apply) and
/// [`undo`](Self::undo) in [`Undo::undo`](crate::Undo::undo). Both cost time in proportion to what
/// changed. A trail reads like a slice, and compares and hashes by its current values alone.
///
/// ```
/// use search_core::Trail;
///
/// let mut domains = Trail::from(vec![0b111; 3]);
/// domains.mark();
/// domains.set(0, 0b001);
/// domains.set(2, 0b110);
/// assert_eq!(domains[..], [0b001, 0b111, 0b110]);
/// domains.undo();
/// assert_eq!(domains[..], [0b111; 3]);
/// ```
#[derive(Clone, Debug)]
pub struct Trail<T> {
    values: Vec<T>,
    overwritten: Vec<(usize, T)>,
    marks: Vec<usize>,
}

impl<T> Trail<T> {
    /// Opens a level. Changes made while no level is open are permanent.
    #[inline]
    pub fn mark(&mut self) {
        self.marks.push(self.overwritten.len());
    }

    /// Changes a value until the current level is undone.
    ///
    /// # Panics
    ///
    /// If `index` is out of bounds, as indexing a slice does.
    #[inline]
    pub fn set(&mut self, index: usize, value: T) {
        let old = std::mem::replace(&mut self.values[index], value);
        if !self.marks.is_empty() {
            self.overwritten.push((index, old));
        }
    }

    /// Reverts every change since the latest mark, and closes that level. Does nothing if no level
    /// is open.
    #[inline]
    pub fn undo(&mut self) {
        let Some(mark) = self.marks.pop() else { return };
        for (index, old) in self.overwritten.drain(mark..).rev() {
            self.values[index] = old;
        }
    }

    /// The number of open levels.
    pub fn depth(&self) -> usize {
        self.marks.len()
    }
}

impl<T> From<Vec<T>> for Trail<T> {
    fn from(values: Vec<T>) -> Self {
        Self { values, overwritten: Vec::new(), marks: Vec::new() }
    }
}

impl<T> FromIterator<T> for Trail<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Vec::from_iter(values).into()
    }
}

impl<T> Deref for Trail<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.values
    }
}

impl<T: PartialEq> PartialEq for Trail<T> {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl<T: Eq> Eq for Trail<T> {}

impl<T: Hash> Hash for Trail<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.values.hash(hasher);
    }
}
