//! Two-tier leaf-spine networks: their sizes and their worst bisection.

use itertools::Itertools;

use super::offer::Bandwidth;
use crate::import::prices::Mbps;
use crate::model::Demand;

/// The nodes are shared out evenly among the leaves, in order, and the fuller leaves come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LeafSpine {
    pub nodes: usize,
    pub leaves: usize,
    pub spines: usize,
    /// The links between each leaf and each spine.
    pub bundle: usize,
    pub node_speed: Mbps,
    pub uplink_speed: Mbps,
}

/// The ports of the switches that a network is to be built from.
#[derive(Debug, Clone, Copy)]
pub(super) struct Tiers {
    pub leaf_ports: usize,
    /// A leaf's ports that are only for uplinks. With `None`, the uplinks take ordinary ones.
    pub uplink_ports: Option<usize>,
    pub spine_ports: usize,
    pub node_speed: Mbps,
    pub uplink_speed: Mbps,
}

impl Tiers {
    /// The networks with an oversubscription of at most `ratio`, less those for which another
    /// needs no more leaves, spines or cables.
    pub fn networks(&self, nodes: usize, ratio: u64) -> Vec<LeafSpine> {
        let Self { node_speed, uplink_speed, .. } = *self;
        let mut kept: Vec<LeafSpine> = Vec::new();
        for leaves in nodes.div_ceil(self.leaf_ports).max(2)..=self.spine_ports.min(nodes) {
            let fullest = nodes.div_ceil(leaves);
            let room = self.uplink_ports.unwrap_or(self.leaf_ports - fullest);
            let needed = (fullest as u64 * node_speed).div_ceil(ratio * uplink_speed) as usize;
            for bundle in (1..=needed.min(room).min(self.spine_ports / leaves)).rev() {
                let spines = needed.div_ceil(bundle);
                let bundle = needed.div_ceil(spines);
                let new = LeafSpine { nodes, leaves, spines, bundle, node_speed, uplink_speed };
                let is_leaner =
                    |old: &LeafSpine| old.spines <= spines && old.trunks() <= new.trunks();
                if new.uplinks() <= room && !kept.iter().any(is_leaner) {
                    kept.push(new);
                }
            }
        }
        kept
    }
}

impl LeafSpine {
    /// Those of one leaf.
    pub fn uplinks(&self) -> usize {
        self.spines * self.bundle
    }

    /// All cables between switches.
    pub fn trunks(&self) -> usize {
        self.leaves * self.uplinks()
    }

    pub fn leaf_of(&self, node: usize) -> usize {
        let (size, fuller) = (self.nodes / self.leaves, self.nodes % self.leaves);
        (node / (size + 1)).max(node.saturating_sub(fuller) / size)
    }

    pub(super) fn hops(&self, demand: &Demand) -> usize {
        let is_local = |a: u32, b: u32| self.leaf_of(a as usize) == self.leaf_of(b as usize);
        if demand.pairs().all(|pair| is_local(pair.a, pair.b)) { 1 } else { 3 }
    }

    /// The smallest cut that parts the nodes into halves.
    ///
    /// The spines are alike, so some smallest cut has them all on one side. It then cuts the uplinks
    /// of the leaves on the other side, and the cable of each node by which those leaves hold more
    /// or less than a half.
    pub fn bisection(&self) -> Bandwidth {
        let (size, fuller) = (self.nodes / self.leaves, self.nodes % self.leaves);
        let halves = [self.nodes / 2, self.nodes.div_ceil(2)];
        let cuts = (0..=self.leaves).cartesian_product(halves).map(|(apart, half)| {
            let least = apart * size + apart.saturating_sub(self.leaves - fuller);
            let most = apart * size + apart.min(fuller);
            let (strays, uplinks) =
                (half.abs_diff(half.clamp(least, most)), apart * self.uplinks());
            let capacity = strays as u64 * self.node_speed + uplinks as u64 * self.uplink_speed;
            (capacity, (strays + uplinks) as u64)
        });
        let (capacity, links) = cuts.min().unwrap_or_default();
        Bandwidth::exact(capacity, links)
    }
}
