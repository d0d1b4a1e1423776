use grid_puzzles::sudoku::{Format, ParseErrorKind, Shape, Sudoku, Symbols};

use crate::oracle::{HARD, boxed_puzzle, check};

fn rows(grid: &Sudoku, separator: &str, blank: &str) -> Vec<String> {
    let cell = |&digit: &u8| if digit == 0 { blank.to_owned() } else { digit.to_string() };
    let row = |row: &[u8]| Vec::from_iter(row.iter().map(cell)).join(separator);
    grid.digits().chunks(grid.shape().side()).map(row).collect()
}

/// One character per cell, where the first of `symbols` is the blank.
fn spelled(grid: &Sudoku, symbols: &str) -> Vec<String> {
    let row = |row: &[u8]| {
        row.iter().map(|&it| char::from(symbols.as_bytes()[usize::from(it)])).collect()
    };
    grid.digits().chunks(grid.shape().side()).map(row).collect()
}

fn read(text: &str) -> Vec<Result<Sudoku, String>> {
    Format::new().read(text.as_bytes()).map(|entry| entry.map_err(|it| it.to_string())).collect()
}

/// As a data frame saves it.
fn labeled(grid: &Sudoku, first: usize) -> String {
    let labels = first..first + grid.shape().side();
    let header = Vec::from_iter(labels.clone().map(|label| label.to_string())).join(",");
    let body = labels.zip(rows(grid, ",", "0")).map(|(label, row)| format!("{label},{row}"));
    format!(",{header}\n{}", Vec::from_iter(body).join("\n"))
}

fn as_floats(grid: &Sudoku, between: &str, write: fn(f64) -> String) -> String {
    let row = |row: &[u8]| Vec::from_iter(row.iter().map(|&it| write(it.into()))).join(between);
    Vec::from_iter(grid.digits().chunks(grid.shape().side()).map(row)).join("\n")
}

fn forms(grid: &Sudoku) -> Vec<String> {
    let each = |rows: Vec<String>, before: &str, after: &str| {
        Vec::from_iter(rows.iter().map(|row| format!("{before}{row}{after}"))).join("\n")
    };
    let band_height = grid.shape().box_size().unwrap().0;
    let bands = |rows: Vec<String>, between: &str| {
        Vec::from_iter(rows.chunks(band_height).map(|band| band.join("\n"))).join(between)
    };
    let mut forms = vec![
        grid.to_string(),
        format!("{grid} 7.2"),
        format!("{grid}  # a note"),
        format!("{grid:#}"),
        format!("1\n{grid}"),
        format!("```\n{grid}\n```"),
        labeled(grid, 0),
        labeled(grid, 1),
        format!("{grid:#}").replace('|', "│").replace('-', "─").replace('+', "┼"),
        format!("Grid 01\n{}", rows(grid, " ", "0").join("\r\n")),
        format!("数独\n12.\n{}\nRating: 7.2", rows(grid, "  ", "_").join("\r")),
        rows(grid, " ", "x").join("\n\n"),
        bands(rows(grid, " ", "*"), "\n\n"),
        bands(rows(grid, " ", "."), &format!("\n{}\n", "-".repeat(grid.shape().side()))),
        format!("[{}]", each(rows(grid, ", ", "0"), " [", "],")),
        format!("[[{}]]", rows(grid, ", ", "0").join("], [")),
        each(rows(grid, "\",\"", ""), "\"", "\""),
        each(rows(grid, ",", "0"), "", ","),
        each(rows(grid, "\t", "."), "\t", ""),
        each(rows(grid, " ", "."), "\t", " "),
        each(rows(grid, " | ", " "), "| ", " |"),
    ];
    forms.extend([",", ";", "\t"].map(|delimiter| rows(grid, delimiter, "").join("\n")));
    forms.extend(["NaN", "None", "null", "NA"].map(|blank| rows(grid, ",", blank).join("\n")));
    forms.push(format!("[[{}]]", rows(grid, ", ", "None").join("], [")));
    forms.push(rows(grid, " ", "-").join("\n"));
    forms.push(as_floats(
        grid,
        ",",
        |it| if it == 0.0 { String::new() } else { format!("{it:?}") },
    ));
    forms.push(as_floats(grid, " ", |it| format!("{it:.18e}")));
    forms.push(format!("{} 7.0", rows(grid, " ", "0").join(" ")));
    if grid.shape().side() <= 9 {
        forms.extend(
            [".", "0", "_", "*", "-", "x", "X"].map(|blank| rows(grid, "", blank).concat()),
        );
        forms.extend(["\n", " ", ",", "|"].map(|between| rows(grid, "", ".").join(between)));
        forms.push(format!("id,puzzle,solution\n17,{grid},{grid},2.5"));
        forms.push(format!("{grid},{grid}"));
        forms.push(format!("Puzzle 1: {grid}"));
        forms.push(format!("https://example.org/play?size=3&grid={grid}#top"));
    }
    forms
}

#[test]
fn every_way_to_write_a_grid_reads_the_same() {
    check(
        25,
        (|seed| {
            for (height, width, clues) in
                [(2, 2, 6), (2, 3, 12), (3, 3, 12), (3, 4, 100), (4, 4, 200), (5, 5, 500)]
            {
                let grid = boxed_puzzle(height, width, clues, seed);
                for form in forms(&grid) {
                    assert_eq!(read(&form), [Ok(grid.clone())], "{form}");
                    let list = format!("\u{feff}# two of them\n\n{form}\n\n\n{form}\n");
                    assert_eq!(read(&list), [Ok(grid.clone()), Ok(grid.clone())], "{list}");
                }
            }
        }) as fn(u64),
    );
}

#[test]
fn printing_round_trips_at_every_size() {
    for side in 1..=64 {
        let shape = Shape::with_side(side).unwrap();
        let (height, width) = shape.box_size().unwrap();
        for grid in [boxed_puzzle(height, width, side * side / 2, 1), Sudoku::empty(shape.clone())]
        {
            for text in [grid.to_string(), format!("{grid:#}")] {
                assert_eq!(
                    Format::new().shape(shape.clone()).parse(&text),
                    Ok(grid.clone()),
                    "{text}"
                );
                assert_eq!(text.parse().ok(), (side >= 4).then(|| grid.clone()), "{text}");
            }
        }
    }
    let tall = boxed_puzzle(3, 2, 20, 1);
    assert_eq!(format!("{tall:#}").parse(), Ok(tall));
}

#[test]
fn empty_spreadsheet_rows_around_a_grid_are_skipped() {
    let (text, grid) = ("1,,,\n,,2,\n,3,,\n,,,4\n", "1.....2..3.....4".parse::<Sudoku>());
    for (above, below) in [(0, 2), (1, 0), (1, 2)] {
        assert_eq!(
            format!("Title,,,\n{}{text}{}", ",,,\n".repeat(above), ",,,\n".repeat(below)).parse(),
            grid
        );
    }
}

#[test]
fn long_lists_stay_aligned() {
    for (height, width) in [(2, 2), (2, 3), (3, 3)] {
        let grids = Vec::from_iter((0..1100).map(|seed| boxed_puzzle(height, width, 7, seed)));
        let gap = format!("\n{}\n", ",".repeat(height * width - 1));
        for (separator, blank, row_end, grid_end) in
            [("", ".", "", "\n"), ("", "0", "\n", "\n"), (",", "", "\n", &gap)]
        {
            let texts =
                Vec::from_iter(grids.iter().map(|it| rows(it, separator, blank).join(row_end)));
            assert!(
                read(&texts.join(grid_end)).into_iter().eq(grids.iter().cloned().map(Ok)),
                "{}",
                texts[0]
            );
        }
    }
}

#[test]
fn a_bad_entry_names_its_cause_and_loses_nothing() {
    let good: Sudoku = HARD.parse().unwrap();
    let in_rows = rows(&good, "", ".").join("\n");
    for (bad, error) in [
        (HARD[..80].to_owned(), "line 11: found 80 cells, expected 81"),
        (format!("{HARD}5"), "line 11: found 82 cells, expected 81"),
        (format!("{} 7", &HARD[..80]), "line 11: found 80 cells, expected 81"),
        (HARD[..30].to_owned(), "line 11: found 30 cells, expected 25"),
        (HARD.replace("457", "4?7"), "line 11: cell 42 is `?`, which is no digit of a 9×9 grid"),
        (HARD.replace("457", "abc"), "line 11: cell 41 is `A`, which is no digit of a 9×9 grid"),
        (in_rows.replace("457", "47"), "line 15: found 8 cells, expected 9"),
        (in_rows.replace("457", "4?7"), "line 15: cell 6 is `?`, which is no digit of a 9×9 grid"),
        (
            rows(&good, ",", "").join("\n").replace("4,5,7", "4,five,7"),
            "line 15: cell 6 is `five`, which is no digit of a 9×9 grid",
        ),
        ("1,8E+80".to_owned(), "line 11: cell 2 is `8E+80`, which is no digit of a 4×4 grid"),
        ("https://example.org/x".to_owned(), "line 11: found no puzzle in `https://example.org/x`"),
        (format!("{HARD} {}", HARD.replace('8', ".")), "line 11: found more than one puzzle"),
        (in_rows[10..].to_owned(), "line 11: found 8 rows of 9 cells, expected 9 rows"),
        (in_rows[60..].to_owned(), "line 11: found 3 rows of 9 cells, expected 9 rows"),
        ("1".repeat(100_000), "line 11: the line is too long"),
    ] {
        let entries = read(&format!("{in_rows}\n\n{bad}\n\n{in_rows}"));
        assert_eq!(entries, [Ok(good.clone()), Err(error.to_owned()), Ok(good.clone())]);
    }
    let kind = |text: &str| text.parse::<Sudoku>().unwrap_err().kind().clone();
    assert_eq!(kind("Just a title"), ParseErrorKind::NoPuzzle);
    assert_eq!(kind(&format!("{HARD}\n{HARD}")), ParseErrorKind::SeveralPuzzles);
}

#[test]
fn a_word_among_separated_cells_hides_no_puzzle() {
    let good: Sudoku = HARD.parse().unwrap();
    for (separator, blank) in [(",", "0"), (",", ""), (";", "."), ("\t", ""), (" ", "0")] {
        let line = rows(&good, separator, blank).join(separator);
        let noted = format!("very hard{separator}{line}\n{line}{separator}hard\nFirst: {line}");
        assert_eq!(read(&noted)[..2], [Ok(good.clone()), Ok(good.clone())], "{noted}");
        assert_eq!(read(&noted).len(), 3, "{noted}");

        for (word, place) in [("five", 0), ("oops", 40), ("#REF!", 0), ("#VALUE!", 80)] {
            let mut cells = Vec::from_iter(line.split(separator));
            cells[place] = word;
            let entries = read(&format!("{line}\n{}\n{line}", cells.join(separator)));
            assert!(matches!(entries[..], [Ok(_), Err(_), Ok(_)]), "{word} in {line}: {entries:?}");
        }
    }
    let header = Vec::from_iter((0..81).map(|column| column.to_string())).join(",");
    assert_eq!(read(&format!("name,{header}\n{HARD}")), [Ok(good)]);
}

#[test]
fn a_header_says_which_column_has_the_puzzles() {
    for puzzle in [HARD.parse().unwrap(), boxed_puzzle(2, 2, 6, 1)] {
        let solution = puzzle.solve().unwrap();
        let expected =
            [Err("line 2: found no puzzle".to_owned()), Ok(puzzle.clone()), Ok(puzzle.clone())];
        for (header, row) in [
            ("puzzle,rating", "P,11"),
            ("id,solution,puzzle", "7,S,P"),
            (",quizzes,solutions", "0,P,S"),
            ("\"Solution\";\"Puzzle\"", "\"S\";\"P\""),
            ("answer\tquestion\tsource", "S\tP\ta book, page 3"),
        ] {
            let row = |puzzle: &str| row.replace('S', &solution.to_string()).replace('P', puzzle);
            let good = row(&puzzle.to_string());
            for missing in ["", "NaN", "null", "#DIV/0!"] {
                let text =
                    format!("{header}\n{}\n{good}\n{header}\n# {good}\n{good}", row(missing));
                assert_eq!(read(&text), expected, "{text}");
            }
        }
        assert_eq!(read(&format!("puzzle\nNaN\n{puzzle}\n{puzzle}")), expected);
        for title in ["puzzle,grid\n1,", "Sudoku, hard\nNew York, 2020\n", "Sudoku,\n,by me\n"] {
            assert_eq!(read(&format!("{title}{puzzle}")), [Ok(puzzle.clone())], "{title}");
        }
    }
}

#[test]
fn the_puzzle_is_found_beside_its_solution_and_in_xml() {
    let puzzle: Sudoku = HARD.parse().unwrap();
    let (solution, zeros) = (puzzle.solve().unwrap(), HARD.replace('.', "0"));
    for text in [
        format!("author,solution,puzzle\n\"Doe, J\",{solution},{HARD}\n"),
        format!("note,puzzle\n\"two\nlines\",{HARD}\n"),
        format!("{solution} {HARD}"),
        format!(
            "<?xml?>\n<opensudoku><name>Easy 1</name>\n<!-- <game data='1'/> -->\n<game data=\"{zeros}\" />\n</opensudoku>"
        ),
    ] {
        assert_eq!(read(&text), [Ok(puzzle.clone())], "{text}");
    }
    for (text, error) in [
        ("id,puzzle\n1,8E+80\n", "line 2: found no puzzle in `8E+80`"),
        ("Monday's puzzle\n", "line 1: found no puzzle"),
        ("<?xml?>\n<svg/>", "line 1: the file is XML, which this reader doesn't read"),
    ] {
        assert_eq!(read(text), [Err(error.to_owned())]);
    }
    assert_eq!(read(" \n\n"), []);
}

#[test]
fn pencil_marks_become_allowed_digits() {
    let plain: Sudoku = HARD.parse().unwrap();
    let mut shape = Shape::CLASSIC;
    for cell in plain.shape().cells().filter(|&cell| plain.get(cell).is_none()) {
        shape = shape.with_allowed_digits(cell, plain.candidates(cell)).unwrap();
    }
    let marked = Sudoku::new(shape, plain.digits().iter().copied()).unwrap();
    let sets = Vec::from_iter(plain.shape().cells().map(|cell| {
        String::from_iter(
            plain.get(cell).into_iter().chain(plain.candidates(cell)).map(|it| it.to_string()),
        )
    }));
    let in_rows = Vec::from_iter(sets.chunks(9).map(|row| {
        format!("| {} |", Vec::from_iter(row.chunks(3).map(|part| part.join("  "))).join(" | "))
    }));
    let places = |set: &String| {
        String::from_iter(('1'..='9').map(|it| if set.contains(it) { it } else { '.' }))
    };
    let line = String::from_iter(sets.iter().map(places));
    for text in [
        format!(".---.---.\n{}\n'---'---'", in_rows.join("\n")),
        line.clone(),
        line.replace('.', "0"),
    ] {
        assert_eq!(read(&text), [Ok(marked.clone())], "{text}");
    }
    assert!(Format::new().shape(Shape::with_side(27).unwrap()).parse(&line).is_ok());
    let misplaced = line.replacen('.', "9", 1).parse::<Sudoku>().unwrap_err();
    assert!(matches!(misplaced.kind(), ParseErrorKind::PencilMark { position: 1 }));

    let hodoku = |deleted| format!(":0000:x:+{HARD}:{deleted}::").parse::<Sudoku>();
    assert_eq!(hodoku(""), Ok(plain));
    assert_eq!(["212 412", "112", "811"].map(|it| hodoku(it).unwrap().count().unwrap()), [1, 0, 0]);
    assert!(matches!(hodoku("12").unwrap_err().kind(), ParseErrorKind::Candidate(_)));
}

#[test]
fn the_symbols_say_what_zero_is() {
    let grid = boxed_puzzle(4, 4, 120, 1);
    for symbols in [
        ".0123456789ABCDEF",
        ".0123456789abcdef",
        "0123456789ABCDEFG",
        ".123456789ABCDEFG",
        ".ABCDEFGHIJKLMNOP",
    ] {
        for between in ["", "\n"] {
            assert_eq!(
                spelled(&grid, symbols).join(between).parse(),
                Ok(grid.clone()),
                "{symbols}"
            );
        }
    }
    let full = boxed_puzzle(4, 4, 256, 1);
    let either = spelled(&full, ".0123456789ABCDEF").join("\n");
    assert_eq!(either.parse::<Sudoku>().unwrap_err().kind(), &ParseErrorKind::AmbiguousZero);
    assert_eq!(Format::new().symbols(Symbols::FromZero).parse(&either), Ok(full));
    assert!(Format::new().symbols(Symbols::FromOne).parse(&either).unwrap().clue_count() < 256);
}

#[test]
fn sixteen_lines_of_sixteen_are_told_apart_by_their_symbols() {
    let small =
        Vec::from_iter((0..16).map(|seed| boxed_puzzle(2, 2, 6, seed).to_string())).join("\n");
    assert_eq!(read(&small).into_iter().flatten().count(), 16);
    assert!(Format::new().shape(Shape::rank(4).unwrap()).parse(&small).is_ok());
    let with_a_typo = read(&small.replacen('1', "7", 1));
    assert_eq!((with_a_typo.len(), with_a_typo.iter().flatten().count()), (16, 15));
}

#[test]
fn the_rows_of_too_large_a_grid_name_the_limit() {
    for side in [65, 66, 67, 70, 81, 100] {
        let cell = |at: usize| match at % 5 {
            0 => ".".to_owned(),
            _ => ((at / side + at) % side + 1).to_string(),
        };
        let cells = Vec::from_iter((0..side * side).map(cell));
        let text = Vec::from_iter(cells.chunks(side).map(|row| row.join(" "))).join("\n");
        for format in [Format::new(), grid_puzzles::latin::format()] {
            assert_eq!(
                format.parse(&text).unwrap_err().to_string(),
                format!("line 1: the side of a grid is {side}, but can be at most 64")
            );
        }
    }
}

#[test]
fn no_text_panics() {
    const PIECES: [&str; 16] = [
        "1", "12", "0", ".", "-", ",", "\t", " ", "|", "\n", "\n\n", "]", "A", "é", "....", "1.3,",
    ];
    check(
        3000,
        (|picks: Vec<u8>, repeats: u8, side: u8| {
            let text = String::from_iter(picks.iter().map(|&pick| PIECES[usize::from(pick) % 16]));
            let text = text.repeat(usize::from(repeats) % 20);
            let format = Shape::with_side(usize::from(side) % 8)
                .into_iter()
                .fold(Format::new(), Format::shape);
            for grid in
                format.read(text.as_bytes()).chain(Format::new().read(text.as_bytes())).flatten()
            {
                assert!(Sudoku::new(grid.shape().clone(), grid.digits().iter().copied()).is_ok());
            }
        }) as fn(Vec<u8>, u8, u8),
    );
}
