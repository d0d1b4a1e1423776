//! Random rules of every kind against brute force, and setting, explaining and writing variants.

use std::collections::BTreeSet;

use grid_puzzles::Cell;
use grid_puzzles::sudoku::RuleKind::{self, *};
use grid_puzzles::sudoku::generate::{Generator, Version};
use grid_puzzles::sudoku::logic::{Level, Technique};
use grid_puzzles::sudoku::{Rule, RuleFault, Shape, ShapeError, Sudoku, variant};
use search_core::internal::Random;

use crate::oracle::{HARD, boxed_puzzle, check, solutions};
use crate::rules::assert_solutions;

fn on(shape: &Shape, digits: &[u8]) -> Sudoku {
    Sudoku::new(shape.clone(), digits.iter().copied()).unwrap()
}

fn keeps(shape: &Shape, digits: &[u8]) -> bool {
    on(shape, digits).verify(&Sudoku::empty(shape.clone())).is_ok()
}

fn random_rule(kind: RuleKind, side: usize, random: &mut Random) -> Rule {
    let (line, is_row) = (random.index(side), random.index(2) == 0);
    let mut cells = Vec::from_iter((0..side * side).map(|it| Cell::new(it / side, it % side)));
    random.shuffle(&mut cells);
    match kind {
        _ if kind.is_global() => cells.clear(),
        Only => cells.truncate(1),
        White | Black | X | V => {
            cells = vec![Cell::new(line, 1), Cell::new(line, 2 * random.index(2))];
        }
        Sandwich | Skyscraper => {
            cells = (0..side)
                .map(|it| if is_row { (line, it) } else { (side - 1 - it, line) }.into())
                .collect();
        }
        Sum => cells.truncate(1 + random.index(2 * side)),
        _ => cells.truncate(3 + random.index(2)),
    }
    let most = if kind == Only { 1 << side } else { cells.len() * side + 2 };
    let rule = Rule::new(kind, cells);
    let has_number = matches!(kind, Sum | Sandwich | Skyscraper | Only) || kind == Cage && line > 0;
    if has_number { rule.with_number(random.index(most) as u64) } else { rule }
}

/// A puzzle with a few rules, of which most hold in one grid, and all of its solutions.
fn random_variant(seed: u64) -> (Sudoku, Vec<Vec<u8>>) {
    let random = &mut Random::new(seed);
    let (rows, columns, clues) =
        [(2, 2, 0), (2, 2, 1), (1, 4, 1), (2, 3, 9), (3, 3, 30)][random.index(5)];
    let plain = boxed_puzzle(rows, columns, clues, seed);
    let (mut shape, mut grids) = (plain.shape().clone(), solutions(&plain));
    for _ in 0..=random.index(4) {
        let kind = RuleKind::all().nth(random.index(RuleKind::all().len())).unwrap();
        let tries = if kind.is_global() || random.index(8) == 0 { 1 } else { 40 };
        let shapes =
            Vec::from_iter((0..tries).map(|_| {
                shape.clone().with_rule(random_rule(kind, shape.side(), random)).unwrap()
            }));
        shape = shapes
            .iter()
            .find(|it| grids.first().is_some_and(|grid| keeps(it, grid)))
            .unwrap_or(&shapes[0])
            .clone();
    }
    grids.retain(|grid| keeps(&shape, grid));
    (on(&shape, plain.digits()), grids)
}

#[test]
fn every_call_honors_random_rules() {
    fn property(seed: u64) {
        let (puzzle, expected) = random_variant(seed);
        if puzzle.shape().side() < 9 {
            assert_solutions(&puzzle, &expected, seed);
        }
        assert_eq!(
            [puzzle.count().unwrap(), puzzle.to_problem().unwrap().0.count().unwrap()],
            [expected.len(); 2],
            "{puzzle:?}"
        );
        for (at, (cell, digits)) in
            puzzle.shape().cells().zip(puzzle.feasible_digits().unwrap()).enumerate()
        {
            assert!(digits.iter().eq(BTreeSet::from_iter(expected.iter().map(|grid| grid[at]))));
            assert!(
                puzzle.get(cell).is_some()
                    || digits.iter().all(|it| puzzle.candidates(cell).contains(it))
            );
        }
        assert_eq!(variant::parse(&variant::to_text(&puzzle)).as_ref(), Ok(&puzzle));
        #[cfg(feature = "f-puzzles")]
        if let Ok(json) = variant::to_f_puzzles(&puzzle) {
            assert_eq!(
                variant::from_f_puzzles(&json).unwrap().count().unwrap(),
                expected.len(),
                "{json}"
            );
        }
        #[cfg(feature = "serde")]
        assert_eq!(
            serde_json::from_str(&serde_json::to_string(&puzzle).unwrap()).ok(),
            Some(puzzle)
        );
    }
    check(400, property as fn(u64));
}

#[test]
fn verify_knows_what_each_rule_means() {
    let verdict = |rule: &str| {
        let puzzle = variant::parse(&format!("box 2x2\ngrid 1243342143122134\n{rule}")).unwrap();
        puzzle.verify(&puzzle).is_ok()
    };
    for (kept, broken) in [
        ("cage 5 r1c1 r1c3", "cage 2 r1c1 r2c4"),
        ("sum 2 r1c1 r2c4", "sum 3 r1c1 r2c4"),
        ("thermo r1c1 r1c2 r1c3", "thermo r1c2 r1c3 r1c4"),
        ("arrow r1c4 r1c1 r1c2", "arrow r1c3 r1c1 r1c2"),
        ("white r1c3 r1c4", "white r1c2 r1c3"),
        ("black r1c2 r1c3", "black r1c3 r1c4"),
        ("v r2c1 r2c3", "x r2c1 r2c3"),
        ("renban r1c2 r1c3 r1c4", "renban r1c1 r1c2 r1c3"),
        ("whisper r1c2 r1c3 r2c3", "whisper r1c1 r1c2"),
        ("palindrome r1c2 r1c3 r2c3", "palindrome r1c1 r1c2 r1c3"),
        ("between r1c1 r1c2 r1c3", "between r1c2 r1c3 r1c4"),
        ("sandwich 2 r1c1 r1c2 r1c3 r1c4", "sandwich 0 r1c1 r1c2 r1c3 r1c4"),
        ("skyscraper 2 r1c4 r1c3 r1c2 r1c1", "skyscraper 2 r1c1 r1c2 r1c3 r1c4"),
        ("only 13 r1c1", "only 24 r1c1"),
    ] {
        assert!(verdict(kept) && !verdict(broken), "{kept}");
    }
    let global = ["anti-knight", "anti-king", "non-consecutive", "all-dots", "all-xv", "diagonals"];
    assert_eq!(
        Vec::from_iter(global.into_iter().filter(|it| verdict(it))),
        ["anti-knight", "all-xv"]
    );
}

#[test]
fn generated_variants_are_unique_and_every_step_is_sound() {
    let mut used = BTreeSet::new();
    let kinds = RuleKind::all().filter(|&it| it != NonConsecutive).map(|it| (vec![it], false));
    for (seed, (kinds, is_killer)) in
        (0..).zip(kinds.chain([vec![], vec![], vec![Thermo, Arrow]].map(|it| (it, true))))
    {
        let generator = Generator::new(Version::V1, seed).rules(kinds.clone());
        let puzzle = if is_killer { generator.killer() } else { generator.minimal(false) }
            .generate()
            .unwrap();
        let solution = puzzle.solve().unwrap();
        assert!(kinds.iter().all(|kind| variant::to_text(&puzzle).contains(&kind.to_string())));
        for step in puzzle.explain().unwrap() {
            assert!(
                step.placement().iter().all(|it| solution.get(it.cell()) == Some(it.digit())),
                "{step}"
            );
            assert!(
                step.removals().iter().all(|it| solution.get(it.cell()) != Some(it.digit())),
                "{step}"
            );
            used.insert(step.technique());
        }
        let lines = puzzle
            .shape()
            .rules()
            .iter()
            .filter(|it| matches!(it.kind(), Thermo | Arrow | Renban | Whisper));
        let cells = Vec::from_iter(lines.flat_map(Rule::cells));
        assert_eq!(BTreeSet::from_iter(&cells).len(), cells.len());
    }
    assert!(
        Technique::all()
            .filter(|&it| it > Technique::Trial && it != Technique::CagePointing)
            .all(|it| used.contains(&it)),
        "{used:?}"
    );
}

#[test]
fn killers_have_their_level_and_connected_cages_that_cover_the_grid() {
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        let killer = Generator::new(Version::V1, 3).killer().level(level).generate().unwrap();
        assert_eq!((killer.clue_count(), killer.rate().unwrap().level()), (0, level));
        let mut cells =
            Vec::from_iter(killer.shape().rules().iter().flat_map(Rule::cells).copied());
        cells.sort();
        assert!(killer.shape().cells().eq(cells));
        for cage in killer.shape().rules().iter().map(Rule::cells) {
            let touches = |a: &Cell, b: &Cell| {
                a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) <= 1
            };
            let grow = |part: Vec<Cell>, _| {
                Vec::from_iter(cage.iter().copied().filter(|a| part.iter().any(|b| touches(a, b))))
            };
            assert_eq!((0..cage.len()).fold(vec![cage[0]], grow), cage);
        }
    }
    let large =
        Shape::rank(4).and_then(|it| it.with_rule(AntiKnight)?.with_rule(AntiKing)).unwrap();
    assert_eq!(Sudoku::generate(large, Version::V1, 0).unwrap().count_up_to(2), Ok(1));
}

#[test]
fn the_hardest_steps_are_nested_chains() {
    let steps = HARD.parse::<Sudoku>().unwrap().explain().unwrap();
    let trials = Vec::from_iter(steps.iter().filter(|it| it.technique() == Technique::Trial));
    assert!(!trials.is_empty() && trials.iter().all(|it| it.to_string().contains("[if ")));
}

#[test]
fn a_malformed_rule_is_named_and_costs_no_other_puzzle() {
    let refusal = Shape::CLASSIC.with_rule(Rule::new(Thermo, [(0, 0), (0, 0)])).unwrap_err();
    assert_eq!(
        refusal,
        ShapeError::Rule { kind: Thermo, fault: RuleFault::RepeatedCell((0, 0).into()) }
    );
    for (bad, cause) in [
        ("cage 3 r1c1 r1c10", "`cage` has row 1, column 10"),
        ("thermo", "needs 2 to 9 cells"),
        ("zipper r1c1 r1c2", "`zipper`"),
        ("sum r1c1", "needs a number"),
        ("white 2 r1c1 r1c2", "takes no number"),
        ("sandwich 3 r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c9 r1c8", "whole row"),
        ("cage 1 2 r1c1", "`1 2`"),
        ("only 10 r1c1", "0 is no digit"),
    ] {
        let text = format!("BOX 2X2\n\n{bad}\n\n# title\nCage,3,R1C1,R1C2\n");
        let entries = Vec::from_iter(variant::read(text.as_bytes()));
        let [Ok(_), Err(error), Ok(_)] = &entries[..] else { panic!("{bad}") };
        assert!(error.line() == 3 && error.to_string().contains(cause), "{error}");
    }
    let shape =
        Shape::jigsaw("AAABCABBCCDBCDDD".chars()).and_then(|it| it.with_group([(0, 0), (3, 3)]));
    let wide = Shape::rank(4)
        .and_then(|it| it.with_allowed_digits((0, 0), [12])?.with_allowed_digits((0, 1), [1, 2]));
    for puzzle in [shape, wide].map(|it| Sudoku::empty(it.unwrap())) {
        assert_eq!(variant::parse(&variant::to_text(&puzzle)), Ok(puzzle));
    }
}

#[cfg(feature = "f-puzzles")]
#[test]
fn an_unknown_rule_of_f_puzzles_is_never_dropped() {
    let with = |rest: &str| {
        variant::from_f_puzzles(&format!(r#"{{"size":2,"grid":[[{{}},{{}}],[{{}},{{}}]],{rest}}}"#))
    };
    assert_eq!(
        with(r#""thermometer":[{"lines":[["R1C1","R1C2"]]}]"#).unwrap().count(),
        Ok(1.into())
    );
    for (rest, name) in [
        (r#""clone":[{"cells":["R1C1"]}]"#, "clone"),
        (r#""disjointgroups":true"#, "disjointgroups"),
        (r#""ratio":[{"cells":["R1C1","R1C2"],"value":"3"}]"#, "ratio"),
    ] {
        assert!(with(rest).unwrap_err().to_string().contains(name));
    }
}
