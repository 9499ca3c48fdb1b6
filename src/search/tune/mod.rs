//! The later goals: the best partial cover, preferred pairs, bisection and links per pair.

mod anneal;
mod cuts;
mod pairs;
mod proposal;

use rand::RngExt;

use super::budget::{Budget, Rng, knob};
use super::construct::matching::clumps;
use super::cover::{self, Cover};
use super::fill::fill;
use super::genes::Genes;
use super::genetic::{Fitness, Goal, Individual, TAG};
use super::instance::{Instance, twin_groups};
use super::options::Context;
use super::repair::repair;
use super::rewire::moves;
use crate::model::{Needs, Wiring};
use crate::score::{Bisection, Coverage, Effort, LinkCounts};
use crate::words::{count, number};
use anneal::{Aim, anneal};
use cuts::Cuts;

/// Places in a `Fitness`.
const UNMET: usize = 3;
const LINKS_ACROSS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// Cover the most traffic, and then the most pairs.
    Traffic,
    Bisection,
    /// Meet the most preferred pairs, with a worst bisection of at least `floor`.
    Preferred {
        floor: u64,
    },
}

#[derive(Clone, Copy)]
pub struct Tune<'a> {
    pub instance: &'a Instance,
    pub needs: &'a Needs,
    pub target: Target,
    /// The wiring so far.
    pub start: &'a Wiring,
    /// Cables that must not move.
    pub home: Option<&'a Wiring>,
    /// Whether this target's best is the best for the user, and so may be saved.
    pub is_final: bool,
    pub context: &'a Context<'a>,
}

pub fn links_across(fitness: &Fitness) -> u64 {
    fitness[LINKS_ACROSS].unsigned_abs()
}

impl Tune<'_> {
    fn cover(&self) -> Cover<'_> {
        Cover {
            instance: self.instance,
            demand: &self.needs.required,
            above: None,
            context: self.context,
        }
    }

    pub fn judge(&self, wiring: &Wiring, effort: Effort) -> Fitness {
        let twins = wiring.twins();
        let links = LinkCounts::of(&twins);
        let required = Coverage::of(wiring, &self.needs.required, &links);
        let short = (self.needs.required.len() - required.covered) as i64;
        let moved = self.home.map_or(0, |home| moves(home, wiring)) as i64;
        let lost_traffic = required
            .traffic_share
            .filter(|_| self.context.options.fractional)
            .map_or(0, |share| ((1.0 - share) * 1e9) as i64);
        // Traffic comes before pairs, of which there are fewer than 2^33.
        let uncovered = lost_traffic << 33 | short;
        let floor = match self.target {
            Target::Traffic => return [uncovered, moved, 0, 0, 0, 0],
            Target::Bisection => None,
            Target::Preferred { floor } => Some(floor),
        };
        let across = Bisection::of(wiring, &twins, links.fewest(), effort).worst_links;
        let unmet = floor.map_or(0, |_| {
            self.needs.preferred.len() - Coverage::of(wiring, &self.needs.preferred, &links).covered
        });
        let pair_links: usize = wiring
            .members()
            .iter()
            .map(|nodes| nodes.len() * nodes.len().saturating_sub(1) / 2)
            .sum();
        [
            uncovered,
            moved,
            floor.unwrap_or(0).saturating_sub(across) as i64,
            unmet as i64,
            -(across as i64),
            -(pair_links as i64),
        ]
    }

    /// Covers the required pairs with clumps of preferred partners as twins.
    fn clumped(&self, rng: &mut Rng, budget: &mut Budget) -> Wiring {
        let levels = rng.random_range(1..=(self.instance.hardware.most_ports() / 4).max(2).ilog2());
        let (groups, genes) =
            (clumps(&self.instance.preferred, levels, rng, budget).0, Genes::random(rng));
        if groups.len() > 1024 {
            return self.start.clone();
        }
        let empty = Wiring::new(self.instance.nodes(), Vec::new());
        self.instance.search_grouped(&groups, &empty, |small, start| {
            repair(small, start, None, &genes, rng, budget).0
        })
    }

    fn aim(&self, genes: &Genes, partial: bool) -> Aim<'_> {
        let can_follow = Cuts::can_follow(self.instance);
        let plain = Aim {
            pinned: self.home,
            partial,
            preferred: false,
            link_worth: 0.0,
            floor: 0,
            heat: genes.boldness(knob("H0", 0.1), knob("H1", 1.0)) as f32,
        };
        match self.target {
            Target::Traffic => plain,
            Target::Bisection => Aim {
                link_worth: f32::from(can_follow),
                heat: plain.heat * knob("HB", 0.3) as f32,
                ..plain
            },
            Target::Preferred { floor } => {
                let link_worth = Some(genes.link_worth())
                    .filter(|&worth| can_follow && worth > knob("LW", 0.1) as f32);
                Aim { preferred: true, floor, link_worth: link_worth.unwrap_or(0.0), ..plain }
            }
        }
    }

    fn scoring_effort(&self) -> Effort {
        Effort { work: (self.effort() / 8).min(Effort::FULL.work), deadline: None }
    }
}

impl Goal for Tune<'_> {
    fn instance(&self) -> &Instance {
        self.instance
    }

    fn effort(&self) -> u64 {
        let cables = self.instance.cables();
        (knob("TE", 80_000.0) as u64 * cables)
            .min(40_000_000 + 2000 * cables)
            .max(cover::effort(self.instance))
    }

    fn found(&self, number: usize, effort: u64, rng: &mut Rng, budget: &mut Budget) -> Wiring {
        if number == 0 || self.home.is_some() {
            return self.start.clone();
        }
        let clumps = matches!(self.target, Target::Preferred { .. })
            && !self.instance.preferred.edges.is_empty();
        // Covers are cheap beside tuning, so several tries are made for one.
        let (cover, work) = (self.cover(), 4 * cover::effort(self.instance));
        let mut tries = (effort / 2 / work).max(1);
        loop {
            let wiring = if clumps && self.context.options.constructions && rng.random() {
                TAG.set("clumped");
                budget.within(work, |budget| self.clumped(rng, budget))
            } else {
                cover.found(number + tries as usize, work, rng, budget)
            };
            tries -= 1;
            if self.target == Target::Traffic {
                return wiring;
            }
            let wiring = budget
                .within(work, |budget| cover.improve(&wiring, &Genes::random(rng), rng, budget));
            if cover.is_reached(&cover.fitness(&wiring, budget)) {
                return wiring;
            }
            if tries == 0 || !budget.is_left() {
                TAG.set("start");
                return self.start.clone();
            }
        }
    }

    /// Annealing does the mutating: its first temperature is a gene.
    fn mutate(&self, parent: &Wiring, _: u64, _: &mut Rng, _: &mut Budget) -> Wiring {
        parent.clone()
    }

    fn improve(&self, start: &Wiring, genes: &Genes, rng: &mut Rng, budget: &mut Budget) -> Wiring {
        let cover = self.cover();
        let mut wiring = self.instance.fit(start, rng);
        let mut partial = self.target == Target::Traffic;
        if !partial && !cover.is_reached(&cover.fitness(&wiring, budget)) {
            wiring = budget
                .within(budget.left() / 4, |budget| cover.improve(&wiring, genes, rng, budget));
            partial = !cover.is_reached(&cover.fitness(&wiring, budget))
                && self.context.options.fractional;
        }
        let aim = self.aim(genes, partial);
        let most =
            wiring.twins().sizes.into_iter().max().filter(|_| self.home.is_none()).unwrap_or(1);
        let mut sizes =
            vec![genes.group_size(most.min(self.instance.hardware.most_ports() / 3).max(1)), 1];
        sizes.dedup();
        for (round, &size) in sizes.iter().enumerate() {
            let aim = Aim { heat: aim.heat / if round > 0 { 2.0 } else { 1.0 }, ..aim };
            let work = if size > 1 { budget.left() / 4 * 3 } else { budget.left() };
            wiring = self.instance.search_grouped(
                &twin_groups(&wiring, size),
                &wiring,
                |instance, start| {
                    let filled = fill(instance, start, true, rng);
                    let has_aim = aim.partial || aim.preferred || aim.link_worth > 0.0;
                    if has_aim {
                        budget.within(work, |budget| anneal(instance, &filled, aim, rng, budget))
                    } else {
                        filled
                    }
                },
            );
        }
        budget.spend(300 * self.instance.cables());
        fill(self.instance, &wiring, true, rng)
    }

    fn fitness(&self, wiring: &Wiring, budget: &mut Budget) -> Fitness {
        let effort = Effort { deadline: budget.stop.deadline, ..self.scoring_effort() };
        let splits = 100_u64.saturating_mul(2_u64.saturating_pow(self.instance.switches() as u32));
        budget.spend(splits.min(effort.work) + 400 * wiring.cables() as u64);
        self.judge(wiring, effort)
    }

    /// Every cable can carry a link across, at one end or the other.
    fn is_reached(&self, fitness: &Fitness) -> bool {
        let by_ports = self
            .instance
            .hardware
            .ports
            .iter()
            .map(|&ports| u64::from(ports).min(self.instance.nodes() as u64) / 2);
        let most = by_ports.sum::<u64>().min(self.instance.cables() / 2);
        fitness[0] == 0
            && fitness[UNMET] == 0
            && (self.target == Target::Traffic || links_across(fitness) >= most)
    }

    fn announce(&self, best: &Individual) {
        let across = count(links_across(&best.fitness), "link");
        self.context.observer.status(&match self.target {
            Target::Traffic => {
                format!("{} left uncovered", count(best.fitness[0] & ((1 << 33) - 1), "pair"))
            }
            Target::Bisection => format!("worst bisection {across}"),
            Target::Preferred { .. } => {
                let met = self.needs.preferred.len() - best.fitness[UNMET] as u64;
                format!("{} preferred pairs, worst bisection {across}", number(met))
            }
        });
        if self.is_final {
            self.context.observer.improved(&self.instance.hardware, &best.wiring);
        }
    }
}
