//! How an edge list is laid out: its delimiter, its header, and what each column holds.

use std::io::Read;

use search_core::text::{Lines, Row, Table, Unreadable, excerpt};

use super::doubt::is_number;
use crate::formats::source::Options;
use crate::formats::{ParseError, ParseErrorKind};

/// In order of preference. The last stands for any white space.
const DELIMITERS: [&str; 7] = ["\t", ";", ",", "->", " -- ", " - ", " "];
const COLUMN_NAMES: [[&str; 2]; 4] =
    [["source", "target"], ["from", "to"], ["src", "dst"], ["node1", "node2"]];

pub(in crate::formats) fn is_column_name(label: &str) -> bool {
    COLUMN_NAMES.as_flattened().iter().any(|name| name.eq_ignore_ascii_case(label))
}

pub(super) struct Layout {
    delimiter: &'static str,
    table: Table,
    /// The current line, where it has to be rewritten for the table.
    rewritten: String,
    attributes: String,
    /// The number of cells that most rows have.
    pub width: usize,
    /// The lines above the header that are still to come.
    titles: usize,
    header: Option<String>,
}

impl Layout {
    pub fn of(preview: &[String], has_header: Option<bool>) -> Self {
        let candidates = DELIMITERS.into_iter().filter(|&delimiter| {
            delimiter == "," || preview.iter().any(|it| it.contains(delimiter) || it.contains('\t'))
        });
        let rated = candidates.rev().map(Self::new).map(|mut it| (it.merit(preview), it));
        let best = rated.max_by_key(|it| it.0).filter(|it| it.0.0 > 0);
        let mut layout = best.map_or_else(|| Self::new(","), |it| it.1);

        let widths = preview.iter().take(64).filter_map(|line| layout.edge(line).map(Row::width));
        let widths = Vec::from_iter(widths);
        let usual =
            widths.iter().max_by_key(|&width| widths.iter().filter(|&it| it == width).count());
        layout.width = usual.copied().unwrap_or(2);

        // A spreadsheet may name its delimiter in the first line.
        layout.titles =
            usize::from(preview.first().is_some_and(|it| it.starts_with("sep=") && it.len() <= 5));
        let width = layout.width;
        let mut header = None;
        for (index, line) in preview.iter().enumerate().filter(|_| has_header != Some(false)) {
            match layout.split(line).ok().map(|it| it.0) {
                Some(row) if named_ends(row).is_some() => header = Some(index),
                Some(row) if row.width() != width || row.get(1) == Some("") => continue,
                _ => {}
            }
            break;
        }
        if let Some(index) = header.or(has_header.filter(|&it| it).map(|_| layout.titles)) {
            layout.titles = index;
            layout.header = preview.get(index).map(|line| line.trim().to_owned());
        }
        layout
    }

    fn new(delimiter: &'static str) -> Self {
        let table = Table::new(if let &[byte] = delimiter.as_bytes() { byte } else { b'\t' });
        let (rewritten, attributes) = Default::default();
        Self { delimiter, table, rewritten, attributes, width: 2, titles: 0, header: None }
    }

    /// The lines that this layout splits into edges, and how many of those look intact.
    fn merit(&mut self, lines: &[String]) -> (usize, usize) {
        let is_torn = |row: Row<'_>| {
            let has_quote =
                |at| !row.is_quoted(at) && row.get(at).is_some_and(|it| it.contains('"'));
            let has_numbers = |cell: &str| cell.contains(' ') && cell.split(' ').all(is_number);
            (0..row.width()).any(has_quote) || row.cells().take(2).any(has_numbers)
        };
        let torn = lines.iter().filter_map(|line| self.edge(line).map(is_torn));
        torn.fold((0, 0), |(all, intact), is_torn| (all + 1, intact + usize::from(!is_torn)))
    }

    fn edge(&mut self, line: &str) -> Option<Row<'_>> {
        let row = self.split(line).ok()?.0;
        (row.get(1).is_some_and(|it| !it.is_empty()) || row.is_quoted(1)).then_some(row)
    }

    pub fn is_spaced(&self) -> bool {
        self.delimiter == " "
    }

    pub fn has_header(&self) -> bool {
        self.header.is_some()
    }

    /// Files that were joined have their header several times.
    #[inline]
    pub fn is_header(&self, line: &str) -> bool {
        self.header.as_ref().is_some_and(|header| header == line.trim_end())
    }

    #[inline]
    pub fn skip_title(&mut self) -> bool {
        self.titles.checked_sub(1).map(|left| self.titles = left).is_some()
    }

    /// The first cell of a comment that could also be an edge, as `#c,a` could.
    pub fn label_in_comment(&mut self, line: &str) -> Option<String> {
        let row = self.split(line).ok()?.0;
        row.get(0).filter(|_| row.width() > 1 && !line.starts_with("# ")).map(String::from)
    }

    /// The row that starts on the current line, and networkx's attributes after it.
    #[inline]
    pub fn read(
        &mut self,
        lines: &mut Lines<impl Read>,
    ) -> Result<(Row<'_>, Option<&str>), ParseError> {
        let line = lines.current();
        if self.delimiter.len() == 1 && line.text.matches('"').count() % 2 == 1 {
            return Ok((self.table.read(lines)?, None));
        }
        self.split(line.text).map_err(|cause| (line.number, cause).into())
    }

    #[inline]
    fn split(&mut self, text: &str) -> Result<(Row<'_>, Option<&str>), Unreadable> {
        let mut line = text;
        self.attributes.clear();
        if line.ends_with('}')
            && let Some(at) = line.find("{'").or_else(|| line.strip_suffix("{}").map(str::len))
        {
            self.attributes.push_str(&line[at..]);
            line = line[..at].trim_end().trim_end_matches(self.delimiter);
        }
        if !matches!(self.delimiter, "\t" | ";" | ",") {
            if line.contains('#') {
                line = line.split_once(" # ").map_or(line, |(data, _)| data);
            }
            line = line.trim().trim_end_matches(';');
            if !self.is_spaced() || line.contains('\t') {
                let (from, to) =
                    if self.is_spaced() { ("\t", " ") } else { (self.delimiter, "\t") };
                self.rewritten = line.replace(from, to);
                line = &self.rewritten;
            }
        }
        let attributes = Some(self.attributes.as_str()).filter(|it| !it.is_empty());
        Ok((self.table.split(line)?, attributes))
    }
}

/// The columns of an edge's two ends, if the row names them. Quotes on just one name make it a label.
fn named_ends(row: Row<'_>) -> Option<[usize; 2]> {
    let find = |name: &str| row.cells().position(|cell| cell.eq_ignore_ascii_case(name));
    let ends = COLUMN_NAMES.iter().find_map(|[from, to]| Some([find(from)?, find(to)?]));
    ends.filter(|&[a, b]| row.is_quoted(a) == row.is_quoted(b))
}

/// What the columns hold.
pub(super) struct Columns {
    pub ends: [usize; 2],
    pub weight: usize,
    pub width: usize,
    pub are_named: bool,
}

impl Columns {
    /// `width` is that of most rows. A header may have fewer cells, if it only gives the sizes.
    pub fn of(
        header: Option<Row<'_>>,
        width: usize,
        options: &Options,
    ) -> Result<Self, ParseErrorKind> {
        let ends = header.and_then(named_ends).unwrap_or([0, 1]);
        let find = |name: &str| header?.cells().position(|cell| cell.eq_ignore_ascii_case(name));
        let numbered =
            |name: &str| name.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < width);
        let weight = match options.weight_column.as_deref() {
            None => find("weight").unwrap_or(ends[0].max(ends[1]) + 1),
            // Without a header, the name may be one of networkx's attributes.
            Some(name) if header.is_none() && width == 2 && !is_number(name) => width,
            Some(name) => find(name)
                .or_else(|| numbered(name))
                .ok_or_else(|| ParseErrorKind::NoSuchColumn(name.into()))?,
        };
        if options.wants_weights && weight >= width {
            let mut others = header.iter().flat_map(|row| row.cells().take(weight).enumerate());
            let is_candidate = |&(at, name): &(usize, &str)| {
                !ends.contains(&at) && !name.is_empty() && !name.eq_ignore_ascii_case("id")
            };
            if let Some((_, name)) = others.find(is_candidate) {
                return Err(ParseErrorKind::AmbiguousWeight(excerpt(name)));
            }
        }
        Ok(Self { ends, weight, width, are_named: header.is_some() })
    }
}
