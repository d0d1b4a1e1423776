//! Knight's tours, against brute force and published counts.

use std::collections::HashSet;
use std::time::Duration;

use grid_puzzles::Cell;
use grid_puzzles::knight::{
    Flaw, Model, ParseErrorKind, Puzzle, PuzzleError, Reason, Solver, Tour, Warnsdorff,
};
use quickcheck::{Gen, QuickCheck};
use search_core::{Backtrack, Integer, Limits, Stopped, Unsolved};

fn board(rows: usize, columns: usize) -> Puzzle {
    Puzzle::new(rows, columns).unwrap()
}

fn from(rows: usize, columns: usize, start: impl Into<Cell>) -> Puzzle {
    board(rows, columns).with_start(start).unwrap()
}

fn squares(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows * columns).map(move |index| (index / columns, index % columns))
}

/// The open tours from a square, and how many of them are closed.
fn brute_force(rows: usize, columns: usize, start: (usize, usize)) -> [u64; 2] {
    fn extend(moves: &[u64], first: usize, last: usize, free: u64) -> [u64; 2] {
        if free == 0 {
            return [1, moves[last] >> first & 1];
        }
        search_core::internal::bits::ones(moves[last] & free)
            .map(|next| extend(moves, first, next, free ^ 1 << next))
            .fold([0, 0], |sum, more| [sum[0] + more[0], sum[1] + more[1]])
    }
    let moves = Vec::from_iter(squares(rows, columns).map(|(row, column)| {
        let is_move = |(r, c): (usize, usize)| r.abs_diff(row) * c.abs_diff(column) == 2;
        squares(rows, columns).zip(0..).map(|(to, bit)| u64::from(is_move(to)) << bit).sum()
    }));
    let first = start.0 * columns + start.1;
    extend(&moves, first, first, ((1 << (rows * columns)) - 1) ^ 1 << first)
}

/// Whether there is a tour. It must be right, and take hardly any search.
fn is_toured(puzzle: &Puzzle) -> bool {
    let nodes = 2 * puzzle.rows() * puzzle.columns() + 30_000;
    match Solver::new().limits(Limits::new().nodes(nodes as u64)).solve(puzzle) {
        Ok(tour) => assert_eq!(tour.verify_for(puzzle), Ok(()), "{puzzle:?}"),
        Err(Unsolved::Impossible(_)) => return false,
        Err(why) => panic!("{puzzle:?}: {why}"),
    }
    true
}

/// The rule for open tours of boards of more than 24 squares.
fn can_start(rows: usize, columns: usize, (row, column): (usize, usize)) -> bool {
    let is_inner = |lines, line| lines == 4 && (line == 1 || line == 2);
    ((rows * columns).is_multiple_of(2) || (row + column).is_multiple_of(2))
        && !is_inner(rows, row)
        && !is_inner(columns, column)
}

#[test]
fn small_boards_agree_with_brute_force_from_every_square() {
    for (short, long) in squares(6, 10).filter(|&(a, b)| 0 < a && a <= b && a * b <= 27) {
        let mut total = 0;
        for (row, column) in squares(short, long) {
            let [open, closed] = brute_force(short, long, (row, column));
            total += open;
            for puzzle in [from(short, long, (row, column)), from(long, short, (column, row))] {
                assert_eq!(is_toured(&puzzle), open > 0, "{puzzle:?}");
                assert_eq!(puzzle.count().unwrap(), open, "{puzzle:?}");
                assert_eq!(is_toured(&puzzle.closed(true)), closed > 0);
            }
        }
        for puzzle in [board(short, long), board(long, short)] {
            assert_eq!(puzzle.count().unwrap(), total, "{puzzle:?}");
            assert_eq!(is_toured(&puzzle), total > 0, "{puzzle:?}");
        }
    }
}

/// A larger board only repeats the blocks of one of these, so this covers every search there is.
#[test]
fn every_start_of_every_board_up_to_19_by_19_is_settled_quickly() {
    for (rows, columns) in squares(20, 20).filter(|&(a, b)| a.min(b) > 2 && a * b > 24) {
        assert!(is_toured(&board(rows, columns)));
        // Where there are closed tours, the start only picks which block is the core.
        let has_closed_tour = is_toured(&board(rows, columns).closed(true));
        for start in squares(rows, columns).step_by(if has_closed_tour { 53 } else { 1 }) {
            let puzzle = from(rows, columns, start);
            assert_eq!(is_toured(&puzzle), can_start(rows, columns, start), "{puzzle:?}");
        }
    }
}

#[test]
fn closed_tours_exist_as_schwenk_says() {
    for (rows, columns) in squares(27, 27).filter(|&(a, b)| a * b > 0) {
        let (short, long) = (rows.min(columns), rows.max(columns));
        let is_excluded = short * long % 2 == 1
            || [1, 2, 4].contains(&short)
            || short == 3 && [4, 6, 8].contains(&long);
        let puzzle = from(rows, columns, (rows / 2, columns * 2 / 3)).closed(true);
        assert_eq!(is_toured(&puzzle), !is_excluded, "{puzzle:?}");
    }
}

#[test]
fn long_and_large_boards_are_toured_from_anywhere() {
    fn holds(breadth: u16, length: u16, row: u16, column: u16, is_turned: bool) -> bool {
        let widest = if breadth.is_multiple_of(4) { 120 } else { 5 };
        let (short, long) = (3 + usize::from(breadth / 4) % widest, 9 + usize::from(length) % 992);
        let (rows, columns) = if is_turned { (long, short) } else { (short, long) };
        let start = (usize::from(row) % rows, usize::from(column) % columns);
        is_toured(&from(rows, columns, start)) == can_start(rows, columns, start)
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 7)).tests(600);
    check.quickcheck(holds as fn(_, _, _, _, _) -> _);

    assert!(is_toured(&from(1000, 1000, (617, 3)).closed(true)));
    assert!(is_toured(&from(999, 999, (998, 500))));
}

#[test]
fn each_refusal_has_its_reason() {
    let cases = [
        (board(2, 1000), Reason::TooNarrow),
        (board(1, 1).closed(true), Reason::OddSquares),
        (board(999, 5).closed(true), Reason::OddSquares),
        (board(1000, 4).closed(true), Reason::FourLines),
        (board(8, 3).closed(true), Reason::ThreeShortLines),
        (from(7, 999, (3, 4)), Reason::WrongColor(Cell::new(3, 4))),
        (from(999, 4, (0, 2)), Reason::InnerLine(Cell::new(0, 2))),
        (board(3, 5), Reason::Exhausted),
        (board(3, 6), Reason::Exhausted),
        (board(4, 4), Reason::Exhausted),
        (from(3, 7, (1, 3)), Reason::Exhausted),
        (from(3, 8, (1, 2)), Reason::Exhausted),
    ];
    for (puzzle, reason) in cases {
        assert_eq!(puzzle.solve(), Err(Unsolved::Impossible(reason)));
        assert_eq!(puzzle.count(), Ok(Integer::ZERO));
    }
    assert_eq!(board(1, 1).solve().unwrap().to_string(), "1,1");
}

#[test]
fn counts_match_the_published_ones() {
    assert_eq!(board(5, 5).count().unwrap(), 1728);
    assert_eq!(board(6, 6).closed(true).count().unwrap(), 9862);
    assert_eq!(from(6, 6, (4, 1)).closed(true).count().unwrap(), 9862);
    assert_eq!(board(5, 8).closed(true).count().unwrap(), 44_202);
    for (columns, count) in [(10, 16), (12, 176), (14, 1536), (16, 15_424), (18, 147_728)] {
        assert_eq!(board(3, columns).closed(true).count().unwrap(), count);
    }
}

#[test]
fn the_tours_that_are_counted_are_listed() {
    let open = [(1, 1), (2, 5), (3, 3), (3, 4), (4, 4), (4, 5), (7, 3), (5, 5)];
    let open = open.map(|(rows, columns)| board(rows, columns));
    let closed = [board(3, 12), from(6, 5, (3, 2)), board(3, 8)].map(|it| it.closed(true));
    for puzzle in open.into_iter().chain(closed).chain([from(5, 5, (2, 2)), from(3, 8, (1, 2))]) {
        let tours = Vec::from_iter(puzzle.solutions().map(Result::unwrap));
        assert!(tours.iter().all(|tour| tour.verify_for(&puzzle).is_ok()));
        // A cycle and its reverse have the same squares after the start, backward.
        let key = |tour: &Tour| {
            let (first, rest) = (tour.squares().next(), tour.squares().skip(1));
            let [forth, back] = [Vec::from_iter(rest.clone()), Vec::from_iter(rest.rev())];
            (first, if puzzle.is_closed() { forth.min(back) } else { forth })
        };
        assert_eq!(HashSet::<_>::from_iter(tours.iter().map(key)).len(), tours.len());
        assert_eq!(puzzle.count().unwrap(), tours.len(), "{puzzle:?}");
    }
}

#[test]
fn large_boards_list_their_first_tours_with_little_search() {
    let solver = Solver::new().limits(Limits::new().nodes(200_000));
    for puzzle in [board(60, 60).closed(true), from(61, 61, (30, 2)), board(3, 999), board(500, 4)]
    {
        let tours = HashSet::<_>::from_iter(solver.solutions(&puzzle).take(10).map(Result::unwrap));
        assert!(tours.len() == 10 && tours.iter().all(|tour| tour.verify_for(&puzzle).is_ok()));
    }
    assert_eq!(solver.solutions(&board(10_000, 10_000)).next(), Some(Err(Stopped::Memory)));
}

#[test]
fn counts_past_64_bits_add_up() {
    let total = board(3, 45).count().unwrap();
    assert!(total > u64::MAX);
    // By symmetry, a quarter of the starts stand for all.
    let weight = |is_middle| if is_middle { 1 } else { 2 };
    let by_start = squares(2, 23).map(|(row, column)| {
        from(3, 45, (row, column)).count().unwrap() * weight(row == 1) * weight(column == 22)
    });
    assert_eq!(by_start.sum::<Integer>(), total);
}

#[test]
fn the_model_keeps_the_laws_and_finds_the_same_tours() {
    for puzzle in [from(5, 4, (2, 0)), from(3, 7, (1, 1)), board(3, 10).closed(true)] {
        let mut ruled = Backtrack::new_with(Model::new(&puzzle), Warnsdorff);
        ruled.check_laws(500).unwrap();
        let count = puzzle.count().unwrap() * if puzzle.is_closed() { 2 } else { 1 };
        assert_eq!(ruled.count().unwrap(), count);
        assert_eq!(Backtrack::new(Model::new(&puzzle), Model::moves).count().unwrap(), count);
        let tour = Tour::new(ruled.solve().unwrap().path().to_vec()).unwrap();
        assert_eq!(tour.verify_for(&puzzle), Ok(()));
    }
    let mut search = Backtrack::new_with(Model::new(&board(100, 100)), Warnsdorff);
    assert!(search.solve().is_ok() && search.stats().nodes() == 9999);
    assert_eq!(Model::new(&board(8, 8)).exits((usize::MAX, 1)).count(), 0);
}

#[test]
fn wrong_tours_are_refused() {
    let flaws = [
        ("1,1\n2,2\n3,4", 2, Flaw::NoMove(Cell::new(0, 0), Cell::new(1, 1))),
        ("1,1\n2,3\n1,1\n2,3", 3, Flaw::Repeated(Cell::new(0, 0))),
        ("1,1 2,3", 1, Flaw::Missed(Cell::new(0, 1))),
        ("", 1, Flaw::Missed(Cell::new(0, 0))),
    ];
    let error = |text: &str| text.parse::<Tour>().map_err(|it| (it.line(), it.kind().clone()));
    for (text, line, flaw) in flaws {
        assert_eq!(error(text), Err((line, ParseErrorKind::Tour(flaw))));
    }
    for word in ["0", "-2", "b3"] {
        assert_eq!(error(&format!("1,1\r{word},3")), Err((2, ParseErrorKind::Word(word.into()))));
    }
    assert_eq!(error("1,1 2"), Err((1, ParseErrorKind::NoColumn)));
    assert!(matches!(Tour::new([(usize::MAX, usize::MAX)]), Err(Flaw::TooLarge(_))));

    let tour = board(5, 5).solve().unwrap();
    assert_eq!(tour.verify_for(&board(5, 6)), Err(Flaw::OtherSize));
    assert_eq!(tour.verify_for(&from(5, 5, (2, 2))), Err(Flaw::OtherStart));
    assert_eq!(tour.verify_for(&board(5, 5).closed(true)), Err(Flaw::NotClosed));
}

#[test]
fn tours_read_back() {
    let tour = board(7, 12).solve().unwrap();
    let saved =
        format!("\u{feff}{}\r\n\r\n", tour.to_string().replace(' ', "\r\n").replace(',', ";"));
    assert_eq!(tour.to_string().parse(), Ok(tour.clone()));
    assert_eq!(saved.parse(), Ok(tour.clone()));
    #[cfg(feature = "serde")]
    {
        let stored = serde_json::to_string(&tour).unwrap();
        assert_eq!(serde_json::from_str::<Tour>(&stored).unwrap(), tour);
        assert!(serde_json::from_str::<Tour>("[[0,0],[1,2]]").is_err());

        let puzzles = [from(6, 5, (5, 1)).closed(true), board(3, 4)];
        let stored = concat!(
            r#"[{"rows":6,"columns":5,"closed":true,"start":[5,1]},"#,
            r#"{"rows":3,"columns":4,"closed":false,"start":null}]"#
        );
        assert_eq!(serde_json::to_string(&puzzles).unwrap(), stored);
        assert_eq!(serde_json::from_str::<[Puzzle; 2]>(stored).unwrap(), puzzles);
        for (right, wrong) in [("[5,1]", "[1,5]"), (":3", ":0"), ("start", "from")] {
            assert!(serde_json::from_str::<[Puzzle; 2]>(&stored.replace(right, wrong)).is_err());
        }
    }
}

#[test]
fn sizes_and_limits_are_obeyed() {
    assert_eq!(Puzzle::new(0, 8), Err(PuzzleError::Empty));
    assert!(matches!(Puzzle::new(usize::MAX, 2), Err(PuzzleError::TooLarge(_))));
    assert_eq!(board(8, 8).with_start((8, 0)), Err(PuzzleError::OffBoard(Cell::new(8, 0))));
    assert!(matches!(board(9, 9).count(), Err(Stopped::TooLarge(_))));

    for (limits, why) in [
        (Limits::new().nodes(50_000), Stopped::Nodes),
        (Limits::new().memory(1 << 20), Stopped::Memory),
        (Limits::new().time(Duration::from_millis(5)), Stopped::Time),
    ] {
        let mut solver = Solver::new().limits(limits);
        assert_eq!(solver.solve(&board(10_000, 10_000)), Err(why.into()));
        assert_eq!(solver.count(&board(8, 8)), Err(why));
    }
}
