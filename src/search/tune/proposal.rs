//! Random changes that keep a wiring within its hardware.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::model::Wiring;
use crate::search::budget::Rng;
use crate::search::graph::Graph;
use crate::search::seating::Seating;

/// One node leaves `from` and joins `to`. Another, if there is one, leaves `to` and joins `from`.
#[derive(Default)]
pub struct Proposal {
    pub node: u32,
    pub other: Option<u32>,
    pub from: Vec<u32>,
    pub to: Vec<u32>,
    /// Whether the two nodes trade all their switches, which leaves the bisection as it is.
    pub is_trade: bool,
}

impl Proposal {
    /// Draws a change, mostly one that brings the partners of `guide` together. Cables of `pinned`
    /// stay. Returns `None` if the draw does not fit.
    #[inline]
    pub fn draw(
        &mut self,
        seating: &Seating,
        guide: &Graph,
        pinned: Option<&Wiring>,
        rng: &mut Rng,
    ) -> Option<()> {
        let instance = seating.instance;
        let node = rng.random_range(0..instance.nodes() as u32);
        let dice: u8 = rng.random();
        let switch = match guide.around(node).choose(rng).filter(|_| dice & 3 != 0) {
            Some(partner) => seating.own(partner.node).choose(rng)?.switch,
            None => rng.random_range(0..instance.switches() as u32),
        };
        self.from.clear();
        self.to.clear();
        (self.node, self.is_trade) = (node, dice >= 192 && !guide.edges.is_empty());
        if self.is_trade {
            self.trade(seating, *seating.members(switch).choose(rng)?)?
        } else {
            self.shift(seating, switch, rng)?
        }
        let is_pinned = |node: u32, switches: &[u32]| {
            pinned.is_some_and(|home| switches.iter().any(|&switch| home.has(node, switch)))
        };
        (!is_pinned(node, &self.from)
            && !self.other.is_some_and(|other| is_pinned(other, &self.to)))
        .then_some(())
    }

    fn trade(&mut self, seating: &Seating, other: u32) -> Option<()> {
        let (node, nics) = (self.node, &seating.instance.hardware.nics);
        let fits = |a: u32, b: u32| seating.own(a).len() <= nics[b as usize] as usize;
        if seating.size(node) != seating.size(other) || !fits(node, other) || !fits(other, node) {
            return None;
        }
        let only = |a: u32, b: u32| {
            seating
                .own(a)
                .iter()
                .map(|seat| seat.switch)
                .filter(move |&switch| !seating.is_on(b, switch))
        };
        self.from.extend(only(node, other));
        self.to.extend(only(other, node));
        self.other = Some(other);
        (self.from.len() + self.to.len() > 0).then_some(())
    }

    #[inline]
    fn shift(&mut self, seating: &Seating, switch: u32, rng: &mut Rng) -> Option<()> {
        let (node, size) = (self.node, seating.size(self.node));
        if seating.is_on(node, switch) {
            return None;
        }
        self.to.push(switch);
        if !seating.has_free_nic(node) {
            self.from.push(seating.own(node).choose(rng)?.switch);
        }
        if seating.room(switch) >= size
            && (self.from.is_empty() || seating.members(switch).is_empty() || rng.random())
        {
            self.other = None;
            return Some(());
        }
        let other = *seating.members(switch).choose(rng)?;
        self.other = Some(other);
        let takes_place = |&vacated: &u32| {
            !seating.is_on(other, vacated) && seating.room(vacated) + size >= seating.size(other)
        };
        (seating.room(switch) + seating.size(other) >= size && self.from.iter().all(takes_place))
            .then_some(())
    }
}
