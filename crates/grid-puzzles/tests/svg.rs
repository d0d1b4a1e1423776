//! Pictures, read back from their coordinates.

use std::collections::BTreeSet;

use grid_puzzles::sudoku::{Shape, Sudoku};
use grid_puzzles::svg::{QueensPicture, SudokuPicture, TourPicture};
use grid_puzzles::{Cell, knight, queens};

/// The side of a square in a picture's coordinates.
const UNIT: f64 = 60.0;
/// The color of a candidate that a chain takes to be false.
const BLUE: &str = "#2563c9";

fn attribute<'a>(tag: &'a str, name: &str) -> &'a str {
    tag.split_once(&format!(" {name}=\"")).unwrap().1.split('"').next().unwrap()
}

fn numbers(text: &str) -> Vec<f64> {
    text.split([' ', ',', 'M', 'l']).filter_map(|word| word.parse().ok()).collect()
}

#[expect(clippy::cast_sign_loss, reason = "it is checked")]
fn square(x: f64, y: f64) -> Cell {
    assert!(x >= 0.0 && y >= 0.0);
    Cell::new((y / UNIT) as usize, (x / UNIT) as usize)
}

/// Each number that is written in this color, with its square.
fn written(svg: &str, color: &str) -> Vec<(Cell, usize)> {
    let tags = svg.lines().filter(|it| it.starts_with("<text") && attribute(it, "fill") == color);
    let read = |tag: &str| {
        let [x, y] = ["x", "y"].map(|name| attribute(tag, name).parse().unwrap());
        (square(x, y), tag.split(['>', '<']).nth(2).unwrap().parse().unwrap())
    };
    tags.map(read).collect()
}

#[test]
fn a_sudoku_of_any_shape_has_each_digit_in_its_cell() {
    let jigsaw = Shape::jigsaw("AAABCABBCCDBCDDD".chars()).unwrap();
    let usual = [1, 2, 5, 6, 9, 12, 16].map(|side| Shape::with_side(side).unwrap());
    for shape in usual.into_iter().chain([jigsaw, Shape::CLASSIC.with_diagonals()]) {
        let solution = Sudoku::empty(shape.clone()).solve().unwrap();
        let keeping = |kept: usize| {
            let digits = solution.digits().iter().zip(0..);
            Sudoku::new(shape.clone(), digits.map(|(&it, at)| if at % 5 < kept { it } else { 0 }))
        };
        let (puzzle, grid) = (keeping(1).unwrap(), keeping(2).unwrap());
        let picture = SudokuPicture::from(&puzzle).entries(&grid);
        let svg = picture.candidates(|cell| puzzle.candidates(cell)).to_string();

        let digit = |grid: &Sudoku, cell| Some((cell, usize::from(grid.get(cell)?)));
        let blanks = || shape.cells().filter(|&cell| puzzle.get(cell).is_none());
        let marks = blanks().filter(|&cell| grid.get(cell).is_none()).flat_map(|cell| {
            puzzle.candidates(cell).iter().map(move |digit| (cell, usize::from(digit)))
        });
        let clues = shape.cells().filter_map(|cell| digit(&puzzle, cell));
        assert_eq!(written(&svg, "#1d2530"), Vec::from_iter(clues));
        assert_eq!(
            written(&svg, "#2563c9"),
            Vec::from_iter(blanks().filter_map(|it| digit(&grid, it)))
        );
        assert_eq!(written(&svg, "#66707f"), Vec::from_iter(marks));
    }
}

#[test]
fn regions_are_framed_and_added_groups_show() {
    let parts = |shape: Shape| {
        let svg = SudokuPicture::from(&Sudoku::empty(shape)).to_string();
        let frame = svg.lines().find(|tag| tag.contains("square")).unwrap();
        (
            attribute(frame, "d").matches("60M").count(),
            svg.matches("hsl").count(),
            svg.matches("stroke-opacity").count(),
        )
    };
    assert_eq!(parts(Shape::CLASSIC), (36, 0, 0));
    assert_eq!(parts(Shape::CLASSIC.with_windows().unwrap().with_diagonals()), (36, 4, 2));
    assert_eq!(parts(Shape::boxes(1, 5).unwrap().with_diagonals()), (0, 0, 2));
    assert_eq!(parts(Shape::jigsaw("AAABCABBCCDBCDDD".chars()).unwrap()), (12, 4, 0));
}

#[test]
fn each_step_of_an_explanation_is_highlighted() {
    let text = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
    let puzzle: Sudoku = text.parse().unwrap();
    let smaller = Sudoku::empty(Shape::rank(2).unwrap());
    for step in puzzle.explain().unwrap() {
        let svg = SudokuPicture::from(&puzzle).step(&step).to_string();
        let marked = BTreeSet::from_iter([written(&svg, "white"), written(&svg, BLUE)].concat());
        let placement = step.placement();
        for entry in [step.evidence(), step.removals(), placement.as_slice()].concat() {
            assert!(marked.contains(&(entry.cell(), entry.digit().into())), "{step}");
        }
        assert_eq!(svg.matches("<g transform").count(), 2 + step.links().len());
        assert_eq!(svg.matches("stroke=\"white\"").count(), step.removals().len());

        let svg = SudokuPicture::from(&smaller).step(&step).to_string();
        let fits = |(cell, digit): (Cell, usize)| cell.row().max(cell.column()) < 4 && digit <= 4;
        assert!(written(&svg, BLUE).into_iter().all(fits));
        assert!(!step.links().is_empty() || written(&svg, "white").into_iter().all(fits));
    }
}

#[test]
fn dots_are_on_the_squares_that_a_queen_attacks() {
    for (row, column) in (0..25).map(|index| (index / 5, index % 5)) {
        let puzzle = queens::Puzzle::new(5).unwrap().with_queens([(row, column)]).unwrap();
        let svg = QueensPicture::from(&puzzle).attacks(true).to_string();
        let mut dots = BTreeSet::new();
        for ray in svg.lines().filter(|tag| tag.contains("dasharray")) {
            let (&[x, y, dx, dy], gap) =
                (&numbers(attribute(ray, "d"))[..], numbers(attribute(ray, "stroke-dasharray"))[1])
            else {
                panic!("{ray}")
            };
            let shares = (0..5).map(|dot| f64::from(dot) * gap / dx.hypot(dy));
            dots.extend(shares.filter(|&it| it < 1.0).map(|it| square(x + it * dx, y + it * dy)));
        }
        let attacked = (0..25).map(|index| Cell::new(index / 5, index % 5)).filter(|it| {
            let (down, across) = (it.row().abs_diff(row), it.column().abs_diff(column));
            down + across > 0 && (down * across == 0 || down == across)
        });
        assert_eq!(dots, attacked.collect());
    }
}

#[test]
fn a_board_costs_only_its_queens() {
    for size in [0, 8, usize::MAX] {
        let svg = QueensPicture::from(&queens::Model::new(size)).attacks(true).to_string();
        assert!(svg.len() < 1000 && !svg.contains("NaN") && !svg.contains("inf"));
    }
    let svg = QueensPicture::from(&queens::solve(1000).unwrap()).to_string();
    assert_eq!(svg.matches("<circle").count(), 4 * 1000);
}

#[test]
fn the_line_of_a_tour_follows_it() {
    for (rows, columns) in [(3, 4), (8, 8), (5, 101)] {
        let tour = knight::Puzzle::new(rows, columns).unwrap().solve().unwrap();
        let svg = TourPicture::from(&tour).numbers(true).to_string();
        let stages = svg.lines().filter(|tag| tag.starts_with("<polyline"));
        let points = Vec::from_iter(stages.flat_map(|tag| numbers(attribute(tag, "points"))));
        let mut line = Vec::from_iter(points.chunks(2).map(|it| square(it[0], it[1])));
        line.dedup();
        assert_eq!(line, Vec::from_iter(tour.squares()));
        assert_eq!(written(&svg, "white"), Vec::from_iter(tour.squares().zip(1..)));
        assert_eq!(svg.contains("dasharray"), tour.is_closed());
    }
}

#[test]
fn captions_stay_text_and_lose_nothing() {
    let caption = format!("</text><script>&\0 {} {}", "ß".repeat(50), "word ".repeat(20));
    let tour = knight::Puzzle::new(1, 1).unwrap().solve().unwrap();
    for svg in [
        TourPicture::from(&tour).caption(&caption).to_string(),
        QueensPicture::from(&queens::Model::new(4)).caption(&caption).to_string(),
        SudokuPicture::from(&Sudoku::empty(Shape::CLASSIC)).caption(&caption).to_string(),
    ] {
        let lines = svg.lines().filter(|tag| tag.starts_with("<text"));
        let lines = Vec::from_iter(lines.map(|tag| tag.split(['>', '<']).nth(2).unwrap()));
        let escaped = caption.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        assert!(lines.len() > 2);
        assert_eq!(lines.concat(), escaped.replace('\0', "\u{fffd}"));
    }
}
