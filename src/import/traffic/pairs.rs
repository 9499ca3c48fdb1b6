//! Lists of `a,b` or `a,b,weight`, with or without a header.

use super::flows::Flows;
use crate::import::columns::Header;
use crate::import::place::on_line;
use crate::import::sheet::{ROWS_ABOVE_HEADER, Row, Sheet, title};
use crate::{Error, Result};

#[rustfmt::skip]
const FIRST: &[&str] = &[
    "a", "source", "src", "from", "sender", "i", "u", "nodea", "node1", "ranka", "rank1", "srcrank",
    "sourcerank", "sourcenode", "fromnode", "host1", "hosta",
];
#[rustfmt::skip]
const SECOND: &[&str] = &[
    "b", "destination", "dest", "dst", "to", "target", "receiver", "j", "v", "nodeb", "node2",
    "rankb", "rank2", "dstrank", "destrank", "destinationrank", "destinationnode", "targetnode",
    "tonode", "host2", "hostb", "peer",
];
const WEIGHT: &[&str] =
    &["weight", "bytes", "traffic", "volume", "size", "value", "w", "messages", "msgs", "count"];

/// Where the figures of a sheet begin.
pub(super) struct Start {
    /// The first row that holds a rank or a node.
    pub row: usize,
    /// The columns of the two ends and the weight, if a header names them.
    pub titled: Option<(usize, usize, Option<usize>)>,
    /// Whether a row of titles, known or not, comes just before.
    pub has_header: bool,
}

impl Start {
    pub fn of(sheet: &Sheet, flows: &Flows) -> Option<Self> {
        let mut start = Self { row: sheet.len(), titled: None, has_header: false };
        for (index, row) in sheet.rows_from(0).enumerate() {
            let titled = (index < ROWS_ABOVE_HEADER).then(|| titled_columns(row, flows)).flatten();
            if titled.is_some() {
                start.titled = titled;
            } else if !row.is_remark() && (start.titled.is_some() || !is_heading(row, sheet, flows))
            {
                return Some(Self { row: index, ..start });
            }
            start.has_header = !row.is_remark() && row.len() > 1;
        }
        None
    }
}

fn titled_columns(row: Row, flows: &Flows) -> Option<(usize, usize, Option<usize>)> {
    // A header may have commas above rows that have spaces.
    let mut header = if row.len() == 1 {
        Header(row.cell(0).split(',').map(title).collect())
    } else {
        Header::of(row)
    };
    // In spaced text the `#` of a comment is a cell of its own.
    header.0.drain(..usize::from(row.cell(0) == "#" && row.len() <= 4 && !row.cell(1).is_empty()));
    let (a, b) = header.find(FIRST).zip(header.find(SECOND))?;
    let are_nodes = flows.named(row.cell(a)).is_some() && flows.named(row.cell(b)).is_some();
    let is_sentence = row.is_comment() && header.0.len() > 3;
    let rest = (header.0.len() == 3 && a + b == 1 && !header.0[2].contains("id")).then_some(2);
    let is_header = !is_sentence && (!are_nodes || header.find(WEIGHT).is_some());
    is_header.then(|| (a, b, header.find(WEIGHT).or(rest)))
}

/// A row of words. One with a figure in it may be a mistyped pair, which must not go unnoticed.
fn is_heading(row: Row, sheet: &Sheet, flows: &Flows) -> bool {
    let is_word = |cell: &str| !flows.is_end(cell) && !cell.contains(char::is_numeric);
    let indent = row.indent();
    match row.len() - indent {
        1 => !row.cell(indent).starts_with(char::is_numeric) && !flows.is_end(row.cell(indent)),
        _ if sheet.is_spaced && row.cell(0).len() > 2 && is_word(row.cell(0)) => true,
        _ => is_word(row.cell(indent)) && is_word(row.cell(indent + 1)),
    }
}

pub(super) fn add(sheet: &Sheet, start: &Start, flows: &mut Flows) -> Result<()> {
    let first = sheet.row(start.row);
    let (indent, width) = (first.indent(), first.len() - first.indent());
    if start.titled.is_none() && width > 3 {
        let error =
            on_line(first.line, format!("it has {width} columns, and is not a square matrix"));
        return Err(error
            .hint("name the columns of a list in a first row, as in `source,destination,weight`"));
    }
    let untitled = (indent, indent + 1, (width == 3).then_some(indent + 2));
    let (a, b, weights) = start.titled.unwrap_or(untitled);
    let header = start.row.checked_sub(1).map(|above| sheet.row(above));
    for row in sheet.rows_from(start.row).filter(|row| !row.is_remark()) {
        let is_surplus = |cell: &str| !cell.is_empty() && !cell.starts_with('#');
        let has_comment = || row.cells().take(indent + width + 1).any(|cell| cell.contains('#'));
        let cell =
            |column: usize| row.cell(column).split('#').next().unwrap_or_default().trim_end();
        let flow = if start.titled.is_none()
            && is_surplus(row.cell(indent + width.max(2)))
            && !has_comment()
        {
            Err(Error::new("this row has more cells than the first")
                .hint("give every row a weight, or none"))
        } else {
            let read = |column| flows.node(row.cell(column)).or_else(|_| flows.node(cell(column)));
            let traffic = weights.map_or(Ok(Some(0.0)), |column| flows.weight(cell(column)));
            read(a).and_then(|a| Ok((a, read(b)?, traffic?)))
        };
        if flow.is_ok() || !header.is_some_and(|header| row.repeats(header)) {
            flows.add(row.line, flow)?;
        }
    }
    Ok(())
}
