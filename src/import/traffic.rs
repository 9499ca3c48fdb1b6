//! Patterns from text, with the files that they name.

use std::path::Path;

use crate::model::{Flow, Pattern};
use crate::plan::Node;
use crate::{Error, Result, files};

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

/// Parses patterns and reads their files. One text may hold several, parted by spaces.
pub fn patterns(texts: &[String], context: PatternContext) -> Result<Vec<Pattern>> {
    let words = texts.iter().flat_map(|text| {
        if text.contains("file:") { vec![text.as_str()] } else { text.split_whitespace().collect() }
    });
    words
        .map(|word| {
            let pattern: Pattern = word.parse()?;
            let Some(path) = pattern.file() else { return Ok(pattern) };
            let flow = |line: &str| -> Option<Flow> {
                let (a, b) = line.split_once(',')?;
                Some((a.parse().ok()?, b.parse().ok()?, 0.0))
            };
            let flows: Option<Vec<Flow>> =
                files::read_text(&context.folder.join(path))?.lines().map(flow).collect();
            Ok(pattern.with_flows(flows.ok_or_else(|| Error::new("expected `a,b` lines"))?))
        })
        .collect()
}
