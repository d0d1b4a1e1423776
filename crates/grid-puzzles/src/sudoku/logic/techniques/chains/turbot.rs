//! Short chains on one digit: skyscrapers, kites, turbot fish and three strong links.
//!
//! A strong link is a group whose places for the digit fall into two ends, each a cell or the cells
//! that it shares with another group. If the end of each link sees the start of the next, the digit
//! is at the first start or at the last end, and so in no cell that sees both.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use search_core::internal::bits;
use smallvec::SmallVec;

use crate::sudoku::logic::board::{Board, is_pair, lowest};
use crate::sudoku::logic::step::words::list;
use crate::sudoku::logic::techniques::{Outcome, Query};
use crate::sudoku::logic::{Group, Rating, Step, Technique};

/// An end, with its link and the list of the links after it.
const BYTES_PER_END: usize = 256;
/// The board's own estimate covers tables of this size.
const UNMETERED_BYTES: usize = 1 << 16;

/// One side of a strong link: a cell, or the segment that its group shares with another.
struct End {
    group: usize,
    positions: u64,
    /// The digit's places outside the group that see all of it.
    targets: SmallVec<[usize; 8]>,
}

/// One digit's strong links, each in both directions.
struct StrongLinks<'a> {
    board: &'a Board,
    digit: usize,
    ends: Vec<End>,
    /// The indices of a start and an end, in order of their group.
    links: Vec<[usize; 2]>,
    /// For each group, the range of its links.
    links_of: Vec<Range<usize>>,
}

pub(in crate::sudoku::logic) fn find<const LINKS: usize>(
    board: &Board,
    query: &mut Query<'_, '_>,
) -> Outcome {
    let is_grouped = matches!(query.technique, Technique::TurbotFish | Technique::ThreeLinks);
    let (mut best, mut is_target) = (None, FixedBitSet::with_capacity(board.candidates.len()));
    for digit in bits::ones(query.digits) {
        query.meter.tick(board.side() as u64)?;
        let strong = StrongLinks::new(board, digit, is_grouped);
        // Many overlapping groups make many links, and each may lead to most of the others.
        let (mut after, mut bytes) = (Vec::new(), strong.ends.len() * BYTES_PER_END);
        let mut tables = None;
        for &[_, end] in &strong.links {
            let seconds = strong.links_after(&strong.ends[end]);
            bytes += size_of_val(&seconds[..]);
            if bytes > UNMETERED_BYTES {
                tables.get_or_insert(query.meter.budget().meter()?).hold(bytes)?;
            }
            after.push(seconds);
        }
        for (first, seconds) in after.iter().enumerate() {
            query.meter.tick(1)?;
            is_target.clear();
            is_target.extend(strong.ends[strong.links[first][0]].targets.iter().copied());
            for second in seconds {
                if tables.is_some() {
                    query.meter.budget().check()?;
                }
                let lasts = if LINKS == 2 { std::slice::from_ref(second) } else { &after[*second] };
                for &last in lasts {
                    if strong.ends[strong.links[last][1]]
                        .targets
                        .iter()
                        .any(|&cell| is_target[cell])
                        && let Some(step) = strong.judge(&[first, *second, last][..LINKS], query)
                        && query.keep(step, &mut best)
                    {
                        return Ok(best);
                    }
                }
            }
        }
    }
    Ok(best)
}

impl<'a> StrongLinks<'a> {
    fn new(board: &'a Board, digit: usize, is_grouped: bool) -> Self {
        let links_of = vec![0..0; board.geometry.groups.len()];
        let mut strong = Self { board, digit, ends: Vec::new(), links: Vec::new(), links_of };
        for &group in &board.geometry.full {
            let (places, before) = (board.places_in(group)[digit], strong.links.len());
            if is_pair(places) {
                strong.link(group, 1 << lowest(places), places & (places - 1));
            } else if is_grouped && places != 0 {
                strong.link_segments(group, places);
            }
            strong.links_of[group] = before..strong.links.len();
        }
        strong
    }

    /// Links any two segments that have all of the group's places between them. A cell where they
    /// cross, as in an empty rectangle, goes to one of them, and in a region to each in turn.
    fn link_segments(&mut self, group: usize, places: u64) {
        let (board, geometry) = (self.board, &self.board.geometry);
        let mut shared = SmallVec::<[(usize, u64); 16]>::new();
        for position in bits::ones(places) {
            for &(other, _) in &geometry.slots[geometry.groups[group][position]] {
                match shared.iter_mut().find(|it| it.0 == other) {
                    Some((_, positions)) => *positions |= 1 << position,
                    None => shared.push((other, 1 << position)),
                }
            }
        }
        let mut segments = SmallVec::<[u64; 16]>::from_iter(shared.iter().map(|it| it.1));
        segments.retain(|segment| *segment != places);
        // Groups that overlap in the same places would repeat each link many times.
        if segments.spilled() {
            let mut seen = std::collections::BTreeSet::new();
            segments.retain(|segment| seen.insert(*segment));
        }
        for (index, &one) in segments.iter().enumerate() {
            for &other in segments[..index].iter().filter(|&&other| one | other == places) {
                self.link(group, one & !other, other);
                if one & other != 0 && board.name(group).is_region() {
                    self.link(group, one, other & !one);
                }
            }
        }
    }

    fn link(&mut self, group: usize, one: u64, other: u64) {
        let board = self.board;
        let ends = [one, other].map(|positions| {
            let seen = board.seeing_all(board.cells(group, positions), self.digit).map(|it| it.0);
            let targets = seen.filter(|&cell| board.geometry.position(cell, group) == 0).collect();
            End { group, positions, targets }
        });
        if ends.iter().all(|end| !end.targets.is_empty()) {
            let first = self.ends.len();
            self.links.extend([[first, first + 1], [first + 1, first]]);
            self.ends.extend(ends);
        }
    }

    fn cells(&self, end: &End) -> impl Iterator<Item = usize> + Clone {
        self.board.cells(end.group, end.positions)
    }

    /// The links whose start sees all of this end.
    fn links_after(&self, end: &End) -> SmallVec<[usize; 8]> {
        let mut links = SmallVec::new();
        for &target in &end.targets {
            for &(group, position) in &self.board.geometry.slots[target] {
                links.extend(self.links_of[group].clone().filter(|&link| {
                    let start = &self.ends[self.links[link][0]];
                    1 << lowest(start.positions) == position
                        && self.cells(start).skip(1).all(|cell| end.targets.contains(&cell))
                }));
            }
        }
        links
    }

    fn classify(&self, ends: &[&End]) -> (Technique, Rating) {
        let is_plain = ends.iter().all(|end| end.positions.is_power_of_two());
        let technique = match [ends[0], ends[2]].map(|end| self.board.name(end.group)) {
            _ if ends.len() > 4 => Technique::ThreeLinks,
            _ if !is_plain => Technique::TurbotFish,
            [Group::Row(_), Group::Row(_)] | [Group::Column(_), Group::Column(_)] => {
                Technique::Skyscraper
            }
            [Group::Row(_), Group::Column(_)] | [Group::Column(_), Group::Row(_)] => {
                Technique::TwoStringKite
            }
            _ => Technique::TurbotFish,
        };
        // Ends of several cells are harder to see.
        let for_segments = if ends.len() > 4 { 3 } else { 1 };
        (technique, technique.rating().plus(if is_plain { 0 } else { for_segments }))
    }

    fn judge(&self, chain: &[usize], query: &Query<'_, '_>) -> Option<Step> {
        let &Self { board, digit, .. } = self;
        let ends =
            Vec::from_iter(chain.iter().flat_map(|&it| self.links[it]).map(|it| &self.ends[it]));
        let (technique, rating) = self.classify(&ends);
        if technique != query.technique || rating > query.ceiling {
            return None;
        }
        let candidates = |end| self.cells(end).map(move |cell| (cell, digit));
        let links = ends.windows(2).enumerate().flat_map(|(index, pair)| {
            let to_all = move |from| candidates(pair[1]).map(move |to| (from, to, index % 2 == 0));
            candidates(pair[0]).flat_map(to_all)
        });
        let tips = self.cells(ends[0]).chain(self.cells(ends[ends.len() - 1]));
        let step = query.step(board).rated(rating).removing(board.seeing_all(tips, digit));
        let step = step.within(ends.iter().step_by(2).map(|start| start.group)).linking(links);
        Some(step.given(ends.iter().flat_map(|end| candidates(end))).because(|| {
            let cells = |end| board.cell_list(self.cells(end), "or");
            let holds = |&end: &&End| {
                format!(
                    "{} has it in {}",
                    board.name(end.group),
                    board.cell_list(self.cells(end), "or")
                )
            };
            let consequences = list(ends[1..].iter().step_by(2).map(holds), "and");
            format!("if {} is not in {}, then {consequences}", digit + 1, cells(ends[0]))
        }))
    }
}
