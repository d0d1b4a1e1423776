//! A problem in the user's own types, and its covers.

use std::fmt;
use std::hash::Hash;

use indexmap::IndexSet;

use super::matrix::Matrix;
use crate::TooLarge;

/// Items of type `I`, and options of type `O` that each cover some of them.
///
/// A problem with no primary items has one cover, the empty one. Two options with the same items
/// are distinct. There can be 2³⁰ items, and as many in all options together. The [module](super) has
/// an example.
#[derive(Clone, Debug)]
pub struct Problem<I, O> {
    items: IndexSet<I>,
    options: Vec<O>,
    pub(super) matrix: Matrix,
}

impl<I: Eq + Hash, O> Problem<I, O> {
    /// A problem in which each of these items must be covered exactly once.
    ///
    /// # Errors
    ///
    /// If an item comes twice, or there are too many.
    pub fn new(primary: impl IntoIterator<Item = I>) -> Result<Self, ProblemError<I>> {
        let empty = Self { items: IndexSet::new(), options: Vec::new(), matrix: Matrix::new(0, 0) };
        let mut problem = empty.with_secondary(primary)?;
        problem.matrix.primary = problem.items.len();
        Ok(problem)
    }

    /// Adds items that may be covered at most once.
    ///
    /// # Errors
    ///
    /// If an item is already there, or there are too many.
    pub fn with_secondary(
        mut self,
        items: impl IntoIterator<Item = I>,
    ) -> Result<Self, ProblemError<I>> {
        let items = items.into_iter();
        TooLarge::check("the number of items", items.size_hint().0, Matrix::MAX_SIZE)?;
        for item in items {
            if let Some(repeated) = self.items.replace(item) {
                return Err(ProblemError::RepeatedItem(repeated));
            }
            TooLarge::check("the number of items", self.items.len(), Matrix::MAX_SIZE)?;
        }
        self.matrix.items = self.items.len();
        Ok(self)
    }

    /// Adds an option that covers these items.
    ///
    /// # Errors
    ///
    /// If an item is unknown or comes twice, or none is primary. The problem is then unchanged.
    pub fn add(
        &mut self,
        option: O,
        items: impl IntoIterator<Item = I>,
    ) -> Result<(), ProblemError<I>> {
        let find = |item| match self.items.get_index_of(&item) {
            Some(number) => Ok((number, item)),
            None => Err(ProblemError::UnknownItem(item)),
        };
        let mut items = items
            .into_iter()
            .take(self.items.len() + 1)
            .map(find)
            .collect::<Result<Vec<_>, _>>()?;
        items.sort_unstable_by_key(|&(number, _)| number);
        if let Some(index) = items.windows(2).position(|pair| pair[0].0 == pair[1].0) {
            return Err(ProblemError::RepeatedItem(items.swap_remove(index).1));
        }
        if items.first().is_none_or(|&(number, _)| number >= self.matrix.primary) {
            return Err(ProblemError::NoPrimaryItem);
        }
        TooLarge::check(
            "the size of all options",
            self.matrix.entries.len() + items.len(),
            Matrix::MAX_SIZE,
        )?;
        self.matrix.add(items.into_iter().map(|(number, _)| number));
        self.options.push(option);
        Ok(())
    }
}

impl<I, O> Problem<I, O> {
    /// The options, in the order in which they were added.
    pub fn options(&self) -> &[O] {
        &self.options
    }

    /// Checks that the options at these positions are a cover, by counting.
    ///
    /// # Errors
    ///
    /// The first option or item that is wrong.
    pub fn verify(&self, options: &[usize]) -> Result<(), Flaw<I>>
    where
        I: Clone,
    {
        let mut is_covered = vec![false; self.items.len()];
        for &option in options {
            self.options.get(option).ok_or(Flaw::UnknownOption(option))?;
            let mut items = self.matrix.option(option);
            if let Some(item) = items.find(|&item| std::mem::replace(&mut is_covered[item], true)) {
                return Err(Flaw::CoveredTwice(self.items[item].clone()));
            }
        }
        let missed = (0..self.matrix.primary).find(|&item| !is_covered[item]);
        missed.map_or(Ok(()), |item| Err(Flaw::Uncovered(self.items[item].clone())))
    }
}

/// A solution of a [`Problem`].
pub struct Cover<'a, I, O> {
    pub(super) problem: &'a Problem<I, O>,
    pub(super) positions: Vec<usize>,
}

impl<'a, I, O> Cover<'a, I, O> {
    /// The chosen options, in the order in which they were added.
    pub fn options(&self) -> impl ExactSizeIterator<Item = &'a O> + Clone {
        self.positions.iter().map(|&position| &self.problem.options[position])
    }

    /// Their positions in [`Problem::options`].
    pub fn positions(&self) -> &[usize] {
        &self.positions
    }

    /// See [`Problem::verify`].
    ///
    /// # Errors
    ///
    /// The first item that is wrong.
    pub fn verify(&self) -> Result<(), Flaw<I>>
    where
        I: Clone,
    {
        self.problem.verify(&self.positions)
    }
}

impl<I, O> Clone for Cover<'_, I, O> {
    fn clone(&self) -> Self {
        Self { problem: self.problem, positions: self.positions.clone() }
    }
}

impl<I, O: fmt::Debug> fmt::Debug for Cover<'_, I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.options()).finish()
    }
}

/// Covers are equal if they have the options at the same positions.
impl<I, O> PartialEq for Cover<'_, I, O> {
    fn eq(&self, other: &Self) -> bool {
        self.positions == other.positions
    }
}

impl<I, O> Eq for Cover<'_, I, O> {}

impl<I, O> Hash for Cover<'_, I, O> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.positions.hash(hasher);
    }
}

/// Why an item or an option can't be added to a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError<I> {
    /// The problem or the option has this item twice.
    #[error("the item {0:?} is listed twice")]
    RepeatedItem(I),
    /// The problem doesn't have this item.
    #[error("the item {0:?} is not in the problem")]
    UnknownItem(I),
    /// The option is empty, or has only secondary items, so that no search would ever choose it.
    #[error("an option needs a primary item")]
    NoPrimaryItem,
    /// The problem is past its limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

/// Why options are no cover. See [`Problem::verify`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw<I> {
    /// There is no option at this position.
    #[error("there is no option at position {0}")]
    UnknownOption(usize),
    /// Two options have this item.
    #[error("the item {0:?} is covered twice")]
    CoveredTwice(I),
    /// No option has this primary item.
    #[error("the item {0:?} is not covered")]
    Uncovered(I),
}
