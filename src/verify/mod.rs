//! Judges a wiring: its scores, every fault, and how it differs from a plan.

mod against;
mod differences;
mod doubts;
mod faults;
mod matching;
mod report;

pub use against::{Comparison, Status, compare};
pub use differences::{Difference, DifferenceKind};
pub use faults::{Fault, FaultKind, Faults, Finding};
pub use report::Report;

use faults::Cabling;

use crate::import::Imported;
use crate::model::{Needs, Wiring};
use crate::plan::Draft;
use crate::score::{self, Effort, Scores};
use crate::words::count;

/// The hardware to hold a wiring to. What is absent is not checked.
#[derive(Debug, Clone, Copy, Default)]
pub struct Limits {
    pub nodes: Option<usize>,
    pub nics: Option<usize>,
    pub ports: Option<usize>,
}

/// Adds the nodes that `imported` lacks of `nodes`, so that patterns span them all.
pub fn expect_nodes(imported: &mut Imported, nodes: usize) {
    doubts::add_missing_nodes(&mut imported.draft, nodes);
}

/// Scores a wiring and finds its faults, listing up to `most` of each kind.
pub fn check(imported: &Imported, needs: &Needs, limits: Limits, most: usize) -> Report {
    let (draft, wiring) = (&imported.draft, imported.draft.wiring());
    let (cabling, mut faults) = (Cabling::of(draft), Faults::listing(most));
    let scores = Scores::of(&wiring, needs, Effort::FULL);
    faults.check_nodes(imported, &cabling, limits.nodes);
    faults.check_hardware(&cabling, limits);
    let later = score::uncovered(&wiring, &needs.required).skip(scores.uncovered.len());
    let uncovered = scores.required_pairs - scores.covered_pairs;
    let pairs = scores.uncovered.iter().copied().chain(later).take(uncovered as usize);
    let findings = pairs.map(|(a, b)| {
        let cables = [a, b].into_iter().flat_map(|node| &cabling.of_node[node as usize]);
        Finding::new(shortfall(draft, &wiring, needs, (a, b)), cables.copied())
    });
    faults.record(FaultKind::UncoveredPair, uncovered, findings);
    let doubts =
        if imported.is_design { Vec::new() } else { doubts::find(&cabling, faults.total() > 0) };
    let worst = draft.switches.get(scores.switch_failure.switch);
    Report::new(imported, &wiring, scores, worst, faults, doubts)
}

fn shortfall(draft: &Draft, wiring: &Wiring, needs: &Needs, (a, b): (u32, u32)) -> String {
    let [first, second] = [a, b].map(|node| &draft.nodes[node as usize].name);
    match wiring.shared(a, b).count() {
        0 => format!("{first} and {second} share no switch"),
        shared => {
            let (shared, needed) = (count(shared, "switch"), needs.required.links(a, b));
            format!("{first} and {second} share {shared} and need {needed}")
        }
    }
}
