//! The wiring as built, against its plan.

use itertools::Itertools;
use serde::Serialize;

use super::differences::{Difference, DifferenceKind, Mismatch, Pairing};
use super::faults::{Cabling, FaultKind, Faults};
use super::matching::{self, Places, Sides, nic_name};
use super::{Limits, Report, doubts};
use crate::Result;
use crate::import::Imported;
use crate::import::place::some_of;
use crate::model::{Demand, Needs, Wiring};
use crate::plan::{Draft, Nic};
use crate::score::{Coverage, Effort, LinkCounts, Scores};

/// Instructions are work to do, so far more of them are listed than of faults.
const LEAST_INSTRUCTIONS: usize = 1_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Matches,
    /// It differs, and loses no required pair.
    Differs,
    /// It loses required pairs, even with each unknown cable as planned, or exceeds the hardware.
    Broken,
    /// Some NICs reported nothing, and no other cable breaks it.
    Unknown,
}

#[derive(Debug, Clone, Serialize)]
pub struct Comparison {
    pub status: Status,
    /// Wrong, missing and extra cables.
    pub wrong_cable_count: usize,
    pub wrong_cables: Vec<Difference>,
    pub unknown_cable_count: usize,
    pub unknown_cables: Vec<Difference>,
    /// Required pairs that the plan covers and the wiring does not.
    pub lost_pair_count: u64,
    pub lost_pairs: Vec<[String; 2]>,
    /// Required pairs that the plan itself leaves uncovered.
    pub plan_uncovered_pairs: u64,
}

/// Compares `built` with `plan`, whose nodes `needs` counts, and scores it on those nodes.
pub fn compare(
    built: &Imported,
    plan: &Imported,
    needs: &Needs,
    limits: Limits,
    most: usize,
) -> Result<Report> {
    let mut notes = plan.notes.iter().map(|note| format!("in the plan, {note}")).collect();
    let (ours, theirs) = (Cabling::of(&built.draft), Cabling::of(&plan.draft));
    let nodes = matching::nodes(built, plan, &mut notes)?;
    let mut sides = Sides { built: &ours, plan: &theirs, nodes: &nodes, compares_nics: true };
    sides.compares_nics = can_compare_nics(&sides, &mut notes);
    let is_outside = other_networks(&sides, built.discovered, &mut notes);
    let switches = sides.switches(&is_outside, built.discovered);
    note_renamed(&built.draft, &plan.draft, &switches, &sides.switches_by_name(), &mut notes);
    let pairing = Pairing {
        sides: &sides,
        switches: &switches,
        is_outside: &is_outside,
        is_partial: built.discovered,
    };
    let (unknown, wrong): (Vec<Mismatch>, Vec<Mismatch>) = pairing
        .mismatches()
        .into_iter()
        .partition(|mismatch| mismatch.kind == DifferenceKind::Unknown);

    let (seen, planned) = (wiring_on_plan(&pairing, &[]), plan.draft.wiring());
    let scores = Scores::of(&seen, needs, Effort::FULL);
    let (lost_pair_count, lost) =
        lost_pairs(&planned, &wiring_on_plan(&pairing, &unknown), &needs.required, most);
    let mut faults = Faults::listing(most);
    faults.check_hardware(&ours, limits);
    let exceeds = [FaultKind::OverfullSwitch, FaultKind::TooManyNics]
        .iter()
        .any(|kind| faults.counts.contains_key(kind));
    let status = match (wrong.is_empty(), unknown.is_empty()) {
        (true, true) => Status::Matches,
        _ if lost_pair_count > 0 || exceeds => Status::Broken,
        (_, false) => Status::Unknown,
        (false, true) => Status::Differs,
    };
    let covered = match status {
        Status::Matches => scores.covered_pairs,
        _ => Coverage::of(&planned, &needs.required, &LinkCounts::of(&planned.twins())).covered,
    };
    let described = |all: &[Mismatch]| {
        all.iter().take(most.max(LEAST_INSTRUCTIONS)).map(|&one| pairing.describe(one)).collect()
    };
    let comparison = Comparison {
        status,
        wrong_cable_count: wrong.len(),
        wrong_cables: described(&wrong),
        unknown_cable_count: unknown.len(),
        unknown_cables: described(&unknown),
        lost_pair_count,
        lost_pairs: lost
            .iter()
            .map(|pair| pair.map(|node| plan.draft.nodes[node].name.clone()))
            .collect(),
        plan_uncovered_pairs: scores.required_pairs - covered,
    };
    let doubts = if wrong.is_empty() || built.discovered {
        Vec::new()
    } else {
        doubts::find(&ours, nodes.contains(&None))
    };
    let worst = scores.switch_failure.switch;
    let worst = plan
        .draft
        .switches
        .get(worst)
        .or_else(|| built.draft.switches.get(worst - plan.draft.switches.len()));
    let report = Report::new(built, &seen, scores, worst, faults, doubts);
    Ok(report.with_comparison(comparison, notes))
}

/// A plan made without an inventory has placeholders for its NICs' names.
fn can_compare_nics(sides: &Sides, notes: &mut Vec<String>) -> bool {
    let (built, plan) = (sides.built.draft, sides.plan.draft);
    let example = built.cables.iter().find_map(|cable| nic_name(built, cable));
    let Some(example) = example.filter(|_| plan.cables.iter().any(|cable| cable.nic.is_some()))
    else {
        return false;
    };
    let is_default =
        |nics: &[Nic]| nics.iter().enumerate().all(|(at, nic)| nic.name == Nic::numbered(at).name);
    let compares = built.cables.iter().any(|cable| sides.is_on_planned_nic(cable))
        || !plan.nodes.iter().all(|node| is_default(&node.nics));
    if !compares {
        notes.push(format!(
            "NICs are not compared, since the plan has default names and none such as {example}"
        ));
    }
    compares
}

/// The switches that the plan does not name and that have none of its NICs, such as the management
/// network's. In a table, which people write for the FNN, such a switch must reach most nodes.
fn other_networks(sides: &Sides, is_discovered: bool, notes: &mut Vec<String>) -> Vec<bool> {
    let switches = sides.built.of_switch.iter().zip(sides.switches_by_name());
    let is_outside: Vec<bool> = switches
        .map(|(cables, named)| {
            sides.compares_nics
                && named.is_none()
                && (is_discovered || 2 * cables.len() > sides.plan.of_node.len())
                && cables.iter().all(|cable| cable.nic.is_some() && !sides.is_on_planned_nic(cable))
        })
        .collect();
    let names = some_of(
        is_outside.iter().positions(|&is| is).map(|at| &sides.built.draft.switches[at].name),
        5,
    );
    if !names.is_empty() {
        notes.push(format!(
            "switches with none of the plan's NICs are taken for another network: {names}"
        ));
    }
    is_outside
}

fn note_renamed(
    built: &Draft,
    plan: &Draft,
    switches: &Places,
    named: &Places,
    notes: &mut Vec<String>,
) {
    let renamed =
        built.switches.iter().zip(switches).zip(named).filter(|((_, place), named)| place != named);
    let renamed = renamed.filter_map(|((switch, place), _)| {
        Some(format!("{} is {}", switch.name, plan.switches[(*place)?].name))
    });
    let renamed = some_of(renamed, 3);
    if !renamed.is_empty() {
        notes.push(format!("switches are matched to the plan's by their nodes: {renamed}"));
    }
}

/// The built cables of the plan's nodes, and the `assumed` ones. Unplanned switches come last.
fn wiring_on_plan(pairing: &Pairing, assumed: &[Mismatch]) -> Wiring {
    let Sides { built, plan, nodes, .. } = pairing.sides;
    let planned = plan.of_switch.len();
    let inside = built.draft.cables.iter().filter(|cable| !pairing.is_outside[cable.switch]);
    let seen = inside.filter_map(|cable| {
        Some((nodes[cable.node]?, pairing.switches[cable.switch].unwrap_or(planned + cable.switch)))
    });
    let assumed = assumed
        .iter()
        .filter_map(|mismatch| mismatch.planned)
        .map(|cable| (cable.node, cable.switch));
    let unplanned = pairing.switches.iter().rposition(Option::is_none).map_or(0, |last| last + 1);
    Wiring::from_cables(plan.of_node.len(), planned + unplanned, seen.chain(assumed))
}

/// How many required pairs `plan` covers and `built` does not, and the first `most` of them.
/// Such a pair has a node that lacks a planned switch, so only those nodes' partners are visited.
fn lost_pairs(
    plan: &Wiring,
    built: &Wiring,
    required: &Demand,
    most: usize,
) -> (u64, Vec<[usize; 2]>) {
    let lacks =
        |(planned, has): (&Vec<u32>, &Vec<u32>)| planned.iter().any(|switch| !has.contains(switch));
    let is_changed: Vec<bool> =
        plan.memberships().iter().zip(built.memberships()).map(lacks).collect();
    let (mut count, mut listed) = (0, Vec::new());
    let (mut planned, mut has) = (vec![0_u8; plan.nodes()], vec![0_u8; plan.nodes()]);
    for node in is_changed.iter().positions(|&is| is) {
        partners(plan, node).for_each(|other| planned[other] += 1);
        partners(built, node).for_each(|other| has[other] += 1);
        for other in partners(plan, node) {
            let (planned, has) = (std::mem::take(&mut planned[other]), has[other]);
            let is_counted_here = other > node || !is_changed[other];
            if has < planned
                && is_counted_here
                && (has + 1..=planned).contains(&required.links(node as u32, other as u32))
            {
                count += 1;
                listed.extend((listed.len() < most).then_some([node.min(other), node.max(other)]));
            }
        }
        partners(built, node).for_each(|other| has[other] = 0);
    }
    listed.sort_unstable();
    (count, listed)
}

/// The nodes on each switch of `node`, itself included.
fn partners(wiring: &Wiring, node: usize) -> impl Iterator<Item = usize> {
    let switches = wiring.memberships()[node].iter();
    switches.flat_map(|&switch| &wiring.members()[switch as usize]).map(|&other| other as usize)
}
