//! The shortest exam timetable in which no student has two exams at once, some exams have a fixed
//! slot, and some can't be held in certain slots. Exams are vertices, and slots are colors.

use std::error::Error;
use std::time::Duration;

use graph_puzzles::LabeledGraph;
use graph_puzzles::coloring::{Coloring, Puzzle, Solver};
use graph_puzzles::search_core::Limits;

/// Errors name exams, so a `Box<dyn Error>` needs labels that borrow nothing short-lived.
type Exam = &'static str;

const SLOTS: [&str; 6] = ["Mon am", "Mon pm", "Tue am", "Tue pm", "Wed am", "Wed pm"];

/// The exams of each student.
const ENROLLMENTS: [&[Exam]; 7] = [
    &["algebra", "biology", "chemistry"],
    &["algebra", "chemistry", "physics"],
    &["biology", "geography"],
    &["drama", "french", "history"],
    &["french", "geography"],
    &["history", "physics"],
    &["music"],
];
const FIXED: [(Exam, usize); 2] = [("algebra", 0), ("drama", 2)];
const FORBIDDEN: [(Exam, &[usize]); 3] =
    [("biology", &[1]), ("chemistry", &[1, 3]), ("music", &[0])];

fn conflicts() -> LabeledGraph<Exam> {
    LabeledGraph::from_cliques(ENROLLMENTS.map(|exams| exams.iter().copied()))
}

fn puzzle() -> Result<Puzzle<Exam>, Box<dyn Error>> {
    let mut puzzle = Puzzle::new(&conflicts(), SLOTS.len())?.with_colors(FIXED)?;
    for (exam, forbidden) in FORBIDDEN {
        puzzle = puzzle.without_colors(&exam, forbidden.iter().copied())?;
    }
    Ok(puzzle)
}

fn shortest_timetable() -> Result<Coloring<Exam>, Box<dyn Error>> {
    let mut solver = Solver::new().limits(Limits::new().time(Duration::from_secs(10)));
    let best = solver.minimize_completion(&puzzle()?)?;
    if let Some(why) = best.stopped() {
        eprintln!("As few as {} slots might do: {why}.", best.lower_bound());
    }
    Ok(best.into_coloring())
}

fn main() -> Result<(), Box<dyn Error>> {
    for (slot, exams) in shortest_timetable()?.classes() {
        println!("{}: {}", SLOTS[slot], Vec::from_iter(exams.into_iter().copied()).join(", "));
    }
    Ok(())
}

#[test]
fn the_rules_stretch_three_slots_to_four() {
    assert_eq!(graph_puzzles::coloring::minimize(&conflicts()).unwrap().color_count(), 3);

    let timetable = shortest_timetable().unwrap();
    let slot = |exam: &Exam| timetable.color(exam).unwrap();
    for exams in ENROLLMENTS {
        let slots = std::collections::HashSet::<_>::from_iter(exams.iter().map(slot));
        assert_eq!(slots.len(), exams.len());
    }
    assert!(FIXED.iter().all(|(exam, fixed)| slot(exam) == *fixed));
    assert!(FORBIDDEN.iter().all(|(exam, forbidden)| !forbidden.contains(&slot(exam))));
    // Algebra has slot 0, and neither biology nor chemistry may have slot 1, so one needs slot 3.
    assert_eq!(ENROLLMENTS.concat().iter().map(slot).max(), Some(3));
}
