//! Shortest paths against the `pathfinding` crate, on the same puzzles and the same estimates.
//!
//! Both get the same closures, which allocate nothing. Only IDA* is also run as this crate means it
//! to be: in place, with an estimate that is updated, and against hand-written recursion.

use benches::{Race, data, is_selected};
use search_core::internal::Random;
use search_core::path::{self, Heuristic, Search};
use search_core::{Inverse, State, Undo};

/// Korf's instances that the peer's A* solves in a fraction of a second each.
const INSTANCES: [usize; 10] = [12, 19, 31, 42, 48, 55, 73, 79, 85, 94];

/// Sliding tiles on a board of `N` cells, toward the blank first and then the tiles in order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Board<const N: usize> {
    tiles: [u8; N],
    blank: u8,
}

/// The blank's cell before and after.
#[derive(Clone, Copy, PartialEq)]
struct Slide(u8, u8);

impl<const N: usize> Board<N> {
    const SIDE: u8 = N.isqrt() as u8;

    fn new(tiles: [u8; N]) -> Self {
        Self { tiles, blank: tiles.iter().position(|&tile| tile == 0).unwrap() as u8 }
    }

    fn slides(&self) -> impl Iterator<Item = Slide> + use<N> {
        let (blank, side) = (self.blank, Self::SIDE);
        let (row, column) = (blank / side, blank % side);
        let cells = [blank.wrapping_sub(side), blank.wrapping_sub(1), blank + 1, blank + side];
        let is_open = [row > 0, column > 0, column < side - 1, row < side - 1];
        (0..4).filter(move |&way| is_open[way]).map(move |way| Slide(blank, cells[way]))
    }

    fn successors(&self) -> impl Iterator<Item = Self> + use<N> {
        let board = *self;
        self.slides().map(move |slide| {
            let mut next = board;
            next.apply(&slide);
            next
        })
    }

    fn steps(&self) -> impl Iterator<Item = (Self, u32)> + use<N> {
        self.successors().map(|next| (next, 1))
    }

    fn distance(tile: u8, cell: u8) -> u32 {
        let side = Self::SIDE;
        u32::from((tile / side).abs_diff(cell / side) + (tile % side).abs_diff(cell % side))
    }

    fn manhattan(&self) -> u32 {
        let tiles = self.tiles.iter().zip(0..).filter(|&(&tile, _)| tile != 0);
        tiles.map(|(&tile, cell)| Self::distance(tile, cell)).sum()
    }
}

impl<const N: usize> State for Board<N> {
    type Choice = Slide;

    fn apply(&mut self, &Slide(from, to): &Slide) {
        self.tiles.swap(from.into(), to.into());
        self.blank = to;
    }

    fn is_solution(&self) -> bool {
        self.tiles == std::array::from_fn(|cell| cell as u8)
    }
}

impl<const N: usize> Undo for Board<N> {
    fn undo(&mut self, slide: &Slide) {
        self.apply(&self.inverse(slide));
    }
}

impl<const N: usize> Inverse for Board<N> {
    fn inverse(&self, &Slide(from, to): &Slide) -> Slide {
        Slide(to, from)
    }
}

type Fifteen = Board<16>;

struct Manhattan;

impl Heuristic<Fifteen, Slide, u32> for Manhattan {
    fn estimate(&mut self, board: &Fifteen) -> u32 {
        board.manhattan()
    }

    fn update(&mut self, before: u32, &Slide(from, to): &Slide, board: &Fifteen) -> u32 {
        let tile = board.tiles[usize::from(from)];
        before + Fifteen::distance(tile, from) - Fifteen::distance(tile, to)
    }
}

/// One pass of IDA* that has `slack` moves left. It finds the goal, or the least excess.
fn recursion(board: &mut Fifteen, estimate: u32, slack: u32, back: Option<Slide>) -> Option<u32> {
    if board.is_solution() {
        return None;
    }
    let mut least = u32::MAX;
    for slide in board.slides().filter(|&slide| Some(slide) != back) {
        board.apply(&slide);
        let estimate = Manhattan.update(estimate, &slide, board);
        least = least.min(match estimate.checked_sub(slack) {
            Some(excess) => excess + 1,
            None => recursion(board, estimate, slack - 1, Some(board.inverse(&slide)))?,
        });
        board.undo(&slide);
    }
    Some(least)
}

fn by_hand(mut board: Fifteen) -> u32 {
    let (estimate, mut bound) = (board.manhattan(), board.manhattan());
    while let Some(excess) = recursion(&mut board, estimate, bound, None) {
        bound += excess;
    }
    bound
}

fn korf() -> Vec<Fifteen> {
    let text = data("tiles/korf100.tsv");
    let board = |number| {
        let tiles = text.lines().nth(number).unwrap().split('\t').nth(1).unwrap();
        let tiles = Vec::from_iter(tiles.split(' ').map(|tile| tile.parse().unwrap()));
        Board::new(tiles.try_into().unwrap())
    };
    INSTANCES.map(board).into()
}

/// A way to get the cost of a shortest path.
type Rival<'a, T> = (&'static str, &'a dyn Fn(&T) -> u32);

/// Races the rivals over all inputs, and then prints the most memory that each needs for one.
fn compare<T>(
    title: &str,
    rounds: usize,
    inputs: impl FnOnce() -> Vec<T>,
    rivals: &[Rival<'_, T>],
) {
    if !is_selected(title) {
        return;
    }
    let inputs = &inputs();
    let mut race = Race::new(title, rounds);
    for &(name, solve) in rivals {
        race = race.rival(name, move || Vec::from_iter(inputs.iter().map(solve)));
    }
    race.run();
    let peak = |solve: &dyn Fn(&T) -> u32| {
        allocation_counter::measure(|| inputs.iter().for_each(|input| _ = solve(input))).bytes_max
    };
    let peaks = Vec::from_iter(rivals.iter().map(|&(_, solve)| peak(solve) as f64));
    for ((name, _), bytes) in rivals.iter().zip(&peaks) {
        println!("  {name:<36}{:>12.3} MB{:>10.2} of the memory", bytes / 1e6, bytes / peaks[0]);
    }
}

fn idastar() {
    compare(
        "IDA*, ten 15-puzzles",
        3,
        korf,
        &[
            #[cfg(feature = "peers")]
            ("pathfinding", &|start| {
                pathfinding::prelude::idastar(
                    start,
                    Board::steps,
                    Board::manhattan,
                    Board::is_solution,
                )
                .unwrap()
                .1
            }),
            ("path::idastar", &|&start| {
                path::idastar(start, Board::steps, Board::manhattan, Board::is_solution)
                    .unwrap()
                    .cost()
            }),
            ("in place", &|&start| {
                let search = Search::new(start, Board::slides).idastar_with(Manhattan);
                search.skip_inverses().solve().unwrap().cost()
            }),
            ("hand-written recursion", &|&start| by_hand(start)),
        ],
    );
}

fn astar() {
    compare(
        "A*, ten 15-puzzles",
        3,
        korf,
        &[
            #[cfg(feature = "peers")]
            ("pathfinding", &|start| {
                pathfinding::prelude::astar(
                    start,
                    Board::steps,
                    Board::manhattan,
                    Board::is_solution,
                )
                .unwrap()
                .1
            }),
            ("path::astar", &|&start| {
                path::astar(start, Board::steps, Board::manhattan, Board::is_solution)
                    .unwrap()
                    .cost()
            }),
        ],
    );
    compare(
        "A*, a maze of a million cells",
        9,
        || vec![Maze::new()],
        &[
            #[cfg(feature = "peers")]
            ("pathfinding", &|maze: &Maze| {
                pathfinding::prelude::astar(
                    &(1, 1),
                    |at| maze.steps(*at),
                    Maze::estimate,
                    |&at| at == EXIT,
                )
                .unwrap()
                .1
            }),
            ("path::astar", &|maze: &Maze| {
                path::astar((1, 1), |at| maze.steps(*at), Maze::estimate, |&at| at == EXIT)
                    .unwrap()
                    .cost()
            }),
            ("with numbered cells", &|maze: &Maze| {
                let search = Search::weighted((1, 1), |at| maze.steps(*at), |&at| at == EXIT);
                search
                    .numbered(1002 * 1002, Maze::number)
                    .astar(Maze::estimate)
                    .solve()
                    .unwrap()
                    .cost()
            }),
        ],
    );
}

fn bfs() {
    let hardest =
        || vec![Board::new([8, 0, 6, 5, 4, 7, 2, 3, 1]), Board::new([8, 7, 6, 0, 4, 1, 2, 5, 3])];
    compare(
        "breadth-first, the two hardest 8-puzzles",
        9,
        hardest,
        &[
            #[cfg(feature = "peers")]
            ("pathfinding", &|start| {
                pathfinding::prelude::bfs(start, Board::successors, Board::is_solution)
                    .unwrap()
                    .len() as u32
                    - 1
            }),
            ("path::bfs", &|&start| {
                path::bfs(start, Board::successors, Board::is_solution).unwrap().cost()
            }),
        ],
    );
    compare(
        "breadth-first, a maze of a million cells",
        9,
        || vec![Maze::new()],
        &[
            #[cfg(feature = "peers")]
            ("pathfinding", &|maze: &Maze| {
                pathfinding::prelude::bfs(&(1, 1), |at| maze.neighbors(*at), |&at| at == EXIT)
                    .unwrap()
                    .len() as u32
                    - 1
            }),
            ("path::bfs", &|maze: &Maze| {
                path::bfs((1, 1), |at| maze.neighbors(*at), |&at| at == EXIT).unwrap().cost()
            }),
            ("with numbered cells", &|maze: &Maze| {
                let search = Search::from_fn((1, 1), |at| maze.neighbors(*at), |&at| at == EXIT);
                search.numbered(1002 * 1002, Maze::number).bfs().solve().unwrap().cost()
            }),
        ],
    );
}

type Cell = (usize, usize);

const EXIT: Cell = (1000, 1000);

/// The cost of entering each cell, from 1 to 9, or 0 for the border and a tenth of the rest.
struct Maze(Vec<[u8; 1002]>);

impl Maze {
    fn new() -> Self {
        let (mut random, mut rows) = (Random::new(1), vec![[0; 1002]; 1002]);
        for row in &mut rows[1..=1000] {
            row[1..=1000].fill_with(|| random.index(10) as u8);
        }
        rows[EXIT.0][EXIT.1] = 1;
        Self(rows)
    }

    fn neighbors(&self, (row, column): Cell) -> impl Iterator<Item = Cell> {
        let around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
        around.into_iter().filter(|&(row, column)| self.0[row][column] != 0)
    }

    fn steps(&self, cell: Cell) -> impl Iterator<Item = (Cell, u32)> {
        self.neighbors(cell).map(|(row, column)| ((row, column), self.0[row][column].into()))
    }

    fn number(&(row, column): &Cell) -> usize {
        1002 * row + column
    }

    fn estimate(&(row, column): &Cell) -> u32 {
        (EXIT.0 - row + EXIT.1 - column) as u32
    }
}

fn main() {
    idastar();
    astar();
    bfs();
}
