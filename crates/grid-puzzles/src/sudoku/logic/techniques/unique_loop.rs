//! Unique rectangles and loops: blanks that can't all end up with the same two digits.
//!
//! A loop runs along rows and columns by turns. If every group has none or two of its cells, the two
//! digits could swap, and the puzzle would have a second solution. So one of the cells that have
//! other candidates too, the roof, holds one of those. The four usual types draw on that.

use search_core::Stopped;
use search_core::internal::bits;
use smallvec::{SmallVec, smallvec};

use super::{Outcome, Query, some, subsets};
use crate::sudoku::logic::board::{Board, Candidate, is_pair, lowest};
use crate::sudoku::logic::step::builder::StepBuilder;
use crate::sudoku::logic::step::words::digit_list;
use crate::sudoku::logic::{Rating, Step, Technique};

struct Loop<'a> {
    board: &'a Board,
    pair: u64,
    cells: SmallVec<[usize; 10]>,
    /// At most two of the cells.
    roof: SmallVec<[usize; 2]>,
}

pub(in crate::sudoku::logic) fn find(board: &Board, query: &mut Query<'_, '_>) -> Outcome {
    let lengths = if query.technique == Technique::UniqueRectangle { 4..=4 } else { 6..=10 };
    let mut best = None;
    for length in lengths.step_by(2) {
        for (cell, &pair) in board.candidates.iter().enumerate().filter(|it| is_pair(*it.1)) {
            let mut path = Loop { board, pair, cells: smallvec![cell], roof: SmallVec::new() };
            if rating(length) <= query.ceiling && path.extend(length, query, &mut best)? {
                return Ok(best);
            }
        }
    }
    Ok(best)
}

fn rating(length: usize) -> Rating {
    /// The tenths that a loop of 4, 6, 8 or 10 cells adds.
    const SURCHARGES: [u8; 4] = [0, 1, 2, 5];
    Technique::UniqueRectangle.rating().plus(SURCHARGES[length / 2 - 2])
}

impl Loop<'_> {
    /// Tries each way to reach that length and close. Says whether the search is over.
    fn extend(
        &mut self,
        length: usize,
        query: &mut Query<'_, '_>,
        best: &mut Option<Step>,
    ) -> Result<bool, Stopped> {
        query.meter.tick(1)?;
        let (board, side, last) = (self.board, self.board.side(), self.cells[self.cells.len() - 1]);
        if self.cells.len() == length {
            let step = if self.is_deadly() { self.step(query)? } else { None };
            return Ok(step.is_some_and(|step| query.keep(step, best)));
        }
        let line = if self.cells.len() % 2 == 1 { last / side } else { side + last % side };
        let both =
            bits::ones(self.pair).fold(u64::MAX, |both, it| both & board.places_in(line)[it]);
        for next in board.cells(line, both) {
            let (is_roof, roof) = (board.candidates[next] != self.pair, self.roof.len());
            // A loop is found from the first of its cells that has only the pair.
            let is_allowed = if is_roof { roof < 2 } else { next > self.cells[0] };
            let must_close = self.cells.len() + 1 == length;
            if !is_allowed
                || self.cells.contains(&next)
                || must_close != (next % side == self.cells[0] % side)
            {
                continue;
            }
            self.cells.push(next);
            self.roof.extend(is_roof.then_some(next));
            if self.extend(length, query, best)? {
                return Ok(true);
            }
            self.cells.pop();
            self.roof.truncate(roof);
        }
        Ok(false)
    }

    /// Whether every group has none or two of the cells.
    fn is_deadly(&self) -> bool {
        let geometry = &self.board.geometry;
        let cells_in =
            |group| self.cells.iter().filter(|&&it| geometry.position(it, group) != 0).count();
        self.cells.iter().flat_map(|&it| &geometry.slots[it]).all(|slot| cells_in(slot.0) == 2)
    }

    fn roof(&self) -> impl Iterator<Item = usize> + Clone {
        self.roof.iter().copied()
    }

    /// The groups that hold both cells of the roof, with their positions in each.
    fn roof_groups(&self) -> impl Iterator<Item = (usize, u64)> {
        let geometry = &self.board.geometry;
        geometry.slots[self.roof[0]].iter().filter_map(|&(group, one)| {
            let other = geometry.position(self.roof[1], group);
            (other != 0).then_some((group, one | other))
        })
    }

    fn step(&self, query: &mut Query<'_, '_>) -> Outcome {
        let &Self { board, pair, .. } = self;
        let step = query.step(board).rated(rating(self.cells.len()));
        // A lone roof cell has neither digit of the pair.
        if self.roof.len() < 2 {
            let removals = some(board.among(self.roof(), pair));
            return Ok(removals.map(|removals| self.finish(step, &removals, String::new)));
        }
        // If the roof has just one other digit, it holds that.
        let extra = self.roof().fold(0, |extra, cell| extra | board.candidates[cell] & !pair);
        if extra.is_power_of_two()
            && let Some(removals) = some(board.seeing_all(self.roof(), lowest(extra)))
        {
            return Ok(Some(self.finish(step, &removals, || self.roof_holds(extra))));
        }
        // If it must hold one digit of the pair, it can't hold the other too.
        for (group, positions) in self.roof_groups().filter(|it| board.geometry.is_full(it.0)) {
            if let Some(digit) =
                bits::ones(pair).find(|&it| board.places_in(group)[it] == positions)
            {
                let removals = Vec::from_iter(board.among(self.roof(), pair ^ 1 << digit));
                let step = step.within([group]);
                return Ok(Some(self.finish(step, &removals, || self.roof_holds(1 << digit))));
            }
        }
        self.with_subset(extra, query)
    }

    /// The roof's other digits count as one cell of a naked subset.
    fn with_subset(&self, extra: u64, query: &mut Query<'_, '_>) -> Outcome {
        let board = self.board;
        for size in 2..=4 {
            for (group, roof) in self.roof_groups() {
                let mut sets = board.candidates_in(group);
                bits::ones(roof).for_each(|position| sets[position] = 0);
                sets[lowest(roof)] = extra;
                let found = subsets::find(&sets, size, size, query, |positions, digits, query| {
                    let rest = board.cells(group, board.blanks[group] & !positions & !roof);
                    let removals =
                        some(board.among(rest, digits)).filter(|_| positions & roof != 0)?;
                    let partners = board.cells(group, positions & !roof);
                    let step = query
                        .step(board)
                        .rated(rating(self.cells.len()).plus(size as u8 - 1))
                        .within([group])
                        .given(board.among(partners.clone().chain(self.roof()), digits));
                    Some(self.finish(step, &removals, || {
                        let (partners, digits) =
                            (board.cell_list(partners, "and"), digit_list(digits, "and"));
                        format!(
                            "{}, which with {partners} uses up {digits}",
                            self.roof_holds(extra)
                        )
                    }))
                })?;
                if found.is_some() {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    fn roof_holds(&self, digits: u64) -> String {
        format!(
            ", and {} holds {}",
            self.board.cell_list(self.roof(), "or"),
            digit_list(digits, "or")
        )
    }

    fn finish(
        &self,
        step: StepBuilder<'_>,
        removals: &[Candidate],
        more: impl FnOnce() -> String,
    ) -> Step {
        let cells = self.cells.iter().copied();
        let evidence =
            self.board.among(cells.clone(), self.pair).filter(|it| !removals.contains(it));
        step.given(evidence).removing(removals.iter().copied()).because(|| {
            let (cells, pair) = (self.board.cell_list(cells, "and"), digit_list(self.pair, "and"));
            format!("only {pair} in {cells} would allow two solutions{}", more())
        })
    }
}
