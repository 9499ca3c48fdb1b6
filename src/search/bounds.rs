//! Proofs that some hardware cannot cover a demand. docs/algorithm.md gives their sources.

use std::cmp::Reverse;

use petgraph::unionfind::UnionFind;

use crate::model::{Demand, Hardware};
use crate::words::{count, number};

/// The most nodes per port, as a fraction, for which 1, 2, ... 13 switches can cover all pairs
/// (Mills, 1979; Todorov, 1985).
const NODES_PER_PORT: [(u64, u64); 13] = [
    (1, 1),
    (1, 1),
    (3, 2),
    (5, 3),
    (9, 5),
    (2, 1),
    (7, 3),
    (12, 5),
    (5, 2),
    (8, 3),
    (14, 5),
    (3, 1),
    (13, 4),
];

/// Why `hardware` cannot cover `demand`, if that can be proved.
pub fn refute(hardware: &Hardware, demand: &Demand) -> Option<String> {
    if demand.is_empty() {
        return None;
    }
    by_counting(hardware, demand).or_else(|| by_twins(hardware, demand)).or_else(|| {
        let all = AllPairs {
            nodes: hardware.nodes() as u64,
            nics: u64::from(hardware.most_nics()).min(hardware.switches() as u64),
            ports: u64::from(hardware.most_ports()),
            switches: hardware.switches() as u64,
            links: u64::from(demand.everyone()),
        };
        (all.links > 0 && all.nodes > all.ports).then(|| all.refute())?
    })
}

/// Each node needs enough cables to reach its partners, and all those cables need ports. For all
/// pairs on equal switches this is Schönheim's bound.
fn by_counting(hardware: &Hardware, demand: &Demand) -> Option<String> {
    let (nodes, everyone) = (hardware.nodes() as u64, u64::from(demand.everyone()));
    let mut wanted = vec![(everyone * (nodes - 1), everyone); hardware.nodes()];
    for pair in demand.listed() {
        for node in [pair.a, pair.b] {
            let (links, most) = &mut wanted[node as usize];
            *links += u64::from(pair.links) - everyone;
            *most = u64::from(pair.links).max(*most);
        }
    }
    let mut ports: Vec<u64> =
        hardware.ports.iter().map(|&ports| u64::from(ports).min(nodes)).collect();
    ports.sort_unstable_by_key(|&ports| Reverse(ports));
    // What 0, 1, 2, ... cables reach on the largest switches.
    let mut reach = vec![0];
    for size in ports.iter().take(hardware.most_nics() as usize) {
        reach.push(reach[reach.len() - 1] + size.saturating_sub(1));
    }
    let mut cables = 0;
    for (node, (&(links, most), &nics)) in wanted.iter().zip(&hardware.nics).enumerate() {
        let usable = (nics as usize).min(reach.len() - 1);
        let who = || {
            let which = if demand.is_plain() {
                "a node".to_owned()
            } else {
                format!("node {node} (counting from 0)")
            };
            format!(
                "{which}, on {} of at most {},",
                count(usable, "switch"),
                count(hardware.most_ports(), "port")
            )
        };
        if most > usable as u64 {
            return Some(format!(
                "{} cannot share {} with another node",
                who(),
                count(most, "switch")
            ));
        }
        if links > reach[usable] {
            let (has, needs) = (count(reach[usable], "link"), number(links));
            return Some(format!("{} has at most {has} to other nodes, but needs {needs}", who()));
        }
        cables += (reach.partition_point(|&reached| reached < links) as u64).max(most);
    }
    let all_ports: u64 = ports.iter().sum();
    (cables > all_ports).then(|| {
        let (cables, switches) = (count(cables, "cable"), count(ports.len(), "switch"));
        format!(
            "the nodes need {cables} to reach their partners, but at most {} fit on {switches}",
            number(all_ports)
        )
    })
}

/// Two nodes that share as many switches as they have NICs are on just the same ones.
fn by_twins(hardware: &Hardware, demand: &Demand) -> Option<String> {
    let mut twins = UnionFind::new(demand.nodes());
    let is_spent = |node: u32, links: u8| hardware.nics[node as usize] <= u32::from(links);
    for pair in demand
        .listed()
        .iter()
        .filter(|pair| is_spent(pair.a, pair.links) && is_spent(pair.b, pair.links))
    {
        twins.union(pair.a, pair.b);
    }
    let mut sizes = vec![0; demand.nodes()];
    twins.into_labeling().into_iter().for_each(|kind: u32| sizes[kind as usize] += 1);
    let most = sizes.into_iter().max().filter(|&most| most > hardware.most_ports().max(1))?;
    let (nodes, ports) = (count(most, "node"), count(hardware.most_ports(), "port"));
    Some(format!(
        "{nodes} need all their NICs for each other, and so must be on one switch of at most {ports}"
    ))
}

/// A demand for all pairs, with every part as good as the best one. There are more nodes than ports.
struct AllPairs {
    nodes: u64,
    nics: u64,
    ports: u64,
    switches: u64,
    links: u64,
}

impl AllPairs {
    fn refute(&self) -> Option<String> {
        let Self { nodes, nics, ports, switches, .. } = *self;
        let most = self.most_nodes_for_nics();
        if nodes > most {
            let (nics, most) = (count(nics, "NIC"), count(most, "node"));
            return Some(format!(
                "with {nics} each and {ports}-port switches, at most {most} can all share switches (Füredi's bound)"
            ));
        }
        let (least, source) = self.fewest_switches();
        (switches < least).then(|| {
            let (nodes, least) = (count(nodes, "node"), count(least, "switch"));
            format!("all pairs of {nodes} need at least {least} of {ports} ports ({source})")
        })
    }

    /// Füredi: past `ports × (nics − 1)` nodes, the kinds of node form a projective plane of order
    /// q = nics − 1. Its fullest line then has a point with at least a (q + 1)th of that line's
    /// nodes, and the q + 1 lines through the point hold all nodes.
    fn most_nodes_for_nics(&self) -> u64 {
        let (order, ports) = (self.nics.saturating_sub(1), self.ports);
        let on_plane =
            (1..=ports).map(|fullest| (order + 1) * fullest - order * fullest.div_ceil(order + 1));
        let on_plane = if may_have_plane(order) { on_plane.max().unwrap_or(0) } else { 0 };
        on_plane.max(ports * order)
    }

    fn fewest_switches(&self) -> (u64, &'static str) {
        let Self { nodes, nics, ports, links, .. } = *self;
        let too_few =
            NODES_PER_PORT.iter().take_while(|&&(top, bottom)| nodes * bottom > ports * top);
        let mut bounds = vec![(too_few.count() as u64 + 1, "Mills and Todorov")];
        if nodes > ports * (nics - 1) {
            bounds.push((nics * (nics - 1) + 1, "Füredi's bound"));
        }
        // Horsley: nodes with the fewest possible cables have independent rows in the incidence
        // matrix if they have little to spare, so there are no more of them than switches.
        let cables = (links * (nodes - 1)).div_ceil(ports - 1);
        if cables * (ports - 1) - links * (nodes - 1) + links < cables {
            bounds.push(((nodes * (cables + 1)).div_ceil(ports + 1), "Horsley's bound"));
        }
        bounds.into_iter().max().unwrap_or_default()
    }
}

/// False for the orders excluded by Bruck and Ryser, and for 10 (Lam, Thiel and Swiercz).
fn may_have_plane(order: u64) -> bool {
    let is_two_squares =
        (0..=order.isqrt()).any(|a| (order - a * a).isqrt().pow(2) == order - a * a);
    order != 10 && (matches!(order % 4, 0 | 3) || is_two_squares)
}
