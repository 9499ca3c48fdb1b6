//! Wirings made by rule, to found a population. They need not fit the hardware or cover everything.

mod field;
mod layers;
pub mod matching;
mod plane;
mod transversal;
mod twins;
mod weigh;

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::budget::{Budget, Rng, knob};
use super::genetic::TAG;
use super::instance::Instance;
use crate::model::Wiring;
pub use twins::reweighed;

/// The `number`th founder. The first few follow the recipes most likely to succeed at once.
pub fn founder(
    instance: &Instance,
    number: usize,
    effort: u64,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Wiring {
    let wiring = if instance.required.everyone == 0 {
        TAG.set("layers");
        layers::layered(instance, number == 0 || rng.random(), rng, budget)
    } else {
        budget.within(effort, |budget| universal(instance, number, rng, budget))
    };
    arranged(instance, &wiring)
}

fn universal(instance: &Instance, number: usize, rng: &mut Rng, budget: &mut Budget) -> Wiring {
    let orders = plane::orders(instance);
    let recipes = [
        ("plane", knob("WP", 4.0)),
        ("grouped", knob("WG", 3.0)),
        ("scaled", knob("WS", 2.0)),
        ("td", knob("WT", 0.3)),
        ("empty", knob("WE", 0.7)),
    ];
    let recipe = if number == 0 {
        "plane"
    } else {
        recipes.choose_weighted(rng, |recipe| recipe.1).unwrap().0
    };
    TAG.set(recipe);
    let built = match recipe {
        "plane" => {
            let rank = if number == 0 || rng.random() {
                0
            } else {
                rng.random_range(0..orders.len().max(1))
            };
            orders.get(rank).map(|&order| plane::weighted(instance, order, rng, budget))
        }
        "td" => transversal::design(instance, rng),
        "scaled" => Some(twins::scaled(instance, rng, budget)),
        "empty" => Some(Wiring::new(instance.nodes(), Vec::new())),
        _ => None,
    };
    built.unwrap_or_else(|| {
        TAG.set("grouped");
        twins::grouped(instance, rng, budget)
    })
}

fn ports_descending(instance: &Instance) -> Vec<u32> {
    let mut ports = instance.hardware.ports.clone();
    ports.sort_unstable_by_key(|&ports| Reverse(ports));
    ports
}

/// Gives the fullest switches the most ports and, if nodes are interchangeable, those with the most
/// cables the most NICs. What is left over is dropped.
pub fn arranged(instance: &Instance, wiring: &Wiring) -> Wiring {
    let members = by_size(wiring.members(), &instance.hardware.ports);
    let wiring = Wiring::new(wiring.nodes(), members);
    if instance.required.everyone == 0 || !instance.required.edges.is_empty() {
        return wiring;
    }
    Wiring::from_memberships(
        instance.switches(),
        by_size(wiring.memberships(), &instance.hardware.nics),
    )
}

fn by_size(lists: &[Vec<u32>], limits: &[u32]) -> Vec<Vec<u32>> {
    let mut longest: Vec<&Vec<u32>> = lists.iter().collect();
    longest.sort_by_key(|list| Reverse(list.len()));
    let mut places: Vec<usize> = (0..limits.len()).collect();
    places.sort_by_key(|&place| Reverse(limits[place]));
    let mut placed = vec![Vec::new(); limits.len()];
    places.into_iter().zip(longest).for_each(|(place, list)| placed[place].clone_from(list));
    placed
}
