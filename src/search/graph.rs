//! A demand as a graph, which can be contracted so that one vertex stands for several nodes.

use crate::model::Demand;

/// What a pair without traffic is worth where others have some, relative to their mean.
const SILENT_PAIR: f32 = 1e-3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edge {
    pub a: u32,
    pub b: u32,
    pub links: u8,
    /// What meeting it is worth.
    pub value: f32,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Neighbour {
    pub node: u32,
    pub edge: u32,
}

#[derive(Debug, Clone, Default)]
pub struct Graph {
    /// The links that every pair needs, whether or not it has an edge.
    pub everyone: u8,
    /// What one such pair is worth.
    pub plain_value: f32,
    pub edges: Vec<Edge>,
    starts: Vec<u32>,
    neighbours: Vec<Neighbour>,
}

impl Graph {
    pub fn of(demand: &Demand) -> Self {
        let mean = (demand.traffic() / demand.listed().len().max(1) as f64) as f32;
        let plain_value = if mean > 0.0 { SILENT_PAIR } else { 1.0 };
        let edges = demand.listed().iter().map(|pair| Edge {
            a: pair.a,
            b: pair.b,
            links: pair.links,
            value: plain_value + if mean > 0.0 { pair.traffic / mean } else { 0.0 },
        });
        Self {
            everyone: demand.everyone(),
            plain_value,
            ..Self::sparse(demand.nodes(), edges.collect())
        }
    }

    pub fn universal(nodes: usize, everyone: u8) -> Self {
        Self { everyone, ..Self::sparse(nodes, Vec::new()) }
    }

    pub fn sparse(nodes: usize, edges: Vec<Edge>) -> Self {
        let mut starts = vec![0; nodes + 1];
        for edge in &edges {
            starts[edge.a as usize] += 1;
            starts[edge.b as usize] += 1;
        }
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
        let mut neighbours = vec![Neighbour::default(); 2 * edges.len()];
        for (index, edge) in edges.iter().enumerate().rev() {
            for (from, node) in [(edge.a, edge.b), (edge.b, edge.a)] {
                starts[from as usize] -= 1;
                neighbours[starts[from as usize] as usize] = Neighbour { node, edge: index as u32 };
            }
        }
        Self { everyone: 0, plain_value: 1.0, edges, starts, neighbours }
    }

    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn around(&self, node: u32) -> &[Neighbour] {
        &self.neighbours
            [self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// Merges the vertices of each group. Parallel edges add their values; inner ones vanish.
    pub fn contract(&self, groups: &Grouping) -> Self {
        let mut edges: Vec<Edge> = Vec::new();
        let mut latest = vec![usize::MAX; groups.len()];
        for (a, members) in (0..).zip(groups.iter()) {
            let first = edges.len();
            for neighbour in members.iter().flat_map(|&node| self.around(node)) {
                let b = groups.of(neighbour.node);
                if b <= a {
                    continue;
                }
                let edge = self.edges[neighbour.edge as usize];
                if (first..edges.len()).contains(&latest[b as usize]) {
                    let merged = &mut edges[latest[b as usize]];
                    merged.links = merged.links.max(edge.links);
                    merged.value += edge.value;
                } else {
                    latest[b as usize] = edges.len();
                    edges.push(Edge { a, b, ..edge });
                }
            }
        }
        Self {
            everyone: self.everyone,
            plain_value: self.plain_value,
            ..Self::sparse(groups.len(), edges)
        }
    }
}

/// A partition of nodes into groups, numbered from 0.
#[derive(Debug, Clone)]
pub struct Grouping {
    group_of: Vec<u32>,
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Grouping {
    /// Every group number up to the largest must occur.
    pub fn new(group_of: Vec<u32>) -> Self {
        let groups = group_of.iter().max().map_or(0, |&last| last as usize + 1);
        let mut starts = vec![0; groups + 1];
        group_of.iter().for_each(|&group| starts[group as usize] += 1);
        (0..groups).for_each(|group| starts[group + 1] += starts[group]);
        let mut members = vec![0; group_of.len()];
        for (node, &group) in group_of.iter().enumerate().rev() {
            starts[group as usize] -= 1;
            members[starts[group as usize] as usize] = node as u32;
        }
        Self { group_of, starts, members }
    }

    pub fn singles(nodes: usize) -> Self {
        Self::new((0..nodes as u32).collect())
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn nodes(&self) -> usize {
        self.group_of.len()
    }

    pub fn of(&self, node: u32) -> u32 {
        self.group_of[node as usize]
    }

    pub fn members(&self, group: u32) -> &[u32] {
        &self.members
            [self.starts[group as usize] as usize..self.starts[group as usize + 1] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.len() as u32).map(|group| self.members(group))
    }

    pub fn sizes(&self) -> Vec<u32> {
        self.iter().map(|nodes| nodes.len() as u32).collect()
    }

    /// Groups the groups further.
    pub fn then(&self, coarser: &Self) -> Self {
        Self::new(self.group_of.iter().map(|&group| coarser.of(group)).collect())
    }
}
