//! The order of the later goals, and the work that each gets.

use std::time::Instant;

use rayon::prelude::*;

use super::{Target, Tune, links_across};
use crate::model::{Needs, Wiring};
use crate::score::Effort;
use crate::search::budget::{Budget, Rng};
use crate::search::genetic::{Fitness, Goal, evolve};
use crate::search::instance::Instance;
use crate::search::ladder::fitted;
use crate::search::options::Context;
use crate::search::question::Question;
use crate::search::rewire::moves;

/// Preferred pairs are harder to raise than the bisection, and get more work.
const PREFERRED_WORK: u64 = 9_000_000_000;
const OTHER_WORK: u64 = 4_000_000_000;

pub struct Stages<'a> {
    instance: &'a Instance,
    needs: &'a Needs,
    home: Option<&'a Wiring>,
    parents: Vec<Wiring>,
    context: &'a Context<'a>,
}

impl<'a> Stages<'a> {
    pub fn new(
        instance: &'a Instance,
        needs: &'a Needs,
        question: &Question<'a>,
        context: &'a Context<'a>,
        rng: &mut Rng,
    ) -> Self {
        let parents = question.parents.iter().filter(|parent| parent.nodes() == instance.nodes());
        let parents = parents.map(|parent| fitted(instance, parent, rng)).collect();
        Self { instance, needs, home: question.home, parents, context }
    }

    pub fn run(
        &self,
        mut best: Wiring,
        is_covered: bool,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Wiring {
        let is_tuned = self.context.options.tune;
        if !is_covered {
            self.pursue(Target::Traffic, if is_tuned { 0.8 } else { 1.0 }, &mut best, rng, budget);
        }
        // Without tuning, the best of the parents is still to be chosen.
        if !is_tuned && self.parents.is_empty() {
            return best;
        }
        // A partial cover leaves the later goals little room.
        let share = if is_covered { 1.0 } else { 0.2 };
        if self.needs.preferred.is_empty() {
            self.pursue(Target::Bisection, share, &mut best, rng, budget);
        } else {
            let reached =
                links_across(&self.pursue(Target::Bisection, share / 5.0, &mut best, rng, budget));
            let floor = (9 * reached).div_ceil(10).min(self.best_parents_bisection());
            self.pursue(Target::Preferred { floor }, share, &mut best, rng, budget);
        }
        best
    }

    fn goal<'b>(&'b self, target: Target, start: &'b Wiring) -> Tune<'b> {
        let is_final = target != Target::Bisection || self.needs.preferred.is_empty();
        Tune {
            instance: self.instance,
            needs: self.needs,
            target,
            start,
            home: self.home,
            is_final,
            context: self.context,
        }
    }

    /// The floor may not rule out the parent with the most preferred pairs.
    fn best_parents_bisection(&self) -> u64 {
        let judge = |parent: &Wiring| {
            self.goal(Target::Preferred { floor: 0 }, parent).judge(parent, Effort::QUICK)
        };
        let best = self.parents.iter().map(judge).min().filter(|fitness| fitness[0] == 0);
        best.map_or(u64::MAX, |fitness| links_across(&fitness))
    }

    /// Improves `best` toward one target, on a share of that target's work or of the time left.
    fn pursue(
        &self,
        target: Target,
        share: f64,
        best: &mut Wiring,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Fitness {
        let (goal, cables) = (self.goal(target, best), self.instance.cables());
        let usual =
            if matches!(target, Target::Preferred { .. }) { PREFERRED_WORK } else { OTHER_WORK };
        let work = match self.home.map(|home| cables - (home.cables() as u64 - moves(home, best))) {
            // Every NIC or port is taken by a cable that must stay.
            Some(0) => 0,
            _ if target != Target::Traffic && !self.context.options.tune => 0,
            Some(free) => self.context.options.allowance(goal.effort(), 8 + free, usual),
            None => self.context.options.allowance(goal.effort(), 5 * cables, usual),
        };
        let seeds: Vec<Wiring> = self.parents.iter().chain([&*best]).cloned().collect();
        // Past 24 switches the search only estimates the bisection, so a parent gives way only after
        // a close look at both. The first look shows how much time to leave for the second.
        let began = Instant::now();
        let judged = |wiring: &Wiring| goal.judge(wiring, Effort::FULL);
        let rivals = self.parents.par_iter().filter(|_| goal.is_final);
        let rival =
            rivals.map(|parent| (judged(parent), parent)).min_by_key(|&(fitness, _)| fitness);
        let look = began.elapsed()
            / self.parents.len().div_ceil(rayon::current_num_threads()).max(1) as u32;
        budget.stop.deadline = budget.stop.deadline.map(|deadline| deadline - 2 * look);

        let search = |budget: &mut Budget| evolve(&goal, &seeds, self.context, rng, budget);
        let found = budget.within(work, |budget| budget.share(share, search));
        let unbeaten = rival.filter(|&(fitness, _)| fitness <= judged(&found.wiring));
        *best = unbeaten.map_or(found.wiring, |(_, parent)| parent.clone());
        found.fitness
    }
}
