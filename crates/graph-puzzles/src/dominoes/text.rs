//! Tiles as text.
//!
//! Pips are paired only where the text shows the pairs: by brackets, by a line each, or by one kind
//! of gap within tiles and another between them. So a missing pip never shifts the tiles after it.

use std::io::BufRead;
use std::str::FromStr;

use search_core::text::{Lines, Unreadable, check_utf8, excerpt, without_comment};

const QUOTES: [char; 2] = ['"', '\''];

/// Reads a set of tiles, with pips of letters and digits that parse as `P`. It takes linear time.
///
/// A tile is written like `[1,2]`, `[1|2]`, `(1, 2)`, `1-2` or `1:2`, or is alone on its line. `#`
/// starts a comment, and a first line of words that are no pips is a title.
///
/// # Errors
///
/// The first place where the text is not tiles.
///
/// ```
/// use graph_puzzles::dominoes;
///
/// assert_eq!(dominoes::parse::<u8>("My hand\n1-2, 2-3\n(3, 3)")?, [(1, 2), (2, 3), (3, 3)]);
/// let error = dominoes::parse::<u8>("[1,2] [3] [4,5,6]").unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 9: expected a tile of two pips");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn parse<P: FromStr>(text: &str) -> Result<Vec<(P, P)>, ParseError> {
    read(text.as_bytes())
}

/// Like [`parse`], from a file. Any line ending, a byte order mark and UTF-16 are fine.
///
/// # Errors
///
/// As for [`parse`], or if reading fails.
pub fn read<P: FromStr>(source: impl BufRead) -> Result<Vec<(P, P)>, ParseError> {
    let mut lines = Lines::new(source, usize::MAX);
    let mut parser = Parser { tiles: Vec::new(), half: None, is_tile_full: false, depth: 0 };
    let (mut title, mut last_line) = (None, 1);
    while let Some(line) = lines.next_line()? {
        let code = without_comment(line.text);
        let may_be_title = title.is_none() && parser.tiles.is_empty() && is_heading::<P>(code);
        last_line = line.number;
        if let Err((offset, kind)) = parser.line(code) {
            let (before, after) = code.split_at(offset);
            let kind = check_utf8(after).map_or_else(ParseErrorKind::from, |_| kind);
            let error = ParseError { line: line.number, column: before.chars().count() + 1, kind };
            if !(may_be_title && before.trim_matches(QUOTES).trim().is_empty()) {
                return Err(error);
            }
            title = Some(error);
        }
    }
    if parser.depth > 0 {
        return Err(ParseError { line: last_line, column: 1, kind: ParseErrorKind::Brackets });
    }
    title.filter(|_| parser.tiles.is_empty()).map_or(Ok(parser.tiles), Err)
}

/// Text that isn't a set of tiles, and where.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("line {line}, column {column}: {kind}")]
pub struct ParseError {
    line: u64,
    column: usize,
    kind: ParseErrorKind,
}

impl ParseError {
    /// The line, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The character on that line, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong there.
    pub fn kind(&self) -> &ParseErrorKind {
        &self.kind
    }
}

impl From<(u64, Unreadable)> for ParseError {
    fn from((line, cause): (u64, Unreadable)) -> Self {
        Self { line, column: 1, kind: cause.into() }
    }
}

search_core::parse_error_kind! {
    pub enum ParseErrorKind {
        /// This word doesn't parse as a pip.
        #[error("`{0}` is not a pip")]
        Pip(String),
        /// This character has no meaning here.
        #[error("unexpected {0:?}")]
        Character(char),
        /// A tile has too few or too many pips, or it doesn't show where it ends.
        #[error("expected a tile of two pips")]
        NotAPair,
        /// A bracket has no partner.
        #[error("the brackets don't match")]
        Brackets,
    }
}

/// Whether a line is words, rather than a tile with a bad first pip.
fn is_heading<P: FromStr>(text: &str) -> bool {
    let has_joined_pip = text
        .split([',', ';', '|', '-', ':', '\t'])
        .skip(1)
        .any(|it| it.trim().trim_matches(QUOTES).parse::<P>().is_ok());
    text.trim_start().trim_start_matches(QUOTES).chars().take_while(|it| it.is_alphabetic()).count()
        > 1
        && !has_joined_pip
        && !text.contains(is_bracket)
}

fn is_bracket(character: char) -> bool {
    "[](){}<>".contains(character)
}

struct Parser<P> {
    tiles: Vec<(P, P)>,
    /// The first pip of the current tile.
    half: Option<P>,
    /// Whether the innermost bracket has its tile, or has other brackets in it.
    is_tile_full: bool,
    depth: usize,
}

impl<P: FromStr> Parser<P> {
    /// An error comes with its offset in the line.
    fn line(&mut self, text: &str) -> Result<(), (usize, ParseErrorKind)> {
        // The punctuation since the last pip, and that within the line's first bare tile.
        let (mut gap, mut joint, mut at) = (None, None, 0);
        while let Some(character) = text[at..].chars().next() {
            let word = text[at..]
                .split(|it: char| !it.is_alphanumeric() && it != '_')
                .next()
                .unwrap_or_default();
            let is_joining = self.half.is_some();
            let outcome = match character {
                _ if !word.is_empty() => self.pip(word, gap.take(), &mut joint),
                _ if character.is_whitespace() || QUOTES.contains(&character) => Ok(()),
                _ if is_bracket(character) => {
                    gap = None;
                    self.bracket("[({<".contains(character))
                }
                ',' | ';' | '|' | '-' | '–' | ':' | '/'
                    if gap.is_none() && (is_joining || ",;|".contains(character)) =>
                {
                    gap = Some(character);
                    Ok(())
                }
                _ => Err(ParseErrorKind::Character(character)),
            };
            outcome.map_err(|kind| (at, kind))?;
            at += word.len().max(character.len_utf8());
        }
        if self.depth == 0 && self.half.is_some() {
            Err((at, ParseErrorKind::NotAPair))
        } else {
            Ok(())
        }
    }

    #[expect(clippy::option_option, reason = "a joint is unknown, a space or a mark")]
    fn pip(
        &mut self,
        word: &str,
        gap: Option<char>,
        joint: &mut Option<Option<char>>,
    ) -> Result<(), ParseErrorKind> {
        let pip = word.parse().map_err(|_| ParseErrorKind::Pip(excerpt(word)))?;
        let fits = match (self.depth, &self.half) {
            (0, Some(_)) => *joint.get_or_insert(gap) == gap,
            (0, None) => *joint != Some(gap),
            _ => !self.is_tile_full,
        };
        if !fits {
            return Err(ParseErrorKind::NotAPair);
        }
        match self.half.take() {
            Some(first) => self.tiles.push((first, pip)),
            None => self.half = Some(pip),
        }
        self.is_tile_full = self.half.is_none();
        Ok(())
    }

    fn bracket(&mut self, opens: bool) -> Result<(), ParseErrorKind> {
        if self.half.is_some() {
            return Err(ParseErrorKind::NotAPair);
        }
        self.depth = if opens {
            self.depth + 1
        } else {
            self.depth.checked_sub(1).ok_or(ParseErrorKind::Brackets)?
        };
        self.is_tile_full = !opens;
        Ok(())
    }
}
