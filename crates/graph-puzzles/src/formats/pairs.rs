//! Edges as Python and JSON print them: `[(1, 2), ('a', 'b', {'weight': 3})]`, or one pair on a line.

use std::io::Read;

use search_core::text::{Lines, check_utf8};

use super::source::{Options, Weigh, Weighted, next_data};
use super::table::{Builder, weight_in};
use super::{ParseError, ParseErrorKind};

const PAIR: &str = "a pair such as `(1, 2)`, with at most a weight after its labels";

/// The text from its first bracket, if it starts with one, perhaps after a name such as `EdgeView`.
pub(super) fn start(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(|it: char| it.is_ascii_alphabetic());
    (rest.starts_with("([") || line.starts_with(['(', '[', '{'])).then_some(rest)
}

pub(super) fn read<Kind, W>(
    lines: &mut Lines<impl Read>,
    options: &Options,
    weigh: Weigh<'_, W>,
) -> Result<Weighted<Kind, W>, ParseError> {
    let builder = Builder::new(options, weigh);
    let mut parser = Parser { builder, depth: 0, cells: Vec::new(), loose_pairs: 0 };
    let (mut last_line, mut lines_with_loose_pairs, mut most_on_a_line) = (1, 0, 0);
    while let Some(line) = next_data(lines)? {
        let text = start(line.text).filter(|_| parser.depth == 0).unwrap_or(line.text);
        last_line = line.number;
        parser.line(text).map_err(|why| why.at(last_line))?;
        let loose_pairs = std::mem::take(&mut parser.loose_pairs);
        lines_with_loose_pairs += usize::from(loose_pairs > 0);
        most_on_a_line = loose_pairs.max(most_on_a_line);
        // Each line could be one edge, whose labels are coordinates.
        if most_on_a_line > 1 && lines_with_loose_pairs > 1 {
            let expected = "one pair on each line, brackets around all pairs, or labels in quotes";
            return Err(ParseErrorKind::Expected(expected).at(last_line));
        }
    }
    if parser.depth > 0 {
        return Err(ParseErrorKind::Expected("a closing bracket").at(last_line));
    }
    Ok(parser.builder.finish())
}

struct Parser<'a, W> {
    builder: Builder<'a, W>,
    depth: usize,
    /// The cells of the innermost open bracket.
    cells: Vec<String>,
    /// The pairs on this line that are in no outer bracket.
    loose_pairs: usize,
}

impl<W> Parser<'_, W> {
    fn line(&mut self, mut rest: &str) -> Result<(), ParseErrorKind> {
        while let Some(first) = rest.chars().next() {
            let until = |end: char| rest[1..].find(end).map(|at| at + 2);
            let length = match first {
                '#' => break,
                '{' if self.cells.len() == 2 => {
                    let length = until('}').ok_or_else(|| ParseErrorKind::cell(PAIR, rest))?;
                    self.cells.push(rest[..length].into());
                    length
                }
                '(' | '[' | '{' if self.cells.is_empty() => {
                    self.depth += 1;
                    1
                }
                ')' | ']' | '}' if self.depth > 0 => self.close().map(|()| 1)?,
                ',' | ' ' | '\t' => 1,
                '"' | '\'' if self.depth > 0 => {
                    let label = until(first).map(|length| &rest[1..length - 1]);
                    // An escape that ends the label early would leave its rest as another cell.
                    let label = label.filter(|it| !it.ends_with('\\'));
                    let label = label.ok_or_else(|| ParseErrorKind::cell(PAIR, rest))?;
                    self.cells.push(check_utf8(label)?.into());
                    label.len() + 2
                }
                _ => {
                    let word = rest.split(|it| "()[]{},: \t".contains(it)).next();
                    let word = word.filter(|it| !it.is_empty() && self.depth > 0);
                    let word = word.ok_or_else(|| ParseErrorKind::cell(PAIR, rest))?;
                    self.cells.push(check_utf8(word)?.into());
                    word.len()
                }
            };
            rest = &rest[length..];
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), ParseErrorKind> {
        self.depth -= 1;
        match &std::mem::take(&mut self.cells)[..] {
            [] => Ok(()),
            [a, b, rest @ ..] if rest.len() < 2 => {
                self.loose_pairs += usize::from(self.depth == 0);
                let column = self.builder.options.weight_column.as_deref();
                self.builder.add(a, b, rest.first().and_then(|cell| weight_in(cell, column)))
            }
            cells => Err(ParseErrorKind::cell(PAIR, &cells.join(", "))),
        }
    }
}
