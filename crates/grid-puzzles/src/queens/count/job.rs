//! The count as a tree of partial boards, for work units. [`job`] documents the tree, which must
//! never change.

use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use search_core::backtrack::units::Job;
use search_core::backtrack::units::counter::Counter;
use search_core::internal::{Random, bits, lock};
use search_core::{Budget, Integer, Limits, Stopped};

use super::batches::Batches;
use super::border::{self, Class};
use super::partial::{LARGEST, Partial};
use crate::backend::Backend;

/// So many queens take some milliseconds to place in every way, which is all that a stop loses.
const QUICKLY_PLACED: usize = 15;

/// The [`count`](fn@crate::queens::count) as a [`Job`], for [work units and
/// checkpoints](search_core::backtrack::units). Its key is `"18 queens"` for 18.
///
/// A unit is some partial boards, in a tree that is the same in every release. The root's choices are
/// the ways to place the queens of the four edges, one for each class of symmetry, in a fixed and mixed
/// order. Below them, each choice is a free square of the first row without a queen.
///
/// # Errors
///
/// [`Stopped::TooLarge`] above 32.
///
/// ```
/// use grid_puzzles::search_core::backtrack::units::Tally;
///
/// let mut job = grid_puzzles::queens::job(12)?;
/// let mut all = Tally::new(job.whole());
/// for shard in job.split(&job.whole(), 100)? {
///     all.merge(&job.count(&shard)?)?;
/// }
/// assert_eq!(all.total()?, 14_200);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn job(size: usize) -> Result<Job<'static>, Stopped> {
    let mut classes = border::classes(size, &mut Budget::new(&Limits::new()).meter()?)?;
    // Neighbors are alike, and so are the errors in their estimates. Mixed, those even out.
    Random::new(0).shuffle(&mut classes);
    let classes = classes.into_iter().map(|class| (class, OnceLock::new())).collect();
    let counter = Rims { size, classes, idle: Mutex::default() };
    Ok(counter.into_job(&format!("{size} queens"), [size as u64]))
}

struct Rims {
    size: usize,
    /// Each class, and its board once that has been needed.
    classes: Vec<(Class, OnceLock<Partial>)>,
    /// Setting an engine up takes as long as a small unit, so they are used again.
    idle: Mutex<Vec<Batches>>,
}

enum Node {
    Root,
    /// A board, and the number of boards that it stands for.
    Board(Partial, u64),
}

impl Rims {
    fn board(&self, choice: u32) -> &Partial {
        let (class, board) = &self.classes[choice as usize];
        board.get_or_init(|| class.board(self.size))
    }
}

impl Counter for Rims {
    type Board = Node;

    const IS_PARALLEL: bool = false;

    fn root(&self) -> Node {
        Node::Root
    }

    fn width(&self, node: &Node) -> u32 {
        match node {
            Node::Root => self.classes.len() as u32,
            Node::Board(board, _) => first_row(board).1.count_ones(),
        }
    }

    fn child(&self, node: &Node, choice: u32) -> Node {
        let Node::Board(board, weight) = node else {
            return Node::Board(self.board(choice).clone(), self.classes[choice as usize].0.size);
        };
        let (row, free) = first_row(board);
        let column = bits::ones(free).nth(choice as usize).unwrap_or_default();
        Node::Board(board.clone().with_queen(row, column), *weight)
    }

    fn count_here(&self, node: &Node) -> Integer {
        match node {
            Node::Board(board, weight) if board.queens_to_place() == 0 => (*weight).into(),
            _ => Integer::ZERO,
        }
    }

    /// Rims differ widely, but the squares of one row hardly do.
    fn effort(&self, node: &Node, choice: u32) -> f64 {
        if let Node::Root = node { expected_nodes(self.board(choice)) } else { 1.0 }
    }

    fn takes(&self, node: &Node) -> bool {
        matches!(node, Node::Board(board, _) if board.queens_to_place() <= QUICKLY_PLACED)
    }

    fn count(&self, node: &Node, choices: Range<u32>, budget: &Budget) -> Result<Integer, Stopped> {
        let Node::Board(board, weight) = node else { unreachable!("the root is never taken") };
        let columns = bits::ones(first_row(board).1).take(choices.end as usize);
        let columns = columns.skip(choices.start as usize).map(|column| 1 << column).sum();

        let idle = lock(&self.idle).pop();
        let mut batches = idle.unwrap_or_else(|| Batches::new(QUICKLY_PLACED, Backend::default()));
        let count = batches.count(board, columns, *weight, &mut budget.meter()?)?;
        lock(&self.idle).push(batches);
        Ok(count.into())
    }
}

/// The first open row and its free columns. A full board has none free.
fn first_row(board: &Partial) -> (usize, u32) {
    board.open_rows().next().unwrap_or_default()
}

/// A measure of the search below a board, to about 15%. Each square has a chance of being free, which
/// falls as the queen of each row above it is spread over that row.
fn expected_nodes(board: &Partial) -> f64 {
    let chances = |free: u32| std::array::from_fn(|column| f32::from(free >> column & 1 == 1));
    let mut rows = Vec::<(usize, [f32; LARGEST])>::from_iter(
        board.open_rows().map(|(row, free)| (row, chances(free))),
    );
    let (mut nodes, mut level, mut rest) = (1.0, 1.0, &mut rows[..]);
    while let [(row, squares), below @ ..] = rest {
        let free = squares.iter().sum::<f32>().max(f32::EPSILON);
        level *= f64::from(free);
        nodes += level;
        // With margins, so that a diagonal may leave the board.
        let mut queen = [0.0; 3 * LARGEST];
        queen[LARGEST..2 * LARGEST].copy_from_slice(&squares.map(|chance| chance / free));
        for (other, squares) in below.iter_mut() {
            let [left, above, right] = [*row + LARGEST - *other, LARGEST, *other + LARGEST - *row]
                .map(|at| &queen[at..at + LARGEST]);
            for (column, chance) in squares.iter_mut().enumerate() {
                *chance *= (1.0 - left[column] - above[column] - right[column]).max(0.0);
            }
        }
        rest = below;
    }
    // That overrates each open row about twofold, and a rim with a corner queen has one more.
    nodes / f64::from(1_u32 << board.queens_to_place())
}
