//! Simulated annealing for preferred pairs, bisection and partial covers.
//!
//! Required pairs may go short on the way, at a penalty that rises while they are and falls while
//! they are not. That keeps the search at the edge of the covering wirings, where the best ones lie.

use rand::RngExt;

use super::cuts::Cuts;
use super::pairs::Sheet;
use super::proposal::Proposal;
use crate::model::Wiring;
use crate::search::budget::{Budget, Rng, knob};
use crate::search::graph::Graph;
use crate::search::instance::Instance;
use crate::search::seating::Seating;

/// The temperature falls in this many steps, and the worst splits are sought again after each.
const STAGES: u32 = 24;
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
    sheet: Sheet<'a>,
    cuts: Option<Cuts>,
    short: f64,
    unmet: f64,
    worst: (i16, f32),
    penalty: f32,
    work: u64,
}

pub fn anneal(
    instance: &Instance,
    start: &Wiring,
    aim: Aim,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Wiring {
    let size = instance.sizes.iter().sum::<u32>() as f32 / instance.nodes() as f32;
    let mut state = Annealer {
        aim,
        instance,
        sheet: Sheet::new(Seating::new(instance, start)),
        cuts: None,
        short: 0.0,
        unmet: 0.0,
        worst: (0, 0.0),
        penalty: if aim.partial { 1.0 } else { knob("PEN", 1.0) as f32 / size },
        work: 0,
    };
    state.recount(budget);
    let mut best = (state.follow_cuts(start, size, rng, budget), start.clone());
    // Large problems cannot afford the copy of the whole wiring that each stage takes.
    let stages = (budget.left() / (3000 * instance.cables().max(1))).clamp(2, STAGES.into()) as u32;
    for stage in 0..stages {
        let temperature =
            aim.heat * size * (knob("COOL", 0.25) as f32).powf(stage as f32 / stages as f32);
        let work = budget.left() / u64::from(stages - stage);
        let claim = budget.within(work, |budget| state.run_stage(best.0, temperature, rng, budget));
        if let Some(mut rank) = claim {
            let wiring = state.sheet.seating.remembered();
            // The splits that were followed may no longer be the worst.
            if let Some(cuts) = &mut state.cuts {
                let checked =
                    Cuts::new(instance, &wiring, &cuts.sides, softness(size), rng, budget);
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
            state.follow_cuts(&state.sheet.seating.remembered(), size, rng, budget);
        }
    }
    best.1
}

fn softness(size: f32) -> f32 {
    knob("SOFT", 1.0) as f32 * size
}

fn rank_of(aim: &Aim, short: i64, unmet: i64, (least, soft): (i16, f32)) -> Rank {
    let below = if aim.link_worth > 0.0 { (aim.floor as i64 - i64::from(least)).max(0) } else { 0 };
    (short, below, unmet, -i64::from(least), -(soft * 100.0) as i64)
}

impl Annealer<'_> {
    fn recount(&mut self, budget: &mut Budget) {
        let Instance { required, preferred, .. } = self.instance;
        self.short = self.sheet.all_missed(required);
        self.unmet = if self.aim.preferred { self.sheet.all_missed(preferred) } else { 0.0 };
        budget.spend(
            self.instance.nodes() as u64
                * (200 + self.sheet.work(required) + self.sheet.work(preferred)),
        );
    }

    fn follow_cuts(
        &mut self,
        wiring: &Wiring,
        size: f32,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Rank {
        if self.aim.link_worth > 0.0 {
            let known = self.cuts.take().map_or(Vec::new(), |cuts| cuts.sides);
            self.worst = self
                .cuts
                .insert(Cuts::new(self.instance, wiring, &known, softness(size), rng, budget))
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
        let (sweep, rate) = (8 * self.instance.nodes(), knob("RATE", 0.02) as f32);
        let down = knob("DOWN", 1.0) as f32;
        while budget.spend(std::mem::take(&mut self.work)) {
            for _ in 0..sweep.min(4096) {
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
                self.penalty = (self.penalty
                    * if self.short > TOLERANCE { 1.0 + rate } else { 1.0 - rate * down })
                .clamp(0.01, knob("PMAX", 100.0) as f32);
            }
        }
        (best < to_beat).then_some(best)
    }

    /// The value that the nodes of a proposal miss in `graph`.
    #[inline]
    fn missed(&mut self, graph: &Graph, proposal: &Proposal) -> f32 {
        self.work += 2 * self.sheet.work(graph);
        let node = proposal.node;
        self.sheet.missed(graph, node, node)
            + proposal.other.map_or(0.0, |other| self.sheet.missed(graph, other, node))
    }

    /// Makes the move if it costs at most `allowance`.
    #[inline]
    fn try_move(&mut self, proposal: &Proposal, allowance: f32) -> bool {
        let Instance { required, preferred, .. } = self.instance;
        let (from, to) = (&proposal.from[..], &proposal.to[..]);
        let short_before = self.missed(required, proposal);
        let unmet_before = if self.aim.preferred { self.missed(preferred, proposal) } else { 0.0 };
        self.reseat(proposal, from, to);
        let short = self.missed(required, proposal) - short_before;
        // Each node changes the links across any split by at most its size, for each cable that moves.
        let most_gain = if proposal.is_trade {
            0.0
        } else {
            self.link_price() * self.sheet.seating.size(proposal.node) as f32
        };
        let mut cost = self.penalty * short;
        let mut unmet = 0.0;
        if self.aim.preferred && cost - unmet_before - most_gain <= allowance {
            unmet = self.missed(preferred, proposal) - unmet_before;
            cost += unmet;
        }
        let mut worst = self.worst;
        let is_measured = cost - most_gain <= allowance && self.cuts.is_some();
        if is_measured {
            self.recut(proposal, from, to);
            if let Some(cuts) = self.cuts.as_ref().filter(|_| !proposal.is_trade) {
                worst = cuts.worst();
                self.work += 80;
            }
            cost += self.link_price() * (self.worst.1 - worst.1);
        }
        if cost <= allowance {
            (self.short, self.unmet, self.worst) =
                (self.short + f64::from(short), self.unmet + f64::from(unmet), worst);
            return true;
        }
        if is_measured {
            self.recut(proposal, to, from);
        }
        self.reseat(proposal, to, from);
        false
    }

    /// Links below the floor outweigh preferred pairs.
    #[inline]
    fn link_price(&self) -> f32 {
        let is_low = self.aim.link_worth > 0.0 && (self.worst.0 as u64) < self.aim.floor;
        if is_low { self.aim.link_worth.max(2.0) } else { self.aim.link_worth }
    }

    #[inline]
    fn reseat(&mut self, proposal: &Proposal, from: &[u32], to: &[u32]) {
        self.sheet.replug(proposal.node, from, &[]);
        proposal.other.inspect(|&other| self.sheet.replug(other, to, from));
        self.sheet.replug(proposal.node, &[], to);
        self.work += 20 * (from.len() + to.len()) as u64;
    }

    fn recut(&mut self, proposal: &Proposal, from: &[u32], to: &[u32]) {
        if let Some(cuts) = &mut self.cuts {
            cuts.replug(proposal.node, self.sheet.seating.size(proposal.node), from, to);
            proposal
                .other
                .inspect(|&other| cuts.replug(other, self.sheet.seating.size(other), to, from));
            self.work += 2 * cuts.work();
        }
    }
}
