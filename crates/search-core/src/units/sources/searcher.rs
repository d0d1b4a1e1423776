//! Makes a job of a [`Backtrack`]. The job's tree is the search tree, so a count can pause at any
//! node.

use std::mem;
use std::ops::Range;
use std::sync::Mutex;

use crate::backtrack::Event;
use crate::backtrack::sample::{MOST_CHOICES, check_width, walk};
use crate::backtrack::tree::{Tree, choices, skip};
use crate::backtrack::walker::place::Place;
use crate::backtrack::walker::{Goal, Halt, Walker};
use crate::control::budget::Meter;
use crate::internal::{Random, lock};
use crate::units::Job;
use crate::units::route::PauseSignal;
use crate::units::route::{Counted, Explorer, Source};
use crate::units::sources::fingerprint::{DEFAULT_PROBE_NODES, identify};
use crate::units::split::HUGE;
use crate::units::unit::Identity;
use crate::{Backtrack, Integer, Stopped};

/// A sample sees this much of a deep tree.
const DEEPEST_SAMPLE: usize = 1024;

/// Long counts. See [`units`](crate::backtrack::units).
impl<T: Tree<State: Clone + Send> + Send + Sync> Backtrack<T> {
    /// The count of the whole tree as a [`Job`], with this search's limits. The
    /// [module](crate::backtrack::units) has an example.
    ///
    /// `key` names the problem, its parameters and the version of your strategy. Units and checkpoints
    /// with another key are refused. So are those of a tree with another fingerprint, which this call
    /// takes by searching 2,048 nodes at each of 17 fixed places. A change that affects one node in
    /// a few thousand is almost sure to show there. For a rarer one, change the key.
    ///
    /// The choices and their order must depend on the state alone, in every process, so they can't
    /// come from a `HashMap`'s iterator. A state may have 2²⁴ of them.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a state with too many choices, or at a limit while taking the fingerprint.
    pub fn into_job<'a>(self, key: &str) -> Result<Job<'a>, Stopped>
    where
        T: 'a,
    {
        self.into_job_with(key, |_| {})
    }

    /// Like [`into_job`](Self::into_job), and the job shows `visit` each solution that it counts, on
    /// any of its threads. After a crash, those since the last checkpoint come again.
    ///
    /// # Errors
    ///
    /// As for [`into_job`](Self::into_job).
    ///
    /// ```
    /// use search_core::Backtrack;
    /// use std::sync::Mutex;
    ///
    /// let found = Mutex::new(Vec::new());
    /// let mut job = Backtrack::from_fn(1, |n| [2 * n, 2 * n + 1], |n| n % 100 == 0)
    ///     .prune(|&n| n > 300)
    ///     .into_job_with("hundreds", |&n| found.lock().unwrap().push(n))?;
    /// for unit in job.split(&job.whole(), 5)? {
    ///     job.count(&unit)?.total()?;
    /// }
    /// assert_eq!(*found.lock().unwrap(), [300, 100, 200]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn into_job_with<'a>(
        self,
        key: &str,
        visit: impl Fn(&T::State) + Send + Sync + 'a,
    ) -> Result<Job<'a>, Stopped>
    where
        T: 'a,
    {
        self.into_job_probing(key, DEFAULT_PROBE_NODES, visit)
    }

    /// Like [`into_job_with`](Self::into_job_with), with a fingerprint that searches `nodes` nodes at
    /// each place, and not 2,048. Use fewer if nodes are very slow, and more to notice rarer changes.
    /// Every process must use the same number. With 0, only 16 random paths identify the tree.
    ///
    /// # Errors
    ///
    /// As for [`into_job`](Self::into_job).
    pub fn into_job_probing<'a>(
        mut self,
        key: &str,
        nodes: u64,
        visit: impl Fn(&T::State) + Send + Sync + 'a,
    ) -> Result<Job<'a>, Stopped>
    where
        T: 'a,
    {
        let identity = identify(key, &self.tree, &mut self.walker, nodes, &self.limits)?;
        Ok(self.into_identified_job(identity, visit))
    }

    pub(crate) fn into_identified_job<'a>(
        self,
        identity: Identity,
        visit: impl Fn(&T::State) + Send + Sync + 'a,
    ) -> Job<'a>
    where
        T: 'a,
    {
        let source =
            BacktrackSource { tree: self.tree, root: Mutex::new(self.walker.state), visit };
        Job::new(identity, source).limits(self.limits)
    }
}

struct BacktrackSource<T: Tree, V> {
    tree: T,
    /// The lock spares the state from having to be `Sync`.
    root: Mutex<T::State>,
    visit: V,
}

impl<T, V> Source for BacktrackSource<T, V>
where
    T: Tree<State: Clone + Send> + Send + Sync,
    V: Fn(&T::State) + Send + Sync,
{
    fn explorer(&self, _: f64) -> Box<dyn Explorer + '_> {
        let (Self { tree, visit, .. }, root) = (self, lock(&self.root).clone());
        Box::new(Searcher {
            tree,
            visit,
            walker: Walker::new(root),
            ancestors: Vec::new(),
            siblings: None,
        })
    }
}

/// A node's cursor, and the number of choices that it has passed.
type Siblings<T> = (<T as Tree>::Cursor, u32);

struct Searcher<'a, T: Tree, V> {
    tree: &'a T,
    visit: &'a V,
    /// Its root is the explorer's node.
    walker: Walker<T>,
    ancestors: Vec<(Siblings<T>, T::Step)>,
    /// Kept so that going to each child in turn takes linear time.
    siblings: Option<Siblings<T>>,
}

impl<T: Tree, V: Fn(&T::State)> Explorer for Searcher<'_, T, V> {
    fn width(&mut self) -> Result<u32, Stopped> {
        if self.tree.is_dead_end(&self.walker.state) {
            return Ok(0);
        }
        let width = choices(self.tree, &self.walker.state).take(MOST_CHOICES + 1).count();
        check_width(width)?;
        Ok(width as u32)
    }

    fn descend(&mut self, choice: u32) {
        let (tree, state) = (self.tree, &mut self.walker.state);
        let earlier = self.siblings.take().filter(|&(_, passed)| passed <= choice);
        let (mut cursor, passed) = earlier.unwrap_or_else(|| (tree.start(state), 0));
        let taken = skip(tree, state, &mut cursor, (choice + 1 - passed).into());
        let taken = taken.expect("the choices must depend on the state alone");
        self.ancestors.push(((cursor, choice + 1), tree.descend(state, taken)));
    }

    fn ascend(&mut self) {
        if let Some((siblings, step)) = self.ancestors.pop() {
            self.tree.ascend(&mut self.walker.state, step);
            self.siblings = Some(siblings);
        }
    }

    fn count_here(&mut self) -> Integer {
        let state = &self.walker.state;
        let is_solution = !self.tree.is_dead_end(state) && self.tree.is_solution(state);
        if is_solution {
            (self.visit)(state);
        }
        u8::from(is_solution).into()
    }

    fn is_within_reach(&self) -> bool {
        true
    }

    fn count(
        &mut self,
        choices: Range<u32>,
        meter: &mut Meter<'_>,
        signal: &PauseSignal<'_>,
    ) -> Counted {
        let Self { tree, visit, walker, .. } = self;
        let mut observer = |event: Event<'_, T::State, T::Choice>| {
            if let Event::Solution(state) = event {
                visit(state);
            }
        };
        let untried = Some(choices.start.into()..choices.end.into());
        walker.resume(tree, Place { ancestors: Vec::new(), untried, share: 0.0 });
        let outcome = loop {
            match walker.advance(tree, &mut observer, &mut Attentive(signal), meter) {
                Ok(Halt::Pause) if !signal.is_due(walker.stats.nodes) => {}
                halt => break halt.map(drop),
            }
        };
        let position = walker.park(tree).map_or(vec![choices.end.into()], |left| left.position());
        let stats = mem::take(&mut walker.stats);
        meter.budget().record(stats);
        Counted { solutions: stats.solutions.into(), position, outcome }
    }

    /// Knuth's estimate. A few walks often miss most of a subtree, so the siblings' mean counts as
    /// one more.
    fn sizes(
        &mut self,
        choices: Range<u32>,
        _: f64,
        samples: u32,
        random: &mut Random,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<f64>, Stopped> {
        let mut sums = Vec::with_capacity(choices.len());
        for choice in choices {
            self.descend(choice);
            let mut sum = 0.0;
            for _ in 0..samples {
                let mut weight = 1.0;
                walk(self.tree, &mut self.walker.state, DEEPEST_SAMPLE, random, meter, |node| {
                    sum += weight * (node.children as f64);
                    weight = HUGE.min(weight * node.live as f64);
                })?;
            }
            self.ascend();
            sums.push(sum);
            meter.tick(1)?;
        }
        let (samples, inner) = (f64::from(samples), sums.iter().filter(|&&sum| sum > 0.0).count());
        let mean = sums.iter().sum::<f64>() / samples / inner as f64;
        let size = |sum| if sum > 0.0 { 1.0 + (sum + mean) / (samples + 1.0) } else { 1.0 };
        Ok(sums.into_iter().map(size).collect())
    }
}

/// Counts, and pauses when it is called.
struct Attentive<'a>(&'a PauseSignal<'a>);

impl<S> Goal<S> for Attentive<'_> {
    const STOPS_AT_SOLUTIONS: bool = false;

    #[inline]
    fn interrupts(&self) -> bool {
        self.0.is_requested()
    }
}
