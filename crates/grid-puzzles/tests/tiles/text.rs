use grid_puzzles::tiles::{self, Board, Move, Solution};

use crate::shuffled;

/// Each board of a file, or its error.
fn read(file: &str) -> Vec<String> {
    let entries = tiles::read(file.as_bytes());
    entries.map(|it| it.map_or_else(|it| it.to_string(), |it| it.to_string())).collect()
}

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
    let file = "Boards\n1 2 3 0\n1 2 3\n1 2 2 0\n1 2 3 4\n1 2 / 0\n1 -2 3 0\n,,,\n1 2 3 0";
    let expected = [
        "1 2 / 3 0",
        "line 3: 3 numbers make no square: give the size, or put `/` between the rows",
        "line 4: tile 2 is both at row 1, column 2 and at row 2, column 1",
        "line 5: tile 4 at row 2, column 2 is too high for this board, whose blank is 0",
        "line 6: row 2 has 1 numbers, expected 2",
        "line 7: `-2` is no tile's number (a title or a comment starts with `#`)",
        "1 2 / 3 0",
    ];
    assert_eq!(read(file), expected);
    assert!(tiles::read(&b"1 2 3 / 4 5 0"[..]).size(3, 2).next().unwrap().is_err());
    assert!("".parse::<Board>().is_err() && "UX".parse::<Solution>().is_err());
}

#[test]
fn boards_in_rows_read_as_they_do_on_one_line() {
    for (rows, columns) in [(2, 2), (2, 4), (4, 2), (3, 3), (4, 4), (3, 9), (11, 10)] {
        for first in (0..60).step_by(3) {
            let boards = [0, 1, 2].map(|it| shuffled(rows, columns, first + it).board().clone());
            let expected = boards.each_ref().map(Board::to_string);
            for gap in ["\n", "\n\n", "\nNext board\n", "\r\n# next\r\n"] {
                let file = boards.each_ref().map(|it| format!("{it:#}")).join(gap);
                assert_eq!(read(&file), expected, "{file}");
                let sized = tiles::read(file.as_bytes()).size(rows, columns);
                assert!(sized.map(Result::unwrap).eq(boards.clone()), "{file}");
            }
        }
    }
    assert_eq!(read("123\n4_6\n758"), ["1 2 3 / 4 0 6 / 7 5 8"]);
}

#[test]
fn a_bad_cell_is_quoted_and_spoils_only_its_board() {
    let good = "1 2 3\n4 5 6\n7 0 8\n";
    for gap in ["", "\n"] {
        for (right, wrong, message) in [
            ("4", "NaN", "line 2: `NaN` is no tile's number"),
            ("5 ", "", "line 2: row 2 has 2 numbers, expected 3"),
            ("5", "2", "line 2: tile 2 is both at"),
        ] {
            let entries = read(&[&good.replace(right, wrong), good].join(gap));
            assert!(entries[0].starts_with(message), "{entries:?}");
            assert_eq!(entries[1..], ["1 2 3 / 4 5 6 / 7 0 8"]);
        }
    }
}

#[test]
fn text_that_is_no_board_or_could_be_two_is_refused() {
    assert!(read("Monday's puzzle\n")[0].starts_with("line 1: found no puzzle"));
    assert!(read("1\n2\n0\n3\n")[0].contains("one column or a square"));
    assert_eq!(read("\n \n"), [""; 0]);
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
