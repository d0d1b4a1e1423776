//! Chains of dominoes, with pips of any type, duplicates and doubles.
//!
//! A tile is an edge between its two pips, so a chain is an [Euler path](crate::euler). It takes
//! linear time to find one, or to see that there is none.
//!
//! ```
//! use graph_puzzles::dominoes;
//!
//! let tiles: Vec<(u8, u8)> = dominoes::parse("[1|1] [3|1] [2|1] [1|3] [2|2] [1|2]")?;
//! let chain = dominoes::chain(tiles.clone())?;
//! for laid in chain.tiles() {
//!     println!("tile {}{}", laid.index(), if laid.is_flipped() { ", flipped" } else { "" });
//! }
//! chain.verify(&tiles)?;
//! assert_eq!(dominoes::count(tiles)?, 48);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chain;
mod longest;
mod remainder;
mod set;
mod solver;
mod text;

pub use chain::{Chain, Flaw, Laid};
pub use longest::Longest;
pub use set::Reason;
pub use solver::{Solutions, Solver, chain, count, fewest_chains, longest_chain, ring, solutions};
pub use text::{ParseError, ParseErrorKind, parse, read};
