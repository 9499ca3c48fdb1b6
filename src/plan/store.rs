//! design.json. These types are the file format, which every later release must read: add optional
//! fields only, and raise `VERSION` when an older release would misread the file.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{
    Colour, Design, Draft, DraftCable, Nic, Node, Port, PortUse, Position, Request, Switch,
};
use crate::model::names::natural_order;
use crate::settings::Settings;
use crate::{Error, Result};

const FORMAT: &str = "fnn-design";
const VERSION: u64 = 1;

type Text<'a> = Cow<'a, str>;

/// What every version starts with.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<'a> {
    format: String,
    version: u64,
    name: String,
    gbps: Option<f64>,
    request: Request,
    settings: Settings,
    nodes: Vec<StoredNode<'a>>,
    switches: Vec<StoredSwitch<'a>>,
    #[serde(borrow)]
    cables: Vec<StoredCable<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredNode<'a> {
    name: Text<'a>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    group: Option<Text<'a>>,
    position: Option<Position>,
    nics: Vec<Text<'a>>,
    /// By the name of the NIC.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    macs: BTreeMap<Text<'a>, Text<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredSwitch<'a> {
    name: Text<'a>,
    colour: Option<Text<'a>>,
    position: Option<Position>,
    ports: Vec<Text<'a>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    uplinks: Vec<Text<'a>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    dead: Vec<Text<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCable<'a> {
    id: Text<'a>,
    #[serde(borrow)]
    node: Text<'a>,
    #[serde(borrow)]
    nic: Text<'a>,
    #[serde(borrow)]
    switch: Text<'a>,
    #[serde(borrow)]
    port: Text<'a>,
}

impl Design {
    /// Writes one node, switch or cable to a line.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let plan = &self.plan;
        write!(out, "{{\n\"format\": \"{FORMAT}\",\n\"version\": {VERSION}")?;
        write_value(out, "name", &plan.name)?;
        write_value(out, "gbps", &plan.gbps)?;
        write_value(out, "request", &self.request)?;
        write!(out, ",\n\"settings\": {}", serde_json::to_string_pretty(&self.settings)?)?;
        write_list(out, "nodes", plan.nodes.iter().map(StoredNode::from))?;
        write_list(out, "switches", plan.switches.iter().map(StoredSwitch::from))?;
        let cables = plan.cables.iter().map(|cable| {
            let ((node, nic), (switch, port)) = (plan.node_end(cable), plan.switch_end(cable));
            let [id, node, nic, switch, port] =
                [&cable.id, &node.name, &nic.name, &switch.name, &port.name].map(Text::from);
            StoredCable { id, node, nic, switch, port }
        });
        write_list(out, "cables", cables)?;
        writeln!(out, "\n}}")
    }

    /// Reads a design, and checks that it can be built.
    pub fn from_json(text: &str) -> Result<Self> {
        let stored: Stored = serde_json::from_str(text).or_else(|cause| {
            // Another kind or version of file is the likelier cause, and the clearer message.
            serde_json::from_str(text).map_or(Ok(()), |header: Header| header.check())?;
            Err(Error::new(format!("the design is damaged: {cause}"))
                .hint("undo the edit, or use the cables.csv beside it"))
        })?;
        Header { format: Some(stored.format), version: Some(stored.version) }.check()?;
        stored.settings.check()?;
        let mut nodes: Vec<Node> =
            stored.nodes.into_iter().map(Node::try_from).collect::<Result<_>>()?;
        nodes.sort_by(|a, b| natural_order(&a.name, &b.name));
        let switches: Vec<Switch> =
            stored.switches.into_iter().map(Switch::try_from).collect::<Result<_>>()?;
        let cables = resolve(stored.cables, &nodes, &switches)?;
        let draft = Draft { name: stored.name, gbps: stored.gbps, nodes, switches, cables };
        let plan = draft.complete(&stored.settings)?;
        Ok(Self { request: stored.request, settings: stored.settings, plan })
    }
}

impl Header {
    fn check(&self) -> Result<()> {
        match (self.format.as_deref(), self.version) {
            (None | Some(FORMAT), Some(version)) if version > VERSION => Err(Error::new(format!(
                "the design has format version {version}, which is newer than this fnn reads ({VERSION})"
            ))
            .hint("upgrade fnn")),
            (Some(FORMAT), Some(VERSION)) => Ok(()),
            _ => Err(Error::new("this JSON is not a design that fnn wrote").hint(format!(
                "a design starts with \"format\": \"{FORMAT}\", \"version\": {VERSION}"
            ))),
        }
    }
}

fn write_value(out: &mut dyn Write, key: &str, value: &impl Serialize) -> io::Result<()> {
    write!(out, ",\n\"{key}\": {}", serde_json::to_string(value)?)
}

fn write_list(
    out: &mut dyn Write,
    key: &str,
    items: impl Iterator<Item = impl Serialize>,
) -> io::Result<()> {
    write!(out, ",\n\"{key}\": [")?;
    let mut line = Vec::new();
    for (index, item) in items.enumerate() {
        line.clear();
        line.extend(if index == 0 { "\n" } else { ",\n" }.bytes());
        serde_json::to_writer(&mut line, &item)?;
        out.write_all(&line)?;
    }
    write!(out, "\n]")
}

/// Turns the names at each cable's ends into indexes.
fn resolve(
    cables: Vec<StoredCable>,
    nodes: &[Node],
    switches: &[Switch],
) -> Result<Vec<DraftCable>> {
    let node_numbers = numbers(nodes.iter().map(|node| &node.name));
    let switch_numbers = numbers(switches.iter().map(|switch| &switch.name));
    let port_numbers: Vec<_> =
        switches.iter().map(|switch| numbers(switch.ports.iter().map(|port| &port.name))).collect();
    let resolve = |cable: StoredCable| {
        let known = |found: Option<usize>, kind: &str, name: &str| {
            found.ok_or_else(|| {
                unlisted(kind, name).at(format!("cable {}", cable.id.escape_debug()))
            })
        };
        let node = known(node_numbers.get(&*cable.node).copied(), "node", &cable.node)?;
        let switch = known(switch_numbers.get(&*cable.switch).copied(), "switch", &cable.switch)?;
        let nic = nodes[node].nics.iter().position(|nic| nic.name == cable.nic);
        let nic = Some(known(nic, "NIC", &cable.nic)?);
        let port =
            Some(known(port_numbers[switch].get(&*cable.port).copied(), "port", &cable.port)?);
        Ok(DraftCable { id: Some(cable.id.into()), node, nic, switch, port, line: None })
    };
    cables.into_iter().map(resolve).collect()
}

fn numbers<'a>(names: impl Iterator<Item = &'a String>) -> FxHashMap<&'a str, usize> {
    names.map(String::as_str).zip(0..).collect()
}

fn unlisted(kind: &str, name: &str) -> Error {
    Error::new(format!("there is no {kind} {name:?}"))
        .hint("correct the name, or add it to its list")
}

impl<'a> From<&'a Node> for StoredNode<'a> {
    fn from(node: &'a Node) -> Self {
        let mac = |nic: &'a Nic| Some((Text::from(&nic.name), Text::from(nic.mac.as_ref()?)));
        Self {
            name: Text::from(&node.name),
            group: node.group.as_ref().map(Text::from),
            position: node.position.clone(),
            nics: node.nics.iter().map(|nic| Text::from(&nic.name)).collect(),
            macs: node.nics.iter().filter_map(mac).collect(),
        }
    }
}

impl TryFrom<StoredNode<'_>> for Node {
    type Error = Error;

    fn try_from(mut node: StoredNode) -> Result<Self> {
        let nics = node.nics.into_iter().map(|name| Nic {
            mac: node.macs.remove(&name).map(|mac| mac.to_lowercase()),
            name: name.into(),
        });
        let nics = nics.collect();
        if let Some(nic) = node.macs.keys().next() {
            return Err(unlisted("NIC", nic).at(format!("node {}", node.name.escape_debug())));
        }
        let group = node.group.map(String::from);
        Ok(Self { name: node.name.into(), group, nics, position: node.position })
    }
}

impl<'a> From<&'a Switch> for StoredSwitch<'a> {
    fn from(switch: &'a Switch) -> Self {
        let ports = |wanted: fn(PortUse) -> bool| {
            let ports = switch.ports.iter().filter(|port| wanted(port.usage));
            ports.map(|port| Text::from(&port.name)).collect()
        };
        Self {
            name: Text::from(&switch.name),
            colour: switch.colour.as_ref().map(|colour| Text::from(&colour.0)),
            position: switch.position.clone(),
            ports: ports(|_| true),
            uplinks: ports(|usage| usage == PortUse::Uplink),
            dead: ports(|usage| usage == PortUse::Dead),
        }
    }
}

impl TryFrom<StoredSwitch<'_>> for Switch {
    type Error = Error;

    fn try_from(switch: StoredSwitch) -> Result<Self> {
        let uplinks = switch.uplinks.iter().map(|name| (&**name, PortUse::Uplink));
        let mut uses: BTreeMap<&str, PortUse> =
            uplinks.chain(switch.dead.iter().map(|name| (&**name, PortUse::Dead))).collect();
        let port = |name: &Text| Port {
            usage: uses.remove(&**name).unwrap_or_default(),
            name: name.to_string(),
        };
        let ports = switch.ports.iter().map(port).collect();
        if let Some(port) = uses.keys().next() {
            return Err(unlisted("port", port).at(format!("switch {}", switch.name.escape_debug())));
        }
        let colour = switch.colour.map(|name| Colour(name.into()));
        Ok(Self { name: switch.name.to_string(), ports, colour, position: switch.position })
    }
}
