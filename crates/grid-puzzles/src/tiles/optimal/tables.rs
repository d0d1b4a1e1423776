//! Additive pattern databases (Korf and Felner) for all tiles of a board.
//!
//! Each move belongs to exactly one group, so the groups' distances add up to a lower bound. If a
//! symmetry of the board keeps the blank's goal cell, the mirrored board needs equally many moves,
//! and the same tables give a second bound. Throughout, a tile is named by its goal cell.

use std::sync::Arc;

use search_core::internal::bits;
use search_core::{Meter, Stopped};

use super::graph::Graph;
use super::pattern::{Pattern, Position};
use super::{Frame, groups};
use crate::Cell;
use crate::distances::{Space, orders};
use crate::tiles::{Move, moves};

pub const MOST_CELLS: usize = 64;

pub struct Tables {
    pub frame: Frame,
    groups: Vec<u64>,
    pub patterns: Vec<Pattern>,
    /// The board as it is, and its image if there is a symmetry to use.
    pub views: Vec<View>,
    pub bytes: u64,
}

/// The board under one symmetry.
pub struct View {
    cells: Vec<u8>,
    pub ways: [Move; 4],
    /// The group of each tile's image, and which of its members that is.
    pub members: [(u8, u8); MOST_CELLS],
}

impl Tables {
    /// For groups of that size: about how many nodes of search take as long as building, and the
    /// least memory that it needs.
    pub fn forecast(frame: Frame, size: usize) -> (u64, u64) {
        let (cells, groups) = (frame.cells() as u64, ((frame.cells() - 1) / size) as u64);
        let sets = (0..size as u64).fold(1, |sets, taken| sets * (cells - taken) / (taken + 1));
        let orders = orders::count(size) as u64;
        let cost = groups * sets * (orders / 3 + 50) + 30 * (sets + orders);
        (cost, Graph::bytes(size, sets) + (groups + 3) * Pattern::bytes(size, sets))
    }

    /// Tables for groups of that size, or `None` if the bytes that they need don't fit.
    pub fn build(
        frame: Frame,
        size: usize,
        fits: impl Fn(u64) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stopped> {
        let (groups, mut patterns, mut bytes) = (groups::split(frame, size), Vec::new(), 0);
        for alike in groups.chunk_by(|one, other| one.count_ones() == other.count_ones()) {
            let size = alike[0].count_ones() as usize;
            let with = |tables: usize, layouts| {
                bytes + Graph::bytes(size, layouts) + tables as u64 * Pattern::bytes(size, layouts)
            };
            let allows = |layouts| fits(with(alike.len() + 3, layouts));
            let Some(graph) = Graph::explore(frame, alike[0], allows, meter)?.map(Arc::new) else {
                return Ok(None);
            };
            bytes = with(alike.len(), graph.rows() as u64);
            for &group in alike {
                let goal = graph.layout(group, frame.blank_index());
                patterns.push(Pattern::build(Arc::clone(&graph), goal, meter)?);
            }
        }
        let symmetries = (0..8).filter(|&symmetry| keeps(frame, symmetry)).take(2);
        let views = symmetries.map(|symmetry| View::new(frame, symmetry, &groups)).collect();
        Ok(Some(Self { frame, groups, patterns, views, bytes }))
    }

    /// The tiles in the largest group.
    pub fn size(&self) -> usize {
        self.groups[0].count_ones() as usize
    }

    /// The position of each group in a view of the board with these tiles.
    pub fn positions(&self, view: &View, tiles: &[u8], blank: usize) -> Vec<Position> {
        let mut places = [0; MOST_CELLS];
        for (&tile, &cell) in tiles.iter().zip(&view.cells) {
            places[usize::from(view.cells[usize::from(tile)])] = cell;
        }
        let cell = |index: usize| Cell::at(index, self.frame.columns);
        let position = |(&group, pattern): (&u64, &Pattern)| {
            let cells = Vec::from_iter(bits::ones(group).map(|tile| places[tile]));
            let away = |tile| moves::between(cell(tile), cell(places[tile].into()));
            let is_odd = bits::ones(group).map(away).sum::<usize>() % 2 == 1;
            pattern.position(&cells, view.cells[blank].into(), is_odd)
        };
        self.groups.iter().zip(&self.patterns).map(position).collect()
    }
}

/// A cell's image under one of the eight symmetries of a square. Its bits say whether to flip the
/// rows, to flip the columns, and to transpose.
fn image(frame: Frame, symmetry: u8, cell: Cell) -> Cell {
    let row = if symmetry & 1 == 0 { cell.row() } else { frame.rows - 1 - cell.row() };
    let column = if symmetry & 2 == 0 { cell.column() } else { frame.columns - 1 - cell.column() };
    if symmetry & 4 == 0 { Cell::new(row, column) } else { Cell::new(column, row) }
}

fn keeps(frame: Frame, symmetry: u8) -> bool {
    (symmetry & 4 == 0 || frame.rows == frame.columns)
        && image(frame, symmetry, frame.blank) == frame.blank
}

impl View {
    fn new(frame: Frame, symmetry: u8, groups: &[u64]) -> Self {
        let image_of = |index| frame.index(image(frame, symmetry, Cell::at(index, frame.columns)));
        let cells = Vec::from_iter((0..frame.cells()).map(|index| image_of(index) as u8));
        let ways = Move::ALL.map(|way| {
            let flip = if matches!(way, Move::Up | Move::Down) { 1 } else { 2 };
            let way = if symmetry & flip == 0 { way } else { way.inverse() };
            if symmetry & 4 == 0 { way } else { way.transposed() }
        });
        let mut members = [(0, 0); MOST_CELLS];
        for (member, &cell) in members.iter_mut().zip(&cells) {
            if let Some(group) = groups.iter().position(|group| group >> cell & 1 == 1) {
                *member =
                    (group as u8, (groups[group] & bits::first(cell.into())).count_ones() as u8);
            }
        }
        Self { cells, ways, members }
    }
}
