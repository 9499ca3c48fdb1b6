//! Wirings made by rule, to found a population. They need not fit the hardware or cover everything.

mod cliques;
mod cyclic;
mod field;
mod layers;
pub mod matching;
mod orbits;
mod plane;
mod transversal;
mod twins;
mod weigh;

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::budget::{Budget, Rng};
use super::instance::Instance;
use crate::model::Wiring;
pub use twins::reweighed;

/// The ways to build a wiring for all pairs.
#[derive(Clone, Copy)]
enum Recipe {
    Plane,
    Cyclic,
    Grouped,
    Scaled,
    Transversal,
    Empty,
}

/// How often each is drawn, which follows how often it solved the hardest covering problems.
const RECIPES: [(Recipe, u32); 6] = [
    (Recipe::Plane, 18),
    (Recipe::Cyclic, 9),
    (Recipe::Grouped, 6),
    (Recipe::Scaled, 6),
    (Recipe::Transversal, 1),
    (Recipe::Empty, 1),
];

/// The `number`th founder. The first follows the recipe most likely to succeed at once.
pub fn founder(
    instance: &Instance,
    number: usize,
    effort: u64,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Wiring {
    let wiring = if instance.required.everyone == 0 {
        let packed =
            number.is_multiple_of(2).then(|| cliques::packed(instance, rng, budget)).flatten();
        packed.unwrap_or_else(|| layers::layered(instance, number % 3 == 1, rng, budget))
    } else {
        budget.within(effort, |budget| universal(instance, number == 0, rng, budget))
    };
    arranged(instance, &wiring)
}

fn universal(instance: &Instance, is_first: bool, rng: &mut Rng, budget: &mut Budget) -> Wiring {
    // With more nodes than this, a line of a plane that holds them has more points than a switch has ports.
    let is_past_planes = instance.nodes() > (instance.hardware.most_ports() as usize).pow(2);
    let recipe = match RECIPES.choose_weighted(rng, |recipe| recipe.1) {
        _ if is_past_planes && (is_first || rng.random_ratio(1, 3)) => Recipe::Transversal,
        Ok(&(recipe, _)) if !is_first => recipe,
        _ => Recipe::Plane,
    };
    let built = match recipe {
        Recipe::Plane => {
            let orders = plane::orders(instance);
            let order = if is_first || rng.random() { orders.first() } else { orders.choose(rng) };
            order.map(|&order| plane::weighted(instance, order, rng, budget))
        }
        Recipe::Cyclic => cyclic::cover(instance, rng, budget),
        Recipe::Grouped => None,
        Recipe::Scaled => Some(twins::scaled(instance, rng, budget)),
        Recipe::Transversal => transversal::design(instance, rng),
        Recipe::Empty => Some(Wiring::new(instance.nodes(), Vec::new())),
    };
    built.unwrap_or_else(|| twins::grouped(instance, rng, budget))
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
