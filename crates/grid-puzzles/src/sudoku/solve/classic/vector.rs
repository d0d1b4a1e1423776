//! What the engine needs of a back end.

use super::ALL_DIGITS;

/// A vector in memory, as its back end lays it out.
pub(super) type Stored = [[u64; 2]; 2];

/// A lane for each box of one board or two. A lane has ten bits or more, of which a set of digits
/// takes the lowest nine.
pub(super) trait Lanes: Copy {
    /// A bit for each board.
    const BOARDS: u8 = 1;

    fn splat(value: u16) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// A sum of more than ten bits may carry into the next lane.
    fn add(self, other: Self) -> Self;
    /// For values of nine bits: a mask that keeps such values in the lanes that aren't 0.
    fn if_any(self) -> Self;
    /// The bits of the boards that have a lane other than 0.
    fn boards_with_any(self) -> u8;

    /// Each box gets the values of the next box of its band, and of the one after that.
    fn along_band(self) -> [Self; 2];
    /// The same in its stack.
    fn along_stack(self) -> [Self; 2];

    /// One less in the lowest nine bits, and the tenth bit set unless the lane was 0.
    #[inline(always)]
    fn minus_one(self) -> Self {
        self.add(Self::splat(ALL_DIGITS))
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self.and(self.minus_one())
    }

    /// The lanes that have one digit, and 0 in the others.
    #[inline(always)]
    fn if_single(self) -> Self {
        self.without(self.without_lowest().if_any())
    }

    /// The same value. It keeps the compiler from turning a tree of operations into a slower chain.
    #[inline(always)]
    fn opaque(self) -> Self {
        self
    }

    /// Only what it shares with `wanted`, in the lanes where it shares anything.
    #[inline(always)]
    fn prefer(self, wanted: Self) -> Self {
        self.without(self.and(wanted).if_any().without(wanted))
    }
}

/// The lanes of one board, in reading order.
pub(super) trait Vector: Lanes {
    fn from_boxes(values: [u16; 9]) -> Self;
    fn to_boxes(self) -> [u16; 9];
    fn load(from: &Stored) -> Self;
    fn store(self, to: &mut Stored);
    /// For values of nine bits.
    fn max(self, other: Self) -> Self;

    /// The digits in the lane of one box, and none in the others.
    #[inline(always)]
    fn in_box(number: usize, digits: u16) -> Self {
        let numbers = Self::from_boxes([0, 1, 2, 3, 4, 5, 6, 7, 8]);
        Self::splat(digits).without(numbers.xor(Self::splat(number as u16)).if_any())
    }
}

/// The lanes of two boards. That of the first has the lowest of the bits in [`Lanes::BOARDS`].
pub(super) trait Pair<V>: Lanes {
    fn join(halves: [V; 2]) -> Self;
    fn halves(self) -> [V; 2];
}

/// The array of an expression for 0, 1 and 2. A closure might not be inlined, and would then be
/// compiled without its back end's instructions.
macro_rules! thrice {
    (|$index:ident| $body:expr) => {
        [
            {
                let $index = 0;
                $body
            },
            {
                let $index = 1;
                $body
            },
            {
                let $index = 2;
                $body
            },
        ]
    };
}

pub(super) use thrice;

#[inline(always)]
pub(super) fn union<V: Lanes>([a, b, c]: [V; 3]) -> V {
    a.or(b).or(c)
}

#[inline(always)]
pub(super) fn sum<V: Lanes>([a, b, c]: [V; 3]) -> V {
    a.add(b).add(c)
}
