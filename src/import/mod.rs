//! Reads designs, wiring tables and traffic files.

mod traffic;

use std::path::Path;

pub use traffic::{PatternContext, patterns};

use crate::model::names::natural_order;
use crate::plan::{DESIGN_FILE, Design, Draft, DraftCable, Nic, Node, Port, Request, Switch};
use crate::settings::Settings;
use crate::{Result, files};

/// What a file says, and how it was understood.
#[derive(Debug, Clone, Default)]
pub struct Imported {
    pub draft: Draft,
    /// The default, unless the file is a stored design.
    pub request: Request,
    pub settings: Settings,
    /// Such as "a table of switches, with nodes numbered from 0".
    pub reading: String,
}

/// Flags that settle how a table is read.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct ReadOptions {}

impl Imported {
    /// Completes the draft.
    pub fn into_design(self) -> Result<Design> {
        Ok(Design {
            plan: self.draft.complete(&self.settings)?,
            request: self.request,
            settings: self.settings,
        })
    }
}

/// Reads a design folder, its design.json, or a wiring table.
pub fn read(path: &Path, _options: &ReadOptions) -> Result<Imported> {
    let text =
        files::read_text(&if path.is_dir() { path.join(DESIGN_FILE) } else { path.to_owned() })?;
    if text.starts_with('{') {
        let Design { request, settings, plan } = Design::from_json(&text)?;
        return Ok(Imported {
            draft: plan.into(),
            request,
            settings,
            reading: "a stored design".into(),
        });
    }
    let rows: Vec<(&str, &str)> = text
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(':'))
        .collect();
    let mut names: Vec<&str> = rows.iter().flat_map(|row| row.1.split_whitespace()).collect();
    names.sort_by(|a, b| natural_order(a, b));
    names.dedup();
    let nodes = names.iter().map(|&name| Node { name: name.into(), ..Node::default() }).collect();
    let mut draft = Draft { nodes, ..Draft::default() };
    for (switch, (name, members)) in rows.iter().enumerate() {
        let ports = (0..members.split_whitespace().count()).map(Port::numbered).collect();
        draft.switches.push(Switch { name: name.trim().into(), ports, ..Switch::default() });
        for member in members.split_whitespace() {
            let node = names.partition_point(|name| natural_order(name, member).is_lt());
            let nics = &mut draft.nodes[node].nics;
            nics.push(Nic::numbered(nics.len()));
            draft.cables.push(DraftCable { node, switch, ..DraftCable::default() });
        }
    }
    Ok(Imported { draft, reading: "a table of switches".into(), ..Imported::default() })
}
