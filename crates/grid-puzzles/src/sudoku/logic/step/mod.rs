//! One deduction, as data and as a sentence.

pub(super) mod builder;
pub(super) mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use smallvec::SmallVec;

use super::{Group, Rating, Technique};
use crate::Cell;
use crate::sudoku::Entry;
use words::list;

/// One deduction: it places a digit, or removes candidates. It prints as a sentence in English.
///
/// ```
/// use grid_puzzles::sudoku::logic::{Group, Technique};
/// use grid_puzzles::sudoku::{Entry, Sudoku};
///
/// let puzzle: Sudoku = "1... ..2. .3.. ...4".parse()?;
/// let step = &puzzle.explain()?[0];
/// assert_eq!(step.technique(), Technique::HiddenSingle);
/// assert_eq!(step.groups(), [Group::Box(0)]);
/// assert_eq!(step.placement(), Some(Entry::new((0, 1), 2)));
/// assert_eq!(step.to_string(), "Hidden single: 2 has one place in box 1, so r1c2 is 2.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) rating: Rating,
    pub(super) groups: Vec<Group>,
    pub(super) evidence: Vec<Entry>,
    pub(super) links: Vec<Link>,
    pub(super) placement: Option<Entry>,
    pub(super) removals: Vec<Entry>,
    pub(super) reason: String,
}

impl Step {
    /// The kind of reasoning.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// How hard it is to see.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The groups that the pattern lies in, if it is tied to any.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The candidates that make the pattern: the cells and digits that justify the step.
    pub fn evidence(&self) -> &[Entry] {
        &self.evidence
    }

    /// For a net or any chain, skyscrapers and their kin included, its inferences, each after those
    /// that it builds on. For coloring, the strong links. Other steps have none.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// The digit that it places, if it places one.
    pub fn placement(&self) -> Option<Entry> {
        self.placement
    }

    /// The candidates that it removes, in reading order. A step that places a digit lists none.
    pub fn removals(&self) -> &[Entry] {
        &self.removals
    }

    /// `3 and 4 can't be in r1c1 or r1c2`, with digits that leave the same cells named together.
    fn removals_in_words(&self) -> String {
        let mut cells_of = BTreeMap::<u8, BTreeSet<Cell>>::new();
        for removal in &self.removals {
            cells_of.entry(removal.digit()).or_default().insert(removal.cell());
        }
        let mut digits_of = BTreeMap::<_, SmallVec<[u8; 8]>>::new();
        for (digit, cells) in cells_of {
            digits_of.entry(cells).or_default().push(digit);
        }
        let clauses = digits_of.into_iter().map(|(cells, digits)| {
            let cells = list(cells.into_iter().map(Cell::short), "or");
            format!("{} can't be in {cells}", list(digits, "and"))
        });
        Vec::from_iter(clauses).join(", and ")
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (initial, rest) = self.technique.name().split_at(1);
        write!(f, "{}{rest}: {}, so ", initial.to_uppercase(), self.reason)?;
        match self.placement {
            Some(entry) => write!(f, "{} is {}.", entry.cell().short(), entry.digit()),
            None => write!(f, "{}.", self.removals_in_words()),
        }
    }
}

/// An inference from one candidate to another. See [`Step::links`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Link {
    pub(super) from: Entry,
    pub(super) to: Entry,
    pub(super) is_strong: bool,
}

impl Link {
    /// The candidate that the inference starts from.
    pub fn premise(&self) -> Entry {
        self.from
    }

    /// The candidate that it says something of.
    pub fn consequence(&self) -> Entry {
        self.to
    }

    /// A strong link says that the consequence is true because the premise is false. A weak link
    /// says that the consequence is false because the premise is true.
    ///
    /// In a net, a consequence may need several strong links together. Where an end of a
    /// [turbot fish](Technique::TurbotFish) is several cells, each has a link, and one of them is true.
    pub fn is_strong(&self) -> bool {
        self.is_strong
    }
}
