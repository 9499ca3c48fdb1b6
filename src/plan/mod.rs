//! A wiring made physical: names, NICs, ports, racks, colours and cables.
//!
//! A [`Draft`] says what is known. [`Draft::complete`] fills in the rest and gives the [`Plan`]
//! that every export reads. A [`Design`] is a plan with what was asked of it.

mod check;
mod colours;
mod complete;
mod design;
mod draft;
mod harness;
mod lengths;
mod parts;
mod place;
mod room;
mod slots;
mod store;
mod vision;

pub use crate::files::DESIGN_FILE;
pub use design::{Design, Request};
pub use draft::{Draft, DraftCable};
pub use harness::Bulk;
pub use lengths::{Lengths, Purchase};
pub use parts::{Colour, Nic, Node, Port, PortUse, Switch, groups};
pub use room::Room;
pub use vision::Look;

pub use crate::settings::Position;

use crate::model::Wiring;

#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    pub name: String,
    /// The speed of each link, if it is known.
    pub gbps: Option<f64>,
    /// In the natural order of their names, which is how patterns count them.
    pub nodes: Vec<Node>,
    pub switches: Vec<Switch>,
    /// In wiring order: by switch, then by port.
    pub cables: Vec<Cable>,
}

/// `node` and `switch` index the plan's lists; `nic` and `port` index those of that node and switch.
#[derive(Debug, Clone, PartialEq)]
pub struct Cable {
    pub id: String,
    pub node: usize,
    pub nic: usize,
    pub switch: usize,
    pub port: usize,
}

impl Plan {
    pub fn wiring(&self) -> Wiring {
        let cables = self.cables.iter().map(|cable| (cable.node, cable.switch));
        Wiring::from_cables(self.nodes.len(), self.switches.len(), cables)
    }

    /// The node end of a cable.
    pub fn node_end(&self, cable: &Cable) -> (&Node, &Nic) {
        let node = &self.nodes[cable.node];
        (node, &node.nics[cable.nic])
    }

    /// The switch end of a cable.
    pub fn switch_end(&self, cable: &Cable) -> (&Switch, &Port) {
        let switch = &self.switches[cable.switch];
        (switch, &switch.ports[cable.port])
    }
}
