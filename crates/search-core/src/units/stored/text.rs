//! The stored format, which the module's front page describes. A released version never changes.

use std::fmt::{self, Display, Write};
use std::str::FromStr;

use crate::units::stretch::{Mark, Step, Stretches};
use crate::units::unit::Identity;
use crate::units::{Error, Tally, Unit};

/// Reading a number takes quadratic time, and no count comes near this.
const MOST_DIGITS: usize = 100_000;

pub(in crate::units) const NO_TALLY: Error =
    Error::Unrecognized { expected: "tally or checkpoint" };
const NO_UNIT: Error = Error::Unrecognized { expected: "work unit" };

impl Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_line(f, "unit", self, format_args!(""))
    }
}

impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { unit, missing, count } = self;
        write_line(f, "tally", unit, format_args!(" missing={missing} count={count}"))
    }
}

fn write_line(f: &mut impl Write, kind: &str, unit: &Unit, rest: impl Display) -> fmt::Result {
    let Identity { tree, probes, .. } = unit.identity;
    let mut line = format!("{kind} {} key=", if probes.is_some() { 2 } else { 1 });
    for byte in unit.key().bytes() {
        if byte.is_ascii_alphanumeric() || b"-._".contains(&byte) {
            line.push(byte.into());
        } else {
            write!(line, "%{byte:02X}")?;
        }
    }
    write!(line, " tree={tree:016x}")?;
    if let Some(probes) = probes {
        write!(line, " probes={probes:016x}")?;
    }
    write!(line, " nodes={}{rest}", unit.nodes)?;
    write!(f, "{line} {}", checksum(&line))
}

fn checksum(line: &str) -> String {
    format!("crc32={:08x}", crc32fast::hash(line.as_bytes()))
}

impl Display for Stretches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut stretches = self.iter();
        let Some(first) = stretches.next() else { return f.write_str("none") };
        write!(f, "{}-{}", first.start, first.end)?;
        stretches.try_for_each(|it| write!(f, ",{}-{}", it.start, it.end))
    }
}

impl Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            None => f.write_str("end"),
            Some([]) => f.write_str("start"),
            Some([first, rest @ ..]) => {
                write!(f, "{}/{}", first.choice, first.width)?;
                rest.iter().try_for_each(|step| write!(f, ".{}/{}", step.choice, step.width))
            }
        }
    }
}

impl FromStr for Unit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut fields = Fields::of(text, "unit", NO_UNIT)?;
        let unit = fields.unit()?;
        fields.finish(unit)
    }
}

impl FromStr for Tally {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut fields = Fields::of(text, "tally", NO_TALLY)?;
        let unit = fields.unit()?;
        let missing =
            fields.next("missing", |it| stretches(it).filter(|it| unit.nodes.includes(it)))?;
        let count = fields.next("count", |digits| {
            let is_possible = digits == "0" || (missing != unit.nodes && !digits.starts_with('-'));
            (is_possible && digits.len() <= MOST_DIGITS).then(|| digits.parse().ok())?
        })?;
        fields.finish(Self { unit, missing, count })
    }
}

/// The words of a line between its version and its checksum.
struct Fields<'a> {
    words: std::vec::IntoIter<&'a str>,
    version: u32,
}

impl<'a> Fields<'a> {
    /// Any white space parts words, so that a line survives editors and other systems.
    fn of(text: &'a str, kind: &str, unrecognized: Error) -> Result<Self, Error> {
        const MOST_WORDS: usize = 16;

        let words = text.trim_start_matches('\u{feff}').split_whitespace();
        let mut words = Vec::from_iter(words.take(MOST_WORDS));
        let version = match words[..] {
            [first, version, ..] if first == kind => match version.parse() {
                Ok(version @ (1 | 2)) => version,
                Ok(version @ 3..) => return Err(Error::Newer { version }),
                _ => return Err(unrecognized),
            },
            _ if kind.starts_with(text.trim()) => return Err(Error::Damaged { part: "version" }),
            _ => return Err(unrecognized),
        };
        let found = words.pop();
        if found != Some(&checksum(&words.join(" "))) {
            return Err(Error::Damaged { part: "checksum" });
        }
        Ok(Self { words: words.split_off(2).into_iter(), version })
    }

    fn next<T>(
        &mut self,
        name: &'static str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Error> {
        let value = self.words.next().and_then(|word| word.strip_prefix(name)?.strip_prefix('='));
        value.and_then(parse).ok_or(Error::Damaged { part: name })
    }

    fn unit(&mut self) -> Result<Unit, Error> {
        let key = self.next("key", unescape)?.into();
        let hash = |digits: &str| u64::from_str_radix(digits, 16).ok();
        let tree = self.next("tree", hash)?;
        let probes = (self.version == 2).then(|| self.next("probes", hash)).transpose()?;
        Ok(Unit { identity: Identity { key, tree, probes }, nodes: self.next("nodes", stretches)? })
    }

    fn finish<T>(mut self, value: T) -> Result<T, Error> {
        self.words.next().map_or(Ok(value), |_| Err(Error::Damaged { part: "end" }))
    }
}

fn unescape(text: &str) -> Option<String> {
    let mut parts = text.split('%');
    let mut bytes = Vec::from(parts.next()?);
    for part in parts {
        let (code, plain) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(plain.bytes());
    }
    String::from_utf8(bytes).ok()
}

fn stretches(text: &str) -> Option<Stretches> {
    if text == "none" {
        return Some(Stretches::default());
    }
    let stretch =
        |text: &str| text.split_once('-').and_then(|(start, end)| mark(start).zip(mark(end)));
    Stretches::from_sorted(text.split(',').map(stretch).collect::<Option<_>>()?)
}

fn mark(text: &str) -> Option<Mark> {
    let step = |text: &str| {
        let (choice, width) = text.split_once('/')?;
        let step = Step { choice: choice.parse().ok()?, width: width.parse().ok()? };
        (step.choice < step.width).then_some(step)
    };
    match text {
        "start" => Some(Mark::before(&[])),
        "end" => Some(Mark::End),
        _ => text.split('.').map(step).collect::<Option<_>>().map(Mark::Before),
    }
}

crate::stored_as_text!(Unit, Tally);
