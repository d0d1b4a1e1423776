//! The ways to fill each box of a 9×9 puzzle, and which of them go together.
//!
//! A filling matters to its band only by the digits in each of its rows, and to its stack only by
//! those in each of its columns. Either is a *split* of the nine digits into three sets of three.

use search_core::internal::bits;
use search_core::{Meter, Stopped};

/// Three sets of digits, in nine bits each.
pub(super) type Split = u32;

/// Every digit in each of the three sets.
const EVERYTHING: Split = (1 << 27) - 1;

/// The numbers of three splits, one for each box of a [`Chute`].
pub(super) type Triple = [u16; 3];

/// Three boxes in a line: a band or a stack.
#[derive(Default)]
pub(super) struct Chute {
    /// The splits that each box can have along the chute, in order.
    pub splits: [Vec<Split>; 3],
    /// The ways to give each box a split so that every line has every digit, in order.
    pub triples: Vec<Triple>,
}

/// A puzzle taken apart. Index 0 is for rows and bands, and 1 for columns and stacks.
pub(super) struct Boxes {
    pub chutes: [[Chute; 3]; 2],
    /// By band and stack, each filling as the numbers of its two splits.
    pub fillings: [[Vec<[u16; 2]>; 3]; 3],
}

impl Boxes {
    /// Takes apart a grid of candidates. It needs up to 40 MB, when the grid is nearly empty.
    pub fn new(candidates: &[u64], meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        let mut fillings: [[Vec<[Split; 2]>; 3]; 3] = Default::default();
        let mut count = 0;
        for (index, found) in fillings.as_flattened_mut().iter_mut().enumerate() {
            let corner = index / 3 * 27 + index % 3 * 3;
            let mut cells: [_; 9] =
                std::array::from_fn(|at| (candidates[corner + at / 3 * 9 + at % 3], at));
            cells.sort_by_key(|(digits, _)| digits.count_ones());
            fill(&cells, bits::first(9), [0, 0], found);
            count += found.len();
            meter.hold(count * (size_of::<[Split; 2]>() + size_of::<[u16; 2]>()))?;
            meter.tick(found.len() as u64)?;
        }

        let mut chutes: [[Chute; 3]; 2] = Default::default();
        let mut numbers: [[Vec<Numbers>; 3]; 2] = Default::default();
        for (way, line) in (0..2).flat_map(|way| (0..3).map(move |line| (way, line))) {
            let of_box =
                |at: usize| if way == 0 { &fillings[line][at] } else { &fillings[at][line] };
            let chute = Chute::new([0, 1, 2].map(|at| of_box(at).iter().map(|both| both[way])));
            numbers[way][line] =
                chute.splits.iter().map(|splits| Numbers::new(splits.iter().copied())).collect();
            meter.tick(chute.triples.len() as u64)?;
            chutes[way][line] = chute;
        }

        let numbered = |band: usize, stack: usize| {
            let (rows, columns) = (&numbers[0][band][stack], &numbers[1][stack][band]);
            let number = |&[across, down]: &[Split; 2]| Some([rows.of(across)?, columns.of(down)?]);
            fillings[band][stack].iter().filter_map(number).collect()
        };
        Ok(Self {
            chutes,
            fillings: [0, 1, 2].map(|band| [0, 1, 2].map(|stack| numbered(band, stack))),
        })
    }
}

/// Lists the ways to put the `unused` digits in `cells`, each of which has its place in the box.
fn fill(
    cells: &[(u64, usize)],
    unused: u64,
    [rows, columns]: [Split; 2],
    found: &mut Vec<[Split; 2]>,
) {
    let Some((&(digits, at), rest)) = cells.split_first() else { return };
    for digit in bits::ones(digits & unused) {
        let splits = [rows | 1 << (at / 3 * 9 + digit), columns | 1 << (at % 3 * 9 + digit)];
        if rest.is_empty() {
            found.push(splits);
        } else {
            fill(rest, unused ^ 1 << digit, splits, found);
        }
    }
}

impl Chute {
    /// Keeps the splits that are part of a triple.
    fn new(offered: [impl Iterator<Item = Split>; 3]) -> Self {
        let [first, second, third] = offered.map(Numbers::new);
        let mut whole = Vec::new();
        for &one in &first.splits {
            let fitting = second.splits.iter().filter(|&&other| one & other == 0);
            let triples = fitting.map(|&other| [one, other, EVERYTHING ^ one ^ other]);
            whole.extend(triples.filter(|triple| third.of(triple[2]).is_some()));
        }
        let kept = [0, 1, 2].map(|at| Numbers::new(whole.iter().map(|triple| triple[at])));
        let number = |triple: &[Split; 3]| {
            Some([kept[0].of(triple[0])?, kept[1].of(triple[1])?, kept[2].of(triple[2])?])
        };
        Self {
            triples: whole.iter().filter_map(number).collect(),
            splits: kept.map(|it| it.splits),
        }
    }
}

/// Numbers some splits in the order in which they first come.
struct Numbers {
    splits: Vec<Split>,
    /// By a split's [`slot`], its number and 1, or 0 if it is absent.
    table: Vec<u16>,
}

impl Numbers {
    fn new(offered: impl Iterator<Item = Split>) -> Self {
        let (mut splits, mut table) = (Vec::new(), vec![0; SETS * SETS]);
        for split in offered {
            let number = &mut table[slot(split)];
            if *number == 0 {
                splits.push(split);
                *number = splits.len() as u16;
            }
        }
        Self { splits, table }
    }

    fn of(&self, split: Split) -> Option<u16> {
        self.table[slot(split)].checked_sub(1)
    }
}

/// The sets of three digits out of nine.
const SETS: usize = 84;

/// A different number below [`SETS`]² for each split.
fn slot(split: Split) -> usize {
    static RANKS: [u8; 512] = {
        let (mut ranks, mut set, mut rank) = ([0; 512], 0_usize, 0);
        while set < 512 {
            ranks[set] = rank;
            rank += (set.count_ones() == 3) as u8;
            set += 1;
        }
        ranks
    };
    let rank = |set: Split| usize::from(RANKS[set as usize % 512]);
    rank(split) * SETS + rank(split >> 9)
}
