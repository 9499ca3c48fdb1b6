//! Local search that covers the required pairs, by weighting the pairs that stay short.
//!
//! Each step picks a short pair and prices every way of putting one of its nodes on a switch of the
//! other. The best is made unless it raises the weighted cost; then the pair's weight rises instead,
//! until some move pays. Weights decay, so old trouble is forgotten.

mod board;
mod pricing;

use rand::RngExt;

use super::budget::{Budget, Rng};
use super::genes::Genes;
use super::instance::Instance;
use crate::model::Wiring;
use board::{Board, Cost};
use pricing::{Bias, Move, Pricer, reach};

/// The most vertices for which all pairs can be tracked; a matrix takes 9 bytes a cell.
pub const DENSE_LIMIT: usize = 4096;

/// Cables to keep where possible, and what keeping one is worth, in short pairs.
#[derive(Clone, Copy)]
pub struct Home<'a> {
    pub wiring: &'a Wiring,
    pub worth: f64,
}

struct Homing<'a>(&'a Wiring, Cost);

impl Bias for Homing<'_> {
    fn reward(&self, node: u32, switch: u32) -> Cost {
        if self.0.has(node, switch) { self.1 } else { 0 }
    }

    fn most(&self) -> Cost {
        self.1
    }
}

/// The wiring with the fewest short pairs that was met on the way from `start`, and their number.
/// `start` must fit the instance.
pub fn repair(
    instance: &Instance,
    start: &Wiring,
    home: Option<Home>,
    genes: &Genes,
    rng: &mut Rng,
    budget: &mut Budget,
) -> (Wiring, usize) {
    let (graph, nodes) = (&instance.required, instance.nodes());
    // A matrix finds partners by walking a switch, and a graph by walking a node's edges.
    let walk = 4 * graph.edges.len() / nodes.max(1);
    let dense =
        graph.everyone > 0 || (nodes <= 512 && walk >= instance.hardware.most_ports() as usize);
    let homing = home.map(|home| {
        Homing(home.wiring, (home.worth * f64::from(genes.base_weight())).ceil() as Cost)
    });
    match (dense, homing) {
        (true, None) => Walk::<true, _>::new(instance, start, (), genes).run(rng, budget),
        (false, None) => Walk::<false, _>::new(instance, start, (), genes).run(rng, budget),
        (true, Some(bias)) => Walk::<true, _>::new(instance, start, bias, genes).run(rng, budget),
        (false, Some(bias)) => Walk::<false, _>::new(instance, start, bias, genes).run(rng, budget),
    }
}

struct Walk<'a, const DENSE: bool, B> {
    board: Board<'a, DENSE>,
    pricer: Pricer,
    bias: B,
    /// The pairs whose weight is above the base.
    raised: Vec<u32>,
    raises: usize,
    base: Cost,
    /// Raises between decays.
    period: usize,
    restless: f64,
}

impl<'a, const DENSE: bool, B: Bias> Walk<'a, DENSE, B> {
    fn new(instance: &'a Instance, start: &Wiring, bias: B, genes: &Genes) -> Self {
        let base = genes.base_weight();
        let board = Board::new(instance, start, base);
        let mut pricer = Pricer::new(instance.nodes(), instance.switches(), genes.tenure());
        pricer.work = 20 * board.slack.len() as u64 + 100 * start.cables() as u64;
        let pairs = if DENSE { instance.nodes().pow(2) / 2 } else { board.slack.len() };
        Self {
            board,
            pricer,
            bias,
            raised: Vec::new(),
            raises: 0,
            base,
            period: (pairs as f64 * genes.memory()) as usize,
            restless: genes.restlessness(),
        }
    }

    fn run(mut self, rng: &mut Rng, budget: &mut Budget) -> (Wiring, usize) {
        let mut fewest = self.board.short.len();
        while fewest > 0 && budget.spend(40 + std::mem::take(&mut self.pricer.work)) {
            let pair = self.board.short[rng.random_range(0..self.board.short.len())];
            match self.pricer.best_move(&self.board, &self.bias, pair, rng) {
                Some(best) => {
                    if best.change == 0 && rng.random_bool(self.restless) {
                        self.raise(pair);
                    }
                    self.make(best)
                }
                None if self.open_switch(pair, rng) => {}
                None if self.pricer.had_choice => self.raise(pair),
                None => {
                    self.pricer.step += 1;
                    self.make_room(pair, rng);
                }
            }
            if self.board.short.len() < fewest {
                fewest = self.board.short.len();
                self.board.seating.remember();
            }
        }
        budget.spend(self.pricer.work);
        (self.board.seating.remembered(), fewest)
    }

    fn make(&mut self, chosen: Move) {
        self.pricer.step += 1;
        chosen.leaves.inspect(|&vacated| self.unplug(chosen.node, vacated));
        chosen.evicts.inspect(|&member| self.unplug(member, chosen.switch));
        self.plug(chosen.node, chosen.switch);
        if let (true, Some(member), Some(vacated)) = (chosen.swaps, chosen.evicts, chosen.leaves) {
            self.plug(member, vacated);
        }
    }

    fn plug(&mut self, node: u32, switch: u32) {
        self.board.plug(node, switch, self.pricer.step);
        self.pricer.work += 30 + 8 * reach(&self.board, node, switch);
    }

    fn unplug(&mut self, node: u32, switch: u32) {
        self.board.unplug(node, switch);
        self.pricer.note_leaving(node, switch);
        self.pricer.work += 30 + 8 * reach(&self.board, node, switch);
    }

    /// The loss and switch of the cable that `node` must give up to have a free NIC.
    fn cheapest_to_leave(&self, node: u32) -> Option<(Cost, u32)> {
        let seats =
            self.board.seating.own(node).iter().filter(|_| !self.board.seating.has_free_nic(node));
        seats
            .map(|seat| {
                (
                    self.board.loss[seat.index as usize] + self.bias.reward(node, seat.switch),
                    seat.switch,
                )
            })
            .min()
    }

    fn free_a_nic(&mut self, node: u32) {
        self.cheapest_to_leave(node).inspect(|&(_, switch)| self.unplug(node, switch));
    }

    /// Puts both nodes on some switch that has room and holds neither, if that pays.
    fn open_switch(&mut self, pair: u32, rng: &mut Rng) -> bool {
        let ((a, b), seating) = (self.board.ends(pair), &self.board.seating);
        let switch = rng.random_range(0..seating.instance.switches() as u32);
        let price = |node: u32| self.cheapest_to_leave(node).map_or(0, |(loss, _)| loss);
        let pays = seating.room(switch) >= seating.size(a) + seating.size(b)
            && !seating.is_on(a, switch)
            && !seating.is_on(b, switch)
            && price(a) + price(b) < self.board.weight[pair as usize];
        if pays {
            self.pricer.step += 1;
            for node in [a, b] {
                self.free_a_nic(node);
                self.plug(node, switch);
            }
        }
        pays
    }

    /// With no move on offer, seats one node by force: beside the other, or anywhere if the other
    /// has no switch to share. This is how a large group displaces several small ones.
    fn make_room(&mut self, pair: u32, rng: &mut Rng) {
        let ((a, b), seating) = (self.board.ends(pair), &self.board.seating);
        let (node, anchor) = if rng.random() { (a, b) } else { (b, a) };
        let hosts = seating.own(anchor);
        let switch = match hosts.get(rng.random_range(0..hosts.len().max(1))) {
            Some(seat) if !seating.is_on(node, seat.switch) => seat.switch,
            _ => rng.random_range(0..seating.instance.switches() as u32),
        };
        let size = seating.size(node);
        if seating.is_on(node, switch)
            || seating.instance.hardware.ports[switch as usize] < size
            || !rng.random_ratio(1, 8)
        {
            return;
        }
        while self.board.seating.room(switch) < size {
            let seats = self
                .board
                .seating
                .members(switch)
                .iter()
                .zip(&self.board.loss[self.board.seating.span(switch)]);
            let cheapest = seats.min_by_key(|&(&member, loss)| {
                (member == anchor, loss + self.bias.reward(member, switch))
            });
            self.unplug(*cheapest.expect("a switch without room has a member").0, switch);
        }
        self.free_a_nic(node);
        self.plug(node, switch);
    }

    fn raise(&mut self, pair: u32) {
        if self.board.weight[pair as usize] > 1 << 16 {
            self.pricer.step += 1;
            return;
        }
        if self.board.weight[pair as usize] == self.base {
            self.raised.push(pair);
        }
        self.board.add_weight(pair, 1);
        self.raises += 1;
        if self.raises > self.period {
            (self.raises, self.pricer.step) = (0, self.pricer.step + 1);
            self.pricer.work += 20 * self.raised.len() as u64;
            let base = self.base;
            self.raised.retain(|&pair| {
                self.board.add_weight(pair, -(self.board.weight[pair as usize] - base + 3) / 4);
                self.board.weight[pair as usize] > base
            });
        }
    }
}

#[cfg(test)]
mod tests;
