//! A lower bound on the worst bisection from the load that shortest paths put on each cable.
//!
//! Let some nodes each send a unit to every other, spread evenly over the shortest paths. Whatever
//! the split, each unit that crosses it runs over a cable on the smaller side of some switch. So there
//! are at least as many such cables as it takes of the busiest to carry all those units.

use rayon::prelude::*;

use super::Effort;
use crate::model::Wiring;

/// Work for each cable and sender.
const WORK: u64 = 12;
/// The senders are summed in this many parts, whatever the number of threads.
const PARTS: usize = 4;

pub fn bound(wiring: &Wiring, effort: Effort) -> u64 {
    let (nodes, cables) = (wiring.nodes(), wiring.cables());
    let senders = ((effort.work / (WORK * cables.max(1) as u64)) as usize).min(nodes);
    let part = |part: usize| {
        let mut paths = Paths::new(wiring);
        let own = (part..senders).step_by(PARTS).take_while(|_| !effort.is_late());
        // Of the nodes reached, all but those in the sender's own half are across the split.
        let crossing: usize = own
            .map(|index| paths.send(index * nodes / senders).saturating_sub(nodes.div_ceil(2)))
            .sum();
        (crossing, paths.loads)
    };
    let parts: Vec<(usize, Vec<f64>)> = (0..PARTS.min(senders)).into_par_iter().map(part).collect();
    let mut loads: Vec<f64> =
        (0..cables).map(|cable| parts.iter().map(|part| part.1[cable]).sum()).collect();
    loads.sort_unstable_by(|a, b| b.total_cmp(a));
    // The margin is far above any rounding error.
    let mut left = parts.iter().map(|part| part.0).sum::<usize>() as f64 * (1.0 - 1e-7);
    let is_needed = |load: &&f64| {
        let is_needed = left > 0.0;
        left -= **load;
        is_needed
    };
    loads.iter().take_while(is_needed).count() as u64
}

/// The wiring as one graph, with the switches numbered after the nodes.
struct Paths {
    nodes: usize,
    /// For each vertex, the far end and the number of each of its cables.
    around: Vec<Vec<(u32, u32)>>,
    loads: Vec<f64>,
}

impl Paths {
    fn new(wiring: &Wiring) -> Self {
        let nodes = wiring.nodes();
        let mut around = vec![Vec::new(); nodes + wiring.switches()];
        let ends = (nodes..)
            .zip(wiring.members())
            .flat_map(|(switch, members)| members.iter().map(move |&node| (node, switch)));
        for (cable, (node, switch)) in (0..).zip(ends) {
            around[node as usize].push((switch as u32, cable));
            around[switch].push((node, cable));
        }
        Self { nodes, around, loads: vec![0.0; wiring.cables()] }
    }

    /// Adds the loads from one sender, and returns how many nodes it reaches, itself included.
    fn send(&mut self, sender: usize) -> usize {
        // For each vertex: its depth, its cables toward the sender, and the units that pass it.
        let mut state = vec![(u32::MAX, 0_u32, 0.0_f64); self.around.len()];
        let (mut order, mut next) = (vec![sender], 0);
        state[sender].0 = 0;
        while let Some(&vertex) = order.get(next) {
            let depth = state[vertex].0 + 1;
            for &(far, _) in &self.around[vertex] {
                let far_state = &mut state[far as usize];
                if far_state.0 == u32::MAX {
                    far_state.0 = depth;
                    order.push(far as usize);
                }
                far_state.1 += u32::from(far_state.0 == depth);
            }
            next += 1;
        }
        for &vertex in order[1..].iter().rev() {
            let (depth, ways, passing) = state[vertex];
            let share = (passing + f64::from(vertex < self.nodes)) / f64::from(ways);
            for &(near, cable) in &self.around[vertex] {
                if state[near as usize].0 + 1 == depth {
                    state[near as usize].2 += share;
                    self.loads[cable as usize] += share;
                }
            }
        }
        order.iter().filter(|&&vertex| vertex < self.nodes).count()
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::score::bisection::links_across;

    #[test]
    fn no_split_is_below_the_bound() {
        let (mut rng, mut sums) = (Xoshiro256PlusPlus::seed_from_u64(7), (0, 0));
        for _ in 0..400 {
            let (nodes, switches) = (rng.random_range(1..12), rng.random_range(1..12));
            let rows = (0..nodes).map(|_| {
                (0..rng.random_range(0..5)).map(|_| rng.random_range(0..switches)).collect()
            });
            let wiring = Wiring::from_memberships(switches as usize, rows.collect());
            let halves = (0..nodes).combinations(nodes as usize / 2);
            let worst = halves.map(|half| links_across(&wiring, &half)).min().unwrap();
            let proved = bound(&wiring, Effort { work: rng.random_range(0..6000), deadline: None });
            assert!(proved <= worst, "{wiring:?}");
            sums = (sums.0 + proved, sums.1 + worst);
        }
        assert!(3 * sums.0 > sums.1, "{sums:?}");
    }
}
