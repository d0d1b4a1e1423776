//! The commands that make, rate and explain puzzles.

use grid_puzzles::search_core::Limits;
use grid_puzzles::sudoku::generate::{Generator, Symmetry, Version};
use grid_puzzles::sudoku::logic::{Hint, Level, ParseNameError, Solver, Technique};
use grid_puzzles::sudoku::{Format, RuleKind, Shape, UniquenessError, variant};

use crate::Input;
use crate::batches::in_batches;
use crate::common::{self, Answers, Outcome};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Prints different puzzles, each with exactly one solution
    Generate(Wish),
    /// Prints each puzzle's rating, level and hardest technique
    Rate(Input),
    /// Prints the steps that solve each puzzle, with a blank line between puzzles
    Explain(Input),
}

#[derive(clap::Args)]
pub struct Wish {
    /// The number of puzzles
    #[arg(long, default_value_t = 1)]
    count: u64,
    /// The same seed and options always give the same puzzles
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// easy, medium, hard, expert or extreme [default: any puzzle, up to 16×16 a minimal one]
    #[arg(long)]
    level: Option<Level>,
    /// none, half-turn, quarter-turn, mirror or diagonal
    #[arg(long, default_value_t)]
    symmetry: Symmetry,
    /// The fewest and the most clues
    #[arg(long, value_name = "LOW,HIGH", value_parser = common::pair)]
    clues: Option<(usize, usize)>,
    /// A technique that solving must take, such as x-wing
    #[arg(long, value_name = "TECHNIQUE")]
    require: Vec<Technique>,
    /// The kinds of rule that each puzzle has, such as killer, thermo or anti-knight
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = kind)]
    rules: Vec<Kind>,
    /// Whether every single clue must be needed
    #[arg(long, value_name = "BOOL")]
    minimal: Option<bool>,
}

/// `None` stands for a killer's cages.
#[derive(Clone, Copy)]
struct Kind(Option<RuleKind>);

fn kind(name: &str) -> Result<Kind, ParseNameError> {
    (!name.eq_ignore_ascii_case("killer")).then(|| name.parse()).transpose().map(Kind)
}

impl Wish {
    fn generator(&self, shape: Shape) -> Generator {
        // Only on these shapes are symmetric puzzles often minimal clue by clue.
        let is_within_reach = shape.box_size() == Some((2, 2)) || (5..=9).contains(&shape.side());
        let is_plain = self.level.is_none() && self.clues.is_none() && self.require.is_empty();
        let minimal = self.minimal.or((is_plain && is_within_reach).then_some(true));
        let (fewest, most) = self.clues.unwrap_or((0, usize::MAX));
        let mut generator = Generator::new(Version::V1, self.seed)
            .shape(shape)
            .symmetry(self.symmetry)
            .clues(fewest..=most)
            .rules(self.rules.iter().filter_map(|it| it.0))
            .require(self.require.iter().copied());
        if self.rules.iter().any(|it| it.0.is_none()) {
            generator = generator.killer();
        }
        if let Some(level) = self.level {
            generator = generator.level(level);
        }
        if let Some(is_minimal) = minimal {
            generator = generator.minimal(is_minimal);
        }
        generator
    }
}

impl Command {
    pub fn run(
        self,
        shape: Option<Shape>,
        format: &Format,
        limits: Limits,
        out: &mut Answers,
    ) -> Outcome {
        let mut solver = Solver::new().parallel(true).limits(limits.clone());
        match self {
            Self::Generate(wish) => {
                let mut generator =
                    wish.generator(shape.unwrap_or_default()).parallel(true).limits(limits);
                (0..wish.count).try_for_each(|_| match generator.generate() {
                    Ok(puzzle) if !wish.rules.is_empty() => out.line(variant::to_text(&puzzle)),
                    outcome => out.solution("", outcome),
                })
            }
            Self::Rate(file) => in_batches(file.entries(shape, format)?, out, |puzzles, out| {
                solver.rate_each(puzzles).into_iter().try_for_each(|grade| match grade {
                    Ok(grade) => out.line(grade),
                    Err(why) => unanswered(&why, out),
                })
            }),
            Self::Explain(file) => {
                for (index, entry) in file.entries(shape, format)?.enumerate() {
                    if index > 0 {
                        out.line("")?;
                    }
                    match entry.map(|puzzle| solver.explain(&puzzle)) {
                        Ok(Ok(steps)) if steps.is_empty() => out.line(Hint::Solved)?,
                        Ok(Ok(steps)) => steps.iter().try_for_each(|step| out.line(step))?,
                        Ok(Err(why)) => unanswered(&why, out)?,
                        Err(error) => out.error(error)?,
                    }
                }
                Ok(())
            }
        }
    }
}

fn unanswered(why: &UniquenessError, out: &mut Answers) -> Outcome {
    match why {
        UniquenessError::Stopped(why) => out.stopped(*why),
        UniquenessError::Unsolvable(why) => out.line(format_args!("none {why}")),
        UniquenessError::Multiple(_) => out.line(format_args!("none {why}")),
    }
}
