//! How long each cable is, and what to buy.

use std::collections::BTreeMap;

use super::harness::{Bulk, Harness};
use super::{Plan, Room, place};
use crate::Result;
use crate::settings::{Cabling, Settings};

/// The lengths of a plan's cables. They follow from its positions and ports, so are not stored.
#[derive(Debug, Clone)]
pub struct Lengths {
    pub room: Room,
    /// Each cable's route in metres.
    pub routes: Vec<f64>,
    /// Each cable's length to buy, in the config's units: the shortest on sale that covers the
    /// route and the slack, or else the next whole number.
    pub stock: Vec<f64>,
    pub bulk: Bulk,
}

/// A line of the shopping list.
#[derive(Debug, Clone, PartialEq)]
pub struct Purchase {
    /// `any` for a medium that is not sold in colours.
    pub jacket: String,
    pub length: f64,
    pub needed: usize,
    pub spares: usize,
}

impl Lengths {
    pub fn of(plan: &Plan, settings: &Settings) -> Result<Self> {
        settings.racks.check()?;
        let room = Room::new(&settings.racks, &plan.nodes, &plan.switches)?;
        let cables = plan.cables.iter().map(|cable| (cable.node, cable.switch, Some(cable.port)));
        let harness = Harness::new(&plan.switches, cables.collect());
        let (routes, bulk) = harness.measure(&room, &room.placement(&plan.nodes, &plan.switches));
        let (cabling, on_sale) = (&settings.cabling, settings.cabling.stock());
        let stock = routes.iter().map(|&route| {
            let needed = cabling.units.of_metres(route) + cabling.slack();
            on_sale.iter().copied().find(|&length| length >= needed).unwrap_or(needed.ceil())
        });
        Ok(Self { stock: stock.collect(), room, routes, bulk })
    }

    /// The bulk of the same wiring in the same racks, with the nodes in the order of their names
    /// and all switches in the middle.
    pub fn with_central_switches(&self, plan: &Plan) -> Bulk {
        let cables = plan.cables.iter().map(|cable| (cable.node, cable.switch, None));
        let harness = Harness::new(&plan.switches, cables.collect());
        place::central(&self.room, &harness, [plan.nodes.len(), plan.switches.len()])
    }

    /// The cables to buy, by jacket and length. A jacket's spares are of its longest length, so
    /// that each can replace any of its cables.
    pub fn purchases(&self, plan: &Plan, cabling: &Cabling) -> Vec<Purchase> {
        let has_colours = cabling.medium(plan.gbps).is_twisted_pair();
        let mut jackets: BTreeMap<&str, BTreeMap<u64, usize>> = BTreeMap::new();
        for (cable, length) in plan.cables.iter().zip(&self.stock) {
            let colour = plan.switches[cable.switch].colour.as_ref().filter(|_| has_colours);
            let lengths = jackets.entry(colour.map_or("any", |one| one.jacket())).or_default();
            // The bits of positive numbers sort as the numbers do.
            *lengths.entry(length.to_bits()).or_default() += 1;
        }
        let mut purchases = Vec::new();
        for (jacket, lengths) in jackets {
            let all: usize = lengths.values().sum();
            let spares = (all as f64 * cabling.spares / 100.0).ceil() as usize;
            purchases.extend(lengths.iter().enumerate().map(|(index, (&bits, &needed))| {
                Purchase {
                    jacket: jacket.to_owned(),
                    length: f64::from_bits(bits),
                    needed,
                    spares: if index + 1 == lengths.len() { spares } else { 0 },
                }
            }));
        }
        purchases
    }
}
