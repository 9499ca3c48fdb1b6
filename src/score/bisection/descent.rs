//! Finds a bad split by local search from many starts. It proves nothing.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Effort, Tally};
use crate::model::Twins;

const STARTS_PER_SWITCH: usize = 2;

/// The sides of the worst split found.
pub fn worst_sides(twins: &Twins, effort: Effort) -> Vec<i8> {
    let (nodes, switches) = (twins.kind_of.len(), twins.kinds.switches());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut tally = Tally::new(twins);
    let (mut best, mut work) = ((u64::MAX, Vec::new()), 0);
    let bits = nodes.next_power_of_two().trailing_zeros() as usize;
    for start in 0..=2 * bits + STARTS_PER_SWITCH * switches {
        // Designs for grids often part along an axis, which the node numbers give away.
        let split: Vec<bool> = match start {
            0 => (0..nodes).map(|node| node < nodes / 2).collect(),
            _ if start % 4 == 1 => between_poles(twins, rng.random_range(0..twins.sizes.len())),
            _ if start % 4 == 3 => smoothed(twins, &mut rng, &mut work),
            _ if start / 2 <= bits => {
                (0..nodes).map(|node| node >> (bits - start / 2) & 1 == 0).collect()
            }
            _ => (0..nodes).map(|_| rng.random()).collect(),
        };
        tally.follow(&split);
        let links = descend(&mut tally, twins, &mut work);
        if links < best.0 {
            best = (links, tally.sides().to_vec());
        }
        if work > effort.work / 2 || effort.is_late() {
            break;
        }
    }
    best.1
}

/// The nodes that are nearer to `first` than to the kind farthest from it.
fn between_poles(twins: &Twins, first: usize) -> Vec<bool> {
    let kinds = &twins.kinds;
    let hops_from = |pole: usize| {
        let (mut hops, mut is_seen) =
            (vec![u32::MAX; kinds.nodes()], vec![false; kinds.switches()]);
        let (mut order, mut next) = (vec![pole], 0);
        hops[pole] = 0;
        while let Some(&kind) = order.get(next) {
            let own = kinds.memberships()[kind]
                .iter()
                .filter(|&&switch| !std::mem::replace(&mut is_seen[switch as usize], true));
            for &other in own.flat_map(|&switch| &kinds.members()[switch as usize]) {
                if hops[other as usize] == u32::MAX {
                    hops[other as usize] = hops[kind] + 1;
                    order.push(other as usize);
                }
            }
            next += 1;
        }
        (hops, order[order.len() - 1])
    };
    let (near, opposite) = hops_from(first);
    let (far, _) = hops_from(opposite);
    twins.kind_of.iter().map(|&kind| near[kind as usize] < far[kind as usize]).collect()
}

/// Random values averaged over switches again and again tend to the spectral bisection.
fn smoothed(twins: &Twins, rng: &mut Xoshiro256PlusPlus, work: &mut u64) -> Vec<bool> {
    let kinds = &twins.kinds;
    let mut values: Vec<f32> = (0..kinds.nodes()).map(|_| rng.random()).collect();
    let means = |lists: &[Vec<u32>], values: &[f32]| -> Vec<f32> {
        let sum = |list: &[u32]| list.iter().map(|&item| values[item as usize]).sum::<f32>();
        lists.iter().map(|list| sum(list) / list.len().max(1) as f32).collect()
    };
    for _ in 0..rng.random_range(1..=kinds.switches().isqrt().clamp(1, 64)) {
        values = means(kinds.memberships(), &means(kinds.members(), &values));
        let centre = values.iter().sum::<f32>() / values.len() as f32;
        let spread =
            values.iter().map(|value| (value - centre).abs()).fold(f32::MIN_POSITIVE, f32::max);
        values.iter_mut().for_each(|value| *value = (*value - centre) / spread);
        *work += 3 * kinds.cables() as u64;
    }
    twins.kind_of.iter().map(|&kind| values[kind as usize] < 0.0).collect()
}

/// Flips single switches while that does no harm, until a whole pass gains nothing.
fn descend(tally: &mut Tally, twins: &Twins, work: &mut u64) -> u64 {
    let mut links = u64::MAX;
    loop {
        let before = links;
        tally.follow(&tally.split());
        links = tally.links();
        for switch in 0..twins.kinds.switches() {
            let side = tally.sides()[switch];
            tally.set(switch, -side);
            match tally.links() {
                flipped if flipped <= links => links = flipped,
                _ => tally.set(switch, side),
            }
        }
        *work += (8 * twins.kinds.cables() + 4 * twins.kind_of.len()) as u64;
        if links >= before {
            return links;
        }
    }
}
