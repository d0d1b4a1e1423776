//! All tilings of 6×10 by the pentominoes, through the general exact cover API.

use std::collections::BTreeSet;

use benches::{Race, two_threads};
use grid_puzzles::polyomino::Region;
use search_core::cover::{Problem, Solver};

const ITEMS: usize = 60 + 12;

/// Each way to lay each piece, as five squares and the piece's own item.
fn options() -> Vec<Vec<usize>> {
    let mut options = BTreeSet::new();
    for (piece, shape) in Region::pentominoes().iter().enumerate() {
        let mut cells = Vec::<(usize, usize)>::from_iter(shape.cells().iter().map(|&it| it.into()));
        for step in 0..8 {
            // Transposing and mirroring in turn goes through all eight symmetries.
            let last = cells.iter().map(|cell| cell.1).max().unwrap();
            cells = cells
                .iter()
                .map(
                    |&(row, column)| {
                        if step % 2 == 0 { (column, row) } else { (row, last - column) }
                    },
                )
                .collect();
            cells.sort_unstable();
            for (top, left) in (0..60).map(|square| (square / 10, square % 10)) {
                if cells.iter().all(|(row, column)| top + row < 6 && left + column < 10) {
                    let squares =
                        cells.iter().map(|(row, column)| 10 * (top + row) + left + column);
                    options.insert(squares.chain([60 + piece]).collect());
                }
            }
        }
    }
    options.into_iter().collect()
}

#[cfg(feature = "peers")]
struct ForPeer(Vec<Vec<usize>>, Vec<usize>);

#[cfg(feature = "peers")]
impl dancing_links::ExactCover for ForPeer {
    type Possibility = Vec<usize>;
    type Constraint = usize;

    fn satisfies(&self, option: &Vec<usize>, item: &usize) -> bool {
        option.contains(item)
    }
    fn is_optional(&self, _: &usize) -> bool {
        false
    }
    fn possibilities(&self) -> &[Vec<usize>] {
        &self.0
    }
    fn constraints(&self) -> &[usize] {
        &self.1
    }
}

fn problem() -> Problem<usize, ()> {
    let mut problem = Problem::new(0..ITEMS).unwrap();
    options().into_iter().try_for_each(|items| problem.add((), items)).unwrap();
    problem
}

fn main() {
    let (pool, race) = (two_threads(), Race::new("6×10 pentomino tilings", 3));
    #[cfg(feature = "peers")]
    let race = race.rival("the dancing-links crate", || {
        dancing_links::Solver::new(&ForPeer(options(), (0..ITEMS).collect())).count()
    });
    race.rival("cover::Problem::solutions", || problem().solutions().flatten().count())
        .rival("counted on two threads", || {
            pool.install(|| Solver::new().parallel(true).count(&problem()))
                .unwrap()
                .try_into()
                .unwrap()
        })
        .run();
}
