//! Crossover that inherits whole switches, whatever their numbers.
//!
//! Each of the father's switches is paired with the mother's that is most like it. The child is the
//! mother, with a few of her switches replaced by those of his that best cover what she leaves short.
//! Where all nodes are interchangeable, his are first renamed after hers that are wired most alike.

use std::cmp::Reverse;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::model::Wiring;
use crate::search::budget::{Budget, Rng};
use crate::search::instance::Instance;

/// Rounds of matching switches, then nodes.
const ALIGNMENTS: usize = 4;
/// Of a demand for all pairs, only those among so many nodes are looked at.
const SAMPLED_NODES: usize = 128;

pub fn cross(
    instance: &Instance,
    [mother, father]: [&Wiring; 2],
    rng: &mut Rng,
    budget: &mut Budget,
) -> Wiring {
    let father = aligned(instance, father, mother, rng, budget);
    let gains = gains(instance, mother, &father, rng, budget);
    let mut order: Vec<usize> = (0..mother.switches()).collect();
    order.sort_by_cached_key(|&switch| {
        Reverse((u64::from(gains[switch]) + 1) * rng.random_range(500..1000))
    });
    let mut members = mother.members().to_vec();
    for switch in order.into_iter().take(rng.random_range(1..=3 + members.len() / 64)) {
        members[switch].clone_from(&father.members()[switch]);
    }
    Wiring::new(mother.nodes(), members)
}

/// `father`, renumbered to be as like `mother` as can be found.
pub fn aligned(
    instance: &Instance,
    father: &Wiring,
    mother: &Wiring,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Wiring {
    let mut father = with_switches_matched(father, mother, rng, budget);
    if instance.required.edges.is_empty() && instance.preferred.edges.is_empty() {
        for _ in 0..ALIGNMENTS {
            let rows = matched(father.memberships(), mother.members(), mother.nodes(), rng, budget);
            father = with_switches_matched(
                &Wiring::from_memberships(mother.switches(), rows),
                mother,
                rng,
                budget,
            );
        }
    }
    father
}

fn with_switches_matched(
    father: &Wiring,
    mother: &Wiring,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Wiring {
    Wiring::new(
        father.nodes(),
        matched(father.members(), mother.memberships(), mother.switches(), rng, budget),
    )
}

/// Reorders `sets` so that each takes the place, of `places`, with which it has most in common.
/// `places_of` lists the places that hold each element.
fn matched(
    sets: &[Vec<u32>],
    places_of: &[Vec<u32>],
    places: usize,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Vec<Vec<u32>> {
    let (mut overlap, mut candidates) = (vec![0_u32; places], Vec::new());
    for (index, set) in sets.iter().enumerate() {
        let touched = || set.iter().flat_map(|&element| &places_of[element as usize]);
        touched().for_each(|&place| overlap[place as usize] += 1);
        let most = touched().map(|&place| overlap[place as usize]).max().unwrap_or(0);
        for &place in touched() {
            let common = std::mem::take(&mut overlap[place as usize]);
            if 2 * common > most {
                candidates.push((Reverse(common), rng.random::<u32>(), index, place as usize));
            }
        }
        budget.spend(100 + 6 * touched().count() as u64);
    }
    candidates.sort_unstable();
    budget.spend(40 * candidates.len() as u64);
    let mut unplaced: Vec<Option<&Vec<u32>>> = sets.iter().map(Some).collect();
    let mut placed = vec![None; places];
    for (_, _, index, place) in candidates {
        if placed[place].is_none() {
            placed[place] = unplaced[index].take();
        }
    }
    let mut rest = unplaced.into_iter().flatten();
    placed.into_iter().map(|set| set.or_else(|| rest.next()).cloned().unwrap_or_default()).collect()
}

/// For each of the father's switches, the pairs on it that the mother leaves short.
fn gains(
    instance: &Instance,
    mother: &Wiring,
    father: &Wiring,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Vec<u32> {
    let mut gains = vec![0; father.switches()];
    let mut weigh = |a: u32, b: u32, links: u8| {
        if mother.shared(a, b).count() < usize::from(links) {
            father.shared(a, b).for_each(|switch| gains[switch as usize] += 1);
        }
        budget.spend(30);
    };
    let nodes: Vec<u32> = (0..instance.nodes() as u32).collect();
    for graph in [&instance.required, &instance.preferred] {
        graph.edges.iter().for_each(|edge| weigh(edge.a, edge.b, edge.links));
        let sample = nodes.sample(rng, if graph.everyone > 0 { SAMPLED_NODES } else { 0 });
        sample
            .collect_vec()
            .into_iter()
            .tuple_combinations()
            .for_each(|(&a, &b)| weigh(a, b, graph.everyone));
    }
    gains
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::model::{Hardware, Needs};

    #[test]
    fn a_child_takes_the_switch_that_its_mother_lacks_whatever_its_number() {
        let needs =
            Needs::new(&["lines:3x3".parse().unwrap()], &[], 9, &Default::default()).unwrap();
        let instance = Instance::new(Hardware::uniform(9, 2, 6, 3), &needs);
        let lines =
            [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8]].map(Vec::from);
        let father = Wiring::new(9, lines.iter().rev().cloned().collect());
        let mut damaged = lines.to_vec();
        damaged[1].pop();
        let (mother, budget) =
            (Wiring::new(9, damaged), &mut Budget::new(u64::MAX, Default::default()));
        for seed in 0..20 {
            let child = cross(&instance, [&mother, &father], &mut Rng::seed_from_u64(seed), budget);
            assert_eq!(child.members(), lines);
        }
    }
}
