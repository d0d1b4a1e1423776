//! The two puzzle crates agree about Sudoku.

use std::collections::HashSet;

use graph_puzzles::coloring::{self, Puzzle};
use graph_puzzles::petgraph::graph::{NodeIndex, UnGraph};
use grid_puzzles::sudoku::{Shape, Sudoku};

#[test]
fn the_graph_of_each_rank_has_its_degree_and_chromatic_number() {
    for rank in 2..=5_usize {
        let graph = UnGraph::<(), ()>::from_edges(Shape::rank(rank).unwrap().edges());
        assert_eq!(graph.node_count(), rank.pow(4));
        assert!(
            graph
                .node_indices()
                .all(|it| graph.neighbors(it).count() == 3 * rank * rank - 2 * rank - 1)
        );
        let best = coloring::minimize(&graph).unwrap();
        assert_eq!((best.lower_bound(), best.color_count()), (rank * rank, rank * rank));
    }
}

#[test]
fn both_crates_find_the_same_solutions() {
    for (text, count) in [
        ("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..", 1),
        ("92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..", 6),
        (".....1..1.43.31.", 2),
        ("................", 288),
        ("1..1............", 0),
    ] {
        let sudoku: Sudoku = text.parse().unwrap();
        let (shape, clues) = (
            sudoku.shape(),
            sudoku.to_coloring().map(|(cell, color)| (NodeIndex::from(cell), color)),
        );
        let puzzle =
            Puzzle::new(&UnGraph::<(), ()>::from_edges(shape.edges()), shape.side()).unwrap();
        let grids = puzzle.with_colors(clues).unwrap().solutions().map(|coloring| {
            let coloring = coloring.unwrap();
            Sudoku::from_coloring(
                shape.clone(),
                coloring.iter().map(|(cell, color)| (cell.index() as u32, color)),
            )
            .unwrap()
        });
        let grids = HashSet::<_>::from_iter(grids);
        assert_eq!((grids.len(), grids), (count, sudoku.solutions().map(Result::unwrap).collect()));
    }
}
