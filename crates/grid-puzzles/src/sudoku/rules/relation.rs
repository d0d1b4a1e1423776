//! What a rule means: groups of cells that differ, and relations among the digits of a few cells.

use std::collections::HashSet;

use super::rule::{Rule, RuleKind};
use crate::Cell;

/// Relations work on sets of 16 digits.
pub(in crate::sudoku) const LARGEST_SIDE: usize = 16;

#[derive(Clone, Debug)]
pub(in crate::sudoku) struct Relation {
    /// No cell comes twice.
    pub cells: Vec<u16>,
    pub form: Form,
    /// The position of its rule. A derived sum has none.
    pub rule: Option<usize>,
}

#[derive(Clone, Debug)]
pub(in crate::sudoku) enum Form {
    /// For each digit of the first cell, from 0, the digits that the second may have.
    Pair([u16; LARGEST_SIDE]),
    /// The cells fall into cliques, in order, whose signed sums add up to the total.
    Sum {
        cliques: Vec<Clique>,
        total: i64,
    },
    /// The digits differ and are consecutive.
    Run,
    Line(Line),
}

/// Some cells whose digits differ.
#[derive(Clone, Copy, Debug)]
pub(in crate::sudoku) struct Clique {
    pub size: usize,
    pub is_negative: bool,
}

/// An automaton that reads the digits. It starts in state 0.
#[derive(Clone, Copy, Debug)]
pub(in crate::sudoku) enum Line {
    Rising,
    /// The two ends come first.
    Between,
    Sandwich(u16),
    Skyscraper(u16),
}

impl Line {
    /// Every state is below this.
    pub const STATES: usize = 1 << 10;
    /// A state that holds two numbers has the first as a multiple of this.
    const HIGH: u16 = 32;
    const EATEN: u16 = Self::STATES as u16 - 1;

    #[inline]
    pub fn step(self, state: u16, digit: u16, side: u16) -> Option<u16> {
        let (high, low) = (state / Self::HIGH, state % Self::HIGH);
        match self {
            Self::Rising => (digit > state).then_some(digit),
            Self::Between if state == 0 => Some(digit),
            Self::Between if high == 0 => Some(low.max(digit) * Self::HIGH + low.min(digit)),
            Self::Between => (low < digit && digit < high).then_some(state),
            // Between the crusts, the state is one more than the sum so far.
            Self::Sandwich(sum) => match (state, digit == 1 || digit == side) {
                (0 | Self::EATEN, false) => Some(state),
                (0, true) => Some(if side == 1 && sum == 0 { Self::EATEN } else { 1 }),
                (_, true) => (state == sum + 1).then_some(Self::EATEN),
                (_, false) => (state + digit <= sum + 1).then_some(state + digit),
            },
            // It holds the number of digits that were seen, and the highest.
            Self::Skyscraper(_) if digit <= low => (digit < low).then_some(state),
            Self::Skyscraper(count) => (high < count).then_some((high + 1) * Self::HIGH + digit),
        }
    }

    #[inline]
    pub fn accepts(self, state: u16, side: u16) -> bool {
        match self {
            Self::Rising | Self::Between => true,
            Self::Sandwich(_) => state == Self::EATEN,
            Self::Skyscraper(count) => state == count * Self::HIGH + side,
        }
    }
}

impl Relation {
    /// The relation that the `added` cells less the `taken` ones make `total`.
    pub fn sum(
        [added, taken]: [&[u16]; 2],
        total: i64,
        differ: &impl Fn(u16, u16) -> bool,
        rule: Option<usize>,
    ) -> Self {
        let (mut cells, mut cliques) = (Vec::new(), Vec::new());
        for (mut rest, is_negative) in [(added.to_vec(), false), (taken.to_vec(), true)] {
            while !rest.is_empty() {
                let around = |&seed: &u16| {
                    // Cells that see many of the seed's other peers go first.
                    let mut peers =
                        Vec::from_iter(rest.iter().copied().filter(|&it| differ(seed, it)));
                    let around = peers.clone();
                    peers
                        .sort_by_cached_key(|&a| around.iter().filter(|&&b| !differ(a, b)).count());
                    peers.iter().fold(vec![seed], |mut clique, &cell| {
                        clique.extend(clique.iter().all(|&it| differ(it, cell)).then_some(cell));
                        clique
                    })
                };
                let largest =
                    rest.iter().take(4 * LARGEST_SIDE).rev().map(around).max_by_key(Vec::len);
                let clique = largest.unwrap_or_default();
                rest.retain(|cell| !clique.contains(cell));
                cliques.push(Clique { size: clique.len(), is_negative });
                cells.extend(clique);
            }
        }
        Self { cells, form: Form::Sum { cliques, total }, rule }
    }

    /// For a sum, each cell with whether it is subtracted.
    pub fn terms(&self) -> impl Iterator<Item = (usize, bool)> {
        let cliques = if let Form::Sum { cliques, .. } = &self.form { &cliques[..] } else { &[] };
        let signs = cliques.iter().flat_map(|it| std::iter::repeat_n(it.is_negative, it.size));
        self.indices().zip(signs)
    }

    #[inline]
    pub fn indices(&self) -> impl Iterator<Item = usize> + Clone {
        self.cells.iter().map(|&cell| cell.into())
    }
}

impl Rule {
    pub(in crate::sudoku) fn indices(&self, side: usize) -> Vec<u16> {
        self.cells.iter().map(|cell| (cell.row() * side + cell.column()) as u16).collect()
    }

    /// The groups of cells that it makes differ.
    pub(in crate::sudoku) fn groups(&self, side: usize) -> Vec<Vec<u16>> {
        let pairs = |steps| pairs(side, steps).map(Vec::from).collect();
        match self.kind {
            RuleKind::Cage | RuleKind::Thermo | RuleKind::Renban => vec![self.indices(side)],
            RuleKind::AntiKnight => pairs(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
            RuleKind::AntiKing => pairs(&[(1, -1), (1, 1)]),
            _ => Vec::new(),
        }
    }
}

/// Each pair of cells that one of the steps, down and to the right, leads between.
fn pairs(side: usize, steps: &[(usize, isize)]) -> impl Iterator<Item = [u16; 2]> {
    (0..side * side).flat_map(move |from| {
        steps.iter().filter_map(move |&(down, right)| {
            let to = Cell::new(from / side + down, (from % side).checked_add_signed(right)?);
            Some([from as u16, to.index(side, side)? as u16])
        })
    })
}

/// The side-by-side pairs of cells.
pub(in crate::sudoku) fn neighbors(side: usize) -> impl Iterator<Item = [u16; 2]> {
    pairs(side, &[(0, 1), (1, 0)])
}

/// Whether two digits may stand where a rule of that kind joins two cells.
pub(in crate::sudoku) fn allows(kind: RuleKind, [a, b]: [usize; 2], side: usize) -> bool {
    let neither = |marks: [RuleKind; 2]| marks.iter().all(|&mark| !allows(mark, [a, b], side));
    match kind {
        RuleKind::White => a.abs_diff(b) == 1,
        RuleKind::Black => a == 2 * b || b == 2 * a,
        RuleKind::X => a + b == 10,
        RuleKind::V => a + b == 5,
        RuleKind::Whisper => 2 * a.abs_diff(b) >= side,
        RuleKind::Palindrome => a == b,
        RuleKind::NonConsecutive => a.abs_diff(b) != 1,
        _ => marks_of(kind).is_none_or(neither),
    }
}

/// The marks that a negative rule says are all given.
pub(in crate::sudoku) fn marks_of(kind: RuleKind) -> Option<[RuleKind; 2]> {
    match kind {
        RuleKind::AllDots => Some([RuleKind::White, RuleKind::Black]),
        RuleKind::AllXv => Some([RuleKind::X, RuleKind::V]),
        _ => None,
    }
}

/// The relations of valid rules. `differ` says whether two cells share a group.
pub(in crate::sudoku) fn relations(
    rules: &[Rule],
    side: usize,
    differ: &impl Fn(u16, u16) -> bool,
) -> Vec<Relation> {
    let mut all = Vec::new();
    for (position, rule) in rules.iter().enumerate() {
        let (kind, mut cells, source) = (rule.kind, rule.indices(side), Some(position));
        let pair = |[a, b]: [u16; 2]| {
            let fits = |x: usize, y: usize| {
                allows(kind, [x + 1, y + 1], side) && (x != y || !differ(a, b))
            };
            let table = |x| (0..side).filter(|&y| fits(x, y)).fold(0, |set, y| set | 1 << y);
            Relation {
                cells: vec![a, b],
                form: Form::Pair(std::array::from_fn(table)),
                rule: source,
            }
        };
        // Any number that is out of reach will do for a greater one.
        let number = rule.number.map(|it| it.min(u16::MAX.into()) as u16);
        let (total, count) = (number.map(i64::from), number.unwrap_or(0));
        let form = match kind {
            RuleKind::Thermo => Form::Line(Line::Rising),
            RuleKind::Renban => Form::Run,
            RuleKind::Sandwich => Form::Line(Line::Sandwich(count.min(512))),
            RuleKind::Skyscraper => Form::Line(Line::Skyscraper(count.min(side as u16 + 1))),
            RuleKind::Between => {
                cells.rotate_right(1);
                Form::Line(Line::Between)
            }
            _ => {
                match kind {
                    RuleKind::Cage | RuleKind::Sum => {
                        all.extend(
                            total.map(|it| Relation::sum([&cells, &[]], it, differ, source)),
                        );
                    }
                    RuleKind::Arrow => {
                        all.push(Relation::sum([&cells[1..], &cells[..1]], 0, differ, source));
                    }
                    _ => all.extend(joined(rule, rules, side).into_iter().map(pair)),
                }
                continue;
            }
        };
        all.push(Relation { cells, form, rule: source });
    }
    all
}

/// The pairs of cells that a rule joins.
fn joined(rule: &Rule, rules: &[Rule], side: usize) -> Vec<[u16; 2]> {
    let cells = rule.indices(side);
    if let Some(marks) = marks_of(rule.kind) {
        let marked = rules.iter().filter(|it| marks.contains(&it.kind)).map(|it| it.indices(side));
        let marked = HashSet::<_>::from_iter(marked.map(|it| [it[0].min(it[1]), it[0].max(it[1])]));
        return neighbors(side).filter(|pair| !marked.contains(pair)).collect();
    }
    match rule.kind {
        RuleKind::NonConsecutive => neighbors(side).collect(),
        RuleKind::Palindrome => {
            (0..cells.len() / 2).map(|at| [cells[at], cells[cells.len() - 1 - at]]).collect()
        }
        _ => cells.windows(2).map(|two| [two[0], two[1]]).collect(),
    }
}
