//! Colors a graph with the fewest colors: `cargo run --release --example color -- FILE --seconds 10`.

#[path = "../../../docs/examples/common/mod.rs"]
mod common;
mod input;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use common::{Answers, Outcome};
use graph_puzzles::coloring::{Coloring, Solver};

/// Vertex coloring. Prints a lower bound and the colors used, and then each vertex's color.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    input: input::Input,
    /// Only asks whether this many colors suffice
    #[arg(long, value_name = "K")]
    colors: Option<usize>,
    #[command(flatten)]
    effort: common::Effort,
}

fn main() -> ExitCode {
    let Arguments { input, colors, effort } = Arguments::parse();
    common::run(|out| {
        let mut solver = Solver::new().parallel(true).limits(effort.limits()?);
        for graph in input.graphs()? {
            let graph = match graph {
                Ok(graph) => graph,
                Err(error) => {
                    out.error(error)?;
                    continue;
                }
            };
            if let Some(first) = graph.loops().next() {
                writeln!(io::stderr(), "note: dropped all loops, such as the one at {first}")?;
            }
            let graph = graph.without_loops();
            let answer = match colors {
                Some(colors) => solver.solve(&graph, colors).map(|it| ("colorable".to_owned(), it)),
                None => solver.minimize(&graph).map(|it| {
                    (format!("{} {}", it.lower_bound(), it.color_count()), it.into_coloring())
                }),
            };
            match answer {
                Ok((heading, coloring)) => print(&heading, &coloring, out)?,
                Err(why) => out.unsolved(why)?,
            }
        }
        Ok(())
    })
}

fn print(heading: &str, coloring: &Coloring<String>, out: &mut Answers) -> Outcome {
    out.line(heading)?;
    coloring.iter().try_for_each(|(label, color)| out.line(format_args!("{label} {}", color + 1)))
}
