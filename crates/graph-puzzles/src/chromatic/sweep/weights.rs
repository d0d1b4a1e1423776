//! Weights as rows of machine words, so that a layer is one allocation and adding is one loop.
//!
//! A row is the terms of a polynomial, which all have the same number of words, so times x is a
//! shift. No coefficient is negative. A plain number is one term, in two's complement.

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

    /// Appends this multiple of `row` to `rows`, in that `layout`.
    #[inline]
    pub fn push_multiple(self, rows: &mut Vec<u64>, row: &[u64], layout: Layout) {
        // Copying is quicker than adding to zeros, so one summand is copied if it can be.
        let (start, mut rest) = (rows.len(), Self::of(self.constant));
        if self.has_x {
            rows.resize(start + layout.words_per_term, 0);
            rows.extend(row);
        } else if self.constant == 1 {
            rows.extend(row);
            rest = Self::of(0);
        }
        rows.resize(start + layout.words(), 0);
        rest.add_multiple(&mut rows[start..], row, layout.words_per_term);
    }

    /// Adds this multiple of `row` to `sum`, whose terms have `words_per_term` words too.
    #[inline]
    pub fn add_multiple(self, sum: &mut [u64], row: &[u64], words_per_term: usize) {
        if self.has_x {
            add_terms(&mut sum[words_per_term..], row, words_per_term, u128::from);
        }
        match u64::try_from(self.constant) {
            Ok(0) => {}
            Ok(1) => add_terms(sum, row, words_per_term, u128::from),
            Ok(times) => {
                add_terms(sum, row, words_per_term, |it| u128::from(it) * u128::from(times));
            }
            Err(_) => subtract(sum, row, self.constant.unsigned_abs()),
        }
    }
}

/// Adds a `multiple` of each word. Nothing is carried out of a term, so the processor can work on
/// several at once if the compiler knows their length.
#[inline]
fn add_terms(sum: &mut [u64], row: &[u64], words_per_term: usize, multiple: impl Fn(u64) -> u128) {
    #[inline(always)]
    fn by_length(sum: &mut [u64], row: &[u64], words: usize, multiple: impl Fn(u64) -> u128) {
        for (sum, term) in sum.chunks_exact_mut(words).zip(row.chunks_exact(words)) {
            let mut carry = 0;
            for (sum, &word) in sum.iter_mut().zip(term) {
                carry += u128::from(*sum) + multiple(word);
                *sum = carry as u64;
                carry >>= 64;
            }
        }
    }
    match words_per_term {
        1 => by_length(sum, row, 1, multiple),
        2 => by_length(sum, row, 2, multiple),
        3 => by_length(sum, row, 3, multiple),
        words => by_length(sum, row, words, multiple),
    }
}

/// For a row of one term. Whatever is borrowed from beyond it is dropped.
#[inline]
fn subtract(sum: &mut [u64], row: &[u64], times: u64) {
    let mut carry = 0;
    for (sum, &word) in sum.iter_mut().zip(row) {
        carry += i128::from(*sum) - i128::from(word) * i128::from(times);
        *sum = carry.cast_unsigned() as u64;
        carry >>= 64;
    }
}
