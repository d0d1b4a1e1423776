//! Perfect matchings in a bipartite graph, by Kuhn's algorithm with breadth-first search.
//!
//! A missing matching is a pigeonhole argument, for which clause learning needs exponential time. So
//! queens and Sudoku both test for one before they learn clauses.

use search_core::Stopped;

/// Gives each of `size` rows a column of its own, out of those that `columns_of` lists for it. Returns
/// the row of each column, or `None` if there is no such matching.
pub fn perfect<I: Iterator<Item = usize>>(
    size: usize,
    mut columns_of: impl FnMut(usize) -> Result<I, Stopped>,
) -> Result<Option<Vec<usize>>, Stopped> {
    let (mut row_of, mut column_of) = (vec![None; size], vec![None; size]);
    // For each column: the latest search that reached it, and the row that it came from.
    let (mut reached, mut queue) = (vec![(size, 0); size], Vec::new());
    for root in 0..size {
        queue.splice(.., [root]);
        let (mut next, mut free) = (0, None);
        while free.is_none() {
            let Some(&row) = queue.get(next) else { return Ok(None) };
            next += 1;
            free = columns_of(row)?.find(|&column| {
                if reached[column].0 != root {
                    reached[column] = (root, row);
                    queue.extend(row_of[column]);
                }
                row_of[column].is_none()
            });
        }
        while let Some(column) = free {
            row_of[column] = Some(reached[column].1);
            free = column_of[reached[column].1].replace(column);
        }
    }
    Ok(row_of.into_iter().collect())
}
