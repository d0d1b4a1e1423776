//! Finds the shortest walk over every street: `cargo run --release --example route -- FILE`.

#[path = "../../../docs/examples/common/mod.rs"]
mod common;
mod input;

use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use clap::Parser;
use common::{Answers, Effort, Outcome};
use graph_puzzles::formats::Reader;
use graph_puzzles::petgraph::EdgeType;
use graph_puzzles::route::{Ends, Network, NetworkError, Solver};

/// Route inspection. Prints the least total weight of a walk over every edge, and then the walk.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    input: input::Input,
    /// Takes each edge from its first vertex to its second
    #[arg(long)]
    directed: bool,
    /// Lets the walk end away from its start
    #[arg(long)]
    open: bool,
    /// Starts at this vertex
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true)]
    from: Option<String>,
    /// The name or number of the column of weights [default: the third, or 1 for each edge]
    #[arg(long, value_name = "COLUMN")]
    weight: Option<String>,
    #[command(flatten)]
    effort: Effort,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    common::run(|out| {
        let file = arguments
            .weight
            .as_deref()
            .into_iter()
            .fold(arguments.input.graphs()?, Reader::weight_column);
        if arguments.directed {
            answer(file.directed(), &arguments, out)
        } else {
            answer(file, &arguments, out)
        }
    })
}

fn answer(
    file: Reader<impl BufRead, impl EdgeType>,
    arguments: &Arguments,
    out: &mut Answers,
) -> Outcome {
    let (graph, weights) = file.weighted(1.0_f64)?;
    let network = Network::labeled(&graph, |edge| weights[edge]).map_err(|error| {
        let (NetworkError::Negative(edge) | NetworkError::NotFinite(edge)) = error else {
            return error.to_string();
        };
        let ends = graph.edges().nth(edge).map(|(a, b)| format!("{a} and {b}")).unwrap_or_default();
        format!(
            "edge {} of the file, between {ends}, can't have the weight {}",
            edge + 1,
            weights[edge]
        )
    })?;
    let ends = match (arguments.from.clone(), arguments.open) {
        (None, false) => Ends::Closed,
        (None, true) => Ends::Open,
        (Some(depot), false) => Ends::Between(depot.clone(), depot),
        (Some(start), true) => Ends::From(start),
    };
    match Solver::new().limits(arguments.effort.limits()?).shortest(&network, ends) {
        Ok(route) => {
            if let Some(why) = route.stopped() {
                writeln!(
                    io::stderr(),
                    "note: a walk of {} is known, and none is below {}",
                    route.cost(),
                    route.lower_bound()
                )?;
                return out.stopped(why);
            }
            // Fifteen digits hide the error that decimal weights have as floats.
            let total: f64 = format!("{:.14e}", route.cost()).parse()?;
            let total = if route.cost().fract() == 0.0 { route.cost() } else { total };
            out.line(format_args!(
                "{total}{}{route}",
                if route.vertices().is_empty() { "" } else { " " }
            ))
        }
        Err(why) => out.unsolved(why),
    }
}
