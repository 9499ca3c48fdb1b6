//! Crossover that inherits whole switches, whatever their numbers.
//!
//! Each of the father's switches is paired with the mother's that is most like it. The child is the
//! mother, with a connected set of her switches replaced by their counterparts. Where all nodes are
//! interchangeable, his nodes are first renamed after those of hers that are wired most alike.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::model::Wiring;
use crate::search::budget::{Budget, Rng};
use crate::search::instance::Instance;

/// Rounds of matching switches, then nodes.
const ALIGNMENTS: usize = 4;

pub fn cross(
    instance: &Instance,
    [mother, father]: [&Wiring; 2],
    rng: &mut Rng,
    budget: &mut Budget,
) -> Wiring {
    let father = aligned(instance, father, mother, rng, budget);
    let mut members = mother.members().to_vec();
    for switch in region(mother, &father, rng) {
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

/// Up to half of the switches. Taking a switch from the father moves some nodes onto it, so the
/// switches that those nodes leave are taken next; that keeps the child's NIC counts nearly right.
fn region(mother: &Wiring, father: &Wiring, rng: &mut Rng) -> Vec<usize> {
    let switches = mother.switches();
    let mut order: Vec<usize> = (0..switches).collect();
    order.shuffle(rng);
    let (mut taken, mut region) = (vec![false; switches], Vec::new());
    let mut displaced: Vec<u32> = Vec::new();
    for fallback in order.into_iter().take(rng.random_range(1..=switches.div_ceil(2))) {
        displaced.retain(|&switch| !taken[switch as usize]);
        let switch = displaced.choose(rng).map_or(fallback, |&switch| switch as usize);
        taken[switch] = true;
        region.push(switch);
        // Only the latest count, which keeps the cost linear.
        displaced.drain(..displaced.len().saturating_sub(256));
        for &node in &father.members()[switch] {
            let (hers, his) =
                (&mother.memberships()[node as usize], &father.memberships()[node as usize]);
            if !hers.contains(&(switch as u32)) {
                displaced.extend(hers.iter().filter(|switch| !his.contains(switch)));
            }
        }
    }
    region
}
