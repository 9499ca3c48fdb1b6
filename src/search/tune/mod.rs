//! The later goals: the best partial cover, preferred pairs, bisection and links per pair.

mod anneal;
mod cuts;
mod pairs;
mod proposal;
mod stages;

use rand::RngExt;

use super::budget::{Budget, Rng};
use super::construct::matching::clumps;
use super::cover::{self, Cover};
use super::fill::fill;
use super::genes::Genes;
use super::genetic::{Fitness, Goal, Individual};
use super::graph::Grouping;
use super::instance::{Instance, twin_groups};
use super::options::Context;
use super::repair::repair;
use super::rewire::moves;
use crate::model::{Needs, Wiring};
use crate::score::{Coverage, Effort, LinkCounts, bisection};
use crate::words::{count, number};
use anneal::{Aim, anneal};
use cuts::Cuts;
pub use stages::Stages;

/// Places in a `Fitness`.
const UNMET: usize = 3;
const LINKS_ACROSS: usize = 4;
/// Above this temperature, what was found with larger groups melts.
const REFINING_HEAT: f32 = 0.55;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    /// Cover the most traffic, and then the most pairs.
    Traffic,
    Bisection,
    /// Meet the most preferred pairs, with a worst bisection of at least `floor`.
    Preferred {
        floor: u64,
    },
}

#[derive(Clone, Copy)]
struct Tune<'a> {
    instance: &'a Instance,
    needs: &'a Needs,
    target: Target,
    /// The wiring so far.
    start: &'a Wiring,
    /// Cables that must not move.
    home: Option<&'a Wiring>,
    /// Whether this target's best is the best for the user, and so may be saved.
    is_final: bool,
    context: &'a Context<'a>,
}

fn links_across(fitness: &Fitness) -> u64 {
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

    fn judge(&self, wiring: &Wiring, effort: Effort) -> Fitness {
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
        let across = bisection::estimate(&twins, effort);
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
        let levels = (self.instance.hardware.most_ports() / 3)
            .max(2)
            .ilog2()
            .saturating_sub(rng.random::<u32>().leading_zeros())
            .max(1);
        let (groups, genes) =
            (clumps(&self.instance.preferred, |_| 0, levels, rng, budget).0, Genes::random(rng));
        if groups.len() > 1024 {
            return self.start.clone();
        }
        let empty = Wiring::new(self.instance.nodes(), Vec::new());
        self.instance.search_grouped(&groups, &empty, |small, start| {
            repair(small, start, None, &genes, rng, budget).0
        })
    }

    /// Twins in groups of at most `size`, with preferred partners together if they count.
    fn groups(&self, wiring: &Wiring, size: u32, rng: &mut Rng, budget: &mut Budget) -> Grouping {
        if size == 1 || !self.follows_edges() {
            return twin_groups(wiring, size);
        }
        let kind_of = wiring.twins().kind_of;
        let kind_of = |node: u32| kind_of[node as usize];
        let aligned = clumps(&self.instance.preferred, kind_of, size.ilog2(), rng, budget).0;
        let plain = twin_groups(wiring, size);
        if 4 * aligned.len() <= 5 * plain.len() { aligned } else { plain }
    }

    fn follows_edges(&self) -> bool {
        matches!(self.target, Target::Preferred { .. }) && !self.instance.preferred.edges.is_empty()
    }

    fn aim(&self, genes: &Genes, partial: bool) -> Aim<'_> {
        let can_follow = Cuts::can_follow(self.instance);
        let plain = Aim {
            pinned: self.home,
            partial,
            preferred: false,
            link_worth: 0.0,
            floor: 0,
            heat: genes.boldness(0.25, 0.8) as f32,
        };
        match self.target {
            Target::Traffic => plain,
            Target::Bisection => {
                Aim { link_worth: f32::from(can_follow), heat: plain.heat * 0.3, ..plain }
            }
            Target::Preferred { floor } => {
                // Following the splits is slow, so a child that values them little does without.
                let link_worth =
                    Some(genes.link_worth()).filter(|&worth| can_follow && worth > 0.2);
                Aim { preferred: true, floor, link_worth: link_worth.unwrap_or(0.0), ..plain }
            }
        }
    }

    /// Anneals with twins moving in large groups, then in smaller ones, and last alone. Some sizes
    /// are skipped at random, since each draws the wiring toward designs of its own.
    fn anneal_by_levels(
        &self,
        mut wiring: Wiring,
        mut aim: Aim,
        genes: &Genes,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Wiring {
        if !aim.partial && !aim.preferred && aim.link_worth == 0.0 {
            return wiring;
        }
        let most =
            wiring.twins().sizes.into_iter().max().filter(|_| self.home.is_none()).unwrap_or(1);
        let most = most.min(self.instance.hardware.most_ports() / 3).max(1);
        let mut size = genes.group_size(most * most).min(most);
        while size > 0 {
            let groups = self.groups(&wiring, size, rng, budget);
            let work = budget.left() / u64::from(size.min(8));
            wiring = self.instance.search_grouped(&groups, &wiring, |instance, start| {
                let filled = fill(instance, start, true, rng);
                budget.within(work, |budget| anneal(instance, &filled, aim, rng, budget))
            });
            size /= if size > 8 || size >= 4 && rng.random() { 4 } else { 2 };
            aim.heat = aim.heat.min(REFINING_HEAT);
        }
        wiring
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
        (30_000 * cables).min(40_000_000 + 2000 * cables).max(cover::effort(self.instance))
    }

    fn found(&self, number: usize, effort: u64, rng: &mut Rng, budget: &mut Budget) -> Wiring {
        if number == 0 || self.home.is_some() {
            return self.start.clone();
        }
        // Covers are cheap beside tuning, so several tries are made for one.
        let (cover, work) = (self.cover(), cover::effort(self.instance));
        let mut tries = (effort / 2 / work).max(1);
        loop {
            let wiring = if self.follows_edges()
                && self.context.options.constructions
                && rng.random_bool(0.8)
            {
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
        let wiring = self.anneal_by_levels(wiring, self.aim(genes, partial), genes, rng, budget);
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
