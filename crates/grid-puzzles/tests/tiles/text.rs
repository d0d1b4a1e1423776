use grid_puzzles::tiles::{self, Board, Move, Solution};

use crate::shuffled;

#[test]
fn every_shape_round_trips() {
    for (rows, columns) in
        [(1, 1), (1, 4), (4, 1), (1, 12), (12, 1), (2, 2), (2, 8), (4, 4), (11, 10)]
    {
        let puzzle = shuffled(rows, columns, 0);
        let (board, solution) = (puzzle.board(), puzzle.solve_quickly().unwrap());
        assert_eq!(format!("{board}").parse().as_ref(), Ok(board));
        assert_eq!(format!("{board:#}").parse().as_ref(), Ok(board));
        assert_eq!(solution.to_string().parse(), Ok(solution));
    }
}

#[test]
fn the_usual_spellings_read_the_same() {
    let board = Board::new(3, 3, [1, 2, 3, 4, 0, 6, 7, 5, 8]).unwrap();
    for text in [
        "1 2 3 4 0 6 7 5 8",
        "\u{feff}[1, 2, 3, 4, 0, 6, 7, 5, 8]\r\n",
        "1;2;3;4;_;6;7;5;8; # easy",
        "123406758 # easy",
        "[[1, 2, 3], [4, 0, 6], [7, 5, 8]]",
        "123/4.6/758",
        "# easy\r1\t2\t3\r4\t.\t6\r\r7\t5\t8",
        "| 01 | 02 | 03 |\n| 04 | 00 | 06 |\n| 07 | 05 | 08 |",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&board), "{text}");
    }
}

#[test]
fn groups_of_numbers_are_rows() {
    let board = Board::blank_last(2, 8).unwrap();
    for gap in [";", "|", "], [", ") ("] {
        assert_eq!(board.to_string().replace('/', gap).parse().as_ref(), Ok(&board));
    }
}

#[test]
fn moves_round_trip() {
    for way in Move::ALL {
        assert_eq!(way.to_string().parse(), Ok(way));
    }
    assert!("".parse::<Move>().is_err() && "UD".parse::<Move>().is_err());
}

#[test]
fn errors_name_the_line_and_the_rest_goes_on() {
    let file = "Boards\n\n1 2 3\n1 2 2 0\n1 2 3 4\n1 2 / 0\n1 -2 3 0\n,,,\n1 2 3 0";
    let messages = tiles::read(file.as_bytes())
        .map(|it| it.map_or_else(|it| it.to_string(), |it| it.to_string()));
    let expected = [
        "line 1: `Boards` is no tile's number (a title or a comment starts with `#`)",
        "line 3: 3 numbers make no square: give the size, or put `/` between the rows",
        "line 4: tile 2 is both at row 1, column 2 and at row 2, column 1",
        "line 5: tile 4 at row 2, column 2 is too high for this board, whose blank is 0",
        "line 6: row 2 has 1 numbers, expected 2",
        "line 7: `-2` is no tile's number (a title or a comment starts with `#`)",
        "1 2 / 3 0",
    ];
    assert_eq!(Vec::from_iter(messages), expected);
    assert!(tiles::read(&b"1 2 3 / 4 5 0"[..]).size(3, 2).next().unwrap().is_err());
    assert!("".parse::<Board>().is_err() && "UX".parse::<Solution>().is_err());
}

#[cfg(feature = "serde")]
#[test]
fn serde_round_trips_and_validates() {
    use grid_puzzles::tiles::Puzzle;

    let puzzle = crate::puzzle("1 2 / 0 3");
    let pair = (puzzle.solve().unwrap(), puzzle);
    let json = serde_json::to_string(&pair).unwrap();
    assert_eq!(json, r#"["R",{"board":"1 2 / 0 3","goal":"1 2 / 3 0"}]"#);
    assert_eq!(serde_json::from_str::<(Solution, Puzzle)>(&json).unwrap(), pair);
    assert!(serde_json::from_str::<Board>(r#""1 1 / 0 3""#).is_err());
    assert!(serde_json::from_str::<Puzzle>(r#"{"board":"1 0 /","goal":"1 / 0"}"#).is_err());
}
