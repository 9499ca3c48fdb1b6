//! Finds the best value of one figure, by covering the pairs on harder and harder hardware.
//!
//! The values are the rungs of a ladder. Rung 0 is the proved bound, and each one up is a step easier.
//! Short searches find a rung that works and then stride down; a failure shortens the stride, and
//! single steps get all the work that is left. Each search adapts the wiring from the rung above.

use std::borrow::Cow;

use super::budget::{Budget, Rng};
use super::construct::arranged;
use super::cover::{self, Cover, short_pairs};
use super::genetic::evolve;
use super::instance::Instance;
use super::options::Context;
use crate::Result;
use crate::model::{Demand, Wiring};

/// A short search gets this many times the work of one local search.
const GLANCE: u64 = 24;

pub struct Ladder<'a> {
    /// The easiest rung, and the one to try first.
    pub top: usize,
    pub first: usize,
    pub problem: &'a dyn Fn(usize) -> Result<(Instance, Cow<'a, Demand>)>,
    /// The lowest rung whose hardware a wiring could fit.
    pub rung_of: &'a dyn Fn(&Wiring) -> usize,
    pub context: &'a Context<'a>,
}

#[derive(Clone)]
pub struct Foothold {
    pub rung: usize,
    pub wiring: Wiring,
    pub short: u64,
}

impl Ladder<'_> {
    /// The lowest rung on which all pairs can be covered within the budget.
    pub fn descend(
        &self,
        mut best: Foothold,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<Foothold> {
        let mut stride = best.rung.div_ceil(4);
        while best.short == 0 && best.rung > 0 && budget.is_left() {
            let patience = (stride > 1).then_some(GLANCE);
            let found =
                self.attempt(best.rung - stride, &[], Some(&best.wiring), patience, rng, budget)?;
            if found.short == 0 {
                best = found;
                stride = stride.min(best.rung.div_ceil(2));
            } else {
                stride = stride.div_ceil(2);
            }
        }
        Ok(best)
    }

    /// Some rung on which all pairs are covered, or else the nearest miss.
    pub fn first_cover(
        &self,
        known: &[Wiring],
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<Foothold> {
        let mut best: Option<Foothold> = None;
        let mut keep = |found: Foothold| {
            let kept =
                best.take().filter(|best| (best.short, best.rung) <= (found.short, found.rung));
            best.insert(kept.unwrap_or(found)).clone()
        };
        let mut nearest = None;
        for wiring in known {
            let rung = (self.rung_of)(wiring).min(self.top);
            let (instance, demand) = (self.problem)(rung)?;
            let wiring = fitted(&instance, wiring, rng);
            nearest =
                Some(keep(Foothold { rung, short: short_pairs(&wiring, &demand, budget), wiring }));
        }
        let (mut rung, mut stride) = (self.first.min(self.top), self.first.max(1 + self.top / 128));
        loop {
            if let Some(done) = nearest.take_if(|nearest| nearest.short == 0) {
                return Ok(done);
            }
            // With no seed a search breeds one generation, even if its budget is spent.
            let seed = nearest.filter(|_| budget.is_left());
            let seeds: Vec<Wiring> = seed.map(|nearest| nearest.wiring).into_iter().collect();
            let patience = (rung < self.top).then_some(GLANCE);
            let found = keep(self.attempt(rung, &seeds, None, patience, rng, budget)?);
            if rung == self.top {
                return Ok(found);
            }
            (nearest, rung, stride) = (Some(found), (rung + stride).min(self.top), 2 * stride);
        }
    }

    fn attempt(
        &self,
        rung: usize,
        seeds: &[Wiring],
        above: Option<&Wiring>,
        patience: Option<u64>,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<Foothold> {
        let (instance, demand) = (self.problem)(rung)?;
        let seeds: Vec<Wiring> = seeds.iter().map(|seed| fitted(&instance, seed, rng)).collect();
        let goal = Cover { instance: &instance, demand: &demand, above, context: self.context };
        let work = patience.map_or(u64::MAX, |patience| patience * cover::effort(&instance));
        let search = |budget: &mut Budget| {
            budget.within(work, |budget| evolve(&goal, &seeds, self.context, rng, budget))
        };
        let best = budget.share(if patience.is_some() { 0.3 } else { 1.0 }, search);
        let short = best.fitness[0] as u64;
        Ok(Foothold {
            rung: if short == 0 { (self.rung_of)(&best.wiring).min(rung) } else { rung },
            wiring: best.wiring,
            short,
        })
    }
}

/// `wiring` on the instance's hardware: as it is if it fits, or else as much of it as does.
pub fn fitted(instance: &Instance, wiring: &Wiring, rng: &mut Rng) -> Wiring {
    if instance.hardware.admits(wiring) {
        instance.fit(wiring, rng)
    } else {
        instance.fit(&arranged(instance, wiring), rng)
    }
}
