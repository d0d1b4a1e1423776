//! The JSON of f-puzzles, which setters' tools exchange. Whatever has no counterpart is an error.

use serde_json::{Map, Value, json};

use super::variant::cell;
use crate::Cell;
use crate::sudoku::{GridError, Rule, RuleKind, Shape, ShapeError, Sudoku};

/// The kinds whose items are lists of `lines`.
const LINES: [(&str, RuleKind); 5] = [
    ("thermometer", RuleKind::Thermo),
    ("renban", RuleKind::Renban),
    ("whispers", RuleKind::Whisper),
    ("palindrome", RuleKind::Palindrome),
    ("betweenline", RuleKind::Between),
];
/// The kinds whose items have `cells`, each with the `value` that it stands for, if that is fixed.
const MARKS: [(&str, RuleKind, &str); 6] = [
    ("killercage", RuleKind::Cage, ""),
    ("littlekillersum", RuleKind::Sum, ""),
    ("difference", RuleKind::White, "1"),
    ("ratio", RuleKind::Black, "2"),
    ("xv", RuleKind::X, "X"),
    ("xv", RuleKind::V, "V"),
];
/// The kinds whose items have a `cell` outside of the grid.
const CLUES: [(&str, RuleKind); 2] =
    [("sandwichsum", RuleKind::Sandwich), ("skyscraper", RuleKind::Skyscraper)];
const FLAGS: [(&str, RuleKind); 2] =
    [("antiknight", RuleKind::AntiKnight), ("antiking", RuleKind::AntiKing)];
/// These say nothing about the solutions.
const NOTES: [&str; 9] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
];

/// Why a puzzle can't be read from the JSON of f-puzzles, or written as it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum FPuzzlesError {
    /// The text is no JSON, by this message.
    #[error("{0}")]
    Json(String),
    /// The entry with this name doesn't have the usual form.
    #[error("`{0}` is missing or malformed")]
    Malformed(String),
    /// The other side has no counterpart for this rule.
    #[error("the rule `{0}` has no counterpart")]
    Unsupported(String),
    /// A rule or the regions are malformed.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A clue doesn't fit the grid.
    #[error(transparent)]
    Grid(#[from] GridError),
}

use FPuzzlesError::{Malformed, Unsupported};

/// Reads a puzzle from the JSON of f-puzzles. It needs the feature `f-puzzles`.
///
/// Only given digits and given pencil marks count. A drawing is refused like any unknown rule, since it may
/// stand for one, unless the editor has marked it as the picture of a rule that is there too.
///
/// # Errors
///
/// If the JSON is malformed, or has a rule that [`RuleKind`] lacks.
///
/// ```
/// use grid_puzzles::sudoku::variant;
///
/// let puzzle = variant::parse("box 2x2 \n cage 3 r1c1 r1c2")?;
/// let json = variant::to_f_puzzles(&puzzle)?;
/// assert_eq!(variant::from_f_puzzles(&json)?, puzzle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn from_f_puzzles(json: &str) -> Result<Sudoku, FPuzzlesError> {
    let root: Map<String, Value> = serde_json::from_str(json.trim_start_matches('\u{feff}'))
        .map_err(|why| FPuzzlesError::Json(why.to_string()))?;
    let (mut shape, digits) = read_grid(&root)?;
    let is_set = |name| root.get(name) == Some(&Value::Bool(true));
    if is_set("diagonal-") || is_set("diagonal+") {
        let (side, diagonals) = (shape.side(), shape.layout().diagonals());
        for (_, cells) in
            ["diagonal-", "diagonal+"].into_iter().zip(diagonals).filter(|it| is_set(it.0))
        {
            shape = shape.with_group(cells.into_iter().map(|it| Cell::at(it.into(), side)))?;
        }
    }
    for (name, value) in root.iter().filter(|it| !NOTES.contains(&&it.0[..])) {
        shape = match (&name[..], value, FLAGS.iter().find(|it| it.0 == name)) {
            (_, Value::Bool(false) | Value::Null, _)
            | ("diagonal-" | "diagonal+" | "nonconsecutive", Value::Bool(true), _)
            | ("negative", Value::Array(_), _) => shape,
            (_, Value::Bool(true), Some(&(_, kind))) => shape.with_rule(kind)?,
            (_, Value::Array(items), _) => {
                items.iter().try_fold(shape, |shape, item| add(shape, name, item))?
            }
            _ => return Err(Unsupported(name.clone())),
        };
    }
    let negative = root.get("negative").and_then(Value::as_array).map_or(&[][..], |it| it);
    if let Some(other) = negative.iter().find(|&it| it != "ratio" && it != "xv") {
        return Err(Unsupported(format!("negative {other}")));
    }
    // There, a dot is an exception to both negative rules.
    shape = match (is_set("nonconsecutive"), negative.contains(&json!("ratio"))) {
        (false, false) => shape,
        (true, true) => shape.with_rule(RuleKind::AllDots)?,
        (true, false) if !has_dots(&shape) => shape.with_rule(RuleKind::NonConsecutive)?,
        _ => return Err(Unsupported("a negative constraint on only one kind of dot".into())),
    };
    shape = if negative.contains(&json!("xv")) { shape.with_rule(RuleKind::AllXv)? } else { shape };
    Ok(Sudoku::new(shape, digits)?)
}

fn has_dots(shape: &Shape) -> bool {
    shape.rules().iter().any(|it| matches!(it.kind, RuleKind::White | RuleKind::Black))
}

/// A number, which the editor often stores as a string.
fn number<T: TryFrom<u64>>(value: &Value) -> Option<T> {
    value.as_u64().or_else(|| value.as_str()?.trim().parse().ok())?.try_into().ok()
}

fn read_grid(root: &Map<String, Value>) -> Result<(Shape, Vec<u8>), FPuzzlesError> {
    let side = root.get("size").and_then(number).ok_or(Malformed("size".into()))?;
    let (usual, malformed) = (Shape::with_side(side)?, || Malformed("grid".into()));
    let rows = root.get("grid").and_then(Value::as_array).ok_or_else(malformed)?;
    let rows =
        rows.iter().map(|row| row.as_array().filter(|it| it.len() == side && rows.len() == side));
    let cells = Vec::from_iter(
        rows.collect::<Option<Vec<_>>>().ok_or_else(malformed)?.into_iter().flatten(),
    );
    let region =
        |(cell, item): (Cell, &&Value)| item.get("region").map_or(usual.region(cell), number);
    let regions = usual.cells().zip(&cells).map(region).collect::<Option<Vec<_>>>();
    let regions = regions.ok_or(Unsupported("a cell with no region".into()))?;
    let mut boxed =
        (1..=side).flat_map(|rows| Shape::boxes(rows, side / rows)).filter(|it| it.side() == side);
    let is_same =
        |shape: &Shape| shape.cells().filter_map(|it| shape.region(it)).eq(regions.iter().copied());
    let mut shape = Some(usual)
        .filter(is_same)
        .or_else(|| boxed.find(is_same))
        .map_or_else(|| Shape::jigsaw(&regions), Ok)?;
    let mut digits = Vec::new();
    for (cell, item) in shape.cells().zip(cells) {
        digits.push(if item["given"] == true {
            number(&item["value"]).ok_or_else(malformed)?
        } else {
            0
        });
        if let Some(marks) = item["givenPencilMarks"].as_array().filter(|it| !it.is_empty()) {
            let marks = marks.iter().map(number).collect::<Option<Vec<_>>>();
            shape = shape.with_allowed_digits(cell, marks.ok_or_else(malformed)?)?;
        }
    }
    Ok((shape, digits))
}

fn add(shape: Shape, name: &str, item: &Value) -> Result<Shape, FPuzzlesError> {
    let (side, malformed) = (shape.side(), || Malformed(name.into()));
    let one = |it: &Value, first| cell(it.as_str()?, first);
    let cells = |it: &Value| {
        it.as_array()
            .and_then(|all| all.iter().map(|it| one(it, 1)).collect::<Option<Vec<_>>>())
            .ok_or_else(malformed)
    };
    let lines = || {
        item["lines"]
            .as_array()
            .ok_or_else(malformed)?
            .iter()
            .map(cells)
            .collect::<Result<Vec<_>, _>>()
    };
    let value = Some(&item["value"]).filter(|it| !it.is_null() && *it != "");
    let numbered = |kind, cells| {
        Ok::<_, FPuzzlesError>(Rule {
            kind,
            number: value.map(|it| number(it).ok_or_else(malformed)).transpose()?,
            cells,
        })
    };
    let has_value = |fixed: &str| {
        let is_same =
            |it: &Value| it.as_str().map_or_else(|| it.to_string(), str::to_uppercase) == fixed;
        fixed.is_empty() || value.map_or(name != "xv", is_same)
    };
    let rules = if let Some(&(_, kind)) = LINES.iter().find(|it| it.0 == name && value.is_none()) {
        lines()?.into_iter().map(|line| Rule::new(kind, line)).collect()
    } else if let Some(&(_, kind, fixed)) = MARKS.iter().find(|it| it.0 == name && has_value(it.2))
    {
        let cells = cells(&item["cells"])?;
        vec![if fixed.is_empty() { numbered(kind, cells)? } else { Rule::new(kind, cells) }]
    } else if let Some(&(_, kind)) = CLUES.iter().find(|it| it.0 == name) {
        vec![numbered(
            kind,
            one(&item["cell"], 0).and_then(|it| line_from(it, side)).ok_or_else(malformed)?,
        )?]
    } else {
        match name {
            "arrow" => {
                let [circle] = cells(&item["cells"])?[..] else {
                    return Err(Unsupported("an arrow with a pill".into()));
                };
                let arrow = |line: Vec<Cell>| {
                    Rule::new(RuleKind::Arrow, [circle].into_iter().chain(line.into_iter().skip(1)))
                };
                lines()?.into_iter().map(arrow).collect()
            }
            "extraregion" => return Ok(shape.with_group(cells(&item["cells"])?)?),
            "odd" | "even" => {
                let digits = (1..=side as u8).filter(|it| (it % 2 == 1) == (name == "odd"));
                return Ok(shape
                    .with_allowed_digits(one(&item["cell"], 1).ok_or_else(malformed)?, digits)?);
            }
            _ if item["isNewConstraint"] == true || item["fromConstraint"].is_string() => {
                Vec::new()
            }
            _ => return Err(Unsupported(value.map_or(name.into(), |it| format!("{name} {it}")))),
        }
    };
    Ok(rules.into_iter().try_fold(shape, Shape::with_rule)?)
}

/// The row or column that a clue looks along. Its place counts the margin as row and column 0.
fn line_from(clue: Cell, side: usize) -> Option<Vec<Cell>> {
    let inward = |margin| (0..side).map(move |it| if margin == 0 { it } else { side - 1 - it });
    match (clue.row(), clue.column()) {
        (row, column) if row == 0 || row == side + 1 => {
            inward(row).map(|it| Some(Cell::new(it, column.checked_sub(1)?))).collect()
        }
        (row, column) if column == 0 || column == side + 1 => {
            Some(inward(column).map(|it| Cell::new(row - 1, it)).collect())
        }
        _ => None,
    }
}

/// A puzzle as the JSON of f-puzzles. It needs the feature `f-puzzles`. [`from_f_puzzles`] has an example.
///
/// # Errors
///
/// If it has a rule that f-puzzles lacks, such as a sum that isn't a whole diagonal.
pub fn to_f_puzzles(puzzle: &Sudoku) -> Result<String, FPuzzlesError> {
    let (shape, side, mut root) = (puzzle.shape(), puzzle.shape().side(), Map::new());
    let (usual, mut grid) = (Shape::with_side(side)?, vec![Vec::new(); side]);
    for cell in shape.cells() {
        let mut item =
            puzzle.get(cell).map_or(json!({}), |digit| json!({"value": digit, "given": true}));
        if shape.region(cell) != usual.region(cell) {
            item["region"] = json!(shape.region(cell));
        }
        match shape.allowed_digits(cell) {
            digits if digits.is_empty() => {
                return Err(Unsupported("a cell with no allowed digit".into()));
            }
            digits if digits.len() < side => {
                item["givenPencilMarks"] = json!(Vec::from_iter(digits));
            }
            _ => {}
        }
        grid[cell.row()].push(item);
    }
    root.extend([("size".into(), json!(side)), ("grid".into(), json!(grid))]);
    let diagonals = shape.layout().diagonals();
    let groups = shape.layout().added.iter().map(|group| {
        match diagonals.iter().position(|it| it == group) {
            Some(at) => Ok((["diagonal-", "diagonal+"][at], json!(true))),
            None => Ok((
                "extraregion",
                json!({"cells": names(group.iter().map(|&it| Cell::at(it.into(), side)))}),
            )),
        }
    });
    let has_all_dots = shape.rules().contains(&RuleKind::AllDots.into());
    let also = has_all_dots.then_some(Ok(("nonconsecutive", json!(true))));
    for entry in groups.chain(shape.rules().iter().map(|rule| entry(rule, shape))).chain(also) {
        match entry? {
            (name, flag @ Value::Bool(_)) => _ = root.insert(name.into(), flag),
            (name, item) => root
                .entry(name)
                .or_insert(json!([]))
                .as_array_mut()
                .into_iter()
                .for_each(|it| it.push(item.clone())),
        }
    }
    Ok(Value::Object(root).to_string())
}

fn names(cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    cells.into_iter().map(|it| it.short().to_uppercase()).collect()
}

/// A flag, or an item for the list with that name.
fn entry(rule: &Rule, shape: &Shape) -> Result<(&'static str, Value), FPuzzlesError> {
    let (cells, value) = (names(rule.cells.iter().copied()), rule.number.map(|it| it.to_string()));
    let (kind, unsupported) = (rule.kind, || Unsupported(rule.to_string()));
    let outside = || rule.margin(shape.side()).ok_or_else(unsupported);
    let place = |[row, column]: [usize; 2]| format!("R{row}C{column}");
    Ok(if let Some(&(name, _)) = LINES.iter().find(|it| it.1 == kind) {
        (name, json!({"lines": [cells]}))
    } else if let Some(&(name, _)) = CLUES.iter().find(|it| it.1 == kind) {
        (name, json!({"cell": place(outside()?), "value": value}))
    } else if let Some(&(name, _)) = FLAGS.iter().find(|it| it.1 == kind) {
        (name, json!(true))
    } else if let Some(&(name, _, fixed)) = MARKS.iter().find(|it| it.1 == kind) {
        let mut item = json!({"cells": cells});
        if let Some(value) = value.or((name == "xv").then(|| fixed.into())) {
            item["value"] = json!(value);
        }
        if kind == RuleKind::Sum {
            let ([row, column], first) = (outside()?, rule.cells[0]);
            let direction = [
                if row <= first.row() { "D" } else { "U" },
                if column <= first.column() { "R" } else { "L" },
            ];
            (item["cell"], item["direction"]) =
                (json!(place([row, column])), json!(direction.concat()));
        }
        (name, item)
    } else {
        match kind {
            RuleKind::Arrow => ("arrow", json!({"cells": [cells[0]], "lines": [cells]})),
            RuleKind::AllDots => ("negative", json!("ratio")),
            RuleKind::AllXv => ("negative", json!("xv")),
            RuleKind::NonConsecutive if !has_dots(shape) => ("nonconsecutive", json!(true)),
            _ => return Err(unsupported()),
        }
    })
}
