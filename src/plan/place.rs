//! Finds a position for each device that has none.
//!
//! For each style of sharing the racks, switches and nodes take turns to sort themselves toward
//! the mean position of their cables' far ends. Then devices trade slots, by threshold accepting
//! (Dueck and Scheuer, 1990). The style with the least cable and the thinnest bundle wins and gets
//! the remaining trades. The nodes in name order round central switches are the yardstick, and a
//! placement that is worse than that on either count is never chosen.

use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Draft;
use super::harness::{Bulk, Harness};
use super::room::{METRE, Placement, Room, Spot};
use super::slots::{self, Style};
use crate::Result;
use crate::model::Wiring;
use crate::settings::Racks;

const STYLES: [Style; 4] = [Style::Central, Style::ByTray, Style::Halfway, Style::Mixed];
const SORTING_ROUNDS: usize = 4;
/// The work for trades, counted in routes measured: about 2 ms for NAK and 0.2 s at most.
const WORK_PER_CABLE: usize = 1_200;
const MOST_WORK: usize = 16_000_000;
/// How much longer a trade may make the cables at first. It falls to nothing.
const FIRST_THRESHOLD: f64 = 0.3 * METRE;

/// Nodes are easier to find in the order of their names, which is worth this much more cable.
const TIDINESS: f64 = 1.03;

const NODES: usize = 0;
const SWITCHES: usize = 1;

/// Fills in the missing positions, adding racks if they are needed.
pub(super) fn choose(draft: &mut Draft, wiring: &Wiring, settings: &Racks) -> Result<()> {
    let free: [Vec<usize>; 2] = [
        draft.nodes.iter().positions(|node| node.position.is_none()).collect(),
        draft.switches.iter().positions(|switch| switch.position.is_none()).collect(),
    ];
    let counts = free.each_ref().map(Vec::len);
    if counts == [0, 0] {
        return Ok(());
    }
    let (room, carvings) = find_room(draft, settings, counts)?;
    let harness = Harness::of_draft(&draft.switches, &draft.cables);
    let stated = room.placement(&draft.nodes, &draft.switches);
    let starts =
        carvings.into_iter().map(|slots| Seating::new(&room, wiring, &stated, &free, slots));
    let best = best_seating(starts.collect(), &harness).placement();
    for &node in &free[NODES] {
        draft.nodes[node].position = Some(room.position(best.nodes[node], settings.node_units));
    }
    for &switch in &free[SWITCHES] {
        let position = room.position(best.switches[switch], settings.switch_units);
        draft.switches[switch].position = Some(position);
    }
    Ok(())
}

/// The fewest racks that were found to hold everything, and the slots of each style that fits.
fn find_room(draft: &Draft, settings: &Racks, free: [usize; 2]) -> Result<(Room, Vec<Placement>)> {
    let mut room = Room::new(settings, &draft.nodes, &draft.switches)?;
    let shelves = free[NODES].div_ceil(settings.nodes_abreast as usize);
    let units =
        shelves * settings.node_units as usize + free[SWITCHES] * settings.switch_units as usize;
    let mut racks = units.div_ceil(room.height as usize);
    loop {
        room.grow(racks)?;
        let gaps = slots::gaps(&room, &draft.nodes, &draft.switches);
        let carve = |&style: &Style| slots::carve(&room, &gaps, free, style);
        let carvings: Vec<Placement> = STYLES.iter().filter_map(carve).collect();
        if !carvings.is_empty() {
            return Ok((room, carvings));
        }
        racks = room.racks.len() + 1 + room.racks.len() / 50;
    }
}

/// The yardstick for a finished plan. The racks get taller if they must.
pub(super) fn central(room: &Room, harness: &Harness, counts: [usize; 2]) -> Bulk {
    let mut room = room.clone();
    loop {
        match slots::carve(&room, &slots::gaps(&room, &[], &[]), counts, Style::Central) {
            Some(placement) => return harness.measure(&room, &placement).1,
            None => room.height += 1 + room.height / 50,
        }
    }
}

fn best_seating<'a>(starts: Vec<Seating<'a>>, harness: &Harness) -> Seating<'a> {
    let bulk = |seating: &Seating| harness.measure(seating.room, &seating.placement()).1;
    let yardstick = bulk(&starts[0]);
    let cost = |Bulk { metres, thickest }: Bulk| {
        let length = metres / yardstick.metres.max(1e-9);
        let bundle = thickest as f64 / yardstick.thickest.max(1) as f64;
        if length.max(bundle) > 1.0 { f64::INFINITY } else { length + bundle }
    };
    let mut best = (cost(yardstick), starts[0].clone());
    let offer = |best: &mut (f64, Seating<'a>), seating: Seating<'a>| {
        let cost = cost(bulk(&seating));
        if cost < best.0 {
            *best = (cost, seating);
        }
    };
    let work = (WORK_PER_CABLE * starts[0].wiring.cables()).min(MOST_WORK);
    for mut seating in starts {
        seating.sort_toward_cables();
        seating.trade(work / 8);
        offer(&mut best, seating);
    }
    let mut seating = best.1.clone();
    seating.trade(work / 2);
    offer(&mut best, seating);
    best.1.order_twins();
    let mut tidy = best.1.clone();
    tidy.order_racks();
    if cost(bulk(&tidy)) <= best.0 * TIDINESS { tidy } else { best.1 }
}

/// The free devices in their slots. Each array holds the nodes, then the switches.
#[derive(Clone)]
struct Seating<'a> {
    room: &'a Room,
    wiring: &'a Wiring,
    slots: [Vec<Spot>; 2],
    /// The device in each slot.
    seated: [Vec<usize>; 2],
    /// The spot of every device, free or not.
    spots: [Vec<Spot>; 2],
}

impl<'a> Seating<'a> {
    fn new(
        room: &'a Room,
        wiring: &'a Wiring,
        stated: &Placement,
        free: &[Vec<usize>; 2],
        slots: Placement,
    ) -> Self {
        let (slots, seated) = ([slots.nodes, slots.switches], free.clone());
        let spots = [stated.nodes.clone(), stated.switches.clone()];
        let mut seating = Self { room, wiring, slots, seated, spots };
        seating.update_spots(NODES);
        seating.update_spots(SWITCHES);
        seating
    }

    fn placement(&self) -> Placement {
        let [nodes, switches] = self.spots.clone();
        Placement { nodes, switches }
    }

    fn update_spots(&mut self, kind: usize) {
        for (&device, &slot) in self.seated[kind].iter().zip(&self.slots[kind]) {
            self.spots[kind][device] = slot;
        }
    }

    fn may_move(&self, kind: usize) -> bool {
        self.seated[kind].len() > 1 && !(kind == NODES && self.room.settings.keep_order)
    }

    fn far_ends(&self, kind: usize, device: usize) -> impl ExactSizeIterator<Item = Spot> {
        let lists = if kind == NODES { self.wiring.memberships() } else { self.wiring.members() };
        lists[device].iter().map(move |&other| self.spots[1 - kind][other as usize])
    }

    fn length(&self) -> i64 {
        let own = |(node, &spot): (usize, &Spot)| -> i64 {
            self.far_ends(NODES, node).map(|end| self.room.run(spot, end)).sum()
        };
        self.spots[NODES].iter().enumerate().map(own).sum()
    }

    /// Sorts each kind in turn for as long as that shortens the cables.
    fn sort_toward_cables(&mut self) {
        let mut length = self.length();
        for kind in [SWITCHES, NODES].repeat(SORTING_ROUNDS) {
            if !self.may_move(kind) {
                continue;
            }
            let before = self.seated[kind].clone();
            self.sort(kind);
            let after = self.length();
            if after >= length {
                self.seated[kind] = before;
                self.update_spots(kind);
                break;
            }
            length = after;
        }
    }

    /// Deals the devices to rows, then to racks, then to units, by where their cables lead.
    fn sort(&mut self, kind: usize) {
        let pull = |&device: &usize| {
            let ends = self.far_ends(kind, device);
            let share = 1.0 / ends.len().max(1) as f32;
            let sum = ends.fold([0.0; 3], |[row, column, unit], end| {
                [row + end.row as f32, column + end.column as f32, unit + end.unit as f32]
            });
            (sum.map(|value| value * share), device)
        };
        let mut pulls: Vec<([f32; 3], usize)> = self.seated[kind].iter().map(pull).collect();
        let together: [fn(&Spot, &Spot) -> bool; 3] =
            [|_, _| true, |a, b| a.row == b.row, Spot::shares_rack];
        for (axis, together) in together.into_iter().enumerate() {
            let mut start = 0;
            for group in self.slots[kind].chunk_by(together) {
                pulls[start..start + group.len()].sort_by(|a, b| a.0[axis].total_cmp(&b.0[axis]));
                start += group.len();
            }
        }
        self.seated[kind] = pulls.into_iter().map(|(_, device)| device).collect();
        self.update_spots(kind);
    }

    fn trade(&mut self, work: usize) {
        let kinds: Vec<usize> = [NODES, NODES, NODES, NODES, NODES, SWITCHES].into();
        let kinds: Vec<usize> = kinds.into_iter().filter(|&kind| self.may_move(kind)).collect();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(work as u64);
        let mut done = 0;
        for &kind in kinds.iter().cycle() {
            // Near slots are tried more often than far ones.
            let slots = self.slots[kind].len();
            let reach = slots >> random.random_range(0..slots.ilog2());
            let first = random.random_range(0..slots);
            let second = (first + random.random_range(1..reach)) % slots;
            let (a, b) = (self.seated[kind][first], self.seated[kind][second]);
            let (here, there) = (self.slots[kind][first], self.slots[kind][second]);
            let farther = |end: Spot| self.room.run(there, end) - self.room.run(here, end);
            let (ends_a, ends_b) = (self.far_ends(kind, a), self.far_ends(kind, b));
            done += 2 * (1 + ends_a.len() + ends_b.len());
            let change = ends_a.map(farther).sum::<i64>() - ends_b.map(farther).sum::<i64>();
            if done >= work {
                break;
            }
            if (change as f64) < FIRST_THRESHOLD * (0.7 - done as f64 / work as f64).max(0.0) {
                self.seated[kind].swap(first, second);
                self.spots[kind].swap(a, b);
            }
        }
    }

    /// Stacks each rack's nodes in the order of their names.
    fn order_racks(&mut self) {
        let mut start = 0;
        for rack in self.slots[NODES].chunk_by(Spot::shares_rack) {
            self.seated[NODES][start..start + rack.len()].sort_unstable();
            start += rack.len();
        }
        self.update_spots(NODES);
    }

    /// Nodes with the same switches can swap at no cost, so they stand in the order of their names.
    fn order_twins(&mut self) {
        let switches = |node: usize| &self.wiring.memberships()[node];
        let seated = &self.seated[NODES];
        let slots = (0..seated.len()).sorted_by_key(|&slot| switches(seated[slot]));
        let nodes = seated.iter().copied().sorted_by_key(|&node| (switches(node), node));
        for (slot, node) in slots.zip(nodes) {
            self.seated[NODES][slot] = node;
        }
        self.update_spots(NODES);
    }
}
