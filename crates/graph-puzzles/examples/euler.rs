//! Finds a walk along every edge once: `cargo run --release --example euler -- FILE`.

#[path = "../../../docs/examples/common/mod.rs"]
mod common;
mod input;

use std::io::BufRead;
use std::process::ExitCode;

use clap::Parser;
use common::{Answers, Effort, Outcome};
use graph_puzzles::euler::{Goal, Solver};
use graph_puzzles::formats::Reader;
use graph_puzzles::petgraph::EdgeType;

/// Euler paths. Prints one line per graph.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    input: input::Input,
    /// Takes each edge from its first vertex to its second
    #[arg(long)]
    directed: bool,
    /// Ends at the start
    #[arg(long)]
    circuit: bool,
    /// Starts at this vertex
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true)]
    from: Option<String>,
    /// Prints the number of such walks instead
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    effort: Effort,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    common::run(|out| {
        let graphs = arguments.input.graphs()?;
        if arguments.directed {
            answer(graphs.directed(), &arguments, out)
        } else {
            answer(graphs, &arguments, out)
        }
    })
}

fn answer(
    graphs: Reader<impl BufRead, impl EdgeType>,
    arguments: &Arguments,
    out: &mut Answers,
) -> Outcome {
    let mut solver = Solver::new().limits(arguments.effort.limits()?);
    for graph in graphs {
        let goal = match (arguments.circuit, arguments.from.clone()) {
            (false, None) => Goal::Path,
            (true, None) => Goal::Circuit,
            (false, Some(start)) => Goal::PathFrom(start),
            (true, Some(start)) => Goal::CircuitFrom(start),
        };
        match graph {
            Ok(graph) if arguments.count => out.value(solver.count(&graph, goal))?,
            Ok(graph) if graph.edges().len() == 0 => {
                out.solution("path", solver.solve(&graph, goal))?;
            }
            Ok(graph) => out.solution("path ", solver.solve(&graph, goal))?,
            Err(error) => out.error(error)?,
        }
    }
    Ok(())
}
