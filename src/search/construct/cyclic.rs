//! Cyclic covers: wirings that look the same when nodes and switches are all turned one step.
//!
//! Nodes and switches lie on wheels whose lengths divide one order. Only the first switch of each
//! wheel is searched for, and pairs count once for each class that turning carries into itself. With
//! one wheel of each this is a difference cover. The search is tiny, so many choices of wheels are tried.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::orbits::{Wheel, Wheels, search};
use crate::model::Wiring;
use crate::search::budget::{Budget, Rng};
use crate::search::instance::Instance;

/// The most kinds of node, since all their pairs are tabled.
const MOST_KINDS: usize = 400;

pub fn cover(instance: &Instance, rng: &mut Rng, budget: &mut Budget) -> Option<Wiring> {
    let (mut fewest, mut best) = (u64::MAX, None);
    while fewest > 0 && budget.spend(300) {
        let Some((wheels, left_out)) = draw(instance, rng) else { continue };
        // Fitting in a node that was left out costs about as many pairs as a switch has ports.
        let handicap = left_out as u64 * u64::from(wheels.ports);
        if let Some((short, wiring)) = search(&wheels, fewest.saturating_sub(handicap), rng, budget)
        {
            (fewest, best) = (short + handicap, Some(wiring));
        }
    }
    best
}

/// Some wheels that nearly make up the hardware, and the nodes that they leave out.
fn draw(instance: &Instance, rng: &mut Rng) -> Option<(Wheels, usize)> {
    let (nodes, ports) = (instance.nodes(), instance.hardware.most_ports() as usize);
    let (nics, links) = (instance.hardware.nics.iter().copied().min()?, instance.required.everyone);
    let switches =
        instance.switches().min(nodes * nics as usize / ports.clamp(1, nodes) + 1).min(MOST_KINDS);
    let mut order = (3.0 * (switches as f64 / 3.0).powf(rng.random::<f64>().powf(1.3))
        + rng.random::<f64>()) as usize;
    if 2 * order > switches {
        order = switches.saturating_sub(rng.random_range(0..3));
    }
    if order < 2 {
        return None;
    }
    let lengths = switch_wheels(order, switches, ports, rng)?;
    let (wheels, left_out) = node_wheels(order, nodes, switches, ports, rng);
    let kinds: usize = wheels.iter().map(|wheel| wheel.length).sum();
    let wheels = Wheels { nodes: wheels, switches: lengths, ports: ports as u32, nics, links };
    ((1..=MOST_KINDS).contains(&kinds) && left_out <= 1 + nodes / 32).then_some((wheels, left_out))
}

/// The lengths of short wheels, longest first.
fn short_lengths(order: usize) -> impl Iterator<Item = usize> {
    (1..order).rev().filter(move |&length| order.is_multiple_of(length))
}

fn switch_wheels(order: usize, switches: usize, ports: usize, rng: &mut Rng) -> Option<Vec<usize>> {
    let mut lengths = vec![order; switches / order];
    if order <= ports && lengths.len() > 1 && rng.random_ratio(1, 4) {
        lengths.pop();
    }
    let mut rest = switches - lengths.iter().sum::<usize>();
    loop {
        // A switch on a short wheel holds whole sets of `order / length` nodes.
        let mut fitting =
            short_lengths(order).filter(|&length| length <= rest && order / length <= ports);
        let Some(length) = fitting.find(|&length| length == 1 || rng.random_ratio(3, 4)) else {
            return (rest <= 2 + switches / 16).then_some(lengths);
        };
        lengths.push(length);
        rest -= length;
    }
}

/// Wheels with one to two kinds of node for each switch, and the nodes that are left out.
fn node_wheels(
    order: usize,
    nodes: usize,
    switches: usize,
    ports: usize,
    rng: &mut Rng,
) -> (Vec<Wheel>, usize) {
    let twins = (nodes as f64 / (0.85 * switches as f64 * 2_f64.powf(rng.random()))).max(1.0);
    let twins = if rng.random_ratio(1, 3) { twins.floor() } else { twins };
    let (mut wheels, mut left) = (Vec::new(), nodes);
    let reserve = if nodes >= 3 * order && rng.random_ratio(1, 4) { order } else { 0 };
    while left >= order + reserve && wheels.len() < MOST_KINDS {
        let size = ((twins + rng.random::<f64>()) as usize)
            .min((left - reserve) / order)
            .min(ports / 2)
            .max(1);
        wheels.push(Wheel { length: order, size: size as u32 });
        left -= order * size;
    }
    while left > 0 && !rng.random_ratio(1, 8) {
        // A node on a short wheel needs `order / length` cables to join a long wheel of switches.
        let fits = |&length: &usize| length <= left && order / length <= 2 + 3 * nodes / ports / 2;
        let fitting: Vec<usize> = short_lengths(order).filter(fits).collect();
        let Some(&length) = (if rng.random() { fitting.first() } else { fitting.choose(rng) })
        else {
            break;
        };
        let size = rng.random_range(1..=(left / length).min(twins as usize + 2));
        wheels.push(Wheel { length, size: size as u32 });
        left -= length * size;
    }
    if (order / 2 + 1..order).contains(&left) && rng.random() {
        wheels.push(Wheel { length: order, size: 1 });
        left = 0;
    }
    (wheels, left)
}
