//! The usual networks: one switch, bonded switches and leaf-spine.
//!
//! Each gives a node one cable to each of its rails. The rails are separate copies of the network,
//! except on one switch, where they are more ports of it.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

use super::Task;
use super::basket::Basket;
use super::family::{self, Family};
use super::frontier::unbeaten;
use super::leaf_spine::{LeafSpine, Tiers};
use super::offer::{Bandwidth, Offer, Topology};
use super::trial::Trial;
use crate::import::prices::{Kind, Part, Ports};

const RATIOS: [u64; 2] = [1, 3];
/// Networks with more rails than these are rarely built, so they are only offered where they
/// stand up to an FNN or are needed.
const USUAL_RAILS: usize = 4;
const USUAL_OVERSUBSCRIBED_RAILS: usize = 2;

/// A family's parts, with the cards and cables for so many rails already chosen.
struct Rails<'r, 't, 'a> {
    task: &'r Task<'t, 'a>,
    family: &'r Family<'a>,
    count: usize,
    basket: Basket<'a>,
}

/// A leaf-spine network and the parts that can serve in it.
struct Fabric<'a> {
    network: LeafSpine,
    ratio: u64,
    sizes: [usize; 2],
    leaves: Vec<&'a Part>,
    spines: Vec<&'a Part>,
    cables: Vec<&'a Part>,
}

pub fn offers<'a>(task: &Task<'_, 'a>, fnns: &[Offer]) -> Vec<Offer<'a>> {
    let survey = task.survey;
    let is_wanted = |offer: &Offer| {
        let usual = match offer.topology {
            Topology::LeafSpine { ratio: 2.. } => USUAL_OVERSUBSCRIBED_RAILS,
            _ => USUAL_RAILS,
        };
        offer.nics <= usual.max(task.most_links())
            || survey.keep_all
            || survey.min_gbps.is_some()
            || fnns.iter().any(|fnn| offer.may_match_but_for_hops(fnn))
    };
    task.families
        .par_iter()
        .flat_map_iter(|family| in_family(task, family))
        .filter(is_wanted)
        .collect()
}

fn in_family<'a>(task: &Task<'_, 'a>, family: &Family<'a>) -> Vec<Offer<'a>> {
    let (least, fabrics) = (task.most_links(), fabrics(task, family));
    let mut offers = Vec::new();
    for count in least..=task.most_nics([family]) {
        let cables = BTreeMap::from([(count, task.nodes())]);
        let Some(basket) = Basket::for_nodes(family, task.survey.slots(), &cables) else { break };
        let rails = Rails { task, family, count, basket };
        offers.extend(rails.flat(1).filter(|_| least == 1));
        offers.extend(rails.flat(count).filter(|_| count > 1));
        for ratio in RATIOS {
            let fitting = fabrics.iter().filter(|fabric| fabric.ratio == ratio);
            offers
                .extend(unbeaten(fitting.filter_map(|fabric| rails.leaf_spine(fabric)).collect()));
        }
    }
    offers
}

/// Every way to join the family's switches, as leaves, through any switches of the list.
fn fabrics<'a>(task: &Task<'_, 'a>, family: &Family<'a>) -> Vec<Fabric<'a>> {
    let (prices, mut fabrics) = (task.prices, Vec::new());
    let shared = family.switches.iter().map(|leaf| (&leaf.ports, None));
    let own =
        family.switches.iter().filter_map(|leaf| Some((&leaf.ports, Some(leaf.uplinks.as_ref()?))));
    let leaf_kinds = shared.chain(own).unique().collect_vec();
    let spine_kinds = prices.of_kind(Kind::Switch).map(|spine| &spine.ports).unique().collect_vec();
    for (&(down, own), &spine) in leaf_kinds.iter().cartesian_product(&spine_kinds) {
        let up = own.unwrap_or(down);
        let fits = |connector: &&str| up.fits(connector) && spine.fits(connector);
        let tiers = Tiers {
            leaf_ports: down.count,
            uplink_ports: own.map(|ports| ports.count),
            spine_ports: spine.count,
            node_speed: family.speed,
            uplink_speed: up.speed.min(spine.speed),
        };
        let cables = family::connectors(prices).into_iter().filter(fits);
        let cables = cables
            .flat_map(|connector| family::cables(prices, tiers.uplink_speed, connector))
            .collect_vec();
        let is_leaf = |part: &&Part| {
            stands_in(&part.ports, down)
                && own
                    .is_none_or(|own| part.uplinks.as_ref().is_some_and(|has| stands_in(has, own)))
        };
        let spines = prices.of_kind(Kind::Switch).filter(|part| stands_in(&part.ports, spine));
        for ratio in RATIOS {
            fabrics.extend(tiers.networks(task.nodes(), ratio).into_iter().map(|network| Fabric {
                network,
                ratio,
                sizes: [down.count, spine.count],
                leaves: family.switches.iter().copied().filter(is_leaf).collect(),
                spines: spines.clone().collect(),
                cables: cables.clone(),
            }));
        }
    }
    fabrics
}

fn stands_in(has: &Ports, wanted: &Ports) -> bool {
    has.count >= wanted.count && has.speed == wanted.speed && has.connector == wanted.connector
}

impl<'a> Rails<'_, '_, 'a> {
    /// All nodes on each of `switches` switches. Every split cuts the cables of its smaller half.
    fn flat(&self, switches: usize) -> Option<Offer<'a>> {
        let (nodes, speed) = (self.task.nodes(), self.family.speed);
        let cables = nodes * self.count;
        let basket = self
            .basket
            .clone()
            .with_any(&self.family.switches_with(cables / switches), switches)?;
        let chosen = basket.lines.iter().filter(|line| line.part.kind == Kind::Switch);
        let ports = chosen.map(|line| line.part.ports.count).min()?;
        let links = (nodes / 2 * self.count) as u64;
        // A design has at most one cable between a node and a switch.
        let command = (switches == self.count).then(|| {
            let require = Vec::from_iter((switches > 1).then(|| format!("all@{switches}")));
            Trial::new(self.task.survey, &require, [nodes, switches, ports], Some(switches))
                .command(Some(speed))
        });
        Some(Offer {
            topology: if switches == 1 { Topology::Single } else { Topology::Bonded },
            speed,
            nics: self.count,
            switches,
            cables,
            layout: format!("{switches} x {ports}"),
            leaf_spine: None,
            basket,
            bisection: Bandwidth::exact(links * speed, links),
            hops: 1,
            failures_survived: switches - 1,
            indirect_pairs: 0,
            command,
        })
    }

    /// The loss of a leaf cuts its nodes off from that rail, so only more rails survive a failure.
    fn leaf_spine(&self, fabric: &Fabric<'a>) -> Option<Offer<'a>> {
        let (network, rails) = (fabric.network, self.count);
        let (leaves, spines, trunks) =
            (rails * network.leaves, rails * network.spines, rails * network.trunks());
        let needs = [(&fabric.leaves, leaves), (&fabric.spines, spines)];
        // Owned switches may suit either tier, so each has a turn at choosing first.
        let baskets = [needs, [needs[1], needs[0]]].into_iter().filter_map(|[first, second]| {
            self.basket.clone().with_any(first.0, first.1)?.with_any(second.0, second.1)
        });
        let one = network.bisection();
        Some(Offer {
            topology: Topology::LeafSpine { ratio: fabric.ratio },
            speed: network.node_speed,
            nics: rails,
            switches: leaves + spines,
            cables: rails * network.nodes + trunks,
            layout: format!("{leaves} x {} + {spines} x {}", fabric.sizes[0], fabric.sizes[1]),
            leaf_spine: Some(network),
            basket: baskets.min_by_key(Basket::cost)?.with_any(&fabric.cables, trunks)?,
            bisection: Bandwidth::exact(one.found * rails as u64, one.links * rails as u64),
            hops: network.hops(&self.task.demand),
            failures_survived: rails - 1,
            indirect_pairs: 0,
            command: None,
        })
    }
}
