//! The entry point with every option.

use std::ops::{Bound, RangeBounds, RangeInclusive};

use search_core::internal::Settings;
use search_core::{Budget, Stats, Unsolved};

use super::options::{Symmetry, Unmet, Version};
use super::request::Request;
use super::sequence::{Call, Sequence};
use crate::backend::Backend;
use crate::sudoku::logic::{Level, Rating, Technique};
use crate::sudoku::{RuleKind, Shape, Sudoku};

/// A sequence of different puzzles, each with exactly one solution.
///
/// It fills a grid at random, and removes clues for as long as the request allows. If the result
/// misses the request, it makes another attempt. [`Version`] says what a seed promises. Changing an
/// option starts the sequence over, but changing limits, threads or attempts doesn't.
///
/// A minimal 9×9 puzzle takes tens of microseconds, and one of a given level some milliseconds.
/// Many from one generator come faster than the first. A 16×16 puzzle takes a fraction of a second
/// with plain boxes, but with a jigsaw or windows many seconds, unless it needn't be
/// [minimal](Self::minimal). A 25×25 one takes from a fraction of a second to minutes, by its level.
/// It is too hard to prove minimal, so there set [limits](Self::limits) and take the
/// [best](Self::best) so far.
///
/// ```
/// use grid_puzzles::sudoku::Shape;
/// use grid_puzzles::sudoku::generate::{Generator, Version};
///
/// let mut generator = Generator::new(Version::V1, 1).shape(Shape::boxes(2, 3)?).clues(12..=14);
/// for _ in 0..10 {
///     assert!((12..=14).contains(&generator.generate()?.clue_count()));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    request: Request,
    attempts: Option<u64>,
    settings: Settings,
    backend: Backend,
    sequence: Option<Sequence>,
}

impl Generator {
    /// A generator of minimal classic puzzles, with the default limits, on one thread.
    pub fn new(version: Version, seed: u64) -> Self {
        let Version::V1 = version;
        let (settings, backend) = Default::default();
        Self { request: Request::new(seed), attempts: None, settings, backend, sequence: None }
    }

    /// Sets the shape. The default is [classic](Shape::CLASSIC).
    pub fn shape(self, shape: Shape) -> Self {
        self.asking(|request| (request.shape, request.start) = (shape, None))
    }

    /// Takes clues from this puzzle or full grid, and not from random grids. It replaces the
    /// [shape](Self::shape). The first call tests it for uniqueness, which isn't done in slices.
    pub fn starting_from(self, puzzle: Sudoku) -> Self {
        self.asking(|request| {
            (request.shape, request.start) = (puzzle.shape().clone(), Some(puzzle));
        })
    }

    /// Makes killers: connected cages cover the grid, and there are no clues. Up to 9×9 and
    /// [hard](Level::Hard), one takes some tens of milliseconds. With no level, it is at most hard.
    ///
    /// ```
    /// use grid_puzzles::sudoku::generate::{Generator, Version};
    /// use grid_puzzles::sudoku::logic::Level;
    ///
    /// let killer = Generator::new(Version::V1, 1).killer().level(Level::Medium).generate()?;
    /// assert_eq!((killer.clue_count(), killer.rate()?.level()), (0, Level::Medium));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn killer(self) -> Self {
        self.asking(|request| request.is_killer = true)
    }

    /// Gives each puzzle rules of all these kinds, besides its shape's. Lines don't cross or share a cell.
    /// The order of the kinds doesn't matter.
    ///
    /// ```
    /// use grid_puzzles::sudoku::RuleKind::{Arrow, Thermo};
    /// use grid_puzzles::sudoku::generate::{Generator, Version};
    ///
    /// let puzzle = Generator::new(Version::V1, 1).rules([Thermo, Arrow]).generate()?;
    /// assert!(puzzle.shape().rules().iter().any(|rule| rule.kind() == Arrow));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rules(self, kinds: impl IntoIterator<Item = RuleKind>) -> Self {
        let kinds = std::collections::BTreeSet::from_iter(kinds);
        self.asking(|request| request.kinds = kinds.into_iter().collect())
    }

    /// Makes full grids. It replaces the range of [clues](Self::clues).
    pub fn filled(self) -> Self {
        self.asking(|request| request.is_filled = true)
    }

    /// Gives the clues' places a symmetry.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        self.asking(|request| request.symmetry = symmetry)
    }

    /// Asks for the [ratings](Self::ratings) of a level.
    pub fn level(self, level: Level) -> Self {
        self.ratings(level.ratings())
    }

    /// Asks for puzzles that [`Sudoku::rate`] puts in this range.
    ///
    /// ```
    /// use grid_puzzles::sudoku::generate::{Generator, Version};
    /// use grid_puzzles::sudoku::logic::Rating;
    ///
    /// let range = Rating::from_tenths(26)..Rating::from_tenths(40);
    /// let puzzle = Generator::new(Version::V1, 1).ratings(range.clone()).generate()?;
    /// assert!(range.contains(&puzzle.rate()?.rating()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ratings(self, ratings: impl RangeBounds<Rating>) -> Self {
        let tenths = |bound: Bound<&Rating>| bound.map(|rating| usize::from(rating.tenths()));
        let range = inclusive(tenths(ratings.start_bound()), tenths(ratings.end_bound()));
        let rating = |tenths: usize, most: u8| Rating::from_tenths(tenths.min(most.into()) as u8);
        let range =
            rating(*range.start(), u8::MAX)..=rating(*range.end(), Rating::HIGHEST.tenths());
        self.asking(|request| request.ratings = range)
    }

    /// Asks for puzzles that these techniques alone can solve. The default is all of them. With
    /// [ratings](Self::ratings), only the techniques that start at or below their top count.
    pub fn allow(self, techniques: impl IntoIterator<Item = Technique>) -> Self {
        self.asking(|request| request.allowed = techniques.into_iter().collect())
    }

    /// Asks for puzzles whose [explanation](crate::sudoku::logic::Solver::explain), by the allowed
    /// techniques, has a step of each of these.
    ///
    /// ```
    /// use grid_puzzles::sudoku::generate::{Generator, Version};
    /// use grid_puzzles::sudoku::logic::Technique;
    ///
    /// let lesson = Technique::XWing;
    /// let known = Technique::all().filter(|it| it.rating() <= lesson.rating());
    /// let puzzle = Generator::new(Version::V1, 1).allow(known).require([lesson]).generate()?;
    /// assert!(puzzle.explain()?.iter().any(|step| step.technique() == lesson));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn require(self, techniques: impl IntoIterator<Item = Technique>) -> Self {
        self.asking(|request| request.required = techniques.into_iter().collect())
    }

    /// Asks for a number of clues in this range. Each attempt aims for one that is drawn at random,
    /// but `30..` and `..=30` both aim for 30.
    ///
    /// ```
    /// use grid_puzzles::sudoku::generate::{Generator, Version};
    ///
    /// let refusal = Generator::new(Version::V1, 1).clues(..=16).generate().unwrap_err();
    /// assert_eq!(refusal.to_string(), "no solution: a puzzle of this shape needs at least 17 clues");
    /// ```
    pub fn clues(self, clues: impl RangeBounds<usize>) -> Self {
        let range = inclusive(clues.start_bound().cloned(), clues.end_bound().cloned());
        self.asking(|request| (request.clues, request.is_filled) = (range, false))
    }

    /// With `true`, asks for [minimal](Sudoku::is_minimal) puzzles, whatever the other options. With
    /// `false`, lets clues stay that only a search could remove, which is much faster on large grids.
    ///
    /// By default, puzzles up to 16×16, or with [rules](Shape::rules) up to 9×9, are minimal if no other
    /// option is set. With just a symmetry,
    /// no symmetric set of clues can go, though a single clue may be spare.
    pub fn minimal(self, is_minimal: bool) -> Self {
        self.asking(|request| request.is_minimal = Some(is_minimal))
    }

    /// Stops a call with [`Stopped::Attempts`](search_core::Stopped::Attempts) after this many attempts
    /// in a row have brought no new puzzle. So a request that can't be met never hangs. A search that
    /// drags on, as on a sparse 25×25 grid, counts as an attempt about twice a second.
    ///
    /// The default is 200,000 for a classic puzzle if no difficulty is asked for, 10,000 for others up
    /// to 9×9, and 100 above that.
    pub fn attempts(mut self, attempts: u64) -> Self {
        self.attempts = Some(attempts);
        self
    }

    search_core::settings_methods!("Attempts run in parallel, except in slices.");

    #[doc(hidden)]
    pub fn backend(mut self, backend: Backend) -> Self {
        self.backend = backend;
        self
    }

    /// The next puzzle. After a stop, another call goes on from where that one ended.
    /// [`Generator`] has an example, and says what it costs.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if no puzzle can meet the request, or [`Unsolved::Stopped`] at a
    /// limit or after too many [attempts](Self::attempts).
    pub fn generate(&mut self) -> Result<Sudoku, Unsolved<Unmet>> {
        loop {
            if let Some(puzzle) = self.generate_slice(u64::MAX)? {
                return Ok(puzzle);
            }
        }
    }

    /// Works on the next puzzle for about that many nodes, and returns `None` if it needs more.
    ///
    /// Every slice makes progress, and the puzzles are those of [`generate`](Self::generate). Up to
    /// 9×9, 10,000 nodes take a few milliseconds, and on larger grids up to some tens.
    ///
    /// # Errors
    ///
    /// As for [`generate`](Self::generate).
    ///
    /// ```
    /// use grid_puzzles::sudoku::generate::{Generator, Version};
    /// use grid_puzzles::sudoku::logic::Level;
    ///
    /// let mut generator = Generator::new(Version::V1, 1).level(Level::Expert);
    /// let in_one_go = generator.clone().generate()?;
    /// let puzzle = loop {
    ///     match generator.generate_slice(1000)? {
    ///         Some(puzzle) => break puzzle,
    ///         None => {} // Let the browser draw a frame.
    ///     }
    /// };
    /// assert_eq!(puzzle, in_one_go);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate_slice(&mut self, nodes: u64) -> Result<Option<Sudoku>, Unsolved<Unmet>> {
        let attempts = self.attempts.unwrap_or_else(|| self.request.usual_attempts());
        let Self { request, settings, backend, sequence, .. } = self;
        let work =
            Budget::new(&settings.limits.clone().nodes(u64::MAX)).parallel(settings.is_parallel);
        settings.call(|budget| {
            let sequence = match sequence {
                Some(sequence) => sequence,
                None => sequence.insert(Sequence::new(request.plan(budget)?)),
            };
            let meter = budget.meter()?;
            let mut call = Call { meter, work: &work, slice: nodes, attempts, backend: *backend };
            let puzzle = sequence.next(&mut call);
            let found = matches!(puzzle, Ok(Some(_)));
            budget.record(Stats::from_counts(call.meter.ticks(), 0, found.into()));
            puzzle
        })
    }

    /// After a stop or a slice, the puzzle that the current attempt has got to, if it has one. It has
    /// exactly one solution and the symmetry, but may miss the rest of the request.
    ///
    /// ```
    /// use grid_puzzles::search_core::Limits;
    /// use grid_puzzles::sudoku::Shape;
    /// use grid_puzzles::sudoku::generate::{Generator, Version};
    ///
    /// let generator = Generator::new(Version::V1, 1).shape(Shape::rank(5)?).minimal(true);
    /// let mut generator = generator.limits(Limits::new().nodes(10_000));
    /// assert!(generator.generate().is_err());
    /// assert!(generator.best().is_some_and(|puzzle| puzzle.clue_count() < 400));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best(&self) -> Option<Sudoku> {
        self.sequence.as_ref()?.best()
    }

    fn asking(mut self, change: impl FnOnce(&mut Request)) -> Self {
        change(&mut self.request);
        self.sequence = None;
        self
    }
}

fn inclusive(start: Bound<usize>, end: Bound<usize>) -> RangeInclusive<usize> {
    let first = match start {
        Bound::Included(first) => first,
        Bound::Excluded(before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    match end {
        Bound::Included(last) => first..=last,
        Bound::Excluded(0) => first.max(1)..=0,
        Bound::Excluded(after) => first..=after - 1,
        Bound::Unbounded => first..=usize::MAX,
    }
}
