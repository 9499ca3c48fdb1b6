//! Patterns from text, with the traffic files that they name.

mod flows;
mod matrix;
mod matrix_market;
mod monitoring;
mod pairs;

use std::path::Path;

use flows::Flows;

use super::place::in_file;
use super::sheet::{self, Sheet};
use super::workbook;
use crate::model::{Flow, Pattern};
use crate::plan::Node;
use crate::{Error, Result, files, limits};

/// What a `file:` pattern is read against.
#[derive(Debug, Clone, Copy)]
pub struct PatternContext<'a> {
    /// The folder that relative paths start from.
    pub folder: &'a Path,
    /// Consecutive MPI ranks that run on one node.
    pub ranks_per_node: usize,
    /// For files that name nodes. Empty while the node count is still to be solved for.
    pub nodes: &'a [Node],
}

/// Parses patterns and reads their files. One text may hold several, parted by spaces; a `file:`
/// pattern comes last among them, since a path may hold spaces.
pub fn patterns(texts: &[String], context: PatternContext) -> Result<Vec<Pattern>> {
    let words = texts.iter().flat_map(|text| {
        let file = text.to_ascii_lowercase().find("file:");
        let start = file.map_or(text.len(), |at| text[..at].rfind(' ').unwrap_or(0));
        text[..start].split_whitespace().chain(file.map(|_| text[start..].trim()))
    });
    let (mut patterns, mut errors) = (Vec::new(), Vec::new());
    for word in words {
        match pattern(word, context) {
            Ok(pattern) => patterns.push(pattern),
            Err(error) => errors.push(error),
        }
    }
    if texts.iter().any(|text| text.trim().is_empty()) {
        errors.push(Error::new("a pattern is empty").hint("name one, such as `all` or `ring`"));
    }
    Error::check(errors).map(|()| patterns)
}

/// The patterns of `texts`, or the `old` ones if there are no texts.
pub fn patterns_or(
    texts: &[String],
    old: Vec<Pattern>,
    context: PatternContext,
) -> Result<Vec<Pattern>> {
    if texts.is_empty() { Ok(old) } else { patterns(texts, context) }
}

fn pattern(word: &str, context: PatternContext) -> Result<Pattern> {
    let pattern: Pattern = word.parse()?;
    let Some(file) = pattern.file() else { return Ok(pattern) };
    let path = context.folder.join(file);
    // A pattern over a group counts that group's nodes.
    let group =
        word.split(':').next().and_then(|head| head.rsplit_once('/')).map(|(group, _)| group);
    let nodes =
        context.nodes.iter().filter(|node| group.is_none() || node.group.as_deref() == group);
    let mut flows =
        Flows::new(nodes.map(|node| node.name.as_str()).collect(), context.ranks_per_node)?;
    for part in monitoring::files_at(&path)?.unwrap_or_else(|| vec![path.clone()]) {
        let read =
            add_file(&files::read_bytes(&part)?, &mut flows).and_then(|()| flows.errors.check());
        read.map_err(|error| in_file(error, &part))?;
    }
    Ok(pattern.with_flows(flows.finish().map_err(|error| in_file(error, &path))?))
}

/// The traffic between nodes in the content of one file.
pub fn parse_traffic(bytes: &[u8], context: PatternContext) -> Result<Vec<Flow>> {
    let names = context.nodes.iter().map(|node| node.name.as_str()).collect();
    let mut flows = Flows::new(names, context.ranks_per_node)?;
    add_file(bytes, &mut flows)?;
    flows.finish()
}

fn add_file(bytes: &[u8], flows: &mut Flows) -> Result<()> {
    if let Some(sheets) = workbook::read(bytes, None)? {
        let largest = sheets.iter().rev().max_by_key(|sheet| sheet.len());
        return largest.map_or(Ok(()), |sheet| add_sheet(sheet, flows));
    }
    let text = sheet::text(bytes)?;
    sheet::check_lines(&text, limits::LISTED_PAIRS + sheet::ROWS_ABOVE_HEADER)?;
    if matrix_market::is_banner(text.trim_start()) {
        matrix_market::add(&text, flows)
    } else if monitoring::is_output(&text) {
        monitoring::add(&text, flows)
    } else {
        add_sheet(&Sheet::of_text(&text)?, flows)
    }
}

fn add_sheet(sheet: &Sheet, flows: &mut Flows) -> Result<()> {
    flows.has_semicolons = sheet.has_semicolons;
    let Some(start) = pairs::Start::of(sheet, flows) else { return Ok(()) };
    match matrix::Matrix::of(sheet, &start, flows)? {
        Some(matrix) => matrix.add(flows),
        None => pairs::add(sheet, &start, flows),
    }
}
