//! Where to guess when propagation is stuck.
//!
//! Of the cells with the fewest candidates, take the one whose digits its peers most compete for,
//! with peers that are nearly decided counting more. On hard lists that halves the guesses.

use super::kernel::thrice;
use super::{ALL_DIGITS, Board};

/// The bits of one digit's field in a sum of claims. A cell and its 20 peers claim at most 105.
const FIELD: u32 = 7;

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

/// With fewer open cells than this, a good guess saves less than it costs, unless guesses fail.
const MANY_OPEN_CELLS: u16 = 48;

/// Makes a guess on `board`, which is left with the rest of that cell's candidates. Returns the cell
/// and the digit, or `None` if no cell is open.
#[inline]
pub(super) fn split(board: &mut Board, guesses_fail: bool) -> Option<(usize, u16)> {
    let (open, pairs) = board.survey();
    let is_easy = pairs != 0 && open < MANY_OPEN_CELLS && !guesses_fail;
    let cell = if is_easy { pairs.trailing_zeros() as usize } else { best_cell(board, pairs)? };
    let digit = board[cell] & board[cell].wrapping_neg();
    board[cell] ^= digit;
    Some((cell, digit))
}

fn best_cell(board: &Board, pairs: u128) -> Option<usize> {
    let (mut across, mut down) = ([0; 32], [0; 32]);
    let (mut rows, mut columns, mut boxes) = ([0; 16], [0; 16], [0; 16]);
    for band in 0..3 {
        for stack in 0..3 {
            let claim = |row: usize, column: usize| {
                CLAIMS[usize::from(board[27 * band + 9 * row + 3 * stack + column] & ALL_DIGITS)]
            };
            let claims = thrice!(|row| thrice!(|column| claim(row, column)));
            for i in 0..3 {
                let along = claims[i][0] + claims[i][1] + claims[i][2];
                let upright = claims[0][i] + claims[1][i] + claims[2][i];
                (across[9 * band + 3 * i + stack], down[9 * band + 3 * stack + i]) =
                    (along, upright);
                rows[3 * band + i] += along;
                columns[3 * stack + i] += upright;
                boxes[3 * band + stack] += along;
            }
        }
    }

    // The contest for a cell's two lowest digits, above the cell itself.
    let rank = |cell: usize| {
        let [row, column, block, along, upright] = PLACES[cell % 128].map(usize::from);
        let claims = rows[row % 16] - across[along % 32] + columns[column % 16]
            - down[upright % 32]
            + boxes[block % 16];
        let on_lowest = |digits: u16| claims.wrapping_shr(FIELD * digits.trailing_zeros()) & 0x7f;
        let digits = board[cell];
        (on_lowest(digits) + on_lowest(digits & (digits - 1))) << 8 | cell as u64
    };
    let best = if pairs != 0 {
        let (mut best, mut untried) = (0, pairs);
        while untried != 0 {
            best = best.max(rank(untried.trailing_zeros() as usize));
            untried &= untried - 1;
        }
        Some(best)
    } else {
        let open = (0..81).filter(|&cell| !board[cell].is_power_of_two());
        open.map(|cell| u64::from(board[cell].count_zeros()) << 16 | rank(cell)).max()
    };
    best.map(|rank| usize::from(rank as u8))
}
