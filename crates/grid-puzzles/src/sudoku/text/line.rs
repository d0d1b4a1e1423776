//! One line of text, cut into cells.
//!
//! Cells stand apart (`5 . 12`), in runs (`53. .7.`), or as pencil marks (`12 347 5`). Only a line that
//! is mostly words is a title. Any other is data, and a cell that can't be read stays in its row, so
//! that the error can quote it.

use search_core::text::{Table, excerpt, without_comment};

use super::row::Row;
use super::symbols::{Mark, is_missing};
use super::{Format, ParseErrorKind, Symbols};
use crate::sudoku::Shape;

/// The side of the smallest grid that is read unasked.
pub(super) const NARROWEST_ROW: usize = 4;
pub(super) const SHORTEST_GRID: usize = NARROWEST_ROW * NARROWEST_ROW;
/// The side from which digits may be letters or have two figures.
const FIRST_LARGE_SIDE: usize = 10;
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub(super) enum Content {
    Blank,
    /// A comment or a border.
    Decoration,
    Title,
    Cells(Row),
}

#[derive(Debug)]
pub(super) struct Lexer {
    symbols: Symbols,
    side: Option<usize>,
    /// One for each delimiter, made when it is first needed.
    tables: [Option<Table>; 3],
}

impl Lexer {
    pub fn new(format: &Format) -> Self {
        Self { symbols: format.symbols, side: format.side(), tables: Default::default() }
    }

    pub fn read(&mut self, text: &str, line: u64) -> Result<Content, ParseErrorKind> {
        let code = without_comments(text);
        if code.trim().is_empty() && (code.len() < text.len() || !code.contains("\t\t\t")) {
            return Ok(if code.len() < text.len() { Content::Decoration } else { Content::Blank });
        }
        if is_border(code) {
            return Ok(Content::Decoration);
        }
        // After a list's last bracket there is only punctuation.
        let end = code.rfind([']', '}']).filter(|&end| code[end..].chars().all(is_separator));
        let code = &code[..end.unwrap_or(code.len())];
        let row = match Vec::from_iter(code.trim().split(':'))[..] {
            ["", _, _, grid, deleted, ..] if grid.len() >= 81 => Some(hodoku(grid, deleted)?),
            _ if code.contains("://") => link(code)?,
            _ => self.cells(code)?,
        };
        Ok(match row {
            Some(row) if row.marks.is_empty() => Content::Decoration,
            Some(row) => {
                Content::Cells(Row { line, box_width: box_width(code, row.width()), ..row })
            }
            None => Content::Title,
        })
    }

    /// Returns `None` for a title.
    fn cells(&mut self, text: &str) -> Result<Option<Row>, ParseErrorKind> {
        let tokens = Vec::from_iter(text.split(is_separator).filter(|token| !token.is_empty()));
        let fields = self.fields(text);
        let cells =
            fields.as_ref().map_or(tokens.clone(), |it| it.iter().map(String::as_str).collect());
        if let Some(row) = candidates(&cells) {
            return Ok(Some(row));
        }
        if let Some(runs) = self.grid_among(&tokens)? {
            return match runs {
                [run] if run.len() == 729 && self.side != Some(27) => pencil_marks(run).map(Some),
                _ => Ok(Some(Row::of_runs(runs))),
            };
        }
        let row = Row::new(without_notes(&cells).iter().copied(), true);
        let known = row.marks.iter().filter(|&&mark| mark != Mark::Unknown).count();
        let are_pairs = cells.len() < FIRST_LARGE_SIDE
            && cells.iter().all(|it| it.len() == 2 && !is_missing(it));
        let has_words = tokens.iter().any(|token| is_word(token));
        // Words above the columns, or one word that a spreadsheet has padded with empty cells.
        let is_heading = has_words
            && (row.marks.iter().all(|it| matches!(it, Mark::Unknown | Mark::Empty))
                || counts_up(&row));
        Ok(if 2 * known > row.width() && !are_pairs && (!has_words || known >= NARROWEST_ROW - 1) {
            (!is_heading).then_some(row)
        } else if has_words {
            let is_even = tokens.iter().all(|token| token.len() == tokens[0].len());
            (is_even && self.are_letter_digits(&tokens.concat())).then(|| Row::of_runs(&tokens))
        } else {
            // A token with a sign or an exponent is quoted whole.
            let runs = Row::of_runs(&tokens);
            Some(if runs.unknown.is_some() && tokens.iter().any(|it| it.parse::<f64>().is_ok()) {
                row
            } else {
                runs
            })
        })
    }

    /// The cells of a line that has a delimiter or a bar between every two, so that some may be empty.
    fn fields(&mut self, text: &str) -> Option<Vec<String>> {
        let (slot, delimiter) =
            DELIMITERS.into_iter().enumerate().max_by_key(|it| text.matches(it.1).count())?;
        let trimmed = |field: &str| field.trim_matches(is_separator).to_owned();
        let fields = if text.contains(delimiter) {
            let table = self.tables[slot].get_or_insert_with(|| Table::new(delimiter as u8));
            Vec::from_iter(table.split(text).ok()?.cells().map(trimmed))
        } else {
            text.trim().split(is_bar).filter(|field| !field.is_empty()).map(trimmed).collect()
        };
        let is_group = |field: &String| {
            field.contains(is_separator) && !field.split(is_separator).any(is_word)
        };
        (fields.len() > 2 && !fields.iter().any(is_group)).then_some(fields)
    }

    /// The runs of a whole grid or of a long row, without the notes beside them.
    fn grid_among<'a>(
        &self,
        tokens: &'a [&'a str],
    ) -> Result<Option<&'a [&'a str]>, ParseErrorKind> {
        let length = |token: &str| token.chars().count();
        let has_words = tokens.iter().any(|token| is_word(token));
        // Dashes or stars beside words only decorate a title.
        let is_ornament = |token: &str| {
            has_words && !token.contains(|it: char| it.is_alphanumeric() || it == '.')
        };
        let is_run = |token: &str| {
            Mark::of(token) == Mark::Unknown
                && !is_ornament(token)
                && (!is_word(token) || self.are_letter_digits(token))
        };
        let chunks = tokens.chunk_by(|a, b| length(a) == length(b));
        let mut chunks =
            chunks.filter(|chunk| chunk.len() == length(chunk[0]) && chunk.len() >= NARROWEST_ROW);
        if let Some(rows) = chunks.find(|chunk| {
            chunk.iter().all(|it| !is_word(it) || is_run(it)) && chunk.iter().any(|it| is_run(it))
        }) {
            return Ok(Some(rows));
        }
        let long = || {
            (0..tokens.len())
                .filter(|&at| length(tokens[at]) >= SHORTEST_GRID && is_run(tokens[at]))
        };
        let Some(longest) = long().map(|at| length(tokens[at])).max() else { return Ok(None) };
        // A solution has no blank, wherever it stands.
        let grids = || long().filter(|&at| length(tokens[at]) == longest);
        let mut puzzles = grids().filter(|&at| tokens[at].contains(['.', '0', '_', '*', '-']));
        let first = puzzles.next().or_else(|| grids().next()).unwrap_or_default();
        if puzzles.any(|at| tokens[at] != tokens[first]) {
            return Err(ParseErrorKind::SeveralPuzzles);
        }
        Ok(Some(&tokens[first..=first]))
    }

    /// Whether the letters of a run could be digits, rather than a word.
    fn are_letter_digits(&self, run: &str) -> bool {
        let letters =
            || run.chars().filter(|it| it.is_alphabetic() && !it.eq_ignore_ascii_case(&'x'));
        (letters().all(|it| it.is_ascii_uppercase()) || letters().all(|it| it.is_ascii_lowercase()))
            && letters().all(|it| usize::from(it as u8 & 0x1f) <= run.len())
            && (run.len() >= FIRST_LARGE_SIDE || self.symbols == Symbols::Letters)
    }
}

/// A line up to its `#` or `//`. In a link, neither starts a comment.
fn without_comments(text: &str) -> &str {
    fn before(text: &str) -> &str {
        without_comment(text).split("//").next().unwrap_or_default()
    }
    let link =
        text.find("://").map_or(0, |at| at + text[at..].find(' ').unwrap_or(text.len() - at));
    let scheme = text.find("://").map_or("", |at| &text[..at]);
    if before(scheme).len() < scheme.len() {
        before(scheme)
    } else {
        &text[..link + before(&text[link..]).len()]
    }
}

/// A whole grid of separated cells, without the words around it or the rating after it.
fn without_notes<'a>(mut cells: &'a [&'a str]) -> &'a [&'a str] {
    let is_float = |cell: &str| cell.len() > 2 && cell.contains('.') && cell.parse::<f64>().is_ok();
    let whole = cells;
    while let [first, rest @ ..] = cells
        && first.split(is_separator).any(is_word)
    {
        cells = rest;
    }
    while let [rest @ .., last] = cells
        && (last.split(is_separator).any(is_word)
            || is_float(last) && !rest.iter().any(|it| is_float(it)))
    {
        cells = rest;
    }
    let is_grid = cells.len() >= SHORTEST_GRID && is_square(cells.len());
    if is_grid && !counts_up(&Row::new(cells.iter().copied(), true)) { cells } else { whole }
}

/// Whether a row has more numbers than any but a header that numbers its columns.
fn counts_up(row: &Row) -> bool {
    let numbers = Vec::from_iter(row.marks.iter().filter_map(|mark| mark.value()));
    numbers.len() > Shape::MAX_SIDE && numbers.windows(2).all(|two| two[0] + 1 == two[1])
}

/// A row of up to nine cells, each with its candidates in rising order.
fn candidates(tokens: &[&str]) -> Option<Row> {
    let is_set = |token: &&str| {
        !token.is_empty()
            && token.as_bytes().is_sorted_by(|a, b| a < b)
            && token.bytes().all(|digit| (b'1'..=b'0' + tokens.len() as u8).contains(&digit))
    };
    let is_row =
        (NARROWEST_ROW..FIRST_LARGE_SIDE).contains(&tokens.len()) && tokens.iter().all(is_set);
    let marks =
        tokens.iter().map(|token| of_set(token.bytes().map(|digit| 1 << (digit - b'1')).sum()));
    is_row.then(|| Row { marks: marks.collect(), is_separated: true, ..Row::default() })
}

fn of_set(digits: u16) -> Mark {
    if digits.is_power_of_two() {
        Mark::Number(digits.ilog2() as u8 + 1)
    } else {
        Mark::Candidates(digits)
    }
}

/// Nine characters for each of 81 cells: each digit in its place, or a blank there.
fn pencil_marks(run: &str) -> Result<Row, ParseErrorKind> {
    let mut sets = [0; 81];
    for (index, mark) in run.chars().map(Mark::from).enumerate() {
        match mark {
            Mark::Number(digit) if usize::from(digit) == index % 9 + 1 => {
                sets[index / 9] |= 1 << (index % 9);
            }
            Mark::Number(0) | Mark::Dash | Mark::OtherBlank => {}
            _ => return Err(ParseErrorKind::PencilMark { position: index + 1 }),
        }
    }
    Ok(Row { marks: sets.map(of_set).into(), ..Row::default() })
}

/// A grid in which `+` marks the player's digits, and the candidates that were deleted from it.
fn hodoku(grid: &str, deleted: &str) -> Result<Row, ParseErrorKind> {
    let mut row = Row::of_runs(&[&grid.replace('+', "")]);
    for mark in row.marks.iter_mut().filter(|it| matches!(it, Mark::OtherBlank | Mark::Number(0))) {
        *mark = Mark::Candidates(0x1ff);
    }
    for word in deleted.split_whitespace() {
        let &[digit @ b'1'..=b'9', down @ b'1'..=b'9', across @ b'1'..=b'9'] = word.as_bytes()
        else {
            return Err(ParseErrorKind::Candidate(excerpt(word)));
        };
        match row.marks.get_mut(usize::from(9 * (down - b'1') + across - b'1')) {
            Some(Mark::Candidates(set)) => *set &= !(1 << (digit - b'1')),
            Some(clue) if *clue == Mark::Number(digit - b'0') => *clue = Mark::Candidates(0),
            _ => {}
        }
    }
    Ok(row)
}

/// The grid in or beside a link. A link that has none is a title only among other words.
fn link(text: &str) -> Result<Option<Row>, ParseErrorKind> {
    let runs = text.split(|it: char| !it.is_ascii_digit() && it != '.');
    match runs.rev().max_by_key(|run| run.len()).filter(|run| run.len() >= SHORTEST_GRID) {
        Some(run) if run.len() == 729 => pencil_marks(run).map(Some),
        Some(run) => Ok(Some(Row::of_runs(&[run]))),
        None if text.trim().contains(' ') => Ok(None),
        None => Err(ParseErrorKind::NotAPuzzle(excerpt(text.trim()))),
    }
}

fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┊')
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || is_bar(character) || ",;:[](){}\"'".contains(character)
}

pub(super) fn is_square(cells: usize) -> bool {
    cells.isqrt().pow(2) == cells
}

/// A line of dashes alone may be a row of blanks, so that is left for later.
fn is_border(text: &str) -> bool {
    let is_drawn = |it: char| "+=~–—`".contains(it) || ('─'..='╿').contains(&it) && !is_bar(it);
    let has_corners = text.contains("---") && text.contains(['.', '*', ':', '\'']);
    !text.contains(char::is_alphanumeric) && (has_corners || text.contains(is_drawn))
}

/// Whether a token is no cell, and at least half of it is letters, of which there are two apart from
/// `x`. A formula's error, such as `#REF!`, is a cell that can't be read.
fn is_word(token: &str) -> bool {
    let letters =
        token.chars().filter(|it| it.is_alphabetic() && !it.eq_ignore_ascii_case(&'x')).count();
    (letters > 1 || !token.is_ascii())
        && 2 * letters >= token.chars().count().max(1)
        && !token.starts_with('#')
        && Mark::of(token) == Mark::Unknown
}

/// The width of the boxes, if bars cut the line's `width` cells into equal parts of several cells.
fn box_width(text: &str, width: usize) -> Option<usize> {
    let parts = text.split(is_bar).filter(|part| !part.trim().is_empty());
    let count = parts.clone().count();
    let is_lone_cell = |part: &str| {
        (1..width / count).contains(&part.chars().filter(|&it| !is_separator(it)).count())
    };
    let is_even = 1 < count && count < width && width.is_multiple_of(count);
    (is_even && !parts.clone().any(is_lone_cell)).then(|| width / count)
}
