//! Shortens a long list in an error message to its first few items.

use std::fmt;

const SHOWN: usize = 10;

/// Prints the start of a list that may be very long.
pub(crate) struct FirstFew<'a, T>(pub &'a [T]);

impl<T: fmt::Debug> fmt::Display for FirstFew<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = Vec::from_iter(self.0.iter().take(SHOWN).map(|item| format!("{item:?}")));
        write!(f, "{}{}", shown.join(", "), if self.0.len() > SHOWN { ", …" } else { "" })
    }
}
