//! Finds every reason why a draft cannot be built or stored.

use rustc_hash::FxHashSet;

use super::{Draft, DraftCable, PortUse, Position};
use crate::model::names;
use crate::words::count;
use crate::{Error, Result, limits};

/// Past this many faults the rest are not looked for, as a huge bad file would fill the memory.
const MOST_FAULTS: usize = 1_000;

impl Draft {
    pub(super) fn check(&self) -> Result<()> {
        limits::check("nodes", self.nodes.len(), limits::NODES)?;
        limits::check("switches", self.switches.len().max(1), limits::SWITCHES)?;
        limits::check("cables", self.cables.len().max(1), limits::CABLES)?;
        self.gbps.map_or(Ok(()), limits::check_speed).map_err(|error| error.at("gbps"))?;
        Error::check(self.device_faults().take(MOST_FAULTS))?;
        Error::check(self.cable_faults().take(MOST_FAULTS))?;
        Error::check(self.overloads().take(MOST_FAULTS))
    }

    fn device_faults(&self) -> impl Iterator<Item = Error> {
        let lists = [
            distinct("node", self.nodes.iter().map(|node| &node.name)),
            distinct("switch", self.switches.iter().map(|switch| &switch.name)),
            distinct("cable", self.cables.iter().flat_map(|cable| &cable.id)),
        ];
        let nodes = self.nodes.iter().map(|node| {
            limits::check("NICs", node.nics.len().max(1), limits::NICS)
                .and_then(|()| distinct("NIC", node.nics.iter().map(|nic| &nic.name)))
                .and_then(|()| {
                    node.nics.iter().flat_map(|nic| &nic.mac).try_for_each(|mac| check_mac(mac))
                })
                .and_then(|()| node.group.iter().try_for_each(|group| names::check(group)))
                .and_then(|()| node.position.iter().try_for_each(check_position))
                .map_err(|error| error.at(format!("node {}", node.name.escape_debug())))
        });
        let switches = self.switches.iter().map(|switch| {
            limits::check("ports", switch.ports.len().max(1), limits::PORTS)
                .and_then(|()| distinct("port", switch.ports.iter().map(|port| &port.name)))
                .and_then(|()| switch.colour.iter().try_for_each(|colour| names::check(&colour.0)))
                .and_then(|()| switch.position.iter().try_for_each(check_position))
                .map_err(|error| error.at(format!("switch {}", switch.name.escape_debug())))
        });
        lists.into_iter().chain(nodes).chain(switches).filter_map(Result::err)
    }

    fn cable_faults(&self) -> impl Iterator<Item = Error> {
        let mut taken = Taken {
            nics: vec![0; self.nodes.len()],
            ports: self.switches.iter().map(|switch| vec![false; switch.ports.len()]).collect(),
            links: FxHashSet::with_capacity_and_hasher(self.cables.len(), Default::default()),
        };
        self.cables.iter().filter_map(move |cable| {
            let error =
                Error::new(taken.claim(self, cable).err()?).hint("move or remove the cable");
            Some(match (cable.line, &cable.id) {
                (Some(line), _) => error.at(format!("line {line}")),
                (None, Some(id)) => error.at(format!("cable {id}")),
                (None, None) => error,
            })
        })
    }

    fn overloads(&self) -> impl Iterator<Item = Error> {
        let (mut on_node, mut on_switch) =
            (vec![0; self.nodes.len()], vec![0; self.switches.len()]);
        for cable in &self.cables {
            on_node[cable.node] += 1;
            on_switch[cable.switch] += 1;
        }
        let nodes = self.nodes.iter().map(|node| ("node", &node.name, node.nics.len(), "NIC"));
        let switches = self
            .switches
            .iter()
            .map(|one| ("switch", &one.name, one.usable_ports(), "usable port"));
        let loads = nodes.zip(on_node).chain(switches.zip(on_switch));
        loads.filter(|&((.., room, _), cables)| cables > room).map(
            |((kind, name, room, part), cables)| {
                let (cables, room) = (count(cables, "cable"), count(room, part));
                Error::new(format!("{kind} {name} has {cables} but {room}")).hint("remove a cable")
            },
        )
    }
}

struct Taken {
    /// A bit for each NIC of each node.
    nics: Vec<u64>,
    ports: Vec<Vec<bool>>,
    links: FxHashSet<(u32, u32)>,
}

impl Taken {
    fn claim(&mut self, draft: &Draft, cable: &DraftCable) -> Result<(), String> {
        let node = draft.nodes.get(cable.node).ok_or("a cable's node does not exist")?;
        let switch = draft.switches.get(cable.switch).ok_or("a cable's switch does not exist")?;
        if !self.links.insert((cable.node as u32, cable.switch as u32)) {
            return Err(format!("node {} is on switch {} twice", node.name, switch.name));
        }
        if let Some(index) = cable.nic {
            let nic = node.nics.get(index).ok_or("a cable's NIC does not exist")?;
            if self.nics[cable.node] >> index & 1 == 1 {
                return Err(format!("NIC {} of node {} has two cables", nic.name, node.name));
            }
            self.nics[cable.node] |= 1 << index;
        }
        let Some(index) = cable.port else { return Ok(()) };
        let port = switch.ports.get(index).ok_or("a cable's port does not exist")?;
        let fault = match port.usage {
            PortUse::Uplink => "is kept for an uplink",
            PortUse::Dead => "is dead",
            PortUse::Node if self.ports[cable.switch][index] => "has two cables",
            PortUse::Node => {
                self.ports[cable.switch][index] = true;
                return Ok(());
            }
        };
        Err(format!("port {} of switch {} {fault}", port.name, switch.name))
    }
}

/// Checks that each name is sound and occurs once.
fn distinct<'a>(kind: &str, all: impl Iterator<Item = &'a String>) -> Result<()> {
    let mut seen = FxHashSet::with_capacity_and_hasher(all.size_hint().0, Default::default());
    let faults = all.filter_map(|name| match seen.insert(name) {
        false => {
            Some(Error::new(format!("more than one {kind} is named {name:?}")).hint("rename one"))
        }
        true => names::check(name).err(),
    });
    Error::check(faults.take(MOST_FAULTS))
}

fn check_mac(mac: &str) -> Result<()> {
    if names::is_mac(mac) {
        return Ok(());
    }
    Err(Error::new(format!("{mac:?} is not a MAC address")).hint("write it as 02:00:5e:10:00:01"))
}

fn check_position(position: &Position) -> Result<()> {
    names::check(&position.rack)?;
    if (1..=limits::RACK_UNITS).contains(&position.unit) {
        return Ok(());
    }
    Err(Error::new(format!("rack unit {} is out of range", position.unit))
        .hint(format!("units count from 1 at the bottom, up to {}", limits::RACK_UNITS)))
}
