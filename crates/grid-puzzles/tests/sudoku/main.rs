//! Sudoku, against a brute-force oracle and known values.

mod cases;
mod control;
mod counting;
mod engines;
mod large;
mod oracle;
mod rules;
mod shapes;
mod symmetry;
mod text;
mod variants;
