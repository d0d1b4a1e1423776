//! Reasoning with a variant's rules: what one rule or one derived sum leaves possible, and the digits that a
//! cage must hold. A step is harder the more of its cells are blank.

use search_core::internal::bits;
use smallvec::SmallVec;

use super::{Outcome, Query, some};
use crate::sudoku::logic::board::{Board, lowest};
use crate::sudoku::logic::step::builder::StepBuilder;
use crate::sudoku::logic::step::words::{digit_list, list};
use crate::sudoku::logic::{Group, Rating, Technique};
use crate::sudoku::rules::filter::Filter;
use crate::sudoku::rules::relation::{Form, Relation};
use crate::sudoku::{RuleKind, Shape};

/// A sentence lists at most this many sets of digits.
const MOST_LISTED: usize = 5;

type Sets = SmallVec<[u16; 16]>;

/// The digits with which each relation was last found to give no step: by itself, and by pointing.
#[derive(Clone, Debug)]
pub(in crate::sudoku::logic) struct Memo {
    filter: Filter,
    fruitless: Vec<[Sets; 2]>,
}

impl Memo {
    pub fn new(shape: &Shape) -> Self {
        let layout = shape.layout();
        let count = layout.relations.len() + layout.innies.len();
        Self { filter: Filter::new(layout.side), fruitless: vec![Default::default(); count] }
    }
}

fn technique_for(kind: Option<RuleKind>) -> Technique {
    use RuleKind::{
        Arrow, Between, Cage, Palindrome, Renban, Sandwich, Skyscraper, Sum, Thermo, Whisper,
    };
    match kind {
        None => Technique::RuleOf45,
        Some(Cage) => Technique::CageCombinations,
        Some(Sum | Arrow) => Technique::SumBounds,
        Some(Thermo) => Technique::Thermometer,
        Some(Renban | Whisper | Palindrome | Between) => Technique::Line,
        Some(Sandwich | Skyscraper) => Technique::OutsideClue,
        Some(_) => Technique::Neighbors,
    }
}

fn rating(technique: Technique, blanks: usize) -> Rating {
    let (free, tenths) = match technique {
        Technique::RuleOf45 => (1, 8),
        Technique::CageCombinations | Technique::SumBounds => (2, 7),
        Technique::Line | Technique::OutsideClue => (2, 3),
        _ => (0, 0),
    };
    technique.rating().plus(tenths * blanks.saturating_sub(free).min(8) as u8)
}

pub(in crate::sudoku::logic) fn find(board: &Board, query: &mut Query<'_, '_>) -> Outcome {
    let (layout, technique, mut best) = (board.shape().layout(), query.technique, None);
    let points = technique == Technique::CagePointing;
    let derived = layout.innies.iter().map(|it| (&it.relation, &it.houses[..]));
    for (number, (relation, houses)) in
        layout.relations.iter().map(|it| (it, &[][..])).chain(derived).enumerate()
    {
        let kind = relation.rule.map(|it| layout.rules[it].kind);
        let is_cage = matches!(kind, Some(RuleKind::Cage | RuleKind::Renban));
        if if points { !is_cage } else { technique_for(kind) != technique } {
            continue;
        }
        let blanks = relation.indices().filter(|&cell| board.candidates[cell] != 0).count();
        let before = Sets::from_iter(relation.indices().map(|cell| board.digits(cell) as u16));
        if blanks == 0
            || !is_cage && rating(technique, blanks) > query.ceiling
            || query.memo.fruitless[number][usize::from(points)] == before
        {
            continue;
        }
        let (mut after, filter) = (before.clone(), &mut query.memo.filter);
        filter.narrow(relation, &mut after);
        query.meter.tick(1 + filter.work() as u64 / 256)?;
        let (view, step) =
            (View { board, relation, houses, filter: &query.memo.filter }, query.step(board));
        let blanks = if is_cage && view.filter.combinations().count() == 1 { 1 } else { blanks };
        let step = step.rated(rating(technique, blanks)).naming(view.groups());
        let step = if points { view.pointing(step) } else { view.narrowing(step, &after) };
        match step {
            None => query.memo.fruitless[number][usize::from(points)] = before,
            Some(step) => {
                if query.keep(step, &mut best) {
                    break;
                }
            }
        }
    }
    Ok(best)
}

/// A relation that has just been filtered.
struct View<'a> {
    board: &'a Board,
    relation: &'a Relation,
    /// For a derived sum.
    houses: &'a [usize],
    filter: &'a Filter,
}

impl View<'_> {
    fn narrowing(&self, step: StepBuilder<'_>, after: &[u16]) -> Option<super::Step> {
        let board = self.board;
        let blanks = self.relation.indices().zip(after).filter(|it| board.candidates[it.0] != 0);
        let step =
            step.given(blanks.clone().flat_map(|(cell, &left)| board.among([cell], left.into())));
        let step = match blanks.clone().find(|it| it.1.is_power_of_two()) {
            Some((cell, &digit)) => step.placing((cell, lowest(digit.into()))),
            None => step.removing(some(
                blanks.flat_map(|(cell, &left)| board.among([cell], (!left).into())),
            )?),
        };
        Some(step.because(|| self.reason()))
    }

    fn pointing(&self, step: StepBuilder<'_>) -> Option<super::Step> {
        let (board, required) =
            (self.board, self.filter.combinations().reduce(|all, it| all & it)?);
        let places = |digit| self.relation.indices().filter(move |&cell| board.has((cell, digit)));
        let (digit, removals) = bits::ones(required)
            .find_map(|it| Some((it, some(board.seeing_all(places(it), it))?)))?;
        Some(step.given(places(digit).map(|cell| (cell, digit))).removing(removals).because(|| {
            let (name, places) = (list(self.groups(), "and"), board.cell_list(places(digit), "or"));
            format!("{name} must have {}, in {places}", digit + 1)
        }))
    }

    fn groups(&self) -> impl Iterator<Item = Group> {
        let geometry = &self.board.geometry;
        let houses =
            self.houses.iter().filter_map(|&it| self.board.shape().layout().houses().nth(it));
        let rule = self
            .relation
            .rule
            .map(|it| Group::of_rule(it, &self.relation.cells, geometry.shape.layout()));
        houses.map(|it| geometry.names[it]).chain(rule)
    }

    fn reason(&self) -> String {
        let (board, name) = (self.board, list(self.groups(), "and"));
        let Some(rule) = self.relation.rule.map(|it| &board.shape().rules()[it]) else {
            return self.innies_and_outies(&name);
        };
        let (number, side) = (rule.number.unwrap_or_default(), board.side());
        let pair = board.cell_list(self.relation.indices(), "and");
        match rule.kind {
            RuleKind::Cage => format!("{name} adds up to {number}, {}", self.combinations()),
            RuleKind::Renban => format!("{name} has consecutive digits, {}", self.combinations()),
            RuleKind::Sum => format!("{pair} add up to {number}"),
            RuleKind::Arrow => format!("the digits along {name} add up to the one in its circle"),
            RuleKind::Thermo => {
                format!("the digits rise along {name}, which bounds each by its neighbors")
            }
            RuleKind::Between => {
                format!("the inner digits of {name} lie between those at its ends")
            }
            RuleKind::Sandwich => {
                format!("in {name}, the digits between 1 and {side} add up to {number}")
            }
            RuleKind::Skyscraper => format!("from {name}, {number} of the digits can be seen"),
            RuleKind::White => format!("at the white dot, {pair} differ by one"),
            RuleKind::Black => format!("at the black dot, one of {pair} is twice the other"),
            RuleKind::X => format!("at the X, {pair} add up to 10"),
            RuleKind::V => format!("at the V, {pair} add up to 5"),
            RuleKind::Whisper => {
                format!("on {name}, {pair} differ by at least {}", side.div_ceil(2))
            }
            RuleKind::Palindrome => format!("on {name}, {pair} are equal"),
            RuleKind::AllDots => format!(
                "with no dot between them, {pair} are neither consecutive nor in a ratio of two"
            ),
            RuleKind::AllXv => {
                format!("with no X or V between them, {pair} add up to neither 10 nor 5")
            }
            _ => format!("{pair} can't be consecutive"),
        }
    }

    fn combinations(&self) -> String {
        let mut sets = Vec::from_iter(self.filter.combinations());
        sets.sort_unstable_by_key(|it| std::cmp::Reverse(it.reverse_bits()));
        if sets.len() > MOST_LISTED {
            let digits = sets.iter().fold(0, |all, &it| all | u64::from(it));
            return format!(
                "in one of {} combinations of {}",
                sets.len(),
                digit_list(digits, "and")
            );
        }
        let join = if matches!(self.relation.form, Form::Run) { "-" } else { "+" };
        let spelled =
            |set| Vec::from_iter(bits::ones(set).map(|it| (it + 1).to_string())).join(join);
        format!("as {}", list(sets.into_iter().map(spelled), "or"))
    }

    fn innies_and_outies(&self, region: &str) -> String {
        let total = if let Form::Sum { total, .. } = self.relation.form { total } else { 0 };
        let [innies, outies] = [("innie", false), ("outie", true)].map(|(noun, is_outside)| {
            let mut cells =
                some(self.relation.terms().filter(|it| it.1 == is_outside).map(|it| it.0))?;
            cells.sort_unstable();
            let plural = if cells.len() > 1 { "s" } else { "" };
            Some(format!("the {noun}{plural} {}", self.board.cell_list(cells, "and")))
        });
        let (cells, total) = match (innies, outies) {
            (Some(innies), Some(outies)) if total < 0 => {
                (format!("{outies} less {innies}"), -total)
            }
            (Some(innies), Some(outies)) => (format!("{innies} less {outies}"), total),
            (innies, outies) => (innies.or(outies).unwrap_or_default(), total.abs()),
        };
        format!("the cages in {region} leave {total} for {cells}")
    }
}
