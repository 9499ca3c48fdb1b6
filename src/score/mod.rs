//! What a wiring is worth. Every count is exact; the worst bisection says whether it is.

pub mod bisection;
mod links;
mod summary;

use serde::Serialize;

pub use bisection::{Bisection, Effort};
pub use links::{Coverage, LinkCounts, uncovered};

use crate::model::{Needs, Wiring};

/// How many uncovered pairs `Scores` lists.
pub const LISTED_FAULTS: usize = 100;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Scores {
    pub nodes: usize,
    /// Switches with at least one cable.
    pub switches: usize,
    pub cables: usize,
    pub required_pairs: u64,
    pub covered_pairs: u64,
    /// The first required pairs that share too few switches.
    #[serde(skip)]
    pub uncovered: Vec<(u32, u32)>,
    /// The share of measured traffic that goes in one hop, if a pattern has weights.
    pub traffic_share: Option<f64>,
    /// How many pairs of nodes share 0, 1, 2, ... switches.
    pub links_per_pair: Vec<u64>,
    pub mean_links_per_pair: f64,
    pub preferred_pairs: u64,
    pub preferred_met: u64,
    pub bisection: Bisection,
    pub switch_failure: SwitchFailure,
}

/// The switch whose loss leaves the most required pairs with no shared switch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct SwitchFailure {
    pub switch: usize,
    pub pairs_lost: u64,
}

impl Scores {
    pub fn of(wiring: &Wiring, needs: &Needs, effort: Effort) -> Self {
        let twins = wiring.twins();
        let links = LinkCounts::of(&twins);
        let required = Coverage::of(wiring, &needs.required, &links);
        let preferred = Coverage::of(wiring, &needs.preferred, &links);
        let worst = required.lost_with.iter().enumerate().rev().max_by_key(|&(_, lost)| lost);
        let (switch, &pairs_lost) = worst.unwrap_or((0, &0));
        Self {
            nodes: wiring.nodes(),
            switches: wiring.used_switches(),
            cables: wiring.cables(),
            required_pairs: needs.required.len(),
            covered_pairs: required.covered,
            uncovered: if required.covered == needs.required.len() {
                Vec::new()
            } else {
                uncovered(wiring, &needs.required).take(LISTED_FAULTS).collect()
            },
            traffic_share: required.traffic_share,
            mean_links_per_pair: links.mean(),
            preferred_pairs: needs.preferred.len(),
            preferred_met: preferred.covered,
            bisection: Bisection::of(wiring, &twins, links.fewest(), effort),
            switch_failure: SwitchFailure { switch, pairs_lost },
            links_per_pair: links.histogram,
        }
    }

    /// Whether every required pair shares enough switches.
    pub fn is_covered(&self) -> bool {
        self.covered_pairs == self.required_pairs
    }
}

/// The rate of `links` links, counting both directions.
pub fn gbps_across(links: f64, link_gbps: f64) -> f64 {
    links * 2.0 * link_gbps
}
