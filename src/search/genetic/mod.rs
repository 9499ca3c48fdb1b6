//! The genetic algorithm. A [`Goal`] says how to found, mutate, improve and judge a wiring.
//!
//! Each generation breeds a fixed number of children in parallel. Every child has its own random
//! stream and allowance of work, so the result does not depend on the number of threads.

mod crossover;
mod population;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::{Rng as _, RngExt, SeedableRng};
use rayon::prelude::*;

use super::budget::{Budget, Rng};
use super::genes::Genes;
use super::instance::Instance;
use super::options::Context;
use crate::model::Wiring;
pub use crossover::aligned;
pub use population::Individual;
use population::{Child, Population};

/// Compared in order; lower is better.
pub type Fitness = [i64; 6];

pub trait Goal: Sync {
    fn instance(&self) -> &Instance;
    /// The work that local search needs to get anywhere.
    fn effort(&self) -> u64;
    /// A new wiring from no parent. `number` counts the children so far.
    fn found(&self, number: usize, effort: u64, rng: &mut Rng, budget: &mut Budget) -> Wiring;
    fn mutate(&self, parent: &Wiring, effort: u64, rng: &mut Rng, budget: &mut Budget) -> Wiring;
    fn improve(&self, start: &Wiring, genes: &Genes, rng: &mut Rng, budget: &mut Budget) -> Wiring;
    fn fitness(&self, wiring: &Wiring, budget: &mut Budget) -> Fitness;
    /// Whether nothing better can exist.
    fn is_reached(&self, fitness: &Fitness) -> bool;
    /// Tells the user of a new best wiring.
    fn announce(&self, best: &Individual);
}

/// How a child comes about. The numbers are places in the population.
#[derive(Clone, Copy)]
enum Descent {
    Founder,
    Mutant(usize),
    Cross(usize, usize),
}

/// Children per generation, and fewer where each takes long.
const BROOD: usize = 8;
const SLOW_EFFORT: u64 = 50_000_000;
/// The share of children that have no parent, and the share of the others that have two.
const FOUNDERS: f64 = 0.4;
const CROSSES: f64 = 0.4;

/// Evolves wirings from `seeds` and new founders. The result is never worse than the best seed.
pub fn evolve(
    goal: &impl Goal,
    seeds: &[Wiring],
    context: &Context,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Individual {
    let mut population = Population::default();
    for seed in seeds {
        let fitness = goal.fitness(seed, budget);
        population.admit(
            Child::founder(Individual { wiring: seed.clone(), genes: Genes::typical(), fitness }),
            goal,
        );
    }
    let brood = if goal.effort() > SLOW_EFFORT { 2 } else { BROOD };
    // A search by the clock need not repeat, so it keeps every thread busy.
    let brood = brood.max(context.options.deadline.map_or(0, |_| rayon::current_num_threads()));
    for generation in 0.. {
        if population.best().is_some_and(|best| goal.is_reached(&best.fitness) || !budget.is_left())
        {
            break;
        }
        let stretch = luby(generation as u64 + 1).min(4 + generation as u64 / 16);
        let effort =
            (goal.effort() * stretch).min(budget.left() / brood as u64).max(goal.effort() / 16);
        let plans: Vec<_> = (0..brood)
            .map(|_| (select(&population, generation, context, rng), rng.next_u64()))
            .collect();
        let children = race(goal, brood, budget, |place, budget| {
            let (descent, rng) = (plans[place].0, &mut Rng::seed_from_u64(plans[place].1));
            breed(goal, &population, descent, generation * brood + place, effort, rng, budget)
        });
        children.into_iter().for_each(|child| population.admit(child, goal));
        population.cull();
    }
    population.into_best()
}

fn select(population: &Population, generation: usize, context: &Context, rng: &mut Rng) -> Descent {
    if generation == 0 || population.is_empty() || rng.random_bool(FOUNDERS) {
        return Descent::Founder;
    }
    let (mother, father) = (population.tournament(rng), population.tournament(rng));
    let crosses = context.options.crossover && mother != father && rng.random_bool(CROSSES);
    if crosses { Descent::Cross(mother, father) } else { Descent::Mutant(mother) }
}

fn breed(
    goal: &impl Goal,
    population: &Population,
    descent: Descent,
    number: usize,
    effort: u64,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Child {
    let (start, genes, rival) = match descent {
        Descent::Founder => {
            let genes = if number == 0 { Genes::typical() } else { Genes::random(rng) };
            (goal.found(number, effort, rng, budget), genes, None)
        }
        Descent::Mutant(place) => {
            let parent = population.get(place);
            (
                goal.mutate(&parent.wiring, effort, rng, budget),
                parent.genes.mutated(rng),
                Some(place),
            )
        }
        Descent::Cross(mother, father) => {
            let parents = [mother, father].map(|place| &population.get(place).wiring);
            let child = crossover::cross(goal.instance(), parents, rng, budget);
            (child, population.get(father).genes.mutated(rng), Some(mother))
        }
    };
    let wiring = budget.within(effort, |budget| goal.improve(&start, &genes, rng, budget));
    let fitness = goal.fitness(&wiring, budget);
    Child { individual: Individual { wiring, genes, fitness }, rival }
}

/// Breeds `brood` children in parallel, and keeps those up to the first that reaches the goal.
fn race(
    goal: &impl Goal,
    brood: usize,
    budget: &mut Budget,
    breed: impl Fn(usize, &mut Budget) -> Child + Sync,
) -> Vec<Child> {
    let (winner, next, stop) = (AtomicUsize::new(usize::MAX), AtomicUsize::new(0), budget.stop);
    let run = |_| {
        // Places are handed out in order, so that an early winner spares the rest.
        let place = next.fetch_add(1, Relaxed);
        let mut own = Budget::new(u64::MAX, stop).racing(&winner, place);
        (place == 0 || own.is_left()).then(|| {
            let child = breed(place, &mut own);
            if goal.is_reached(&child.individual.fitness) {
                winner.fetch_min(place, Relaxed);
            }
            (place, own.spent(), child)
        })
    };
    let mut children: Vec<_> = (0..brood).into_par_iter().with_max_len(1).filter_map(run).collect();
    children.retain(|&(place, ..)| place <= winner.load(Relaxed));
    children.sort_by_key(|&(place, ..)| place);
    budget.spend(children.iter().map(|&(_, work, _)| work + 10_000).sum());
    children.into_iter().map(|(.., child)| child).collect()
}

/// 1, 1, 2, 1, 1, 2, 4, ...: each length of search gets the same work in all (Luby et al., 1993).
fn luby(index: u64) -> u64 {
    let top = 1 << index.ilog2();
    if index == 2 * top - 1 { top } else { luby(index - top + 1) }
}
