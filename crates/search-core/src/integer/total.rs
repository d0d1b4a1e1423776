//! A count that needs no heap memory while it fits in a word, for tables that hold millions of
//! counts.

use std::ops::AddAssign;

use super::Integer;

#[derive(Clone)]
pub(crate) enum Total {
    Word(u64),
    Long(Box<Integer>),
}

impl Total {
    pub const ZERO: Self = Self::Word(0);
    pub const ONE: Self = Self::Word(1);

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Word(0))
    }

    /// About how many bytes it takes on the heap.
    #[inline]
    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Word(_) => 0,
            Self::Long(long) => size_of::<Integer>() + long.0.bits().div_ceil(64) as usize * 8,
        }
    }

    pub fn to_integer(&self) -> Integer {
        match self {
            Self::Word(word) => (*word).into(),
            Self::Long(long) => (**long).clone(),
        }
    }
}

impl Default for Total {
    fn default() -> Self {
        Self::ZERO
    }
}

impl AddAssign<&Self> for Total {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        match (&mut *self, other) {
            (Self::Word(word), Self::Word(more)) if *more <= u64::MAX - *word => *word += more,
            (Self::Word(word), _) => *self = Self::Long(Box::new(other.to_integer() + *word)),
            (Self::Long(long), Self::Word(more)) => long.0 += *more,
            (Self::Long(long), Self::Long(more)) => long.0 += &more.0,
        }
    }
}
