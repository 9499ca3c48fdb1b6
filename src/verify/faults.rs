//! What is wrong with a wiring, with the lines of the table that say so.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::Limits;
use crate::import::Imported;
use crate::import::place::line_list;
use crate::plan::{Draft, DraftCable};
use crate::words::{count, number};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    MissingNode,
    ExtraNode,
    OverfullSwitch,
    TooManyNics,
    NodeTwiceOnSwitch,
    NicUsedTwice,
    PortUsedTwice,
    UncoveredPair,
}

impl FaultKind {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::MissingNode => "missing nodes",
            Self::ExtraNode => "too many nodes",
            Self::OverfullSwitch => "overfull switches",
            Self::TooManyNics => "nodes with too many NICs",
            Self::NodeTwiceOnSwitch => "nodes twice on one switch",
            Self::NicUsedTwice => "NICs with more than one cable",
            Self::PortUsedTwice => "ports with more than one cable",
            Self::UncoveredPair => "uncovered pairs",
        }
    }
}

/// A fault or a doubt, and the lines of the table that bear on it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Finding {
    pub message: String,
    pub lines: Vec<usize>,
}

impl Finding {
    pub(super) fn new<'a>(
        message: String,
        cables: impl IntoIterator<Item = &'a DraftCable>,
    ) -> Self {
        let lines = cables.into_iter().filter_map(|cable| cable.line).sorted_unstable().dedup();
        Self { message, lines: lines.collect() }
    }
}

impl std::fmt::Display for Finding {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.lines[..] {
            [] => out.write_str(&self.message),
            _ => write!(out, "{} ({})", self.message, line_list(&self.lines)),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Fault {
    pub kind: FaultKind,
    #[serde(flatten)]
    pub finding: Finding,
}

/// The first faults of each kind, and the exact count of each.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Faults {
    #[serde(rename = "faults")]
    pub listed: Vec<Fault>,
    #[serde(rename = "fault_counts")]
    pub counts: BTreeMap<FaultKind, u64>,
    #[serde(rename = "more_faults")]
    pub unlisted: u64,
    #[serde(skip)]
    most: usize,
}

impl Faults {
    pub(super) fn listing(most: usize) -> Self {
        Self { most, ..Self::default() }
    }

    /// Records `total` faults of one kind, of which `findings` gives at least the first.
    pub(super) fn record(
        &mut self,
        kind: FaultKind,
        total: u64,
        findings: impl Iterator<Item = Finding>,
    ) {
        if total > 0 {
            let before = self.listed.len();
            self.listed.extend(findings.take(self.most).map(|finding| Fault { kind, finding }));
            self.counts.insert(kind, total);
            self.unlisted += total - (self.listed.len() - before) as u64;
        }
    }

    fn each<T>(
        &mut self,
        kind: FaultKind,
        faulty: impl Iterator<Item = T>,
        describe: impl Fn(T) -> Finding,
    ) {
        let faulty: Vec<T> = faulty.collect();
        self.record(kind, faulty.len() as u64, faulty.into_iter().map(describe));
    }

    pub fn total(&self) -> u64 {
        self.counts.values().sum()
    }

    /// Nodes with no cable, and nodes past the stated count.
    pub(super) fn check_nodes(
        &mut self,
        imported: &Imported,
        cabling: &Cabling,
        nodes: Option<usize>,
    ) {
        let name = |node: usize| &imported.draft.nodes[node].name;
        let all = imported.draft.nodes.len();
        // A design may leave a node that no pattern names without a cable.
        let is_missing = |&node: &usize| match &cabling.of_node[node][..] {
            [] => !imported.is_design || imported.draft.nodes[node].nics.is_empty(),
            _ => false,
        };
        self.each(FaultKind::MissingNode, (0..all).filter(is_missing), |node| {
            let fault =
                if imported.discovered { "reported no neighbour" } else { "is on no switch" };
            Finding::new(format!("node {} {fault}", name(node)), [])
        });
        let Some(nodes) = nodes.filter(|&nodes| nodes < all) else { return };
        if let Some(first) = imported.numbered_from {
            self.each(FaultKind::ExtraNode, nodes..all, |node| {
                let message =
                    format!("node {} is past the last, {}", name(node), first + nodes - 1);
                Finding::new(message, cabling.of_node[node].iter().copied())
            });
        } else {
            let message = format!("there are {}, not {}", count(all, "node"), number(nodes));
            self.record(FaultKind::ExtraNode, 1, [Finding::new(message, [])].into_iter());
        }
    }

    /// Cables that the hardware has no room for.
    pub(super) fn check_hardware(&mut self, cabling: &Cabling, limits: Limits) {
        let Cabling { draft, of_node, of_switch } = cabling;
        let node = |cables: &[&DraftCable]| &draft.nodes[cables[0].node];
        let switch = |cables: &[&DraftCable]| &draft.switches[cables[0].switch];
        let found = |message, cables: &[&DraftCable]| Finding::new(message, cables.iter().copied());
        if let Some(ports) = limits.ports {
            let overfull = of_switch.iter().filter(|cables| cables.len() > ports);
            self.each(FaultKind::OverfullSwitch, overfull, |cables| {
                let (name, has, ports) = (&switch(cables).name, cables.len(), count(ports, "port"));
                found(format!("switch {name} has {has} cables for {ports}"), cables)
            });
        }
        if let Some(nics) = limits.nics {
            let overfull = of_node.iter().filter(|cables| cables.len() > nics);
            self.each(FaultKind::TooManyNics, overfull, |cables| {
                let (name, has, nics) = (&node(cables).name, cables.len(), count(nics, "NIC"));
                found(format!("node {name} has {has} cables for {nics}"), cables)
            });
        }
        self.each(
            FaultKind::NodeTwiceOnSwitch,
            repeats(of_node, |cable| Some(cable.switch)),
            |same| {
                let times =
                    if same.len() == 2 { "twice".into() } else { format!("{} times", same.len()) };
                found(
                    format!(
                        "node {} is on switch {} {times}",
                        node(&same).name,
                        switch(&same).name
                    ),
                    &same,
                )
            },
        );
        self.each(FaultKind::NicUsedTwice, repeats(of_node, |cable| cable.nic), |same| {
            let (node, nic) = (node(&same), same[0].nic.unwrap_or(0));
            found(format!("{} {} has {} cables", node.name, node.nics[nic].name, same.len()), &same)
        });
        self.each(FaultKind::PortUsedTwice, repeats(of_switch, |cable| cable.port), |same| {
            let (switch, port) = (switch(&same), same[0].port.unwrap_or(0));
            let (name, port) = (&switch.name, &switch.ports[port].name);
            found(format!("switch {name} port {port} has {} cables", same.len()), &same)
        });
    }
}

/// The cables of each node and each switch of a draft.
pub(super) struct Cabling<'a> {
    pub draft: &'a Draft,
    pub of_node: Vec<Vec<&'a DraftCable>>,
    pub of_switch: Vec<Vec<&'a DraftCable>>,
}

impl<'a> Cabling<'a> {
    pub fn of(draft: &'a Draft) -> Self {
        let mut of_node = vec![Vec::new(); draft.nodes.len()];
        let mut of_switch = vec![Vec::new(); draft.switches.len()];
        for cable in &draft.cables {
            of_node[cable.node].push(cable);
            of_switch[cable.switch].push(cable);
        }
        Self { draft, of_node, of_switch }
    }
}

/// Within each device, the sets of two or more cables that have the same key.
fn repeats<'a>(
    devices: &[Vec<&'a DraftCable>],
    key: fn(&DraftCable) -> Option<usize>,
) -> impl Iterator<Item = Vec<&'a DraftCable>> {
    devices.iter().flat_map(move |cables| {
        let mut keyed: Vec<_> =
            cables.iter().copied().filter(|cable| key(cable).is_some()).collect();
        keyed.sort_by_key(|cable| key(cable));
        let runs = keyed.chunk_by(|a, b| key(a) == key(b)).filter(|run| run.len() > 1);
        runs.map(<[_]>::to_vec).collect::<Vec<_>>()
    })
}
