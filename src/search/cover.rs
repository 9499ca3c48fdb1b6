//! The first goal: cover the required pairs.

use rand::RngExt;

use super::budget::{Budget, Rng};
use super::construct;
use super::genes::Genes;
use super::genetic::{Fitness, Goal, Individual};
use super::instance::{Instance, twin_groups};
use super::options::Context;
use super::repair::{DENSE_LIMIT, repair};
use crate::model::{Demand, Wiring};
use crate::score::{Coverage, LinkCounts};
use crate::words::count;

pub struct Cover<'a> {
    pub instance: &'a Instance,
    pub demand: &'a Demand,
    /// A cover on slightly easier hardware, to be adapted.
    pub above: Option<&'a Wiring>,
    pub context: &'a Context<'a>,
}

/// The work that `repair` needs to get anywhere on `instance`.
pub fn effort(instance: &Instance) -> u64 {
    let kinds = instance.nodes().min(4 * instance.switches()) as u64;
    let pairs = if instance.required.everyone > 0 { kinds * kinds / 2 } else { 0 };
    let edges = instance.required.edges.len() as u64;
    // Large problems start from better constructions, and get less for each pair.
    let searching = (1_500 * pairs).min(200_000_000 + 100 * pairs)
        + (15_000 * edges).min(500_000_000 + 2_000 * edges);
    100_000 + 300 * instance.nodes() as u64 + searching
}

/// The required pairs that `wiring` leaves short.
pub fn short_pairs(wiring: &Wiring, demand: &Demand, budget: &mut Budget) -> u64 {
    let links =
        if demand.everyone() > 0 { LinkCounts::of(&wiring.twins()) } else { LinkCounts::default() };
    budget.spend(100 * wiring.cables() as u64 + 20 * demand.listed().len() as u64);
    demand.len() - Coverage::of(wiring, demand, &links).covered
}

impl Cover<'_> {
    /// A relative on this hardware. If it has too many switches, light ones go.
    fn adapted(
        &self,
        relative: &Wiring,
        effort: u64,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Wiring {
        let mut members = relative.members().to_vec();
        let noise = rng.random_range(1..=self.instance.hardware.most_ports() as usize);
        members.sort_by_cached_key(|list| {
            std::cmp::Reverse(list.len() + rng.random_range(0..noise).min(list.len()))
        });
        members.truncate(self.instance.switches());
        let wiring = construct::arranged(self.instance, &Wiring::new(relative.nodes(), members));
        if rng.random_ratio(1, 3) { self.mutate(&wiring, effort, rng, budget) } else { wiring }
    }
}

impl Goal for Cover<'_> {
    fn instance(&self) -> &Instance {
        self.instance
    }

    fn effort(&self) -> u64 {
        effort(self.instance)
    }

    fn found(&self, number: usize, effort: u64, rng: &mut Rng, budget: &mut Budget) -> Wiring {
        let share = if self.demand.everyone() > 0 { 0.15 } else { 0.5 };
        match self.above.filter(|_| number == 1 || number > 1 && rng.random_bool(share)) {
            Some(relative) => self.adapted(relative, effort, rng, budget),
            None if self.context.options.constructions => {
                construct::founder(self.instance, number, effort, rng, budget)
            }
            None => Wiring::new(self.instance.nodes(), Vec::new()),
        }
    }

    fn mutate(&self, parent: &Wiring, effort: u64, rng: &mut Rng, budget: &mut Budget) -> Wiring {
        if self.demand.is_plain() && self.context.options.constructions && rng.random_bool(0.4) {
            let ports = &self.instance.hardware.ports;
            return budget.within(effort, |budget| {
                construct::reweighed(self.instance, parent, ports, rng, budget)
            });
        }
        let mut members = parent.members().to_vec();
        for _ in 0..rng.random_range(0..=2) {
            let switch = rng.random_range(0..members.len());
            members[switch].clear();
        }
        Wiring::new(parent.nodes(), members)
    }

    fn improve(&self, start: &Wiring, genes: &Genes, rng: &mut Rng, budget: &mut Budget) -> Wiring {
        let mut wiring = self.instance.fit(start, rng);
        let mut sizes = vec![1];
        if self.demand.everyone() > 0 {
            let ports = self.instance.hardware.most_ports();
            let most = wiring.twins().sizes.into_iter().max().unwrap_or(1).min(ports / 2).max(1);
            // Small groups in a large problem would take too long to set up.
            let least = (wiring.nodes() as f64 / (budget.left() as f64 / 100.0).sqrt().max(64.0))
                .ceil() as u32;
            sizes = vec![genes.group_size(most).max(least), least];
            sizes.dedup();
        }
        for (round, &size) in sizes.iter().enumerate() {
            let (groups, mut short) = (twin_groups(&wiring, size), 0);
            if self.demand.everyone() > 0 && groups.len() > DENSE_LIMIT {
                break;
            }
            let work = if round + 1 < sizes.len() { budget.left() / 3 * 2 } else { budget.left() };
            wiring = self.instance.search_grouped(&groups, &wiring, |instance, start| {
                let found;
                (found, short) =
                    budget.within(work, |budget| repair(instance, start, None, genes, rng, budget));
                found
            });
            if short == 0 {
                break;
            }
        }
        wiring
    }

    fn fitness(&self, wiring: &Wiring, budget: &mut Budget) -> Fitness {
        [short_pairs(wiring, self.demand, budget) as i64, 0, 0, 0, 0, 0]
    }

    fn is_reached(&self, fitness: &Fitness) -> bool {
        fitness[0] == 0
    }

    fn announce(&self, best: &Individual) {
        let (nodes, switches) =
            (count(self.instance.nodes(), "node"), count(self.instance.switches(), "switch"));
        self.context
            .observer
            .status(&format!("{nodes} on {switches}: {} to cover", count(best.fitness[0], "pair")));
        // A partial cover is judged by its traffic, and that is left to tuning.
        if self.above.is_none() && !self.context.options.fractional
            || self.is_reached(&best.fitness)
        {
            self.context.observer.improved(&self.instance.hardware, &best.wiring);
        }
    }
}
