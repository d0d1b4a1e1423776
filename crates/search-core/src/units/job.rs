//! The entry points of a long count.

use std::fmt;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::route::{Route, Source};
use super::run::Run;
use super::stored::file;
use super::stretch::Stretches;
use super::unit::Identity;
use super::{Error, Tally, Unit, split};
use crate::internal::Settings;
use crate::{Integer, Stats, TooLarge};

const MOST_PARTS: usize = 1 << 20;

/// A count that can be split into [`Unit`]s, saved and resumed.
///
/// [`Backtrack::into_job`](crate::Backtrack::into_job) and
/// [`Problem::job`](crate::cover::Problem::job) make one, and so do the queens and the Sudokus of
/// `grid-puzzles`. Every process sets up the same job, and only units and tallies travel. The
/// [module](crate::backtrack::units) has an example.
///
/// To note its place at a stop or a save, a count walks back to the root and down again. That delays
/// it only where a single path is slow, as in an exact cover with millions of options.
pub struct Job<'a> {
    identity: Identity,
    source: Box<dyn Source + 'a>,
    settings: Settings,
    between_saves: Duration,
}

impl<'a> Job<'a> {
    pub(super) fn new(identity: Identity, source: impl Source + 'a) -> Self {
        let (settings, between_saves) = (Settings::default(), Duration::from_millis(500));
        Self { identity, source: Box::new(source), settings, between_saves }
    }

    crate::settings_methods!("Counts run in parallel.");

    /// Sets the time from one save of a checkpoint to the next. The default is half a second.
    #[must_use]
    pub fn save_every(mut self, time: Duration) -> Self {
        self.between_saves = time;
        self
    }

    /// The unit that has everything.
    pub fn whole(&self) -> Unit {
        Unit { identity: self.identity.clone(), nodes: Stretches::everything() }
    }

    /// Cuts a unit into `parts` of about equal work, or into one if `parts` is 0. They are disjoint,
    /// and together the whole unit. Where the tree has too few nodes, some are empty.
    ///
    /// The parts are the same on every machine, in every release and for any number of threads, so
    /// each member of a job array can split for itself. The cost is a few random walks for each part,
    /// and some thousands at least. [`resume`](Self::resume) has an example.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] at a limit or above 2²⁰ parts, and [`Error::OtherJob`] or [`Error::Changed`]
    /// if the unit isn't this job's.
    pub fn split(&self, unit: &Unit, parts: usize) -> Result<Vec<Unit>, Error> {
        TooLarge::check("the number of units", parts, MOST_PARTS)?;
        let route = self.check(unit, &unit.nodes)?;
        if parts <= 1 {
            return Ok(vec![unit.clone()]);
        }
        let budget = self.settings.budget();
        let parts = split::split(route, &unit.nodes, parts, budget.meter()?)?;
        Ok(parts.into_iter().map(|nodes| unit.with(nodes)).collect())
    }

    /// The complete tally of a unit. Getting to its nodes costs a walk from the root. The
    /// [module](crate::backtrack::units) has an example.
    ///
    /// # Errors
    ///
    /// As for [`resume`](Self::resume), which keeps the work that was done before a stop.
    pub fn count(&mut self, unit: &Unit) -> Result<Tally, Error> {
        let mut tally = Tally::new(unit.clone());
        self.resume(&mut tally)?;
        Ok(tally)
    }

    /// Counts what a tally is missing, and returns its total.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] at a limit, and the tally then has the work so far. [`Error::OtherJob`] or
    /// [`Error::Changed`] if it isn't this job's.
    ///
    /// ```
    /// use search_core::backtrack::units::{Error, Tally};
    /// use search_core::{Backtrack, Limits};
    ///
    /// let stairs = Backtrack::from_fn(0, |&stair| [stair + 1, stair + 2], |&stair| stair == 20);
    /// let job = stairs.prune(|&stair| stair > 20).into_job("20 stairs")?;
    /// let mut job = job.limits(Limits::new().nodes(20_000));
    ///
    /// // This unit turns out too large, so the rest of it is split again.
    /// let mut tally = Tally::new(job.whole());
    /// assert!(matches!(job.resume(&mut tally), Err(Error::Stopped(_))));
    /// let mut job = job.limits(Limits::new());
    /// for unit in job.split(&tally.missing(), 4)? {
    ///     tally.merge(&job.count(&unit)?)?;
    /// }
    /// assert_eq!(tally.total()?, 10_946);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn resume(&mut self, tally: &mut Tally) -> Result<Integer, Error> {
        self.identity.check(&tally.unit.identity)?;
        // A task checks its own stretch, but with several, the others could have begun by then.
        if tally.missing.iter().len() > 1 {
            self.check(&tally.unit, &tally.missing)?;
        }
        self.run(tally, None)?;
        tally.total()
    }

    /// Counts a unit, and saves a checkpoint as it goes. If the file exists, the count goes on from
    /// there, with any number of threads. The file stays when the count is done.
    ///
    /// A thread of its own saves the [`Tally`] [from time to time](Self::save_every), and a stop saves
    /// it once more.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open), and the file is then untouched. [`Error::Stopped`] at a limit, and
    /// [`Error::Io`] as soon as a save fails.
    ///
    /// ```
    /// use search_core::Backtrack;
    ///
    /// let stairs = Backtrack::from_fn(0, |&stair| [stair + 1, stair + 2], |&stair| stair == 25);
    /// let mut job = stairs.prune(|&stair| stair > 25).into_job("25 stairs")?;
    /// let path = std::env::temp_dir().join(format!("stairs-{}", std::process::id()));
    /// assert_eq!(job.count_with_checkpoint(&job.whole(), &path)?, 121_393);
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_with_checkpoint(
        &mut self,
        unit: &Unit,
        path: impl AsRef<Path>,
    ) -> Result<Integer, Error> {
        let path = path.as_ref();
        let mut tally = self.open(unit, path)?;
        self.settings.stats = Stats::default();
        if !tally.missing.is_empty() || unit.is_empty() {
            // A checkpoint of format 1 gets the fingerprint from here on.
            tally.unit.identity = self.identity.clone();
            tally.save(path)?;
            let outcome = self.run(&mut tally, Some(path));
            tally.save_again(path).and(outcome)?;
        }
        tally.total()
    }

    /// The tally of `unit` in a checkpoint, or a new one if there is no such file. It writes nothing.
    ///
    /// # Errors
    ///
    /// As for [`Tally::load`]. [`Error::OtherJob`], [`Error::Changed`] or [`Error::OtherUnit`] if the
    /// file is for something else.
    pub fn open(&self, unit: &Unit, path: impl AsRef<Path>) -> Result<Tally, Error> {
        self.check(unit, &unit.nodes)?;
        let tally = match Tally::load(path) {
            Err(Error::Io(ErrorKind::NotFound, _)) => Tally::new(unit.clone()),
            loaded => loaded?,
        };
        self.check(&tally.unit, &tally.missing)?;
        if tally.unit.nodes == unit.nodes { Ok(tally) } else { Err(Error::OtherUnit) }
    }

    /// Checks that the unit is this job's, and that the tree has the paths of these nodes.
    fn check(&self, unit: &Unit, nodes: &Stretches) -> Result<Route<'_>, Error> {
        self.identity.check(&unit.identity)?;
        let mut route = Route::new(&*self.source, 1.0);
        route.visit(nodes.marks())?;
        Ok(route)
    }

    fn run(&mut self, tally: &mut Tally, checkpoint: Option<&Path>) -> Result<(), Error> {
        let Settings { limits, is_parallel, stats } = &mut self.settings;
        let run = Run::new(&*self.source, tally, limits, *is_parallel, checkpoint.is_some());
        let outcome = match checkpoint {
            None => run.count(),
            Some(path) => thread::scope(|scope| {
                let (run, interval, (_running, ended)) =
                    (&run, self.between_saves, mpsc::channel());
                let saver = move || keep_saving(run, path, interval, &ended);
                let spawned = thread::Builder::new().spawn_scoped(scope, saver);
                spawned.map_err(|error| file::failure("save", &error))?;
                run.count()
            }),
        };
        *stats = run.budget.stats();
        outcome
    }
}

/// Saves until the other end of the channel is dropped.
fn keep_saving(run: &Run<'_>, path: &Path, interval: Duration, ended: &Receiver<()>) {
    const TIME_TO_BOOK: Duration = Duration::from_millis(2);

    let wait = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    while wait(interval.saturating_sub(TIME_TO_BOOK)) {
        run.request_pause();
        if wait(TIME_TO_BOOK)
            && let Err(error) = run.snapshot().save_again(path)
        {
            return run.fail(error);
        }
    }
}

impl fmt::Debug for Job<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job")
            .field("key", &self.identity.key)
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
