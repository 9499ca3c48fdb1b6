//! A wiring that is quick to change, and remembers its best state.

use super::instance::Instance;
use crate::model::Wiring;

/// One cable, seen from its node. `index` is its place among the seats of all switches.
#[derive(Debug, Clone, Copy, Default)]
pub struct Seat {
    pub switch: u32,
    pub index: u32,
}

#[derive(Debug, Clone, Copy)]
struct Bench {
    first: u32,
    end: u32,
    room: u32,
}

pub struct Seating<'a> {
    pub instance: &'a Instance,
    benches: Vec<Bench>,
    occupants: Vec<u32>,
    /// The seats of each node, `stride` apart.
    own: Vec<Seat>,
    degrees: Vec<u32>,
    stride: usize,
    /// For each node, bit `switch % 64` of each of its switches: most look-ups end here.
    signatures: Vec<u64>,
    /// The switches of each node at the last `remember`, and the nodes changed since.
    remembered: Vec<Vec<u32>>,
    changed: Vec<u32>,
    is_changed: Vec<bool>,
}

impl<'a> Seating<'a> {
    /// `wiring` must fit the instance.
    pub fn new(instance: &'a Instance, wiring: &Wiring) -> Self {
        let (nodes, mut seats) = (instance.nodes(), 0);
        let bench = |&room: &u32| {
            let first = seats;
            seats += room.min(nodes as u32);
            Bench { first, end: first, room }
        };
        let benches = instance.hardware.ports.iter().map(bench).collect();
        let stride = (instance.hardware.most_nics() as usize).min(instance.switches());
        let mut seating = Self {
            instance,
            benches,
            occupants: vec![0; seats as usize],
            own: vec![Seat::default(); nodes * stride],
            degrees: vec![0; nodes],
            stride,
            signatures: vec![0; nodes],
            remembered: vec![Vec::new(); nodes],
            changed: Vec::new(),
            is_changed: vec![false; nodes],
        };
        for (node, row) in (0..).zip(wiring.memberships()) {
            row.iter().for_each(|&switch| _ = seating.plug(node, switch));
        }
        seating.remember();
        seating
    }

    pub fn seats(&self) -> usize {
        self.occupants.len()
    }

    /// The seat indexes in use on a switch.
    #[inline]
    pub fn span(&self, switch: u32) -> std::ops::Range<usize> {
        let bench = self.benches[switch as usize];
        bench.first as usize..bench.end as usize
    }

    #[inline]
    pub fn members(&self, switch: u32) -> &[u32] {
        &self.occupants[self.span(switch)]
    }

    #[inline]
    pub fn own(&self, node: u32) -> &[Seat] {
        &self.own[node as usize * self.stride..][..self.degrees[node as usize] as usize]
    }

    #[inline]
    pub fn seat(&self, node: u32, switch: u32) -> Option<usize> {
        if !self.may_be_on(node, switch) {
            return None;
        }
        self.own(node).iter().find(|seat| seat.switch == switch).map(|seat| seat.index as usize)
    }

    #[inline]
    pub fn is_on(&self, node: u32, switch: u32) -> bool {
        if self.benches.len() <= 64 {
            self.may_be_on(node, switch)
        } else {
            self.seat(node, switch).is_some()
        }
    }

    #[inline]
    fn may_be_on(&self, node: u32, switch: u32) -> bool {
        self.signatures[node as usize] >> (switch % 64) & 1 == 1
    }

    #[inline]
    pub fn size(&self, node: u32) -> u32 {
        self.instance.sizes[node as usize]
    }

    /// Free ports.
    #[inline]
    pub fn room(&self, switch: u32) -> u32 {
        self.benches[switch as usize].room
    }

    #[inline]
    pub fn has_free_nic(&self, node: u32) -> bool {
        self.degrees[node as usize] < self.instance.hardware.nics[node as usize]
    }

    /// Returns the new seat's index.
    #[inline]
    pub fn plug(&mut self, node: u32, switch: u32) -> usize {
        debug_assert!(
            self.has_free_nic(node)
                && self.room(switch) >= self.size(node)
                && !self.is_on(node, switch)
        );
        let bench = &mut self.benches[switch as usize];
        let index = bench.end;
        bench.end += 1;
        bench.room -= self.instance.sizes[node as usize];
        self.occupants[index as usize] = node;
        self.own[node as usize * self.stride + self.degrees[node as usize] as usize] =
            Seat { switch, index };
        self.degrees[node as usize] += 1;
        self.signatures[node as usize] |= 1 << (switch % 64);
        self.touch(node);
        index as usize
    }

    /// The switch's last occupant moves into the freed seat; returns its old and new index.
    #[inline]
    pub fn unplug(&mut self, node: u32, switch: u32) -> (usize, usize) {
        let slot = self.slot(node, switch);
        let freed = self.own[slot].index;
        let bench = &mut self.benches[switch as usize];
        bench.end -= 1;
        bench.room += self.instance.sizes[node as usize];
        let last = bench.end as usize;
        let moved = self.occupants[last];
        self.occupants[freed as usize] = moved;
        let moved_slot = self.slot(moved, switch);
        self.own[moved_slot].index = freed;
        self.degrees[node as usize] -= 1;
        self.own[slot] =
            self.own[node as usize * self.stride + self.degrees[node as usize] as usize];
        self.signatures[node as usize] =
            self.own(node).iter().fold(0, |bits, seat| bits | 1 << (seat.switch % 64));
        self.touch(node);
        (last, freed as usize)
    }

    #[inline]
    fn slot(&self, node: u32, switch: u32) -> usize {
        let position = self.own(node).iter().position(|seat| seat.switch == switch);
        node as usize * self.stride + position.expect("the node is on the switch")
    }

    #[inline]
    fn touch(&mut self, node: u32) {
        if !std::mem::replace(&mut self.is_changed[node as usize], true) {
            self.changed.push(node);
        }
    }

    /// Keeps the present state, at a cost that follows the changes since the last call.
    pub fn remember(&mut self) {
        while let Some(node) = self.changed.pop() {
            self.is_changed[node as usize] = false;
            let mut row = std::mem::take(&mut self.remembered[node as usize]);
            row.clear();
            row.extend(self.own(node).iter().map(|seat| seat.switch));
            self.remembered[node as usize] = row;
        }
    }

    pub fn remembered(&self) -> Wiring {
        Wiring::from_memberships(self.benches.len(), self.remembered.clone())
    }
}
