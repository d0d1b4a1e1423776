//! The placements of queens on a board's *rim*, which is its four edges.
//!
//! Symmetries map rims to rims, and symmetric rims have equally many completions. So only one rim
//! of each class is counted, which saves nearly seven eighths of the work without any test on
//! finished boards.
//!
//! Stored work units name these classes by number, so their order and their representatives must
//! never change.

use search_core::{Meter, Stopped, TooLarge};
use smallvec::SmallVec;

use super::partial::{LARGEST, Partial};

/// Where each edge has its queen, counted clockwise, for the edges clockwise from the top.
type Offsets = [u8; 4];

/// Each queen's row and column. One in a corner serves two edges.
type Queens = SmallVec<[(usize, usize); 4]>;

/// A class of rims.
pub(super) struct Class {
    first: Offsets,
    /// The number of rims in the class.
    pub size: u64,
}

impl Class {
    /// The rim of the class that seems the least work to complete from the top. Most of the work lies
    /// about two thirds of the way down.
    pub fn board(&self, size: usize) -> Partial {
        let board = |offsets| Partial::new(size, &queens(offsets, size));
        let effort = |&offsets: &Offsets| -> u128 {
            let board = board(offsets);
            let rows = board.open_rows().take(board.queens_to_place() * 2 / 3);
            rows.map(|(_, free)| u128::from(free.count_ones())).product()
        };
        board(images(self.first, size.max(1)).min_by_key(effort).unwrap_or(self.first))
    }
}

pub(super) fn classes(size: usize, meter: &mut Meter<'_>) -> Result<Vec<Class>, Stopped> {
    TooLarge::check("the number of queens to count", size, LARGEST)?;
    let (side, mut classes) = (size.max(1), Vec::new());
    for code in 0..side.pow(4) {
        let first = [3, 2, 1, 0].map(|place| (code / side.pow(place) % side) as u8);
        if images(first, side).all(|image| first <= image) && is_peaceful(&queens(first, size)) {
            let fixing = images(first, side).filter(|&image| image == first).count();
            classes.push(Class { first, size: 8 / fixing as u64 });
            meter.tick(1)?;
        }
    }
    Ok(classes)
}

fn queens(offsets: Offsets, size: usize) -> Queens {
    let Some(last) = size.checked_sub(1) else { return Queens::new() };
    let [top, right, bottom, left] = offsets.map(usize::from);
    let mut queens =
        Queens::from([(0, top), (right, last), (last, last - bottom), (last - left, 0)]);
    queens.sort_unstable();
    queens.dedup();
    queens
}

fn is_peaceful(queens: &Queens) -> bool {
    queens.iter().enumerate().all(|(index, a)| {
        queens[..index].iter().all(|b| {
            let (down, across) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
            down != 0 && across != 0 && down != across
        })
    })
}

fn images([top, right, bottom, left]: Offsets, side: usize) -> impl Iterator<Item = Offsets> {
    let mirrored = [top, left, bottom, right].map(|offset| side as u8 - 1 - offset);
    [[top, right, bottom, left], mirrored].into_iter().flat_map(|offsets| {
        (0..4).map(move |turn| std::array::from_fn(|edge| offsets[(edge + turn) % 4]))
    })
}
