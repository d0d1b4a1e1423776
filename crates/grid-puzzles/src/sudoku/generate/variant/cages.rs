//! A killer's cages: connected, with different digits, and covering the grid.
//!
//! They start as a random partition, with larger cages for harder puzzles. Wherever the allowed logic gets
//! stuck, one cage is split. That logic assumes no uniqueness, so once it solves the puzzle it has proved it.
//! The hardest puzzles need no logic to solve them, and are done as soon as a search finds them unique.

use search_core::internal::Random;
use search_core::{Meter, Stopped};

use super::beside;
use crate::Cell;
use crate::sudoku::generate::request::Request;
use crate::sudoku::logic::{Level, Pace, Reasoner, Rules, Technique};
use crate::sudoku::{Rule, Shape, Sudoku, UniquenessError};

#[derive(Clone, Debug)]
pub(in crate::sudoku::generate) struct Cager {
    /// The full grid, without the cages.
    grid: Sudoku,
    cages: Vec<Vec<usize>>,
    rules: Rules,
    /// Whether a puzzle is done once it is unique.
    is_searched: bool,
    /// After this many more splits, a cell may stay alone, so that splitting ends.
    regroupings: usize,
    /// The grid with the cages so far, and the logic that is solving it.
    attempt: Option<(Sudoku, Reasoner)>,
}

impl Cager {
    pub fn new(grid: Sudoku, request: &Request, random: &mut Random) -> Self {
        let mut rules = request.rules();
        let is_searched = rules == Rules::ANY && request.too_easy().is_some();
        let level =
            if rules == Rules::ANY && !is_searched { Level::Hard } else { rules.ceiling.level() };
        // With no ceiling to keep, harder logic would only take time.
        if rules == Rules::ANY {
            rules.ceiling = rules.ceiling.min(*Level::Hard.ratings().end());
        }
        rules.techniques =
            rules.techniques.iter().filter(|it| !Technique::assumes_uniqueness(*it)).collect();
        let sizes = match level {
            Level::Easy => [2, 2, 2, 3],
            Level::Medium => [2, 2, 3, 3],
            Level::Hard => [3, 3, 3, 4],
            Level::Expert => [3, 4, 4, 4],
            Level::Extreme => [3, 4, 4, 5],
        };
        let regroupings = 3 * grid.shape().side();
        let mut cager =
            Self { grid, is_searched, regroupings, cages: Vec::new(), rules, attempt: None };
        cager.partition(sizes, random);
        cager
    }

    /// Takes a step. At the end it returns the solution, whose shape has the cages.
    pub fn advance(
        &mut self,
        random: &mut Random,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Sudoku>, Stopped> {
        let Some((solution, reasoner)) = &mut self.attempt else {
            let solution = Sudoku::from_parts(self.shape(), self.grid.digits().iter().copied());
            let blanks = vec![0; solution.digits().len()];
            let reasoner = Reasoner::new(&blanks, &solution, self.rules, Pace::Hasty, meter)?;
            self.attempt = Some((solution, reasoner));
            return Ok(None);
        };
        if reasoner.advance(meter)?.is_some() {
            return Ok(None);
        }
        match self
            .is_searched
            .then(|| Sudoku::empty(solution.shape().clone()).only_solution(meter.budget()))
        {
            Some(Ok(only)) => return Ok(Some(only)),
            Some(Err(UniquenessError::Stopped(why))) => return Err(why),
            _ => {}
        }
        let is_open =
            |cage: &[usize]| cage.len() > 1 && cage.iter().any(|&cell| !reasoner.has_filled(cell));
        let mut open = Vec::from_iter((0..self.cages.len()).filter(|&it| is_open(&self.cages[it])));
        random.shuffle(&mut open);
        // The largest has the best chance of leaving no cell alone.
        let Some(cage) = open.into_iter().max_by_key(|&it| self.cages[it].len()) else {
            return Ok(Some(solution.clone()));
        };
        self.split(cage, random);
        self.attempt = None;
        Ok(None)
    }

    fn shape(&self) -> Shape {
        let (shape, digits) = (self.grid.shape(), self.grid.digits());
        let mut cages = self.cages.clone();
        cages.iter_mut().for_each(|cage| cage.sort_unstable());
        cages.sort_unstable();
        let rule = |cage: Vec<usize>| {
            let sum = cage.iter().map(|&cell| u64::from(digits[cell])).sum();
            Rule::cage(sum, cage.into_iter().map(|cell| Cell::at(cell, shape.side())))
        };
        shape.with_rules_replaced(
            shape.rules().iter().cloned().chain(cages.into_iter().map(rule)).collect(),
        )
    }

    fn fits(&self, cage: &[usize], cell: usize) -> bool {
        cage.iter().all(|&it| self.grid.digits()[it] != self.grid.digits()[cell])
    }

    /// Grows each cage from the free cell that is closest to being cut off.
    fn partition(&mut self, sizes: [usize; 4], random: &mut Random) {
        let side = self.grid.shape().side();
        let (mut order, mut is_free) = (Vec::from_iter(0..side * side), vec![true; side * side]);
        random.shuffle(&mut order);
        loop {
            let room = |&cell: &usize| beside(cell, side).filter(|&it| is_free[it]).count();
            let Some(first) = order.iter().copied().filter(|&it| is_free[it]).min_by_key(room)
            else {
                return;
            };
            let mut cage = vec![first];
            is_free[first] = false;
            for _ in 1..sizes[random.index(sizes.len())] {
                let around = cage.iter().flat_map(|&it| beside(it, side));
                let options =
                    Vec::from_iter(around.filter(|&it| is_free[it] && self.fits(&cage, it)));
                if !options.is_empty() {
                    cage.push(options[random.index(options.len())]);
                    is_free[cage[cage.len() - 1]] = false;
                }
            }
            self.add(cage, &[]);
        }
    }

    /// Adds a cage. A lone cell would be a given digit, so it joins the smallest cage beside it that isn't made
    /// of `avoided` cells.
    fn add(&mut self, cage: Vec<usize>, avoided: &[usize]) {
        let side = self.grid.shape().side();
        let is_host = |&host: &usize| {
            let cells = &self.cages[host];
            cage.len() == 1
                && self.regroupings > 0
                && !avoided.contains(&cells[0])
                && beside(cage[0], side).any(|it| cells.contains(&it))
                && self.fits(cells, cage[0])
        };
        match (0..self.cages.len()).filter(is_host).min_by_key(|&it| self.cages[it].len()) {
            Some(host) => self.cages[host].push(cage[0]),
            None => self.cages.push(cage),
        }
    }

    /// Cuts a cage into connected parts, with as few lone cells as it can.
    fn split(&mut self, cage: usize, random: &mut Random) {
        let (cells, side) = (self.cages.swap_remove(cage), self.grid.shape().side());
        let cut = |random: &mut Random| {
            let (mut rest, mut parts) = (cells.clone(), Vec::<Vec<usize>>::new());
            while !rest.is_empty() {
                let mut part = vec![rest.swap_remove(random.index(rest.len()))];
                while part.len() < cells.len().div_ceil(2)
                    && let Some(at) =
                        rest.iter().position(|&it| beside(it, side).any(|it| part.contains(&it)))
                {
                    part.push(rest.swap_remove(at));
                }
                parts.push(part);
            }
            parts
        };
        let cuts = Vec::from_iter((0..cells.len()).map(|_| cut(random)));
        let best =
            cuts.into_iter().min_by_key(|parts| parts.iter().filter(|it| it.len() == 1).count());
        best.into_iter().flatten().for_each(|part| self.add(part, &cells));
        self.regroupings = self.regroupings.saturating_sub(1);
    }
}
