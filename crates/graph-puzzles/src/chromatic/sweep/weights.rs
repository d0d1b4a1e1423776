//! Weights as rows of machine words, so that a layer is one allocation and adding is one loop.
//!
//! A row is one long integer in two's complement. A polynomial is its value at a power of 2⁶⁴ that is
//! above every coefficient. No coefficient may then be negative, and times x is a shift.

use search_core::Integer;

/// The size of a row.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub terms: usize,
    pub words_per_term: usize,
}

impl Layout {
    /// Room for that many terms with magnitudes up to 2^`bits`.
    #[expect(clippy::cast_sign_loss, reason = "no colors need no bits")]
    pub fn new(terms: usize, bits: f64) -> Self {
        Self { terms, words_per_term: (bits as usize + 2) / 64 + 1 }
    }

    pub fn words(self) -> usize {
        self.terms * self.words_per_term
    }

    /// The same rows, with that many words for each term.
    pub fn widened(self, rows: &[u64], words_per_term: usize) -> Vec<u64> {
        let mut wider = Vec::with_capacity(rows.len() / self.words_per_term * words_per_term);
        for term in rows.chunks(self.words_per_term) {
            let sign = (term[term.len() - 1].cast_signed() >> 63).cast_unsigned();
            wider.extend(term);
            wider.extend(std::iter::repeat_n(sign, words_per_term - term.len()));
        }
        wider
    }

    /// The terms of a row that has no negative one.
    pub fn read(self, row: &[u64]) -> Vec<Integer> {
        fn number(words: &[u64]) -> Integer {
            let (low, high) = words.split_at(words.len() / 2);
            if low.is_empty() {
                return words[0].into();
            }
            number(high) * Integer::from(1_u128 << 64).pow(low.len() as u32) + number(low)
        }
        row.chunks(self.words_per_term).map(number).collect()
    }
}

/// A constant, or x plus a constant.
#[derive(Clone, Copy)]
pub(super) struct Factor {
    has_x: bool,
    constant: i64,
}

impl Factor {
    pub fn of(constant: i64) -> Self {
        Self { has_x: false, constant }
    }

    pub fn x_plus(constant: i64) -> Self {
        Self { has_x: true, constant }
    }

    /// Adds this multiple of `row` to `sum`, whose terms have `words_per_term` words too.
    #[inline]
    pub fn add_multiple(self, sum: &mut [u64], row: &[u64], words_per_term: usize) {
        if self.has_x {
            add_terms(&mut sum[words_per_term..], row, words_per_term);
        }
        match self.constant {
            0 => {}
            1 => add_terms(sum, row, words_per_term),
            constant => add(sum, row, constant),
        }
    }
}

/// Nothing is carried from one term to the next, so short terms are added side by side.
#[inline]
fn add_terms(sum: &mut [u64], row: &[u64], words_per_term: usize) {
    fn side_by_side<const WORDS: usize>(sum: &mut [u64], row: &[u64]) {
        for (sum, term) in sum.as_chunks_mut::<WORDS>().0.iter_mut().zip(row.as_chunks::<WORDS>().0)
        {
            let mut carry = 0;
            for (sum, &word) in sum.iter_mut().zip(term) {
                carry += u128::from(*sum) + u128::from(word);
                *sum = carry as u64;
                carry >>= 64;
            }
        }
    }
    match words_per_term {
        1 => side_by_side::<1>(sum, row),
        2 => side_by_side::<2>(sum, row),
        3 => side_by_side::<3>(sum, row),
        4 => side_by_side::<4>(sum, row),
        _ => add(sum, row, 1),
    }
}

/// Whatever is carried out of the row's length is dropped.
#[inline]
fn add(sum: &mut [u64], row: &[u64], times: i64) {
    let mut carry = 0;
    for (sum, &word) in sum.iter_mut().zip(row) {
        carry += i128::from(*sum) + i128::from(word) * i128::from(times);
        *sum = carry.cast_unsigned() as u64;
        carry >>= 64;
    }
}
