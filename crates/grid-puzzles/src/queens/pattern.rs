//! A placement without search: two staircases of knight's moves.

/// The column of each row's queen, or `None` for 2 and 3, where the pattern has no room.
pub(super) fn staircases(size: u32) -> Option<Vec<u32>> {
    let mut columns: Vec<u32> = (1..size).step_by(2).chain((0..size).step_by(2)).collect();
    let (upper, lower) = columns.split_at_mut(size as usize / 2);
    // For these sizes the staircases share a diagonal, unless their first steps are moved.
    match size % 6 {
        _ if size == 2 || size == 3 => return None,
        2 => {
            lower.swap(0, 1);
            lower[2..].rotate_left(1);
        }
        3 => {
            upper.rotate_left(1);
            lower.rotate_left(2);
        }
        _ => {}
    }
    Some(columns)
}
