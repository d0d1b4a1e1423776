//! The pattern databases that a solver and its clones share, and the rule for when to build larger
//! ones.
//!
//! The amount of search still to come is unknown, as in the ski rental problem. So a database is
//! built once the search without it has cost as much as building it, which is never much worse than
//! the best choice in hindsight. While one thread builds, the others continue with the current
//! databases.

use std::fmt;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use search_core::internal::lock;
use search_core::{Meter, Stopped};

use super::tables::{MOST_CELLS, Tables};
use super::{Frame, graph};

const SMALLEST_GROUP: usize = 3;
/// About how many times the work of a pass the next one takes, if it ends halfway.
const GROWTH: u64 = 3;

#[derive(Default)]
pub struct Library(Mutex<FxHashMap<Frame, Shelf>>);

#[derive(Default)]
struct Shelf {
    tables: Option<Arc<Tables>>,
    /// The nodes searched since tables were last built, or begun.
    credit: u64,
    is_building: bool,
    /// A size of group that turned out not to fit, and in how many bytes.
    misfit: Option<(usize, u64)>,
}

impl Library {
    /// Tables of at most `room` bytes that are better than `current`, if there are any or they are now
    /// worth building. `work` is the nodes of the pass that has just ended.
    pub(super) fn better(
        &self,
        frame: Frame,
        current: Option<&Tables>,
        work: u64,
        room: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Arc<Tables>>, Stopped> {
        if frame.cells() > MOST_CELLS {
            return Ok(None);
        }
        let mut shelves = lock(&self.0);
        let shelf = shelves.entry(frame).or_default();
        shelf.credit = shelf.credit.saturating_add(work);
        let in_use = current.map_or(0, Tables::size);
        if let Some(tables) =
            shelf.tables.as_ref().filter(|it| it.size() > in_use && it.bytes <= room)
        {
            return Ok(Some(Arc::clone(tables)));
        }
        let Some(size) = shelf.size_to_build(frame, work, room) else { return Ok(None) };
        (shelf.credit, shelf.is_building) = (0, true);
        drop(shelves);

        let built = Tables::build(frame, size, |bytes| self.make_room(frame, bytes, room), meter);
        let built = built.map(|tables| tables.map(Arc::new));
        let mut shelves = lock(&self.0);
        let shelf = shelves.entry(frame).or_default();
        shelf.is_building = false;
        match &built {
            Ok(Some(tables)) => shelf.tables = Some(Arc::clone(tables)),
            Ok(None) => shelf.misfit = Some((size, room)),
            Err(_) => {}
        }
        built
    }

    /// Whether `bytes` more fit in the `room`, if need be without the tables of all other frames.
    fn make_room(&self, frame: Frame, bytes: u64, room: u64) -> bool {
        let mut shelves = lock(&self.0);
        let all_fit = |shelves: &FxHashMap<Frame, Shelf>| {
            bytes + shelves.values().map(Shelf::bytes).sum::<u64>() <= room
        };
        all_fit(&shelves) || {
            shelves.retain(|&other, _| other == frame);
            all_fit(&shelves)
        }
    }
}

impl Shelf {
    fn bytes(&self) -> u64 {
        self.tables.as_ref().map_or(0, |tables| tables.bytes)
    }

    /// The largest size of group whose tables would be better, are paid for, and may fit.
    fn size_to_build(&self, frame: Frame, work: u64, room: u64) -> Option<usize> {
        let smallest = self.tables.as_ref().map_or(SMALLEST_GROUP, |tables| tables.size() + 1);
        let is_due = |&size: &usize| {
            let (cost, bytes) = Tables::forecast(frame, size);
            // Large groups that leave one tile alone are no better than the next smaller ones.
            let is_lopsided = size > SMALLEST_GROUP && (frame.cells() - 1) % size == 1;
            !is_lopsided
                && cost <= self.credit.saturating_add(GROWTH * work)
                && self.bytes() + bytes <= room
                && self.misfit.is_none_or(|(misfit, tried)| size < misfit || room > tried)
        };
        (smallest..=graph::LARGEST.min(frame.cells() - 1))
            .rfind(is_due)
            .filter(|_| !self.is_building)
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Library").finish_non_exhaustive()
    }
}
