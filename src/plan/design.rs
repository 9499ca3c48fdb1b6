use serde::{Deserialize, Serialize};

use super::{Node, Plan, groups};
use crate::Result;
use crate::model::{Needs, Pattern};
use crate::settings::Settings;

/// A plan with what was asked of it: the content of design.json.
#[derive(Debug, Clone, PartialEq)]
pub struct Design {
    pub request: Request,
    pub settings: Settings,
    pub plan: Plan,
}

/// What a design was made for. A table that fnn only read has the default: all pairs.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    /// The hardware figures as given. One that is absent was solved for.
    pub nodes: Option<usize>,
    pub nics: Option<usize>,
    pub ports: Option<usize>,
    pub switches: Option<usize>,
    /// Empty means all pairs.
    pub require: Vec<Pattern>,
    pub prefer: Vec<Pattern>,
    pub fractional: bool,
    /// Whether the nodes' positions were given, and not chosen by fnn.
    pub has_positions: bool,
    pub seed: Option<u64>,
}

impl Request {
    /// The traffic files that the patterns name, as they were typed.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.require.iter().chain(&self.prefer).filter_map(Pattern::file)
    }

    /// The pairs that the patterns give on `nodes`.
    pub fn needs(&self, nodes: &[Node]) -> Result<Needs> {
        Needs::new(&self.require, &self.prefer, nodes.len(), &groups(nodes))
    }
}

impl Design {
    pub fn needs(&self) -> Result<Needs> {
        self.request.needs(&self.plan.nodes)
    }
}
