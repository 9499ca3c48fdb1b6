//! Counts of shared switches, over all pairs and over the pairs of a demand.

use rayon::prelude::*;

use crate::model::{Demand, Twins, Wiring};

/// Shared switches over all pairs of nodes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct LinkCounts {
    /// How many pairs share 0, 1, 2, ... switches. The last entry is not 0, if there is a pair.
    pub histogram: Vec<u64>,
    /// For each switch, the pairs that share it and no other.
    pub only_on: Vec<u64>,
}

impl LinkCounts {
    /// Walks the switches of each kind of node, so pairs that share nothing cost nothing.
    pub fn of(twins: &Twins) -> Self {
        let kinds = &twins.kinds;
        let most = kinds.memberships().iter().map(Vec::len).max().unwrap_or(0);
        let empty = || Self { histogram: vec![0; most + 1], only_on: vec![0; kinds.switches()] };
        let lanes = if kinds.nodes() < 512 { 1 } else { rayon::current_num_threads() };
        let lane = |first: usize| {
            let (mut counts, mut shared) = (empty(), vec![0; kinds.nodes()]);
            (first..kinds.nodes())
                .step_by(lanes)
                .for_each(|kind| counts.add(twins, kind, &mut shared));
            counts
        };
        let mut counts = (0..lanes).into_par_iter().map(lane).reduce(empty, |mut sum, part| {
            sum.histogram.iter_mut().zip(part.histogram).for_each(|(sum, part)| *sum += part);
            sum.only_on.iter_mut().zip(part.only_on).for_each(|(sum, part)| *sum += part);
            sum
        });
        let nodes = twins.kind_of.len() as u64;
        counts.histogram[0] = nodes * nodes.saturating_sub(1) / 2 - counts.at_least(1);
        let last = counts.histogram.iter().rposition(|&pairs| pairs > 0);
        counts.histogram.truncate(last.unwrap_or(0) + 1);
        counts
    }

    /// Adds the pairs within `kind`, and those between it and earlier kinds.
    fn add(&mut self, twins: &Twins, kind: usize, shared: &mut [u32]) {
        let own = &twins.kinds.memberships()[kind];
        let earlier = |switch: u32| {
            let members = twins.kinds.members()[switch as usize].iter();
            members.map(|&other| other as usize).take_while(|&other| other < kind)
        };
        let mut record = |links: usize, switch: u32, pairs: u64| {
            self.histogram[links] += pairs;
            self.only_on[switch as usize] += if links == 1 { pairs } else { 0 };
        };
        let size = u64::from(twins.sizes[kind]);
        if let Some(&switch) = own.first() {
            record(own.len(), switch, size * (size - 1) / 2);
        }
        own.iter().for_each(|&switch| earlier(switch).for_each(|other| shared[other] += 1));
        for &switch in own {
            for other in earlier(switch) {
                // A kind met again has been cleared, and falls into entry 0, which is set last.
                let links = std::mem::take(&mut shared[other]);
                record(links as usize, switch, size * u64::from(twins.sizes[other]));
            }
        }
    }

    /// Pairs that share at least `links` switches.
    pub fn at_least(&self, links: u8) -> u64 {
        self.histogram.iter().skip(links.into()).sum()
    }

    /// The fewest switches that any pair shares.
    pub fn fewest(&self) -> usize {
        self.histogram.iter().position(|&pairs| pairs > 0).unwrap_or(0)
    }

    pub fn mean(&self) -> f64 {
        let links: u64 = self.histogram.iter().zip(0..).map(|(pairs, links)| pairs * links).sum();
        links as f64 / self.at_least(0).max(1) as f64
    }
}

/// How much of a demand a wiring meets.
#[derive(Debug, Clone, PartialEq)]
pub struct Coverage {
    pub covered: u64,
    pub traffic_share: Option<f64>,
    /// For each switch, the pairs of the demand that share it and no other.
    pub lost_with: Vec<u64>,
}

impl Coverage {
    pub fn of(wiring: &Wiring, demand: &Demand, all: &LinkCounts) -> Self {
        let everyone = demand.everyone();
        let (mut covered, mut lost_with) = match everyone {
            0 => (0, vec![0; wiring.switches()]),
            _ => (all.at_least(everyone), all.only_on.clone()),
        };
        let mut direct = 0.0;
        for pair in demand.listed() {
            let (links, last) = wiring
                .shared(pair.a, pair.b)
                .fold((0, 0), |(links, _), switch| (links + 1, switch));
            covered += u64::from(links >= usize::from(pair.links));
            direct += if links > 0 { f64::from(pair.traffic) } else { 0.0 };
            if everyone > 0 {
                covered -= u64::from(links >= usize::from(everyone));
            } else if links == 1 {
                lost_with[last as usize] += 1;
            }
        }
        let traffic = demand.traffic();
        Self { covered, traffic_share: (traffic > 0.0).then(|| direct / traffic), lost_with }
    }
}

/// The pairs of `demand` that share too few switches, sorted.
pub fn uncovered<'a>(
    wiring: &'a Wiring,
    demand: &'a Demand,
) -> impl Iterator<Item = (u32, u32)> + 'a {
    // The pairs come sorted, so one node's switches are marked for a whole run of them.
    let (mut marked, mut current) = (vec![u32::MAX; wiring.switches()], None);
    demand.pairs().filter_map(move |pair| {
        if current.replace(pair.a) != Some(pair.a) {
            wiring.memberships()[pair.a as usize]
                .iter()
                .for_each(|&switch| marked[switch as usize] = pair.a);
        }
        let theirs = wiring.memberships()[pair.b as usize].iter();
        let links = theirs.filter(|&&switch| marked[switch as usize] == pair.a).count();
        (links < usize::from(pair.links)).then_some((pair.a, pair.b))
    })
}
