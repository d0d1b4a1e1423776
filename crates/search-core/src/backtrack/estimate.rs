//! Knuth's estimate of a tree's size, from random walks.
//!
//! A walk that picks uniformly among the live children reaches a node with probability 1/w, where w
//! is the product of their numbers along the way. Counting w for that node is therefore unbiased.
//! Trees outgrow `f64`, so weights and sums are kept as logarithms.

use std::fmt;

use super::tree::Tree;
use crate::control::meter::{Budget, Meter};
use crate::internal::Random;
use crate::{Backtrack, Stopped};

impl<T: Tree, O> Backtrack<T, O> {
    /// Estimates the size of the whole tree from `samples` random walks, at least two. Each costs
    /// about the depth times the choices per node. The search keeps its place.
    ///
    /// The error shrinks with the square root of `samples`. It is itself estimated, and is too
    /// small where rare branches hold most of the tree, or where few walks meet a solution.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    ///
    /// ```
    /// use search_core::Backtrack;
    ///
    /// let mut stairs = Backtrack::from_fn(0, |&stair| [stair + 1, stair + 2], |&stair| stair == 60)
    ///     .prune(|&stair| stair > 60);
    /// let ways = stairs.estimate(10_000, 1)?.solutions();
    /// assert!((ways.mean() - 2_504_730_781_961.0).abs() < 4.0 * ways.standard_error());
    /// println!("about {ways}");
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    pub fn estimate(&mut self, samples: u64, seed: u64) -> Result<TreeEstimate, Stopped> {
        self.park();
        let budget = Budget::new(&self.limits);
        let (mut meter, mut random) = (budget.meter()?, Random::new(seed));
        let (mut nodes, mut solutions) = (Samples::NONE, Samples::NONE);
        let samples = samples.max(2);
        for _ in 0..samples {
            let (mut weight, mut ln_nodes, mut ln_solutions) = (0.0, LN_ZERO, LN_ZERO);
            walk(
                &self.tree,
                &mut self.walker.state,
                usize::MAX,
                &mut random,
                &mut meter,
                |node| {
                    if node.is_solution {
                        ln_solutions = ln_sum(ln_solutions, weight);
                    }
                    ln_nodes = ln_sum(ln_nodes, weight + (node.children as f64).ln());
                    weight += (node.live as f64).ln();
                },
            )?;
            nodes.add(ln_nodes);
            solutions.add(ln_solutions);
            meter.tick(1)?;
            budget.advance(1.0 / samples as f64);
        }
        Ok(TreeEstimate { nodes: nodes.estimate(samples), solutions: solutions.estimate(samples) })
    }
}

const LN_ZERO: f64 = f64::NEG_INFINITY;

/// ln(a + b), from ln a and ln b.
fn ln_sum(a: f64, b: f64) -> f64 {
    let (low, high) = (a.min(b), a.max(b));
    if low.is_finite() { high + (low - high).exp().ln_1p() } else { high }
}

/// A node that a [`walk`] passes.
pub(super) struct Sighting {
    pub is_solution: bool,
    pub children: u64,
    /// The children that are no dead ends.
    pub live: u64,
}

/// Shows `see` at most `depth` nodes of one random walk, and leaves `state` as it was. Stored work
/// units have a hash of some walks, so the way that they are drawn must stay.
pub(super) fn walk<T: Tree>(
    tree: &T,
    state: &mut T::State,
    depth: usize,
    random: &mut Random,
    meter: &mut Meter<'_>,
    mut see: impl FnMut(Sighting),
) -> Result<(), Stopped> {
    if tree.is_dead_end(state) {
        return Ok(());
    }
    let mut steps = Vec::new();
    let mut go_down = || {
        while steps.len() < depth {
            let (mut children, mut live, mut picked) = (0, 0, None);
            let mut cursor = tree.start(state);
            while let Some(choice) = tree.next(state, &mut cursor) {
                let step = tree.descend(state, choice);
                let is_live = !tree.is_dead_end(state);
                let choice = tree.ascend(state, step);
                children += 1;
                live += usize::from(is_live);
                if is_live && random.index(live) == 0 {
                    picked = Some(choice);
                }
                meter.tick(1)?;
            }
            see(Sighting { is_solution: tree.is_solution(state), children, live: live as u64 });
            let Some(choice) = picked else { break };
            meter.hold((2 * steps.len()).saturating_mul(size_of::<T::Step>()))?;
            steps.push(tree.descend(state, choice));
        }
        Ok(())
    };
    let outcome = go_down();
    for step in steps.into_iter().rev() {
        tree.ascend(state, step);
    }
    outcome
}

/// The logarithms of a sum of samples and of the sum of their squares.
struct Samples {
    sum: f64,
    squares: f64,
}

impl Samples {
    const NONE: Self = Self { sum: LN_ZERO, squares: LN_ZERO };

    fn add(&mut self, sample: f64) {
        self.sum = ln_sum(self.sum, sample);
        self.squares = ln_sum(self.squares, 2.0 * sample);
    }

    fn estimate(&self, count: u64) -> Estimate {
        let count = count as f64;
        // The variance over the squared mean. With only zeros it is NaN, which `max` turns into 0.
        let spread = (count * (self.squares - 2.0 * self.sum).exp() - 1.0).max(0.0);
        Estimate {
            log10: (self.sum - count.ln()) / std::f64::consts::LN_10,
            relative_error: (spread / (count - 1.0)).sqrt(),
        }
    }
}

/// The result of [`Backtrack::estimate`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TreeEstimate {
    nodes: Estimate,
    solutions: Estimate,
}

impl TreeEstimate {
    /// The [nodes](crate::Stats::nodes) that a full search would visit.
    pub fn nodes(&self) -> Estimate {
        self.nodes
    }

    /// The number of solutions. 0 only says that no walk met one.
    pub fn solutions(&self) -> Estimate {
        self.solutions
    }
}

/// An estimated number with its error bar. It prints as `6.67e21 ± 0.4%`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    log10: f64,
    relative_error: f64,
}

impl Estimate {
    /// The estimate, which is infinite past about 10³⁰⁸.
    pub fn mean(&self) -> f64 {
        10_f64.powf(self.log10)
    }

    /// The decimal logarithm of the estimate, however large that is.
    pub fn log10(&self) -> f64 {
        self.log10
    }

    /// The standard error of the [`mean`](Self::mean). The truth lies within two of these about 95%
    /// of the time.
    pub fn standard_error(&self) -> f64 {
        10_f64.powf(self.log10 + self.relative_error.log10())
    }

    /// The standard error as a share of the mean.
    pub fn relative_error(&self) -> f64 {
        self.relative_error
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.log10.is_finite() {
            return f.write_str("0");
        }
        // What would round to 10.00 belongs to the next power.
        let exponent = (self.log10 + (10.0_f64 / 9.995).log10()).floor();
        let mantissa = 10_f64.powf(self.log10 - exponent);
        write!(f, "{mantissa:.2}e{exponent} ± {:.1}%", 100.0 * self.relative_error)
    }
}
