//! A [`Backtrack`] as a job. Its own tree is the job's, so a count can pause at any node.

use std::mem;
use std::ops::Range;
use std::sync::Mutex;

use super::Job;
use super::route::{Counted, Explorer, Source};
use super::run::Attention;
use super::split::HUGE;
use super::unit::Identity;
use crate::backtrack::Event;
use crate::backtrack::place::Place;
use crate::backtrack::sample::{MOST_CHOICES, check_width, walk};
use crate::backtrack::tree::{Tree, choices, skip};
use crate::backtrack::walker::{Goal, Halt, Walker};
use crate::control::budget::{Budget, Meter};
use crate::internal::{Random, lock};
use crate::{Backtrack, Integer, Stopped};

/// A sample sees this much of a deep tree.
const DEEPEST_SAMPLE: usize = 1024;

/// Long counts. See [`units`](crate::backtrack::units).
impl<T: Tree<State: Clone + Send> + Send + Sync> Backtrack<T> {
    /// The count of the whole tree as a [`Job`], with this search's limits. The
    /// [module](crate::backtrack::units) has an example.
    ///
    /// `key` names the problem, its parameters and the version of your strategy. Units and checkpoints
    /// with another key are refused. So are those of a tree that differs along 16 random paths, or in
    /// the number of choices along a stored one. That notices most changes of strategy, but only a
    /// new key is sure to.
    ///
    /// The choices and their order must depend on the state alone, in every process, so they can't
    /// come from a `HashMap`'s iterator. A state may have 2²⁴ of them.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit while walking those paths, or at a state with too many choices.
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
        mut self,
        key: &str,
        visit: impl Fn(&T::State) + Send + Sync + 'a,
    ) -> Result<Job<'a>, Stopped>
    where
        T: 'a,
    {
        self.walker.park(&self.tree);
        let facts = landmarks(&self.tree, &mut self.walker.state, &Budget::new(&self.limits))?;
        Ok(self.into_job_known_by(key, facts, visit))
    }

    /// A job whose tree these facts pin down.
    pub(crate) fn into_job_known_by<'a>(
        self,
        key: &str,
        facts: impl IntoIterator<Item = u64>,
        visit: impl Fn(&T::State) + Send + Sync + 'a,
    ) -> Job<'a>
    where
        T: 'a,
    {
        let source = Search { tree: self.tree, root: Mutex::new(self.walker.state), visit };
        Job::new(Identity::new(key, facts), source).limits(self.limits)
    }
}

/// What some random paths meet. Their hash is stored, so neither they nor [`walk`] may change.
fn landmarks<T: Tree>(tree: &T, root: &mut T::State, budget: &Budget) -> Result<Vec<u64>, Stopped> {
    const PATHS: usize = 16;
    const DEEPEST: usize = 256;

    let (mut meter, mut random, mut facts) = (budget.meter()?, Random::new(0), Vec::new());
    for _ in 0..PATHS {
        walk(tree, root, DEEPEST, &mut random, &mut meter, |node| {
            facts.extend([node.is_solution.into(), node.children as u64, node.live as u64]);
        })?;
    }
    Ok(facts)
}

struct Search<T: Tree, V> {
    tree: T,
    /// The lock spares the state from having to be `Sync`.
    root: Mutex<T::State>,
    visit: V,
}

impl<T, V> Source for Search<T, V>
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
        attention: &Attention<'_>,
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
            match walker.advance(tree, &mut observer, &mut Attentive(attention), meter) {
                Ok(Halt::Pause) if !attention.is_due(walker.stats.nodes) => {}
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
struct Attentive<'a>(&'a Attention<'a>);

impl<S> Goal<S> for Attentive<'_> {
    const STOPS_AT_SOLUTIONS: bool = false;

    #[inline]
    fn interrupts(&self) -> bool {
        self.0.is_called()
    }
}
