//! Placing one more queen on each board of a batch, written once for all back ends.
//!
//! Every board tries its lowest free column. The boards with columns left, and the children with a
//! free square in each of the next two rows, are packed together again, so that no lane is ever idle.

use crate::backend::{Backend, Instructions};

pub(super) const BATCH: usize = 256;
const MAX_LANES: usize = 16;
const CAPACITY: usize = 2 * BATCH + MAX_LANES;

/// A row without a queen.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// The columns that the given queens leave free.
    pub allowed: u32,
    /// How far it is below the previous open row.
    pub gap: u32,
}

/// Boards, field by field. Each field is a set of columns in the stack's row.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Stack {
    /// Those still to try, and those attacked from above, from the left and from the right.
    fields: [[u32; CAPACITY]; 4],
    pub len: usize,
}

impl Stack {
    pub const EMPTY: Self = Self { fields: [[0; CAPACITY]; 4], len: 0 };

    /// Leaves only the board with no queens, unless it has nothing to try.
    pub fn reset(&mut self, untried: u32) {
        for (field, value) in self.fields.iter_mut().zip([untried, 0, 0, 0]) {
            field[0] = value;
        }
        self.len = usize::from(untried != 0);
    }

    /// Writes the boards in `keep` at `at`, and returns their number.
    #[inline(always)]
    fn pack<V: Vector>(
        &mut self,
        at: usize,
        keep: u32,
        [untried, above, left, right]: [V; 4],
    ) -> usize {
        untried.pack(keep, &mut self.fields[0][at..][..MAX_LANES]);
        above.pack(keep, &mut self.fields[1][at..][..MAX_LANES]);
        left.pack(keep, &mut self.fields[2][at..][..MAX_LANES]);
        right.pack(keep, &mut self.fields[3][at..][..MAX_LANES]);
        V::count(keep)
    }
}

/// Advances the top batch of a stack, and adds the children to the stack of the first given row.
pub(super) type Kernel = fn(&mut Stack, &mut Stack, [Row; 2]);

pub(super) fn of(backend: Backend) -> Kernel {
    match backend.instructions() {
        Instructions::Scalar | Instructions::Portable => advance::<u32>,
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx2 | Instructions::Avx512 => super::x86::kernel(backend),
    }
}

/// Lanes of 32 bits.
pub(super) trait Vector: Copy {
    const LANES: usize;

    fn splat(value: u32) -> Self;
    fn load(from: &[u32]) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn minus_one(self) -> Self;
    fn shift_left(self, bits: Self) -> Self;
    fn shift_right(self, bits: Self) -> Self;
    /// A bit for each lane that isn't 0.
    fn nonzero(self) -> u32;
    /// Writes the lanes in `keep` side by side, and anything after them.
    fn pack(self, keep: u32, to: &mut [u32]);

    #[inline(always)]
    fn count(keep: u32) -> usize {
        keep.count_ones() as usize
    }
}

#[inline(always)]
pub(super) fn advance<V: Vector>(boards: &mut Stack, children: &mut Stack, [row, next]: [Row; 2]) {
    let (allowed, gap) = (V::splat(row.allowed), V::splat(row.gap));
    let (next_allowed, next_gap) = (V::splat(next.allowed), V::splat(next.gap));
    let (start, end) = (boards.len.saturating_sub(BATCH), boards.len);
    // The last vector is filled up with boards whose every column is attacked.
    boards.fields[0][end..][..MAX_LANES].fill(0);
    boards.fields[1][end..][..MAX_LANES].fill(u32::MAX);

    let (mut kept, mut born) = (start, children.len);
    for at in (start..end).step_by(V::LANES) {
        let [untried, above, left, right] = &boards.fields;
        let (untried, above) = (V::load(&untried[at..]), V::load(&above[at..]));
        let (left, right) = (V::load(&left[at..]), V::load(&right[at..]));
        let queen = untried.without(untried.minus_one());
        let untried = untried.without(queen);
        kept += boards.pack(kept, untried.nonzero(), [untried, above, left, right]);

        let above = above.or(queen);
        let (left, right) = (left.or(queen).shift_left(gap), right.or(queen).shift_right(gap));
        let free = allowed.without(above.or(left).or(right));
        let attacked_next = above.or(left.shift_left(next_gap)).or(right.shift_right(next_gap));
        let is_viable = free.nonzero() & next_allowed.without(attacked_next).nonzero();
        born += children.pack(born, is_viable, [free, above, left, right]);
    }
    (boards.len, children.len) = (kept, born);
}

impl Vector for u32 {
    const LANES: usize = 1;

    fn splat(value: u32) -> Self {
        value
    }
    fn load(from: &[u32]) -> Self {
        from[0]
    }
    fn or(self, other: Self) -> Self {
        self | other
    }
    fn without(self, other: Self) -> Self {
        self & !other
    }
    fn minus_one(self) -> Self {
        self.wrapping_sub(1)
    }
    fn shift_left(self, bits: Self) -> Self {
        self << bits
    }
    fn shift_right(self, bits: Self) -> Self {
        self >> bits
    }
    fn nonzero(self) -> u32 {
        (self != 0).into()
    }
    fn pack(self, _: u32, to: &mut [u32]) {
        to[0] = self;
    }
    fn count(keep: u32) -> usize {
        keep as usize
    }
}
