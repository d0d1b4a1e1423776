//! The interface of an exact cover engine, and two rules for choosing the item to branch on.

use crate::Undo;
use crate::backtrack::tree::Footprint;

/// The chooser of both engines: the options of the item that the state has picked.
#[derive(Clone, Copy)]
pub(super) struct Scarcest;

/// Like [`Scarcest`], but by the very rule that [`Problem::job`](super::Problem::job) gives. Stored
/// units are paths in this tree, so every engine must offer it, for good.
#[derive(Clone, Copy)]
pub(super) struct Canonical;

pub(super) trait Engine:
    Undo<Choice = u32> + Footprint + Clone + Send + Sync + 'static
{
    /// The options that were applied.
    fn chosen(&self) -> Vec<usize>;
}
