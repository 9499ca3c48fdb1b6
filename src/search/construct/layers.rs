//! A start for sparse demands, built one NIC at a time.
//!
//! Each layer parts the nodes among new switches so as to cover the most of what is still short.
//! Nodes are first merged into aligned clumps, and each switch is then grown from clumps greedily.

use std::collections::BinaryHeap;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::matching::clumps;
use crate::model::Wiring;
use crate::search::budget::{Budget, Rng, knob};
use crate::search::graph::{Edge, Graph};
use crate::search::instance::Instance;

/// `coarse` asks for the largest clumps that fill a switch; otherwise their size is drawn.
pub fn layered(instance: &Instance, coarse: bool, rng: &mut Rng, budget: &mut Budget) -> Wiring {
    let (nodes, ports) = (instance.nodes(), super::ports_descending(instance));
    let mut short: Vec<Edge> = instance.required.edges.clone();
    let mut members: Vec<Vec<u32>> = Vec::new();
    let mut free_nics = instance.hardware.nics.clone();
    let depth = rng.random::<f64>();
    while members.len() < ports.len() && budget.is_left() {
        short.retain(|edge| {
            edge.links > 0 && free_nics[edge.a as usize] > 0 && free_nics[edge.b as usize] > 0
        });
        let size = ports[members.len()];
        let levels = if coarse {
            clump_levels(size)
        } else {
            (depth * f64::from(size.max(1).ilog2() + 1)) as u32
        };
        let graph = Graph::sparse(nodes, short);
        let layer = layer(&graph, &ports[members.len()..], levels, rng, budget);
        short = graph.edges;

        let mut switch_of = vec![usize::MAX; nodes];
        for (switch, list) in layer.iter().enumerate() {
            for &node in list {
                switch_of[node as usize] = switch;
                free_nics[node as usize] -= 1;
            }
        }
        let is_met = |edge: &&mut Edge| {
            switch_of[edge.a as usize] == switch_of[edge.b as usize]
                && switch_of[edge.a as usize] != usize::MAX
        };
        let met = short.iter_mut().filter(is_met).map(|edge| edge.links -= 1).count();
        budget.spend(30 * short.len() as u64);
        if knob("V", 0.0) > 2.0 {
            eprintln!(
                "    layer: {} switches, levels {levels}, {} of {}",
                layer.len(),
                met,
                short.len()
            );
        }
        if met == 0 {
            break;
        }
        members.extend(layer);
    }
    Wiring::new(nodes, members)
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
) -> Vec<Vec<u32>> {
    let (clumps, coarse) = clumps(graph, levels, rng, budget);
    // A node with nothing short has no edge, so it is a clump by itself and needs no port.
    let wanted = clumps.iter().map(|nodes| !graph.around(nodes[0]).is_empty()).collect();
    let switches = grow(&coarse, &clumps.sizes(), wanted, ports, rng, budget);
    switches
        .iter()
        .map(|list| list.iter().flat_map(|&clump| clumps.members(clump)).copied().collect())
        .collect()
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
        if list.is_empty() {
            break;
        }
        switches.push(list);
    }
    switches
}
