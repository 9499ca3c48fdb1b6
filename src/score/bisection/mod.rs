//! Links across splits of the nodes into halves.
//!
//! A switch with `a` nodes in one half and `b` in the other carries `min(a, b)` links. Choose for
//! each switch which half counts as its smaller side, and the cheapest halves follow by sorting
//! the nodes. So the worst split is a minimum over 2^switches choices of sides.

mod branch;
mod descent;
mod flow;
mod mean;
mod row;
mod tally;

use std::time::Instant;

use serde::Serialize;

use crate::model::{Twins, Wiring};
pub use tally::Tally;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Bisection {
    /// Half the cables: the figure that FNN papers quote.
    pub nic_limit_links: f64,
    /// The expectation over all splits into halves.
    pub mean_links: f64,
    /// Links across the worst split that was found.
    pub worst_links: u64,
    /// No split has fewer links than this.
    pub lower_bound: u64,
    pub exact: bool,
    /// The nodes in the smaller half of the worst split found.
    #[serde(skip)]
    pub half: Vec<u32>,
}

/// How hard to look for the worst split.
#[derive(Debug, Clone, Copy)]
pub struct Effort {
    /// Roughly nanoseconds, but counted, so that the figure repeats.
    pub work: u64,
    pub deadline: Option<Instant>,
}

impl Effort {
    /// For a figure that a user reads.
    pub const FULL: Self = Self { work: 400_000_000, deadline: None };
    /// For comparing many wirings.
    pub const QUICK: Self = Self { work: 10_000_000, deadline: None };

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl Bisection {
    /// `fewest_shared` is the least number of switches that any two nodes share.
    pub fn of(wiring: &Wiring, twins: &Twins, fewest_shared: usize, effort: Effort) -> Self {
        let found = descent::worst_sides(twins, effort);
        let floor = counting_bound(wiring, fewest_shared);
        let (sides, mut lower_bound) = branch::prove(twins, found, floor, effort);
        let half = Tally::with_sides(twins, &sides).half();
        let worst_links = links_across(wiring, &half);
        if lower_bound < worst_links && fewest_shared == 0 {
            lower_bound = lower_bound.max(flow::bound(wiring, effort));
        }
        Self {
            nic_limit_links: wiring.cables() as f64 / 2.0,
            mean_links: mean::links(wiring),
            worst_links,
            lower_bound,
            exact: lower_bound == worst_links,
            half,
        }
    }
}

/// Links across the worst split that a search finds, without the work of proving more than that.
pub fn estimate(twins: &Twins, effort: Effort) -> u64 {
    let (sides, _) = branch::prove(twins, descent::worst_sides(twins, effort), 0, effort);
    Tally::with_sides(twins, &sides).links()
}

/// Links between `half` and the other nodes.
pub fn links_across(wiring: &Wiring, half: &[u32]) -> u64 {
    let mut inside = vec![0; wiring.switches()];
    for &switch in half.iter().flat_map(|&node| &wiring.memberships()[node as usize]) {
        inside[switch as usize] += 1;
    }
    wiring
        .members()
        .iter()
        .zip(inside)
        .map(|(all, inside)| (all.len() - inside).min(inside) as u64)
        .sum()
}

/// A switch of `k` nodes that carries `t` links joins `t(k - t)` pairs across the split, and all
/// pairs across it must be joined `fewest_shared` times. The most useful links are taken first.
fn counting_bound(wiring: &Wiring, fewest_shared: usize) -> u64 {
    let half = wiring.nodes() / 2;
    let mut wanted = half * (wiring.nodes() - half) * fewest_shared;
    let mut with_gain = vec![0; wiring.nodes() + 1];
    for size in wiring.members().iter().map(Vec::len) {
        (0..size / 2).for_each(|carried| with_gain[size - 2 * carried - 1] += 1);
    }
    let mut links = 0;
    for (gain, &available) in with_gain.iter().enumerate().skip(1).rev() {
        let taken = wanted.div_ceil(gain).min(available);
        wanted = wanted.saturating_sub(taken * gain);
        links += taken as u64;
    }
    links
}
