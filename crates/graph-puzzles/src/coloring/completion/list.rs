//! The colors that one vertex may take, in space that doesn't grow with the palette.

/// Either kind is sorted, has no repeats, and lies within the palette.
#[derive(Clone, Debug)]
pub(super) enum List {
    Only(Vec<usize>),
    Except(Vec<usize>),
}

impl List {
    pub const ALL: Self = Self::Except(Vec::new());

    pub fn length(&self, palette: usize) -> usize {
        match self {
            Self::Only(colors) => colors.len(),
            Self::Except(barred) => palette - barred.len(),
        }
    }

    /// The allowed color that has `place` allowed ones below it.
    pub fn color(&self, place: usize) -> usize {
        match self {
            Self::Only(colors) => colors[place],
            Self::Except(barred) => {
                // Bisects for the number of barred colors below the answer.
                let (mut low, mut high) = (0, barred.len());
                while low < high {
                    let middle = low.midpoint(high);
                    if barred[middle] - middle <= place {
                        low = middle + 1;
                    } else {
                        high = middle;
                    }
                }
                place + low
            }
        }
    }

    /// The place of one of the palette's colors, if it is allowed.
    pub fn place(&self, color: usize) -> Option<usize> {
        match self {
            Self::Only(colors) => colors.binary_search(&color).ok(),
            Self::Except(barred) => barred.binary_search(&color).err().map(|below| color - below),
        }
    }

    /// The colors that it names, whether it allows or bars them.
    pub fn named(&self) -> &[usize] {
        let (Self::Only(colors) | Self::Except(colors)) = self;
        colors
    }

    /// The list with each color's place in `palette`, which is sorted and has those that it names.
    pub fn within(&self, palette: &[usize]) -> Self {
        let places =
            self.named().iter().map(|color| palette.partition_point(|it| it < color)).collect();
        if matches!(self, Self::Only(_)) { Self::Only(places) } else { Self::Except(places) }
    }

    /// The list for a shorter `palette`.
    pub fn below(&self, palette: usize) -> Self {
        let cut = |colors: &[usize]| colors[..colors.partition_point(|&it| it < palette)].to_vec();
        match self {
            Self::Only(colors) => Self::Only(cut(colors)),
            Self::Except(barred) => Self::Except(cut(barred)),
        }
    }

    /// Keeps only these `colors`, which are sorted.
    pub fn keep(&mut self, mut colors: Vec<usize>) {
        colors.retain(|&color| self.place(color).is_some());
        *self = Self::Only(colors);
    }

    /// Removes these `colors`, which are sorted.
    pub fn remove(&mut self, colors: Vec<usize>) {
        match self {
            Self::Only(allowed) => allowed.retain(|color| colors.binary_search(color).is_err()),
            Self::Except(barred) => {
                barred.extend(colors);
                barred.sort_unstable();
                barred.dedup();
            }
        }
    }
}
