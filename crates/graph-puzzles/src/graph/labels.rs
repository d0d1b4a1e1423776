//! The labels of a graph's vertices.
//!
//! Most file formats only number their vertices. Those labels become text when someone asks for them,
//! so that reading such a file takes no memory for its vertices.

use std::hash::Hash;
use std::ops::{Index, Range};
use std::sync::OnceLock;

use indexmap::IndexSet;

#[derive(Clone, Debug)]
pub(crate) enum Labels<L> {
    Listed(IndexSet<L>),
    /// Only where `L` is `String`, so that both functions are the identity.
    Numbered {
        numbers: Range<usize>,
        texts: OnceLock<Vec<String>>,
        borrowed: fn(&String) -> &L,
        owned: fn(String) -> L,
    },
}

impl Labels<String> {
    pub fn numbered(numbers: Range<usize>) -> Self {
        Self::Numbered { numbers, texts: OnceLock::new(), borrowed: |it| it, owned: |it| it }
    }
}

impl<L> Labels<L> {
    pub fn len(&self) -> usize {
        match self {
            Self::Listed(labels) => labels.len(),
            Self::Numbered { numbers, .. } => numbers.len(),
        }
    }

    pub fn to_owned(&self, vertex: usize) -> L
    where
        L: Clone,
    {
        match self {
            Self::Listed(labels) => labels[vertex].clone(),
            Self::Numbered { numbers, owned, .. } => owned((numbers.start + vertex).to_string()),
        }
    }

    pub fn into_vec(self) -> Vec<L> {
        match self {
            Self::Listed(labels) => Vec::from_iter(labels),
            Self::Numbered { numbers, owned, .. } => {
                numbers.map(|it| owned(it.to_string())).collect()
            }
        }
    }

    /// The labels as a set, to which more can be added.
    pub fn listed(&mut self) -> &mut IndexSet<L>
    where
        L: Eq + Hash,
    {
        match self {
            Self::Listed(labels) => labels,
            Self::Numbered { numbers, owned, .. } => {
                *self = Self::Listed(numbers.map(|it| owned(it.to_string())).collect());
                self.listed()
            }
        }
    }
}

impl<L> Index<usize> for Labels<L> {
    type Output = L;

    fn index(&self, vertex: usize) -> &L {
        match self {
            Self::Listed(labels) => &labels[vertex],
            Self::Numbered { numbers, texts, borrowed, .. } => {
                let make = || numbers.clone().map(|it| it.to_string()).collect();
                borrowed(&texts.get_or_init(make)[vertex])
            }
        }
    }
}
