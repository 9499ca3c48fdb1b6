//! Divides the racks' free units into slots for nodes and slots for switches.

use super::room::{Placement, Room, Spot};
use super::{Node, Switch};
use crate::settings::{Racks, Route};

/// Where the switches go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Together in the middle of the room, as on NAK.
    Central,
    /// Shared among the racks, at the end nearer the tray.
    ByTray,
    /// Shared among the racks, halfway up.
    Halfway,
    /// Shared among the racks, evenly between the nodes.
    Mixed,
}

/// A stretch of free units in a rack.
#[derive(Debug, Clone, Copy)]
pub(super) struct Gap {
    rack: usize,
    low: u32,
    units: u32,
}

/// What the devices with a position leave free.
pub(super) fn gaps(room: &Room, nodes: &[Node], switches: &[Switch]) -> Vec<Gap> {
    let mut taken = vec![vec![(room.height + 1, 0)]; room.racks.len()];
    for (position, units) in super::room::stated(&room.settings, nodes, switches) {
        taken[room.rack_of(position)].push((position.unit, units));
    }
    let mut gaps = Vec::new();
    for (rack, mut devices) in taken.into_iter().enumerate() {
        devices.sort_unstable();
        let mut low = 1;
        for (unit, units) in devices {
            if unit > low {
                gaps.push(Gap { rack, low, units: unit - low });
            }
            low = low.max(unit + units);
        }
    }
    gaps
}

/// Exactly as many slots as asked for, each kind ascending, or `None` if they did not fit.
/// The racks are filled evenly, from the bottom.
pub(super) fn carve(
    room: &Room,
    gaps: &[Gap],
    [nodes, switches]: [usize; 2],
    style: Style,
) -> Option<Placement> {
    let Racks { node_units, switch_units, nodes_abreast, .. } = room.settings;
    let mut wanted = nodes.div_ceil(nodes_abreast as usize);
    let (shares, shelves) = [false, true].into_iter().find_map(|tight| {
        let shares = share_switches(room, gaps, switches, style, tight)?;
        let left = gaps.iter().zip(&shares).map(|(gap, share)| gap.units - share * switch_units);
        let shelves: Vec<usize> = left.map(|units| (units / node_units) as usize).collect();
        (shelves.iter().sum::<usize>() >= wanted).then_some((shares, shelves))
    })?;
    let mut available: usize = shelves.iter().sum();
    let mut slots = Placement { nodes: Vec::new(), switches: Vec::new() };
    for ((gap, share), room_for) in gaps.iter().zip(shares).zip(shelves) {
        let used = (wanted * room_for).div_ceil(available.max(1)) as u32;
        (wanted, available) = (wanted - used as usize, available - room_for);
        let shelves_below = |switch: u32| match style {
            Style::Central | Style::Halfway => used / 2,
            Style::ByTray if room.settings.route == Route::Underfloor => 0,
            Style::ByTray => used,
            Style::Mixed => (used * (2 * switch + 1) + share) / (2 * share),
        };
        let (mut low, mut switch) = (gap.low, 0);
        for shelf in 0..=used {
            while switch < share && shelves_below(switch) <= shelf {
                slots.switches.push(room.spot(gap.rack, low, switch_units));
                (low, switch) = (low + switch_units, switch + 1);
            }
            let abreast = if shelf < used { nodes_abreast as usize } else { 0 };
            slots.nodes.extend(std::iter::repeat_n(room.spot(gap.rack, low, node_units), abreast));
            low += node_units;
        }
    }
    slots.nodes.truncate(nodes);
    Some(slots)
}

/// How many switches go in each gap. If `tight`, they also take units too few for a node.
fn share_switches(
    room: &Room,
    gaps: &[Gap],
    switches: usize,
    style: Style,
    tight: bool,
) -> Option<Vec<u32>> {
    let Racks { node_units, switch_units, .. } = room.settings;
    let mut order: Vec<usize> = (0..gaps.len()).collect();
    if style == Style::Central {
        let (row, column) = ((room.rows() as u32 - 1) / 2, (room.per_row as u32 - 1) / 2);
        let middle = Spot { row, column, unit: room.height / 2 };
        let spot = |gap: Gap| room.spot(gap.rack, gap.low, gap.units);
        order.sort_by_key(|&index| room.run(middle, spot(gaps[index])));
    }
    let capacity = |gap: &Gap| (gap.units / switch_units) as usize;
    let all = gaps.iter().map(capacity).sum::<usize>().max(1);
    let (mut shares, mut placed, mut passed) = (vec![0; gaps.len()], 0, 0);
    for index in order {
        let gap = &gaps[index];
        passed += capacity(gap);
        let due =
            if style == Style::Central { switches } else { (switches * passed + all / 2) / all };
        let mut share = due.saturating_sub(placed).min(capacity(gap)) as u32;
        if tight {
            share += (gap.units - share * switch_units) % node_units / switch_units;
        }
        shares[index] = share.min((switches - placed) as u32);
        placed += shares[index] as usize;
    }
    (placed == switches).then_some(shares)
}
