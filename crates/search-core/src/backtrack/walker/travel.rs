//! Moving a walker to a given node without searching. Observers and goals don't see these moves.

use std::ops::Range;

use super::{Node, Open, Walker};
use crate::backtrack::tree::{Tree, skip};
use crate::backtrack::walker::place::{self, Place, Position};

impl<T: Tree> Walker<T> {
    pub fn position(&self) -> Position {
        let untried = if let Node::Open(node) = &self.node { Some(&node.untried) } else { None };
        place::position(self.ancestors.iter().map(|(node, _)| &node.untried), untried)
    }

    /// What is left to do, unless the walker is idle.
    pub fn place(&self) -> Option<Place> {
        let untried = match &self.node {
            Node::Idle => return None,
            Node::Unvisited => None,
            Node::Open(node) => Some(node.untried.clone()),
        };
        let ancestors = self.ancestors.iter().map(|(node, _)| node.untried.clone()).collect();
        Some(Place { ancestors, untried, share: self.share })
    }

    /// Goes back to the root and idles, giving up what was left to do.
    pub fn park(&mut self, tree: &T) -> Option<Place> {
        let place = self.place();
        while let Some((_, step)) = self.ancestors.pop() {
            tree.ascend(&mut self.state, step);
        }
        (self.node, self.share) = (Node::Idle, 0.0);
        place
    }

    /// Takes up `place`. The walker must stand at the root.
    pub fn resume(&mut self, tree: &T, place: Place) {
        let reopen = |state: &T::State, untried: Range<u64>| {
            let mut cursor = tree.start(state);
            let taken = skip(tree, state, &mut cursor, untried.start);
            (Open { cursor, untried }, taken)
        };
        for untried in place.ancestors {
            let (node, taken) = reopen(&self.state, untried);
            let taken = taken.expect("the choices must depend on the state alone");
            self.ancestors.push((node, tree.descend(&mut self.state, taken)));
        }
        (self.share, self.is_barren) = (place.share, false);
        self.node = match place.untried {
            Some(untried) => Node::Open(reopen(&self.state, untried).0),
            None => Node::Unvisited,
        };
    }

    /// Lends out the root, which `job` must leave as it was, and then comes back down.
    pub fn at_root<R>(&mut self, tree: &T, job: impl FnOnce(&mut T::State) -> R) -> R {
        let levels = self.go_up(tree);
        let result = job(&mut self.state);
        self.go_down(tree, levels);
        result
    }

    /// The choices that led here. A step gives its choice back only on the way up.
    pub fn choices(&mut self, tree: &T) -> Vec<T::Choice>
    where
        T::Choice: Clone,
    {
        let levels = self.go_up(tree);
        let choices = levels.iter().rev().map(|(_, choice)| choice.clone()).collect();
        self.go_down(tree, levels);
        choices
    }

    /// Each ancestor and the choice that led down from it, deepest first.
    fn go_up(&mut self, tree: &T) -> Vec<(Open<T>, T::Choice)> {
        let levels = self.ancestors.drain(..).rev();
        levels.map(|(node, step)| (node, tree.ascend(&mut self.state, step))).collect()
    }

    fn go_down(&mut self, tree: &T, levels: Vec<(Open<T>, T::Choice)>) {
        for (node, choice) in levels.into_iter().rev() {
            self.ancestors.push((node, tree.descend(&mut self.state, choice)));
        }
    }
}
