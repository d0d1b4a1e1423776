//! Cutting a unit into parts of equal estimated size.
//!
//! The unit is first covered with subtrees, whose sizes are estimated by random walks. In each
//! round the largest subtrees are replaced by their children, which refines the estimates where
//! most of the work is. The sequence of subtrees is then cut at equal sums.
//!
//! A shard's checkpoint opens only for the same unit, so the cuts must never change. That is why
//! the seed is fixed, and why only arithmetic that rounds alike on every CPU is used.

use std::rc::Rc;

use super::Error;
use super::route::Route;
use super::stretch::{Mark, Step, Stretches};
use crate::control::budget::Meter;
use crate::internal::Random;

/// Sizes are capped here, so that their sums stay finite.
pub(super) const HUGE: f64 = 1e200;
const MOST_SAMPLES: u32 = 8;
/// A very thin and deep tree gains one level a round, and is left as it is after so many.
const MOST_ROUNDS: usize = 1024;

struct Piece {
    parent: Rc<[Step]>,
    /// The root has none.
    step: Option<Step>,
    size: f64,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Inside,
    /// The unit may have only a part of it.
    OnEdge,
    Leaf,
}

impl Piece {
    fn path(&self) -> Vec<Step> {
        [&self.parent, self.step.as_slice()].concat()
    }
}

pub(super) fn split(
    route: Route<'_>,
    nodes: &Stretches,
    parts: usize,
    meter: Meter<'_>,
) -> Result<Vec<Stretches>, Error> {
    let marks = nodes.marks().filter_map(Mark::path).collect();
    let mut survey = Survey { route, marks, meter, random: Random::new(0), steps_held: 0 };
    // A few parts must be very even, as none waits in line. Many must be cheap.
    let pieces = survey.pieces((256 * parts).clamp(1024, 8192).max(2 * parts))?;
    let per_part = pieces.iter().map(|piece| piece.size).sum::<f64>() / parts as f64;

    let (mut cuts, mut before) = (vec![Mark::before(&[])], 0.0);
    for piece in &pieces {
        // The first piece always opens the first part, so that a lone one stays there.
        while before > 0.0
            && cuts.len() < parts
            && before + piece.size / 2.0 >= per_part * cuts.len() as f64
        {
            survey.steps_held += piece.parent.len();
            survey.hold(pieces.len() + parts)?;
            survey.meter.tick(1)?;
            cuts.push(Mark::before(&piece.path()));
        }
        before += piece.size;
    }
    cuts.resize(parts + 1, Mark::End);
    let part = |cuts: &[Mark]| survey.meter.tick(1).map(|()| nodes.within(&cuts[0], &cuts[1]));
    Ok(cuts.windows(2).map(part).collect::<Result<_, _>>()?)
}

struct Survey<'a> {
    route: Route<'a>,
    /// Where the unit's stretches start and end, in order. The last may have no end.
    marks: Vec<&'a [Step]>,
    meter: Meter<'a>,
    random: Random,
    steps_held: usize,
}

impl Survey<'_> {
    /// Pieces that cover the unit, in order, none larger than the whole over `count`.
    fn pieces(&mut self, count: usize) -> Result<Vec<Piece>, Error> {
        let mut pieces =
            vec![Piece { parent: [].into(), step: None, size: HUGE, kind: Kind::OnEdge }];
        for _ in 0..MOST_ROUNDS {
            let largest = pieces.iter().map(|piece| piece.size).sum::<f64>() / count as f64;
            let is_coarse = |piece: &Piece| {
                piece.kind == Kind::OnEdge || (piece.kind == Kind::Inside && piece.size > largest)
            };
            if !pieces.iter().any(is_coarse) {
                break;
            }
            let mut finer = Vec::with_capacity(pieces.len());
            for piece in pieces {
                if is_coarse(&piece) {
                    self.expand(piece, largest, &mut finer)?;
                } else {
                    finer.push(piece);
                }
            }
            self.meter.tick(finer.len() as u64 / 16)?;
            pieces = finer;
        }
        Ok(pieces)
    }

    /// Adds those children of a piece that the unit has, in its place.
    fn expand(&mut self, piece: Piece, largest: f64, pieces: &mut Vec<Piece>) -> Result<(), Error> {
        self.route.go_to(&piece.path())?;
        while self.route.width()? == 1 {
            self.route.descend(0)?;
            self.steps_held += 1;
            self.hold(pieces.len())?;
            self.meter.tick(1)?;
        }
        let (width, parent) = (self.route.width()?, Rc::<[Step]>::from(self.route.path()));
        if width == 0 {
            pieces.push(Piece { kind: Kind::Leaf, ..piece });
            return Ok(());
        }
        self.steps_held += parent.len();
        self.hold(pieces.len() + width as usize)?;

        let kinds = match piece.kind {
            Kind::OnEdge => self.kinds(&parent, width),
            _ => vec![Some(Kind::Inside); width as usize],
        };
        let first = kinds.iter().position(Option::is_some).unwrap_or(0);
        let last = kinds.iter().rposition(Option::is_some).map_or(0, |index| index + 1);
        let choices = first as u32..last as u32;
        // Children that will be opened in their turn decide more, and are few.
        let worth = piece.size / largest / f64::from(width);
        let samples = (1..MOST_SAMPLES).find(|&it| f64::from(it) >= worth).unwrap_or(MOST_SAMPLES);
        let Self { route, random, meter, .. } = self;
        let sizes = route.explorer.sizes(choices.clone(), piece.size, samples, random, meter)?;
        for (choice, size) in choices.zip(sizes) {
            let (parent, step) = (Rc::clone(&parent), Some(Step { choice, width }));
            pieces.extend(kinds[choice as usize].map(|kind| Piece { parent, step, size, kind }));
        }
        Ok(())
    }

    /// What each child of a node is to the unit, or `None` if it lies outside.
    fn kinds(&self, parent: &[Step], width: u32) -> Vec<Option<Kind>> {
        let mut child = [parent, &[Step { choice: 0, width }]].concat();
        let kind = |choice| {
            child[parent.len()].choice = choice;
            let passed = self.marks.partition_point(|&mark| *mark <= *child);
            match self.marks.get(passed) {
                Some(next) if next.starts_with(&child) => Some(Kind::OnEdge),
                _ => (passed % 2 == 1).then_some(Kind::Inside),
            }
        };
        (0..width).map(kind).collect()
    }

    fn hold(&mut self, pieces: usize) -> Result<(), Error> {
        // A round has the old list and the new, which may have just doubled.
        let lists = pieces.saturating_mul(3 * size_of::<Piece>());
        Ok(self
            .meter
            .hold(self.steps_held.saturating_mul(size_of::<Step>()).saturating_add(lists))?)
    }
}
