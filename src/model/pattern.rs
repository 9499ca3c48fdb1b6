use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::shape::Shape;
use crate::{Error, Result, limits};

/// Traffic between two nodes, from a file. A list without weights has a weight of 0.
pub type Flow = (u32, u32, f64);

/// Pairs of nodes that talk, written `[GROUP/]NAME[:VALUE][@LINKS]`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Pattern {
    text: String,
    pub(super) group: Option<String>,
    pub(super) shape: Shape,
    pub(super) links: u8,
    /// The content of a `file:` pattern, kept so that a stored design does not need the file.
    pub(super) flows: Option<Arc<[Flow]>>,
}

impl Pattern {
    /// Every pair of nodes.
    pub fn all() -> Self {
        Self { text: "all".into(), group: None, shape: Shape::All, links: 1, flows: None }
    }

    /// The path of a `file:` pattern.
    pub fn file(&self) -> Option<&str> {
        match &self.shape {
            Shape::File(path) => Some(path),
            _ => None,
        }
    }

    /// Supplies what the file of a `file:` pattern holds.
    #[must_use]
    pub fn with_flows(self, flows: Vec<Flow>) -> Self {
        Self { flows: Some(flows.into()), ..self }
    }

    /// The nodes that a grid or a file spans. Other patterns fit any number.
    pub fn size(&self) -> Option<usize> {
        let listed = self.flows.iter().flat_map(|flows| flows.iter());
        let listed = listed.map(|&(a, b, _)| a.max(b) as usize + 1).max();
        self.shape.axes().map(|axes| axes.iter().product()).or(listed)
    }

    /// Whether it is every pair of all nodes.
    pub fn is_universal(&self) -> bool {
        self.shape == Shape::All && self.group.is_none()
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let here = |error: Error| error.at(format!("pattern `{text}`"));
        let (body, links) = match text.rsplit_once('@') {
            // A path may hold an `@` of its own.
            Some((body, tail)) if !body.contains("file:") || tail.parse::<u64>().is_ok() => {
                let links = tail
                    .parse()
                    .ok()
                    .filter(|&links: &u8| (1..=limits::NICS).contains(&links.into()));
                let hint =
                    format!("after `@` comes the number of shared switches, 1 to {}", limits::NICS);
                (
                    body,
                    links.ok_or_else(|| {
                        here(Error::new(format!("cannot use `@{tail}`")).hint(hint))
                    })?,
                )
            }
            _ => (text, 1),
        };
        let (head, argument) = body.split_once(':').map_or((body, None), |(a, b)| (a, Some(b)));
        let (group, name) = head.rsplit_once('/').map_or((None, head), |(a, b)| (Some(a), b));
        let shape = Shape::parse(name, argument).map_err(here)?;
        Ok(Self {
            text: text.to_owned(),
            group: group.map(str::to_owned),
            shape,
            links,
            flows: None,
        })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    pattern: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    flows: Option<Vec<Flow>>,
}

impl From<Pattern> for Stored {
    fn from(pattern: Pattern) -> Self {
        Self { pattern: pattern.text, flows: pattern.flows.map(|flows| flows.to_vec()) }
    }
}

impl TryFrom<Stored> for Pattern {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        let pattern: Self =
            stored.pattern.parse().map_err(|mut error: Error| error.problems.remove(0).message)?;
        Ok(Self { flows: stored.flows.map(Arc::from), ..pattern })
    }
}
