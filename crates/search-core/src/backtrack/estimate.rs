//! Knuth's estimate of a tree's size, from random walks.
//!
//! A walk that picks uniformly among the live children reaches a node with probability 1/w, where w
//! is the product of their numbers along the way. Counting w for that node is therefore unbiased.
//! Trees outgrow `f64`, so weights and sums are kept as logarithms.

use std::fmt;

use super::sample::walk;
use super::tree::Tree;
use crate::control::budget::Budget;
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
    /// [`Stopped`] at a limit, or at a state with more than 2²⁴ choices.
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
        let (tree, budget) = (&self.tree, Budget::new(&self.limits));
        self.walker.at_root(tree, |root| estimate(tree, root, samples.max(2), seed, &budget))
    }
}

fn estimate<T: Tree>(
    tree: &T,
    root: &mut T::State,
    samples: u64,
    seed: u64,
    budget: &Budget,
) -> Result<TreeEstimate, Stopped> {
    let (mut meter, mut random) = (budget.meter()?, Random::new(seed));
    let (mut nodes, mut solutions) = (Samples::NONE, Samples::NONE);
    for _ in 0..samples {
        let (mut ln_weight, mut ln_nodes, mut ln_solutions) = (0.0, LN_ZERO, LN_ZERO);
        walk(tree, root, usize::MAX, &mut random, &mut meter, |node| {
            if node.is_solution {
                ln_solutions = ln_sum(ln_solutions, ln_weight);
            }
            ln_nodes = ln_sum(ln_nodes, ln_weight + (node.children as f64).ln());
            ln_weight += (node.live as f64).ln();
        })?;
        nodes.add(ln_nodes);
        solutions.add(ln_solutions);
        meter.tick(1)?;
        budget.add_progress(1.0 / samples as f64);
    }
    Ok(TreeEstimate { nodes: nodes.estimate(samples), solutions: solutions.estimate(samples) })
}

const LN_ZERO: f64 = f64::NEG_INFINITY;

/// ln(a + b), from ln a and ln b.
fn ln_sum(a: f64, b: f64) -> f64 {
    let (low, high) = (a.min(b), a.max(b));
    if low.is_finite() { high + (low - high).exp().ln_1p() } else { high }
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
