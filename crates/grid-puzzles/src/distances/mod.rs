//! Breadth-first search for the tables that the tiles and the cube use as estimates.
//!
//! A [`Space`] is laid out in rows and columns, so that a move takes a whole row to one other row
//! and only shuffles its columns. The goal is the first column of some row. A [`sweep`] visits all
//! of a space, and a [`Ball`] recognizes the few states that are near its goal.

mod ball;
mod filter;
pub mod orders;
mod sweep;

pub use ball::Ball;
use filter::Filter;
pub use sweep::sweep;

/// States in a rectangle, joined by moves that can all be taken back.
pub trait Space {
    fn rows(&self) -> usize;

    fn columns(&self) -> usize;

    /// For each move, the row that it leads to, and the column that each column becomes, or `None`
    /// if they all stay.
    fn links(&self, row: usize) -> impl Iterator<Item = (usize, Option<impl Fn(usize) -> usize>)>;

    /// The row and the column after each move.
    #[inline]
    fn neighbors(&self, (row, column): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        self.links(row).map(move |(row, shuffle)| (row, shuffle.map_or(column, |it| it(column))))
    }
}

#[cfg(test)]
mod tests {
    use search_core::Budget;
    use search_core::Limits;
    use search_core::internal::bits;

    use super::{Ball, Space, sweep};

    /// A torus, on which distances are known in closed form.
    struct Torus(usize, usize);

    impl Torus {
        fn distances(&self) -> impl Iterator<Item = ((usize, usize), usize)> {
            let &Self(rows, columns) = self;
            let states = (0..rows * columns).map(move |it| (it / columns, it % columns));
            states.map(move |it| (it, it.0.min(rows - it.0) + it.1.min(columns - it.1)))
        }
    }

    impl Space for Torus {
        fn rows(&self) -> usize {
            self.0
        }

        fn columns(&self) -> usize {
            self.1
        }

        fn links(
            &self,
            row: usize,
        ) -> impl Iterator<Item = (usize, Option<impl Fn(usize) -> usize>)> {
            let &Self(rows, columns) = self;
            [(1, 0), (rows - 1, 0), (0, 1), (0, columns - 1)].into_iter().map(
                move |(down, right)| {
                    let shuffle = move |column| (column + right) % columns;
                    ((row + down) % rows, (right > 0).then_some(shuffle))
                },
            )
        }
    }

    #[test]
    fn a_sweep_visits_each_state_once_at_its_distance() {
        let (torus, budget, mut visits) = (Torus(7, 631), Budget::new(&Limits::new()), Vec::new());
        let visit = |distance, row, word: usize, columns: u64| {
            visits.extend(bits::ones(columns).map(|bit| ((row, 64 * word + bit), distance)));
        };
        sweep(&torus, 0, &mut budget.meter().unwrap(), visit).unwrap();
        visits.sort_unstable();
        assert_eq!(visits, Vec::from_iter(torus.distances()));
    }

    #[test]
    fn a_ball_has_all_that_is_near_and_little_else() {
        let torus = Torus(61, 131);
        for radius in [1, 2, 25] {
            let ball = Ball::new(&torus, radius);
            assert!(ball.within(radius + 1).is_none());
            for moves in 0..=radius {
                let has = ball.within(moves).unwrap();
                assert!(torus.distances().all(|(state, distance)| distance > moves || has(state)));
                let mistakes = torus.distances().filter(|&(it, away)| away > moves && has(it));
                assert!(mistakes.count() < 61 * 131 / 50);
            }
        }
    }
}
