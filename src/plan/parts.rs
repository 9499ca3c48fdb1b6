//! Nodes and switches as they stand in the room.

use crate::model::Groups;
use crate::settings::Position;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Node {
    pub name: String,
    pub group: Option<String>,
    /// The NICs that the FNN may use, cabled or not.
    pub nics: Vec<Nic>,
    pub position: Option<Position>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Nic {
    pub name: String,
    /// Lower case, with colons.
    pub mac: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Switch {
    pub name: String,
    /// Every port, in faceplate order.
    pub ports: Vec<Port>,
    pub colour: Option<Colour>,
    pub position: Option<Position>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Port {
    pub name: String,
    pub usage: PortUse,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PortUse {
    #[default]
    Node,
    Uplink,
    Dead,
}

/// The colour of a switch's cables, by name: `blue`, or `blue/white` for a jacket with a stripe.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Colour(pub String);

impl PortUse {
    pub fn is_for_nodes(&self) -> bool {
        *self == Self::Node
    }
}

impl Nic {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), mac: None }
    }

    /// The NIC at `index` under its default name. `eth0` is left to the management network.
    pub fn numbered(index: usize) -> Self {
        Self::named(format!("eth{}", index + 1))
    }
}

impl Port {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), usage: PortUse::Node }
    }

    /// The port at `index` under its default name.
    pub fn numbered(index: usize) -> Self {
        Self::named((index + 1).to_string())
    }
}

impl Switch {
    /// How many ports may take a node.
    pub fn usable_ports(&self) -> usize {
        self.ports.iter().filter(|port| port.usage.is_for_nodes()).count()
    }
}

pub fn groups(nodes: &[Node]) -> Groups {
    let mut groups = Groups::new();
    for (index, node) in nodes.iter().enumerate() {
        if let Some(name) = &node.group {
            groups.entry(name.clone()).or_default().push(index as u32);
        }
    }
    groups
}
