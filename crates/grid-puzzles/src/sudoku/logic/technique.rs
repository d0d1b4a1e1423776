//! The table of techniques: the name of each, where its ratings start, and what finds it.

use std::fmt;
use std::str::FromStr;

use search_core::internal::bits;

use super::Rating;
use super::board::Board;
#[allow(clippy::wildcard_imports, reason = "the table names every one")]
use super::techniques::*;
use super::{ParseNameError, parse_name};

macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident: $name:literal, $tenths:literal, $find:expr;)*) => {
        /// A way of reasoning.
        ///
        /// A cell *sees* another if they share a group. A *strong link* joins two candidates of
        /// which one must be true, such as a digit's only two places in a row.
        ///
        /// ```
        /// use grid_puzzles::sudoku::logic::Technique;
        ///
        /// assert_eq!("x-wing".parse(), Ok(Technique::XWing));
        /// assert_eq!(Technique::XWing.rating().to_string(), "3.2");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* $variant,)*
        }

        impl Technique {
            pub(super) const COUNT: usize = [$($name),*].len();

            /// Every technique, easiest first.
            pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
                const SORTED: [Technique; Technique::COUNT] = by_rating([$(Technique::$variant),*]);
                SORTED.iter().copied()
            }

            /// The lowest rating that its steps can have. A larger pattern or a longer chain adds
            /// to it.
            pub const fn rating(self) -> Rating {
                Rating(match self { $(Self::$variant => $tenths,)* })
            }

            pub(super) const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub(super) fn find(self, board: &Board, query: &mut Query<'_, '_>) -> Outcome {
                match self { $(Self::$variant => $find(board, query),)* }
            }
        }
    };
}

/// Keeps the order of equal ones.
const fn by_rating<const N: usize>(mut all: [Technique; N]) -> [Technique; N] {
    let mut at = 1;
    while at < N {
        if at > 0 && all[at].rating().0 < all[at - 1].rating().0 {
            all.swap(at - 1, at);
            at -= 1;
        } else {
            at += 1;
        }
    }
    all
}

// Stored forms may hold a technique's position, so new ones go at the end.
techniques! {
    /// A group has one blank left.
    FullHouse: "full house", 10, full_house::find;
    /// A digit has one place in a group. It is 1.2 in a box or a region, and 1.5 elsewhere.
    HiddenSingle: "hidden single", 12, hidden_single::find;
    /// [Pointing](Self::Pointing) that leaves a hidden single at once.
    DirectPointing: "direct pointing", 17, locked::find_direct::<true>;
    /// [Claiming](Self::Claiming) that leaves a hidden single at once.
    DirectClaiming: "direct claiming", 19, locked::find_direct::<false>;
    /// A [hidden pair](Self::HiddenPair) that leaves a hidden single at once.
    DirectHiddenPair: "direct hidden pair", 20, subsets::hidden::find_direct::<2>;
    /// A cell has one candidate.
    NakedSingle: "naked single", 23, naked_single::find;
    /// A [hidden triple](Self::HiddenTriple) that leaves a hidden single at once.
    DirectHiddenTriple: "direct hidden triple", 25, subsets::hidden::find_direct::<3>;
    /// Locked candidates: a digit's places in a box all lie in one line.
    Pointing: "pointing", 26, locked::find::<true>;
    /// Locked candidates: a digit's places in a line all lie in one box.
    Claiming: "claiming", 28, locked::find::<false>;
    /// Two cells of a group have two candidates between them.
    NakedPair: "naked pair", 30, subsets::naked::find::<2>;
    /// A fish: a digit's places in two rows lie in two columns, or the other way around.
    XWing: "X-wing", 32, subsets::fish::find::<2>;
    /// Two digits have two places in a group between them.
    HiddenPair: "hidden pair", 34, subsets::hidden::find::<2>;
    /// Three cells of a group have three candidates between them.
    NakedTriple: "naked triple", 36, subsets::naked::find::<3>;
    /// A fish of three lines.
    Swordfish: "swordfish", 38, subsets::fish::find::<3>;
    /// Three digits have three places in a group between them.
    HiddenTriple: "hidden triple", 40, subsets::hidden::find::<3>;
    /// Two strong links on one digit, in parallel lines, with two ends that see each other.
    Skyscraper: "skyscraper", 40, chains::turbot::find::<2>;
    /// The same, in a row and a column.
    TwoStringKite: "two-string kite", 41, chains::turbot::find::<2>;
    /// The same, in any groups. An end may be several cells, as in an empty rectangle.
    TurbotFish: "turbot fish", 42, chains::turbot::find::<2>;
    /// A cell with candidates x and y sees one with x and z, and one with y and z.
    XyWing: "XY-wing", 42, subsets::wing::find::<2>;
    /// The same, where the first cell has z too.
    XyzWing: "XYZ-wing", 44, subsets::wing::find::<2>;
    /// Four cells can't all hold the same two digits, as those could swap for a second solution.
    UniqueRectangle: "unique rectangle", 45, unique_loop::find;
    /// The same, with six to ten cells.
    UniqueLoop: "unique loop", 46, unique_loop::find;
    /// Four cells of a group have four candidates between them.
    NakedQuad: "naked quad", 50, subsets::naked::find::<4>;
    /// A fish of four lines.
    Jellyfish: "jellyfish", 52, subsets::fish::find::<4>;
    /// Four digits have four places in a group between them.
    HiddenQuad: "hidden quad", 54, subsets::hidden::find::<4>;
    /// A digit's strong links split its places into two colors, of which one is true.
    Coloring: "coloring", 54, chains::coloring::find;
    /// A [turbot fish](Self::TurbotFish) with a third strong link.
    ThreeLinks: "three strong links", 54, chains::turbot::find::<3>;
    /// A wing of four cells and four digits.
    WxyzWing: "WXYZ-wing", 55, subsets::wing::find::<3>;
    /// The blanks can't all be left with two candidates, as that would allow a second solution.
    BivalueGrave: "bivalue universal grave", 56, bivalue_grave::find;
    /// A wing of five or six cells, and as many digits.
    LargeWing: "large wing", 63, subsets::wing::find_large;
    /// A chain whose strong links are all cells with two candidates. Only a loop is below 7.0.
    XyChain: "XY-chain", 65, chains::alternating::find;
    /// A chain on one digit.
    XChain: "X-chain", 66, chains::alternating::find;
    /// Any chain in which strong and weak links alternate.
    Chain: "alternating chain", 70, chains::alternating::find;
    /// A digit in a cell would, place by forced place, leave no room for itself in some group.
    Nishio: "Nishio", 75, chains::net::find;
    /// A candidate starts chains that rule out all of a cell's digits, or all of a digit's places.
    ForcingChains: "forcing chains", 80, chains::net::find;
    /// A candidate leads to a contradiction, by singles alone.
    ForcingNet: "forcing net", 85, chains::net::find;
    /// Beyond the other techniques: a chain with others nested in it, in square brackets. If none is found,
    /// it is a digit from a search. Its rating is an estimate, from the number of candidates that are left.
    Trial: "trial", 96, trial::find;
    /// The sets of digits that can make a cage's sum. Like the next ones, it is harder with more blanks.
    CageCombinations: "cage combinations", 14, rules::find;
    /// What the digits of an arrow or of another sum can add up to.
    SumBounds: "sum bounds", 16, rules::find;
    /// Each digit of a thermometer needs room for those before and after it.
    Thermometer: "thermometer", 14, rules::find;
    /// A dot, an X or a V between two cells, or a rule against them.
    Neighbors: "neighbors", 14, rules::find;
    /// A renban, whisper, palindrome or between line.
    Line: "line", 16, rules::find;
    /// A sandwich or a skyscraper clue.
    OutsideClue: "outside clue", 18, rules::find;
    /// The cages in some rows, columns or boxes leave a known sum for their innies and outies.
    #[cfg_attr(feature = "serde", serde(rename = "rule_of_45"))]
    RuleOf45: "rule of 45", 18, rules::find;
    /// A cage or a renban line must hold a digit, and some cell sees all of its places.
    CagePointing: "cage pointing", 28, rules::find;
}

impl Technique {
    /// No step of this technique is rated higher.
    pub(in crate::sudoku) fn highest_rating(self) -> Rating {
        /// What the longest open XY-chain adds, in tenths. No other pattern of groups adds as much.
        const MOST_ADDED: u8 = 15;
        const MOST_ADDED_BY_BLANKS: u8 = 64;
        match self {
            Self::Trial => Rating::HIGHEST,
            _ if Techniques::OF_RULES.contains(self) => self.rating().plus(MOST_ADDED_BY_BLANKS),
            _ => self.rating().plus(MOST_ADDED),
        }
    }

    /// Whether it is sound only for a puzzle that is known to have one solution.
    pub(in crate::sudoku) fn assumes_uniqueness(self) -> bool {
        self == Self::Trial || Techniques::SWAPS.contains(self)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Technique {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_name(text, Self::all())
    }
}

/// A set of techniques.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sudoku) struct Techniques(u64);

impl Techniques {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(bits::first(Technique::COUNT));
    /// Those that need a variant's rules.
    pub const OF_RULES: Self =
        Self(Self::ALL.0 & !bits::first(Technique::CageCombinations as usize));
    /// Those that rule out a pattern whose digits could swap.
    pub const SWAPS: Self = Self::NONE
        .with(Technique::UniqueRectangle)
        .with(Technique::UniqueLoop)
        .with(Technique::BivalueGrave);

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 == 1
    }

    pub const fn with(self, technique: Technique) -> Self {
        Self(self.0 | 1 << technique as u32)
    }

    /// Easiest first.
    pub fn iter(self) -> impl Iterator<Item = Technique> {
        Technique::all().filter(move |&technique| self.contains(technique))
    }
}

impl FromIterator<Technique> for Techniques {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        techniques.into_iter().fold(Self::NONE, Self::with)
    }
}
