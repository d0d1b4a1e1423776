//! Queens, against brute force and published counts.

use std::collections::BTreeSet;

use grid_puzzles::queens::{self, Flaw, Model, ParseErrorKind, Placement, Puzzle, Reason, Solver};
use grid_puzzles::{Backend, Cell};
use search_core::backtrack::Event;
use search_core::internal::Random;
use search_core::{Backtrack, Limits, Stopped, Unsolved};

/// OEIS A000170 and A002562.
const ALL: [u32; 15] = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596];
const CLASSES: [u32; 14] = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233];

/// Tries every way to put one queen in each row.
fn brute_force(size: usize) -> BTreeSet<Vec<usize>> {
    let boards = (0..size.pow(size as u32))
        .map(|code| Vec::from_iter((0..size).map(|row| code / size.pow(row as u32) % size)));
    boards.filter(|board| is_peaceful(board)).collect()
}

fn is_peaceful(board: &[usize]) -> bool {
    (0..board.len())
        .all(|a| (0..a).all(|b| board[a] != board[b] && board[a].abs_diff(board[b]) != a - b))
}

#[test]
fn counts_match_the_published_ones() {
    for backend in Backend::available() {
        for (size, count) in ALL.into_iter().enumerate() {
            assert_eq!(Solver::new().backend(backend).count(size), Ok(count.into()), "{backend:?}");
        }
    }
    for (size, count) in CLASSES.into_iter().enumerate() {
        assert_eq!(queens::count_up_to_symmetry(size), Ok(count.into()));
    }
    #[cfg(feature = "rayon")]
    assert_eq!(Solver::new().parallel(true).count(13), Ok(ALL[13].into()));
}

#[test]
fn enumeration_agrees_with_brute_force() {
    for size in 0..=7 {
        let columns = |it: Result<Placement, _>| it.unwrap().queens().map(Cell::column).collect();
        let mut listed = Vec::<Vec<_>>::from_iter(queens::solutions(size).map(columns));
        listed.sort();
        assert_eq!(listed, Vec::from_iter(brute_force(size)));
    }
}

#[test]
fn every_size_but_two_and_three_is_placed() {
    for size in (0..200).chain(50_000..50_006) {
        match queens::solve(size) {
            Ok(placement) => assert_eq!((placement.size(), placement.verify()), (size, Ok(()))),
            Err(why) => {
                assert!((2..=3).contains(&size) && why == Unsolved::Impossible(Reason::Exhausted));
            }
        }
    }
}

#[test]
fn verify_agrees_with_comparing_pairs() {
    for code in 0..5_usize.pow(5) {
        let board = [1, 5, 25, 125, 625].map(|unit| code / unit % 5);
        assert_eq!(Placement::new(board).is_ok(), is_peaceful(&board));
    }
    assert_eq!(Placement::new([0, 2, 1]), Err(Flaw::Attack(Cell::new(1, 2), Cell::new(2, 1))));
    for (text, message) in [
        ("2 4\n5 1\n", "line 2: the queen of row 3 is in none of the board's columns"),
        ("# four\r2 4 1 0", "line 2: `0` is no column, counted from 1"),
        (
            "1\n2\n3",
            "line 2: the queens at row 1, column 1 and at row 2, column 2 attack each other",
        ),
    ] {
        assert_eq!(text.parse::<Placement>().unwrap_err().to_string(), message);
    }
}

#[test]
fn the_plain_model_takes_the_textbook_steps() {
    let plain = |size| Backtrack::new(Model::new(size), Model::columns).filter(Model::is_free);
    let mut undos = 0;
    let mut search = plain(4).observe(|event| undos += u32::from(matches!(event, Event::Undo(..))));
    assert_eq!(search.solve().unwrap().placed(), [1, 3, 0, 2]);
    assert_eq!(search.stats().nodes(), 8);
    drop(search);
    assert_eq!(undos, 4);

    let mut search = plain(8);
    assert_eq!((search.count(), search.stats().nodes()), (Ok(92.into()), 2056));
    search.check_laws(1000).unwrap();
}

#[test]
fn large_sizes_are_stopped_or_refused() {
    for backend in Backend::available() {
        let mut solver = Solver::new().backend(backend).limits(Limits::new().nodes(1_000_000));
        assert_eq!(solver.count(32), Err(Stopped::Nodes));
    }
    assert!(matches!(queens::count(33), Err(Stopped::TooLarge(_))));
    assert!(matches!(queens::solve(usize::MAX), Err(Unsolved::Stopped(Stopped::TooLarge(_)))));
}

#[test]
fn completions_agree_with_brute_force() {
    let all = Vec::from_iter((0..=7).map(brute_force));
    let mut random = Random::new(1);
    for size in (1..=7).cycle().take(700) {
        let mut squares = |most| {
            Vec::from_iter(
                (0..random.index(most)).map(|_| (random.index(size), random.index(size))),
            )
        };
        let (given, blocked) = (squares(3), squares(2 * size));
        let puzzle = Puzzle::new(size)
            .unwrap()
            .with_queens(given.clone())
            .unwrap()
            .with_blocked(blocked.clone())
            .unwrap();
        let fits = |board: &&Vec<usize>| {
            given.iter().all(|it| board[it.0] == it.1)
                && blocked.iter().all(|it| board[it.0] != it.1)
        };
        let truth = Vec::from_iter(
            all[size].iter().filter(fits).map(|it| Placement::new(it.clone()).unwrap()),
        );
        let mut listed = Vec::from_iter(puzzle.solutions().map(Result::unwrap));
        listed.sort();
        assert_eq!((puzzle.count(), &listed), (Ok(truth.len().into()), &truth));
        assert_eq!(puzzle.solve().is_ok_and(|it| truth.contains(&it)), !truth.is_empty());
        let passing = all[size]
            .iter()
            .filter(|it| Placement::new((*it).clone()).unwrap().verify_for(&puzzle).is_ok());
        assert_eq!(passing.count(), truth.len());
    }
}

#[test]
fn large_boards_are_completed_or_refuted() {
    for (size, every) in [(101, 3), (101, 2), (1009, 2), (50_021, 1000)] {
        // Knight's moves solve a board of prime size.
        let given =
            (0..size).filter(|row| row * row % 97 % every == 0).map(|row| (row, 2 * row % size));
        let puzzle = Puzzle::new(size).unwrap().with_queens(given).unwrap();
        puzzle.solve().unwrap().verify_for(&puzzle).unwrap();
    }
    assert_eq!(BTreeSet::from_iter(queens::solutions(100).take(5).map(Result::unwrap)).len(), 5);

    let empty = Puzzle::new(100).unwrap();
    let why = |puzzle: Result<Puzzle, _>| {
        Solver::new().limits(Limits::new().nodes(1_000_000)).complete(&puzzle.unwrap())
    };
    let fifty_rows_in_49_columns =
        (0..50).flat_map(|row| (49..100).map(move |column| (row, column)));
    assert_eq!(
        why(empty.clone().with_blocked(fifty_rows_in_49_columns)),
        Err(Unsolved::Impossible(Reason::Exhausted))
    );
    let attack = Reason::Attack(Cell::new(0, 0), Cell::new(9, 9));
    assert_eq!(why(empty.with_queens([(0, 0), (9, 9)])), Err(Unsolved::Impossible(attack)));
}

#[test]
fn given_queens_are_read_as_people_write_them() {
    let read = |text: &str| Puzzle::new(8).unwrap().with_queens_from(text.as_bytes());
    for text in [
        "1 2\n8 3",
        "\u{feff}row,column\r\n1,2\r\n\r\n8,3\r\n",
        "(1, 2) # first\n[8; 3]",
        "Column;Row\n2;1\n3;8",
        "Board 7\nid,column,note,row\n1,2,\"a, b\",1\n2,3.0,,8.0",
    ] {
        assert_eq!(read(text).ok(), Puzzle::new(8).unwrap().with_queens([(0, 1), (7, 2)]).ok());
    }
    let error = |text: &str| read(text).map_err(|it| (it.line(), it.kind().clone()));
    for text in ["\n1", "\n1 2 3"] {
        assert_eq!(error(text), Err((2, ParseErrorKind::Square { size: 8 })));
    }
    for (text, cell) in
        [("0 1", "0"), ("1 9", "9"), ("b4", "b4"), ("NaN,4", "NaN"), ("Queen 1 3", "Queen")]
    {
        assert_eq!(
            error(text),
            Err((1, ParseErrorKind::Coordinate { cell: cell.into(), size: 8 }))
        );
    }
    assert_eq!(error("My queens"), Err((1, ParseErrorKind::NoQueens("My queens".into()))));
    assert_eq!(error("file,rank\n1,2"), Err((1, ParseErrorKind::Header("file,rank".into()))));
    let long = format!("1 2{}3", " ".repeat(1 << 16));
    assert_eq!(error(&long), Err((1, ParseErrorKind::LineTooLong)));
}

#[test]
fn limits_strike_while_a_large_board_is_set_up() {
    let puzzle = Puzzle::new(10_000_000).unwrap().with_queens([(1, 2)]).unwrap();
    for (limits, why) in [
        (Limits::new().nodes(1000), Stopped::Nodes),
        (Limits::new().memory(16 << 20), Stopped::Memory),
    ] {
        let mut solver = Solver::new().limits(limits);
        assert_eq!(solver.solve(100_000_000), Err(why.into()));
        assert_eq!(solver.complete(&puzzle), Err(why.into()));
        assert_eq!(solver.count_completions(&puzzle), Err(why));
    }
}

#[test]
fn a_nearly_full_board_takes_memory_for_its_open_squares_only() {
    let full = queens::solve(50_000).unwrap();
    let puzzle = Puzzle::new(full.size()).unwrap().with_queens(full.queens().skip(5)).unwrap();
    let solver = Solver::new().limits(Limits::new().memory(24 * full.size()));
    assert!(solver.completions(&puzzle).any(|it| it.unwrap() == full));
}

#[cfg(feature = "serde")]
#[test]
fn puzzles_are_stored_and_validated() {
    let puzzle = Puzzle::new(8).unwrap().with_queens([(7, 2), (0, 1)]).unwrap();
    let puzzle = puzzle.with_blocked([(3, 4)]).unwrap();
    let stored = r#"{"size":8,"queens":[[0,1],[7,2]],"blocked":[[3,4]]}"#;
    assert_eq!(serde_json::to_string(&puzzle).unwrap(), stored);
    assert_eq!(serde_json::from_str::<Puzzle>(stored).unwrap(), puzzle);
    for (right, wrong) in [("7", "8"), ("4", "9"), ("8", "99999999")] {
        assert!(serde_json::from_str::<Puzzle>(&stored.replace(right, wrong)).is_err());
    }
}
