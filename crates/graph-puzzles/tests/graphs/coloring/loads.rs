//! Sizes, capacities and the three objectives, against every assignment.

use graph_puzzles::LabeledGraph;
use graph_puzzles::coloring::{Coloring, Puzzle, Solver, Uniqueness};
use search_core::Limits;
use search_core::internal::Random;

use crate::{check, labeled, random_graph};

#[test]
fn every_call_agrees_with_brute_force() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (order, palette) = (random.index(7), random.index(4));
        let edges = random_graph(order, 35, random);
        let [sizes, weights] =
            [6, 9].map(|most| Vec::from_iter((0..order).map(|_| random.index(most) as u32)));
        let lists = Vec::from_iter(
            (0..order).map(|_| if random.index(4) == 0 { random.bits() } else { u64::MAX }),
        );
        let common = [4, 6, 9, u64::MAX][random.index(4)];
        let own = Vec::from_iter(
            (0..palette).map(|it| (it, random.index(30) as u64)).filter(|it| it.1 < 7),
        );
        let mut puzzle =
            Puzzle::new(&labeled(order, &edges), palette).unwrap().with_sizes(|&it| sizes[it]);
        puzzle = puzzle.with_capacities(own.clone()).unwrap().with_capacity(common);
        for (vertex, list) in lists.iter().enumerate() {
            puzzle = puzzle
                .without_colors(&vertex, (0..palette).filter(|it| list >> it & 1 == 0))
                .unwrap();
        }

        // The color `palette` stands for none. This gives the highest load, the weight left out and the clashes.
        let costs = |colors: &[usize]| {
            let load = |color| {
                (0..order)
                    .filter(|&it| colors[it] == color)
                    .map(|it| u64::from(sizes[it]))
                    .sum::<u64>()
            };
            let is_allowed = (0..order)
                .all(|it| colors[it] == palette || lists[it] >> colors[it] & 1 == 1)
                && (0..palette).all(|color| load(color) <= common)
                && own.iter().all(|&(color, capacity)| load(color) <= capacity);
            let left_out = (0..order)
                .filter(|&it| colors[it] == palette)
                .map(|it| u64::from(weights[it]))
                .sum();
            let clashes = edges
                .iter()
                .filter(|&&(a, b)| colors[a] == colors[b] && colors[a] < palette)
                .count();
            let (is_full, highest) =
                (!colors.contains(&palette), (0..palette).map(load).max().unwrap_or(0));
            let costs = [
                (is_full && clashes == 0, highest),
                (clashes == 0, left_out),
                (is_full, clashes as u64),
            ];
            costs.map(|(counts, cost)| (is_allowed && counts).then_some(cost))
        };
        let digits = |code: usize| {
            Vec::from_iter((0..order as u32).map(|it| code / (palette + 1).pow(it) % (palette + 1)))
        };
        let all = Vec::from_iter((0..(palette + 1).pow(order as u32)).map(digits));
        let colors = |coloring: &Coloring<usize>| {
            Vec::from_iter((0..order).map(|it| coloring.color(&it).unwrap_or(palette)))
        };

        let mut solver = Solver::new().seed(seed);
        let found = [
            solver.balance(&puzzle),
            solver.least_left_out(&puzzle, |&it| weights[it]),
            solver.fewest_clashes(&puzzle),
        ];
        for (objective, found) in found.into_iter().enumerate() {
            let least = all.iter().filter_map(|it| costs(it)[objective]).min();
            let found = found.ok().map(|it| {
                (Some(it.cost()), Some(it.lower_bound()), costs(&colors(it.coloring()))[objective])
            });
            assert_eq!(found, least.map(|_| (least, least, least)), "{objective}");
        }

        let truth = Vec::from_iter(all.iter().filter(|it| costs(it)[0].is_some()));
        assert_eq!(puzzle.count(), Ok(truth.len().into()));
        assert_eq!(puzzle.to_problem().unwrap().0.count(), Ok(truth.len().into()));
        let coloring =
            |colors: &Vec<usize>| Coloring::from_iter(colors.iter().copied().enumerate());
        assert!(
            all.iter()
                .filter(|it| coloring(it).verify_for(&puzzle).is_ok())
                .eq(truth.iter().copied())
        );
        match puzzle.uniqueness().unwrap() {
            Uniqueness::Unique(only) => assert_eq!(truth, [&colors(&only)]),
            Uniqueness::Multiple(a, b) => {
                assert!(a != b && [a, b].iter().all(|it| truth.contains(&&colors(it))));
            }
            Uniqueness::Unsolvable(_) => assert!(truth.is_empty()),
        }
        let shortest =
            truth.iter().map(|it| it.iter().max().map_or(0, |highest| highest + 1)).min();
        let best = puzzle.minimize().ok().map(|it| (it.palette_size(), it.lower_bound()));
        assert_eq!(best, shortest.zip(shortest));
    }
    check(600, property as fn(u64));
}

#[test]
fn a_planted_timetable_is_matched() {
    // Each student has one exam in each of four of the twelve slots.
    let random = &mut Random::new(1);
    let students = Vec::from_iter(
        (0..600).map(|it| [0, 3, 6, 9].map(|slot| (it + slot) % 12 + 12 * random.index(10))),
    );
    let size = |exam: &usize| students.iter().filter(|it| it.contains(exam)).count() as u32;
    let puzzle = Puzzle::new(&LabeledGraph::from_cliques(students.iter().copied()), 12)
        .unwrap()
        .with_sizes(size);
    let mut solver = Solver::new().limits(Limits::new().nodes(5_000_000));
    let best = solver.balance(&puzzle).unwrap();
    assert!(best.cost() <= 202 && best.lower_bound() == 200);
    assert_eq!(best.coloring().verify_for(&puzzle.with_capacity(202)), Ok(()));
}

#[test]
fn a_huge_palette_costs_nothing() {
    let path = labeled(3, &[(0, 1), (1, 2)]);
    let puzzle =
        Puzzle::new(&path, usize::MAX).unwrap().with_colors([(0, usize::MAX - 1)]).unwrap();
    assert_eq!(Solver::new().balance(&puzzle).unwrap().cost(), 1);
    let puzzle = puzzle.with_capacity(1);
    assert_eq!(puzzle.solve().unwrap().verify_for(&puzzle), Ok(()));
    assert!(
        matches!(puzzle.uniqueness(), Ok(Uniqueness::Multiple(..))) && puzzle.to_problem().is_err()
    );
}
