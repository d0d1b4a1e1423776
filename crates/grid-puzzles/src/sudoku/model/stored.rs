//! The serde forms. What is read is checked, by the public constructors where there are any.
//!
//! A shape is `{"regions": {"boxes": [3, 3]}, "extra_groups": []}`, or has `{"jigsaw": [labels]}` as
//! its regions. An extra group is a list of cells. A grid is `{"shape": …, "digits": [0, 5, …]}`. A
//! shape with further rules has `{"ruled": {"regions": …, "allowed": [[cell, digits], …], "rules": […]}}`
//! as its regions, which keeps the fields as they are for formats that don't name them. A rule is
//! `{"kind": "cage", "number": 17, "cells": […]}`. A
//! clash is `{"cells": […, …], "digit": 5}`.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Cell;
use crate::sudoku::{Clash, Entry, Rule, Shape, Sudoku};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Regions {
    Boxes(u8, u8),
    Jigsaw(Vec<u8>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Regions", rename_all = "snake_case", deny_unknown_fields)]
enum Base {
    Boxes(u8, u8),
    Jigsaw(Vec<u8>),
    Ruled { regions: Regions, allowed: Vec<(Cell, Vec<u8>)>, rules: Vec<Rule> },
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Shape", deny_unknown_fields)]
struct StoredShape {
    regions: Base,
    extra_groups: Vec<Vec<Cell>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Sudoku", deny_unknown_fields)]
struct StoredSudoku {
    shape: Shape,
    digits: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Clash", deny_unknown_fields)]
struct StoredClash {
    cells: [Cell; 2],
    digit: u8,
}

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let layout = self.layout();
        let regions = match layout.boxes {
            Some((rows, columns)) => Regions::Boxes(rows, columns),
            None => Regions::Jigsaw(layout.regions.clone()),
        };
        let regions = match regions {
            regions if !layout.has_only_groups() || !self.rules().is_empty() => {
                let allowed = self.cells().map(|it| (it, Vec::from_iter(self.allowed_digits(it))));
                Base::Ruled {
                    regions,
                    allowed: allowed.filter(|it| it.1.len() < layout.side).collect(),
                    rules: self.rules().into(),
                }
            }
            Regions::Boxes(rows, columns) => Base::Boxes(rows, columns),
            Regions::Jigsaw(labels) => Base::Jigsaw(labels),
        };
        let cells =
            |group: &Vec<u16>| group.iter().map(|&it| Cell::at(it.into(), layout.side)).collect();
        let extra_groups = layout.added.iter().map(cells).collect();
        StoredShape { regions, extra_groups }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredShape { regions, extra_groups } = StoredShape::deserialize(deserializer)?;
        let (regions, (allowed, rules)) = match regions {
            Base::Boxes(rows, columns) => (Regions::Boxes(rows, columns), Default::default()),
            Base::Jigsaw(labels) => (Regions::Jigsaw(labels), Default::default()),
            Base::Ruled { regions, allowed, rules } => (regions, (allowed, rules)),
        };
        let plain = match regions {
            Regions::Boxes(rows, columns) => Self::boxes(rows.into(), columns.into()),
            Regions::Jigsaw(labels) => Self::jigsaw(labels),
        };
        let shape = plain.and_then(|plain| {
            let grouped = extra_groups.into_iter().try_fold(plain, Self::with_group)?;
            let ruled = rules.into_iter().try_fold(grouped, Self::with_rule)?;
            allowed
                .into_iter()
                .try_fold(ruled, |it, (cell, digits)| it.with_allowed_digits(cell, digits))
        });
        shape.map_err(D::Error::custom)
    }
}

impl Serialize for Sudoku {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredSudoku { shape: self.shape().clone(), digits: self.digits().to_vec() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Sudoku {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredSudoku { shape, digits } = StoredSudoku::deserialize(deserializer)?;
        Self::new(shape, digits).map_err(D::Error::custom)
    }
}

impl Serialize for Clash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredClash { cells: self.cells, digit: self.digit }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Clash {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredClash { cells, digit } = StoredClash::deserialize(deserializer)?;
        if cells[0] >= cells[1] {
            return Err(D::Error::custom("a clash needs two different cells, in reading order"));
        }
        check_entries(cells.map(|cell| Entry::new(cell, digit)))?;
        Ok(Self { cells, digit })
    }
}

/// Refuses an entry that doesn't fit even the largest grid.
pub(in crate::sudoku) fn check_entries<E: Error>(
    entries: impl IntoIterator<Item = Entry>,
) -> Result<(), E> {
    const SIDE: usize = Shape::MAX_SIDE;
    let fits = |entry: &Entry| {
        entry.cell().index(SIDE, SIDE).is_some() && (1..=SIDE).contains(&entry.digit().into())
    };
    match entries.into_iter().find(|entry| !fits(entry)) {
        Some(entry) => Err(E::custom(format_args!("no grid can have {entry}"))),
        None => Ok(()),
    }
}
