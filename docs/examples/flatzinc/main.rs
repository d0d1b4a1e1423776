//! A solver for MiniZinc's models, so that models written by others can test the constraint engine.
//!
//! `minizinc --solver docs/minizinc/search-core.msc model.mzn data.dzn` runs its release build. It
//! handles integers and booleans, and uses only the public API.

mod constraints;
mod model;
mod values;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;
use search_core::constraints::{Solution, Solver};
use search_core::{Limits, Stopped, Unsolved};

use model::Model;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const COMPLETE: &str = "==========";
const IMPOSSIBLE: &str = "=====UNSATISFIABLE=====";
const UNKNOWN: &str = "=====UNKNOWN=====";

#[derive(Parser)]
struct Arguments {
    /// Print all solutions, or each better one
    #[arg(short)]
    all: bool,
    /// Allow a free search. The search always alternates between the model's order and its own
    #[arg(short)]
    free: bool,
    /// Stop after this many solutions of a problem with no objective
    #[arg(short, value_name = "N")]
    number: Option<usize>,
    /// The time limit
    #[arg(short, value_name = "MILLISECONDS")]
    time: Option<u64>,
    /// The seed
    #[arg(short, value_name = "SEED")]
    random: Option<u64>,
    /// A FlatZinc file, or - for standard input
    file: PathBuf,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Err(error) if !is_closed_pipe(&*error) => {
            println!("=====ERROR=====");
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn is_closed_pipe(error: &(dyn std::error::Error + 'static)) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe)
}

fn run(arguments: &Arguments) -> Result<()> {
    let start = Instant::now();
    let model = Model::read(&match arguments.file.to_str() {
        Some("-") => io::read_to_string(io::stdin())?,
        _ => std::fs::read_to_string(&arguments.file)?,
    })?;
    let mut solver = Solver::new().over(model.shown_variables());
    if let Some(time) = arguments.time.map(Duration::from_millis) {
        solver = solver.limits(Limits::new().time(time.saturating_sub(start.elapsed())));
    }
    if let Some(seed) = arguments.random {
        solver = solver.seed(seed);
    }
    answer(&model, solver, arguments, &mut io::stdout())
}

fn answer(
    model: &Model,
    mut solver: Solver,
    arguments: &Arguments,
    out: &mut (impl Write + Send),
) -> Result<()> {
    let mut written = Ok(());
    let mut show = |solution: &Solution<'_>| {
        if written.is_ok() {
            written = out.write_all(model.format(solution).as_bytes());
        }
        written.is_ok()
    };
    let wanted = arguments.number.filter(|&it| it > 0);
    let is_complete = match &model.cost {
        Some(cost) => solver
            .minimize_with(&model.problem, cost, |best| _ = arguments.all && show(best.solution()))
            .map(|best| (arguments.all || show(best.solution())) && best.is_optimal()),
        None if arguments.all || arguments.number.is_some() => {
            let (mut solutions, mut count) = (solver.solutions(&model.problem), 0);
            loop {
                match solutions.next() {
                    Some(Ok(solution)) if show(&solution) && wanted != Some(count + 1) => {
                        count += 1;
                    }
                    Some(Err(why)) if count == 0 => break Err(why.into()),
                    None if count == 0 => break Err(Unsolved::Impossible(search_core::Exhausted)),
                    last => break Ok(last.is_none()),
                }
            }
        }
        None => solver.solve(&model.problem).map(|solution| _ = show(&solution)).map(|()| false),
    };
    written?;
    match is_complete {
        Ok(false) => {}
        Ok(true) => writeln!(out, "{COMPLETE}")?,
        Err(Unsolved::Impossible(_)) => writeln!(out, "{IMPOSSIBLE}")?,
        Err(Unsolved::Stopped(Stopped::TooLarge(why))) => return Err(why.into()),
        Err(Unsolved::Stopped(_)) => writeln!(out, "{UNKNOWN}")?,
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAIR: &str = "% a comment\nvar 1..3: x :: output_var;\nvar 1..3: y;\n\
        array [1..2] of var int: both :: output_array([1..2]) = [x, y];\n";

    fn output(options: &str, rest: &str) -> Result<String> {
        let (arguments, mut out) = (Arguments::parse_from(options.split(' ')), Vec::new());
        answer(&Model::read(&format!("{PAIR}{rest}"))?, Solver::new(), &arguments, &mut out)?;
        Ok(String::from_utf8(out)?)
    }

    #[test]
    fn each_kind_of_answer_follows_the_protocol() {
        let best = output("flatzinc -", "constraint int_lt(x, y);\nsolve maximize x;").unwrap();
        assert_eq!(best, "x = 2;\nboth = array1d(1..2, [2, 3]);\n----------\n==========\n");
        let all = output("flatzinc -a -", "constraint int_ne(x, y);\nsolve satisfy;").unwrap();
        assert!(all.matches("----------").count() == 6 && all.contains(COMPLETE));
        let two = output("flatzinc -n 2 -", "solve satisfy;").unwrap();
        assert!(two.matches("----------").count() == 2 && !two.contains(COMPLETE));
        let none = output("flatzinc -", "constraint int_times(x, y, 5);\nsolve satisfy;").unwrap();
        assert_eq!(none.trim(), IMPOSSIBLE);
    }

    #[test]
    fn what_it_lacks_is_an_error_with_its_line() {
        for (rest, cause) in [
            ("constraint int_cube(x, y);", "int_cube"),
            ("constraint int_le(x, z);", "`z`"),
            ("var 0.0..1.0: f;", "float"),
            ("constraint int_le(x", "statement"),
        ] {
            let message = output("flatzinc -", rest).unwrap_err().to_string();
            assert!(message.starts_with("line 5") && message.contains(cause), "{message}");
        }
        assert!(output("flatzinc -", "").unwrap_err().to_string().contains("solve item"));
    }
}
