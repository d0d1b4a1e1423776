//! Machine words as small sets.

/// The positions of the set bits, lowest first.
#[inline]
pub fn ones(word: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}

/// The lowest `count` bits, for a count up to 64.
#[inline]
pub const fn first(count: usize) -> u64 {
    ((1_u128 << count) - 1) as u64
}
