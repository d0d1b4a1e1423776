use grid_puzzles::Cell;
use grid_puzzles::sudoku::logic::{Game, Hint, Level, Mistake, MoveError, Solver, Technique};
use grid_puzzles::sudoku::{Entry, GridError};

use crate::seeded;

/// A game, with a blank cell, its right digit and another of its candidates.
fn game() -> (Game, Cell, u8, u8) {
    let game = Game::new(&seeded(5).level(Level::Hard).generate().unwrap()).unwrap();
    let cell = game.puzzle().shape().cells().find(|&cell| game.candidates(cell).len() > 2).unwrap();
    let right = game.solution().get(cell).unwrap();
    let wrong = game.candidates(cell).iter().find(|&digit| digit != right).unwrap();
    (game, cell, right, wrong)
}

#[test]
fn hints_follow_the_explanation() {
    let (mut game, ..) = game();
    for step in game.puzzle().explain().unwrap() {
        assert_eq!(game.hint(), Ok(Hint::Step(step.clone())));
        game.apply(&step).unwrap();
    }
    assert_eq!(game.hint(), Ok(Hint::Solved));
}

/// A hint starts afresh, while an explanation skips the digits that it has searched in vain.
#[test]
fn hints_follow_the_explanation_whatever_the_techniques() {
    let mut generator = seeded(14).level(Level::Expert);
    for technique in Technique::all().filter(|&it| it != Technique::NakedSingle) {
        let mut solver =
            Solver::new().allow([Technique::NakedSingle, technique, Technique::Nishio]);
        let mut game = Game::new(&generator.generate().unwrap()).unwrap();
        for step in solver.explain(game.puzzle()).unwrap() {
            assert_eq!(solver.hint(&game), Ok(Hint::Step(step.clone())));
            game.apply(&step).unwrap();
        }
    }
}

#[test]
fn a_wrong_digit_is_a_mistake_before_it_clashes() {
    let (mut game, cell, right, wrong) = game();
    game.set(cell, Some(wrong)).unwrap();
    assert_eq!(game.grid().clashes().count(), 0);
    assert_eq!(game.hint(), Ok(Hint::Mistake(Mistake::WrongDigit(Entry::new(cell, wrong)))));
    game.set(cell, Some(right)).unwrap();
    assert_eq!(game.mistakes().count(), 0);
}

#[test]
fn a_missing_mark_is_no_elimination_unless_the_caller_says_so() {
    let (mut game, cell, right, wrong) = game();
    let (hint, candidates) = (game.hint(), game.candidates(cell));
    game.set_marks(cell, [wrong]).unwrap();
    assert_eq!((game.hint(), game.candidates(cell)), (hint, candidates));

    game.set_marks_complete(true);
    let mistakes = Vec::from_iter(game.mistakes());
    assert_eq!(mistakes, [Mistake::WrongElimination(Entry::new(cell, right))]);
    game.set_marks(cell, [right, wrong]).unwrap();
    assert_eq!((game.mistakes().count(), game.candidates(cell).len()), (0, 2));
}

#[test]
fn hints_build_on_the_players_eliminations() {
    let (mut game, cell, right, _) = game();
    game.set_marks(cell, [right]).unwrap();
    game.set_marks_complete(true);
    let mut solver = Solver::new().allow([Technique::NakedSingle]);
    while game.grid().get(cell).is_none() {
        let Ok(Hint::Step(step)) = solver.hint(&game) else { panic!("there is a step") };
        assert_eq!(step.technique(), Technique::NakedSingle);
        game.apply(&step).unwrap();
    }
}

#[test]
fn a_wrong_elimination_is_mended_by_a_mark() {
    let (mut game, cell, right, _) = game();
    game.rule_out(cell, right).unwrap();
    assert_eq!(game.mistakes().next().map(|it| it.cell()), Some(cell));
    game.set_marks(cell, [right]).unwrap();
    assert_eq!(game.mistakes().count(), 0);
}

#[test]
fn a_bad_move_changes_nothing() {
    let (mut game, cell, ..) = game();
    let before = game.clone();
    let clue =
        before.puzzle().shape().cells().find(|&it| before.puzzle().get(it).is_some()).unwrap();
    assert_eq!(game.set(clue, None), Err(MoveError::Clue(clue)));
    assert_eq!(game.rule_out((9, 0), 1), Err(GridError::OffGrid(Cell::new(9, 0)).into()));
    for digit in [0, 10, 255] {
        assert_eq!(
            game.set_marks(cell, [1, digit]),
            Err(GridError::Digit { cell, digit, side: 9 }.into())
        );
    }
    assert_eq!(game, before);
}

#[cfg(feature = "serde")]
#[test]
fn a_saved_game_reads_back_and_is_checked() {
    let (mut game, cell, right, wrong) = game();
    game.set_marks(cell, [right, wrong]).unwrap();
    game.rule_out(cell, wrong).unwrap();
    game.set(cell, Some(wrong)).unwrap();
    let mut saved = serde_json::to_value(&game).unwrap();
    assert_eq!(serde_json::from_value::<Game>(saved.clone()).unwrap(), game);
    saved["cells"][0]["marks"][0] = 10.into();
    assert!(serde_json::from_value::<Game>(saved).is_err());

    game.set(cell, None).unwrap();
    let hint = game.hint().unwrap();
    assert_eq!(serde_json::from_value::<Hint>(serde_json::to_value(&hint).unwrap()).unwrap(), hint);
}

const SMALL: &str = "1... ..2. .3.. ...4";

#[test]
#[cfg(feature = "serde")]
fn a_saved_game_keeps_opening() {
    let mut game = Game::new(&SMALL.parse().unwrap()).unwrap();
    game.set_marks((0, 1), game.candidates((0, 1))).unwrap();
    game.toggle_mark((0, 1), 4).unwrap();
    game.rule_out((0, 1), 3).unwrap();
    game.set((0, 2), Some(4)).unwrap();
    let saved = concat!(
        r#"{"puzzle":{"shape":{"regions":{"boxes":[2,2]},"extra_groups":[]},"digits":[1,0,0,0,0,0,2,0,0,3,0,0,0,0,0,4]},"#,
        r#""solution":[1,2,4,3,3,4,2,1,4,3,1,2,2,1,3,4],"cells":["#,
        r#"{"cell":{"row":0,"column":1},"digit":null,"marks":[2],"ruled_out":[3]},"#,
        r#"{"cell":{"row":0,"column":2},"digit":4,"marks":[],"ruled_out":[]}],"#,
        r#""are_marks_complete":false}"#,
    );
    assert_eq!(serde_json::to_string(&game).unwrap(), saved);
    assert_eq!(serde_json::from_str::<Game>(saved).unwrap(), game);
    for (good, bad) in [("[1,2,4,3,", "[1,4,2,3,"), ("[1,0,0,0,0,0,2,", "[0,0,0,0,0,0,0,")] {
        assert!(serde_json::from_str::<Game>(&saved.replace(good, bad)).is_err(), "{bad}");
    }
}

#[test]
fn a_step_for_another_puzzle_does_no_harm() {
    let puzzle: grid_puzzles::sudoku::Sudoku = SMALL.parse().unwrap();
    let (mut game, mut refused) = (Game::new(&puzzle).unwrap(), 0);
    for step in (0..20).flat_map(|seed| puzzle.shuffled(seed).explain().unwrap()) {
        refused += usize::from(game.apply(&step).is_err());
        assert_eq!(game.mistakes().count(), 0);
    }
    assert!(refused > 0);
}

#[test]
#[cfg(feature = "serde")]
fn a_saved_hint_keeps_opening() {
    let saved = concat!(
        r#"{"step":{"technique":"hidden_single","rating":15,"groups":[{"row":0}],"evidence":[],"#,
        r#""links":[],"placement":{"cell":{"row":0,"column":1},"digit":2},"removals":[],"reason":"why"}}"#,
    );
    let hint: Hint = serde_json::from_str(saved).unwrap();
    assert_eq!(serde_json::to_string(&hint).unwrap(), saved);
    assert!(matches!(hint, Hint::Step(step) if step.rating().tenths() == 15));
    let removal = r#""removals":[{"cell":{"row":0,"column":0},"digit":1}]"#;
    for (good, bad) in [(r#""digit":2"#, r#""digit":0"#), (r#""removals":[]"#, removal)] {
        assert!(serde_json::from_str::<Hint>(&saved.replace(good, bad)).is_err(), "{bad}");
    }
}
