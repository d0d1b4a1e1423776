//! Tests the assumptions that the engines make about a user's state, along random paths from the
//! root.
//!
//! Each node is recorded on the way down and compared on the way back up. A method whose result
//! depends on the history of the search shows up as a difference between the two.

use std::fmt;

use super::tree::{Tree, choices};
use crate::Backtrack;
use crate::internal::Random;

/// How many of a state's choices are tested, since a list may be endless.
const MOST_CHOICES: usize = 256;

impl<T: Tree, O> Backtrack<T, O> {
    /// Tests that the state and the strategy keep each [`Law`], on about `nodes` nodes
    /// along random paths. The paths are the same every time, and the search keeps its place.
    ///
    /// # Errors
    ///
    /// The first broken law, with the choices that lead to it.
    ///
    /// ```
    /// use search_core::{Backtrack, State, Undo, backtrack::Law};
    ///
    /// #[derive(Clone, PartialEq)]
    /// struct Tallest(u32);
    ///
    /// impl State for Tallest {
    ///     type Choice = u32;
    ///     fn apply(&mut self, &height: &u32) { self.0 = height }
    ///     fn is_solution(&self) -> bool { self.0 == 3 }
    /// }
    /// impl Undo for Tallest {
    ///     fn undo(&mut self, &height: &u32) { self.0 = height - 1 } // wrong
    /// }
    ///
    /// let fault = Backtrack::new(Tallest(0), |so_far| so_far.0 + 1..=3).check_laws(100).unwrap_err();
    /// assert_eq!((fault.law(), fault.choices()), (Law::UndoInvertsApply, &[2][..]));
    /// ```
    pub fn check_laws(&mut self, nodes: u64) -> Result<(), BrokenLaw<T::Choice>>
    where
        T::State: Clone + PartialEq,
        T::Choice: Clone + PartialEq,
    {
        let state = self.walker.at_root(&self.tree, |root| root.clone());
        let (tree, random) = (&self.tree, Random::new(0));
        let mut checker = Checker { tree, state, path: Vec::new(), nodes_left: nodes, random };
        while checker.nodes_left > 0 {
            if let Err(law) = checker.probe() {
                return Err(BrokenLaw { law, choices: checker.path });
            }
        }
        Ok(())
    }
}

/// Something that the engines rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Law {
    /// `undo` restores the state that `apply` started from.
    UndoInvertsApply,
    /// The same choice in the same state always gives the same state.
    ApplyIsRepeatable,
    /// The choices and their order depend on the state alone.
    ChoicesDependOnState,
    /// Whether a state has failed, is pruned or is a solution depends on the state alone.
    VerdictsDependOnState,
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UndoInvertsApply => "`undo` must restore the state from before `apply`",
            Self::ApplyIsRepeatable => "`apply` must give the same state every time",
            Self::ChoicesDependOnState => "the choices must depend on the state alone",
            Self::VerdictsDependOnState => {
                "failure, pruning and being a solution must depend on the state alone"
            }
        })
    }
}

/// A law that [`Backtrack::check_laws`] found broken, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{law}, but that fails after the choices {choices:?}")]
pub struct BrokenLaw<C> {
    law: Law,
    choices: Vec<C>,
}

impl<C> BrokenLaw<C> {
    /// The law.
    pub fn law(&self) -> Law {
        self.law
    }

    /// The choices from the root to the fault. For a law about `apply` or `undo`, the last of them
    /// is the one that broke it.
    pub fn choices(&self) -> &[C] {
        &self.choices
    }
}

/// All that an engine can learn about a node.
struct Snapshot<T: Tree> {
    state: T::State,
    is_dead_end: bool,
    is_solution: bool,
    choices: Vec<T::Choice>,
}

struct Checker<'a, T: Tree> {
    tree: &'a T,
    state: T::State,
    path: Vec<T::Choice>,
    nodes_left: u64,
    random: Random,
}

fn require(holds: bool, law: Law) -> Result<(), Law> {
    if holds { Ok(()) } else { Err(law) }
}

impl<T: Tree<State: Clone + PartialEq, Choice: Clone + PartialEq>> Checker<'_, T> {
    /// Walks down one random path and back. On a fault, `path` is left leading to it.
    fn probe(&mut self) -> Result<(), Law> {
        let mut ancestors = Vec::new();
        loop {
            let node = self.snapshot();
            self.try_each_choice(&node)?;
            self.compare_with(&node)?;
            self.nodes_left = self.nodes_left.saturating_sub(1 + node.choices.len() as u64);
            if node.choices.is_empty() || self.nodes_left == 0 {
                break;
            }
            let choice = node.choices[self.random.index(node.choices.len())].clone();
            self.path.push(choice.clone());
            ancestors.push((self.tree.descend(&mut self.state, choice), node));
        }
        for (step, node) in ancestors.into_iter().rev() {
            self.tree.ascend(&mut self.state, step);
            require(self.state == node.state, Law::UndoInvertsApply)?;
            self.path.pop();
            self.compare_with(&node)?;
        }
        Ok(())
    }

    fn snapshot(&self) -> Snapshot<T> {
        let state = self.state.clone();
        if self.tree.is_dead_end(&self.state) {
            return Snapshot { state, is_dead_end: true, is_solution: false, choices: Vec::new() };
        }
        Snapshot {
            state,
            is_dead_end: false,
            is_solution: self.tree.is_solution(&self.state),
            choices: choices(self.tree, &self.state).take(MOST_CHOICES).collect(),
        }
    }

    fn compare_with(&self, before: &Snapshot<T>) -> Result<(), Law> {
        let now = self.snapshot();
        let agree = (now.is_dead_end, now.is_solution) == (before.is_dead_end, before.is_solution);
        require(agree, Law::VerdictsDependOnState)?;
        require(now.choices == before.choices, Law::ChoicesDependOnState)
    }

    /// Advances one cursor between `apply` and `undo`, as an engine does.
    fn try_each_choice(&mut self, node: &Snapshot<T>) -> Result<(), Law> {
        if node.is_dead_end {
            return Ok(());
        }
        let mut cursor = self.tree.start(&self.state);
        for choice in &node.choices {
            let offered = self.tree.next(&self.state, &mut cursor);
            require(offered.as_ref() == Some(choice), Law::ChoicesDependOnState)?;
            self.path.push(choice.clone());
            let (once, again) = (self.child(node, choice)?, self.child(node, choice)?);
            require(once == again, Law::ApplyIsRepeatable)?;
            self.path.pop();
        }
        Ok(())
    }

    fn child(&mut self, node: &Snapshot<T>, choice: &T::Choice) -> Result<T::State, Law> {
        let step = self.tree.descend(&mut self.state, choice.clone());
        let child = self.state.clone();
        self.tree.ascend(&mut self.state, step);
        require(self.state == node.state, Law::UndoInvertsApply)?;
        Ok(child)
    }
}
