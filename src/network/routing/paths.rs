//! One shortest path for each pair of nodes.
//!
//! Each hop between two nodes has a fixed pseudo-random cost, the same both ways, and each node
//! charges a toll for forwarding. Of the paths with the fewest hops, a pair takes the cheapest. The
//! costs are so fine that the cheapest is unique, barring a tie of 46-bit numbers. So it is the
//! same path from either end, and each part of it is the path of the two nodes that it joins: a
//! node needs one search to find routes that agree with all the others'. Even a tie could make no
//! loop, because every hop gets one closer.

use std::sync::OnceLock;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use petgraph::csr::Csr;
use petgraph::visit::{Bfs, Walker};

use super::{Reach, scramble, tolls};
use crate::model::Wiring;

/// A hop costs less than 2^this, so a path through every node still adds up within 64 bits.
pub(super) const COST_BITS: u32 = 46;

/// The way from a source to one node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Path {
    /// The switches crossed: 1 for a node that shares one with the source.
    pub hops: u32,
    /// The node after the source.
    pub next: u32,
    /// The node before the destination.
    pub previous: u32,
    cost: u64,
}

const NO_PATH: Path = Path { hops: u32::MAX, next: 0, previous: 0, cost: u64::MAX };

pub struct Paths<'a> {
    pub(super) wiring: &'a Wiring,
    /// Nodes and then switches as vertices, with an edge each way for a cable.
    graph: Csr,
    pub(super) tolls: Vec<u64>,
    any_forwarded: bool,
    /// For each node, the neighbours that forward for it, ascending.
    relays: Vec<OnceLock<Vec<u32>>>,
}

impl<'a> Paths<'a> {
    pub fn new(wiring: &'a Wiring, reach: &Reach) -> Self {
        let mut paths = Self {
            wiring,
            graph: graph(wiring),
            tolls: vec![0; wiring.nodes()],
            any_forwarded: reach.forwarded_pairs > 0,
            relays: vec![OnceLock::new(); wiring.nodes()],
        };
        if paths.any_forwarded {
            tolls::balance(&mut paths);
        }
        paths
    }

    /// The path from `source` to each node, if there is one.
    pub fn starting_at(&self, source: u32) -> Vec<Option<Path>> {
        self.search(source, u32::MAX)
    }

    /// Whether any pair's path passes through `node`. If one does, so does the path of the two
    /// nodes on either side of it, so only its neighbours need be asked.
    pub fn forwards(&self, node: u32) -> bool {
        self.any_forwarded
            && self.wiring.memberships()[node as usize].len() > 1
            && self.neighbours(node).any(|other| self.relays(other).binary_search(&node).is_ok())
    }

    /// The nodes on the switches of `node`, itself included, once for each switch.
    fn neighbours(&self, node: u32) -> impl Iterator<Item = u32> {
        let switches = self.wiring.memberships()[node as usize].iter();
        switches.flat_map(|&switch| &self.wiring.members()[switch as usize]).copied()
    }

    fn relays(&self, node: u32) -> &[u32] {
        self.relays[node as usize].get_or_init(|| {
            let mut near = FixedBitSet::with_capacity(self.wiring.nodes());
            near.extend(self.neighbours(node).map(|other| other as usize));
            if near.is_full() {
                return Vec::new();
            }
            let far = self.search(node, 2).into_iter().flatten().filter(|path| path.hops == 2);
            far.map(|path| path.next).sorted_unstable().dedup().collect()
        })
    }

    /// Takes the switches in breadth-first order. Each joins its members that are nearest to the
    /// source, whose paths are final by then, to the rest.
    fn search(&self, source: u32, most_hops: u32) -> Vec<Option<Path>> {
        let nodes = self.wiring.nodes();
        let mut paths = vec![NO_PATH; nodes];
        paths[source as usize] = Path { hops: 0, next: source, previous: source, cost: 0 };
        let mut nearest: Vec<(u32, u64)> = Vec::new();
        for vertex in Bfs::new(&self.graph, source).iter(&self.graph) {
            let Some(switch) = (vertex as usize).checked_sub(nodes) else { continue };
            let members = &self.wiring.members()[switch];
            let hops = members.iter().map(|&node| paths[node as usize].hops).min().unwrap_or(0);
            if hops >= most_hops {
                break;
            }
            nearest.clear();
            nearest.extend(members.iter().filter_map(|&node| {
                let path = &paths[node as usize];
                (path.hops == hops).then(|| (node, path.cost + self.tolls[node as usize]))
            }));
            for &node in members {
                if paths[node as usize].hops == hops {
                    continue;
                }
                let offers =
                    nearest.iter().map(|&(from, cost)| (cost + hop_cost(from, node), from));
                let best = offers.min_by_key(|&(cost, _)| cost);
                if let Some((cost, previous)) = best.filter(|b| b.0 < paths[node as usize].cost) {
                    let next = if hops == 0 { node } else { paths[previous as usize].next };
                    paths[node as usize] = Path { hops: hops + 1, next, previous, cost };
                }
            }
        }
        paths.into_iter().map(|path| (path.hops != NO_PATH.hops).then_some(path)).collect()
    }
}

fn hop_cost(a: u32, b: u32) -> u64 {
    scramble(u64::from(a.min(b)) << 32 | u64::from(a.max(b))) >> (64 - COST_BITS)
}

fn graph(wiring: &Wiring) -> Csr {
    let nodes = wiring.nodes() as u32;
    let mut edges = Vec::with_capacity(2 * wiring.cables() + 1);
    for (node, switches) in (0..).zip(wiring.memberships()) {
        edges.extend(switches.iter().map(|&switch| (node, nodes + switch)));
    }
    for (switch, members) in (nodes..).zip(wiring.members()) {
        edges.extend(members.iter().map(|&node| (switch, node)));
    }
    // The last edge sets the number of vertices, which must include any that have no cable.
    let end = nodes + wiring.switches() as u32;
    edges.push((end, end));
    Csr::from_sorted_edges(&edges).expect("a wiring's lists are ascending")
}
