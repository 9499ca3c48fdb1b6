//! How far apart the pairs of nodes are. Every figure is exact, or left out.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rayon::prelude::*;
use serde::Serialize;

use super::{Paths, work_per_source};
use crate::model::Wiring;
use crate::words::{count, number};

/// Cable visits allowed for the histogram: enough for 16,384 nodes with 4 NICs and 15 hops.
const HISTOGRAM_WORK: usize = 1 << 28;
/// Steps allowed for finding the forwarding nodes, were every node's paths needed.
const FORWARDING_WORK: usize = 1_000_000_000;

/// All pairs of nodes, required or not, by how they connect.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Reach {
    pub direct_pairs: u64,
    pub forwarded_pairs: u64,
    pub unreachable_pairs: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Hops {
    #[serde(flatten)]
    pub reach: Reach,
    /// How many pairs are 0, 1, 2, ... hops apart. Left out for a large design.
    pub pairs_by_hops: Option<Vec<u64>>,
    /// How many nodes forward for others. Left out for a large design.
    pub forwarding_nodes: Option<usize>,
}

impl Reach {
    /// `links_per_pair` is how many pairs share 0, 1, 2, ... switches, as the scores have it.
    pub fn of(wiring: &Wiring, links_per_pair: &[u64]) -> Self {
        let mut islands = UnionFind::new(wiring.nodes());
        for pair in wiring.members().iter().flat_map(|members| members.windows(2)) {
            islands.union(pair[0], pair[1]);
        }
        let pairs = |nodes: usize| nodes as u64 * nodes.saturating_sub(1) as u64 / 2;
        let sizes = islands.into_labeling().into_iter().counts();
        let connected: u64 = sizes.into_values().map(pairs).sum();
        let direct_pairs = links_per_pair.iter().skip(1).sum();
        Self {
            direct_pairs,
            forwarded_pairs: connected - direct_pairs,
            unreachable_pairs: pairs(wiring.nodes()) - connected,
        }
    }
}

impl Hops {
    /// `links_per_pair` is as for [`Reach::of`].
    pub fn of(wiring: &Wiring, links_per_pair: &[u64]) -> Self {
        let reach = Reach::of(wiring, links_per_pair);
        if reach.forwarded_pairs == 0 {
            let pairs_by_hops = Some(vec![0, reach.direct_pairs]);
            return Self { reach, pairs_by_hops, forwarding_nodes: Some(0) };
        }
        let affordable = wiring.nodes() * work_per_source(wiring) <= FORWARDING_WORK;
        let forwarding_nodes = affordable.then(|| {
            let paths = Paths::new(wiring, &reach);
            (0..wiring.nodes() as u32).into_par_iter().filter(|&node| paths.forwards(node)).count()
        });
        Self { reach, pairs_by_hops: histogram(wiring), forwarding_nodes }
    }

    /// The figures in words, as one row of a report.
    pub fn summary(&self) -> String {
        let mut text = match &self.pairs_by_hops {
            Some(pairs) => {
                let rows = pairs.iter().enumerate().skip(1);
                let mut rows = rows.map(|(hops, &pairs)| format!("{hops}: {}", number(pairs)));
                let mut text = rows.by_ref().take(8).join(", ");
                if rows.next().is_some() {
                    let rest = number(pairs[9..].iter().sum::<u64>());
                    text += &format!(", 9 to {}: {rest}", number(pairs.len() - 1));
                }
                text
            }
            None => format!(
                "1: {}, 2 or more: {}",
                number(self.reach.direct_pairs),
                number(self.reach.forwarded_pairs)
            ),
        };
        if self.reach.unreachable_pairs > 0 {
            text += &format!(", unreachable: {}", number(self.reach.unreachable_pairs));
        }
        if let Some(nodes @ 1..) = self.forwarding_nodes {
            text += &format!("; forwarding on {}", count(nodes, "node"));
        }
        text
    }
}

/// Searches breadth first from 64 nodes at a time, one to a bit.
fn histogram(wiring: &Wiring) -> Option<Vec<u64>> {
    let batches = wiring.nodes().div_ceil(64);
    let most_hops = HISTOGRAM_WORK / (batches * wiring.cables());
    let both_ways = (0..batches)
        .into_par_iter()
        .map(|batch| pairs_from(wiring, batch * 64, most_hops))
        .try_reduce(Vec::new, |a, b| {
            Some(a.into_iter().zip_longest(b).map(|both| both.reduce(|a, b| a + b)).collect())
        })?;
    Some(both_ways.into_iter().map(|pairs| pairs / 2).collect())
}

/// How many nodes are at each distance from the 64 sources that start at `first`, in all.
fn pairs_from(wiring: &Wiring, first: usize, most_hops: usize) -> Option<Vec<u64>> {
    let gather = |bits: &[u64], from: &[u32]| from.iter().fold(0, |all, &i| all | bits[i as usize]);
    let mut at_node = vec![0_u64; wiring.nodes()];
    at_node.iter_mut().skip(first).zip(0..64).for_each(|(sources, bit)| *sources = 1 << bit);
    let mut pairs = vec![0];
    for _ in 0..most_hops {
        let at_switch: Vec<u64> =
            wiring.members().iter().map(|members| gather(&at_node, members)).collect();
        let mut found = 0;
        for (sources, switches) in at_node.iter_mut().zip(wiring.memberships()) {
            let new = gather(&at_switch, switches) & !*sources;
            found += u64::from(new.count_ones());
            *sources |= new;
        }
        if found == 0 {
            return Some(pairs);
        }
        pairs.push(found);
    }
    None
}
