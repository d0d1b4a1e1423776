//! The engine: depth-first search as one resumable loop over an explicit stack.
//!
//! Between calls, `state` is the current node and `ancestors` has a frame for each node above it.
//! An idle walker stands at the root.

pub(crate) mod place;

mod goal;
mod survey;
mod travel;

use std::mem;
use std::ops::Range;

pub(crate) use goal::{Count, Find, Goal};
use survey::LastSurvey;

use super::observer::{Event, Observer};
use super::tree::Tree;
use super::walker::place::EVERY_CHOICE;
use crate::control::budget::Meter;
use crate::{Stats, Stopped};

/// Why a walker handed control back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Solution,
    Pause,
    Idle,
}

/// A node whose choices are being tried.
struct Open<T: Tree> {
    cursor: T::Cursor,
    untried: Range<u64>,
}

impl<T: Tree> Open<T> {
    #[inline]
    fn new(tree: &T, state: &T::State) -> Self {
        Self { cursor: tree.start(state), untried: EVERY_CHOICE }
    }

    #[inline]
    fn next_choice(&mut self, tree: &T, state: &T::State) -> Option<T::Choice> {
        if self.untried.is_empty() {
            return None;
        }
        let choice = tree.next(state, &mut self.cursor)?;
        self.untried.start += 1;
        Some(choice)
    }
}

enum Node<T: Tree> {
    Unvisited,
    Open(Open<T>),
    Idle,
}

pub(crate) struct Walker<T: Tree> {
    pub state: T::State,
    pub stats: Stats,
    /// How much of the whole tree was left to this walker when that was last measured.
    pub share: f64,
    node: Node<T>,
    ancestors: Vec<(Open<T>, T::Step)>,
    /// Whether the node is no solution and has offered no choice so far.
    is_barren: bool,
    last_survey: LastSurvey,
}

impl<T: Tree> Walker<T> {
    /// A walker with the whole tree below `root` to search.
    pub fn new(root: T::State) -> Self {
        Self {
            state: root,
            stats: Stats::default(),
            share: 1.0,
            node: Node::Unvisited,
            ancestors: Vec::new(),
            is_barren: false,
            last_survey: LastSurvey::default(),
        }
    }

    pub fn restart(&mut self, tree: &T, observer: &mut impl Observer<T::State, T::Choice>) {
        while let Some((_, step)) = self.ancestors.pop() {
            let choice = tree.ascend(&mut self.state, step);
            observer.see(Event::Undo(&self.state, &choice));
        }
        (self.node, self.share) = (Node::Unvisited, 1.0);
        (self.stats, self.last_survey) = (Stats::default(), LastSurvey::default());
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.node, Node::Idle)
    }

    /// Searches until the next solution that `goal` stops at, the end, or a pause.
    #[inline]
    pub fn advance<G: Goal<T::State>>(
        &mut self,
        tree: &T,
        observer: &mut impl Observer<T::State, T::Choice>,
        goal: &mut G,
        meter: &mut Meter<'_>,
    ) -> Result<Halt, Stopped> {
        meter.tick(0)?;
        self.make_room(tree, meter)?;
        let budget = meter.budget();
        if budget.reports_progress() {
            self.report_progress(tree, budget);
        }

        let nodes_before = self.stats.nodes;
        let halt = match mem::replace(&mut self.node, Node::Idle) {
            Node::Idle => Halt::Idle,
            Node::Unvisited => self.visit(tree, observer, goal),
            Node::Open(node) => self.walk(node, tree, observer, goal, meter),
        };
        if halt == Halt::Idle {
            budget.add_progress(mem::take(&mut self.share));
        }
        // A stop is remembered, so the next call reports it and this result isn't lost.
        let _ = meter.tick(self.stats.nodes - nodes_before);
        Ok(halt)
    }

    /// The hot loop. It pauses when the meter's fuel is spent or the stack is full.
    #[inline]
    fn walk<G: Goal<T::State>>(
        &mut self,
        mut node: Open<T>,
        tree: &T,
        observer: &mut impl Observer<T::State, T::Choice>,
        goal: &mut G,
        meter: &Meter<'_>,
    ) -> Halt {
        let Self { state, ancestors, .. } = self;
        let (mut stats, mut is_barren) = (self.stats, self.is_barren);
        let pause_at = stats.nodes + meter.fuel();

        let halt = loop {
            let Some(choice) = node.next_choice(tree, state) else {
                stats.dead_ends += u64::from(is_barren);
                if mem::take(&mut is_barren) {
                    observer.see(Event::DeadEnd(state));
                }
                goal.leave(state);
                let Some((parent, step)) = ancestors.pop() else { break Halt::Idle };
                node = parent;
                let choice = tree.ascend(state, step);
                observer.see(Event::Undo(state, &choice));
                continue;
            };

            stats.nodes += 1;
            let step = tree.descend(state, choice);
            observer.see(Event::Choice(state, T::taken(state, &step)));
            if admit(tree, state, observer, goal, &mut stats) {
                ancestors.push((mem::replace(&mut node, Open::new(tree, state)), step));
                is_barren = !recognize(tree, state, observer, &mut stats);
                if G::STOPS_AT_SOLUTIONS && !is_barren {
                    break Halt::Solution;
                }
                if ancestors.len() == ancestors.capacity() {
                    break Halt::Pause;
                }
            } else {
                is_barren = false;
                let choice = tree.ascend(state, step);
                observer.see(Event::Undo(state, &choice));
            }
            if stats.nodes == pause_at || meter.is_cancelled() || goal.interrupts() {
                break Halt::Pause;
            }
        };

        (self.stats, self.is_barren) = (stats, is_barren);
        if halt != Halt::Idle {
            self.node = Node::Open(node);
        }
        halt
    }

    /// Looks at a node that the walker didn't reach by itself, such as the root.
    fn visit<G: Goal<T::State>>(
        &mut self,
        tree: &T,
        observer: &mut impl Observer<T::State, T::Choice>,
        goal: &mut G,
    ) -> Halt {
        let Self { state, stats, .. } = self;
        if admit(tree, state, observer, goal, stats) {
            self.node = Node::Open(Open::new(tree, state));
            self.is_barren = !recognize(tree, state, observer, stats);
            return if G::STOPS_AT_SOLUTIONS && !self.is_barren {
                Halt::Solution
            } else {
                Halt::Pause
            };
        }
        let Some((parent, step)) = self.ancestors.pop() else { return Halt::Idle };
        tree.ascend(state, step);
        (self.node, self.is_barren) = (Node::Open(parent), false);
        Halt::Pause
    }

    fn make_room(&mut self, tree: &T, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        let (depth, capacity) = (self.ancestors.len(), self.ancestors.capacity());
        let needed = if depth < capacity { capacity } else { (2 * depth).max(16) };
        let stack = needed.saturating_mul(size_of::<(Open<T>, T::Step)>());
        meter.hold(stack.saturating_add(tree.heap_bytes(&self.state)))?;
        self.ancestors.try_reserve_exact(needed - depth).map_err(|_| Stopped::Memory)
    }

    /// Forgets having seen the solution that the walker halted at.
    #[cfg(feature = "rayon")]
    pub fn retract_solution(&mut self) {
        self.node = Node::Unvisited;
        self.stats.solutions -= 1;
    }
}

/// Whether to search the node that was just reached.
#[inline(always)]
fn admit<T: Tree>(
    tree: &T,
    state: &T::State,
    observer: &mut impl Observer<T::State, T::Choice>,
    goal: &mut impl Goal<T::State>,
    stats: &mut Stats,
) -> bool {
    if tree.is_dead_end(state) || goal.is_hopeless(state) {
        stats.dead_ends += 1;
        observer.see(Event::DeadEnd(state));
        return false;
    }
    goal.enter(state)
}

/// Whether the node is a solution, which is then recorded.
#[inline(always)]
fn recognize<T: Tree>(
    tree: &T,
    state: &T::State,
    observer: &mut impl Observer<T::State, T::Choice>,
    stats: &mut Stats,
) -> bool {
    let is_solution = tree.is_solution(state);
    stats.solutions += u64::from(is_solution);
    if is_solution {
        observer.see(Event::Solution(state));
    }
    is_solution
}
