//! Reads designs, wiring tables, node inventories and traffic files.
//!
//! Each reader of wiring fills a listing of cables between named devices. One shared step turns
//! that into a [`Draft`], which may be faulty: [`crate::verify`] judges it.

pub mod alias;
mod assemble;
mod cable_list;
mod checklist;
mod columns;
mod dot;
mod figures;
mod grid;
mod inventory;
mod links;
mod listing;
mod lldp;
mod numbering;
mod options;
pub mod place;
pub mod prices;
mod roles;
mod sheet;
mod tables;
mod traffic;
mod typed;
mod workbook;

use std::path::Path;

pub use inventory::{inventory, parse_inventory};
pub use options::{Expected, ReadOptions, Role};
pub(crate) use traffic::patterns_or;
pub use traffic::{PatternContext, parse_traffic, patterns};

use crate::plan::{DESIGN_FILE, Design, Draft, Request};
use crate::settings::Settings;
use crate::{Result, files};
use listing::Listing;

const FORMATS: &str = "fnn reads a design folder, rows such as `switch: node node ...`, a cable list \
    with `node` and `switch` columns, a grid, NetBox cables, topology.dot, or a folder of lldpctl dumps";

/// What a file says, and how it was understood.
#[derive(Debug, Clone, Default)]
pub struct Imported {
    pub draft: Draft,
    /// The default, unless the file is a stored design or states its node count.
    pub request: Request,
    pub settings: Settings,
    /// Such as "a table of `switch: nodes`, with nodes numbered from 0".
    pub reading: String,
    /// What was passed over, and other readings with the flags that choose them. Show these.
    pub notes: Vec<String>,
    /// Whether the file is a stored design.
    pub is_design: bool,
    /// Whether the draft has all the NICs and ports of the hardware. A table shows only those in
    /// use, so its counts are the least that there can be.
    pub states_port_counts: bool,
    /// The first node's number, if the nodes are bare numbers that count up from it.
    pub numbered_from: Option<usize>,
    /// Whether it records what NICs heard, so that a cable may exist and not be listed.
    pub discovered: bool,
}

impl Imported {
    /// The file's request, with each list of patterns that is given in place of its own.
    pub fn request_with(
        &self,
        require: &[String],
        prefer: &[String],
        ranks_per_node: usize,
    ) -> Result<Request> {
        let context =
            PatternContext { folder: Path::new(""), ranks_per_node, nodes: &self.draft.nodes };
        let old = self.request.clone();
        Ok(Request {
            require: patterns_or(require, old.require, context)?,
            prefer: patterns_or(prefer, old.prefer, context)?,
            ..old
        })
    }

    /// Completes the draft.
    pub fn into_design(self) -> Result<Design> {
        Ok(Design {
            plan: self.draft.complete(&self.settings)?,
            request: self.request,
            settings: self.settings,
        })
    }
}

impl From<Design> for Imported {
    fn from(Design { request, settings, plan }: Design) -> Self {
        let counts_from = |first: &usize| {
            plan.nodes
                .iter()
                .zip(*first..)
                .all(|(node, at)| alias::bare_number(&node.name) == Some(at))
        };
        Self {
            numbered_from: [0, 1].into_iter().find(counts_from),
            draft: plan.into(),
            request,
            settings,
            reading: "a stored design".into(),
            is_design: true,
            states_port_counts: true,
            ..Self::default()
        }
    }
}

/// Reads a design folder, its design.json, a wiring table, or a folder of LLDP dumps.
pub fn read(path: &Path, options: &ReadOptions) -> Result<Imported> {
    if !path.is_dir() {
        parse(&files::read_bytes(path)?, path, options)
    } else if path.join(DESIGN_FILE).exists() {
        read(&path.join(DESIGN_FILE), options)
    } else {
        finish(lldp::read_folder(path, options)?, path, options)
    }
}

/// Reads a wiring that may be only part of a cluster of so many `nodes`. A table that lacks some of
/// them, and counts its switches from 0, is taken to have lost node 0 too.
pub fn read_part(path: &Path, options: &ReadOptions, nodes: Option<usize>) -> Result<Imported> {
    let imported = read(path, options)?;
    let has_lost_zero = nodes.is_some_and(|nodes| nodes > imported.draft.nodes.len())
        && imported.numbered_from == Some(1)
        && options.numbered_from.is_none()
        && imported.draft.switches.iter().any(|switch| switch.name == "0");
    if !has_lost_zero {
        return Ok(imported);
    }
    read(path, &ReadOptions { numbered_from: Some(0), ..options.clone() })
}

/// Reads the content of the file at `path`, which only lends its name.
pub fn parse(bytes: &[u8], path: &Path, options: &ReadOptions) -> Result<Imported> {
    let here = |error| place::in_file(error, path);
    if let Some(sheets) = workbook::read(bytes, options.worksheet.as_deref()).map_err(here)? {
        return finish(tables::read_workbook(&sheets, options).map_err(here)?, path, options);
    }
    let text = sheet::text(bytes).map_err(here)?;

    let listing = if lldp::is_dump(&text) {
        lldp::read_file(&text, path, options)
    } else if sheet::json_in(&text).is_some() {
        return Design::from_json(&text).map(Imported::from).map_err(here);
    } else {
        tables::read_text(&text, options)
    };
    finish(listing.map_err(here)?, path, options)
}

fn finish(listing: Listing, path: &Path, options: &ReadOptions) -> Result<Imported> {
    let mut imported =
        assemble::assemble(listing, options).map_err(|error| place::in_file(error, path))?;
    imported.draft.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(imported)
}
