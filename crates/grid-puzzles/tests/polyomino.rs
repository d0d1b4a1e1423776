//! Tilings, against a recurrence over subsets and published counts.

use std::collections::BTreeSet;

use grid_puzzles::Cell;
use grid_puzzles::polyomino::{Flaw, Puzzle, Reason, Region, Solver, Supply, Tiling};
use search_core::internal::Random;
use search_core::{Limits, Stopped, Unsolved};

fn region(drawing: &str) -> Region {
    drawing.replace('/', "\n").parse().unwrap()
}

fn pentominoes(board: Region) -> Puzzle {
    Puzzle::new(board, Region::pentominoes())
}

#[test]
fn counts_match_the_published_ones() {
    let rectangle = |rows, columns| pentominoes(Region::rectangle(rows, columns).unwrap());
    assert_eq!(rectangle(4, 15).count_up_to_symmetry(), Ok(368.into()));
    assert_eq!([rectangle(20, 3).count(), rectangle(2, 30).count()], [Ok(8.into()), Ok(0.into())]);
    assert_eq!(
        rectangle(5, 5).solve(),
        Err(Unsolved::Impossible(Reason::Area { board: 25, pieces: 60 }))
    );

    let scott =
        pentominoes(Region::rectangle(8, 8).unwrap().without([(3, 3), (3, 4), (4, 3), (4, 4)]));
    assert_eq!(scott.count_up_to_symmetry(), Ok(65.into()));
    let dominoes =
        Puzzle::new(Region::rectangle(4, 4).unwrap(), [region("##")]).supply(Supply::Unlimited);
    assert_eq!(dominoes.count_up_to_symmetry(), Ok(9.into()));
}

#[test]
#[ignore = "takes seconds in release mode"]
fn pentominoes_tile_6_by_10() {
    let puzzle = pentominoes(Region::rectangle(6, 10).unwrap());
    assert_eq!([puzzle.count(), puzzle.count_up_to_symmetry()], [Ok(9356.into()), Ok(2339.into())]);
}

/// The tilings of a set of squares of a board 4 wide, by dominoes and by L-trominoes.
fn brute_force(squares: u32) -> u64 {
    let shapes =
        [(0b11, 2), (0b1_0001, 1), (0b1_0011, 2), (0b10_0011, 2), (0b11_0001, 2), (0b11_0010, 2)];
    let laid = shapes.into_iter().flat_map(|(shape, width)| {
        (0..16).filter(move |at| at % 4 + width <= 4).map(move |at| shape << at)
    });
    let covering_first = laid.filter(|piece: &u32| {
        piece & !squares == 0 && piece.trailing_zeros() == squares.trailing_zeros()
    });
    u64::from(squares == 0) + covering_first.map(|piece| brute_force(squares ^ piece)).sum::<u64>()
}

#[test]
fn boards_with_holes_agree_with_brute_force() {
    let mut random = Random::new(1);
    for _ in 0..200 {
        let squares = (random.bits() | random.bits()) as u32 & 0xffff;
        let board =
            Region::new((0..16).filter(|it| squares >> it & 1 == 1).map(|it| (it / 4, it % 4)))
                .unwrap();
        assert_eq!(board.to_string().parse().as_ref(), Ok(&board));
        let puzzle = Puzzle::new(board, [region("##"), region("##/#.")]).supply(Supply::Unlimited);
        let verified =
            puzzle.solutions().filter(|it| it.as_ref().unwrap().verify(&puzzle).is_ok()).count();
        assert_eq!(
            (puzzle.count(), verified as u64),
            (Ok(brute_force(squares).into()), brute_force(squares))
        );
    }
}

#[test]
fn classic_coloring_arguments_are_found() {
    let square = |side| Region::rectangle(side, side).unwrap();
    let tetrominoes = ["####", "##/##", "###/.#.", "###/#..", "##./.##"].map(region);
    let copies = |board, piece| Puzzle::new(board, [region(piece)]).supply(Supply::Unlimited);
    for puzzle in [
        copies(square(100).without([(0, 0), (99, 99)]), "##"),
        copies(square(20).without([(0, 0)]), "###"),
        copies(square(30), "####"),
        copies(square(30), "###/.#."),
        copies(square(30), "###/#.."),
        copies(Region::rectangle(28, 27).unwrap(), "######"),
        Puzzle::new(Region::rectangle(4, 5).unwrap(), tetrominoes),
    ] {
        let Err(Unsolved::Impossible(Reason::Coloring { shading, dark })) = puzzle.solve() else {
            panic!("{puzzle:?}")
        };
        assert_eq!(puzzle.board().cells().iter().filter(|&&it| shading.is_dark(it)).count(), dark);
        assert_eq!((puzzle.count(), puzzle.solutions().count()), (Ok(0.into()), 0));
    }
}

#[test]
fn no_coloring_refutes_a_board_that_was_made_of_its_pieces() {
    let mut random = Random::new(2);
    for _ in 0..500 {
        let mut shape = || {
            let marks = random.bits() & random.bits() & 0xffff | 1;
            Vec::from_iter((0..16).filter(|it| marks >> it & 1 == 1).map(|it| (it / 4, it % 4)))
        };
        let (shapes, mut board, mut laid) = ([shape(), shape()], BTreeSet::new(), Vec::new());
        for _ in 0..4 {
            let (shape, turns) = (&shapes[random.index(2)], random.index(4));
            let (top, left) = (random.index(7), random.index(7));
            let turned = shape.iter().map(|&at| (0..turns).fold(at, |(a, b), _| (b, 3 - a)));
            let cells = BTreeSet::from_iter(turned.map(|(row, column)| (top + row, left + column)));
            if board.is_disjoint(&cells) {
                board.extend(cells);
                laid.push(Region::new(shape.iter().copied()).unwrap());
            }
        }
        let puzzle = Puzzle::new(Region::new(board).unwrap(), laid);
        for supply in [Supply::Once, Supply::AtMostOnce, Supply::Unlimited] {
            puzzle.clone().supply(supply).solve().unwrap();
        }
    }
}

#[test]
fn the_rules_for_pieces_are_kept() {
    let mirrored = Puzzle::new(region(".##/##."), [region("##./.##")]);
    let tiling = mirrored.solve().unwrap();
    assert_eq!(tiling.to_string(), ".AA\nAA.");
    assert_eq!(tiling.verify(&mirrored.clone().flips(false)), Err(Flaw::Shape(0)));
    assert_eq!(mirrored.flips(false).solve(), Err(Unsolved::Impossible(Reason::Exhausted)));

    let bars = Puzzle::new(region("###"), ["#", "##", "###", ""].map(region));
    let counts = [Supply::Once, Supply::AtMostOnce, Supply::Unlimited]
        .map(|it| bars.clone().supply(it).count().unwrap());
    assert_eq!(counts, [0, 3, 4]);
    assert!(Region::rectangle(usize::MAX, 2).is_err());
}

#[test]
fn classes_agree_with_turning_every_tiling() {
    for (drawing, flips) in
        [("###/###/###", true), ("..../.###/.#.#/.###", false), ("####/####", true)]
    {
        let (board, pieces) = (region(drawing), ["#", "##", "##/#."].map(region));
        let puzzle = Puzzle::new(board, pieces).supply(Supply::Unlimited).flips(flips);
        let least_image = |tiling: Tiling| {
            let image =
                |symmetry: usize| {
                    let turned = |cell: &Cell| {
                        let (row, column) =
                            if symmetry < 4 { (*cell).into() } else { (cell.column(), cell.row()) };
                        (0..symmetry % 4).fold((row, column), |(row, column), _| (column, 9 - row))
                    };
                    let all = puzzle.board().cells().iter().map(turned);
                    let (top, left) =
                        all.fold((9, 9), |least, it| (it.0.min(least.0), it.1.min(least.1)));
                    let moved = |cell| (turned(cell).0 - top, turned(cell).1 - left);
                    BTreeSet::from_iter(tiling.pieces().map(|(piece, at)| {
                        (piece, BTreeSet::from_iter(at.cells().iter().map(moved)))
                    }))
                };
            (0..if flips { 8 } else { 4 }).map(image).min()
        };
        let classes = BTreeSet::from_iter(puzzle.solutions().map(|it| least_image(it.unwrap())));
        assert_eq!(puzzle.count_up_to_symmetry().unwrap(), classes.len());
    }
}

#[test]
fn wrong_drawings_and_tilings_are_refused() {
    let message = |text: &str| text.parse::<Region>().unwrap_err().to_string();
    assert_eq!(message("\r\n##\r\n#?"), "line 3: expected `#` or `.` in column 2, found `?`");
    assert!(
        message(&format!("{}{}", "#".repeat(1024), "\n#".repeat(2000))).starts_with("line 1025:")
    );

    assert_eq!(region("1 1 0/0 1 1"), region("##./.##"));
    assert!(message("# #\n#").starts_with("line 1: the spaces could be gaps"));

    let laid = |one, other| Tiling::new([(0, region(one)), (1, region(other))]);
    assert_eq!(laid("##", ".##"), Err(Flaw::Square(Cell::new(0, 1))));
    assert_eq!(laid("##", ""), Err(Flaw::Shape(1)));
    let far = [(9999, 0), (0, 9999)].map(|cell| (0, Region::new([cell]).unwrap()));
    assert!(matches!(Tiling::new(far), Err(Flaw::TooLarge(_))));
}

#[test]
fn neighboring_pieces_are_drawn_with_different_letters() {
    let squares = (0..104).map(|it| (0, Region::new([(it / 52, it % 52)]).unwrap()));
    let drawing = Tiling::new(squares).unwrap().to_string();
    let (top, bottom) = drawing.split_once('\n').unwrap();
    assert!(top.chars().zip(bottom.chars()).all(|(above, below)| above != below), "{drawing}");
}

#[test]
fn limits_strike_while_large_pieces_are_laid() {
    let [board, half] = [400, 200].map(|rows| Region::rectangle(rows, 400).unwrap());
    let puzzle = Puzzle::new(board, [half.clone(), half]);
    let solve = |limits| Solver::new().limits(limits).solve(&puzzle);
    assert_eq!(solve(Limits::new().nodes(1000)), Err(Stopped::Nodes.into()));
    assert_eq!(solve(Limits::new().memory(1 << 20)), Err(Stopped::Memory.into()));
}

#[cfg(feature = "serde")]
#[test]
fn puzzles_and_tilings_are_stored_and_validated() {
    let puzzle = Puzzle::new(region(".#/.#"), [region("##")]).supply(Supply::AtMostOnce);
    let pair = (puzzle.solve().unwrap(), puzzle);
    let stored = concat!(
        r#"[[{"piece":0,"squares":[[0,1],[1,1]]}],"#,
        r#"{"board":[[0,1],[1,1]],"pieces":[[[0,0],[0,1]]],"supply":"AtMostOnce","flips":true}]"#
    );
    assert_eq!(serde_json::to_string(&pair).unwrap(), stored);
    assert_eq!(serde_json::from_str::<(Tiling, Puzzle)>(stored).unwrap(), pair);
    assert!(serde_json::from_str::<Region>("[[9999,9999]]").is_err());
    assert!(serde_json::from_str::<Tiling>(r#"[{"piece":0,"squares":[]}]"#).is_err());
}
