//! Decides whether a model has a solution, in short slices: first by backtracking, and then by
//! clause learning.

use std::task::Poll;

use search_core::learn::Verdict;
use search_core::{Meter, Stopped};

use super::backtracker::Backtracker;
use crate::sudoku::model::digits;
use crate::sudoku::solve::general::encoding::Encoding;
use crate::sudoku::solve::variant::VariantPortfolio;
use crate::sudoku::{Model, Sudoku};

/// The dead ends after which backtracking counts as lost.
const PATIENCE: u64 = 50;
/// Few enough that a slice ends soon after its nodes are spent.
const CONFLICTS_PER_TURN: u64 = 200;

#[derive(Clone, Debug)]
pub(super) enum ExistenceTest {
    Backtracking(Box<Backtracker>),
    Learning(Box<Encoding>),
    /// For a shape with relations, which the encoding lacks.
    Variant(Box<VariantPortfolio>),
}

impl ExistenceTest {
    pub fn by_learning(model: &Model, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        if !model.shape().layout().relations.is_empty() {
            return Ok(Self::Variant(
                VariantPortfolio::new(model.shape(), model.cells().iter().copied()).into(),
            ));
        }
        Ok(Self::Learning(Encoding::new(model, [], meter)?.into()))
    }

    /// Is there a solution of `grid` that differs from the known one in this cell?
    pub fn for_rival(grid: &[u8], solution: &Sudoku, cell: usize) -> Self {
        let mut model =
            Model::new(&Sudoku::from_parts(solution.shape().clone(), grid.iter().copied()));
        model.exclude(cell, solution.digits()[cell]);
        Self::Backtracking(Backtracker::new(model).into())
    }

    /// Takes a turn, and gives the answer if it has one by then. It looks near `guide` first.
    pub fn advance(
        &mut self,
        guide: &[u8],
        meter: &mut Meter<'_>,
    ) -> Result<Option<bool>, Stopped> {
        match self {
            Self::Backtracking(backtracker) if backtracker.dead_ends < PATIENCE => {
                meter.tick(1)?;
                backtracker.hold(meter)?;
                Ok(backtracker.advance(|cell, untried| {
                    let near = untried & digits::bit(guide.get(cell).copied().unwrap_or(0));
                    digits::lowest(if near == 0 { untried } else { near })
                }))
            }
            Self::Backtracking(backtracker) => {
                backtracker.restart();
                *self = Self::by_learning(&backtracker.model, meter)?;
                Ok(None)
            }
            Self::Variant(portfolio) => Ok(match portfolio.poll(2, meter.budget())? {
                Poll::Ready(solution) => Some(solution.is_some()),
                Poll::Pending => None,
            }),
            Self::Learning(encoding) => Ok(match encoding.solve(CONFLICTS_PER_TURN, meter)? {
                Verdict::Satisfiable => Some(true),
                Verdict::Unsatisfiable => Some(false),
                Verdict::Unknown => None,
            }),
        }
    }
}
