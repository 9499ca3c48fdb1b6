//! A design as every output presents it, so that they all use the same words and figures.

use std::sync::OnceLock;

use itertools::Itertools;

use crate::Result;
use crate::model::names::natural_order;
use crate::plan::{Bulk, Cable, Colour, Design, Lengths, Look, Plan, PortUse, Position};
use crate::settings::{Positions, Settings};
use crate::words::{count, number, titled};

pub const RULE: &str = "Never cable one FNN switch to another, or bridge them through an uplink.";

pub struct Kit<'a> {
    pub design: &'a Design,
    pub plan: &'a Plan,
    pub settings: &'a Settings,
    pub lengths: Lengths,
    /// The cables of each node, by NIC.
    pub on_node: Vec<Vec<Option<usize>>>,
    /// The cables of each switch, by port.
    pub on_switch: Vec<Vec<Option<usize>>>,
    /// The colour of each switch.
    pub looks: Vec<Look>,
    central: OnceLock<Bulk>,
}

impl<'a> Kit<'a> {
    pub fn new(design: &'a Design) -> Result<Self> {
        let Design { plan, settings, .. } = design;
        let mut on_node = plan.nodes.iter().map(|node| vec![None; node.nics.len()]).collect_vec();
        let mut on_switch =
            plan.switches.iter().map(|one| vec![None; one.ports.len()]).collect_vec();
        for (index, cable) in plan.cables.iter().enumerate() {
            on_node[cable.node][cable.nic] = Some(index);
            on_switch[cable.switch][cable.port] = Some(index);
        }
        let none = Colour(String::new());
        let colours = plan.switches.iter().map(|switch| switch.colour.as_ref().unwrap_or(&none));
        let looks = colours.map(|colour| Look::of(colour, &settings.cabling)).collect();
        let lengths = Lengths::of(plan, settings)?;
        let central = OnceLock::new();
        Ok(Self { design, plan, settings, lengths, on_node, on_switch, looks, central })
    }

    pub fn title(&self) -> String {
        let name = self.plan.name.replace(char::is_control, " ");
        if name.trim().is_empty() { "FNN".into() } else { name }
    }

    /// Such as `64 nodes, 11 switches, 256 cables`.
    pub fn size(&self) -> String {
        let Plan { nodes, switches, cables, .. } = self.plan;
        let parts = [(nodes.len(), "node"), (switches.len(), "switch"), (cables.len(), "cable")];
        parts.map(|(value, noun)| count(value, noun)).join(", ")
    }

    pub fn colour(&self, switch: usize) -> &'a str {
        self.plan.switches[switch].colour.as_ref().map_or("", |colour| &colour.0)
    }

    /// A node's name, with `node` before it if it is a bare number.
    pub fn node_title(&self, node: usize) -> String {
        titled("node", &self.plan.nodes[node].name)
    }

    pub fn switch_title(&self, switch: usize) -> String {
        titled("switch", &self.plan.switches[switch].name)
    }

    /// Such as `n17 eth2`.
    pub fn node_end(&self, cable: &Cable) -> String {
        let nic = titled("NIC", &self.plan.node_end(cable).1.name);
        format!("{} {nic}", self.node_title(cable.node))
    }

    /// Such as `sw03 port 5`.
    pub fn switch_end(&self, cable: &Cable) -> String {
        format!("{} port {}", self.switch_title(cable.switch), self.plan.switch_end(cable).1.name)
    }

    /// Such as `1.5 m`.
    pub fn length(&self, cable: usize) -> String {
        format!("{} {}", self.lengths.stock[cable], self.settings.cabling.units.symbol())
    }

    /// A switch's cables, in the order of their ports.
    pub fn cables_of(&self, switch: usize) -> impl Iterator<Item = (usize, &'a Cable)> + '_ {
        self.on_switch[switch].iter().flatten().map(|&index| (index, &self.plan.cables[index]))
    }

    /// The switches with cables, with those of one colour together.
    pub fn wiring_order(&self) -> Vec<usize> {
        let used = (0..self.on_switch.len()).filter(|&one| self.cables_of(one).next().is_some());
        let groups = used.into_group_map_by(|&switch| self.colour(switch));
        groups.into_values().sorted().flatten().collect()
    }

    /// Such as `Uplink port: 24`, for each kind of port that must be left empty.
    pub fn reserved_ports(&self, switch: usize) -> Vec<String> {
        let kinds = [(PortUse::Uplink, "Uplink"), (PortUse::Dead, "Dead")];
        let line = |(usage, title): (PortUse, &str)| {
            let ports = self.plan.switches[switch].ports.iter().filter(|port| port.usage == usage);
            let names = ports.map(|port| port.name.as_str()).collect_vec();
            let plural = if names.len() > 1 { "s" } else { "" };
            (!names.is_empty()).then(|| format!("{title} port{plural}: {}", names.join(", ")))
        };
        kinds.into_iter().filter_map(line).collect()
    }

    /// Rows of title and figure on the racks and cables.
    pub fn summary(&self) -> Vec<(&'static str, String)> {
        let (cabling, room) = (&self.settings.cabling, &self.lengths.room);
        let central = self.central.get_or_init(|| self.lengths.with_central_switches(self.plan));
        let units = cabling.units;
        let total = |bulk: &Bulk| {
            format!("{} {}", number(units.of_metres(bulk.metres).round() as u64), units.symbol())
        };
        let beside = |own, other| format!("{own} ({other} with all switches in the middle)");
        let bulk = &self.lengths.bulk;
        vec![
            ("racks", format!("{}, of {} units each", number(room.racks.len()), room.height)),
            ("cable routes", beside(total(bulk), total(central))),
            ("thickest bundle", beside(count(bulk.thickest, "cable"), number(central.thickest))),
        ]
    }

    /// What the user must know before buying.
    pub fn warnings(&self) -> Vec<String> {
        let (cabling, gbps) = (&self.settings.cabling, self.plan.gbps);
        let (medium, reach) = (cabling.medium(gbps).name(), cabling.reach(gbps));
        let longest_on_sale = cabling.stock().last().copied().unwrap_or(0.0);
        let mut warnings = Vec::new();
        if reach == 0.0 {
            let gbps = gbps.unwrap_or(0.0);
            warnings
                .push(format!("{medium} is not rated for {gbps} Gb/s; change `cabling.medium`"));
        } else {
            let way_out = "change `cabling.medium`, or bring the racks closer";
            warnings.extend(self.longer_than(reach, &format!("that {medium} allows"), way_out));
        }
        let way_out = "have them made to length, or add to `cabling.lengths`";
        warnings.extend(self.longer_than(longest_on_sale, "of the longest stock length", way_out));
        warnings.extend(self.rack_warnings());
        warnings
    }

    fn rack_warnings(&self) -> impl Iterator<Item = String> {
        let (racks, needed) = (&self.settings.racks, self.lengths.room.racks.len());
        let nodes =
            self.plan.nodes.iter().filter_map(|one| Some((&one.name, one.position.as_ref()?)));
        let switches =
            self.plan.switches.iter().filter_map(|one| Some((&one.name, one.position.as_ref()?)));
        let warnings = [
            (racks.stated_count().filter(|&stated| stated < needed)).map(|stated| {
                format!("the plan takes {needed} racks, but the config has {stated}")
            }),
            (racks.overlap(nodes.clone(), switches.clone()))
                .map(|fault| format!("{fault}; move one, or correct the sizes in [racks]")),
            unheeded("racks.nodes", racks.node_positions(), nodes),
            unheeded("racks.switches", racks.switch_positions(), switches),
        ];
        warnings.into_iter().flatten()
    }

    fn longer_than(&self, limit: f64, what: &str, way_out: &str) -> Option<String> {
        let stock = &self.lengths.stock;
        let long = stock.iter().positions(|&length| length > limit + 1e-9).collect_vec();
        let longest = long.iter().copied().rev().max_by(|&a, &b| stock[a].total_cmp(&stock[b]))?;
        Some(format!(
            "{} longer than the {} {} {what}, up to {} ({}); {way_out}",
            count(long.len(), "cable") + if long.len() == 1 { " is" } else { " are" },
            (limit * 100.0).round() / 100.0,
            self.settings.cabling.units.symbol(),
            self.length(longest),
            self.plan.cables[longest].id,
        ))
    }
}

/// Names the positions in the config that no device stands at.
fn unheeded<'a>(
    section: &str,
    wanted: Result<Positions>,
    devices: impl Iterator<Item = (&'a String, &'a Position)>,
) -> Option<String> {
    let mut wanted = wanted.ok()?;
    for (name, position) in devices {
        if wanted.get(name) == Some(position) {
            wanted.remove(name);
        }
    }
    let first = wanted.keys().min_by(|a, b| natural_order(a, b))?;
    Some(format!(
        "`{section}` has {} not used, such as that of `{first}`: no device has the name, or it \
         already stands elsewhere",
        count(wanted.len(), "position")
    ))
}

/// Such as `R1-12`, the rack and unit as TIA-606 writes them.
pub fn place(position: &Option<Position>) -> String {
    position.as_ref().map_or(String::new(), |at| format!("{}-{:02}", at.rack, at.unit))
}
