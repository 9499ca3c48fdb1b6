//! The links across the few dozen worst splits, kept up to date as cables move.
//!
//! Each lane holds one choice of sides, as in `score::bisection`, with its cheapest halves found
//! anew after every change from a running count of leans. All lanes are updated together, in
//! vector instructions. A soft minimum over them guides a search better than the minimum does.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::RngExt;
use rustc_hash::FxHashSet;

use crate::model::{Twins, Wiring};
use crate::score::bisection::Tally;
use crate::search::budget::{Budget, Rng};
use crate::search::instance::Instance;

const LANES: usize = 64;
/// Random choices of sides from which new bad splits are sought.
const FRESH_STARTS: usize = 4;

type Lanes = [i16; LANES];
/// Bit s is set if switch s counts its nodes in the first half.
pub type Sides = u128;

pub struct Cuts {
    pub sides: Vec<Sides>,
    /// By switch: 1 or -1.
    signs: Vec<Lanes>,
    /// By vertex.
    leans: Vec<Lanes>,
    /// For each lean from `-reach` up: half the nodes, less those with at most that lean.
    missing: Vec<Lanes>,
    base: Lanes,
    reach: i16,
    /// exp(-excess / softness), for each excess over the minimum.
    shades: [f32; 32],
    softness: f32,
}

impl Cuts {
    /// Whether the counts fit the lanes.
    pub fn can_follow(instance: &Instance) -> bool {
        let nodes: u32 = instance.sizes.iter().sum();
        instance.switches() <= Sides::BITS as usize
            && nodes * instance.hardware.most_nics() < 1 << 14
    }

    /// Follows the worst splits of `wiring` that can be found from the `known` ones.
    pub fn new(
        instance: &Instance,
        wiring: &Wiring,
        known: &[Sides],
        softness: f32,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Self {
        let sides = worst_sides(instance, wiring, known, rng, budget);
        let sign = |switch: usize| {
            std::array::from_fn(
                |lane| if sides[lane % sides.len()] >> switch & 1 == 1 { 1 } else { -1 },
            )
        };
        let reach = (instance.hardware.most_nics() as usize).min(wiring.switches()) as i16;
        let nodes = instance.sizes.iter().sum::<u32>() as i16;
        let mut cuts = Self {
            signs: (0..wiring.switches()).map(sign).collect(),
            leans: vec![[0; LANES]; wiring.nodes()],
            missing: (-reach..reach)
                .map(|lean| [nodes / 2 - if lean >= 0 { nodes } else { 0 }; LANES])
                .collect(),
            base: [-reach * (nodes / 2); LANES],
            reach,
            shades: std::array::from_fn(|excess| {
                if excess < 31 { (-(excess as f32) / softness).exp() } else { 0.0 }
            }),
            softness,
            sides,
        };
        for (node, own) in (0..).zip(wiring.memberships()) {
            cuts.replug(node, instance.sizes[node as usize], &[], own);
        }
        cuts
    }

    /// The work of one call of `replug`.
    pub fn work(&self) -> u64 {
        30 + 6 * self.missing.len() as u64
    }

    pub fn replug(&mut self, node: u32, size: u32, from: &[u32], to: &[u32]) {
        let (old, size) = (self.leans[node as usize], size as i16);
        let (mut new, mut base) = (old, self.base);
        for (switches, way) in [(from, -1), (to, 1)] {
            for &switch in switches {
                let signs = &self.signs[switch as usize];
                for lane in 0..LANES {
                    new[lane] += way * signs[lane];
                    base[lane] += if signs[lane] < 0 { way * size } else { 0 };
                }
            }
        }
        for (lean, missing) in (-self.reach..).zip(&mut self.missing) {
            for lane in 0..LANES {
                missing[lane] += (if old[lane] <= lean { size } else { 0 })
                    - (if new[lane] <= lean { size } else { 0 });
            }
        }
        (self.leans[node as usize], self.base) = (new, base);
    }

    fn links(&self) -> Lanes {
        let mut links = self.base;
        for missing in &self.missing {
            (0..LANES).for_each(|lane| links[lane] += missing[lane].max(0));
        }
        links
    }

    /// The fewest links in any lane, and the soft minimum.
    pub fn worst(&self) -> (i16, f32) {
        let links = self.links();
        let least = links.iter().copied().min().unwrap_or(0);
        let mut sums = [0.0; 4];
        for (lane, &links) in links.iter().enumerate() {
            sums[lane % 4] += self.shades[(links - least).min(31) as usize & 31];
        }
        (least, f32::from(least) - self.softness * sums.iter().sum::<f32>().ln())
    }
}

/// Best-first search over the choices of sides, flipping one switch at a time.
fn worst_sides(
    instance: &Instance,
    wiring: &Wiring,
    known: &[Sides],
    rng: &mut Rng,
    budget: &mut Budget,
) -> Vec<Sides> {
    let kind_of = (0..)
        .zip(&instance.sizes)
        .flat_map(|(kind, &size)| std::iter::repeat_n(kind, size as usize));
    let twins =
        Twins { kinds: wiring.clone(), sizes: instance.sizes.clone(), kind_of: kind_of.collect() };
    let (mut tally, switches) = (Tally::new(&twins), wiring.switches());
    let mask = Sides::MAX >> (Sides::BITS as usize - switches);
    // Mirror images are the same split.
    let normal = |sides: Sides| mask & if sides & 1 == 1 { sides } else { !sides };
    let mut links = |sides: Sides| {
        (0..switches)
            .for_each(|switch| tally.set(switch, if sides >> switch & 1 == 1 { 1 } else { -1 }));
        budget.spend(40 + 2 * switches as u64 + 6 * (wiring.cables() / switches) as u64);
        tally.links()
    };
    let mut starts = known.to_vec();
    for _ in 0..FRESH_STARTS {
        let mut sides: Sides = rng.random();
        let mut least = links(sides);
        for switch in (0..switches).cycle().take(3 * switches) {
            let flipped = links(sides ^ 1 << switch);
            if flipped <= least {
                (least, sides) = (flipped, sides ^ 1 << switch);
            }
        }
        starts.push(sides);
    }
    let (mut seen, mut queue, mut expanded) = (FxHashSet::default(), BinaryHeap::new(), Vec::new());
    let mut next = starts;
    while expanded.len() < LANES + LANES / 4 {
        for sides in next.into_iter().filter(|&sides| seen.insert(normal(sides))) {
            queue.push(Reverse((links(sides), rng.random::<u8>(), sides)));
        }
        let Some(Reverse((links, _, sides))) = queue.pop() else { break };
        expanded.push((links, sides));
        next = (0..switches).map(|switch| sides ^ 1 << switch).collect();
    }
    expanded.sort_by_key(|&(links, _)| links);
    expanded.into_iter().map(|(_, sides)| sides).take(LANES).collect()
}
