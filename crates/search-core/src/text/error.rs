//! The shape that every reader's error has, and the causes that don't depend on the puzzle.

use std::io;

/// Why a line or a row has no text to parse. Each converts into the `ParseErrorKind` of that name,
/// where [`parse_error!`](crate::parse_error) documents it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Unreadable {
    NotUtf8(String),
    ForeignFormat(&'static str),
    Quotes(String),
    LineTooLong,
    Io(io::ErrorKind, String),
}

/// Defines `ParseError`, and `ParseErrorKind` with the given variants and those of [`Unreadable`].
///
/// `kind.at(line)` makes an error. `?` makes one of `(line, unreadable)`, as [`Lines`](super::Lines)
/// returns it, and a kind of an `Unreadable`.
#[doc(hidden)]
#[macro_export]
macro_rules! parse_error {
    ($(#[$documentation:meta])* pub enum ParseErrorKind { $($variants:tt)* }) => {
        $(#[$documentation])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
        #[error("line {line}: {kind}")]
        pub struct ParseError {
            line: u64,
            kind: ParseErrorKind,
        }

        impl ParseError {
            /// The line, counted from 1.
            pub fn line(&self) -> u64 {
                self.line
            }

            /// What is wrong there.
            pub fn kind(&self) -> &ParseErrorKind {
                &self.kind
            }
        }

        impl ParseErrorKind {
            pub(crate) fn at(self, line: u64) -> ParseError {
                ParseError { line, kind: self }
            }
        }

        $crate::parse_error_kind! { pub enum ParseErrorKind { $($variants)* } }

        impl From<(u64, $crate::text::Unreadable)> for ParseError {
            fn from((line, cause): (u64, $crate::text::Unreadable)) -> Self {
                ParseErrorKind::from(cause).at(line)
            }
        }
    };
}

/// Defines `ParseErrorKind` alone, for a reader whose error has a column too.
#[doc(hidden)]
#[macro_export]
macro_rules! parse_error_kind {
    (pub enum ParseErrorKind { $($variants:tt)* }) => {
        /// The cause of a [`ParseError`].
        #[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
        #[non_exhaustive]
        pub enum ParseErrorKind {
            $($variants)*
            /// This cell has bytes that aren't UTF-8, or the mark `U+FFFD` that stands for them.
            #[error("`{0}` has bytes that aren't UTF-8; save the file as UTF-8")]
            NotUtf8(String),
            /// The file is in this format, which the reader doesn't read. Nothing follows.
            #[error("the file is {0}, which this reader doesn't read")]
            ForeignFormat(&'static str),
            /// This cell of a table opens with a quote, and doesn't end with one.
            #[error("the cell `{}` opens with a quote, and doesn't end with one", .0.escape_debug())]
            Quotes(String),
            /// The line is longer than the reader's documented limit.
            #[error("the line is too long")]
            LineTooLong,
            /// Reading failed, with this message. Nothing follows.
            #[error("{1}")]
            Io(std::io::ErrorKind, String),
        }

        impl From<$crate::text::Unreadable> for ParseErrorKind {
            fn from(cause: $crate::text::Unreadable) -> Self {
                use $crate::text::Unreadable;
                match cause {
                    Unreadable::NotUtf8(cell) => Self::NotUtf8(cell),
                    Unreadable::ForeignFormat(name) => Self::ForeignFormat(name),
                    Unreadable::Quotes(cell) => Self::Quotes(cell),
                    Unreadable::LineTooLong => Self::LineTooLong,
                    Unreadable::Io(kind, message) => Self::Io(kind, message),
                }
            }
        }
    };
}
