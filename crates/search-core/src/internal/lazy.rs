//! The part that all iterators of solutions have in common.

use std::iter::FusedIterator;

use crate::{Budget, Meter, Stopped};

/// A search with one budget for its whole life. It yields a stop once, and nothing after that.
#[derive(Debug)]
pub struct Lazy<S> {
    /// `None` after the end, and an error if the search couldn't be set up.
    pub(super) search: Option<Result<S, Stopped>>,
    pub(super) budget: Budget,
}

impl<S> Lazy<S> {
    /// The next item, which `find` gets from the search.
    pub fn next<T>(
        &mut self,
        find: impl FnOnce(&mut S, &Budget) -> Result<Option<T>, Stopped>,
    ) -> Option<Result<T, Stopped>> {
        let search = self.search.as_mut()?.as_mut().map_err(|why| *why);
        let next = search.and_then(|search| find(search, &self.budget)).transpose();
        if !matches!(next, Some(Ok(_))) {
            self.search = None;
        }
        next
    }
}

/// Calls `next` for each item, all on one budget, up to the first stop.
pub(crate) fn lazily<T>(
    budget: Budget,
    next: impl FnMut(&mut Meter<'_>) -> Result<Option<T>, Stopped>,
) -> impl FusedIterator<Item = Result<T, Stopped>> {
    let mut lazy = Lazy { search: Some(Ok(next)), budget };
    std::iter::from_fn(move || lazy.next(|next, budget| next(&mut budget.meter()?))).fuse()
}

/// Defines `Solutions`, the iterator of the items that the method `next` of a [`Lazy`] search finds.
#[doc(hidden)]
#[macro_export]
macro_rules! solutions {
    ($(#[$doc:meta])* $search:ty => $item:ty) => {
        $(#[$doc])*
        #[derive(Debug)]
        #[must_use = "iterators are lazy"]
        pub struct Solutions($crate::internal::Lazy<$search>);

        impl Iterator for Solutions {
            type Item = Result<$item, $crate::Stopped>;

            fn next(&mut self) -> Option<Self::Item> {
                self.0.next(<$search>::next)
            }
        }

        impl std::iter::FusedIterator for Solutions {}
    };
}
