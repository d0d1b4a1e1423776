//! Constraints over lists of variables.

use std::sync::Arc;

use super::constraint::{Constraint, Term, Transitions};
use super::handles::{Bool, Int, Variable};
use super::problem::{Problem, ProblemError};
use super::sum::Sum;
use crate::constraints::Propagator;

/// What [`Problem::all_different`] takes: a [`Variable`], or anything that converts into a [`Sum`]. The
/// trait is sealed.
pub trait Operand: sealed::Operand {}

pub(super) mod sealed {
    use super::{Problem, ProblemError, Term};

    #[expect(unnameable_types, reason = "this is what seals `Operand`")]
    pub trait Operand: Sized {
        /// Terms that are equal exactly when the operands are.
        fn terms(operands: Vec<Self>, problem: &mut Problem) -> Result<Vec<Term>, ProblemError>;
    }
}

impl<T: sealed::Operand> Operand for T {}

impl<T: Into<Sum>> sealed::Operand for T {
    fn terms(operands: Vec<Self>, problem: &mut Problem) -> Result<Vec<Term>, ProblemError> {
        problem.terms(operands)
    }
}

impl<T: Eq + std::hash::Hash + Send + Sync + 'static> sealed::Operand for Variable<T> {
    fn terms(operands: Vec<Self>, problem: &mut Problem) -> Result<Vec<Term>, ProblemError> {
        problem.comparable_terms(&operands)
    }
}

/// A finite automaton for [`Problem::regular`]. Its states are any numbers. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Automaton(Arc<Transitions>);

impl Automaton {
    /// The automaton with these moves, each a state, a symbol and the next state. A symbol that has no
    /// move is rejected, and one may have several.
    pub fn new(
        start: usize,
        moves: impl IntoIterator<Item = (usize, i64, usize)>,
        accepting: impl IntoIterator<Item = usize>,
    ) -> Self {
        let (mut moves, mut accepting) = (Vec::from_iter(moves), Vec::from_iter(accepting));
        moves.sort_unstable();
        moves.dedup();
        accepting.sort_unstable();
        Self(Arc::new(Transitions { start, moves, accepting }))
    }
}

fn check_length(found: usize, expected: usize) -> Result<(), ProblemError> {
    if found == expected { Ok(()) } else { Err(ProblemError::Length { found, expected }) }
}

/// Global constraints. A call fails if a variable belongs to another problem, if an operand could be
/// beyond [`MAX_VALUE`](Self::MAX_VALUE), or if lists that go together differ in length.
#[expect(clippy::missing_errors_doc, reason = "the heading says it for all")]
impl Problem {
    /// Requires that no two operands have the same value.
    ///
    /// ```
    /// let mut problem = search_core::constraints::Problem::new();
    /// let queens = problem.integers(8, 0..8)?;
    /// for slope in [-1, 0, 1] {
    ///     problem.all_different(queens.iter().zip(0..).map(|(column, row)| column + slope * row))?;
    /// }
    /// assert_eq!(problem.count()?, 92);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn all_different<V: Operand>(
        &mut self,
        operands: impl IntoIterator<Item = V>,
    ) -> Result<(), ProblemError> {
        self.impose(|problem| {
            V::terms(Vec::from_iter(operands), problem).map(Constraint::AllDifferent)
        })
    }

    /// Requires that the columns' values are one of the rows.
    ///
    /// ```
    /// let mut problem = search_core::constraints::Problem::new();
    /// let pair = problem.integers(2, 0..=9)?;
    /// problem.table(&pair, [[1, 2], [2, 4], [7, 14]])?;
    /// assert_eq!(problem.count()?, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn table(
        &mut self,
        columns: impl IntoIterator<Item = impl Into<Sum>>,
        rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
    ) -> Result<(), ProblemError> {
        self.impose(|problem| {
            let (columns, mut cells, mut is_empty) = (problem.terms(columns)?, Vec::new(), true);
            for row in rows {
                check_length(row.as_ref().len(), columns.len())?;
                cells.extend(row.as_ref());
                is_empty = false;
            }
            Ok(Constraint::Table { columns, cells: cells.into(), is_empty })
        })
    }

    /// Requires that an automaton accepts the values as a word. Its size is the word's length times the
    /// automaton's moves.
    ///
    /// ```
    /// use search_core::constraints::{Automaton, Problem};
    ///
    /// // No two 1s are adjacent.
    /// let automaton = Automaton::new(0, [(0, 0, 0), (0, 1, 1), (1, 0, 0)], [0, 1]);
    /// let mut problem = Problem::new();
    /// let bits = problem.booleans(10)?;
    /// problem.regular(&bits, &automaton)?;
    /// assert_eq!(problem.count()?, 144);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn regular(
        &mut self,
        word: impl IntoIterator<Item = impl Into<Sum>>,
        automaton: &Automaton,
    ) -> Result<(), ProblemError> {
        self.impose(|problem| {
            Ok(Constraint::Regular {
                word: problem.terms(word)?,
                automaton: Arc::clone(&automaton.0),
            })
        })
    }

    /// Requires that `first` comes before `second` in lexicographic order, as slices compare.
    pub fn lexicographically_less(
        &mut self,
        first: impl IntoIterator<Item = impl Into<Sum>>,
        second: impl IntoIterator<Item = impl Into<Sum>>,
    ) -> Result<(), ProblemError> {
        self.impose(|it| {
            Ok(Constraint::Lexicographic {
                rows: [it.terms(first)?, it.terms(second)?],
                is_strict: true,
            })
        })
    }

    /// Like [`lexicographically_less`](Self::lexicographically_less), but the two may be equal.
    pub fn lexicographically_at_most(
        &mut self,
        first: impl IntoIterator<Item = impl Into<Sum>>,
        second: impl IntoIterator<Item = impl Into<Sum>>,
    ) -> Result<(), ProblemError> {
        self.impose(|it| {
            Ok(Constraint::Lexicographic {
                rows: [it.terms(first)?, it.terms(second)?],
                is_strict: false,
            })
        })
    }

    /// Requires that two lists are inverse permutations of the positions from 0: `forward[i]` is j exactly
    /// when `backward[j]` is i.
    pub fn inverse(
        &mut self,
        forward: impl IntoIterator<Item = impl Into<Sum>>,
        backward: impl IntoIterator<Item = impl Into<Sum>>,
    ) -> Result<(), ProblemError> {
        self.impose(|problem| {
            let lists = [problem.terms(forward)?, problem.terms(backward)?];
            check_length(lists[1].len(), lists[0].len()).map(|()| Constraint::Inverse(lists))
        })
    }

    /// Requires that following each node's successor, counted from 0, makes one cycle through all nodes.
    ///
    /// ```
    /// let mut problem = search_core::constraints::Problem::new();
    /// let next = problem.integers(5, 0..5)?;
    /// problem.circuit(&next)?;
    /// assert_eq!(problem.count()?, 24);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn circuit(
        &mut self,
        successors: impl IntoIterator<Item = impl Into<Sum>>,
    ) -> Result<(), ProblemError> {
        self.impose(|it| {
            Ok(Constraint::Circuit { successors: it.terms(successors)?, may_skip: false })
        })
    }

    /// Like [`circuit`](Self::circuit), but a node that is its own successor is left out. All may be.
    pub fn subcircuit(
        &mut self,
        successors: impl IntoIterator<Item = impl Into<Sum>>,
    ) -> Result<(), ProblemError> {
        self.impose(|it| {
            Ok(Constraint::Circuit { successors: it.terms(successors)?, may_skip: true })
        })
    }

    /// Requires that the nodes that are true are connected, which holds if there is none. Each edge has
    /// the positions of two nodes, and joins them if it and both of them are true. For a region of cells,
    /// let every edge be `true.into()`.
    ///
    /// ```
    /// // The connected sets of cells in a row of five.
    /// let mut problem = search_core::constraints::Problem::new();
    /// let cells = problem.booleans(5)?;
    /// problem.connected(cells, (1..5).map(|at| (at - 1, at, true.into())))?;
    /// assert_eq!(problem.count()?, 1 + 15);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn connected(
        &mut self,
        nodes: impl IntoIterator<Item = Bool>,
        edges: impl IntoIterator<Item = (usize, usize, Bool)>,
    ) -> Result<(), ProblemError> {
        self.impose(|problem| {
            let nodes = problem.conditions(nodes)?;
            let edge = |(a, b, is_present): (usize, usize, Bool)| match a.max(b) {
                node if node >= nodes.len() => Err(ProblemError::NoSuchNode(node)),
                _ => Ok((a, b, problem.condition(is_present)?)),
            };
            Ok(Constraint::Connected {
                edges: edges.into_iter().map(edge).collect::<Result<_, _>>()?,
                nodes,
            })
        })
    }

    /// Requires that no two tasks run at once. Each is a start and a duration, which can't be negative.
    /// A task of no duration overlaps nothing.
    ///
    /// ```
    /// let mut problem = search_core::constraints::Problem::new();
    /// let (starts, hours) = (problem.integers(3, 9..=17)?, [2, 1, 3]);
    /// problem.no_overlap(starts.iter().zip(hours))?;
    /// let end = problem.max(starts.iter().zip(hours).map(|(start, hours)| start + hours))?;
    /// assert_eq!(problem.minimize(end)?.value(), 15);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn no_overlap(
        &mut self,
        tasks: impl IntoIterator<Item = (impl Into<Sum>, impl Into<Sum>)>,
    ) -> Result<(), ProblemError> {
        self.impose(|problem| {
            let tasks = tasks
                .into_iter()
                .map(|(start, duration)| Ok([problem.term(start)?, problem.term(duration)?]));
            tasks.collect::<Result<_, _>>().map(Constraint::NoOverlap)
        })
    }

    /// Requires that the demands of the tasks that run at any time add up to at most `capacity`. Each
    /// task is a start, a duration and a demand. Durations, demands and the capacity can't be negative.
    pub fn cumulative(
        &mut self,
        tasks: impl IntoIterator<Item = (impl Into<Sum>, impl Into<Sum>, impl Into<Sum>)>,
        capacity: impl Into<Sum>,
    ) -> Result<(), ProblemError> {
        self.impose(|it| {
            let tasks =
                tasks.into_iter().map(|(a, b, c)| Ok([it.term(a)?, it.term(b)?, it.term(c)?]));
            Ok(Constraint::Cumulative {
                tasks: tasks.collect::<Result<_, ProblemError>>()?,
                capacity: it.term(capacity)?,
            })
        })
    }

    /// Adds a constraint of your own over these variables. [`Propagator`] has an example.
    pub fn custom(
        &mut self,
        scope: impl IntoIterator<Item = Int>,
        propagator: impl Propagator + 'static,
    ) -> Result<(), ProblemError> {
        self.impose(|it| {
            Ok(Constraint::Custom { scope: it.terms(scope)?, propagator: Arc::new(propagator) })
        })
    }
}
