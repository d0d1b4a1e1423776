//! Filters for 16 constraints at once, each in one lane of a vector.
//!
//! A filter gets a vector for each position in the constraints, with the candidates of the cells there. It
//! writes what is left of them to `out`. A lane with fewer cells has no digits at the other positions.

pub(super) type Lanes = wide::u16x16;
pub(super) const LANES: usize = 16;

/// What 16 constraints of one kind say.
#[derive(Clone, Debug)]
pub(super) enum Kind {
    /// The cells hold each of these digits once.
    Houses(Lanes),
    /// The digits differ. If there are sets, they also form one of those.
    Distinct(Vec<Lanes>),
    /// For each digit of the first cell, those that the second may have.
    Pairs(Vec<Lanes>),
    /// The digits, counted from 0, add up to at most the limit. Those of a clique differ, and each position
    /// says whether it `continues` the clique before it.
    AtMost { limit: Lanes, continues: Vec<Lanes> },
    /// The first half of the cells holds the same digits as the second.
    Locked,
}

#[inline(always)]
fn is_zero(lanes: Lanes) -> Lanes {
    lanes.simd_eq(Lanes::ZERO)
}

/// A bit for each lane that isn't zero.
#[inline(always)]
pub(super) fn nonzero(lanes: Lanes) -> u16 {
    !(bytemuck::cast::<_, wide::i16x16>(is_zero(lanes)).to_bitmask() as u16)
}

#[inline(always)]
fn lowest(digits: Lanes) -> Lanes {
    digits & (Lanes::ZERO - digits)
}

#[inline(always)]
fn is_single(digits: Lanes) -> Lanes {
    digits.simd_eq(lowest(digits))
}

/// What a filter finds besides the digits that are left.
#[derive(Default)]
pub(super) struct Findings {
    /// It isn't zero in a lane that can't hold.
    pub failed: Lanes,
    /// The digits that a lane needs, and has several places for.
    pub required: Lanes,
}

impl Kind {
    #[inline(always)]
    pub fn filter(&self, cells: &[Lanes], out: &mut [Lanes]) -> Findings {
        match self {
            &Self::Houses(all) => {
                let census = Census::of(cells);
                let failed = census.narrow(cells, out, all, all) | census.once ^ all;
                Findings { failed, required: Lanes::ZERO }
            }
            Self::Distinct(sets) => distinct(sets, cells, out),
            Self::Pairs(partners) => {
                out[..2].fill(Lanes::ZERO);
                for (digit, &partners) in partners.iter().enumerate() {
                    let digit = cells[0] & Lanes::splat(1 << digit);
                    let left = partners & cells[1] & !is_zero(digit);
                    out[0] |= digit & !is_zero(left);
                    out[1] |= left;
                }
                Findings::default()
            }
            Self::AtMost { limit, continues } => at_most(*limit, continues, cells, out),
            Self::Locked => {
                let (first, second) = cells.split_at(cells.len() / 2);
                let any = |half: &[Lanes]| half.iter().fold(Lanes::ZERO, |all, &it| all | it);
                let both = any(first) & any(second);
                out.iter_mut().zip(cells).for_each(|(out, &digits)| *out = digits & both);
                Findings::default()
            }
        }
    }
}

/// The digits that some cells have.
#[derive(Default)]
struct Census {
    once: Lanes,
    twice: Lanes,
    placed: Lanes,
    placed_twice: Lanes,
}

impl Census {
    #[inline(always)]
    fn of(cells: &[Lanes]) -> Self {
        cells.iter().fold(Self::default(), |all, &digits| {
            let placed = digits & is_single(digits);
            Self {
                once: all.once | digits,
                twice: all.twice | all.once & digits,
                placed: all.placed | placed,
                placed_twice: all.placed_twice | all.placed & placed,
            }
        })
    }

    /// Applies naked and hidden singles, and returns the lanes with a digit that is placed twice.
    #[inline(always)]
    fn narrow(&self, cells: &[Lanes], out: &mut [Lanes], allowed: Lanes, required: Lanes) -> Lanes {
        let (hidden, open) = (required & !self.twice, allowed & !self.placed);
        for (out, &digits) in out.iter_mut().zip(cells) {
            let own = digits & hidden;
            *out = lowest(own) | digits & is_zero(own) & (open | is_single(digits));
        }
        self.placed_twice
    }
}

#[inline(always)]
fn distinct(sets: &[Lanes], cells: &[Lanes], out: &mut [Lanes]) -> Findings {
    let census = Census::of(cells);
    // What a set must have of each cell. A missing cell asks for nothing.
    for (out, &digits) in out.iter_mut().zip(cells) {
        *out = digits & (!census.placed | is_single(digits)) | is_zero(digits);
    }
    let (mut allowed, mut missed) = (Lanes::ZERO, Lanes::ZERO);
    for &set in sets {
        let is_out =
            out.iter().fold(!is_zero(set & !census.once), |is_out, &it| is_out | is_zero(set & it));
        allowed |= set & !is_out;
        missed |= !(set | is_out);
    }
    let (allowed, required) =
        if sets.is_empty() { (!Lanes::ZERO, Lanes::ZERO) } else { (allowed, !missed & allowed) };
    let failed = census.narrow(cells, out, allowed, required) | is_zero(allowed) & census.once;
    Findings { failed, required: required & census.twice & !census.placed }
}

/// Each cell of a clique takes the lowest free digit from its own lowest on. No cell can then rise by more
/// than the slack above the run of taken digits that it is in.
#[inline(always)]
fn at_most(limit: Lanes, continues: &[Lanes], cells: &[Lanes], out: &mut [Lanes]) -> Findings {
    const PLACES: [(u16, u16); 4] = [(1, 0xaaaa), (2, 0xcccc), (4, 0xf0f0), (8, 0xff00)];
    let (mut taken, mut least) = (Lanes::ZERO, Lanes::ZERO);
    for ((out, &digits), &continues) in out.iter_mut().zip(cells).zip(continues) {
        taken &= continues;
        let own = lowest((digits | (Lanes::ZERO - digits)) & !taken);
        taken |= own;
        *out = taken;
        for (value, digits) in PLACES {
            least += Lanes::splat(value) & !is_zero(own & Lanes::splat(digits));
        }
    }
    let slack = limit.saturating_sub(least);
    let shift = PLACES.iter().fold(Lanes::splat(1), |shift, &(value, _)| {
        shift
            * is_zero(slack & Lanes::splat(value)).select(Lanes::splat(1), Lanes::splat(1 << value))
    }) & is_zero(slack & Lanes::splat(!15));
    let mut is_continued = Lanes::ZERO;
    for ((out, &digits), &continues) in out.iter_mut().zip(cells).zip(continues).rev() {
        (taken, is_continued) = (taken & is_continued | *out, continues);
        let above_run = (taken + lowest(digits)) & !taken;
        *out = digits & (above_run * shift - Lanes::splat(1));
    }
    Findings { failed: least.saturating_sub(limit), required: Lanes::ZERO }
}
