//! Where to guess when propagation is stuck.
//!
//! Of the cells with the fewest candidates, take the one whose digits its peers most compete for,
//! with peers that are nearly decided counting more. On hard lists that halves the guesses.

use std::array::from_fn;

use super::{ALL_DIGITS, Board};

/// The bits of one digit's field in a sum of claims. A cell and its 20 peers claim at most 105.
const FIELD: u32 = 7;
/// Marks the claim of a cell with two candidates. In a sum, it overflows harmlessly.
const IS_PAIR: u32 = 63;

/// For each set of candidates, how strongly such a cell claims each digit.
static CLAIMS: [u64; 512] = {
    let mut claims = [0; 512];
    let mut digits = 0_usize;
    while digits < 512 {
        let weight = match digits.count_ones() {
            0 | 1 => 0,
            2 => 5,
            3 => 2,
            _ => 1,
        };
        let mut digit = 0;
        while digit < 9 {
            claims[digits] |= (weight * (digits as u64 >> digit & 1)) << (FIELD * digit);
            digit += 1;
        }
        claims[digits] |= ((weight == 5) as u64) << IS_PAIR;
        digits += 1;
    }
    claims
};

/// For each cell: its row, column and box, and its triads along the row and along the column.
static PLACES: [[u8; 5]; 128] = {
    let mut places = [[0; 5]; 128];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        places[cell as usize] =
            [row, column, row / 3 * 3 + column / 3, cell / 3, row / 3 * 9 + column];
        cell += 1;
    }
    places
};

/// The cell to guess in, or `None` if each has one digit.
pub(super) fn best_cell(board: &Board) -> Option<usize> {
    let sum = |a: u64, b: u64, c: u64| a.wrapping_add(b).wrapping_add(c);
    let (mut across, mut down) = ([0; 32], [0; 32]);
    let (mut rows, mut columns, mut boxes) = ([0; 16], [0_u64; 16], [0; 16]);
    let (mut pairs, mut pair_count) = ([0_u8; 128], 0);
    for band in 0..3 {
        let claims: [u64; 27] =
            from_fn(|cell| CLAIMS[usize::from(board[27 * band + cell] & ALL_DIGITS)]);
        for (cell, claim) in claims.into_iter().enumerate() {
            pairs[pair_count % 128] = (27 * band + cell) as u8;
            pair_count += (claim >> IS_PAIR) as usize;
        }
        let (across, down) = (&mut across[9 * band..][..9], &mut down[9 * band..][..9]);
        for i in 0..9 {
            across[i] = sum(claims[3 * i], claims[3 * i + 1], claims[3 * i + 2]);
            down[i] = sum(claims[i], claims[i + 9], claims[i + 18]);
            columns[i] = columns[i].wrapping_add(down[i]);
        }
        for i in 0..3 {
            rows[3 * band + i] = sum(across[3 * i], across[3 * i + 1], across[3 * i + 2]);
            boxes[3 * band + i] = sum(across[i], across[i + 3], across[i + 6]);
        }
    }

    // The contest for a cell's two lowest digits, above the cell itself.
    let rank = |cell: usize| {
        let [row, column, block, along, upright] = PLACES[cell % 128].map(usize::from);
        let twice = across[along % 32].wrapping_add(down[upright % 32]);
        let claims =
            sum(rows[row % 16], columns[column % 16], boxes[block % 16]).wrapping_sub(twice);
        let on_lowest = |digits: u16| claims.wrapping_shr(FIELD * digits.trailing_zeros()) & 0x7f;
        let digits = board[cell];
        (on_lowest(digits) + on_lowest(digits & (digits - 1))) << 8 | cell as u64
    };
    let best = if pair_count > 0 {
        pairs[..pair_count].iter().map(|&cell| rank(cell.into())).max()
    } else {
        let open = (0..81).filter(|&cell| !board[cell].is_power_of_two());
        open.map(|cell| u64::from(board[cell].count_zeros()) << 16 | rank(cell)).max()
    };
    best.map(|rank| usize::from(rank as u8))
}
