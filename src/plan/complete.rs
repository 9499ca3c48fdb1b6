//! Fills the gaps of a draft.

use super::{Cable, Colour, Draft, Plan};
use crate::settings::Settings;
use crate::{Error, Result};

const JACKETS: [&str; 10] =
    ["blue", "yellow", "red", "white", "green", "orange", "purple", "grey", "pink", "black"];

impl Draft {
    /// Chooses the ids, NICs, ports and colours that the draft leaves open.
    pub fn complete(mut self, _settings: &Settings) -> Result<Plan> {
        let mut nics: Vec<Vec<bool>> =
            self.nodes.iter().map(|node| vec![true; node.nics.len()]).collect();
        let mut ports: Vec<Vec<bool>> = self
            .switches
            .iter()
            .map(|switch| switch.ports.iter().map(|port| port.usage.is_for_nodes()).collect())
            .collect();
        for cable in &self.cables {
            cable.nic.inspect(|&nic| nics[cable.node][nic] = false);
            cable.port.inspect(|&port| ports[cable.switch][port] = false);
        }
        let take = |free: &mut [bool], owner: &str| {
            let index = free.iter().position(|&free| free);
            index
                .inspect(|&index| free[index] = false)
                .ok_or_else(|| Error::new(format!("{owner} has too many cables")))
        };
        let mut cables = Vec::with_capacity(self.cables.len());
        for (index, cable) in self.cables.into_iter().enumerate() {
            let (node, switch) = (cable.node, cable.switch);
            cables.push(Cable {
                id: cable.id.unwrap_or_else(|| format!("C{:04}", index + 1)),
                node,
                nic: cable.nic.map_or_else(|| take(&mut nics[node], &self.nodes[node].name), Ok)?,
                switch,
                port: cable
                    .port
                    .map_or_else(|| take(&mut ports[switch], &self.switches[switch].name), Ok)?,
            });
        }
        cables.sort_by_key(|cable| (cable.switch, cable.port));
        for (switch, jacket) in self.switches.iter_mut().zip(JACKETS.iter().cycle()) {
            switch.colour.get_or_insert_with(|| Colour((*jacket).to_owned()));
        }
        Ok(Plan {
            name: self.name,
            gbps: self.gbps,
            nodes: self.nodes,
            switches: self.switches,
            cables,
        })
    }
}
