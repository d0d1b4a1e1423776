//! A Sudoku as a constraint problem, for the learning engine and for users' own rules.

use search_core::constraints::{Automaton, Int, Problem, ProblemError, Solution, Sum};
use search_core::internal::bits;

use super::digits;
use super::layout::Layout;
use crate::sudoku::rules::filter::combinations;
use crate::sudoku::rules::relation::{Form, Line, Relation};
use crate::sudoku::{GridError, Shape, Sudoku};

/// A cage with at most this many sets of digits also gets a table of them.
const MOST_COMBINATIONS: usize = 64;

impl Sudoku {
    /// The puzzle as a [`Problem`] with the same number of solutions, and each cell's variable, row by row.
    /// Add a rule of your own to it, and read the answer with [`from_solution`](Self::from_solution).
    ///
    /// # Errors
    ///
    /// If the problem would have too many variables.
    ///
    /// ```
    /// use grid_puzzles::sudoku::{Shape, Sudoku};
    ///
    /// // The corners multiply to 9.
    /// let puzzle = Sudoku::empty(Shape::rank(2)?);
    /// let (mut problem, cells) = puzzle.to_problem()?;
    /// let [top, bottom] = [0, 12].map(|left| problem.product(cells[left], cells[left + 3]));
    /// let all = problem.product(top?, bottom?)?;
    /// problem.post(all.equals(9))?;
    ///
    /// let grid = Sudoku::from_solution(puzzle.shape().clone(), &cells, &problem.solve()?)?;
    /// grid.verify(&puzzle)?;
    /// assert_eq!(grid.get((0, 0)), grid.get((3, 3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_problem(&self) -> Result<(Problem, Vec<Int>), ProblemError> {
        problem(self.shape().layout(), self.possible_digits())
    }

    /// The grid that a solution gives the `cells` of [`to_problem`](Self::to_problem).
    ///
    /// # Errors
    ///
    /// If the variables aren't the solution's, or don't fit the shape.
    pub fn from_solution(
        shape: Shape,
        cells: &[Int],
        solution: &Solution<'_>,
    ) -> Result<Self, GridError> {
        let values = cells.iter().map_while(|cell| solution.value(cell));
        Self::new(shape, values.map(|it| it.try_into().unwrap_or(u8::MAX)))
    }

    /// For each cell, the digits that its clue and the shape allow.
    pub(in crate::sudoku) fn possible_digits(&self) -> impl Iterator<Item = u64> {
        let clue = |digit| if digit == 0 { u64::MAX } else { digits::bit(digit) };
        let layout = self.shape().layout();
        self.digits().iter().enumerate().map(move |(cell, &it)| layout.allowed(cell) & clue(it))
    }
}

fn values(set: impl Into<u64>) -> impl Iterator<Item = i64> {
    let set = set.into();
    (1..=64).filter(move |digit| set >> (digit - 1) & 1 == 1)
}

/// The problem in which each cell takes one of its `candidates`.
pub(in crate::sudoku) fn problem(
    layout: &Layout,
    candidates: impl Iterator<Item = u64>,
) -> Result<(Problem, Vec<Int>), ProblemError> {
    let mut problem = Problem::new();
    let cells = candidates.map(|it| problem.integer_among(values(it)));
    let cells = cells.collect::<Result<Vec<_>, _>>()?;
    for group in 0..layout.groups.len() {
        problem.all_different(layout.cells_of(group).map(|cell| cells[cell]))?;
    }
    let derived = layout.innies.iter().map(|it| &it.relation);
    for relation in layout.relations.iter().chain(derived) {
        let scope = Vec::from_iter(relation.indices().map(|cell| cells[cell]));
        match &relation.form {
            Form::Pair(partners) => {
                let pairs =
                    (1..).zip(partners).flat_map(|(a, &set)| values(set).map(move |b| [a, b]));
                problem.table(scope, pairs)?;
            }
            &Form::Line(line) => problem.regular(scope, &automaton(line, layout.side as u16))?,
            Form::Run => post_combinations(&mut problem, relation, &scope, layout)?,
            Form::Sum { cliques, total } => {
                let terms = relation.terms().map(|it| cells[it.0] * if it.1 { -1 } else { 1 });
                problem.post(terms.sum::<Sum>().equals(*total))?;
                if cliques.len() == 1 {
                    post_combinations(&mut problem, relation, &scope, layout)?;
                }
            }
        }
    }
    Ok((problem, cells))
}

/// Says which sets of digits the cells can have, unless there are many.
fn post_combinations(
    problem: &mut Problem,
    relation: &Relation,
    scope: &[Int],
    layout: &Layout,
) -> Result<(), ProblemError> {
    let all = bits::first(layout.side);
    let sets = combinations(relation, layout.side);
    if sets.clone().count() > MOST_COMBINATIONS {
        return Ok(());
    }
    let is_used = values(all).map(|digit| problem.any(scope.iter().map(|cell| cell.is(digit))));
    let is_used = is_used.collect::<Result<Vec<_>, _>>()?;
    let row = |set: u16| Vec::from_iter((0..layout.side).map(|it| i64::from(set >> it & 1)));
    problem.table(is_used, sets.map(row))
}

fn automaton(line: Line, side: u16) -> Automaton {
    let (mut states, mut moves, mut next) = (vec![0], Vec::new(), 0);
    while let Some(&state) = states.get(next) {
        for (digit, to) in (1..=side).filter_map(|it| Some((it, line.step(state, it, side)?))) {
            moves.push((state.into(), digit.into(), to.into()));
            states.extend((!states.contains(&to)).then_some(to));
        }
        next += 1;
    }
    Automaton::new(
        0,
        moves,
        states.into_iter().filter(|&it| line.accepts(it, side)).map(usize::from),
    )
}
