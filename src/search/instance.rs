//! The problem as local search sees it, where a vertex may stand for a group of twins.

use std::sync::Arc;

use rand::seq::SliceRandom;

use super::budget::Rng;
use super::graph::{Graph, Grouping};
use crate::model::{Hardware, Needs, Wiring};

#[derive(Debug, Clone)]
pub struct Instance {
    pub hardware: Hardware,
    /// The ports that each vertex takes on each of its switches.
    pub sizes: Vec<u32>,
    pub required: Arc<Graph>,
    pub preferred: Arc<Graph>,
}

impl Instance {
    pub fn new(hardware: Hardware, needs: &Needs) -> Self {
        let [required, preferred] =
            [&needs.required, &needs.preferred].map(|demand| Arc::new(Graph::of(demand)));
        Self { sizes: vec![1; hardware.nodes()], hardware, required, preferred }
    }

    /// All pairs need `links` switches, and nothing is preferred.
    pub fn universal(hardware: Hardware, links: u8) -> Self {
        let [required, preferred] =
            [links, 0].map(|links| Arc::new(Graph::universal(hardware.nodes(), links)));
        Self { sizes: vec![1; hardware.nodes()], hardware, required, preferred }
    }

    pub fn nodes(&self) -> usize {
        self.hardware.nodes()
    }

    pub fn switches(&self) -> usize {
        self.hardware.switches()
    }

    /// The most cables that fit.
    pub fn cables(&self) -> u64 {
        let total = |counts: &[u32], cap: usize| {
            counts.iter().map(|&count| u64::from(count).min(cap as u64)).sum::<u64>()
        };
        total(&self.hardware.nics, self.switches()).min(total(&self.hardware.ports, self.nodes()))
    }

    /// The smaller problem in which the nodes of each group are wired alike.
    pub fn contract(&self, groups: &Grouping) -> Self {
        let nics = groups.iter().map(|nodes| {
            nodes.iter().map(|&node| self.hardware.nics[node as usize]).min().unwrap_or(0)
        });
        Self {
            hardware: Hardware { nics: nics.collect(), ports: self.hardware.ports.clone() },
            sizes: groups
                .iter()
                .map(|nodes| nodes.iter().map(|&node| self.sizes[node as usize]).sum())
                .collect(),
            required: Arc::new(self.required.contract(groups)),
            preferred: Arc::new(self.preferred.contract(groups)),
        }
    }

    /// Runs `search` with each group as one vertex, wired as its first node is in `start`.
    pub fn search_grouped(
        &self,
        groups: &Grouping,
        start: &Wiring,
        search: impl FnOnce(&Self, &Wiring) -> Wiring,
    ) -> Wiring {
        if groups.len() == self.nodes() {
            return search(self, start);
        }
        let rows = groups.iter().map(|nodes| start.memberships()[nodes[0] as usize].clone());
        let found = search(
            &self.contract(groups),
            &Wiring::from_memberships(start.switches(), rows.collect()),
        );
        let rows = (0..groups.nodes() as u32)
            .map(|node| found.memberships()[groups.of(node) as usize].clone());
        Wiring::from_memberships(found.switches(), rows.collect())
    }

    /// The cables of `wiring` that fit this hardware. Those that do not are taken from as few
    /// nodes as can be, chosen at random.
    pub fn fit(&self, wiring: &Wiring, rng: &mut Rng) -> Wiring {
        self.fit_in_turn(&[wiring], rng)
    }

    /// As `fit`, for the cables of several wirings, of which the earlier go first.
    pub fn fit_in_turn(&self, wirings: &[&Wiring], rng: &mut Rng) -> Wiring {
        let mut room = self.hardware.ports.clone();
        let mut rows: Vec<Vec<u32>> = vec![Vec::new(); self.nodes()];
        for wiring in wirings {
            let mut order: Vec<usize> = (0..self.nodes().min(wiring.nodes())).collect();
            order.shuffle(rng);
            for node in order {
                let (size, free) =
                    (self.sizes[node], self.hardware.nics[node] as usize - rows[node].len());
                let mut more = wiring.memberships()[node].clone();
                more.retain(|switch| {
                    room.get(*switch as usize).is_some_and(|&room| room >= size)
                        && !rows[node].contains(switch)
                });
                if more.len() > free {
                    more.shuffle(rng);
                    more.truncate(free);
                }
                more.iter().for_each(|&switch| room[switch as usize] -= size);
                rows[node].append(&mut more);
            }
        }
        Wiring::from_memberships(self.switches(), rows)
    }
}

/// Groups the twins of `wiring`, at most `largest` to a group.
pub fn twin_groups(wiring: &Wiring, largest: u32) -> Grouping {
    let twins = wiring.twins();
    let (mut open, mut groups) = (vec![(0, largest); twins.sizes.len()], 0);
    let group_of = twins.kind_of.iter().map(|&kind| {
        let (group, size) = &mut open[kind as usize];
        if *size == largest {
            (*group, *size) = (groups, 0);
            groups += 1;
        }
        *size += 1;
        *group
    });
    Grouping::new(group_of.collect())
}
