//! Projective planes, with points as kinds of node and lines as switches.
//!
//! Any two points share a line, so any number of nodes may sit on each point. With fewer switches
//! than lines, some lines share a switch. Their points then take fewer nodes or none, which is how
//! affine planes and planes with points and lines removed arise.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::field::{Field, prime_of};
use super::weigh::{Weighing, weigh};
use crate::model::Wiring;
use crate::search::budget::{Budget, Rng};
use crate::search::instance::Instance;

/// Work for each cable of the plane, to judge one choice of the lines that share switches.
const SHARING_WORK: u64 = 600;

/// The plane of a prime power order q. Point `x * q + y` is (x, y), and the last q + 1 are at
/// infinity. Line `m * q + c` is y = mx + c; then come the q verticals and the line at infinity.
pub fn plane(order: usize) -> Wiring {
    let field = Field::new(order).expect("the order is a prime power");
    let (q, square) = (order, order * order);
    let sloped = (0..square).map(|line| {
        let points = (0..q).map(|x| x * q + field.add(field.multiply(line / q, x), line % q));
        points.chain([square + line / q]).map(|point| point as u32).collect()
    });
    let upright =
        (0..=q).map(|x| (x * q..x * q + q).chain([square + q]).map(|point| point as u32).collect());
    Wiring::new(square + q + 1, sloped.chain(upright).collect())
}

/// The orders worth trying, likeliest first. Order q holds at most q + 1/(q + 1) nodes per port.
pub fn orders(instance: &Instance) -> Vec<usize> {
    let copies = usize::from(instance.required.everyone);
    let ratio = instance.nodes() as f64 / f64::from(instance.hardware.most_ports());
    let (nics, switches) =
        (instance.hardware.most_nics() as usize / copies, instance.switches() / copies);
    let mut orders: Vec<usize> =
        (2..nics).filter(|&q| prime_of(q).is_some() && q * q <= 2 * switches).collect();
    let excess = |q: usize| q as f64 + 1.0 / (q as f64 + 1.0) - ratio;
    let misfit = |q: usize| if excess(q) > -1e-9 { excess(q) } else { 0.5 - 3.0 * excess(q) };
    orders.sort_by(|&a, &b| misfit(a).total_cmp(&misfit(b)));
    let nearest = orders.first().map_or(0.0, |&q| misfit(q));
    orders.retain(|&q| misfit(q) < nearest + 1.5 + 0.2 * ratio);
    orders
}

/// Nodes spread over a plane so as to overload the switches least.
pub fn weighted(instance: &Instance, order: usize, rng: &mut Rng, budget: &mut Budget) -> Wiring {
    let plane = plane(order);
    let (copies, lines) = (usize::from(instance.required.everyone), plane.switches());
    let mut ports = super::ports_descending(instance);
    // For several links a pair, each line is on that many switches, and the smallest one counts.
    ports = ports.chunks_exact(copies).map(|sizes| sizes[copies - 1]).take(lines).collect();
    // A light line may have no switch at all; local search then finds its pairs other places.
    let unwired = if rng.random() {
        rng.random_range(0..=lines - ports.len()).min(rng.random_range(1..=order))
    } else {
        0
    };
    let light = rng.random_range(1..=ports[0].div_ceil(2));
    ports.resize(ports.len() + unwired, light);

    let mut switch_of = share_switches(&plane, ports.len(), unwired, rng);
    let attempt = |switch_of: &[u32], counts: Vec<u32>, rng: &mut Rng, budget: &mut Budget| {
        let rows = plane
            .memberships()
            .iter()
            .map(|row| row.iter().map(|&line| switch_of[line as usize]).collect());
        let kinds = Wiring::from_memberships(ports.len(), rows.collect());
        let work =
            if ports.len() < lines { SHARING_WORK * kinds.cables() as u64 } else { u64::MAX };
        let weighing = budget
            .within(work, |budget| weigh(&kinds, &ports, instance.nodes(), counts, rng, budget));
        (kinds, weighing)
    };
    let counts =
        if ports.len() == lines { less_some_lines(&plane, ports[0], rng) } else { vec![0; lines] };
    let (mut kinds, mut best): (Wiring, Weighing) = attempt(&switch_of, counts, rng, budget);
    while best.overload > 0 && ports.len() < lines && budget.is_left() {
        let mut changed = switch_of.clone();
        changed.swap(
            rng.random_range(0..lines),
            *crowded_lines(&switch_of, ports.len() - unwired).choose(rng).unwrap_or(&0),
        );
        let (new_kinds, weighing) = attempt(&changed, best.counts.clone(), rng, budget);
        if weighing.overload <= best.overload {
            (switch_of, kinds, best) = (changed, new_kinds, weighing);
        }
    }
    let wired = (ports.len() - unwired) as u32;
    let copied = |row: &Vec<u32>| -> Vec<u32> {
        let switches = row.iter().filter(|&&switch| switch < wired);
        switches
            .flat_map(|&switch| (0..copies as u32).map(move |copy| switch * copies as u32 + copy))
            .collect()
    };
    Wiring::from_memberships(
        wired as usize * copies,
        kinds.memberships().iter().map(copied).collect(),
    )
    .cloned(&best.counts)
}

/// A switch for each line. The lines left over, which often run through one point, double up.
fn share_switches(plane: &Wiring, switches: usize, unwired: usize, rng: &mut Rng) -> Vec<u32> {
    let mut lines: Vec<u32> = (0..plane.switches() as u32).collect();
    lines.shuffle(rng);
    let pencil = &plane.memberships()[0];
    if rng.random() {
        lines.sort_by_key(|line| pencil.contains(line));
    }
    let wired = switches - unwired;
    let hosts = rng.random_range(1..=(lines.len() - switches).clamp(1, wired));
    let mut switch_of = vec![0; lines.len()];
    for (place, &line) in lines.iter().enumerate() {
        switch_of[line as usize] =
            if place < switches { place } else { wired - 1 - place % hosts } as u32;
    }
    switch_of
}

/// The lines that share a switch or have none.
fn crowded_lines(switch_of: &[u32], wired: usize) -> Vec<usize> {
    let mut lines_on = vec![0; switch_of.len()];
    switch_of.iter().for_each(|&switch| lines_on[switch as usize] += 1);
    let is_crowded = |switch: usize| switch >= wired || lines_on[switch] > 1;
    (0..switch_of.len()).filter(|&line| is_crowded(switch_of[line] as usize)).collect()
}

/// Equal counts that overfill each line, less one on each of as many lines as it is over. Every
/// line meets those, so all then fit (Belov's construction of optimal codes).
fn less_some_lines(plane: &Wiring, ports: u32, rng: &mut Rng) -> Vec<u32> {
    let on_line = plane.members()[0].len() as u32;
    let each = ports.div_ceil(on_line);
    let mut counts = vec![each; plane.nodes()];
    for _ in ports..each * on_line {
        let tries = plane.members().sample(rng, 20);
        let fullest = tries
            .min_by_key(|line| line.iter().filter(|&&point| counts[point as usize] == 0).count());
        for &point in fullest.into_iter().flatten() {
            counts[point as usize] = counts[point as usize].saturating_sub(1);
        }
    }
    counts
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn two_points_of_a_plane_share_exactly_one_line() {
        for order in [2, 3, 4, 5, 7, 8, 9, 16, 25, 27] {
            let plane = plane(order);
            assert!(
                plane
                    .members()
                    .iter()
                    .chain(plane.memberships())
                    .all(|list| list.len() == order + 1)
            );
            let mut pairs = (0..plane.nodes() as u32).step_by(order / 4 + 1).tuple_combinations();
            assert!(pairs.all(|(a, b)| plane.shared(a, b).count() == 1), "order {order}");
        }
        assert!((2..64).all(|order| Field::new(order).is_some() == prime_of(order).is_some()));
    }
}
