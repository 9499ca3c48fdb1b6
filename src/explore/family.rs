//! Parts that work together. Every link to a node of one network runs at the same speed.

use itertools::Itertools;

use crate::import::prices::{Kind, Mbps, Part, PriceList};

#[derive(Debug, Clone, PartialEq)]
pub struct Family<'a> {
    /// That of the slower end.
    pub speed: Mbps,
    /// All of one speed, which may be above that of the links.
    pub switches: Vec<&'a Part>,
    pub cards: Vec<&'a Part>,
    pub onboard_ports: usize,
    pub cables: Vec<&'a Part>,
}

impl<'a> Family<'a> {
    pub fn all(prices: &'a PriceList) -> Vec<Self> {
        let mut families = Vec::new();
        for connector in connectors(prices) {
            let fitting = |kind| prices.of_kind(kind).filter(|part| part.ports.fits(connector));
            for top in fitting(Kind::Switch).map(|switch| switch.ports.speed).unique() {
                let link = |nic: &Part| nic.ports.speed.min(top);
                for speed in fitting(Kind::Nic).chain(fitting(Kind::Onboard)).map(link).unique() {
                    let nics = |kind| fitting(kind).filter(|&nic| link(nic) == speed);
                    families.push(Self {
                        speed,
                        switches: fitting(Kind::Switch)
                            .filter(|part| part.ports.speed == top)
                            .collect(),
                        cards: nics(Kind::Nic).collect(),
                        onboard_ports: nics(Kind::Onboard).map(|part| part.ports.count).sum(),
                        cables: cables(prices, speed, connector),
                    });
                }
            }
        }
        families.retain(|family| !family.cables.is_empty());
        families
    }

    /// The port counts of its switches, ascending.
    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.switches.iter().map(|switch| switch.ports.count).sorted().dedup()
    }

    /// The switches that can stand in for one of `ports` ports.
    pub fn switches_with(&self, ports: usize) -> Vec<&'a Part> {
        self.switches.iter().copied().filter(|switch| switch.ports.count >= ports).collect()
    }

    /// The most ports that a node with so many slots can have.
    pub fn most_nics(&self, slots: usize) -> usize {
        let widest = self.cards.iter().map(|card| card.ports.count).max();
        self.onboard_ports + slots * widest.unwrap_or(0)
    }
}

/// Those that the list names. If it names none, the one that fits all.
pub fn connectors(prices: &PriceList) -> Vec<&str> {
    let ports = prices.parts.iter().flat_map(|part| part.uplinks.iter().chain([&part.ports]));
    let named = ports.map(|ports| ports.connector.as_str()).filter(|name| !name.is_empty());
    named.unique().pad_using(1, |_| "").collect()
}

/// The cables that can carry a link.
pub fn cables<'a>(prices: &'a PriceList, speed: Mbps, connector: &str) -> Vec<&'a Part> {
    let carries = |cable: &&Part| cable.ports.speed >= speed && cable.ports.fits(connector);
    prices.of_kind(Kind::Cable).filter(carries).collect()
}
