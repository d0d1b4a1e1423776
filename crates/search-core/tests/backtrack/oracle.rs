//! Random trees that depend on a seed alone, and their answers by plain recursion.

use std::hash::{DefaultHasher, Hash, Hasher};

use quickcheck::{Gen, QuickCheck, Testable};
use search_core::backtrack::tree::Tree;
use search_core::{Backtrack, State, Undo};

pub fn check(property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(50, 2)).tests(200).quickcheck(property);
}

/// A node: every fact about it is a hash of the seed and the path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub seed: u64,
    pub path: Vec<u8>,
}

impl Node {
    pub fn root(seed: u64) -> Self {
        Self { seed, path: Vec::new() }
    }

    fn roll(&self, fact: &str, sides: u64) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self, fact).hash(&mut hasher);
        hasher.finish() % sides
    }

    pub fn choices(&self) -> std::ops::Range<u8> {
        0..if self.path.len() < 7 { self.roll("width", 6) as u8 } else { 0 }
    }

    pub fn is_pruned(&self) -> bool {
        self.roll("pruned", 12) == 0
    }

    /// Costs grow along a path, and often tie.
    pub fn cost(&self) -> u64 {
        self.lower_bound() + self.roll("cost", 3)
    }

    pub fn lower_bound(&self) -> u64 {
        self.path.iter().filter(|&&choice| choice < 2).count() as u64
    }

    pub fn child(&self, choice: u8) -> Self {
        Self { seed: self.seed, path: [&self.path[..], &[choice]].concat() }
    }
}

impl State for Node {
    type Choice = u8;

    fn apply(&mut self, &choice: &u8) {
        self.path.push(choice);
    }

    /// Inner nodes are solutions too, and some trees have hardly any.
    fn is_solution(&self) -> bool {
        self.roll("solution", [2, 9, 60, 900][(self.seed % 4) as usize]) == 0
    }

    fn is_failed(&self) -> bool {
        self.roll("failed", 12) == 0
    }
}

impl Undo for Node {
    fn undo(&mut self, choice: &u8) {
        assert_eq!(self.path.pop().as_ref(), Some(choice));
    }
}

pub fn search(seed: u64) -> Backtrack<impl Tree<State = Node, Choice = u8> + Sync> {
    Backtrack::new(Node::root(seed), Node::choices).prune(Node::is_pruned)
}

#[derive(Default)]
pub struct Truth {
    pub solutions: Vec<Node>,
    pub nodes: u64,
    pub dead_ends: u64,
}

impl Truth {
    pub fn of(seed: u64) -> Self {
        let mut truth = Self::default();
        truth.visit(&Node::root(seed));
        truth
    }

    fn visit(&mut self, node: &Node) {
        if node.is_failed() || node.is_pruned() {
            self.dead_ends += 1;
            return;
        }
        if node.is_solution() {
            self.solutions.push(node.clone());
        } else if node.choices().is_empty() {
            self.dead_ends += 1;
        }
        for choice in node.choices() {
            self.nodes += 1;
            self.visit(&node.child(choice));
        }
    }

    pub fn best(&self) -> Option<&Node> {
        self.solutions.iter().min_by_key(|node| node.cost())
    }
}

/// Calls until the call is no longer stopped.
pub fn persist<T>(mut call: impl FnMut() -> Result<T, search_core::Unsolved>) -> Option<T> {
    loop {
        match call() {
            Ok(answer) => return Some(answer),
            Err(search_core::Unsolved::Impossible(_)) => return None,
            Err(search_core::Unsolved::Stopped(_)) => {}
        }
    }
}

/// A full binary tree, whose leaves are the solutions.
pub fn binary(depth: u32) -> Backtrack<impl Tree<State = u32> + Sync> {
    let children =
        move |&level: &u32| std::iter::repeat_n(level + 1, if level < depth { 2 } else { 0 });
    Backtrack::from_fn(0, children, move |&level| level == depth)
}
