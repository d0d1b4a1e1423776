//! One `State` in every engine: the 8-puzzle, whose figures are published.

use search_core::path::space::Unweighted;
use search_core::path::{Heuristic, Search};
use search_core::{Inverse, State, Undo, Unsolved};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Board {
    tiles: [u8; 9],
    blank: i8,
}

const GOAL: Board = Board { tiles: [1, 2, 3, 4, 5, 6, 7, 8, 0], blank: 8 };
/// One of the two boards that are farthest from the goal.
const HARDEST: Board = Board { tiles: [8, 6, 7, 2, 5, 4, 3, 0, 1], blank: 7 };
const SLIDES: [i8; 4] = [-3, -1, 1, 3];

impl Board {
    fn allows(&self, slide: i8) -> bool {
        let to = self.blank + slide;
        (0..9).contains(&to) && (slide.abs() == 3 || to / 3 == self.blank / 3)
    }

    fn tile(&self, cell: i8) -> u8 {
        self.tiles[cell.unsigned_abs() as usize]
    }
}

impl State for Board {
    type Choice = i8;

    fn apply(&mut self, slide: &i8) {
        let [from, to] =
            [self.blank, self.blank + slide].map(|cell| usize::try_from(cell).unwrap());
        self.tiles.swap(from, to);
        self.blank += slide;
    }

    fn is_solution(&self) -> bool {
        *self == GOAL
    }
}

impl Undo for Board {
    fn undo(&mut self, slide: &i8) {
        self.apply(&-slide);
    }
}

impl Inverse for Board {
    fn inverse(&self, slide: &i8) -> i8 {
        -slide
    }
}

struct Manhattan;

fn distance(tile: u8, cell: i8) -> u32 {
    let (Some(home), cell) = (tile.checked_sub(1), cell.unsigned_abs()) else { return 0 };
    u32::from((home / 3).abs_diff(cell / 3) + (home % 3).abs_diff(cell % 3))
}

impl Heuristic<Board, i8, u32> for Manhattan {
    fn estimate(&mut self, board: &Board) -> u32 {
        (0..9).map(|cell| distance(board.tile(cell), cell)).sum()
    }

    fn update(&mut self, before: u32, slide: &i8, board: &Board) -> u32 {
        let to = board.blank - slide;
        before + distance(board.tile(to), to) - distance(board.tile(to), board.blank)
    }
}

fn puzzle(start: Board) -> Search<impl Unweighted<State = Board, Move = i8>> {
    Search::new(start, |_| SLIDES).filter(|board, &slide| board.allows(slide))
}

#[test]
fn every_engine_solves_the_hardest_board_in_31_moves() {
    let cloning =
        || Search::cloning(HARDEST, |_| SLIDES).filter(|board, &slide| board.allows(slide));
    for outcome in [
        puzzle(HARDEST).bfs().solve(),
        puzzle(HARDEST).astar_with(Manhattan).solve(),
        puzzle(HARDEST).idastar_with(Manhattan).skip_inverses().solve(),
        puzzle(HARDEST).idastar_with(Manhattan).skip_cycles().solve(),
        cloning().idastar_with(Manhattan).skip_after(|last, next| last + next == 0).solve(),
        cloning().bidirectional(GOAL).solve(),
        cloning().bidirectional(GOAL).assume_reversible().solve(),
    ] {
        let path = outcome.unwrap();
        assert_eq!((path.cost(), path.verify(puzzle(HARDEST))), (31, Ok(())));
    }
}

#[test]
fn half_of_all_boards_lie_within_31_moves() {
    let counts = puzzle(GOAL).bfs().distance_counts().unwrap();
    assert_eq!((counts.len(), counts.iter().sum::<u64>()), (32, 181_440));
    assert_eq!((&counts[..6], counts[24], counts[31]), (&[1, 2, 4, 8, 16, 20][..], 24_047, 2));

    let mut swapped = GOAL;
    swapped.tiles.swap(0, 1);
    let mut search = puzzle(swapped).astar_with(Manhattan);
    assert_eq!((Unsolved::optional(search.solve()), search.state_count()), (Ok(None), 181_440));
}

#[test]
fn the_engines_agree_on_the_number_of_shortest_solutions() {
    let mut search = puzzle(HARDEST).idastar_with(Manhattan).skip_inverses().max_cost(31);
    while search.next_solution().unwrap().is_some() {}
    let count = puzzle(HARDEST).astar_with(Manhattan).all_shortest().count().unwrap();
    assert_eq!(count, search.stats().solutions());
    assert_eq!(puzzle(HARDEST).bfs().all_shortest().count(), Ok(count));
}

#[test]
fn the_way_back_pays_the_forward_price() {
    let search = Search::new(HARDEST, |_| SLIDES).filter(|board, &slide| board.allows(slide)).cost(
        |board, &slide| u32::from(board.tile(board.blank + slide)) * if slide < 0 { 3 } else { 1 },
    );
    let expected = search.clone().astar_with(Manhattan).solve().unwrap().cost();
    assert_eq!(search.clone().bidirectional(GOAL).solve().unwrap().cost(), expected);
    assert_eq!(search.bidirectional(GOAL).assume_reversible().solve().unwrap().cost(), expected);
}

#[test]
fn manhattan_distance_passes_the_checker() {
    assert_eq!(puzzle(GOAL).check_estimate_with(Manhattan), Ok(()));
}

#[test]
fn skipping_inverses_saves_most_nodes() {
    let mut plain = puzzle(HARDEST).idastar_with(Manhattan);
    let mut skipping = puzzle(HARDEST).idastar_with(Manhattan).skip_inverses();
    assert_eq!(plain.solve(), skipping.solve());
    assert!(plain.stats().nodes() > 20 * skipping.stats().nodes());
}
