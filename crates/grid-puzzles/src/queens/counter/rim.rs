//! The queens on a board's four edges.
//!
//! Symmetries map rims to rims, and rims of one class have equally many completions. So one of each
//! class is counted, which saves nearly seven eighths of the work with no test on finished boards.

use search_core::Stopped;
use search_core::internal::Meter;
use smallvec::SmallVec;

/// Where each edge has its queen, counted clockwise, for the edges clockwise from the top.
type Offsets = [u8; 4];

/// A class of rims.
pub(super) struct Rim {
    offsets: Offsets,
    /// The number of rims in the class.
    pub images: u64,
}

impl Rim {
    /// Each queen's row and column. One in a corner serves two edges.
    pub fn queens(&self, size: usize) -> SmallVec<[(usize, usize); 4]> {
        let Some(last) = size.checked_sub(1) else { return SmallVec::new() };
        let [top, right, bottom, left] = self.offsets.map(usize::from);
        let mut queens =
            SmallVec::from([(0, top), (right, last), (last, last - bottom), (last - left, 0)]);
        queens.sort_unstable();
        queens.dedup();
        queens
    }

    fn is_peaceful(&self, size: usize) -> bool {
        let queens = self.queens(size);
        queens.iter().enumerate().all(|(index, a)| {
            queens[..index].iter().all(|b| {
                let (down, across) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
                down != 0 && across != 0 && down != across
            })
        })
    }
}

pub(super) fn classes(size: usize, meter: &mut Meter<'_>) -> Result<Vec<Rim>, Stopped> {
    let (side, mut rims) = (size.max(1), Vec::new());
    for code in 0..side.pow(4) {
        let offsets = [3, 2, 1, 0].map(|place| (code / side.pow(place) % side) as u8);
        if images(offsets, side).all(|image| offsets <= image) {
            let fixing = images(offsets, side).filter(|&image| image == offsets).count();
            rims.extend(
                Some(Rim { offsets, images: 8 / fixing as u64 }).filter(|it| it.is_peaceful(size)),
            );
            meter.tick(1)?;
        }
    }
    Ok(rims)
}

fn images([top, right, bottom, left]: Offsets, side: usize) -> impl Iterator<Item = Offsets> {
    let mirrored = [top, left, bottom, right].map(|offset| side as u8 - 1 - offset);
    [[top, right, bottom, left], mirrored].into_iter().flat_map(|offsets| {
        (0..4).map(move |turn| std::array::from_fn(|edge| offsets[(edge + turn) % 4]))
    })
}
