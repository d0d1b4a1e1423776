//! How hard a step or a puzzle is: as a number, and as a name.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Technique;
use super::{ParseNameError, parse_name};

/// A difficulty in tenths, on the scale that Sudoku Explainer made common.
///
/// It runs from 1.0, for a group's last blank, to 11.9. [`Technique::rating`] says where each
/// technique starts. A full grid is rated 0.0.
///
/// ```
/// use grid_puzzles::sudoku::logic::{Level, Rating};
///
/// let rating: Rating = "4.2".parse()?;
/// assert_eq!(rating, Rating::from_tenths(42));
/// assert_eq!((rating.level(), f64::from(rating)), (Level::Hard, 4.2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rating(pub(in crate::sudoku) u8);

impl Rating {
    /// No step is rated higher.
    pub(in crate::sudoku) const HIGHEST: Self = Self(119);

    /// The rating of `tenths` / 10.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Ten times the rating.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The level that it falls in.
    pub fn level(self) -> Level {
        Level::all().find(|level| level.ratings().contains(&self)).unwrap_or(Level::Extreme)
    }

    pub(super) const fn plus(self, tenths: u8) -> Self {
        Self(self.0 + tenths)
    }

    /// Adds a tenth for each of 4, 6, 8, 12, 16, 24 and so on that a chain's length exceeds.
    pub(super) fn for_length(self, length: usize) -> Self {
        const BOUNDS: [usize; 10] = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96];
        self.plus(BOUNDS.partition_point(|&bound| bound < length) as u8)
    }
}

impl From<Rating> for f64 {
    fn from(rating: Rating) -> Self {
        Self::from(rating.0) / 10.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad_integral(true, "", &format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl FromStr for Rating {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (whole, tenth) = text.trim().split_once('.').unwrap_or((text.trim(), "0"));
        let is_plain = whole.starts_with(|it: char| it.is_ascii_digit()) && tenth.len() == 1;
        let tenths = format!("{whole}{tenth}").parse().ok().filter(|_| is_plain);
        let expected = "a rating from 0 to 25.5, with at most one decimal";
        tenths.map(Self).ok_or_else(|| ParseNameError::new(text, expected.into()))
    }
}

/// A named range of [ratings](Rating).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Level {
    /// Below 2.0: a digit's only place in a group. It needs no pencil marks.
    Easy,
    /// Below 3.0: naked singles and locked candidates.
    Medium,
    /// Below 5.0: pairs, triples, small fish, wings and unique rectangles.
    Hard,
    /// Below 8.0: quads, coloring and chains.
    Expert,
    /// From 8.0: chains that branch, or trial.
    Extreme,
}

impl Level {
    /// Every level, easiest first.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme].into_iter()
    }

    /// The ratings of this level.
    pub fn ratings(self) -> RangeInclusive<Rating> {
        let (first, last) = match self {
            Self::Easy => (0, 19),
            Self::Medium => (20, 29),
            Self::Hard => (30, 49),
            Self::Expert => (50, 79),
            Self::Extreme => (80, Rating::HIGHEST.0),
        };
        Rating(first)..=Rating(last)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        })
    }
}

impl FromStr for Level {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_name(text, Self::all())
    }
}

/// How hard a puzzle is. It prints as `4.2 hard XY-wing`. See [`Sudoku::rate`](crate::sudoku::Sudoku::rate).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Grade {
    pub(super) rating: Rating,
    pub(super) hardest: Option<Technique>,
}

impl Grade {
    /// The rating of the hardest step.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The level of that rating.
    pub fn level(&self) -> Level {
        self.rating.level()
    }

    /// The technique of the hardest step, or `None` for a full grid.
    pub fn hardest(&self) -> Option<Technique> {
        self.hardest
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hardest = self.hardest.map_or("nothing", Technique::name);
        write!(f, "{} {} {hardest}", self.rating, self.level())
    }
}
