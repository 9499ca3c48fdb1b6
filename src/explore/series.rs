//! The FNNs on one supply of switches for one set of patterns, from the fewest NICs up.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use itertools::Itertools;

use super::basket::Basket;
use super::family::Family;
use super::offer::{Bandwidth, Offer, Topology};
use super::trial::Trial;
use super::{Progress, Task};
use crate::model::{Demand, Hardware};
use crate::score::{Effort, Scores, uncovered};
use crate::search::bounds::refute;
use crate::words::count;
use crate::{Result, limits};

/// So many NIC counts are searched for their fewest switches, from the least that works.
const THRIFTY: usize = 2;
/// Unless the survey names a NIC count, more than this are only tried while nothing serves.
pub const USUAL_NICS: usize = 6;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Supply {
    /// The ports and count of switches that are used before any others, largest first.
    pub first: Vec<(usize, usize)>,
    /// The ports of the others.
    pub ports: usize,
}

pub struct Series<'s, 't, 'a> {
    pub task: &'s Task<'t, 'a>,
    pub supply: &'s Supply,
    pub families: &'s [&'t Family<'a>],
    pub require: &'s [String],
    pub demand: &'s Demand,
    pub progress: Progress<'s>,
}

struct Found {
    trial: Trial,
    scores: Scores,
    /// How many nodes have each number of cables.
    nodes: BTreeMap<usize, usize>,
    /// How many switches have each number of ports.
    switches: BTreeMap<usize, usize>,
    fewest_shared: usize,
}

/// Why no number of switches lets the nodes cover `demand`, if that can be proved.
pub fn refutation(demand: &Demand, nics: usize, ports: usize) -> Option<String> {
    let switches = (demand.nodes() * nics / 2).max(1);
    let hardware = Hardware::uniform(demand.nodes(), nics as u32, switches, ports as u32);
    refute(&hardware, demand)
}

impl Supply {
    /// The ports of each of the first switches, as far as it takes to hold `cables`, and how many
    /// switches it takes in all.
    fn holding(&self, cables: usize, nodes: usize) -> (Vec<usize>, usize) {
        let (mut listed, mut left) = (Vec::new(), cables);
        for &(ports, owned) in &self.first {
            let taken = owned.min(left.div_ceil(ports.min(nodes)));
            listed.extend(repeat_n(ports, taken));
            left = left.saturating_sub(taken * ports.min(nodes));
        }
        let all = listed.len() + left.div_ceil(self.ports);
        (listed, all)
    }
}

impl<'a> Series<'_, '_, 'a> {
    pub fn offers(&self) -> Result<Vec<Offer<'a>>> {
        let survey = self.task.survey;
        let largest =
            self.supply.first.iter().map(|kind| kind.0).fold(self.supply.ports, usize::max);
        let (mut offers, mut covered) = (Vec::<Offer>::new(), 0);
        for nics in 1..=self.task.most_nics(self.families.iter().copied()) {
            // Wirings with a range for their bisection are slow to score, and cannot be ranked.
            let is_lavish =
                nics > USUAL_NICS || offers.iter().any(|offer| !offer.bisection.is_exact());
            let is_served = offers.iter().any(|offer| survey.is_wide_enough(offer));
            if is_lavish && is_served && survey.nics.is_none() {
                break;
            } else if refutation(self.demand, nics, largest).is_some() {
                continue;
            }
            let found = self.wirings(nics, covered < THRIFTY)?;
            covered += usize::from(!found.is_empty());
            for found in &found {
                offers.extend(self.families.iter().filter_map(|family| self.priced(found, family)));
            }
        }
        Ok(offers)
    }

    /// Wirings on the fewest switches, on those owned, and on as many as the NICs can fill.
    fn wirings(&self, nics: usize, is_thrifty: bool) -> Result<Vec<Found>> {
        let (nodes, ports) = (self.task.nodes(), self.supply.ports);
        let (listed, full) = self.supply.holding(nodes * nics, nodes);
        if listed.len() > limits::SWITCHES {
            return Ok(Vec::new());
        }
        let search = |switches: Option<usize>| {
            let what = [count(nodes, "node"), count(nics, "NIC")].join(" with ");
            (self.progress)(format!("{what} on {ports}-port switches"));
            let trial = Trial::new(self.task.survey, self.require, [nodes, nics, ports], switches);
            self.scored(trial.after(&listed))
        };
        let (mut found, mut least) = (Vec::new(), listed.len().max(1));
        if is_thrifty {
            let Some(fewest) = search(None)? else { return Ok(found) };
            if !fewest.scores.bisection.exact && self.task.survey.nics.is_none() {
                return Ok(vec![fewest]);
            }
            least = least.max(fewest.scores.switches + 1);
            found.push(fewest);
        }
        let owned = |family: &&Family| match listed.len() {
            0 => family.switches_with(ports).iter().map(|part| part.owned).sum(),
            listed => listed,
        };
        let range = least..=full.min(limits::SWITCHES);
        let counts = self.families.iter().map(owned).chain([full]);
        for switches in counts.filter(|switches| range.contains(switches)).sorted().dedup() {
            found.extend(search(Some(switches))?);
        }
        if found.is_empty() {
            found.extend(search(None)?);
        }
        Ok(found)
    }

    /// `None` unless the trial covers all required pairs.
    fn scored(&self, trial: Trial) -> Result<Option<Found>> {
        let Some((solution, draft)) = trial.run()? else { return Ok(None) };
        let wiring = draft.wiring();
        if uncovered(&wiring, self.demand).next().is_some() {
            return Ok(None);
        }
        let scores = Scores::of(&wiring, &solution.needs, Effort::FULL);
        let listed = self.demand.listed().iter().map(|pair| wiring.shared(pair.a, pair.b).count());
        let fewest_shared = match self.demand.everyone() {
            0 => listed.min(),
            _ => scores.links_per_pair.iter().position(|&pairs| pairs > 0),
        };
        let used =
            draft.switches.iter().zip(wiring.members()).filter(|(_, nodes)| !nodes.is_empty());
        Ok(Some(Found {
            trial,
            scores,
            nodes: wiring.memberships().iter().map(Vec::len).counts().into_iter().collect(),
            switches: used.map(|(switch, _)| switch.ports.len()).counts().into_iter().collect(),
            fewest_shared: fewest_shared.unwrap_or(1),
        }))
    }

    fn priced(&self, found: &Found, family: &Family<'a>) -> Option<Offer<'a>> {
        let Scores { switches, cables, ref bisection, ref links_per_pair, .. } = found.scores;
        let mut basket = Basket::for_nodes(family, self.task.survey.slots(), &found.nodes)?;
        let sizes = found.switches.iter().rev();
        for (&ports, &count) in sizes.clone() {
            basket = basket.with_any(&family.switches_with(ports), count)?;
        }
        Some(Offer {
            topology: Topology::Fnn,
            speed: family.speed,
            nics: *found.nodes.keys().last()?,
            switches,
            cables,
            layout: sizes.map(|(ports, count)| format!("{count} x {ports}")).join(", "),
            leaf_spine: None,
            basket,
            bisection: Bandwidth {
                proved: bisection.lower_bound * family.speed,
                found: bisection.worst_links * family.speed,
                links: bisection.worst_links,
            },
            hops: 1,
            failures_survived: found.fewest_shared - 1,
            indirect_pairs: links_per_pair[0],
            command: Some(found.trial.command(Some(family.speed))),
        })
    }
}
