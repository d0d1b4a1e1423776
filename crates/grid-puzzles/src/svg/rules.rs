//! The rules of a variant Sudoku, drawn as published puzzles have them.

use std::fmt::{self, Formatter};

use super::canvas::{self, INK, UNIT};
use crate::Cell;
use crate::sudoku::{Rule, RuleKind, Shape};

const GRAY: &str = "#cfd3d9";
const DARK_GRAY: &str = "#8a919c";
/// How far inside its cells a cage's outline runs.
const INSET: f64 = 4.5;

/// Whether some rule has its number outside of the grid.
pub(super) fn needs_margin(shape: &Shape) -> bool {
    shape.rules().iter().any(|rule| rule.margin(shape.side()).is_some())
}

/// The lines and the shading, which lie below the grid's lines and digits.
pub(super) fn draw_below(f: &mut Formatter<'_>, shape: &Shape) -> fmt::Result {
    for cell in shape.cells() {
        let ([x, y], digits) = (canvas::center(cell), shape.allowed_digits(cell));
        match parity(shape, cell) {
            Some(0) => {
                writeln!(f, r#"<path d="M{} {}h44v44h-44z" fill="{GRAY}"/>"#, x - 22.0, y - 22.0)?;
            }
            Some(_) => canvas::disk(f, [x, y], 24.0, GRAY)?,
            None if digits.len() < shape.side() => {
                let names = Vec::from_iter(digits.iter().map(|it| it.to_string()));
                let text = names.join(if shape.side() > 9 { " " } else { "" });
                canvas::text(f, [x, y + 24.0], (95.0 / text.len() as f64).min(10.0), INK, text)?;
            }
            None => {}
        }
    }
    shape.rules().iter().try_for_each(|rule| draw_line(f, rule, shape.side()))
}

/// 0 if a cell allows exactly the even digits, and 1 if the odd ones.
fn parity(shape: &Shape, cell: Cell) -> Option<u8> {
    let all = |rest| (1..=shape.side() as u8).filter(move |it| it % 2 == rest);
    (0..2).find(|&rest| shape.side() > 3 && shape.allowed_digits(cell).iter().eq(all(rest)))
}

fn draw_line(f: &mut Formatter<'_>, rule: &Rule, side: usize) -> fmt::Result {
    let (color, width) = match rule.kind() {
        RuleKind::Thermo => (GRAY, 18),
        RuleKind::Arrow | RuleKind::Between => (DARK_GRAY, 3),
        RuleKind::Renban => ("#e9b8f2", 14),
        RuleKind::Whisper => ("#8fe39a", 12),
        RuleKind::Palindrome => (GRAY, 12),
        RuleKind::Sum if rule.margin(side).is_none() => ("#fbd9a5", 8),
        _ => return Ok(()),
    };
    let points = Vec::from_iter(rule.cells().iter().copied().map(canvas::center));
    let stroke = format!(
        r#"stroke="{color}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round""#
    );
    write!(f, r#"<polyline fill="none" {stroke} points=""#)?;
    points.iter().try_for_each(|[x, y]| write!(f, "{x},{y} "))?;
    writeln!(f, r#""/>"#)?;
    let mut ring = |[x, y]: [f64; 2]| {
        writeln!(f, r#"<circle cx="{x}" cy="{y}" r="24" fill="white" {stroke}/>"#)
    };
    match (rule.kind(), &points[..]) {
        (RuleKind::Thermo, &[bulb, ..]) => canvas::disk(f, bulb, 23.0, color),
        (RuleKind::Between, &[first, .., last]) => ring(first).and_then(|()| ring(last)),
        (RuleKind::Arrow, &[.., before, tip]) => {
            ring(points[0]).and_then(|()| draw_head(f, before, tip, &stroke))
        }
        _ => Ok(()),
    }
}

/// The head of an arrow that comes from a point.
fn draw_head(f: &mut Formatter<'_>, from: [f64; 2], [x, y]: [f64; 2], stroke: &str) -> fmt::Result {
    let turn = (y - from[1]).atan2(x - from[0]).to_degrees();
    writeln!(
        f,
        r#"<path transform="translate({x} {y}) rotate({turn:.0})" d="M-9-7 0 0-9 7M0 0h-14" fill="none" {stroke}/>"#
    )
}

/// The cages, the marks between cells, and the numbers.
pub(super) fn draw_above(f: &mut Formatter<'_>, shape: &Shape) -> fmt::Result {
    let mut margins =
        Vec::from_iter(shape.rules().iter().filter_map(|it| Some((it.margin(shape.side())?, it))));
    margins.sort_by_key(|it| it.0);
    for shared in margins.chunk_by(|a, b| a.0 == b.0) {
        (0..shared.len()).try_for_each(|at| draw_outside(f, shared[at], at, shared.len()))?;
    }
    for rule in shape.rules() {
        let centers = Vec::from_iter(rule.cells().iter().copied().map(canvas::center));
        let number = rule.number().map_or(String::new(), |it| it.to_string());
        match (rule.kind(), &centers[..], rule.margin(shape.side())) {
            (.., Some(_)) => {}
            (RuleKind::Cage, ..) => {
                draw_outline(f, rule.cells())
                    .and_then(|()| draw_total(f, rule.cells(), &number))?;
            }
            (RuleKind::Sum, ..) => draw_total(f, rule.cells(), &number)?,
            (
                kind @ (RuleKind::White | RuleKind::Black | RuleKind::X | RuleKind::V),
                &[a, b],
                _,
            ) => {
                let middle = [a[0].midpoint(b[0]), a[1].midpoint(b[1])];
                if matches!(kind, RuleKind::X | RuleKind::V) {
                    canvas::disk(f, middle, 10.0, "white")?;
                    canvas::text(f, middle, 18.0, INK, kind.to_string().to_uppercase())?;
                } else {
                    canvas::disk(f, middle, 7.5, INK)?;
                    canvas::disk(
                        f,
                        middle,
                        6.0,
                        if kind == RuleKind::White { "white" } else { INK },
                    )?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// The number `at` of `count` that share a place in the margin. A skyscraper's is in brackets.
fn draw_outside(
    f: &mut Formatter<'_>,
    (place, rule): ([usize; 2], &Rule),
    at: usize,
    count: usize,
) -> fmt::Result {
    let ([y, x], size) =
        (place.map(|line| UNIT * (line as f64 - 0.5)), (44.0 / count as f64).min(24.0));
    let number = rule.number().unwrap_or_default();
    let label = if rule.kind() == RuleKind::Skyscraper {
        format!("[{number}]")
    } else {
        number.to_string()
    };
    canvas::text(f, [x, y + size * (at as f64 - (count - 1) as f64 / 2.0)], size, INK, label)?;
    let first = canvas::center(rule.cells()[0]);
    let tip = [0.55 * x + 0.45 * first[0], 0.55 * y + 0.45 * first[1]];
    if rule.kind() == RuleKind::Sum {
        draw_head(f, [x, y], tip, &format!(r#"stroke="{INK}" stroke-width="2""#))
    } else {
        Ok(())
    }
}

fn draw_outline(f: &mut Formatter<'_>, cells: &[Cell]) -> fmt::Result {
    write!(f, r#"<path fill="none" stroke="{INK}" stroke-width="1.2" stroke-dasharray="4 3" d=""#)?;
    for &cell in cells {
        let has = |[right, down]: [i8; 2]| {
            let (row, column) = (
                cell.row().wrapping_add_signed(down.into()),
                cell.column().wrapping_add_signed(right.into()),
            );
            cells.contains(&Cell::new(row, column))
        };
        for out @ [x, y] in [[0, -1], [1, 0], [0, 1], [-1, 0]].into_iter().filter(|&it| !has(it)) {
            // Each end stops short of an outer corner, meets the next cell's line, or rounds an inner corner.
            let [from, to] = [[-y, x], [y, -x]].map(|along| {
                let past = match (has(along), has([along[0] + x, along[1] + y])) {
                    (false, _) => -INSET,
                    (true, false) => 0.0,
                    (true, true) => INSET,
                };
                let offset = |it: usize| {
                    f64::from(out[it]) * (UNIT / 2.0 - INSET)
                        + f64::from(along[it]) * (UNIT / 2.0 + past)
                };
                [0, 1].map(|it| canvas::center(cell)[it] + offset(it))
            });
            write!(f, "M{} {} {} {}", from[0], from[1], to[0], to[1])?;
        }
    }
    writeln!(f, r#""/>"#)
}

fn draw_total(f: &mut Formatter<'_>, cells: &[Cell], total: &str) -> fmt::Result {
    let Some([x, y]) =
        cells.iter().min().copied().filter(|_| !total.is_empty()).map(canvas::corner)
    else {
        return Ok(());
    };
    let width = 2.0 + 6.2 * total.len() as f64;
    writeln!(f, r#"<path d="M{} {}h{width:.1}v10h-{width:.1}z" fill="white"/>"#, x + 2.0, y + 2.0)?;
    canvas::text(f, [x + 2.0 + width / 2.0, y + 7.0], 11.0, INK, total)
}
