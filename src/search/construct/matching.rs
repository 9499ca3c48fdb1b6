//! Pairs up the vertices of a graph so that the pairs line up with each other.
//!
//! On a grid or a hypercube the best pairs all lie along one axis, but the node numbers may hide the
//! axes. So the matching grows like a crystal: each pair votes for the edges that would make a square
//! with it, and the edge with the most votes is matched next.

use std::borrow::Cow;
use std::collections::BinaryHeap;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::search::budget::{Budget, Rng};
use crate::search::graph::{Graph, Grouping};

/// Neighbours of a new pair that are asked for squares. More only add time on dense graphs.
const VOTERS: usize = 32;
const SEED_TRIES: usize = 24;
/// What a triangle adds to a first edge, beside that edge's own value.
const TRIANGLE: f32 = 0.3;

/// Pairs the vertices `levels` times over, only ever within a kind. Returns the clumps, and the
/// graph between them.
pub fn clumps<'a>(
    graph: &'a Graph,
    kind_of: impl Fn(u32) -> u32,
    levels: u32,
    rng: &mut Rng,
    budget: &mut Budget,
) -> (Grouping, Cow<'a, Graph>) {
    let (mut clumps, mut coarse) = (Grouping::singles(graph.nodes()), Cow::Borrowed(graph));
    for _ in 0..levels {
        let kinds: Vec<u32> = clumps.iter().map(|nodes| kind_of(nodes[0])).collect();
        let pairs = aligned_pairs(&coarse, &kinds, rng, budget);
        budget.spend(40 * (coarse.edges.len() + graph.nodes()) as u64);
        (clumps, coarse) = (clumps.then(&pairs), Cow::Owned(coarse.contract(&pairs)));
    }
    (clumps, coarse)
}

/// Pairs vertices of the same kind. Those left over stay alone.
fn aligned_pairs(graph: &Graph, kinds: &[u32], rng: &mut Rng, budget: &mut Budget) -> Grouping {
    let nodes = graph.nodes();
    let mut crystal = Crystal {
        graph,
        kinds,
        mate: vec![None; nodes],
        votes: vec![0.0; graph.edges.len()],
        pull: vec![0.0; nodes],
        queue: BinaryHeap::new(),
    };
    let mut order: Vec<u32> = (0..nodes as u32).collect();
    order.shuffle(rng);
    for seed in order {
        let mut next = crystal.seed_edge(seed, rng);
        while let Some(edge) = next.filter(|_| budget.spend(0)) {
            budget.spend(crystal.join(edge));
            next = crystal.most_voted();
        }
    }
    let (mut group_of, mut groups) = (vec![0; nodes], 0);
    for node in 0..nodes {
        group_of[node] = match crystal.mate[node] {
            Some(mate) if (mate as usize) < node => group_of[mate as usize],
            _ => (groups, groups += 1).0,
        };
    }
    Grouping::new(group_of)
}

struct Crystal<'a> {
    graph: &'a Graph,
    kinds: &'a [u32],
    mate: Vec<Option<u32>>,
    votes: Vec<f32>,
    /// The value of the edge from one vertex to each other, while that vertex is looked at.
    pull: Vec<f32>,
    /// Edges by the bits of their votes, which order like the positive numbers that they stand for.
    queue: BinaryHeap<(u32, u32)>,
}

impl Crystal<'_> {
    fn can_pair(&self, a: u32, b: u32) -> bool {
        let (a, b) = (a as usize, b as usize);
        self.mate[a].is_none() && self.mate[b].is_none() && self.kinds[a] == self.kinds[b]
    }

    fn value(&self, edge: u32) -> f32 {
        self.graph.edges[edge as usize].value
    }

    fn spread_pull(&mut self, node: u32, on: f32) {
        for other in self.graph.around(node) {
            self.pull[other.node as usize] = on * self.value(other.edge);
        }
    }

    /// An edge at `node` that is heavy and closes triangles, since merging it saves the most edges.
    fn seed_edge(&mut self, node: u32, rng: &mut Rng) -> Option<u32> {
        if self.mate[node as usize].is_some() {
            return None;
        }
        self.spread_pull(node, 1.0);
        let open = self.graph.around(node).iter().filter(|other| self.can_pair(node, other.node));
        let scored = open.take(SEED_TRIES).map(|other| {
            let common = self.graph.around(other.node).iter();
            let common: f32 = common
                .map(|third| self.pull[third.node as usize].min(self.value(third.edge)))
                .sum();
            ((self.value(other.edge) + TRIANGLE * common) * rng.random_range(1.0..1.2), other.edge)
        });
        let best = scored.max_by(|a, b| a.0.total_cmp(&b.0));
        self.spread_pull(node, 0.0);
        best.map(|(_, edge)| edge)
    }

    /// Matches an edge and casts its votes. Returns the work done.
    fn join(&mut self, edge: u32) -> u64 {
        let (a, b) = (self.graph.edges[edge as usize].a, self.graph.edges[edge as usize].b);
        (self.mate[a as usize], self.mate[b as usize]) = (Some(b), Some(a));
        self.spread_pull(b, 1.0);
        let mut work = 200;
        for near in self.graph.around(a).iter().take(VOTERS) {
            if self.mate[near.node as usize].is_some() {
                continue;
            }
            work += 20 + 3 * self.graph.around(near.node).len() as u64;
            for far in self.graph.around(near.node) {
                let pull = self.pull[far.node as usize];
                if pull > 0.0 && self.can_pair(near.node, far.node) {
                    self.votes[far.edge as usize] +=
                        pull.min(self.value(near.edge)) * self.value(far.edge);
                    self.queue.push((self.votes[far.edge as usize].to_bits(), far.edge));
                    work += 80;
                }
            }
        }
        self.spread_pull(b, 0.0);
        work
    }

    fn most_voted(&mut self) -> Option<u32> {
        loop {
            let (_, edge) = self.queue.pop()?;
            if self.can_pair(self.graph.edges[edge as usize].a, self.graph.edges[edge as usize].b) {
                return Some(edge);
            }
        }
    }
}
