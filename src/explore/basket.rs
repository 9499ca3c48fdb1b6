//! The parts of one network. Those that are owned are used first and cost nothing.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::family::Family;
use crate::import::prices::{Cents, Part};

#[derive(Debug, Clone, Default)]
pub struct Basket<'a> {
    pub lines: Vec<Line<'a>>,
    /// The most cards in one node.
    pub slots: usize,
}

#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    pub part: &'a Part,
    /// Owned ones included.
    pub count: usize,
}

/// The cards of one node, and how many there are of each.
type Outfit<'a> = Vec<(&'a Part, usize)>;

impl Line<'_> {
    pub fn to_buy(&self) -> usize {
        self.count.saturating_sub(self.part.owned)
    }

    pub fn cost(&self) -> Cents {
        self.to_buy() as Cents * self.part.price.unwrap_or(0)
    }
}

impl<'a> Basket<'a> {
    pub fn cost(&self) -> Cents {
        self.lines.iter().map(Line::cost).sum()
    }

    /// The cards and cables of the nodes. `nodes` says how many have each number of cables.
    pub(super) fn for_nodes(
        family: &Family<'a>,
        slots: usize,
        nodes: &BTreeMap<usize, usize>,
    ) -> Option<Self> {
        let mut basket = Self::default();
        for (&cables, &nodes) in nodes.iter().rev() {
            let ports = cables.saturating_sub(family.onboard_ports);
            basket = basket.with_cards(&family.cards, ports, slots.min(ports), nodes)?;
        }
        basket.with_any(&family.cables, nodes.iter().map(|(cables, nodes)| cables * nodes).sum())
    }

    /// Adds `count` parts, each of which may be any of `choices`. `None` if too few can be had.
    pub(super) fn with_any(mut self, choices: &[&'a Part], mut count: usize) -> Option<Self> {
        // The least capable go first, which leaves the others for where they are needed.
        let owned = choices.iter().filter(|part| part.owned > 0);
        for part in owned.sorted_by_key(|part| (part.ports.speed, part.ports.count)) {
            let taken = self.left(part).min(count);
            self.add(part, taken);
            count -= taken;
        }
        if count > 0 {
            let on_sale = choices.iter().filter(|part| part.price.is_some());
            self.add(on_sale.min_by_key(|part| part.price)?, count);
        }
        Some(self)
    }

    /// Gives each of `nodes` nodes `ports` ports. It takes the cheaper of two ways: all nodes get
    /// the same cards, or some get what is best for one, for as long as the owned cards last.
    fn with_cards(
        self,
        cards: &[&'a Part],
        ports: usize,
        slots: usize,
        nodes: usize,
    ) -> Option<Self> {
        let alike = self.outfit(cards, ports, slots, nodes).map(|all| self.fitted(&all, nodes));
        let one = self.outfit(cards, ports, slots, 1)?;
        let stocked = one.iter().filter(|(card, _)| self.left(card) > 0);
        let batch = stocked.map(|&(card, each)| (self.left(card) / each).max(1)).min();
        let in_turn = batch.filter(|&batch| batch < nodes).and_then(|batch| {
            self.fitted(&one, batch).with_cards(cards, ports, slots, nodes - batch)
        });
        alike.into_iter().chain(in_turn).min_by_key(Self::cost)
    }

    /// The cheapest cards to put in each of `nodes` nodes: a knapsack over ports and slots.
    fn outfit(
        &self,
        cards: &[&'a Part],
        ports: usize,
        slots: usize,
        nodes: usize,
    ) -> Option<Outfit<'a>> {
        let mut best = BTreeMap::from([((0, 0), (0, Outfit::new()))]);
        for &card in cards {
            for ((has, used), (cost, outfit)) in best.clone() {
                for each in 1..=(ports - has).div_ceil(card.ports.count).min(slots - used) {
                    let Some(more) = self.cost_of(card, each * nodes) else { break };
                    let state = (ports.min(has + each * card.ports.count), used + each);
                    if best.get(&state).is_none_or(|known| cost + more < known.0) {
                        best.insert(state, (cost + more, [&outfit[..], &[(card, each)]].concat()));
                    }
                }
            }
        }
        let whole = best.into_iter().filter(|((has, _), _)| *has == ports);
        whole.min_by_key(|(_, (cost, _))| *cost).map(|(_, (_, outfit))| outfit)
    }

    fn fitted(&self, outfit: &Outfit<'a>, nodes: usize) -> Self {
        let mut basket = self.clone();
        outfit.iter().for_each(|&(card, each)| basket.add(card, each * nodes));
        basket.slots = self.slots.max(outfit.iter().map(|&(_, each)| each).sum());
        basket
    }

    fn cost_of(&self, part: &Part, count: usize) -> Option<Cents> {
        match count.saturating_sub(self.left(part)) {
            0 => Some(0),
            to_buy => Some(to_buy as Cents * part.price?),
        }
    }

    /// How many of those owned are not yet in use.
    fn left(&self, part: &Part) -> usize {
        part.owned.saturating_sub(self.place(part).map_or(0, |place| self.lines[place].count))
    }

    fn add(&mut self, part: &'a Part, count: usize) {
        match self.place(part) {
            Some(place) => self.lines[place].count += count,
            None if count > 0 => self.lines.push(Line { part, count }),
            None => {}
        }
    }

    fn place(&self, part: &Part) -> Option<usize> {
        self.lines.iter().position(|line| std::ptr::eq(line.part, part))
    }
}
