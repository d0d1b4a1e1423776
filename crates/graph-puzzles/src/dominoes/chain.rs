//! Tiles as they are laid, and their check.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::euler::steps::Steps;

/// Tiles in a row, where neighbors touch with equal pips. It prints as `[1,2] [2,3]`.
///
/// ```
/// let chain = graph_puzzles::dominoes::chain([('a', 'b'), ('c', 'b')])?;
/// let last = chain.tiles().last().unwrap();
/// assert_eq!((last.index(), last.is_flipped(), last.pips()), (1, true, (&'b', &'c')));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Chain<P> {
    steps: Steps,
    pips: Arc<[P]>,
}

impl<P> Chain<P> {
    pub(super) fn new(steps: Steps, pips: &Arc<[P]>) -> Self {
        Self { steps, pips: Arc::clone(pips) }
    }

    /// The number of tiles.
    pub fn len(&self) -> usize {
        self.steps.steps.len()
    }

    /// Whether there are no tiles.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the two ends match.
    pub fn is_closed(&self) -> bool {
        self.steps.steps.last().is_none_or(|last| last.to() == self.steps.start)
    }

    /// The tiles from left to right.
    pub fn tiles(
        &self,
    ) -> impl ExactSizeIterator<Item = Laid<'_, P>> + DoubleEndedIterator + Clone {
        let Steps { start, steps } = &self.steps;
        steps.iter().enumerate().map(move |(position, step)| {
            let left = position.checked_sub(1).map_or(*start, |previous| steps[previous].to());
            let pips = (&self.pips[left], &self.pips[step.to()]);
            Laid { index: step.edge(), is_flipped: step.is_backward(), pips }
        })
    }

    /// Checks that the chain is made of all of `tiles`, each once. A chain of only some, which is
    /// otherwise right, gets [`Flaw::Missed`].
    ///
    /// # Errors
    ///
    /// The first tile that is wrong.
    pub fn verify(&self, tiles: &[(P, P)]) -> Result<(), Flaw>
    where
        P: PartialEq,
    {
        let mut is_used = vec![false; tiles.len()];
        for Laid { index, is_flipped, pips } in self.tiles() {
            let as_laid = tiles.get(index).map(|(a, b)| if is_flipped { (b, a) } else { (a, b) });
            if as_laid != Some(pips) {
                return Err(Flaw::Mismatch(index));
            }
            if std::mem::replace(&mut is_used[index], true) {
                return Err(Flaw::Repeated(index));
            }
        }
        is_used.iter().position(|is_used| !is_used).map_or(Ok(()), |index| Err(Flaw::Missed(index)))
    }
}

impl<P: fmt::Display> fmt::Display for Chain<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles().enumerate().try_for_each(|(position, Laid { pips: (left, right), .. })| {
            write!(f, "{}[{left},{right}]", if position == 0 { "" } else { " " })
        })
    }
}

impl<P: fmt::Debug> fmt::Debug for Chain<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.tiles()).finish()
    }
}

impl<P: PartialEq> PartialEq for Chain<P> {
    fn eq(&self, other: &Self) -> bool {
        self.tiles().eq(other.tiles())
    }
}

impl<P: Eq> Eq for Chain<P> {}

impl<P: Hash> Hash for Chain<P> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.len().hash(hasher);
        self.tiles().for_each(|laid| laid.hash(hasher));
    }
}

/// One tile of a [`Chain`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Laid<'a, P> {
    index: usize,
    is_flipped: bool,
    pips: (&'a P, &'a P),
}

impl<'a, P> Laid<'a, P> {
    /// Its position in the input.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Whether it lies the other way round than in the input. A double never does.
    pub fn is_flipped(&self) -> bool {
        self.is_flipped
    }

    /// Its left and right pips, as it lies.
    pub fn pips(&self) -> (&'a P, &'a P) {
        self.pips
    }
}

impl<P> Clone for Laid<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Laid<'_, P> {}

/// Why a chain isn't one of a set's tiles. It names a tile by its position in the set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The set has no such tile, or its pips don't fit where it lies.
    #[error("tile {} doesn't fit where it lies", .0 + 1)]
    Mismatch(usize),
    /// This tile is laid twice.
    #[error("tile {} is laid twice", .0 + 1)]
    Repeated(usize),
    /// This tile is not laid.
    #[error("tile {} is not laid", .0 + 1)]
    Missed(usize),
}

/// The form is `{"pips": [1, 2, 3], "tiles": [[index, is_flipped], …]}`, from left to right.
#[cfg(feature = "serde")]
mod stored {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Chain, Steps};
    use crate::euler::steps::Step;
    use crate::graph::compact::MAX_SIZE;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Chain", deny_unknown_fields)]
    struct Stored<P> {
        pips: Vec<P>,
        tiles: Vec<(usize, bool)>,
    }

    impl<P: Serialize> Serialize for Chain<P> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let first = self.tiles().next().map(|laid| laid.pips.0);
            let pips = first.into_iter().chain(self.tiles().map(|laid| laid.pips.1)).collect();
            let tiles = self.tiles().map(|laid| (laid.index, laid.is_flipped)).collect();
            Stored { pips, tiles }.serialize(serializer)
        }
    }

    impl<'de, P: Deserialize<'de> + PartialEq> Deserialize<'de> for Chain<P> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Stored { pips, tiles } = Stored::<P>::deserialize(deserializer)?;
            if pips.len() != tiles.len() + usize::from(!tiles.is_empty()) {
                return Err(D::Error::custom("a chain needs a pip on either side of each tile"));
            }
            if tiles.len() > MAX_SIZE || tiles.iter().any(|&(index, _)| index >= MAX_SIZE) {
                return Err(D::Error::custom("no set has that many tiles"));
            }
            // A ring is known by ending at the very pip that it starts at.
            let pip = |position: usize| if pips[position] == pips[0] { 0 } else { position };
            let steps = (1..)
                .zip(tiles)
                .map(|(right, (index, is_flipped))| Step::new(index, is_flipped, pip(right)));
            Ok(Self { steps: Steps { start: 0, steps: steps.collect() }, pips: pips.into() })
        }
    }
}
