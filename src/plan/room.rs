//! The racks, and the route that a cable takes between two places in them.
//!
//! A cable runs from its port to the side of the rack that faces the node, up that side to a tray,
//! along the switch's row, across to the node's row, down the near side of the node's rack, and
//! over to the middle of the node. Within one rack it stays on the side nearer its port.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Node, Position, Switch};
use crate::Result;
use crate::model::names::natural_order;
use crate::settings::{Racks, Route};

/// Distances are whole tenths of a millimetre, so that sums are exact.
pub(super) const METRE: f64 = 10_000.0;
const UNIT: i64 = 445;
/// From one side of a 19-inch rack to the other.
pub(super) const WIDTH: i64 = 4_826;
/// From the end of a rack to the tray above or below it.
const TO_TRAY: i64 = 3_000;
/// Up to this many racks stand in one row, unless the config says otherwise.
const ONE_ROW: usize = 12;

#[derive(Debug, Clone)]
pub struct Room {
    /// In the order that they stand, row by row.
    pub racks: Vec<String>,
    /// In units: the config's, or more if a stated position needs it.
    pub height: u32,
    pub per_row: usize,
    pub settings: Racks,
    numbers: FxHashMap<String, usize>,
    spacing: i64,
    row_spacing: i64,
}

/// Where a device's cables end: its rack's row and column, and the unit at its middle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    pub row: u32,
    pub column: u32,
    pub unit: u32,
}

/// The spot of each node and each switch.
#[derive(Debug, Clone)]
pub(super) struct Placement {
    pub nodes: Vec<Spot>,
    pub switches: Vec<Spot>,
}

impl Spot {
    pub fn shares_rack(&self, other: &Self) -> bool {
        (self.row, self.column) == (other.row, other.column)
    }
}

impl Room {
    /// The racks that the config or a device's position names.
    pub fn new(settings: &Racks, nodes: &[Node], switches: &[Switch]) -> Result<Self> {
        let mut room = Self {
            racks: Vec::new(),
            height: settings.height,
            per_row: 1,
            settings: settings.clone(),
            numbers: FxHashMap::default(),
            spacing: (settings.spacing * METRE) as i64,
            row_spacing: (settings.row_spacing * METRE) as i64,
        };
        let mut names = FxHashSet::default();
        for (position, units) in stated(settings, nodes, switches) {
            names.insert(&position.rack);
            room.height = room.height.max(position.unit + units - 1);
        }
        room.racks = names.into_iter().cloned().collect();
        room.grow(settings.count.unwrap_or(1))?;
        Ok(room)
    }

    /// Adds racks until there are `least`. Listed racks come first, then the rest by name.
    pub(super) fn grow(&mut self, least: usize) -> Result<()> {
        let listed = self.settings.listed()?;
        let mut names: FxHashSet<String> = self.racks.drain(..).chain(listed.clone()).collect();
        let mut fresh = (1..).map(|number| format!("R{number}"));
        while names.len() < least {
            names.extend(fresh.next());
        }
        listed.iter().for_each(|name| drop(names.take(name)));
        let others = names.into_iter().sorted_by(|a, b| natural_order(a, b));
        self.racks = listed.into_iter().chain(others).collect();
        self.numbers = self.racks.iter().cloned().zip(0..).collect();
        let square = (self.racks.len() as i64 * self.row_spacing / self.spacing).isqrt() as usize;
        let rows = self.racks.len().div_ceil(square.max(ONE_ROW));
        let per_row = self.settings.per_row.unwrap_or(self.racks.len().div_ceil(rows));
        self.per_row = per_row.min(self.racks.len());
        Ok(())
    }

    pub fn rows(&self) -> usize {
        self.racks.len().div_ceil(self.per_row)
    }

    /// The index in `racks` of a position that the room was made with.
    pub fn rack_of(&self, position: &Position) -> usize {
        self.numbers[&position.rack]
    }

    pub(super) fn rack_at(&self, spot: Spot) -> usize {
        spot.row as usize * self.per_row + spot.column as usize
    }

    /// The spot of a device of `units` whose lowest unit is `low`.
    pub(super) fn spot(&self, rack: usize, low: u32, units: u32) -> Spot {
        let (row, column) = ((rack / self.per_row) as u32, (rack % self.per_row) as u32);
        Spot { row, column, unit: low + units / 2 }
    }

    pub(super) fn position(&self, spot: Spot, units: u32) -> Position {
        Position { rack: self.racks[self.rack_at(spot)].clone(), unit: spot.unit - units / 2 }
    }

    /// Where the devices stand. One without a position gets the first rack's foot.
    pub(super) fn placement(&self, nodes: &[Node], switches: &[Switch]) -> Placement {
        let spot = |position: &Option<Position>, units| {
            let spot = position.as_ref().map(|at| self.spot(self.rack_of(at), at.unit, units));
            spot.unwrap_or_default()
        };
        let Racks { node_units, switch_units, .. } = self.settings;
        Placement {
            nodes: nodes.iter().map(|node| spot(&node.position, node_units)).collect(),
            switches: switches.iter().map(|switch| spot(&switch.position, switch_units)).collect(),
        }
    }

    /// The unit at which a cable passes between two racks, and the extra that it takes to get there.
    pub(super) fn crossing(&self, switch: Spot, node: Spot) -> (u32, i64) {
        match self.settings.route {
            _ if switch.shares_rack(&node) => (switch.unit, 0),
            Route::Direct if switch.row == node.row => (switch.unit, 0),
            Route::Underfloor => (0, 2 * TO_TRAY),
            Route::Overhead | Route::Direct => (self.height + 1, 2 * TO_TRAY),
        }
    }

    /// The route from the side of one device's rack to the side of the other's, in either order.
    pub(super) fn run(&self, a: Spot, b: Spot) -> i64 {
        let (level, extra) = self.crossing(a, b);
        let upright = i64::from(a.unit.abs_diff(level) + b.unit.abs_diff(level)) * UNIT;
        let along = (i64::from(a.column.abs_diff(b.column)) * self.spacing - WIDTH).max(0);
        upright + extra + along + i64::from(a.row.abs_diff(b.row)) * self.row_spacing
    }
}

/// The positions that are known, each with the units that its device takes.
pub(super) fn stated<'a>(
    settings: &Racks,
    nodes: &'a [Node],
    switches: &'a [Switch],
) -> impl Iterator<Item = (&'a Position, u32)> + use<'a> {
    let Racks { node_units, switch_units, .. } = *settings;
    let nodes = nodes.iter().flat_map(|node| &node.position).map(move |at| (at, node_units));
    nodes.chain(
        switches.iter().flat_map(|switch| &switch.position).map(move |at| (at, switch_units)),
    )
}
