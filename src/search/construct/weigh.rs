//! Chooses how many twins of each kind to have, so that no switch is overloaded.
//!
//! This is an integer packing problem, solved by moving one node at a time between kinds. A switch
//! that stays overloaded has its price raised, as pairs do in `repair`.

use rand::{Rng as _, RngExt};

use crate::model::Wiring;
use crate::search::budget::{Budget, Rng};

#[derive(Debug, Clone)]
pub struct Weighing {
    pub counts: Vec<u32>,
    /// Cables for which there is no port.
    pub overload: u32,
}

/// Spreads `nodes` over `kinds`, starting from `counts`, which may add up to any number.
pub fn weigh(
    kinds: &Wiring,
    ports: &[u32],
    nodes: usize,
    counts: Vec<u32>,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Weighing {
    let mut scale = Scale::new(kinds, ports, counts, nodes);
    let mut total: usize = scale.counts.iter().map(|&count| count as usize).sum();
    budget.spend(20 * kinds.cables() as u64 + scale.step_work() * total.abs_diff(nodes) as u64);
    while total != nodes {
        if total < nodes {
            scale.change(scale.cheapest_to_add(usize::MAX, rng), 1);
        } else {
            scale.change(
                scale.dearest_to_keep(0..kinds.nodes() as u32, usize::MAX, rng).unwrap_or(0),
                -1,
            );
        }
        total = if total < nodes { total + 1 } else { total - 1 };
    }
    let mut best = Weighing { counts: scale.counts.clone(), overload: scale.overload };
    let mut added = usize::MAX;
    while best.overload > 0 && budget.spend(3 * scale.step_work()) {
        let switch = scale.some_overloaded(rng);
        let Some(removed) =
            scale.dearest_to_keep(kinds.members()[switch].iter().copied(), added, rng)
        else {
            added = usize::MAX;
            continue;
        };
        let relief = scale.relief(removed);
        scale.change(removed, -1);
        added = scale.cheapest_to_add(removed, rng);
        let rise = scale.cost[added] - relief;
        if rise > 0 {
            added = removed;
        }
        scale.change(added, 1);
        if rise >= 0 {
            scale.raise(switch);
        }
        if scale.overload < best.overload {
            best = Weighing { counts: scale.counts.clone(), overload: scale.overload };
        }
    }
    best
}

struct Scale<'a> {
    kinds: &'a Wiring,
    counts: Vec<u32>,
    /// Free ports, negative for an overloaded switch.
    room: Vec<i32>,
    price: Vec<i32>,
    /// For each kind, the prices of its full switches: what one more node there would cost.
    cost: Vec<i32>,
    overload: u32,
    raises: usize,
}

impl<'a> Scale<'a> {
    fn new(kinds: &'a Wiring, ports: &[u32], mut counts: Vec<u32>, nodes: usize) -> Self {
        // Adding nodes one at a time would be slow where there are many for each kind.
        let missing = nodes.saturating_sub(counts.iter().map(|&count| count as usize).sum());
        let each = if missing > 1000 { missing / counts.len() } else { 0 };
        counts.iter_mut().for_each(|count| *count += each as u32);
        let load = |members: &Vec<u32>| {
            members.iter().map(|&kind| counts[kind as usize] as i32).sum::<i32>()
        };
        let room: Vec<i32> = kinds
            .members()
            .iter()
            .zip(ports)
            .map(|(members, &ports)| ports as i32 - load(members))
            .collect();
        let overload = room.iter().map(|&room| room.min(0).unsigned_abs()).sum();
        let mut scale = Self {
            kinds,
            counts,
            price: vec![1; room.len()],
            room,
            cost: vec![0; kinds.nodes()],
            overload,
            raises: 0,
        };
        (0..ports.len())
            .for_each(|switch| scale.charge(switch, i32::from(scale.room[switch] <= 0)));
        scale
    }

    fn step_work(&self) -> u64 {
        20 + 3 * self.kinds.nodes() as u64
    }

    fn charge(&mut self, switch: usize, amount: i32) {
        self.kinds.members()[switch].iter().for_each(|&kind| self.cost[kind as usize] += amount);
    }

    fn change(&mut self, kind: usize, by: i32) {
        self.counts[kind] = self.counts[kind].wrapping_add_signed(by);
        for &switch in &self.kinds.memberships()[kind] {
            let (switch, before) = (switch as usize, self.room[switch as usize]);
            self.room[switch] -= by;
            match before.max(before - by) {
                1 => self.charge(switch, by * self.price[switch]),
                ..=0 => self.overload = self.overload.wrapping_add_signed(by),
                _ => {}
            }
        }
    }

    fn raise(&mut self, switch: usize) {
        self.reprice(switch, self.price[switch] + 1);
        self.raises += 1;
        if self.raises.is_multiple_of(4 * self.price.len()) {
            (0..self.price.len())
                .for_each(|switch| self.reprice(switch, (self.price[switch] + 1) / 2));
        }
    }

    fn reprice(&mut self, switch: usize, price: i32) {
        let change = price - std::mem::replace(&mut self.price[switch], price);
        if self.room[switch] <= 0 {
            self.charge(switch, change);
        }
    }

    fn relief(&self, kind: usize) -> i32 {
        let switches = self.kinds.memberships()[kind].iter().map(|&switch| switch as usize);
        switches.map(|switch| if self.room[switch] < 0 { self.price[switch] } else { 0 }).sum()
    }

    fn some_overloaded(&self, rng: &mut Rng) -> usize {
        let first = rng.random_range(0..self.room.len());
        (first..self.room.len()).chain(0..first).find(|&switch| self.room[switch] < 0).unwrap_or(0)
    }

    fn cheapest_to_add(&self, barred: usize, rng: &mut Rng) -> usize {
        let noise = rng.next_u32();
        let key = |kind: usize| i64::from(self.cost[kind]) << 32 | i64::from(shuffled(kind, noise));
        (0..self.cost.len())
            .filter(|&kind| kind != barred)
            .min_by_key(|&kind| key(kind))
            .unwrap_or(0)
    }

    fn dearest_to_keep(
        &self,
        among: impl Iterator<Item = u32>,
        barred: usize,
        rng: &mut Rng,
    ) -> Option<usize> {
        let noise = rng.next_u32();
        let present =
            among.map(|kind| kind as usize).filter(|&kind| self.counts[kind] > 0 && kind != barred);
        present.max_by_key(|&kind| (self.relief(kind), shuffled(kind, noise)))
    }
}

fn shuffled(kind: usize, noise: u32) -> u32 {
    (kind as u32 ^ noise).wrapping_mul(0x9E37_79B1)
}
