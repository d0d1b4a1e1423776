//! Names read back from text.

use std::fmt::Display;

use super::rule::RuleKind;

/// `a, b and c`, or with another last word.
pub(in crate::sudoku) fn list(
    items: impl IntoIterator<Item = impl Display>,
    last_word: &str,
) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} {last_word} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// The value that prints as `text`, whatever the case, spaces and hyphens.
pub(in crate::sudoku) fn parse_name<T: Display>(
    text: &str,
    values: impl Iterator<Item = T> + Clone,
) -> Result<T, ParseNameError> {
    let plain = |name: &str| name.replace([' ', '-', '_'], "").trim().to_ascii_lowercase();
    let wanted = plain(text);
    let found = values.clone().find(|value| plain(&value.to_string()) == wanted);
    found.ok_or_else(|| ParseNameError::new(text, list(values, "or")))
}

/// Text that names no level, technique, rating, symmetry or kind of rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("found {found:?}, expected {expected}")]
pub struct ParseNameError {
    found: String,
    expected: String,
}

impl ParseNameError {
    pub(in crate::sudoku) fn new(text: &str, expected: String) -> Self {
        Self { found: text.chars().take(40).collect(), expected }
    }
}

impl std::str::FromStr for RuleKind {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_name(text, Self::all())
    }
}
