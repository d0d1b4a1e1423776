//! Branch and bound for a cover of the vertices by k of a list of independent sets.
//!
//! Each case solves the linear program, and drops the sets that its duals rule out. It then branches in
//! the manner of Ryan and Foster: some set of the cover has these two vertices, or none has.

use rustc_hash::FxHashMap;
use search_core::{Meter, Stopped};

use super::pricing::{least_class, weigh};
use super::simplex::{Kind, Program, Rows};
use crate::coloring::heuristics::first_fit::NONE;
use crate::coloring::witness::Case;

/// An objective this far above k survives the rounding of the duals.
const MARGIN: f64 = 0.01;
const FRACTIONAL: std::ops::Range<f64> = 0.001..0.999;
/// The open cases may take this much memory.
const MOST_BYTES: usize = 1 << 26;

pub(super) enum Verdict {
    Unknown,
    Colored(Vec<u32>),
    Refuted,
    /// It needs too much memory, or rounding errors have misled it.
    Abandoned,
}

pub(super) struct Tree {
    order: usize,
    colors: usize,
    /// The cases that are open, with the current one last.
    open: Vec<Program>,
    pub log: Option<Vec<Case>>,
}

impl Tree {
    pub fn new(order: usize, colors: usize, sets: Vec<Rows>, is_logged: bool) -> Self {
        let root = (!sets.is_empty()).then(|| Program::of_sets(order, sets, colors as f64 + 1.0));
        Self { order, colors, open: Vec::from_iter(root), log: is_logged.then(Vec::new) }
    }

    pub fn run(&mut self, work: &mut u64, meter: &mut Meter<'_>) -> Result<Verdict, Stopped> {
        let colors = self.colors as f64;
        while let Some(program) = self.open.last_mut() {
            if !program.repair(colors + MARGIN, work, meter)? {
                return Ok(Verdict::Unknown);
            }
            let weights = program.weights();
            let sets = program.columns.iter().filter(|it| it.kind == Kind::Set);
            let heaviest = sets.map(|it| weigh(&it.rows, &weights)).max().unwrap_or(0);
            let (least, mut split) = (least_class(&weights, heaviest, self.colors), Rows::new());
            if least > heaviest {
                self.open.pop();
            } else {
                let Some(group) = branch(program, self.order) else {
                    return Ok(cover(program, self.order, self.colors)
                        .map_or(Verdict::Abandoned, Verdict::Colored));
                };
                let has_group = |set: &Rows| group.iter().all(|it| set.contains(it));
                program.bar(|set| weigh(set, &weights) < least);
                let mut together = program.clone();
                together.add_row(colors + 1.0, has_group);
                program.bar(has_group);
                *work = work.saturating_sub(together.bytes() as u64 / 4);
                self.open.push(together);
                split = group;
            }
            if let Some(log) = &mut self.log {
                log.push(Case { weights, split: split.into_iter().map(usize::from).collect() });
            }
            if self.open.iter().map(Program::bytes).sum::<usize>() > MOST_BYTES {
                return Ok(Verdict::Abandoned);
            }
        }
        Ok(Verdict::Refuted)
    }

    pub fn bytes(&self) -> usize {
        let logged = self.log.as_ref().map_or(0, Vec::len) * (128 + 4 * self.order);
        logged + self.open.iter().map(Program::bytes).sum::<usize>()
    }
}

/// The vertices of a set, without the rows that branching has added.
fn vertices(set: &Rows, order: usize) -> &[u16] {
    &set[..set.partition_point(|&row| usize::from(row) < order)]
}

/// Vertices that share sets only in part: a pair if there is one, and otherwise a whole set.
fn branch(program: &Program, order: usize) -> Option<Rows> {
    let (mut shares, weights) = (FxHashMap::<[u16; 2], f64>::default(), program.weights());
    for (set, value) in program.solution() {
        let set = vertices(set, order);
        for (rank, &b) in set.iter().enumerate() {
            set[..rank].iter().for_each(|&a| *shares.entry([a, b]).or_default() += value);
        }
    }
    let scored = shares.into_iter().filter(|it| FRACTIONAL.contains(&it.1)).map(|(pair, share)| {
        let weight = weigh(&Rows::from_slice(&pair), &weights) as f64;
        (share * (1.0 - share) * (1.0 + weight), pair)
    });
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    best.map(|(_, pair)| Rows::from_slice(&pair)).or_else(|| {
        let (set, _) = program.solution().find(|it| FRACTIONAL.contains(&it.1))?;
        Some(Rows::from_slice(vertices(set, order)))
    })
}

/// The coloring of a solution in whole numbers.
fn cover(program: &Program, order: usize, colors: usize) -> Option<Vec<u32>> {
    let mut coloring = vec![NONE; order];
    for (color, (set, _)) in (0..colors as u32).zip(program.solution().filter(|it| it.1 > 0.5)) {
        vertices(set, order).iter().for_each(|&vertex| coloring[usize::from(vertex)] = color);
    }
    (!coloring.contains(&NONE)).then_some(coloring)
}
