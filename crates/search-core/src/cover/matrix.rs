//! An exact cover problem whose items and options are numbers.

/// Options as lists of item numbers. The primary items come first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Matrix {
    pub(super) primary: usize,
    pub(super) items: usize,
    pub(super) starts: Vec<u32>,
    pub(super) entries: Vec<u32>,
}

impl Matrix {
    /// The most items, and the most entries in all options.
    pub const MAX_SIZE: usize = 1 << 30;

    /// No options yet.
    pub fn new(primary: usize, secondary: usize) -> Self {
        Self { primary, items: primary + secondary, starts: vec![0], entries: Vec::new() }
    }

    /// Adds an option. Its items must differ, and one must be primary.
    pub fn add(&mut self, items: impl IntoIterator<Item = usize>) {
        self.entries.extend(items.into_iter().map(|item| item as u32));
        self.starts.push(self.entries.len() as u32);
    }

    /// The items of an option.
    pub fn option(&self, option: usize) -> impl Iterator<Item = usize> + Clone {
        let entries = self.starts[option] as usize..self.starts[option + 1] as usize;
        self.entries[entries].iter().map(|&item| item as usize)
    }

    pub(super) fn options(&self) -> usize {
        self.starts.len() - 1
    }
}
