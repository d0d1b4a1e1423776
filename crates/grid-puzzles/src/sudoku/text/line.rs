//! One line of text, cut into cells.

use search_core::internal::without_comment;

use super::Symbols;
use super::symbols::Mark;
use crate::sudoku::Shape;

/// The side of the smallest grid that is read unasked.
pub(super) const NARROWEST_ROW: usize = 4;
pub(super) const SHORTEST_GRID: usize = NARROWEST_ROW * NARROWEST_ROW;
/// The side from which digits may be letters or have two figures.
const FIRST_LARGE_SIDE: usize = 10;
/// A header that numbers the columns has this many numbers of one figure.
const MOST_DIGITS_IN_A_TITLE: usize = 10;
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub(super) enum Content {
    Blank,
    /// A comment or a border.
    Decoration,
    Title,
    Cells(Row),
}

/// The cells on one line: a row, or a whole grid.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: u64,
    pub marks: Vec<Mark>,
    /// Whether each cell stands apart from the next.
    pub is_separated: bool,
    /// The number of cells between two drawn borders.
    pub box_width: Option<usize>,
}

impl Row {
    pub fn width(&self) -> usize {
        self.marks.len()
    }

    /// Whether it is all `mark`.
    pub fn is_all(&self, mark: Mark) -> bool {
        self.marks.iter().all(|&it| it == mark)
    }
}

pub(super) fn read(text: &str, line: u64, symbols: Symbols) -> Content {
    let code = without_comment(text).split("//").next().unwrap_or_default();
    if code.trim().is_empty() && (code.len() < text.len() || !code.contains("\t\t\t")) {
        return if code.len() < text.len() { Content::Decoration } else { Content::Blank };
    }
    if is_border(code) {
        return Content::Decoration;
    }
    // Around and after a list's brackets there is only punctuation.
    let code = code
        .rfind([']', '}'])
        .filter(|&end| is_filler(&code[end..]))
        .map_or(code, |end| &code[..end]);
    let whole = without_fractions(code);
    let code = whole.as_deref().unwrap_or(code);
    let row = fields(code).or_else(|| tokens(code, symbols)).or_else(|| among_words(code));
    match row {
        Some(row) if row.marks.is_empty() => Content::Decoration,
        Some(row) => Content::Cells(Row { line, box_width: box_width(code, row.width()), ..row }),
        None => Content::Title,
    }
}

fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┊')
}

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || is_bar(character) || ",;:[](){}\"'".contains(character)
}

pub(super) fn trim(field: &str) -> &str {
    field.trim_matches(is_separator)
}

pub(super) fn is_square(cells: usize) -> bool {
    cells.isqrt().pow(2) == cells
}

pub(super) fn is_filler(text: &str) -> bool {
    text.chars().all(is_separator)
}

/// A line of dashes alone may be a row of blanks, so that is left for later.
fn is_border(text: &str) -> bool {
    let is_drawn = |it: char| "+=~–—`".contains(it) || ('─'..='╿').contains(&it) && !is_bar(it);
    let has_corners = text.contains("---") && text.contains(['.', '*', ':', '\'']);
    !text.contains(char::is_alphanumeric) && (has_corners || text.contains(is_drawn))
}

/// The same row with `5` for `5.0` or `5.00e+00`, if it is made of such numbers, as a table of
/// floats is.
fn without_fractions(text: &str) -> Option<String> {
    let is_short = |token: &str| token.len() <= 2 && token.bytes().all(|it| it.is_ascii_digit());
    let (mut row, mut floats, mut ends_in_float) = (String::new(), 0, false);
    for piece in text.split_inclusive(is_separator) {
        let token = piece.trim_end_matches(is_separator);
        if is_short(token) {
            ends_in_float &= token.is_empty();
            row.push_str(piece);
        } else {
            row.extend([&whole_number(token)?.to_string(), &piece[token.len()..]]);
            (floats, ends_in_float) = (floats + 1, true);
        }
    }
    // A few such tokens are runs of cells, and a single one after a whole grid is its rating.
    let tokens = text.split(is_separator).filter(|token| !token.is_empty()).count();
    let cells = tokens.max(text.split(DELIMITERS).count());
    let is_rating = floats == 1 && ends_in_float && tokens > SHORTEST_GRID;
    (floats > 0 && cells >= NARROWEST_ROW && !is_rating).then_some(row)
}

fn whole_number(token: &str) -> Option<u8> {
    let (whole, fraction) = token.split_once('.')?;
    let is_float = (1..=2).contains(&whole.len()) && !fraction.is_empty();
    let value = token.parse::<f64>().ok().filter(|_| is_float && !whole.starts_with(['-', '+']))?;
    (0..100).find(|&it| f64::from(it).total_cmp(&value).is_eq())
}

/// Reads a line that has one delimiter between every two cells, so that a cell may be empty.
fn fields(text: &str) -> Option<Row> {
    let split = |fields: Vec<&str>, longest: usize| {
        let fields = fields.into_iter().map(trim);
        let is_cell =
            |field: &str| field.chars().count() <= longest && !field.contains(is_separator);
        let marks = fields
            .map(|field| is_cell(field).then(|| Mark::of(field)))
            .collect::<Option<Vec<_>>>()?;
        Some(Row { marks, is_separated: true, ..Row::default() })
    };
    let delimited = DELIMITERS.into_iter().filter(|&it| text.contains(it)).find_map(|delimiter| {
        let fields: Vec<_> = text.split(delimiter).collect();
        let longest = if fields.len() < FIRST_LARGE_SIDE - 1 { 1 } else { 2 };
        split(fields, longest).filter(|row| row.width() > 2 || !row.marks.contains(&Mark::Empty))
    });
    delimited.or_else(|| {
        let fields: Vec<_> = text.trim().split(is_bar).filter(|field| !field.is_empty()).collect();
        let longest = if fields.len() < FIRST_LARGE_SIDE { 1 } else { 2 };
        split(fields, longest).filter(|row| row.width() > 1)
    })
}

/// Reads a line whose cells stand alone or in runs, or returns `None` for a title.
fn tokens(text: &str, symbols: Symbols) -> Option<Row> {
    let length = |token: &str| token.chars().count();
    let mut tokens: Vec<_> = text.split(is_separator).filter(|token| !token.is_empty()).collect();
    if tokens.len() > SHORTEST_GRID && tokens.last().is_some_and(|last| is_rating(last)) {
        let has_runs = tokens[..tokens.len() - 1].iter().any(|token| length(token) > 2);
        tokens.truncate(tokens.len() - usize::from(!has_runs));
    }
    let longest = tokens.iter().map(|token| length(token)).max().unwrap_or(0);
    let is_even = tokens.iter().all(|token| length(token) == longest);
    let in_runs =
        |tokens: &[&str]| tokens.iter().flat_map(|it| it.chars()).map(Mark::from).collect();

    let is_separated =
        longest <= 1 || longest == 2 && (!is_even || tokens.len() >= FIRST_LARGE_SIDE);
    let marks: Vec<_> = if is_separated {
        tokens.iter().map(|token| Mark::of(token)).collect()
    } else {
        in_runs(&tokens)
    };
    // A 4×4 puzzle and its solution would fit in a row.
    let is_two_grids = tokens.len() == 2 && longest == SHORTEST_GRID;
    let is_regular = is_separated || is_even && !is_two_grids;
    let fits_a_line = marks.len() <= Shape::MAX_SIDE || is_square(marks.len());
    let has_words = tokens.iter().any(|token| is_word(token));
    if is_regular && fits_a_line && (!has_words || are_letter_digits(text, &marks, symbols)) {
        return Some(Row { marks, is_separated, ..Row::default() });
    }

    // A whole grid, in one run or in a run per row, with notes beside it.
    let is_grid = |token: &&&str| {
        let letters = token.chars().filter(|it| it.is_alphabetic()).count();
        length(token) >= SHORTEST_GRID
            && (letters < length(token) * 3 / 4 || length(token) > Shape::MAX_SIDE)
    };
    let grid = tokens.iter().rev().filter(is_grid).max_by_key(|token| length(token));
    let rows = tokens.chunk_by(|a, b| length(a) == length(b)).find(|run| {
        run.len() == length(run[0])
            && run.len().pow(2) >= SHORTEST_GRID
            && !run.iter().any(|it| is_word(it))
    });
    match grid.map(std::slice::from_ref).filter(|_| rows.is_none()).or(rows) {
        Some(runs) => Some(Row { marks: in_runs(runs), ..Row::default() }),
        None => (!has_words).then_some(Row { marks, is_separated, ..Row::default() }),
    }
}

/// Reads a line that has words, but too many cells to be skipped as a title. Either the words stand
/// beside a whole grid, or they are bad cells.
fn among_words(text: &str) -> Option<Row> {
    let tokens = text.split(is_separator).filter(|token| !token.is_empty());
    let is_lone_digit = |token: &&str| matches!(token.as_bytes(), [b'0'..=b'9' | b'.']);
    tokens.clone().filter(is_lone_digit).nth(MOST_DIGITS_IN_A_TITLE)?;

    let parts_the_cells = |&it: &char| text.matches(it).count() >= MOST_DIGITS_IN_A_TITLE;
    let fields: Vec<_> = match DELIMITERS.into_iter().find(parts_the_cells) {
        Some(it) => text.split(it).map(trim).collect(),
        None => tokens.collect(),
    };
    let is_cell = |field: &str| field.chars().count() <= 2;
    let grid = fields
        .chunk_by(|a, b| is_cell(a) && is_cell(b))
        .find(|run| run.len() > Shape::MAX_SIDE && is_square(run.len()));
    let marks = grid.unwrap_or(&fields).iter().map(|field| match field.chars().next() {
        Some(first) if !is_cell(field) => Mark::Unknown(first),
        _ => Mark::of(field),
    });
    Some(Row { marks: marks.collect(), is_separated: true, ..Row::default() })
}

fn is_rating(token: &str) -> bool {
    token.len() > 2 && token.contains('.') && token.parse::<f64>().is_ok()
}

/// Whether it has two letters in a row, apart from `x`, or any from another alphabet.
fn is_word(token: &str) -> bool {
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() && !byte.eq_ignore_ascii_case(&b'x');
    token.as_bytes().windows(2).any(|pair| is_letter(pair[0]) && is_letter(pair[1]))
        || token.chars().any(|it| it.is_alphabetic() && !it.is_ascii())
}

/// Whether a line's letters could be the digits of a row or a grid, rather than words.
fn are_letter_digits(text: &str, marks: &[Mark], symbols: Symbols) -> bool {
    let letters = || text.chars().filter(|it| it.is_alphabetic() && !it.eq_ignore_ascii_case(&'x'));
    let has_one_case =
        letters().all(|it| it.is_ascii_uppercase()) || letters().all(|it| it.is_ascii_lowercase());
    let in_range =
        letters().all(|it| usize::from(it.to_ascii_uppercase() as u8 & 0x1f) <= marks.len());
    has_one_case && in_range && (marks.len() >= FIRST_LARGE_SIDE || symbols == Symbols::Letters)
}

/// The width of the boxes, if bars cut the line's `width` cells into equal parts.
fn box_width(text: &str, width: usize) -> Option<usize> {
    let parts = text.split(is_bar).filter(|part| !part.trim().is_empty()).count();
    (text.contains(is_bar) && 1 < parts && parts < width && width.is_multiple_of(parts))
        .then(|| width / parts)
        .filter(|_| {
            !text.split(is_bar).any(|part| !part.is_empty() && is_lone_cell(part, width / parts))
        })
}

/// Whether bars fence in a single cell, so that they say nothing of boxes.
fn is_lone_cell(part: &str, box_width: usize) -> bool {
    let characters = part.chars().filter(|&it| !is_separator(it)).count();
    0 < characters && characters < box_width
}
