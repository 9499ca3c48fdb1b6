//! Searches for FNNs on each size of switch, and prices those that it finds.
//!
//! A wiring does not depend on speeds or prices, so each is found once and then priced in every
//! family of parts that has switches of its size.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

use super::basket::Basket;
use super::family::Family;
use super::offer::{Bandwidth, Offer, Topology};
use super::trial::Trial;
use super::{Progress, Task};
use crate::model::{Demand, Hardware, Needs, Pattern, Wiring};
use crate::score::{Effort, Scores, uncovered};
use crate::search::bounds::refute;
use crate::words::count;
use crate::{Result, limits};

/// So many NIC counts are searched for their fewest switches, from the least that works.
const THRIFTY: usize = 2;
/// Up to this many nodes, every higher NIC count is tried too.
const THOROUGH_NODES: usize = 512;

/// The searches for one size of switch and one set of patterns, from the fewest NICs up.
struct Series<'s, 't, 'a> {
    task: &'s Task<'t, 'a>,
    ports: usize,
    require: &'s [String],
    demand: &'s Demand,
    progress: Progress<'s>,
}

struct Found {
    trial: Trial,
    scores: Scores,
    /// How many nodes have each number of cables.
    nodes: BTreeMap<usize, usize>,
    fewest_shared: usize,
}

pub fn offers<'a>(task: &Task<'_, 'a>, progress: Progress) -> Result<Vec<Offer<'a>>> {
    let hardened = hardened(task)?;
    let levels = [(&task.survey.require, &task.demand)].into_iter();
    let levels = levels.chain(hardened.iter().map(|(require, demand)| (require, demand)));
    // A switch that holds all nodes makes one of the rivals.
    let sizes = task.families.iter().flat_map(Family::sizes);
    let sizes = sizes.filter(|ports| (2..task.nodes()).contains(ports)).sorted().dedup();
    let series = sizes
        .cartesian_product(levels)
        .map(|(ports, (require, demand))| Series { task, ports, require, demand, progress })
        .collect_vec();
    let offers = series.par_iter().with_max_len(1).map(Series::offers);
    Ok(offers.collect::<Result<Vec<_>>>()?.concat())
}

/// The patterns with two shared switches for each pair, unless they already ask for that.
fn hardened(task: &Task) -> Result<Option<(Vec<String>, Demand)>> {
    let patterns = task.survey.patterns(task.nodes())?;
    let texts = patterns.iter().map(Pattern::to_string).pad_using(1, |_| "all".into());
    let doubled =
        |text: String| match text.rsplit_once('@').map(|(body, tail)| (body, tail.parse::<u8>())) {
            Some((body, Ok(links))) => format!("{body}@{}", links.max(2)),
            _ => format!("{text}@2"),
        };
    let survey = super::Survey { require: texts.map(doubled).collect(), ..task.survey.clone() };
    let demand = survey.demand(task.nodes())?;
    Ok((demand != task.demand).then_some((survey.require, demand)))
}

/// Why no number of switches lets the nodes cover `demand`, if that can be proved.
pub fn refutation(demand: &Demand, nics: usize, ports: usize) -> Option<String> {
    let switches = (demand.nodes() * nics / 2).clamp(1, limits::SWITCHES);
    refute(&Hardware::uniform(demand.nodes(), nics as u32, switches, ports as u32), demand)
}

impl<'a> Series<'_, '_, 'a> {
    fn families(&self) -> impl Iterator<Item = &Family<'a>> {
        self.task.families.iter().filter(|family| family.sizes().contains(&self.ports))
    }

    fn offers(&self) -> Result<Vec<Offer<'a>>> {
        let (survey, nodes) = (self.task.survey, self.task.nodes());
        let most = self.families().map(|family| family.most_nics(survey.slots)).max();
        let (mut offers, mut covered) = (Vec::new(), 0);
        for nics in 1..=most.unwrap_or(0).min(survey.nics) {
            if refutation(self.demand, nics, self.ports).is_some() {
                continue;
            }
            let found = self.wirings(nics, covered < THRIFTY)?;
            covered += usize::from(!found.is_empty());
            for found in &found {
                offers.extend(self.families().filter_map(|family| self.priced(found, family)));
            }
            if covered >= THRIFTY && nodes > THOROUGH_NODES {
                break;
            }
        }
        Ok(offers)
    }

    /// Wirings on the fewest switches, on as many as the NICs can fill, and on those owned.
    fn wirings(&self, nics: usize, is_thrifty: bool) -> Result<Vec<Found>> {
        let mut found = Vec::new();
        let mut least = 1;
        if is_thrifty {
            let Some(fewest) = self.search(nics, None)? else { return Ok(found) };
            least = fewest.scores.switches + 1;
            found.push(fewest);
        }
        let full = (self.task.nodes() * nics).div_ceil(self.ports).min(limits::SWITCHES);
        let owned =
            |family: &Family| family.switches_with(self.ports).iter().map(|part| part.owned).sum();
        let counts = self.families().map(owned).chain([full]);
        for switches in counts.filter(|switches| (least..=full).contains(switches)).sorted().dedup()
        {
            found.extend(self.search(nics, Some(switches))?);
        }
        if found.is_empty() {
            found.extend(self.search(nics, None)?);
        }
        Ok(found)
    }

    fn search(&self, nics: usize, switches: Option<usize>) -> Result<Option<Found>> {
        let nodes = self.task.nodes();
        let what = format!(
            "{} with {} on {}-port switches",
            count(nodes, "node"),
            count(nics, "NIC"),
            self.ports
        );
        (self.progress)(what);
        let trial = Trial::new(self.task.survey, self.require, [nodes, nics, self.ports], switches);
        let is_covered =
            |wiring: &Wiring, needs: &Needs| uncovered(wiring, &needs.required).next().is_none();
        let found = trial.run()?.filter(|(solution, wiring)| is_covered(wiring, &solution.needs));
        Ok(found.map(|(solution, wiring)| {
            let scores = Scores::of(&wiring, &solution.needs, Effort::FULL);
            let fewest_shared = match self.demand.everyone() {
                0 => self
                    .demand
                    .listed()
                    .iter()
                    .map(|pair| wiring.shared(pair.a, pair.b).count())
                    .min(),
                _ => scores.links_per_pair.iter().position(|&pairs| pairs > 0),
            };
            let nodes = wiring.memberships().iter().map(Vec::len).counts().into_iter().collect();
            Found { trial, scores, nodes, fewest_shared: fewest_shared.unwrap_or(1) }
        }))
    }

    fn priced(&self, found: &Found, family: &Family<'a>) -> Option<Offer<'a>> {
        let Scores { switches, cables, ref bisection, ref links_per_pair, .. } = found.scores;
        let basket = Basket::for_nodes(family, self.task.survey.slots, &found.nodes)?;
        Some(Offer {
            topology: Topology::Fnn,
            speed: family.speed,
            nics: *found.nodes.keys().last()?,
            switches,
            cables,
            layout: format!("{switches} x {}", self.ports),
            leaf_spine: None,
            basket: basket.with_any(&family.switches_with(self.ports), switches)?,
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
