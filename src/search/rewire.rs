//! Covers the required pairs while moving as few of an old wiring's cables as possible.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::budget::{Budget, Rng};
use super::cover::{self, short_pairs};
use super::genes::Genes;
use super::genetic::{Fitness, Goal, Individual, aligned};
use super::instance::Instance;
use super::options::Context;
use super::repair::{DENSE_LIMIT, Home, repair};
use crate::model::{Demand, Wiring};
use crate::score::uncovered;
use crate::words::count;

/// Short pairs that the lower bound looks at, and branches that it may take.
const BOUND_PAIRS: usize = 200_000;
const BOUND_WORK: u64 = 20_000_000;

pub struct Rewire<'a> {
    pub instance: &'a Instance,
    pub demand: &'a Demand,
    /// The old cables, on the new numbers of nodes and switches. They need not fit.
    pub home: &'a Wiring,
    /// A wiring found without regard to `home`, for when little of it can be kept.
    pub fresh: Option<&'a Wiring>,
    pub least: u64,
    pub context: &'a Context<'a>,
}

/// The cables of `home` that `wiring` lacks.
pub fn moves(home: &Wiring, wiring: &Wiring) -> u64 {
    (home.cables() - kept(home, wiring).cables()) as u64
}

fn kept(home: &Wiring, wiring: &Wiring) -> Wiring {
    let rows = (0..).zip(home.memberships()).map(|(node, own)| {
        own.iter().copied().filter(|&switch| wiring.has(node, switch)).collect()
    });
    Wiring::from_memberships(home.switches(), rows.collect())
}

/// No wiring that covers `demand` has fewer moves than this.
///
/// Cables beyond a switch's ports or a node's NICs must go. And a short pair needs one of its nodes
/// on a new switch, which costs a move if that node has no free NIC: so those nodes must be a vertex
/// cover of the short pairs.
pub fn least_moves(instance: &Instance, demand: &Demand, home: &Wiring) -> u64 {
    let excess = |lists: &[Vec<u32>], limits: &[u32]| -> u64 {
        lists
            .iter()
            .zip(limits)
            .map(|(list, &limit)| list.len().saturating_sub(limit as usize) as u64)
            .sum()
    };
    let is_full = |node: u32| {
        home.memberships()[node as usize].len() >= instance.hardware.nics[node as usize] as usize
    };
    let stuck: Vec<(u32, u32)> = uncovered(home, demand)
        .take(BOUND_PAIRS)
        .filter(|&(a, b)| is_full(a) && is_full(b))
        .collect();
    let by_nodes = excess(home.memberships(), &instance.hardware.nics)
        + vertex_cover_bound(&stuck, home.nodes());
    by_nodes.max(excess(home.members(), &instance.hardware.ports))
}

/// The size of a smallest vertex cover, or less if that takes too long to settle.
fn vertex_cover_bound(edges: &[(u32, u32)], nodes: usize) -> u64 {
    let mut work = 0;
    let mut size = matching(edges, nodes);
    while has_cover(edges, nodes, size, &mut work) == Some(false) {
        size += 1;
    }
    size as u64
}

fn matching(edges: &[(u32, u32)], nodes: usize) -> usize {
    let mut matched = vec![false; nodes];
    let disjoint = edges.iter().map(|&(a, b)| (a as usize, b as usize)).filter(|&(a, b)| {
        let is_free = !matched[a] && !matched[b];
        if is_free {
            (matched[a], matched[b]) = (true, true);
        }
        is_free
    });
    disjoint.count()
}

/// Branches on the busiest node: either it is in the cover, or all its neighbours are.
fn has_cover(edges: &[(u32, u32)], nodes: usize, size: usize, work: &mut u64) -> Option<bool> {
    *work += (edges.len() + nodes) as u64;
    if edges.len() <= size || matching(edges, nodes) > size {
        return Some(edges.len() <= size);
    }
    if *work > BOUND_WORK {
        return None;
    }
    let mut degrees = vec![0; nodes];
    edges.iter().flat_map(|&(a, b)| [a, b]).for_each(|node| degrees[node as usize] += 1);
    let busiest = (0..nodes as u32).max_by_key(|&node| degrees[node as usize])?;
    let neighbours = edges
        .iter()
        .filter(|&&(a, b)| a == busiest || b == busiest)
        .map(|&(a, b)| a ^ b ^ busiest)
        .collect();
    for chosen in [vec![busiest], neighbours].iter().filter(|chosen| chosen.len() <= size) {
        let rest: Vec<_> = edges
            .iter()
            .copied()
            .filter(|(a, b)| !chosen.contains(a) && !chosen.contains(b))
            .collect();
        if has_cover(&rest, nodes, size - chosen.len(), work)? {
            return Some(true);
        }
    }
    Some(false)
}

impl Rewire<'_> {
    /// As much of `wiring` as fits, with the old cables first.
    pub fn fit(&self, wiring: &Wiring, rng: &mut Rng) -> Wiring {
        self.instance.fit_in_turn(&[&kept(self.home, wiring), wiring], rng)
    }
}

impl Goal for Rewire<'_> {
    fn instance(&self) -> &Instance {
        self.instance
    }

    fn effort(&self) -> u64 {
        cover::effort(self.instance)
            + if self.demand.everyone() > 0 { 50 * self.instance.nodes().pow(2) as u64 } else { 0 }
    }

    fn found(&self, number: usize, _: u64, rng: &mut Rng, budget: &mut Budget) -> Wiring {
        if let Some(fresh) = self.fresh.filter(|_| number % 2 == 1) {
            return aligned(self.instance, fresh, self.home, rng, budget);
        }
        // Nodes without cables start as twins of others, which covers all pairs if ports allow.
        let mut rows = self.home.memberships().to_vec();
        if self.demand.everyone() > 0 && number % 4 == 2 {
            for row in rows.iter_mut().filter(|row| row.is_empty()) {
                row.clone_from(self.home.memberships().choose(rng).unwrap_or(&Vec::new()));
            }
        }
        Wiring::from_memberships(self.home.switches(), rows)
    }

    /// Sends a few of the nodes that have moved back home.
    fn mutate(&self, parent: &Wiring, _: u64, rng: &mut Rng, _: &mut Budget) -> Wiring {
        let mut rows = parent.memberships().to_vec();
        let has_moved = |&node: &usize| {
            self.home.memberships()[node].iter().any(|switch| !rows[node].contains(switch))
        };
        let moved: Vec<usize> = (0..rows.len()).filter(has_moved).collect();
        let how_many = rng.random_range(1..=moved.len().isqrt().max(2));
        moved
            .sample(rng, how_many)
            .for_each(|&node| rows[node].clone_from(&self.home.memberships()[node]));
        Wiring::from_memberships(parent.switches(), rows)
    }

    fn improve(&self, start: &Wiring, genes: &Genes, rng: &mut Rng, budget: &mut Budget) -> Wiring {
        let start = self.fit(start, rng);
        if self.demand.everyone() > 0 && self.instance.nodes() > DENSE_LIMIT {
            return start;
        }
        let home = Home { wiring: self.home, worth: genes.boldness(60.0, 0.3) };
        let found = repair(self.instance, &start, Some(home), genes, rng, budget).0;
        // Old cables that were unplugged on the way go back if there is room.
        self.instance.fit_in_turn(&[&found, self.home], rng)
    }

    fn fitness(&self, wiring: &Wiring, budget: &mut Budget) -> Fitness {
        [
            short_pairs(wiring, self.demand, budget) as i64,
            moves(self.home, wiring) as i64,
            0,
            0,
            0,
            0,
        ]
    }

    fn is_reached(&self, fitness: &Fitness) -> bool {
        fitness[..2] <= [0, self.least as i64][..]
    }

    fn announce(&self, best: &Individual) {
        let status = format!(
            "{}, {} to cover",
            count(best.fitness[1], "move"),
            count(best.fitness[0], "pair")
        );
        self.context.observer.status(&status);
        self.context.observer.improved(&self.instance.hardware, &best.wiring);
    }
}
