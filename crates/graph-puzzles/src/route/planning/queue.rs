//! A radix heap: a priority queue whose keys never fall below the last one taken.

pub(in crate::route) struct Queue<T> {
    /// The last key that was taken.
    pub now: i64,
    /// By the number of low bits in which their keys may differ from it.
    buckets: [Vec<(i64, T)>; 64],
}

impl<T> Queue<T> {
    pub fn new() -> Self {
        Self { now: 0, buckets: std::array::from_fn(|_| Vec::new()) }
    }

    pub fn clear(&mut self) {
        self.now = 0;
        self.buckets.iter_mut().for_each(Vec::clear);
    }

    #[inline]
    pub fn push(&mut self, key: i64, item: T) {
        debug_assert!(key >= self.now);
        self.buckets[(64 - (key ^ self.now).leading_zeros()) as usize].push((key, item));
    }

    /// An item whose key is [`now`](Self::now).
    #[inline]
    pub fn pop_due(&mut self) -> Option<T> {
        self.buckets[0].pop().map(|(_, item)| item)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        if self.buckets[0].is_empty() {
            let first = self.buckets.iter().position(|bucket| !bucket.is_empty())?;
            let mut bucket = std::mem::take(&mut self.buckets[first]);
            self.now = bucket.iter().map(|&(key, _)| key).min()?;
            bucket.drain(..).for_each(|(key, item)| self.push(key, item));
            // Each of many buckets could otherwise keep room for all items.
            bucket.shrink_to(1 << 14);
            self.buckets[first] = bucket;
        }
        self.pop_due()
    }

    pub fn bytes(&self) -> usize {
        self.buckets.iter().map(Vec::capacity).sum::<usize>() * size_of::<(i64, T)>()
    }
}
