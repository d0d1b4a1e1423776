//! Counting solutions without visiting them.
//!
//! Call the digits that a band has in each column its *signature*. The bands of a grid affect each
//! other through their signatures alone. So a count is a sum, over the signatures that fit together,
//! of a product: the ways to fill each band with its own. [`bands`] adds that up for a 9×9 puzzle,
//! and [`grids`] for an empty grid, where symmetry leaves only a few classes of signatures.

mod bands;
mod boxes;
mod grids;
mod slice;
pub(super) mod symmetry;

pub(super) use bands::Sum;
pub(super) use grids::filled_grids;
