//! The serde forms. A region is a list of `[row, column]` pairs, in reading order.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Region, Tiling};

impl Serialize for Region {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|&cell| <(usize, usize)>::from(cell)))
    }
}

impl<'de> Deserialize<'de> for Region {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Vec::<(usize, usize)>::deserialize(deserializer)?).map_err(Error::custom)
    }
}

/// An entry of a tiling.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Laid<R> {
    piece: usize,
    squares: R,
}

impl Serialize for Tiling {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.pieces().map(|(piece, squares)| Laid { piece, squares }))
    }
}

impl<'de> Deserialize<'de> for Tiling {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let pieces = Vec::<Laid<Region>>::deserialize(deserializer)?;
        Self::new(pieces.into_iter().map(|it| (it.piece, it.squares))).map_err(Error::custom)
    }
}
