//! Tilings, against a recurrence over subsets and published counts.

use grid_puzzles::polyomino::{Flaw, Puzzle, Reason, Region, Supply};
use search_core::Unsolved;
use search_core::internal::Random;

fn region(drawing: &str) -> Region {
    drawing.replace('/', "\n").parse().unwrap()
}

fn pentominoes(board: Region) -> Puzzle {
    Puzzle::new(board, Region::pentominoes())
}

#[test]
fn counts_match_the_published_ones() {
    let rectangle = |rows, columns| pentominoes(Region::rectangle(rows, columns).unwrap());
    assert_eq!(rectangle(6, 10).count_up_to_symmetry(), Ok(2339.into()));
    assert_eq!(
        [rectangle(15, 4).count(), rectangle(2, 30).count()],
        [Ok(1472.into()), Ok(0.into())]
    );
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
    assert!(Region::rectangle(usize::MAX, 2).is_err() && "#?".parse::<Region>().is_err());
}
