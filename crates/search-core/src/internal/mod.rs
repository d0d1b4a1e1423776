//! What the puzzle crates share with the core. It is outside the compatibility promise.

#![allow(clippy::missing_errors_doc, reason = "hidden from the documentation")]

mod lines;
mod random;

#[cfg(feature = "rayon")]
pub use crate::control::crew::Crew;
pub use crate::control::meter::{Budget, Meter};
pub use lines::{Line, Lines};
pub use random::Random;
