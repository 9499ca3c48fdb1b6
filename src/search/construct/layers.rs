//! A start for sparse demands, built one NIC at a time.
//!
//! Each layer parts the nodes among new switches so as to cover the most of what is still short.
//! Nodes are first merged into aligned clumps, and each switch is then grown from clumps greedily.

use std::collections::BinaryHeap;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::matching::clumps;
use crate::model::Wiring;
use crate::search::budget::{Budget, Rng};
use crate::search::graph::{Edge, Graph, Grouping};
use crate::search::instance::Instance;

/// Builds each layer a few times, and keeps the one that covers most.
///
/// With `strict`, only the pairs within clumps count as covered. The pairs that happen to meet
/// between clumps would otherwise leave holes that blur the axes for the next layer.
pub fn layered(instance: &Instance, strict: bool, rng: &mut Rng, budget: &mut Budget) -> Wiring {
    let tries = (2_000_000 / instance.required.edges.len().max(1)).clamp(1, 6);
    let (nodes, ports) = (instance.nodes(), super::ports_descending(instance));
    let mut short: Vec<Edge> = instance.required.edges.clone();
    let mut members: Vec<Vec<u32>> = Vec::new();
    let mut free_nics = instance.hardware.nics.clone();
    while members.len() < ports.len() && budget.is_left() {
        short.retain(|edge| {
            edge.links > 0 && free_nics[edge.a as usize] > 0 && free_nics[edge.b as usize] > 0
        });
        let (graph, ports) = (Graph::sparse(nodes, short), &ports[members.len()..]);
        let attempts = (0..tries).map(|attempt| {
            let most = clump_levels(ports[0]);
            let levels = if strict || attempt == 0 || rng.random() {
                most
            } else {
                rng.random_range(0..=most)
            };
            let (layer, clumps) = layer(&graph, ports, levels, rng, budget);
            budget.spend(20 * graph.edges.len() as u64);
            let mut met = covered(&graph, &layer);
            if strict && levels >= 2 {
                met.retain(|&edge| {
                    clumps.of(graph.edges[edge].a) == clumps.of(graph.edges[edge].b)
                });
            }
            (met, layer)
        });
        let worth = |(met, _): &(Vec<usize>, _)| {
            met.iter().map(|&edge| f64::from(graph.edges[edge].value)).sum::<f64>()
        };
        let best = attempts.max_by(|a, b| {
            (worth(a), b.1.len()).partial_cmp(&(worth(b), a.1.len())).expect("values are finite")
        });
        let Some((met, layer)) = best.filter(|(met, _)| !met.is_empty()) else { break };
        short = graph.edges;
        met.into_iter().for_each(|edge| short[edge].links -= 1);
        layer.iter().flatten().for_each(|&node| free_nics[node as usize] -= 1);
        members.extend(layer);
    }
    Wiring::new(nodes, members)
}

/// The edges whose ends share a switch of `layer`.
fn covered(graph: &Graph, layer: &[Vec<u32>]) -> Vec<usize> {
    let mut switch_of = vec![None; graph.nodes()];
    for (switch, nodes) in layer.iter().enumerate() {
        nodes.iter().for_each(|&node| switch_of[node as usize] = Some(switch));
    }
    let is_met = |edge: &Edge| {
        switch_of[edge.a as usize].is_some()
            && switch_of[edge.a as usize] == switch_of[edge.b as usize]
    };
    graph.edges.iter().positions(is_met).collect()
}

/// The most halvings after which equal clumps still fill nine tenths of a switch.
fn clump_levels(ports: u32) -> u32 {
    (0..=ports.max(1).ilog2()).rev().find(|level| 10 * (ports % (1 << level)) <= ports).unwrap_or(0)
}

fn layer(
    graph: &Graph,
    ports: &[u32],
    levels: u32,
    rng: &mut Rng,
    budget: &mut Budget,
) -> (Vec<Vec<u32>>, Grouping) {
    let (clumps, coarse) = clumps(graph, |_| 0, levels, rng, budget);
    // A node with nothing short has no edge, so it is a clump by itself and needs no port.
    let wanted = clumps.iter().map(|nodes| !graph.around(nodes[0]).is_empty()).collect();
    let switches = grow(&coarse, &clumps.sizes(), wanted, ports, rng, budget);
    let nodes =
        |list: &Vec<u32>| list.iter().flat_map(|&clump| clumps.members(clump)).copied().collect();
    (switches.iter().map(nodes).collect(), clumps)
}

/// Fills one switch after another, always adding the vertex that covers most for its size.
fn grow(
    graph: &Graph,
    sizes: &[u32],
    mut wanted: Vec<bool>,
    ports: &[u32],
    rng: &mut Rng,
    budget: &mut Budget,
) -> Vec<Vec<u32>> {
    let mut seeds: Vec<u32> =
        (0..graph.nodes() as u32).filter(|&vertex| wanted[vertex as usize]).collect();
    seeds.shuffle(rng);
    // Small clumps are taken last, when they can fill gaps.
    seeds.sort_by_key(|&vertex| sizes[vertex as usize]);
    let mut gain = vec![0.0_f32; graph.nodes()];
    let mut switches = Vec::new();
    for &(mut room) in ports {
        let (mut list, mut frontier) = (Vec::new(), BinaryHeap::<(u32, u32, u32)>::new());
        while seeds.pop_if(|&mut seed| !wanted[seed as usize]).is_some() {}
        loop {
            let fits = |&vertex: &u32| wanted[vertex as usize] && sizes[vertex as usize] <= room;
            let nearest =
                std::iter::from_fn(|| frontier.pop()).map(|(.., vertex)| vertex).find(fits);
            let unrelated = || {
                seeds[..seeds.partition_point(|&seed| sizes[seed as usize] <= room)]
                    .iter()
                    .rev()
                    .take(256)
                    .copied()
                    .find(fits)
            };
            let Some(vertex) = nearest.or_else(unrelated) else { break };
            wanted[vertex as usize] = false;
            room -= sizes[vertex as usize];
            list.push(vertex);
            for other in graph.around(vertex).iter().filter(|other| wanted[other.node as usize]) {
                let gain = &mut gain[other.node as usize];
                *gain += graph.edges[other.edge as usize].value / sizes[other.node as usize] as f32;
                frontier.push((gain.to_bits(), rng.random(), other.node));
            }
            budget.spend(50 + 30 * graph.around(vertex).len() as u64);
            if room == 0 {
                break;
            }
        }
        list.iter()
            .flat_map(|&vertex| graph.around(vertex))
            .for_each(|other| gain[other.node as usize] = 0.0);
        if list.is_empty() || !budget.spend(0) {
            break;
        }
        switches.push(list);
    }
    switches
}
