//! The engine: depth-first search as one resumable loop over an explicit stack.
//!
//! Between calls, `state` is the current node and `ancestors` has a frame for each node above it.
//! An idle walker stands at the root.

use std::mem;
use std::ops::Range;

use super::observer::{Event, Observer};
use super::place::{self, EVERY_CHOICE, Place, Position};
use super::tree::{Tree, choices};
use crate::control::meter::Meter;
use crate::{Stats, Stopped};

/// What a search is after. The defaults stop at every solution and skip nothing.
pub(super) trait Goal<S> {
    const STOPS_AT_SOLUTIONS: bool = true;

    /// Whether to treat a state as a dead end.
    fn is_hopeless(&mut self, _: &S) -> bool {
        false
    }

    /// Whether to visit a state that is no dead end. If so, `leave` follows in the end.
    fn enter(&mut self, _: &S) -> bool {
        true
    }

    fn leave(&mut self, _: &S) {}

    /// Whether to pause. Asked after every node.
    fn interrupts(&self) -> bool {
        false
    }
}

pub(super) struct Find;

impl<S> Goal<S> for Find {}

pub(super) struct Count;

impl<S> Goal<S> for Count {
    const STOPS_AT_SOLUTIONS: bool = false;
}

/// Why a walker handed control back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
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

    /// The node as it was when `untried` were left, and the choice before those.
    fn replay(tree: &T, state: &T::State, untried: Range<u64>) -> (Self, Option<T::Choice>) {
        let mut cursor = tree.start(state);
        let taken = (0..untried.start).fold(None, |_, _| tree.next(state, &mut cursor));
        (Self { cursor, untried }, taken)
    }
}

enum Node<T: Tree> {
    Unvisited,
    Open(Open<T>),
    Idle,
}

pub(super) struct Walker<T: Tree> {
    pub state: T::State,
    pub stats: Stats,
    /// How much of the whole tree was left to this walker when that was last measured.
    pub share: f64,
    node: Node<T>,
    ancestors: Vec<(Open<T>, T::Step)>,
    /// Whether the node is no solution and has offered no choice so far.
    is_barren: bool,
    /// The node count at the last survey.
    surveyed_at: u64,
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
            surveyed_at: 0,
        }
    }

    pub fn restart(&mut self, tree: &T, observer: &mut impl Observer<T::State, T::Choice>) {
        while let Some((_, step)) = self.ancestors.pop() {
            let choice = tree.ascend(&mut self.state, step);
            observer.see(Event::Undo(&self.state, &choice));
        }
        self.park(tree);
        (self.node, self.share) = (Node::Unvisited, 1.0);
        (self.stats, self.surveyed_at) = (Stats::default(), 0);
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
        self.make_room(meter)?;
        let budget = meter.budget();
        if budget.reports_progress() && self.is_report_due() {
            let before = self.share;
            self.survey(tree, |place, widths, _| place.share = place.measure(widths).min(before));
            budget.advance(before - self.share);
        }

        let nodes_before = self.stats.nodes;
        let halt = match mem::replace(&mut self.node, Node::Idle) {
            Node::Idle => Halt::Idle,
            Node::Unvisited => self.visit(tree, observer, goal),
            Node::Open(node) => self.walk(node, tree, observer, goal, meter),
        };
        if halt == Halt::Idle {
            budget.advance(mem::take(&mut self.share));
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

    fn make_room(&mut self, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        let (depth, capacity) = (self.ancestors.len(), self.ancestors.capacity());
        let needed = if depth < capacity { capacity } else { (2 * depth).max(16) };
        meter.hold(needed.saturating_mul(size_of::<(Open<T>, T::Step)>()))?;
        self.ancestors.reserve_exact(needed - depth);
        Ok(())
    }

    /// Forgets having seen the solution that the walker halted at.
    #[cfg(feature = "rayon")]
    pub fn retract_solution(&mut self) {
        self.node = Node::Unvisited;
        self.stats.solutions -= 1;
    }

    /// The choices that led here. A step gives its choice back only on the way up.
    pub fn choices(&mut self, tree: &T) -> Vec<T::Choice>
    where
        T::Choice: Clone,
    {
        let Self { state, ancestors, .. } = self;
        let undone = ancestors.drain(..).rev().map(|(node, step)| (node, tree.ascend(state, step)));
        let mut choices = Vec::new();
        for (node, choice) in Vec::from_iter(undone).into_iter().rev() {
            choices.push(choice.clone());
            ancestors.push((node, tree.descend(state, choice)));
        }
        choices
    }

    pub fn position(&self) -> Position {
        let untried = if let Node::Open(node) = &self.node { Some(&node.untried) } else { None };
        place::position(self.ancestors.iter().map(|(node, _)| &node.untried), untried)
    }

    /// Goes back to the root and idles, giving up what was left to do.
    pub fn park(&mut self, tree: &T) -> Option<Place> {
        let untried = match mem::replace(&mut self.node, Node::Idle) {
            Node::Idle => return None,
            Node::Unvisited => None,
            Node::Open(node) => Some(node.untried),
        };
        let ancestors = self.ancestors.iter().map(|(node, _)| node.untried.clone()).collect();
        while let Some((_, step)) = self.ancestors.pop() {
            tree.ascend(&mut self.state, step);
        }
        Some(Place { ancestors, untried, share: mem::take(&mut self.share) })
    }

    /// Takes up `place`. The walker must stand at the root.
    pub fn resume(&mut self, tree: &T, place: Place) {
        for untried in place.ancestors {
            let (node, taken) = Open::replay(tree, &self.state, untried);
            let taken = taken.expect("the choices must depend on the state alone");
            self.ancestors.push((node, tree.descend(&mut self.state, taken)));
        }
        self.share = place.share;
        self.node = match place.untried {
            Some(untried) => Node::Open(Open::replay(tree, &self.state, untried).0),
            None => Node::Unvisited,
        };
    }

    /// Shows `inspect` the walker's place, the number of choices at its first levels, and the root,
    /// and then goes on from the place as `inspect` left it.
    ///
    /// A cursor works only beside its own state, so this goes up to the root and down again.
    pub fn survey<R>(
        &mut self,
        tree: &T,
        inspect: impl FnOnce(&mut Place, &[u64], &T::State) -> R,
    ) -> Option<R> {
        self.surveyed_at = self.stats.nodes;
        let mut place = self.park(tree)?;
        let widths = widths(tree, &mut self.state, &place);
        let result = inspect(&mut place, &widths, &self.state);
        self.resume(tree, place);
        Some(result)
    }

    /// Whether enough nodes have passed to pay for another survey, `times` over.
    pub fn can_afford_survey(&self, times: u64) -> bool {
        self.stats.nodes - self.surveyed_at >= times * (self.ancestors.len() as u64).max(1)
    }

    /// Reports come often at first, in case nodes are slow, and then ever more rarely.
    fn is_report_due(&self) -> bool {
        self.can_afford_survey((self.stats.nodes / 256).clamp(1, 8192))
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

/// The number of choices at each level of `place`, down to where some are left to try and the rest
/// no longer shows in a progress report. `root` is left as it was.
fn widths<T: Tree>(tree: &T, root: &mut T::State, place: &Place) -> Vec<u64> {
    const NEGLIGIBLE: f64 = 1e-12;
    /// A list of choices may be endless.
    const LOOKAHEAD: u64 = 4096;

    let (mut widths, mut steps) = (Vec::new(), Vec::new());
    let (mut weight, mut has_work) = (1.0, false);
    for (depth, untried) in place.levels().enumerate() {
        let numbers = 1..=2 * untried.start + LOOKAHEAD;
        let width = numbers.zip(choices(tree, root)).last().map_or(0, |(number, _)| number);
        widths.push(width);
        weight /= width.max(1) as f64;
        has_work |= place::remaining(untried, width) > 0;
        if depth == place.ancestors.len() || (has_work && weight < NEGLIGIBLE) {
            break;
        }
        let Some(taken) = Open::replay(tree, root, untried.clone()).1 else { break };
        steps.push(tree.descend(root, taken));
    }
    for step in steps.into_iter().rev() {
        tree.ascend(root, step);
    }
    widths
}
