//! A trace as an SVG tree, with a vertical strip for each subtree and a row for each depth.
//!
//! A node comes after its parent in the trace, so a backward pass measures the strips, and a
//! forward pass places them.

use std::fmt;

use super::node::{LINE_COLOR, Mark, Node};
use crate::internal::escape::{self, Xml};

/// Lengths, in pixels.
const COLUMN: usize = 8;
const LINE: usize = 15;
const PADDING: usize = 8;
const GAP: usize = 14;
const ROW_GAP: usize = 30;

pub(super) struct Drawing<'a> {
    nodes: &'a [Node],
    frames: Vec<Frame>,
    width: usize,
    height: usize,
}

#[derive(Clone, Copy)]
struct Frame {
    center: usize,
    top: usize,
    width: usize,
    height: usize,
}

impl Frame {
    fn around(text: &str) -> Self {
        let columns = text.lines().map(escape::columns).max().unwrap_or(0);
        let (width, height) = (COLUMN * columns.max(1), LINE * text.lines().count().max(1));
        Self { center: 0, top: 0, width: width + 2 * PADDING, height: height + 2 * PADDING }
    }
}

impl<'a> Drawing<'a> {
    pub fn new(nodes: &'a [Node]) -> Self {
        let mut frames = Vec::from_iter(nodes.iter().map(|node| Frame::around(&node.text())));

        let mut tops = vec![0; nodes.iter().map(|node| node.depth + 2).max().unwrap_or(1)];
        for (node, frame) in nodes.iter().zip(&frames) {
            tops[node.depth + 1] = tops[node.depth + 1].max(frame.height + ROW_GAP);
        }
        tops.iter_mut().fold(GAP, |above, row| {
            *row += above;
            *row
        });

        let (mut strips, mut children) = (vec![0; nodes.len()], vec![0; nodes.len()]);
        for (index, node) in nodes.iter().enumerate().rev() {
            strips[index] = children[index].max(frames[index].width + GAP);
            if index > 0 {
                children[node.parent] += strips[index];
            }
        }
        // Where the strip of each node's next child begins.
        let mut free = vec![GAP / 2; nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            let left = free[node.parent];
            free[node.parent] += strips[index];
            free[index] = left + (strips[index] - children[index]) / 2;
            (frames[index].center, frames[index].top) =
                (left + strips[index] / 2, tops[node.depth]);
        }
        let height = tops[tops.len() - 1] - ROW_GAP + GAP;
        Self { nodes, frames, width: strips[0] + GAP, height }
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { nodes, frames, width, height } = self;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" font-size="13.3">"#
        )?;
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
        writeln!(f, r#"<g fill="none" stroke="{LINE_COLOR}" stroke-width="1.3">"#)?;
        for (node, &Frame { center, top, .. }) in nodes.iter().zip(frames).skip(1) {
            let parent = frames[node.parent];
            let (x, y, bend) = (parent.center, parent.top + parent.height, top - ROW_GAP / 2);
            writeln!(f, r#"<path d="M{x} {y}V{bend}H{center}V{top}"/>"#)?;
        }
        writeln!(f, "</g>")?;
        nodes.iter().zip(frames).try_for_each(|(node, &frame)| draw(node, frame, f))?;
        writeln!(f, "</svg>")
    }
}

fn draw(node: &Node, frame: Frame, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (Frame { center, top, width, height }, [fill, stroke]) = (frame, node.colors());
    let left = center - width / 2;
    let (dashes, sign) = match node.mark {
        Mark::None => ("", None),
        Mark::DeadEnd => ("", Some("m-2.5 -2.5 5 5m0 -5 -5 5")),
        Mark::Solution => ("", Some("m-3 0 2 2.5 4 -5")),
        Mark::Omitted { .. } => (r#" stroke-dasharray="4 3""#, None),
    };
    writeln!(
        f,
        r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="6" fill="{fill}" stroke="{stroke}"{dashes}/>"#
    )?;
    for (row, line) in (1..).zip(node.text().lines()) {
        // Spaces that don't collapse keep the columns of a board in line.
        let (y, line) = (top + PADDING + row * LINE - 3, Xml(line.replace(' ', "\u{a0}")));
        let x = left + PADDING;
        writeln!(f, r##"<text x="{x}" y="{y}" fill="#1d2530">{line}</text>"##)?;
    }
    let Some(sign) = sign else { return Ok(()) };
    let (x, y) = (left + width - 2, top + height - 2);
    writeln!(f, r#"<circle cx="{x}" cy="{y}" r="7" fill="{stroke}"/>"#)?;
    writeln!(f, r#"<path d="M{x} {y}{sign}" fill="none" stroke="white" stroke-width="1.7"/>"#)
}
