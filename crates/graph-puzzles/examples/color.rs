//! Colors a graph with the fewest colors: `cargo run --release --example color -- FILE --seconds 10`.

#[path = "../../../docs/examples/common/mod.rs"]
mod common;
mod input;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use common::{Answers, Outcome};
use graph_puzzles::LabeledGraph;
use graph_puzzles::coloring::{Coloring, Reason, Solver, Witness, WitnessFlaw};
use graph_puzzles::search_core::{Limits, Unsolved};

type Graph = LabeledGraph<String>;

/// Vertex coloring. Prints a lower bound and the colors used, and then each vertex's color.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    input: input::Input,
    /// Only asks whether this many colors suffice
    #[arg(long, value_name = "K", group = "question")]
    colors: Option<usize>,
    /// Prints only the two bounds
    #[arg(long, group = "question")]
    summary: bool,
    /// Colors the edges
    #[arg(long, group = "question")]
    edges: bool,
    /// Checks stored evidence for a lower bound
    #[arg(long, value_name = "WITNESS", group = "question")]
    check: Option<PathBuf>,
    /// Writes the evidence for the lower bound to this file, as JSON
    #[arg(long, value_name = "OUT", conflicts_with_all = ["summary", "edges", "check"])]
    witness: Option<PathBuf>,
    /// With `--check`, also writes a refutation beside it, as `.cnf` and `.drat` files
    #[arg(long, requires = "check")]
    export: bool,
    /// Another seed may find another coloring
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    effort: common::Effort,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    common::run(|out| {
        let (limits, graphs) = (arguments.effort.limits()?, arguments.input.graphs()?);
        let solver = Solver::new().parallel(true).limits(limits.clone()).seed(arguments.seed);
        let mut solver = solver.evidence(arguments.witness.is_some());
        if let Some(path) = &arguments.check {
            return check(&loopless(graphs.single()?)?, path, arguments.export, &limits, out);
        }
        if arguments.witness.is_some() {
            return answer(&loopless(graphs.single()?)?, &arguments, &mut solver, out);
        }
        for graph in graphs {
            match graph {
                Ok(graph) => answer(&loopless(graph)?, &arguments, &mut solver, out)?,
                Err(error) => out.error(error)?,
            }
        }
        Ok(())
    })
}

fn loopless(graph: Graph) -> Outcome<Graph> {
    let Some(first) = graph.loops().next().cloned() else { return Ok(graph) };
    writeln!(io::stderr(), "note: dropped all loops, such as the one at {first}")?;
    Ok(graph.without_loops())
}

fn answer(graph: &Graph, arguments: &Arguments, solver: &mut Solver, out: &mut Answers) -> Outcome {
    let store = |witness: &Witness<String>| -> Outcome {
        let Some(path) = &arguments.witness else { return Ok(()) };
        Ok(fs::write(path, serde_json::to_vec(witness)?)
            .map_err(|it| format!("{}: {it}", path.display()))?)
    };
    let printed = if arguments.summary {
        solver.bounds(graph).map(|it| out.line(format_args!("{} {}", it.start(), it.end())))
    } else if arguments.edges {
        solver.minimize_edges(graph).map(|best| {
            out.line(format_args!("{} {}", best.lower_bound(), best.color_count()))?;
            let mut rows = graph.edges().zip(best.coloring().iter());
            rows.try_for_each(|((a, b), (_, color))| {
                out.line(format_args!("{a} {b} {}", color + 1))
            })
        })
    } else if let Some(colors) = arguments.colors {
        solver.solve(graph, colors).map(|coloring| print("colorable", &coloring, out))
    } else {
        solver.minimize(graph).map(|best| {
            store(best.witness())?;
            print(&format!("{} {}", best.lower_bound(), best.color_count()), best.coloring(), out)
        })
    };
    printed.unwrap_or_else(|why| {
        if let Unsolved::Impossible(Reason::TooFewColors(witness)) = &why {
            store(witness)?;
        }
        out.unsolved(why)
    })
}

fn print(heading: &str, coloring: &Coloring<String>, out: &mut Answers) -> Outcome {
    out.line(heading)?;
    coloring.iter().try_for_each(|(label, color)| out.line(format_args!("{label} {}", color + 1)))
}

fn check(graph: &Graph, path: &Path, export: bool, limits: &Limits, out: &mut Answers) -> Outcome {
    let stored = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let witness: Witness<String> = match serde_json::from_slice(&stored) {
        Ok(witness) => witness,
        Err(error) => return out.line(format_args!("rejected {error}")),
    };
    match witness.verify_within(graph, limits) {
        Ok(()) => out.line(format_args!("needs {}", witness.colors()))?,
        Err(WitnessFlaw::Stopped(why)) => return out.stopped(why),
        Err(flaw) => return out.line(format_args!("rejected {flaw}")),
    }
    match witness {
        Witness::Refutation(proof) if export => {
            fs::write(path.with_extension("cnf"), proof.to_cnf(graph)?)?;
            Ok(fs::write(path.with_extension("drat"), proof.to_drat())?)
        }
        _ if export => Ok(writeln!(
            io::stderr(),
            "note: this witness is no refutation, so nothing was exported"
        )?),
        _ => Ok(()),
    }
}
