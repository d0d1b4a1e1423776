//! Permutations of the numbers below n, and their lexicographic ranks.

/// The number of orders of `count` things.
pub const fn count(count: usize) -> usize {
    if count == 0 { 1 } else { count * self::count(count - 1) }
}

/// The place of an order of at most 16 numbers. The rising order has place 0.
#[inline]
pub fn rank(order: &[u8]) -> usize {
    // For each number, in four bits: how many smaller ones are still to come.
    let (mut smaller, mut rank) = (0xfedc_ba98_7654_3210_u64, 0);
    for (index, &item) in order.iter().enumerate() {
        rank = rank * (order.len() - index) + (smaller >> (4 * item) & 15) as usize;
        smaller -= 0x1111_1111_1111_1110 << (4 * item);
    }
    rank
}

/// The order at that place of the numbers below `len`. The rest of the array is in rising order.
#[inline]
pub fn unrank<const N: usize>(mut rank: usize, len: usize) -> [u8; N] {
    let mut order = std::array::from_fn(|index| index as u8);
    for index in (0..len).rev() {
        let first = (rank % (len - index)) as u8;
        rank /= len - index;
        order[index] = first;
        order[index + 1..len].iter_mut().for_each(|later| *later += u8::from(*later >= first));
    }
    order
}

/// Whether it takes an odd number of swaps to sort an order of the numbers from 0.
pub fn is_odd(order: impl IntoIterator<Item = usize>) -> bool {
    let (mut order, mut is_odd) = (Vec::from_iter(order), false);
    for index in 0..order.len() {
        while order[index] != index {
            let home = order[index];
            order.swap(index, home);
            is_odd = !is_odd;
        }
    }
    is_odd
}

/// An order, rearranged by the `next` one.
#[inline]
pub fn then<const N: usize>(order: [u8; N], next: [u8; N]) -> [u8; N] {
    std::array::from_fn(|place| order[usize::from(next[place]) % N])
}
