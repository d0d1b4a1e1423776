use grid_puzzles::Cell;
use grid_puzzles::sudoku::{GridError, Shape, ShapeError, Sudoku};

#[test]
fn bad_shapes_are_refused_with_the_cause() {
    assert_eq!(Shape::boxes(0, 3), Err(ShapeError::Empty));
    assert_eq!(Shape::jigsaw([0; 0]), Err(ShapeError::Empty));
    for too_large in
        [Shape::rank(9), Shape::rank(usize::MAX), Shape::with_side(65), Shape::jigsaw(0..)]
    {
        assert!(matches!(too_large, Err(ShapeError::TooLarge(_))));
    }
    assert_eq!(Shape::jigsaw([0; 5]), Err(ShapeError::NotSquare { cells: 5 }));
    assert_eq!(
        Shape::jigsaw([0, 0, 1, 2]),
        Err(ShapeError::RegionSize { at: Cell::new(1, 0), cells: 1, side: 2 })
    );
    assert_eq!(Shape::CLASSIC.with_group([(0, 9)]), Err(ShapeError::OffGrid(Cell::new(0, 9))));
    assert_eq!(
        Shape::CLASSIC.with_group([(1, 1); 2]),
        Err(ShapeError::RepeatedCell(Cell::new(1, 1)))
    );
    assert_eq!(Shape::boxes(1, 7).unwrap().with_windows(), Err(ShapeError::NoRoomForWindows));
}

#[test]
fn every_side_has_the_right_groups() {
    for side in 1..=64 {
        let shape = Shape::with_side(side).unwrap();
        let (rows, columns) = shape.box_size().unwrap();
        assert!(rows * columns == side && rows <= columns);
        assert_eq!(shape.groups().len(), if rows == 1 { 2 * side } else { 3 * side });
        assert!(shape.groups().all(|group| group.count() == side));
        assert_eq!(shape.region((side - 1, side - 1)), Some(side - 1));
    }
    let windoku = Shape::CLASSIC.with_windows().unwrap();
    let corners = windoku.groups().skip(27).map(|mut group| group.next().unwrap().into());
    assert_eq!(Vec::<(usize, usize)>::from_iter(corners), [(1, 1), (1, 5), (5, 1), (5, 5)]);
}

#[test]
fn digits_must_fit() {
    let mut grid = Sudoku::empty(Shape::CLASSIC);
    assert_eq!(grid.set((9, 0), None), Err(GridError::OffGrid(Cell::new(9, 0))));
    for digit in [0, 10] {
        assert_eq!(
            grid.set((0, 0), Some(digit)),
            Err(GridError::Digit { cell: Cell::new(0, 0), digit, side: 9 })
        );
    }
    assert_eq!(
        Sudoku::new(Shape::CLASSIC, [0; 80]),
        Err(GridError::Length { found: 80, expected: 81 })
    );
    assert!(Sudoku::new(Shape::CLASSIC, [10; 81]).is_err());
    assert_eq!(Sudoku::empty(Shape::rank(8).unwrap()).candidates((63, 63)).len(), 64);
}

#[test]
fn digits_are_listed_from_both_ends() {
    let mut digits = Sudoku::empty(Shape::rank(8).unwrap()).candidates((0, 0)).iter();
    assert_eq!((digits.next(), digits.next_back(), digits.len()), (Some(1), Some(64), 62));
    assert!(digits.rev().eq((2..=63).rev()));
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_clash_is_pinned_and_validated() {
    use grid_puzzles::sudoku::Clash;

    let stored = r#"{"cells":[{"row":0,"column":0},{"row":1,"column":1}],"digit":3}"#;
    let clash = "3... .3.. .... ....".parse::<Sudoku>().unwrap().clashes().next().unwrap();
    assert_eq!(serde_json::to_string(&clash).unwrap(), stored);
    assert_eq!(serde_json::from_str::<Clash>(stored).unwrap(), clash);
    for (good, bad) in [(":3", ":0"), (":3", ":65"), (":1", ":0"), (":0", ":2"), (":1", ":64")] {
        assert!(serde_json::from_str::<Clash>(&stored.replace(good, bad)).is_err(), "{bad}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn the_stored_form_is_pinned_and_validated() {
    let stored = r#"{"shape":{"regions":{"jigsaw":[0,1,1,0]},"extra_groups":[[{"row":0,"column":1}]]},"digits":[0,2,0,0]}"#;
    let shape = Shape::jigsaw("abba".chars()).unwrap().with_group([(0, 1)]).unwrap();
    let grid = Sudoku::new(shape, [0, 2, 0, 0]).unwrap();
    assert_eq!(serde_json::to_string(&grid).unwrap(), stored);
    assert_eq!(serde_json::from_str::<Sudoku>(stored).unwrap(), grid);
    assert_eq!(
        serde_json::to_string(&Shape::CLASSIC).unwrap(),
        r#"{"regions":{"boxes":[3,3]},"extra_groups":[]}"#
    );
    for (good, bad) in [("[0,2,", "[0,3,"), ("1,1,0]", "1,1,1]"), ("\"row\":0", "\"row\":2")] {
        assert!(serde_json::from_str::<Sudoku>(&stored.replace(good, bad)).is_err());
    }
}
