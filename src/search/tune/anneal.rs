//! Simulated annealing for preferred pairs, bisection and partial covers.
//!
//! Required pairs may go short on the way, at a penalty that rises while they are and falls while
//! they are not. That keeps the search at the edge of the covering wirings, where the best ones lie.

use rand::RngExt;

use super::cuts::Cuts;
use super::pairs::{Change, Sheet};
use super::proposal::Proposal;
use crate::model::Wiring;
use crate::search::budget::{Budget, Rng};
use crate::search::graph::Graph;
use crate::search::instance::Instance;
use crate::search::seating::Seating;

/// The temperature falls in this many steps, and the worst splits are sought again after each.
const STAGES: u32 = 24;
/// The last temperature, as a share of the first.
const COOLING: f32 = 0.25;
/// The share by which the penalty moves after each sweep.
const PENALTY_STEP: f32 = 0.02;
/// Sums of values closer than this count as equal.
const TOLERANCE: f64 = 1e-4;

/// What annealing aims for, beside the required pairs.
#[derive(Clone, Copy)]
pub struct Aim<'a> {
    pub pinned: Option<&'a Wiring>,
    /// Short pairs are the thing to reduce, since some must remain.
    pub partial: bool,
    /// Whether preferred pairs count. Each is worth 1.
    pub preferred: bool,
    /// What a link across the worst split is worth; 0 to ignore the bisection.
    pub link_worth: f32,
    /// The worst bisection that preferred pairs must leave.
    pub floor: u64,
    /// The first temperature, for nodes that move alone.
    pub heat: f32,
}

/// Lower is better: short value, links below the floor, unmet value, and links across, negated.
type Rank = (i64, i64, i64, i64, i64);

struct Annealer<'a> {
    aim: Aim<'a>,
    instance: &'a Instance,
    /// The mean size of a vertex, which sets the scale of all values.
    size: f32,
    sheet: Sheet<'a>,
    cuts: Option<Cuts>,
    short: f64,
    unmet: f64,
    worst: (i16, f32),
    penalty: f32,
    likely_gain: f32,
    /// The work of pricing a proposal in the required and in the preferred pairs.
    pricing_work: (u64, u64),
    work: u64,
}

pub fn anneal(
    instance: &Instance,
    start: &Wiring,
    aim: Aim,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Wiring {
    let mut state = Annealer::new(instance, start, aim, budget);
    let size = state.size;
    let mut best = (state.follow_cuts(start, rng, budget), start.clone());
    // Large problems cannot afford the copy of the whole wiring that each stage takes.
    let stages = (budget.left() / (3000 * instance.cables().max(1))).clamp(2, STAGES.into()) as u32;
    for stage in 0..stages {
        let temperature = aim.heat * size * COOLING.powf(stage as f32 / stages as f32);
        let work = budget.left() / u64::from(stages - stage);
        let claim = budget.within(work, |budget| state.run_stage(best.0, temperature, rng, budget));
        if let Some(mut rank) = claim {
            let wiring = state.sheet.seating.remembered();
            // The splits that were followed may no longer be the worst.
            if let Some(cuts) = &mut state.cuts {
                let checked = Cuts::new(instance, &wiring, &cuts.sides, size, rng, budget);
                rank = rank_of(&aim, rank.0, rank.2, checked.worst());
                cuts.sides.extend(checked.sides);
            }
            if rank < best.0 {
                best = (rank, wiring);
            }
        }
        if !budget.is_left() {
            break;
        }
        if state.cuts.is_some() {
            state.sheet.seating.remember();
            state.follow_cuts(&state.sheet.seating.remembered(), rng, budget);
        }
    }
    best.1
}

fn rank_of(aim: &Aim, short: i64, unmet: i64, (least, soft): (i16, f32)) -> Rank {
    let below = if aim.link_worth > 0.0 { (aim.floor as i64 - i64::from(least)).max(0) } else { 0 };
    (short, below, unmet, -i64::from(least), -(soft * 100.0) as i64)
}

impl<'a> Annealer<'a> {
    fn new(instance: &'a Instance, start: &Wiring, aim: Aim<'a>, budget: &mut Budget) -> Self {
        let Instance { required, preferred, .. } = instance;
        let size = instance.sizes.iter().sum::<u32>() as f32 / instance.nodes() as f32;
        let mut sheet = Sheet::new(Seating::new(instance, start));
        let pricing_work =
            (2 * sheet.work(required), 2 * sheet.work(preferred) * u64::from(aim.preferred));
        budget.spend(instance.nodes() as u64 * (200 + pricing_work.0 + pricing_work.1));
        Self {
            short: sheet.all_missed(required),
            unmet: if aim.preferred { sheet.all_missed(preferred) } else { 0.0 },
            penalty: if aim.partial { 1.0 } else { 3.0 / size },
            likely_gain: if aim.preferred { 2.0 * size } else { 0.0 },
            cuts: None,
            worst: (0, 0.0),
            work: 0,
            aim,
            instance,
            size,
            sheet,
            pricing_work,
        }
    }

    fn follow_cuts(&mut self, wiring: &Wiring, rng: &mut Rng, budget: &mut Budget) -> Rank {
        if self.aim.link_worth > 0.0 {
            let known = self.cuts.take().map_or(Vec::new(), |cuts| cuts.sides);
            self.worst = self
                .cuts
                .insert(Cuts::new(self.instance, wiring, &known, self.size, rng, budget))
                .worst();
        }
        self.rank()
    }

    fn rank(&self) -> Rank {
        let whole = |value: f64| (value / TOLERANCE + 0.5) as i64;
        rank_of(&self.aim, whole(self.short), whole(self.unmet), self.worst)
    }

    /// Remembers the best state that beats `to_beat`, and returns its rank.
    fn run_stage(
        &mut self,
        to_beat: Rank,
        temperature: f32,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Option<Rank> {
        let Instance { required, preferred, .. } = self.instance;
        let guide =
            if self.aim.preferred && !preferred.edges.is_empty() { preferred } else { required };
        let (mut best, mut proposal) = (to_beat, Proposal::default());
        let sweep = (8 * self.instance.nodes()).min(4096);
        while budget.spend(std::mem::take(&mut self.work)) {
            for _ in 0..sweep {
                self.work += 35;
                if proposal.draw(&self.sheet.seating, guide, self.aim.pinned, rng).is_some()
                    && self.try_move(&proposal, -temperature * rng.random::<f32>().ln())
                    && self.rank() < best
                {
                    best = self.rank();
                    self.sheet.seating.remember();
                }
            }
            if !self.aim.partial {
                let step = if self.short > TOLERANCE { PENALTY_STEP } else { -PENALTY_STEP };
                self.penalty = (self.penalty * (1.0 + step)).clamp(0.01, 100.0);
            }
        }
        (best < to_beat).then_some(best)
    }

    /// What a proposal adds to the value missed in `graph`. Its two nodes never change how many
    /// switches they share with each other, so each can be priced alone.
    #[inline]
    fn price(&mut self, graph: &Graph, Proposal { node, other, from, to, .. }: &Proposal) -> f32 {
        let (before, after) = self
            .sheet
            .missed(graph, Change { node: *node, except: other.unwrap_or(*node), from, to });
        let theirs = other.map(|other| {
            self.sheet.missed(graph, Change { node: other, except: *node, from: to, to: from })
        });
        after - before + theirs.map_or(0.0, |(before, after)| after - before)
    }

    /// Makes the move if it costs at most `allowance`.
    #[inline]
    fn try_move(&mut self, proposal: &Proposal, allowance: f32) -> bool {
        let Instance { required, preferred, .. } = self.instance;
        let (from, to) = (&proposal.from[..], &proposal.to[..]);
        let short = self.price(required, proposal);
        self.work += self.pricing_work.0;
        // Moves that lose much coverage are dropped unpriced, on a guess at the most they could gain.
        let link_gain = if proposal.is_trade {
            0.0
        } else {
            self.link_price() * self.sheet.seating.size(proposal.node) as f32
        };
        let mut cost = self.penalty * short;
        if cost - self.likely_gain - link_gain > allowance {
            return false;
        }
        let unmet = if self.aim.preferred { self.price(preferred, proposal) } else { 0.0 };
        self.work += self.pricing_work.1;
        cost += unmet;
        if cost - link_gain > allowance {
            return false;
        }
        self.recut(proposal, from, to);
        let worst =
            self.cuts.as_ref().filter(|_| !proposal.is_trade).map_or(self.worst, Cuts::worst);
        if cost + self.link_price() * (self.worst.1 - worst.1) > allowance {
            self.recut(proposal, to, from);
            return false;
        }
        self.sheet.replug(proposal.node, from, &[]);
        proposal.other.inspect(|&other| self.sheet.replug(other, to, from));
        self.sheet.replug(proposal.node, &[], to);
        self.work += 30 * (from.len() + to.len()) as u64;
        (self.short, self.unmet, self.worst) =
            (self.short + f64::from(short), self.unmet + f64::from(unmet), worst);
        true
    }

    /// Links below the floor outweigh preferred pairs.
    #[inline]
    fn link_price(&self) -> f32 {
        let is_low = self.aim.link_worth > 0.0 && (self.worst.0 as u64) < self.aim.floor;
        if is_low { self.aim.link_worth.max(2.0) } else { self.aim.link_worth }
    }

    fn recut(&mut self, proposal: &Proposal, from: &[u32], to: &[u32]) {
        if let Some(cuts) = &mut self.cuts {
            cuts.replug(proposal.node, self.sheet.seating.size(proposal.node), from, to);
            proposal
                .other
                .inspect(|&other| cuts.replug(other, self.sheet.seating.size(other), to, from));
            self.work += 2 * cuts.work() + 40;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::model::Twins;
    use crate::score::bisection::Tally;
    use crate::search::samples::{missed, random_problem};

    #[test]
    fn running_totals_agree_with_a_recount() {
        let (mut rng, mut changed) = (Rng::seed_from_u64(2), 0);
        for round in 0..40 {
            let (instance, start) = random_problem(round % 2 == 0, &mut rng);
            let aim = Aim {
                pinned: None,
                partial: false,
                preferred: true,
                link_worth: 0.5,
                floor: 0,
                heat: 1.0,
            };
            let budget = &mut Budget::new(u64::MAX, Default::default());
            let mut state = Annealer::new(&instance, &start, aim, budget);
            state.follow_cuts(&start, &mut rng, budget);
            budget.within(300_000, |budget| state.run_stage(state.rank(), 20.0, &mut rng, budget));
            state.sheet.seating.remember();
            let wiring = state.sheet.seating.remembered();
            changed += usize::from(wiring != start);
            assert_eq!(instance.fit(&wiring, &mut rng), wiring);
            assert_eq!(state.short, missed(&instance, &instance.required, &wiring));
            assert_eq!(state.unmet, missed(&instance, &instance.preferred, &wiring));

            let twins: Twins = wiring.cloned(&instance.sizes).twins();
            let links = |sides: &u128| {
                let sides: Vec<i8> = (0..wiring.switches())
                    .map(|switch| if sides >> switch & 1 == 1 { 1 } else { -1 })
                    .collect();
                Tally::with_sides(&twins, &sides).links()
            };
            // The lanes always give an odd node to the second half.
            if twins.kind_of.len().is_multiple_of(2) {
                assert_eq!(
                    state.cuts.unwrap().sides.iter().map(links).min(),
                    Some(state.worst.0 as u64)
                );
            }
        }
        assert!(changed > 30);
    }
}
