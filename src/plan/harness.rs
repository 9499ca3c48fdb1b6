//! The cables as a whole: their order on each faceplate, their lengths and their bundles.

use std::cmp::Ordering;

use itertools::Itertools;

use super::room::{METRE, Placement, Room, Spot, WIDTH};
use super::{DraftCable, Switch};

/// What a placement costs in cable.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bulk {
    /// All routes together, before slack and stock lengths.
    pub metres: f64,
    /// The most cables that run side by side, on one side of a rack or in one stretch of tray.
    pub thickest: usize,
}

pub(super) struct Harness<'a> {
    switches: &'a [Switch],
    /// Each cable's node, switch and stated port.
    cables: Vec<(usize, usize, Option<usize>)>,
    /// For each switch, its cables without a port and the ports left for them.
    open: Vec<(Vec<usize>, Vec<usize>)>,
}

impl<'a> Harness<'a> {
    pub fn of_draft(switches: &'a [Switch], cables: &[DraftCable]) -> Self {
        Self::new(switches, cables.iter().map(|one| (one.node, one.switch, one.port)).collect())
    }

    pub fn new(switches: &'a [Switch], cables: Vec<(usize, usize, Option<usize>)>) -> Self {
        let mut open = vec![(Vec::new(), Vec::new()); switches.len()];
        for (index, &(_, switch, port)) in cables.iter().enumerate() {
            match port {
                None => open[switch].0.push(index),
                Some(port) => open[switch].1.push(port),
            }
        }
        for (switch, (waiting, ports)) in switches.iter().zip(&mut open) {
            ports.sort_unstable();
            let usable =
                (0..switch.ports.len()).filter(|&at| switch.ports[at].usage.is_for_nodes());
            let free = usable.filter(|port| ports.binary_search(port).is_err());
            *ports = free.take(waiting.len()).collect();
        }
        Self { switches, cables, open }
    }

    /// Each cable's port. Cables that leave to the left get the ports on the left, so none cross
    /// the faceplate, and those for one rack follow its nodes from the bottom up. Those that may
    /// take either side are dealt to the two in turn, which halves their bundle.
    pub fn ports(&self, placement: &Placement) -> Vec<usize> {
        let mut ports: Vec<usize> = self.cables.iter().map(|cable| cable.2.unwrap_or(0)).collect();
        for (switch, (waiting, free)) in self.open.iter().enumerate() {
            let key = |&cable: &usize| {
                let node = self.cables[cable].0;
                let Spot { row, column, unit } = placement.nodes[node];
                (column, row, unit, node, cable)
            };
            let order: Vec<_> = waiting.iter().map(key).sorted_unstable().collect();
            let own = placement.switches[switch].column;
            let start = order.partition_point(|key| key.0 < own).min(free.len());
            let end = order.partition_point(|key| key.0 <= own).min(free.len());
            let on_left = free[start..end].partition_point(|&port| !self.is_on_right(switch, port));
            let mut lefts = 0;
            for (index, &(.., cable)) in order.iter().enumerate().take(free.len()) {
                let slot = if !(start..end).contains(&index) {
                    index
                } else if lefts * (end - start) < on_left * (index - start + 1) {
                    lefts += 1;
                    start + lefts - 1
                } else {
                    index + on_left - lefts
                };
                ports[cable] = free[slot];
            }
        }
        ports
    }

    fn is_on_right(&self, switch: usize, port: usize) -> bool {
        2 * port >= self.switches[switch].ports.len()
    }

    /// Each cable's route in metres, and the bulk of them all.
    pub fn measure(&self, room: &Room, placement: &Placement) -> (Vec<f64>, Bulk) {
        let mut bundles = Bundles::new(room);
        let (mut routes, mut total) = (Vec::with_capacity(self.cables.len()), 0);
        for (&(node, switch, _), port) in self.cables.iter().zip(self.ports(placement)) {
            let (from, to) = (placement.switches[switch], placement.nodes[node]);
            let ports = self.switches[switch].ports.len() as i64;
            let from_left = WIDTH * (2 * port as i64 + 1) / (2 * ports);
            let [leaves_right, enters_right] = match to.column.cmp(&from.column) {
                Ordering::Less => [false, true],
                Ordering::Greater => [true, false],
                Ordering::Equal => [self.is_on_right(switch, port); 2],
            };
            let to_side = if leaves_right { WIDTH - from_left } else { from_left };
            let route = to_side + room.run(from, to) + WIDTH / 2;
            total += route;
            routes.push(route as f64 / METRE);
            bundles.add((from, leaves_right), (to, enters_right));
        }
        (routes, Bulk { metres: total as f64 / METRE, thickest: bundles.thickest() })
    }
}

/// Counts cables along every channel. Each holds +1 where a cable joins and -1 where it leaves.
struct Bundles<'a> {
    room: &'a Room,
    /// By rack, side and unit.
    upright: Vec<i32>,
    /// By row and column.
    along: Vec<i32>,
    /// By column and row.
    across: Vec<i32>,
}

impl<'a> Bundles<'a> {
    fn new(room: &'a Room) -> Self {
        let floor = vec![0; room.rows() * room.per_row];
        let upright = vec![0; room.racks.len() * 2 * (room.height as usize + 2)];
        Self { room, upright, along: floor.clone(), across: floor }
    }

    /// Each end is a spot, and whether the cable is on the right side of that rack.
    fn add(&mut self, switch: (Spot, bool), node: (Spot, bool)) {
        let span = |counts: &mut [i32], start: usize, a: u32, b: u32| {
            counts[start + a.min(b) as usize] += 1;
            counts[start + a.max(b) as usize] -= 1;
        };
        let (room, from, to) = (self.room, switch.0, node.0);
        let (level, _) = room.crossing(from, to);
        for (spot, right) in [switch, node] {
            let channel = 2 * room.rack_at(spot) + usize::from(right);
            span(&mut self.upright, channel * (room.height as usize + 2), spot.unit, level);
        }
        span(&mut self.along, from.row as usize * room.per_row, from.column, to.column);
        span(&mut self.across, to.column as usize * room.rows(), from.row, to.row);
    }

    fn thickest(&self) -> usize {
        let steps = self.upright.iter().chain(&self.along).chain(&self.across);
        let (_, most) = steps.fold((0, 0), |(now, most), step| (now + step, most.max(now + step)));
        most as usize
    }
}
