//! The weighted cost of a wiring, kept up to date cable by cable.
//!
//! A pair's *slack* is the switches it shares less those it needs, and it costs its weight for each
//! one missing. Each seat caches its *loss*: what unplugging that cable would add to the cost.
//! Gains need no cache, since they involve only short pairs, and there are few of those.

use crate::model::Wiring;
use crate::search::graph::Neighbour;
use crate::search::instance::Instance;
use crate::search::seating::Seating;

pub type Cost = i32;

const NO_SEAT: u32 = u32::MAX;

/// With `DENSE`, pairs are cells of a matrix; without, they are the edges of the graph.
pub struct Board<'a, const DENSE: bool> {
    pub seating: Seating<'a>,
    pub slack: Vec<i8>,
    pub weight: Vec<Cost>,
    pub loss: Vec<Cost>,
    /// The step at which each seat was taken.
    pub taken: Vec<u32>,
    /// The pairs with negative slack, for the whole wiring and for each node.
    pub short: Vec<u32>,
    pub short_of: Vec<Vec<Neighbour>>,
    place_in_short: Vec<u32>,
    /// The seat of one node on each switch, while that node is being worked on.
    marked: Vec<u32>,
    partners: Vec<(Neighbour, usize)>,
    /// A matrix row is `1 << shift` long.
    shift: u32,
}

impl<'a, const DENSE: bool> Board<'a, DENSE> {
    pub fn new(instance: &'a Instance, wiring: &Wiring, weight: Cost) -> Self {
        let (graph, nodes) = (&instance.required, instance.nodes());
        let seating = Seating::new(instance, wiring);
        let shift = nodes.next_power_of_two().trailing_zeros();
        let pairs = if DENSE { nodes << shift } else { graph.edges.len() };
        let mut board = Self {
            slack: vec![-(graph.everyone as i8); pairs],
            weight: vec![weight; pairs],
            loss: vec![0; seating.seats()],
            taken: vec![0; seating.seats()],
            short: Vec::new(),
            short_of: vec![Vec::new(); nodes],
            place_in_short: vec![0; pairs],
            marked: vec![NO_SEAT; instance.switches()],
            partners: Vec::new(),
            shift,
            seating,
        };
        for (index, edge) in graph.edges.iter().enumerate() {
            let pair = if DENSE { board.cell(edge.a, edge.b) as usize } else { index };
            board.slack[pair] = -(edge.links as i8);
        }
        for a in 0..nodes as u32 {
            board.mark(a, true);
            if DENSE {
                (a + 1..nodes as u32).for_each(|b| board.count(b, board.cell(a, b)));
            } else {
                graph
                    .around(a)
                    .iter()
                    .filter(|b| b.node > a)
                    .for_each(|b| board.count(b.node, b.edge));
            }
            board.mark(a, false);
        }
        board
    }

    /// Enters the pair of the marked node and `other`.
    fn count(&mut self, other: u32, pair: u32) {
        let shared = self
            .seating
            .own(other)
            .iter()
            .filter(|seat| self.marked[seat.switch as usize] != NO_SEAT);
        self.slack[pair as usize] += shared.count() as i8;
        if self.slack[pair as usize] <= 0 {
            self.charge_shared(other, self.weight[pair as usize]);
        }
        if self.slack[pair as usize] < 0 {
            self.list_short(pair);
        }
    }

    #[inline]
    fn cell(&self, a: u32, b: u32) -> u32 {
        a.min(b) << self.shift | a.max(b)
    }

    #[inline]
    pub fn ends(&self, pair: u32) -> (u32, u32) {
        if DENSE {
            (pair >> self.shift, pair & ((1 << self.shift) - 1))
        } else {
            let edge = self.seating.instance.required.edges[pair as usize];
            (edge.a, edge.b)
        }
    }

    /// Visits each partner of `node` on `switch`, with that partner's seat.
    #[inline]
    pub fn partners_on(&self, node: u32, switch: u32, mut visit: impl FnMut(Neighbour, usize)) {
        if DENSE {
            for (seat, &other) in self.seating.span(switch).zip(self.seating.members(switch)) {
                if other != node {
                    visit(Neighbour { node: other, edge: self.cell(node, other) }, seat);
                }
            }
        } else {
            for &other in self.seating.instance.required.around(node) {
                if let Some(seat) = self.seating.seat(other.node, switch) {
                    visit(other, seat);
                }
            }
        }
    }

    fn take_partners(&mut self, node: u32, switch: u32) -> Vec<(Neighbour, usize)> {
        let mut partners = std::mem::take(&mut self.partners);
        partners.clear();
        self.partners_on(node, switch, |partner, seat| partners.push((partner, seat)));
        partners
    }

    pub fn plug(&mut self, node: u32, switch: u32, step: u32) {
        let (partners, mut loss) = (self.take_partners(node, switch), 0);
        self.mark(node, true);
        for &(Neighbour { node: other, edge }, seat) in &partners {
            let (slack, weight) = (self.slack[edge as usize] + 1, self.weight[edge as usize]);
            self.slack[edge as usize] = slack;
            if slack <= 0 {
                loss += weight;
                self.loss[seat] += weight;
                if slack == 0 {
                    self.unlist_short(edge);
                }
            } else if slack == 1 {
                self.charge_shared(other, -weight);
            }
        }
        self.mark(node, false);
        self.partners = partners;
        let seat = self.seating.plug(node, switch);
        (self.loss[seat], self.taken[seat]) = (loss, step);
    }

    pub fn unplug(&mut self, node: u32, switch: u32) {
        let (from, to) = self.seating.unplug(node, switch);
        (self.loss[to], self.taken[to]) = (self.loss[from], self.taken[from]);
        let partners = self.take_partners(node, switch);
        self.mark(node, true);
        for &(Neighbour { node: other, edge }, seat) in &partners {
            let (slack, weight) = (self.slack[edge as usize], self.weight[edge as usize]);
            self.slack[edge as usize] = slack - 1;
            if slack <= 0 {
                self.loss[seat] -= weight;
                if slack == 0 {
                    self.list_short(edge);
                }
            } else if slack == 1 {
                self.charge_shared(other, weight);
            }
        }
        self.mark(node, false);
        self.partners = partners;
    }

    pub fn add_weight(&mut self, pair: u32, change: Cost) {
        self.weight[pair as usize] += change;
        if self.slack[pair as usize] <= 0 {
            let (a, b) = self.ends(pair);
            self.mark(a, true);
            self.charge_shared(b, change);
            self.mark(a, false);
        }
    }

    #[inline]
    fn mark(&mut self, node: u32, on: bool) {
        for seat in self.seating.own(node) {
            self.marked[seat.switch as usize] = if on { seat.index } else { NO_SEAT };
        }
    }

    /// Adds to the loss of both seats on each switch that the marked node shares with `other`.
    #[inline]
    fn charge_shared(&mut self, other: u32, amount: Cost) {
        for seat in self.seating.own(other) {
            let mine = self.marked[seat.switch as usize];
            if mine != NO_SEAT {
                self.loss[mine as usize] += amount;
                self.loss[seat.index as usize] += amount;
            }
        }
    }

    #[inline]
    fn list_short(&mut self, pair: u32) {
        let (a, b) = self.ends(pair);
        self.place_in_short[pair as usize] = self.short.len() as u32;
        self.short.push(pair);
        self.short_of[a as usize].push(Neighbour { node: b, edge: pair });
        self.short_of[b as usize].push(Neighbour { node: a, edge: pair });
    }

    #[inline]
    fn unlist_short(&mut self, pair: u32) {
        let place = self.place_in_short[pair as usize];
        self.short.swap_remove(place as usize);
        if let Some(&moved) = self.short.get(place as usize) {
            self.place_in_short[moved as usize] = place;
        }
        let (a, b) = self.ends(pair);
        for node in [a, b] {
            let list = &mut self.short_of[node as usize];
            let place = list.iter().position(|entry| entry.edge == pair);
            list.swap_remove(place.expect("a short pair is listed at both ends"));
        }
    }
}
