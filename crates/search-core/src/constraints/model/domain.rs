//! A set of integers, as sorted ranges with gaps between them.

use smallvec::SmallVec;

/// No value is further from 0, so sums and differences of two values can't overflow.
pub(in crate::constraints) const MAX_VALUE: i64 = 1 << 61;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::constraints) struct Domain(SmallVec<[(i64, i64); 1]>);

impl Domain {
    /// The part of a range that lies within [`MAX_VALUE`].
    pub fn range(low: i128, high: i128) -> Self {
        let (low, high) = (low.max((-MAX_VALUE).into()), high.min(MAX_VALUE.into()));
        Self((low <= high).then_some((low as i64, high as i64)).into_iter().collect())
    }

    pub fn of(values: impl IntoIterator<Item = i64>) -> Self {
        Self::of_ranges(values.into_iter().map(|it| (it.into(), it.into())))
    }

    /// The union of ranges that may be empty, overlap or touch.
    pub fn of_ranges(ranges: impl Iterator<Item = (i128, i128)>) -> Self {
        let mut ranges: SmallVec<[(i64, i64); 1]> =
            ranges.flat_map(|(low, high)| Self::range(low, high).0).collect();
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let is_joined = next.0 <= kept.1 + 1;
            kept.1 = kept.1.max(if is_joined { next.1 } else { kept.1 });
            is_joined
        });
        ranges.shrink_to_fit();
        Self(ranges)
    }

    pub fn ranges(&self) -> &[(i64, i64)] {
        &self.0
    }

    /// The least value, or 0 if there is none.
    pub fn min(&self) -> i64 {
        self.0.first().map_or(0, |range| range.0)
    }

    /// The greatest value, or 0 if there is none.
    pub fn max(&self) -> i64 {
        self.0.last().map_or(0, |range| range.1)
    }

    pub fn size(&self) -> u64 {
        self.0.iter().map(|&(low, high)| high.abs_diff(low) + 1).sum()
    }

    pub fn contains(&self, value: i64) -> bool {
        self.0.get(self.0.partition_point(|range| range.1 < value)).is_some_and(|it| it.0 <= value)
    }

    pub fn values(&self) -> impl Iterator<Item = i64> + Clone {
        self.0.iter().flat_map(|&(low, high)| low..=high)
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let (mut ours, mut theirs, mut both) = (&self.0[..], &other.0[..], SmallVec::new());
        while let ([a, our_rest @ ..], [b, their_rest @ ..]) = (ours, theirs) {
            both.extend(Some((a.0.max(b.0), a.1.min(b.1))).filter(|it| it.0 <= it.1));
            if a.1 < b.1 { ours = our_rest } else { theirs = their_rest }
        }
        Self(both)
    }

    pub fn remove(&mut self, value: i64) {
        if self.contains(value) {
            let at = self.0.partition_point(|range| range.1 < value);
            let (low, high) = self.0.remove(at);
            let parts = [(low, value - 1), (value + 1, high)];
            self.0.insert_many(at, parts.into_iter().filter(|it| it.0 <= it.1));
        }
    }

    /// The set of `sign` × value + `offset`, where `sign` is 1 or −1.
    pub fn mapped(&self, sign: i128, offset: i128) -> Self {
        let ends = self.0.iter().map(|&(a, b)| [a, b].map(|it| sign * i128::from(it) + offset));
        Self::of_ranges(ends.map(|[a, b]| (a.min(b), a.max(b))))
    }
}
