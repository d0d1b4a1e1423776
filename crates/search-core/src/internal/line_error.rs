//! What the errors of all readers have in common.

/// Defines `ParseError`, which is a `ParseErrorKind` at a line, and `ParseErrorKind::at`.
#[doc(hidden)]
#[macro_export]
macro_rules! line_error {
    ($(#[$documentation:meta])*) => {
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
    };
}
