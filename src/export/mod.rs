//! The files made from a finished design.

mod diagrams;
mod kit;
pub mod labels;
mod netbox;
mod report;
mod swatch;
mod tables;

use std::time::Duration;

use clap::ValueEnum;
use itertools::Itertools;

pub use kit::Kit;

use crate::files::Stage;
use crate::plan::Design;
use crate::score::Scores;
use crate::words::number;
use crate::{Error, Note, Result, network};
use diagrams::View;
use labels::{Format, Selection};

/// One choice of `--emit`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, ValueEnum)]
pub enum Emit {
    /// The wiring kit: everything from here to `dot`
    Kit,
    /// wiring.txt: the nodes on each switch, numbered from 0
    Wiring,
    /// cables.csv: every cable, in wiring order
    Cables,
    /// checklist.txt: the cable list to print and tick off
    Checklist,
    /// by-switch.csv and by-node.csv: every port and every NIC
    Tables,
    /// shopping.csv: the cables to buy, by colour and length
    Shopping,
    /// diagram.svg: which nodes are on which switches
    Diagram,
    /// grid.svg: nodes by switches, with the ports
    Grid,
    /// pairs.svg: a map of the links per pair
    Pairs,
    /// racks.svg: rack elevations
    Racks,
    /// faceplates.svg: the node on each port
    Faceplates,
    /// labels.pdf: sheets of labels for cables, nodes and switches
    Labels,
    /// labels-svg/: the same sheets, as a file for each page
    LabelsSvg,
    /// labels.csv: the labels' text, for a label printer's software
    LabelsCsv,
    /// report.html: scores, diagrams and a checklist for a phone
    Report,
    /// netbox/: tables for NetBox's importer
    Netbox,
    /// topology.dot: the cables for PTM and Graphviz
    Dot,
    /// network/: addresses, routes, and settings for MPI and schedulers
    Network,
}

/// What an output writes and what it costs.
struct Traits {
    /// Its top-level files and folders.
    entries: &'static [&'static str],
    /// Rough microseconds for each cable.
    cost: usize,
    /// Past this many cables it is a summary, which costs no more.
    detail: usize,
    /// The most cables with which the kit includes it. With 0 it is no part of the kit.
    in_kit: usize,
    /// The most nodes with which it can be asked for.
    nodes: usize,
}

const ANY: usize = usize::MAX;

impl Emit {
    fn traits(self) -> Traits {
        let limited =
            |entries, cost, in_kit, nodes| Traits { entries, cost, detail: ANY, in_kit, nodes };
        let table = |entries, cost| limited(entries, cost, ANY, ANY);
        let picture = |entries, cost| Traits { detail: 16_384, ..table(entries, cost) };
        match self {
            Self::Kit => limited(&[], 0, 0, ANY),
            Self::Wiring => table(&["wiring.txt"], 0),
            Self::Cables => table(&["cables.csv"], 1),
            Self::Checklist => table(&["checklist.txt"], 1),
            Self::Tables => table(&["by-switch.csv", "by-node.csv"], 1),
            Self::Shopping => table(&["shopping.csv"], 0),
            Self::Diagram => picture(&["diagram.svg"], 3),
            Self::Grid => picture(&["grid.svg"], 6),
            Self::Pairs => picture(&["pairs.svg"], 2),
            Self::Racks => picture(&["racks.svg"], 2),
            Self::Faceplates => picture(&["faceplates.svg"], 8),
            Self::Labels => limited(&["labels.pdf"], 50, 40_000, 16_384),
            Self::LabelsSvg => limited(&["labels-svg"], 30, 2_048, 4_096),
            Self::LabelsCsv => table(&["labels.csv"], 3),
            Self::Report => picture(&["report.html"], 24),
            Self::Netbox => table(&["netbox"], 1),
            Self::Dot => table(&["topology.dot"], 1),
            Self::Network => limited(&[network::FOLDER], 0, 0, ANY),
        }
    }

    fn name(self) -> String {
        self.to_possible_value().map_or(String::new(), |value| value.get_name().to_owned())
    }
}

/// Every top-level file and folder that an export may write. A new design outdates them all.
pub fn entries() -> Vec<&'static str> {
    Emit::value_variants().iter().flat_map(|emit| emit.traits().entries).copied().collect()
}

/// Flags on what to write, shared by `fnn design` and `fnn export`.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct ExportOptions {
    /// Outputs to write, parted by commas [default: kit]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    pub emit: Vec<Emit>,
    #[command(flatten)]
    pub network: network::Options,
}

impl ExportOptions {
    /// Refuses, before a search, an output that was asked for by name and is past its limit.
    pub fn check(&self, nodes: usize) -> Result<()> {
        self.network.check(self.emit.contains(&Emit::Network), nodes)?;
        Error::check(self.emit.iter().filter(|emit| nodes > emit.traits().nodes).map(|emit| {
            let most = number(emit.traits().nodes);
            Error::new(format!("`{}` is written for at most {most} nodes", emit.name()))
                .at("--emit")
                .hint("print labels in parts, with `fnn labels --switch`")
        }))
    }

    /// Roughly how long planning and writing take, which `--time` must leave room for.
    pub fn expected_time(&self, nodes: usize, cables: usize) -> Duration {
        let chosen = self.chosen(cables);
        let outputs =
            chosen.iter().map(|emit| emit.traits()).map(|one| one.cost * cables.min(one.detail));
        let planning = 2_000 + (5 * cables).min(100_000) + 3 * cables;
        let routes =
            chosen.contains(&Emit::Network).then(|| self.network.expected_time(nodes.min(cables)));
        Duration::from_micros((planning + outputs.sum::<usize>()) as u64)
            + routes.unwrap_or_default()
    }

    /// The outputs to write for a design of so many cables.
    fn chosen(&self, cables: usize) -> Vec<Emit> {
        let has_kit = self.emit.is_empty() || self.emit.contains(&Emit::Kit);
        let is_chosen = |emit: &Emit| {
            self.emit.contains(emit) || (has_kit && cables.max(1) <= emit.traits().in_kit)
        };
        Emit::value_variants().iter().copied().filter(is_chosen).collect()
    }
}

/// Stages the chosen outputs, and returns notes and warnings for the user.
pub fn write(
    design: &Design,
    scores: &Scores,
    options: &ExportOptions,
    stage: &mut Stage,
) -> Result<Vec<Note>> {
    options.check(design.plan.nodes.len())?;
    let (kit, chosen) = (Kit::new(design)?, options.chosen(design.plan.cables.len()));
    let mut warnings = Vec::new();
    for &emit in &chosen {
        warnings.extend(write_one(emit, &kit, scores, stage)?);
    }
    let mut notes = Vec::new();
    if chosen.iter().any(|&emit| emit != Emit::Wiring && emit.traits().in_kit > 0) {
        notes.extend(kit.summary().into_iter().map(|(title, figure)| Note::Figure(title, figure)));
        warnings.extend(kit.warnings());
    }
    notes.extend(warnings.into_iter().unique().map(Note::Warning));
    if chosen.contains(&Emit::Network) {
        notes.extend(network::write(design, &options.network, stage)?);
    }
    let left_out = options.chosen(1).into_iter().filter(|emit| !chosen.contains(emit));
    let left_out = left_out.map(Emit::name).join(", ");
    if !left_out.is_empty() {
        notes.push(Note::Remark(format!(
            "at this size the kit leaves out {left_out}; see `fnn labels`"
        )));
    }
    Ok(notes)
}

/// Stages one output, and returns its warnings.
fn write_one(emit: Emit, kit: &Kit, scores: &Scores, stage: &mut Stage) -> Result<Vec<String>> {
    let names = emit.traits().entries;
    let mut labels =
        |format, name| labels::write_or_warn(kit, Selection::all(kit), format, name, stage);
    match emit {
        Emit::Kit | Emit::Network => return Ok(Vec::new()),
        Emit::Wiring => stage.write(names[0], |out| tables::wiring(kit.plan, out))?,
        Emit::Cables => stage.write(names[0], |out| tables::cables(kit, out))?,
        Emit::Checklist => stage.write(names[0], |out| tables::checklist(kit, out))?,
        Emit::Tables => {
            stage.write(names[0], |out| tables::by_switch(kit, out))?;
            stage.write(names[1], |out| tables::by_node(kit, out))?
        }
        Emit::Shopping => stage.write(names[0], |out| tables::shopping(kit, out))?,
        Emit::Diagram => stage.write(names[0], |out| View::Wiring.write(kit, out))?,
        Emit::Grid => stage.write(names[0], |out| View::Grid.write(kit, out))?,
        Emit::Pairs => stage.write(names[0], |out| View::Pairs.write(kit, out))?,
        Emit::Racks => stage.write(names[0], |out| View::Racks.write(kit, out))?,
        Emit::Faceplates => stage.write(names[0], |out| View::Faceplates.write(kit, out))?,
        Emit::Labels => return labels(Format::Pdf, names[0]),
        Emit::LabelsSvg => return labels(Format::Svg, "labels-svg/page.svg"),
        Emit::LabelsCsv => return labels(Format::Csv, names[0]),
        Emit::Report => stage.write(names[0], |out| report::write(kit, scores, out))?,
        Emit::Netbox => return netbox::write(kit, stage).map(|()| netbox::warnings(kit.plan)),
        Emit::Dot => stage.write(names[0], |out| netbox::topology(kit.plan, out))?,
    };
    Ok(Vec::new())
}
