//! Pairs each built cable with a planned one, node by node, and words what differs.

use serde::Serialize;

use super::matching::{Places, Sides};
use crate::change::{Instruction, Run};
use crate::import::alias::same_socket;
use crate::plan::{Draft, DraftCable};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DifferenceKind {
    /// On another switch, port or NIC.
    Wrong,
    Missing,
    Extra,
    /// Its NIC reported nothing.
    Unknown,
}

/// A cable that is not as planned, and what to do about it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Difference {
    pub kind: DifferenceKind,
    /// As the plan names it.
    pub node: String,
    pub nic: Option<String>,
    pub cable: Option<String>,
    pub found: Option<Run>,
    pub planned: Option<Run>,
    /// The line of the built wiring's table.
    pub line: Option<usize>,
    pub instruction: String,
}

impl std::fmt::Display for Difference {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.instruction)?;
        self.line.map_or(Ok(()), |line| write!(out, " [line {line}]"))
    }
}

/// A [`Difference`] before it is put into words.
#[derive(Clone, Copy)]
pub(super) struct Mismatch<'a> {
    pub kind: DifferenceKind,
    pub built: Option<&'a DraftCable>,
    pub planned: Option<&'a DraftCable>,
}

pub(super) struct Pairing<'a> {
    pub sides: &'a Sides<'a>,
    pub switches: &'a Places,
    pub is_outside: &'a [bool],
    /// Whether a cable may be there and not be listed.
    pub is_partial: bool,
}

/// What two cables have in common. `None` is not known, which never counts as a difference.
#[derive(Clone, Copy)]
struct Likeness {
    switch: bool,
    nic: Option<bool>,
    port: Option<bool>,
}

/// The order in which cables are paired, so that each instruction moves one end if it can.
const PAIRINGS: [fn(Likeness) -> bool; 5] = [
    |same| same.switch && same.nic != Some(false) && same.port != Some(false),
    |same| same.switch && same.port == Some(true),
    |same| same.nic == Some(true),
    |same| same.switch,
    |same| same.nic.is_none(),
];

fn port_name<'a>(draft: &'a Draft, cable: &DraftCable) -> Option<&'a str> {
    cable.port.map(|port| draft.switches[cable.switch].ports[port].name.as_str())
}

impl<'a> Pairing<'a> {
    /// In the order of the plan's nodes, and then those that it lacks.
    pub fn mismatches(&self) -> Vec<Mismatch<'a>> {
        let Sides { built, plan, nodes, .. } = self.sides;
        let (mut own, mut strangers) = (vec![&[][..]; plan.of_node.len()], Vec::new());
        for (cables, place) in built.of_node.iter().zip(*nodes) {
            match place {
                Some(place) => own[*place] = cables,
                None => strangers.push(&cables[..]),
            }
        }
        let planned = plan.of_node.iter().map(Vec::as_slice).chain(std::iter::repeat(&[][..]));
        let mut found = Vec::new();
        for (built, planned) in own.into_iter().chain(strangers).zip(planned) {
            self.pair_node(built, planned.to_vec(), &mut found);
        }
        found
    }

    fn pair_node(
        &self,
        cables: &[&'a DraftCable],
        mut planned: Vec<&'a DraftCable>,
        found: &mut Vec<Mismatch<'a>>,
    ) {
        let mut built: Vec<_> =
            cables.iter().copied().filter(|cable| !self.is_outside[cable.switch]).collect();
        for (round, pairs) in PAIRINGS.iter().enumerate() {
            built.retain(|&cable| {
                let Some(at) = planned.iter().position(|other| pairs(self.likeness(cable, other)))
                else {
                    return true;
                };
                let planned = Some(planned.remove(at));
                found.extend((round > 0).then_some(Mismatch {
                    kind: DifferenceKind::Wrong,
                    built: Some(cable),
                    planned,
                }));
                false
            });
        }
        found.extend(built.into_iter().map(|cable| Mismatch {
            kind: DifferenceKind::Extra,
            built: Some(cable),
            planned: None,
        }));
        found.extend(planned.into_iter().map(|planned| {
            let is_silent = self.is_partial
                && !cables.iter().any(|cable| self.sides.same_nic(cable, planned) == Some(true));
            let kind = if is_silent { DifferenceKind::Unknown } else { DifferenceKind::Missing };
            Mismatch { kind, built: None, planned: Some(planned) }
        }));
    }

    fn likeness(&self, built: &DraftCable, planned: &DraftCable) -> Likeness {
        let switch = self.switches[built.switch] == Some(planned.switch);
        let ports =
            port_name(self.sides.built.draft, built).zip(port_name(self.sides.plan.draft, planned));
        let port = ports.map(|(built, planned)| switch && same_socket(built, planned));
        Likeness { switch, nic: self.sides.same_nic(built, planned), port }
    }

    /// Devices go by the plan's names, which are those on the labels, unless those are mere numbers.
    pub fn describe(&self, Mismatch { kind, built, planned }: Mismatch) -> Difference {
        let (ours, plan) = (self.sides.built.draft, self.sides.plan.draft);
        let place = planned.map(|cable| cable.node).or_else(|| self.sides.nodes[built?.node]);
        let own = built.map(|cable| &ours.nodes[cable.node].name);
        let node = better_name(place.map(|node| &plan.nodes[node].name), own);
        let found = built.map(|cable| {
            let mut run = Run::of(ours, cable);
            if let Some(switch) = self.switches[cable.switch].map(|place| &plan.switches[place]) {
                run = Run {
                    nic: run.nic,
                    port: run.port,
                    ..self.on_switch(switch, Some(cable.switch))
                };
            }
            run
        });
        let target = planned.map(|cable| {
            let counterpart = self.switches.iter().position(|&place| place == Some(cable.switch));
            let mut run = Run::of(plan, cable);
            run.switch = self.on_switch(&plan.switches[cable.switch], counterpart).switch;
            if let Some((built, found)) = built.zip(found.as_ref()) {
                // One NIC or port under two spellings must not read as a move.
                let same = self.likeness(built, cable);
                run.nic = found.nic.clone().filter(|_| same.nic != Some(false)).or(run.nic);
                run.port = found.port.clone().filter(|_| same.port == Some(true)).or(run.port);
            }
            run
        });
        let id = planned.or(built).and_then(|cable| cable.id.as_deref());
        let step = Instruction::new(node, id, found, target);
        let instruction = match &step.to {
            Some(to) if kind == DifferenceKind::Unknown => {
                format!("check {}, which should be on {to}", step.node_end())
            }
            _ => step.to_string(),
        };
        let (nic, line) = (step.nic().map(str::to_owned), built.and_then(|cable| cable.line));
        Difference {
            kind,
            node: step.node,
            nic,
            cable: step.cable,
            found: step.from,
            planned: step.to,
            line,
            instruction,
        }
    }

    fn on_switch(&self, planned: &crate::plan::Switch, built: Option<usize>) -> Run {
        let own = built.map(|switch| &self.sides.built.draft.switches[switch].name);
        Run {
            switch: better_name(Some(&planned.name), own).to_owned(),
            ..Run::new(None, planned, None)
        }
    }
}

fn better_name<'n>(planned: Option<&'n String>, built: Option<&'n String>) -> &'n str {
    let is_number = |name: &&String| crate::import::alias::bare_number(name).is_some();
    let built_says_more =
        planned.is_none_or(|name| is_number(&name)) && built.is_some_and(|name| !is_number(&name));
    if built_says_more { built } else { planned.or(built) }.map_or("", String::as_str)
}
