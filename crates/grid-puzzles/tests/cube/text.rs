use grid_puzzles::cube::{self, ColorError, Cube, Face, Move, ParseErrorKind, Solution};

use crate::cube;

const AFTER_R: &str = "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB";

fn error(text: &str) -> ParseErrorKind {
    text.parse::<Cube>().unwrap_err().kind().clone()
}

#[test]
fn cubes_and_moves_round_trip() {
    for cube in (0..20).map(Cube::random).chain([Cube::SOLVED]) {
        assert_eq!(format!("{cube}").parse(), Ok(cube));
        assert_eq!(format!("{cube:#}").parse(), Ok(cube));
    }
    assert_eq!(Face::ALL.map(|face| face.to_string().parse()), Face::ALL.map(Ok));
    assert!("R2".parse::<Face>().is_err());
    let all = Solution::from_iter(Move::ALL);
    assert_eq!(all.to_string().parse(), Ok(all));
    assert!(format!("{:#}", cube("R")).starts_with("    UUF\n    UUF\n    UUF\nLLL FFD RRR UBB\n"));
}

#[test]
fn the_usual_spellings_read_the_same() {
    let colors = |names: &str| {
        let name = |face| names.chars().nth("URFDLB".find(face).unwrap()).unwrap();
        String::from_iter(AFTER_R.chars().map(name))
    };
    let grouped = |size, gap| {
        Vec::from_iter((0..54).step_by(size).map(|first| &AFTER_R[first..first + size])).join(gap)
    };
    let facelets =
        [colors("WRGYOB"), colors("urfdlb"), colors("012345"), grouped(9, " "), grouped(1, ",")];
    let scrambles = ["R", "\u{feff}R1 # one\r\n", "R2 R’", "R2'R'", "(U, U'); R3'", r#"["R"]"#];
    for text in facelets.iter().map(String::as_str).chain(scrambles) {
        assert_eq!(cube(text).to_string(), AFTER_R, "{text}");
    }
}

#[test]
fn facelets_and_scrambles_are_not_taken_for_each_other() {
    assert_eq!(cube(&"R U ".repeat(27)), cube(&"R\nU\n".repeat(27 + 105)));
    assert_eq!(cube(&"R2 ".repeat(27)), cube("R2"));
    // One sticker is misread, and every word is a move.
    let misread = AFTER_R.replacen('F', "U", 1);
    assert_eq!(cube(&misread.replace("", " ")).to_string(), misread);
    assert_eq!(error(&AFTER_R[1..]), ParseErrorKind::Facelets { found: 53 });
    assert_eq!(error(&format!("{AFTER_R}U")), ParseErrorKind::Facelets { found: 55 });
    assert_eq!(
        error(&AFTER_R.replacen('F', "2", 1)),
        ParseErrorKind::Colors(ColorError::Stray { index: 2 })
    );
    for word in ["Q", "rw", "Mw", "3Rw", "R4", "R''", "[R,", "SEEDS"] {
        assert_eq!(error(&format!("U {word} F")), ParseErrorKind::Move(word.into()));
    }
    assert_eq!(error("(R U)3"), ParseErrorKind::Move("3".into()));
    assert_eq!(error("(R U)x2"), ParseErrorKind::Move("U)x2".into()));
}

#[test]
fn errors_name_the_line_and_the_rest_goes_on() {
    let file = format!("# cubes\r\nR Q\r\n\r\n{}\r\n{AFTER_R}", "R ".repeat(1 << 20));
    let entries = cube::read(file.as_bytes()).map(|entry| entry.map_err(|error| error.line()));
    assert_eq!(Vec::from_iter(entries), [Err(2), Err(4), Ok(cube("R"))]);
}

#[test]
fn facelets_on_several_lines_are_one_cube() {
    let cubes = [Cube::random(1), Cube::SOLVED, cube("R")];
    let by_face = |cube: Cube| {
        let faces = cube.facelets().chunks(9);
        String::from_iter(faces.map(|it| String::from_iter(it.iter().map(Face::to_string)) + "\n"))
    };
    for file in [cubes.map(|it| format!("{it:#}\n")).join("\n"), cubes.map(by_face).concat()] {
        assert_eq!(Vec::from_iter(cube::read(file.as_bytes())), cubes.map(Ok));
    }
}

#[test]
fn titles_are_skipped_but_are_no_puzzle() {
    let read = |file: &str| Vec::from_iter(cube::read(file.as_bytes()));
    assert_eq!(read("Monday's scrambles\nR // one turn\n"), [Ok(cube("R"))]);
    let error = read("Monday's scrambles\n").remove(0).unwrap_err();
    assert_eq!(error.kind(), &ParseErrorKind::NoPuzzle("Monday's scrambles".into()));
    assert!(read("Scramble: R U\nR\n")[0].is_err());
}

#[cfg(feature = "serde")]
#[test]
fn serde_round_trips_and_validates() {
    let pair = (cube("R"), cube("R").solve().unwrap());
    let json = serde_json::to_string(&pair).unwrap();
    assert_eq!(json, format!(r#"["{AFTER_R}","R'"]"#));
    assert_eq!(serde_json::from_str::<(Cube, Solution)>(&json).unwrap(), pair);
    assert!(serde_json::from_str::<Move>(r#""R U""#).is_err());
}
