//! The kinds of file, which differ in where the text of each puzzle is. The first lines decide.

use std::io::Read;

use search_core::text::{Lines, Row, Table, is_comment};

use super::line::{DELIMITERS, SHORTEST_GRID};

const PUZZLE_COLUMNS: [&str; 7] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "grid"];
/// A header is within this many lines of the start.
const PREVIEW: usize = 16;

#[derive(Debug)]
pub(super) enum Container {
    /// Each line is a puzzle, a row of one, a title or a comment.
    Plain,
    /// Each row under the header has a puzzle in one column, beside a solution that looks the same.
    Table {
        table: Table,
        header: u64,
        column: usize,
        width: usize,
    },
    /// XML with an element `<game data="…">` for each puzzle.
    OpenSudoku {
        is_in_comment: bool,
    },
    OtherXml,
}

impl Container {
    pub fn of(lines: &mut Lines<impl Read>) -> Self {
        let mut start = Vec::new();
        while start.len() < PREVIEW
            && let Ok(Some(line)) = lines.next_line()
        {
            let text = line.text.trim_start();
            if !text.is_empty() && !is_comment(text) {
                // A header or a tag comes before the first puzzle, so a list needs no more than this.
                if start.is_empty() && !text.contains(char::is_alphabetic) {
                    return Self::Plain;
                }
                start.push((line.number, line.text.to_owned()));
            }
        }
        if start.iter().any(|(_, text)| text.contains("<opensudoku")) {
            Self::OpenSudoku { is_in_comment: false }
        } else if start.first().is_some_and(|(_, text)| text.starts_with("<?xml")) {
            Self::OtherXml
        } else {
            (0..start.len()).find_map(|at| Self::table(&start[at..])).unwrap_or(Self::Plain)
        }
    }

    /// The table, if the first line is its header.
    fn table(lines: &[(u64, String)]) -> Option<Self> {
        let [(header, names), rest @ ..] = lines else { return None };
        let lowercase = names.to_lowercase();
        PUZZLE_COLUMNS.iter().find(|name| lowercase.contains(*name))?;
        let mut table = Table::new(DELIMITERS.into_iter().find(|&it| names.contains(it))? as u8);
        let names = table.split(&lowercase).ok()?;
        let width = names.width();
        let named = Vec::from_iter(
            (0..width).filter(|&at| names.get(at).is_some_and(|it| PUZZLE_COLUMNS.contains(&it))),
        );
        // A spreadsheet pads a title with empty cells.
        names.cells().filter(|name| !name.is_empty()).nth(1)?;

        // The first row with a grid tells a header from a title that happens to have a comma.
        let is_long = |cell: &str| {
            cell.len() >= SHORTEST_GRID && cell.contains(|it: char| it.is_ascii_digit())
        };
        let mut shown = |text: &str| {
            let row = table.split(text).ok().filter(|row| row.cells().any(is_long))?;
            Some((row.width(), named.iter().copied().find(|&at| row.get(at).is_some_and(is_long))))
        };
        let (found, column) = match rest.iter().find_map(|(_, text)| shown(text)) {
            Some(shown) => shown,
            None => (table.split(&rest.first()?.1).ok()?.width(), None),
        };
        let column = column.or(named.first().copied()).filter(|_| found == width)?;
        Some(Self::Table { table, header: *header, column, width })
    }
}

/// Whether a row repeats the header, as it does in files that were joined.
pub(super) fn is_header(row: Row<'_>, column: usize) -> bool {
    row.get(column)
        .is_some_and(|cell| PUZZLE_COLUMNS.iter().any(|it| it.eq_ignore_ascii_case(cell)))
}

/// The data of each game on a line of XML.
pub(super) fn games<'a>(line: &'a str, is_in_comment: &mut bool) -> Vec<&'a str> {
    let mut games = Vec::new();
    for tag in line.split('<') {
        *is_in_comment |= tag.starts_with("!--");
        if !*is_in_comment && tag.split_whitespace().next() == Some("game") {
            let value =
                tag.split_once("data=").and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
            games.push(value.unwrap_or(tag));
        }
        *is_in_comment &= !tag.contains("-->");
    }
    games
}
