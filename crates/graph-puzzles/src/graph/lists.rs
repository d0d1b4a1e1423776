//! A list for each vertex, all in one allocation.

use std::ops::{Index, Range};

use super::pace::{BATCH, Pace, Unwatched};

#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    pub(super) starts: Vec<u32>,
    pub items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts items to their vertices, and keeps their order.
    #[inline]
    pub fn new(order: usize, items: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let Ok(lists) = Self::paced(order, items, &Unwatched);
        lists
    }

    /// Like [`new`](Self::new), for lists as large as the graph.
    #[inline]
    pub fn paced<P: Pace>(
        order: usize,
        items: impl Iterator<Item = (usize, T)> + Clone,
        pace: &P,
    ) -> Result<Self, P::Stop> {
        Self::sorted(order, items.map(|item| [(item, None)].into_iter()), pace)
    }

    /// Lists the one or two items that `items_of` makes of each edge and its ends.
    #[inline]
    pub fn of_edges<P: Pace>(
        order: usize,
        ends: &[[u32; 2]],
        items_of: impl Fn(usize, usize, usize) -> OneOrTwo<(usize, T)> + Copy,
        pace: &P,
    ) -> Result<Self, P::Stop> {
        let batches = ends.chunks(BATCH).enumerate().map(|(batch, ends)| {
            let items = move |(at, &[a, b]): (usize, &[u32; 2])| {
                items_of(batch * BATCH + at, a as usize, b as usize)
            };
            ends.iter().enumerate().map(items)
        });
        Self::sorted(order, batches, pace)
    }

    /// A counting sort. The limits stay out of the loop over a batch.
    #[inline]
    fn sorted<P: Pace>(
        order: usize,
        batches: impl Iterator<Item = impl ExactSizeIterator<Item = OneOrTwo<(usize, T)>>> + Clone,
        pace: &P,
    ) -> Result<Self, P::Stop> {
        let mut starts = vec![0; order + 2];
        for batch in batches.clone() {
            pace.step(batch.len())?;
            let mut count = |(vertex, _): (usize, T)| starts[vertex + 2] += 1;
            for (one, other) in batch {
                count(one);
                other.map(&mut count);
            }
        }
        for vertex in 2..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        // Filling a vertex's list moves the start of the next into place.
        let mut items = pace.filled(T::default(), starts[order + 1] as usize)?;
        for batch in batches {
            pace.step(batch.len())?;
            let mut place = |(vertex, item): (usize, T)| {
                items[starts[vertex + 1] as usize] = item;
                starts[vertex + 1] += 1;
            };
            for (one, other) in batch {
                place(one);
                other.map(&mut place);
            }
        }
        starts.pop();
        Ok(Self { starts, items })
    }
}

type OneOrTwo<T> = (T, Option<T>);

impl<T> Lists<T> {
    /// Cuts `items` into consecutive lists of these lengths.
    pub fn cut(items: Vec<T>, lengths: impl IntoIterator<Item = usize>) -> Self {
        let ends = lengths.into_iter().scan(0, |end, length| {
            *end += length as u32;
            Some(*end)
        });
        Self { starts: std::iter::once(0).chain(ends).collect(), items }
    }

    /// Lets `append` add the items of one vertex after another.
    pub fn by_vertex<E>(
        order: usize,
        mut append: impl FnMut(usize, &mut Vec<T>) -> Result<(), E>,
    ) -> Result<Self, E> {
        let (mut starts, mut items) = (Vec::with_capacity(order + 1), Vec::new());
        starts.push(0);
        for vertex in 0..order {
            append(vertex, &mut items)?;
            starts.push(items.len() as u32);
        }
        Ok(Self { starts, items })
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.items[..])
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.order()).map(|vertex| &self[vertex])
    }

    /// The number of vertices.
    pub fn order(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where a vertex's list is in `items`.
    #[inline]
    pub fn range(&self, vertex: usize) -> Range<u32> {
        self.starts[vertex]..self.starts[vertex + 1]
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, vertex: usize) -> &[T] {
        &self.items[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }
}
