//! What the puzzle crates share with the core. It is outside the compatibility promise.

#![allow(clippy::missing_errors_doc, reason = "hidden from the documentation")]

pub mod bits;
pub mod escape;
mod lazy;
mod random;
mod settings;
mod stored;

pub use crate::control::lock::lock;
pub use crate::control::turns::take_turns;
pub use crate::control::workers::WorkerPool;
pub use lazy::Lazy;
pub(crate) use lazy::lazily;
pub use random::Random;
pub use settings::Settings;
