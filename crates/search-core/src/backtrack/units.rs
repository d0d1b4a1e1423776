//! Long counts: work units for a cluster, and checkpoints that survive a crash.
//!
//! | type | is |
//! |---|---|
//! | [`Job`] | a count that can be split, from [`Backtrack::into_job`], [`Problem::job`] or a puzzle |
//! | [`Unit`] | a part of a job, which prints as one short line |
//! | [`Tally`] | what has been counted of a unit, and what is missing. Saved, it is a checkpoint |
//!
//! ```
//! use search_core::Backtrack;
//! use search_core::backtrack::units::{Error, Tally, Unit};
//!
//! let stairs = Backtrack::from_fn(0, |&stair| [stair + 1, stair + 2], |&stair| stair == 20);
//! let mut job = stairs.prune(|&stair| stair > 20).into_job("20 stairs")?;
//!
//! let mut all = Tally::new(job.whole());
//! for unit in job.split(&job.whole(), 10)? {
//!     assert!(matches!(all.total(), Err(Error::Missing(_))));
//!     // Any process with the same job can do this step.
//!     let answer = job.count(&unit.to_string().parse::<Unit>()?)?.to_string();
//!     all.merge(&answer.parse()?)?;
//! }
//! assert_eq!(all.total()?, 10_946);
//! # Ok::<(), Error>(())
//! ```
//!
//! # Format
//!
//! Every release reads what earlier ones wrote. A unit or a tally is one line of ASCII words, and a
//! checkpoint is a file with a tally. With `serde`, each is that line as a string.
//!
//! ```text
//! unit 1 key=20%20stairs tree=d5f5e03a22f71464 nodes=1/2-end crc32=780584b2
//! tally 1 key=20%20stairs tree=d5f5e03a22f71464 nodes=1/2-end missing=1/2.1/2-end count=2584 crc32=eabd52be
//! ```
//!
//! | word | holds |
//! |---|---|
//! | `1` or `2` | the version of the format: 2 if the line has `probes`, and otherwise 1 |
//! | `key` | the job's key in UTF-8, with `%XX` for each byte but letters, digits, `-`, `.` and `_` |
//! | `tree` | 16 hexadecimal digits: a hash of the problem, or of some paths through a user's tree |
//! | `probes` | 16 hexadecimal digits after `tree`, only for a user's tree: a hash of some 35,000 of its nodes |
//! | `nodes` | the unit's nodes: `none`, or stretches of the search order, joined by commas |
//! | `missing` | those of its nodes that aren't counted yet |
//! | `count` | the solutions among the others |
//! | `crc32` | 8 hexadecimal digits: zlib's CRC-32 of the words before it, joined by single spaces |
//!
//! A stretch `A-B` has the nodes from `A` up to but without `B`, in depth-first order with parents
//! first. Either is `start` for the root, `end`, or a path of steps joined by dots. The step `2/5`
//! takes the third of five choices. Stretches are in order, and don't touch.
//!
//! [`Backtrack::into_job`]: crate::Backtrack::into_job
//! [`Problem::job`]: crate::cover::Problem::job

#[doc(hidden)]
pub use crate::units::counter;
pub use crate::units::{Error, Job, Tally, Unit};
