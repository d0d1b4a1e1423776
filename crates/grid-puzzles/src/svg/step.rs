//! A deduction, drawn over a Sudoku.

use std::collections::BTreeMap;
use std::fmt::{self, Formatter};

use super::canvas::{self, BLUE, GREEN, RED};
use super::keypad::Keypad;
use crate::Cell;
use crate::sudoku::logic::{Link, Step, Technique};
use crate::sudoku::{Entry, Shape};

const YELLOW: &str = "#ffd43b";
const ARROW: &str = "#d9730d";

pub(super) struct Highlight<'a> {
    step: &'a Step,
    shape: &'a Shape,
    pad: Keypad,
    /// The color of each candidate that has a part in the step, and that the shape has room for.
    colors: BTreeMap<(Cell, u8), &'static str>,
}

impl<'a> Highlight<'a> {
    pub fn new(step: &'a Step, shape: &'a Shape) -> Self {
        let (pad, placement) = (Keypad::new(shape), step.placement());
        let linked = Vec::from_iter(
            step.links().iter().flat_map(|link| [link.premise(), link.consequence()]),
        );
        let parts = [
            (&linked[..], BLUE),
            (step.evidence(), BLUE),
            (step.removals(), RED),
            (placement.as_slice(), GREEN),
        ];
        let mut colors = BTreeMap::new();
        for (entries, color) in parts {
            let fits = |it: &&Entry| shape.region(it.cell()).is_some() && pad.has(it.digit());
            colors.extend(entries.iter().filter(fits).map(|it| ((it.cell(), it.digit()), color)));
        }
        Self { step, shape, pad, colors }
    }

    /// Whether it draws this candidate itself.
    pub fn shows(&self, cell: Cell, digit: u8) -> bool {
        self.colors.contains_key(&(cell, digit))
    }

    pub fn draw_background(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let groups = self.step.groups().iter().flat_map(|group| group.cells(self.shape));
        canvas::tint(f, groups, YELLOW, 0.25)?;
        [RED, GREEN].into_iter().try_for_each(|color| {
            let changed = self.colors.iter().filter(|&(_, &it)| it == color);
            canvas::tint(f, changed.map(|(&(cell, _), _)| cell), color, 0.14)
        })
    }

    pub fn draw_foreground(&self, f: &mut Formatter<'_>) -> fmt::Result {
        (1..)
            .zip(self.step.links())
            .try_for_each(|(number, link)| self.draw_link(f, link, number))?;
        for (&(cell, digit), &color) in &self.colors {
            let (point, radius) = (self.pad.place(cell, digit), self.pad.radius());
            let is_false = color == BLUE && self.is_false(Entry::new(cell, digit));
            canvas::disk(f, point, radius, color)?;
            if is_false {
                canvas::disk(f, point, radius - 1.5, "white")?;
            }
            canvas::text(
                f,
                point,
                self.pad.font_size(),
                if is_false { BLUE } else { "white" },
                digit,
            )?;
            if color == RED {
                let (x, y, span) = (point[0] - 0.7 * radius, point[1] + 0.7 * radius, 1.4 * radius);
                writeln!(f, r#"<path d="M{x:.1} {y:.1}l{span:.1} -{span:.1}" stroke="white"/>"#)?;
            }
        }
        Ok(())
    }

    /// A strong link starts at a false candidate, and a weak one ends at one.
    fn is_false(&self, entry: Entry) -> bool {
        let false_end =
            |link: &Link| if link.is_strong() { link.premise() } else { link.consequence() };
        self.step.technique() != Technique::Coloring
            && self.step.links().iter().any(|it| false_end(it) == entry)
    }

    /// An arrow that bows a little, so that it clears the candidates in line with its ends.
    fn draw_link(&self, f: &mut Formatter<'_>, link: &Link, number: usize) -> fmt::Result {
        let place = |it: Entry| {
            self.shows(it.cell(), it.digit()).then(|| self.pad.place(it.cell(), it.digit()))
        };
        let Some(([x, y], [to_x, to_y])) = place(link.premise()).zip(place(link.consequence()))
        else {
            return Ok(());
        };
        let (length, angle) = ((to_x - x).hypot(to_y - y), (to_y - y).atan2(to_x - x));
        let (radius, turn) = (self.pad.radius(), angle.to_degrees());
        // Along the x axis, from the origin to the rim of the other disk.
        let (middle, bow) = (length / 2.0, (0.12 * length).clamp(2.0 * radius, 4.0 * radius));
        let slope = bow.atan2(middle);
        let (tip_x, tip_y) = (length - radius * slope.cos(), radius * slope.sin());
        let (dashes, tilt) = (if link.is_strong() { "none" } else { "5 4" }, -slope.to_degrees());
        writeln!(f, r#"<g transform="translate({x:.1} {y:.1}) rotate({turn:.1})">"#)?;
        writeln!(
            f,
            r#"<path d="M0 0Q{middle:.1} {bow:.1} {tip_x:.1} {tip_y:.1}" fill="none" stroke="{ARROW}" stroke-width="2" stroke-dasharray="{dashes}"/>"#
        )?;
        writeln!(
            f,
            r#"<path transform="translate({tip_x:.1} {tip_y:.1}) rotate({tilt:.1})" d="M1 0l-9 4v-8z" fill="{ARROW}"/></g>"#
        )?;
        let (sine, cosine) = angle.sin_cos();
        let apex = [x + middle * cosine - bow / 2.0 * sine, y + middle * sine + bow / 2.0 * cosine];
        canvas::disk(f, apex, 5.5, ARROW)?;
        canvas::text(f, apex, 8.0, "white", number)
    }
}
