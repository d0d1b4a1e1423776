//! Every `FromStr`, and every reader of files.

use std::fmt::{Debug, Display};
use std::io::BufReader;
use std::str::FromStr;

use graph_puzzles::chromatic::Polynomial;
use graph_puzzles::formats::{self, Format};
use graph_puzzles::{LabeledGraph, dominoes};
use grid_puzzles::sudoku::generate::Symmetry;
use grid_puzzles::sudoku::logic::{Level, Rating, Technique};
use grid_puzzles::sudoku::{self, Shape, Sudoku, Symbols, variant};
use grid_puzzles::{cube, knight, latin, polyomino, queens, tiles};
use search_core::Integer;

use crate::harness::fuzz;
use crate::mutate::Mutator;

pub const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn reads_back<T: FromStr<Err: Debug> + Display + Debug + PartialEq>(value: &T) {
    assert_eq!(&value.to_string().parse::<T>().unwrap(), value);
}

/// Fuzzes a type's `FromStr`. `check` says what else must hold of a value.
fn parsed<T>(samples: &[impl AsRef<[u8]>], check: fn(&T))
where
    T: FromStr<Err: Debug + Display> + Display + Debug + PartialEq + 'static,
{
    let parse = |input: &[u8]| String::from_utf8_lossy(input).parse::<T>();
    fuzz(samples, Mutator::text, parse, move |value| {
        reads_back(value);
        check(value);
    });
}

/// A file that arrives in small pieces, which split its characters and line endings.
fn trickle(input: &[u8]) -> BufReader<&[u8]> {
    BufReader::with_capacity(1 + input.len() % 7, input)
}

/// Goes on to the end after an error, as users may.
fn all<T, E>(entries: impl Iterator<Item = Result<T, E>>) -> Result<Vec<T>, E> {
    Vec::from_iter(entries).into_iter().collect()
}

#[test]
fn a_failed_cell_of_a_spreadsheet_is_no_comment() {
    let board = || queens::Puzzle::new(8).unwrap();
    for cell in ["#N/A", "#REF!", "#DIV/0!", "#NAME?"] {
        let pairs = format!("1,2\n{cell},3\n3,4 {cell} is a comment here\n");
        assert_eq!(dominoes::parse::<u8>(&pairs).unwrap_err().line(), 2);
        assert_eq!(board().with_queens_from(pairs.as_bytes()).unwrap_err().line(), 2);
        assert_eq!(formats::parse(&pairs).unwrap().edges().len(), 3);
        assert!(tiles::read(format!("1,2,3,0,{cell}").as_bytes()).next().unwrap().is_err());
        assert!(cube::read(format!("R,U,{cell},F").as_bytes()).next().unwrap().is_err());

        let commented = pairs.replace(",3\n", " means unknown\n");
        assert_eq!(dominoes::parse::<u8>(&commented), Ok(vec![(1, 2), (3, 4)]));
    }
}

#[test]
fn numbers_and_names() {
    parsed::<Integer>(&["0", "-12", "+6670903752021072936960"], |_| {});
    parsed::<Polynomial>(&["x**3 - 3*x**2 + 2*x", "−x^2+ 12 x -7", "0"], |_| {});
    parsed::<Rating>(&["1.0", "7.2", "11"], |_| {});
    parsed::<Symmetry>(&Vec::from_iter(Symmetry::all().map(|it| it.to_string())), |_| {});
    parsed::<Level>(&Vec::from_iter(Level::all().map(|it| it.to_string())), |_| {});
    parsed::<Technique>(&Vec::from_iter(Technique::all().map(|it| it.to_string())), |_| {});
}

#[test]
fn queens_knights_and_regions() {
    parsed::<queens::Placement>(&["2 4 1 3", "[1, 3, 5, 2, 4]", "1", ""], |it| {
        it.verify().unwrap();
    });
    let tour = |rows| knight::Puzzle::new(rows, 4).unwrap().solve().unwrap().to_string();
    parsed::<knight::Tour>(&[tour(3), tour(5), "(1, 1)".into()], |it| it.verify().unwrap());
    parsed::<polyomino::Region>(&[".##\n##.\n.#.", "1 0\n1 1", "\r\nX X\r\n\r\n101", ""], |_| {});

    let read = |input: &[u8]| queens::Puzzle::new(9).unwrap().with_queens_from(trickle(input));
    let files =
        ["1 2\n3 5\n", "row,column\r\n(4, 4) # one\r\n", "Queens\nid;col;row\n\"a\";2.0;3\n"];
    fuzz(&files, Mutator::file, read, |puzzle| {
        assert!(puzzle.solve().ok().is_none_or(|it| it.verify_for(puzzle).is_ok()));
    });
}

fn sudoku_samples() -> Vec<String> {
    let grids = [4, 6, 9, 16].map(|side| Sudoku::filled(Shape::with_side(side).unwrap()).unwrap());
    let mut samples =
        Vec::from_iter(grids.iter().flat_map(|it| [format!("{it}"), format!("{it:#}")]));
    let rows = Vec::from_iter((0..9).map(|row| PUZZLE[9 * row..][..9].replace('.', "0")));
    let cells =
        |row: &String| Vec::from_iter(row.chars().map(|it| it.to_string().replace('0', "")));
    samples.extend([
        format!("# a comment\n{PUZZLE} ED=1.2\n"),
        format!("Grid 01\r\n{}\r\n", rows.join("\r\n")),
        Vec::from_iter(rows.iter().map(|row| cells(row).join(","))).join("\n"),
        "[[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]".into(),
        ",0,1,2,3\n0,1.0,,,\n1,,,2.0,\n2,,3.0,,\n3,,,,4.0e+00".into(),
        format!("1G.A{}", ".".repeat(252)),
    ]);
    samples
}

#[test]
fn sudokus() {
    let parse = |input: &[u8]| String::from_utf8_lossy(input).parse::<Sudoku>();
    fuzz(&sudoku_samples(), Mutator::text, parse, |grid| {
        let digits = |text: String| text.parse::<Sudoku>().unwrap().digits().to_vec();
        assert_eq!([grid.to_string(), format!("{grid:#}")].map(digits), [grid.digits(); 2]);
    });
}

#[test]
fn sudoku_files() {
    let (plain, both) = (sudoku::Format::new(), format!("{PUZZLE}\n{PUZZLE}\n"));
    let others = vec![
        both.clone(),
        format!("id,puzzle\n\"1,2\",{PUZZLE}\n"),
        format!("https://example.org/?p={PUZZLE}\n:0000:x:{PUZZLE}:113 214::"),
        format!("<opensudoku>\n<game data=\"{PUZZLE}\"/>"),
        "12 3 4 12\n124 12 3 12\n3 4 12 12\n1234 12 12 34".into(),
        "1.3.5.7.9".repeat(81),
    ];
    for (format, samples) in [
        (plain.clone(), [sudoku_samples(), others].concat()),
        (plain.clone().shape(Shape::CLASSIC.with_diagonals()), vec![both]),
        (plain.symbols(Symbols::Letters), vec!["AB..\n..AB\n....\nD...".into()]),
        (latin::format(), vec!["1 2 .\n. . 1\n. 1 .".into(), "1.\n.1".into()]),
    ] {
        let read = move |input: &[u8]| all(format.read(trickle(input)));
        fuzz(&samples, Mutator::file, read, |grids| {
            for grid in grids {
                let format = sudoku::Format::new().shape(grid.shape().clone());
                assert_eq!(format.parse(&grid.to_string()).as_ref(), Ok(grid));
            }
        });
    }
}

#[test]
fn sliding_tiles() {
    let boards = ["1 2 3 / 4 0 5", "1,2,3\n4,_,5\n7,8,6", "3 1 2 0", "123456780", "1 0 2 /"];
    parsed::<tiles::Board>(&boards, |it| assert_eq!(format!("{it:#}").parse().as_ref(), Ok(it)));
    parsed::<tiles::Move>(&["U", "L"], |_| {});
    parsed::<tiles::Solution>(&["ULDR", "u, l\nd", ""], |_| {});
    let files = [
        "3 1 2 0\n1 2 3 4 5 6 7 0 8 # easy\n",
        "# Boards\r\n1 2 3 / 4 0 5\r\n",
        "Board 1\n1,2,3\n4,0,5\n\nBoard 2\n12\n3_\n1 2\n0 3\n",
    ];
    let check = |boards: &Vec<tiles::Board>| boards.iter().for_each(reads_back);
    fuzz(&files, Mutator::file, |input| all(tiles::read(trickle(input))), check);
    let sized = |input: &[u8]| all(tiles::read(trickle(input)).size(2, 3));
    fuzz(&["1 2 3 4 0 5\n0 1 2 3 4 5", "1 2 3\n4 0 5\n0 1 2\n3 4 5"], Mutator::file, sized, check);
}

#[test]
fn cubes() {
    let cubes =
        [cube::Cube::random(1).to_string(), "R U2 F' D".into(), "Rw x' (M2 u) // cross".into()];
    let nets = format!("{:#}\n\n{:#}", cube::Cube::random(2), cube::Cube::SOLVED);
    parsed::<cube::Cube>(&cubes, |it| drop(it.check().map_err(|why| why.to_string())));
    parsed::<cube::Solution>(&["R U2 F' D", "RUR'U'", "y r' S2 # end", ""], |_| {});
    parsed::<cube::Face>(&["U", "B"], |_| {});
    parsed::<cube::Move>(&["R", "U2", "F'"], |_| {});
    let read = |input: &[u8]| all(cube::read(trickle(input)));
    fuzz(&[cubes.join("\n"), nets], Mutator::file, read, |cubes| cubes.iter().for_each(reads_back));
}

#[test]
fn domino_files() {
    let samples = ["[1|2] [2|3]", "Tiles\n1,2\n2,3 # two\n", "1-2, 2-3; 3-3", "[(1, 2), (2, 3)]"];
    fuzz(
        &samples,
        Mutator::file,
        |input| dominoes::read::<u16>(trickle(input)),
        |tiles| {
            assert_eq!(dominoes::parse(&format!("{tiles:?}")).as_ref(), Ok(tiles));
            for chain in dominoes::fewest_chains(tiles.clone()).unwrap() {
                let laid = chain.tiles().map(|laid| (*laid.pips().0, *laid.pips().1));
                assert_eq!(dominoes::parse(&chain.to_string()), Ok(laid.collect()));
            }
        },
    );
}

fn graph_reads_back(graph: &LabeledGraph<String>) {
    let (mut edge_list, mut dimacs, mut graph6) = (Vec::new(), Vec::new(), Vec::new());
    if graph.vertices().any(|label| label.contains('\n')) {
        return;
    }
    formats::write_edge_list(graph, |label| label, &mut edge_list).unwrap();
    let copy = formats::read(&edge_list[..]).single().unwrap();
    assert!(copy.edges().eq(graph.edges()) && copy.vertices().len() == graph.vertices().len());

    let size = |graph: &LabeledGraph<String>| (graph.vertices().len(), graph.edges().len());
    if formats::write_dimacs(graph, &mut dimacs).is_ok() {
        assert_eq!(size(&formats::read(&dimacs[..]).single().unwrap()), size(graph));
    }
    if graph.vertices().len() < 300 && formats::write_graph6(graph, &mut graph6).is_ok() {
        assert_eq!(size(&formats::read(&graph6[..]).single().unwrap()), size(graph));
    }
}

/// A header may declare millions of vertices, which are sound but slow to make.
fn modest_file(mutator: &mut Mutator, input: &[u8], other: &[u8]) -> Vec<u8> {
    let file = mutator.file(input, other);
    let mut numbers = file.split(|&byte| byte != 0 && !byte.is_ascii_digit()).map(|digits| {
        digits.iter().filter(|&&byte| byte != 0).skip_while(|&&byte| byte == b'0').count()
    });
    if numbers.any(|length| (5..8).contains(&length)) { input.to_vec() } else { file }
}

#[test]
fn graph_files() {
    let dimacs = ["c x\np edge 4 3\ne 1 2\ne 2 3\ne 4 4\n", "p tw 3 2\n1 2\n2 3"];
    let graph6 = [">>graph6<<Bw\nC~\n", "IheA@GUAo", "~??@", ":Fa@x^\n&DI?AO?"];
    let matrices = ["%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 .5\n3 3 1"];
    let edge_lists = [
        "a b\nb c",
        "source,target\n\"a,\"\"\",b,1\nc,\n",
        "1 -> 2;\n2 -> 3;",
        "a\tb c\t{}",
        "[(1, 2), ('a', \"b\", 3)]",
    ];
    let check = |graphs: &Vec<LabeledGraph<String>>| graphs.iter().for_each(graph_reads_back);
    for (format, samples) in [
        (Format::Dimacs, &dimacs[..]),
        (Format::Graph6, &graph6),
        (Format::MatrixMarket, &matrices),
        (Format::EdgeList, &edge_lists),
    ] {
        let read = move |input: &[u8]| all(formats::read(trickle(input)).format(format));
        fuzz(samples, modest_file, read, check);
    }
    let samples = [&dimacs[..], &graph6, &matrices, &edge_lists].concat();
    fuzz(&samples, modest_file, |input| all(formats::read(input)), check);
    fuzz(&samples, modest_file, |input| all(formats::read(input).directed()), |_| {});
}

#[test]
fn group_files() {
    let samples = ["art law\nlaw math\n", "# Students\r\n\"a,b\",c,,\r\nc\r\n", "a b\tc\nc;d"];
    fuzz(
        &samples,
        Mutator::file,
        |input| formats::read_groups(trickle(input)),
        |groups| {
            assert!(groups.iter().flatten().all(|label| !label.is_empty()));
        },
    );
}

#[test]
fn variant_sudokus() {
    let samples = [
        "box 2x2\ngrid 1..4............\ncage 3 r2c1 r2c2\nonly 24 r3c3\nanti-king\n\nbox 1x3\ndiagonals",
        "regions AAAB CABB CCDB CDDD\narrow r1c1 r1c2 r2c2\nsandwich 2 r1c1 r1c2 r1c3 r1c4\nall-dots",
        "box 2x2\nbetween r1c1 r2c2 r3c3\nskyscraper 2 r4c1 r3c1 r2c1 r1c1\nsum 6 r1c2 r2c3 r3c4",
    ];
    let works = |puzzle: &Sudoku| {
        assert_eq!(variant::parse(&variant::to_text(puzzle)).as_ref(), Ok(puzzle));
        assert!(grid_puzzles::svg::SudokuPicture::from(puzzle).to_string().ends_with("</svg>\n"));
        if puzzle.shape().side() <= 4
            && let Ok(grid) = puzzle.solve()
        {
            grid.verify(puzzle).unwrap();
        }
    };
    fuzz(
        &samples,
        Mutator::text,
        |input| all(variant::read(trickle(input))),
        move |all| all.iter().for_each(works),
    );
    let json = variant::to_f_puzzles(&variant::parse(samples[2]).unwrap()).unwrap();
    fuzz(
        &[json],
        Mutator::text,
        |input| variant::from_f_puzzles(&String::from_utf8_lossy(input)),
        works,
    );
}
