//! One thing to do to a cable, in the words that a person at the rack needs.

use std::fmt;

use serde::Serialize;

use crate::plan::{Draft, DraftCable, Switch};
use crate::words::titled;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Move,
    Add,
    Remove,
    /// The first half of a move, which frees a port for another.
    Unplug,
    /// The second half of that move.
    Plug,
}

/// Where a cable of one node runs. A NIC or port that is not known is absent.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Run {
    pub nic: Option<String>,
    pub switch: String,
    pub colour: Option<String>,
    pub port: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Instruction {
    pub action: Action,
    pub node: String,
    pub cable: Option<String>,
    /// Absent for a cable to add.
    pub from: Option<Run>,
    /// Absent for a cable to remove.
    pub to: Option<Run>,
}

impl Run {
    pub fn new(nic: Option<&str>, switch: &Switch, port: Option<&str>) -> Self {
        Self {
            nic: nic.map(str::to_owned),
            switch: switch.name.clone(),
            colour: switch.colour.as_ref().map(|colour| colour.0.clone()),
            port: port.map(str::to_owned),
        }
    }

    pub fn of(draft: &Draft, cable: &DraftCable) -> Self {
        let (node, switch) = (&draft.nodes[cable.node], &draft.switches[cable.switch]);
        let nic = cable.nic.map(|nic| node.nics[nic].name.as_str());
        Self::new(nic, switch, cable.port.map(|port| switch.ports[port].name.as_str()))
    }
}

/// The switch end: `red port 5`, `sw3 (red) port 5` or `switch 3`.
impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", titled("switch", &self.switch))?;
        if let Some(colour) = self.colour.as_ref().filter(|&colour| *colour != self.switch) {
            write!(out, " ({colour})")?;
        }
        self.port.as_ref().map_or(Ok(()), |port| write!(out, " port {port}"))
    }
}

impl Instruction {
    /// A move, an addition or a removal, by which of `from` and `to` there are.
    pub fn new(node: &str, cable: Option<&str>, from: Option<Run>, to: Option<Run>) -> Self {
        let action = match (&from, &to) {
            (None, _) => Action::Add,
            (_, None) => Action::Remove,
            _ => Action::Move,
        };
        Self { action, node: node.to_owned(), cable: cable.map(str::to_owned), from, to }
    }

    /// Such as `n17 eth2`.
    pub fn node_end(&self) -> String {
        let node = titled("node", &self.node);
        self.nic().map_or_else(|| node.clone(), |nic| format!("{node} {}", titled("NIC", nic)))
    }

    /// The NIC that the cable is on, or else the one that it goes on.
    pub fn nic(&self) -> Option<&str> {
        [&self.from, &self.to].into_iter().find_map(|run| run.as_ref()?.nic.as_deref())
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = self.node_end();
        let new_nic = self.to.as_ref().and_then(|to| to.nic.as_deref());
        let new_nic = new_nic.filter(|&nic| Some(nic) != self.nic());
        let and_nic = new_nic.map_or(String::new(), |nic| format!(", and its node end to {nic}"));
        match (&self.from, &self.to, self.action) {
            (Some(from), _, Action::Unplug) => write!(out, "unplug {end} from {from}"),
            (_, Some(to), Action::Plug) => write!(out, "plug {end} into {to}{and_nic}"),
            (Some(from), Some(to), _) => {
                let stays = from.switch == to.switch
                    && from.port.as_ref().zip(to.port.as_ref()).is_none_or(|(from, to)| from == to);
                match new_nic.filter(|_| stays) {
                    Some(nic) => write!(out, "move the cable of {to} from {end} to {nic}"),
                    None => write!(out, "move {end} from {from} to {to}{and_nic}"),
                }
            }
            (Some(from), None, _) => write!(out, "remove the cable from {end} to {from}"),
            (None, Some(to), _) => write!(out, "add a cable from {end} to {to}"),
            (None, None, _) => write!(out, "leave {end} as it is"),
        }?;
        self.cable.as_ref().map_or(Ok(()), |id| write!(out, " (cable {id})"))
    }
}
