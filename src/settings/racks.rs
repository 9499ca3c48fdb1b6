use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::within;
use crate::model::names;
use crate::words::{count, number};
use crate::{Error, Result, limits};

/// The config's `[racks]` section. Distances are in metres.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Racks {
    /// As few as will do, if absent.
    pub count: Option<usize>,
    /// A host list, in the order that the racks stand.
    pub names: Option<String>,
    /// In rack units.
    pub height: u32,
    pub node_units: u32,
    pub switch_units: u32,
    /// Nodes that share the same units, as on a shelf or in a chassis.
    pub nodes_abreast: u32,
    /// From the middle of one rack to the middle of the next.
    pub spacing: f64,
    pub per_row: Option<usize>,
    pub row_spacing: f64,
    pub route: Route,
    /// Racks the nodes in the order of their names, even if cables get longer.
    pub keep_order: bool,
    /// Host lists, each with the `RACK:UNIT` from which it is stacked upward.
    pub nodes: BTreeMap<String, String>,
    pub switches: BTreeMap<String, String>,
}

/// How a cable gets from one rack to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Route {
    Overhead,
    Underfloor,
    /// Through the racks' sides within a row, and overhead between rows.
    Direct,
}

/// A rack, and the lowest unit that a device takes in it, counted from 1 at the bottom.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Position {
    pub rack: String,
    pub unit: u32,
}

/// Positions by the name of the device.
pub type Positions = BTreeMap<String, Position>;

impl Default for Racks {
    fn default() -> Self {
        Self {
            count: None,
            names: None,
            height: 42,
            node_units: 1,
            switch_units: 1,
            nodes_abreast: 1,
            spacing: 0.6,
            per_row: None,
            row_spacing: 2.4,
            route: Route::Overhead,
            keep_order: false,
            nodes: BTreeMap::new(),
            switches: BTreeMap::new(),
        }
    }
}

impl Racks {
    pub fn check(&self) -> Result<()> {
        let checks = [
            within("racks.count", self.count.unwrap_or(1), 1..=limits::RACKS),
            within("racks.per_row", self.per_row.unwrap_or(1), 1..=limits::RACKS),
            within("racks.height", self.height, 1..=limits::RACK_UNITS),
            within("racks.node_units", self.node_units, 1..=self.height.max(1)),
            within("racks.switch_units", self.switch_units, 1..=self.height.max(1)),
            within("racks.nodes_abreast", self.nodes_abreast, 1..=64),
            within("racks.spacing", self.spacing, 0.1..=100.0),
            within("racks.row_spacing", self.row_spacing, 0.1..=100.0),
            self.listed().map(drop),
        ];
        Error::check(checks.into_iter().filter_map(Result::err))?;
        let overlap = self.overlap(&self.node_positions()?, &self.switch_positions()?);
        overlap.map_or(Ok(()), |fault| Err(Error::new(fault).at("racks").hint("move one of them")))
    }

    /// Refuses racks too few for `nodes` and `switches`. Before a search, pass the fewest switches
    /// that it may end with.
    pub fn check_room(&self, nodes: usize, switches: usize) -> Result<()> {
        self.check()?;
        let Some(racks) = self.stated_count() else { return Ok(()) };
        let shelves = nodes.div_ceil(self.nodes_abreast as usize);
        let units = shelves * self.node_units as usize + switches * self.switch_units as usize;
        let fewest = units
            .div_ceil(self.height as usize)
            .max(shelves.div_ceil((self.height / self.node_units) as usize));
        if fewest <= racks {
            return Ok(());
        }
        let (nodes, switches) = (count(nodes, "node"), count(switches, "switch"));
        let (racks, height) = (count(racks, "rack"), self.height);
        Err(Error::new(format!("{nodes} and {switches} do not fit in {racks} of {height} units"))
            .at("racks.count")
            .hint(format!("use at least {} racks, or leave the count out", number(fewest))))
    }

    /// How many racks the config asks for, by `count` or by `names`.
    pub fn stated_count(&self) -> Option<usize> {
        self.count.or_else(|| self.names.as_ref().and(self.listed().ok()).map(|names| names.len()))
    }

    /// The racks that `names` gives.
    pub fn listed(&self) -> Result<Vec<String>> {
        let Some(source) = &self.names else { return Ok(Vec::new()) };
        let listed = || {
            let racks =
                self.count.map_or_else(|| names::expand(source).map(|all| all.len()), Ok)?;
            limits::check("racks", racks, limits::RACKS)?;
            let listed = names::take(source, racks)?;
            match listed.iter().duplicates().next() {
                Some(name) => Err(Error::new(format!("the rack `{name}` is listed twice"))),
                None => Ok(listed),
            }
        };
        listed().map_err(|error| error.at("racks.names"))
    }

    pub fn node_positions(&self) -> Result<Positions> {
        self.stack("racks.nodes", &self.nodes, self.node_units, self.nodes_abreast)
    }

    pub fn switch_positions(&self) -> Result<Positions> {
        self.stack("racks.switches", &self.switches, self.switch_units, 1)
    }

    fn stack(
        &self,
        section: &str,
        lists: &BTreeMap<String, String>,
        units: u32,
        abreast: u32,
    ) -> Result<Positions> {
        let mut positions = Positions::new();
        for (list, start) in lists {
            let fault = |message: String| Error::new(message).at(format!("{section}.\"{list}\""));
            let parts = start.rsplit_once(':').and_then(|(rack, unit)| {
                let unit = unit.trim().trim_start_matches(['U', 'u']).parse::<u16>().ok()?;
                (unit > 0 && names::check(rack).is_ok()).then_some((rack.trim(), u32::from(unit)))
            });
            let (rack, first) = parts.ok_or_else(|| {
                fault(format!("cannot use the position `{start}`"))
                    .hint("write RACK:UNIT, as in `R1:12`; units count from 1 at the bottom")
            })?;
            for (index, name) in (0..).zip(names::expand(list).map_err(|error| error.at(section))?)
            {
                let unit = first + index / abreast * units;
                if unit + units - 1 > self.height {
                    return Err(fault(format!("`{name}` would stand above the top of the rack"))
                        .hint("start lower, split the list, or raise `racks.height`"));
                }
                if positions.insert(name.clone(), Position { rack: rack.into(), unit }).is_some() {
                    return Err(fault(format!("`{name}` has two positions")).hint("remove one"));
                }
            }
            limits::check("positions", positions.len().max(1), limits::NODES)?;
        }
        Ok(positions)
    }

    /// Names the first two devices that do not both fit where they stand.
    pub fn overlap<'a>(
        &self,
        nodes: impl IntoIterator<Item = (&'a String, &'a Position)>,
        switches: impl IntoIterator<Item = (&'a String, &'a Position)>,
    ) -> Option<String> {
        let nodes = nodes.into_iter().map(|node| (node, self.node_units, 1));
        let switches = switches.into_iter().map(|one| (one, self.switch_units, self.nodes_abreast));
        let mut load: FxHashMap<(&str, u32), (u32, &str)> = FxHashMap::default();
        for ((name, Position { rack, unit }), units, width) in nodes.chain(switches) {
            for unit in *unit..unit + units {
                let (taken, other) = load.entry((rack, unit)).or_insert((0, name));
                *taken += width;
                if *taken > self.nodes_abreast {
                    return Some(format!("`{other}` and `{name}` both stand at {rack}:{unit}"));
                }
            }
        }
        None
    }
}
