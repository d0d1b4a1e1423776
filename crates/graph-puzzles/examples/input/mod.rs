//! The arguments that name a graph file.

use std::io::BufRead;
use std::path::PathBuf;

use graph_puzzles::formats::{self, Format, Reader};

use crate::common::{self, Outcome};

#[derive(clap::Args)]
pub struct Input {
    /// DIMACS, graph6 or an edge list; `-` for standard input
    file: PathBuf,
    /// The file's format [default: told by its content]
    #[arg(long)]
    format: Option<FormatName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    #[value(alias = "col")]
    Dimacs,
    #[value(alias = "g6")]
    Graph6,
    #[value(alias = "edge-list", alias = "edgelist")]
    Edges,
}

impl Input {
    pub fn graphs(&self) -> Outcome<Reader<Box<dyn BufRead>>> {
        let reader = formats::read(common::open(&self.file)?);
        Ok(match self.format {
            None => reader,
            Some(FormatName::Dimacs) => reader.format(Format::Dimacs),
            Some(FormatName::Graph6) => reader.format(Format::Graph6),
            Some(FormatName::Edges) => reader.format(Format::EdgeList),
        })
    }
}
