//! The arguments that name a graph file.

use std::io::BufRead;
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use graph_puzzles::formats::{self, Format, Reader};

use crate::common::{self, Outcome};

#[derive(clap::Args)]
pub struct Input {
    /// DIMACS, graph6, sparse6, digraph6, Matrix Market or an edge list; `-` for standard input
    file: PathBuf,
    /// The file's format [default: told by its content]
    #[arg(long)]
    format: Option<FormatName>,
    /// Whether an edge list's first row names its columns [default: told by its content]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    header: Option<bool>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    #[value(alias = "col")]
    Dimacs,
    #[value(alias = "g6")]
    Graph6,
    #[value(alias = "s6")]
    Sparse6,
    #[value(alias = "d6")]
    Digraph6,
    #[value(alias = "mtx")]
    MatrixMarket,
    #[value(alias = "edge-list", alias = "edgelist")]
    Edges,
}

impl Input {
    pub fn graphs(&self) -> Outcome<Reader<Box<dyn BufRead>>> {
        let format = self.format.map(|name| match name {
            FormatName::Dimacs => Format::Dimacs,
            FormatName::Graph6 => Format::Graph6,
            FormatName::Sparse6 => Format::Sparse6,
            FormatName::Digraph6 => Format::Digraph6,
            FormatName::MatrixMarket => Format::MatrixMarket,
            FormatName::Edges => Format::EdgeList,
        });
        let reader = formats::read(common::open(&self.file)?);
        let reader = format.into_iter().fold(reader, Reader::format);
        Ok(self.header.into_iter().fold(reader, Reader::header))
    }
}
