//! What the puzzle crates share with the core. It is outside the compatibility promise.

#![allow(clippy::missing_errors_doc, reason = "hidden from the documentation")]

mod lines;
mod random;
mod settings;

pub use crate::control::crew::{Crew, lock};
pub use crate::control::meter::{Budget, Meter};
pub use lines::{Line, Lines};
pub use random::Random;
pub use settings::Settings;
