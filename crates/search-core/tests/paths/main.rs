//! Shortest paths, against brute force and published values.

mod cases;
mod control;
mod one_way;
mod oracle;
mod puzzles;
mod random;
