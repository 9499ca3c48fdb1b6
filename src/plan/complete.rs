//! Fills the gaps of a draft.

use super::harness::Harness;
use super::{Cable, Draft, DraftCable, Plan, Room, colours, place};
use crate::Result;
use crate::settings::{Racks, Settings};

impl Draft {
    /// Keeps all that the draft states, and chooses the positions, ports, NICs, ids and colours
    /// that it leaves open. Who is wired to whom does not change.
    pub fn complete(mut self, settings: &Settings) -> Result<Plan> {
        settings.racks.check()?;
        settings.cabling.check()?;
        self.check()?;
        self.take_positions(&settings.racks)?;
        let wiring = self.wiring();
        colours::choose(&mut self.switches, &wiring, &settings.cabling);
        place::choose(&mut self, &wiring, &settings.racks)?;

        let room = Room::new(&settings.racks, &self.nodes, &self.switches)?;
        let placement = room.placement(&self.nodes, &self.switches);
        let ports = Harness::of_draft(&self.switches, &self.cables).ports(&placement);
        let mut cables: Vec<(DraftCable, usize)> = self.cables.into_iter().zip(ports).collect();
        cables.sort_by_key(|(cable, port)| (cable.switch, *port));
        let cables = finish_cables(cables, self.nodes.len());
        Ok(Plan {
            name: self.name,
            gbps: self.gbps,
            nodes: self.nodes,
            switches: self.switches,
            cables,
        })
    }

    /// Forgets the positions, colours, ports, NICs and ids, so that all are chosen anew.
    pub fn forget_choices(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.position = None);
        for switch in &mut self.switches {
            (switch.position, switch.colour) = (None, None);
        }
        for cable in &mut self.cables {
            (cable.id, cable.nic, cable.port) = (None, None, None);
        }
    }

    fn take_positions(&mut self, racks: &Racks) -> Result<()> {
        let (mut nodes, mut switches) = (racks.node_positions()?, racks.switch_positions()?);
        for node in self.nodes.iter_mut().filter(|node| node.position.is_none()) {
            node.position = nodes.remove(&node.name);
        }
        for switch in self.switches.iter_mut().filter(|switch| switch.position.is_none()) {
            switch.position = switches.remove(&switch.name);
        }
        Ok(())
    }
}

/// Hands out ids and NICs in wiring order, so each node fills from its first NIC. New ids go on
/// from the highest that is kept.
fn finish_cables(cables: Vec<(DraftCable, usize)>, nodes: usize) -> Vec<Cable> {
    let (mut used_nics, mut kept) = (vec![0u64; nodes], Vec::new());
    for (cable, _) in &cables {
        used_nics[cable.node] |= cable.nic.map_or(0, |nic| 1 << nic);
        kept.extend(
            cable.id.as_ref().and_then(|id| id.strip_prefix(['C', 'c'])?.parse::<u64>().ok()),
        );
    }
    kept.sort_unstable();
    // A serial number from elsewhere may be huge. It is stepped over rather than continued.
    let last = kept.iter().copied().rfind(|&number| number < 100_000_000).unwrap_or(0);
    let new = cables.iter().filter(|(cable, _)| cable.id.is_none()).count() as u64;
    let width = (last + new).to_string().len().max(4);
    let fresh = (last + 1..).filter(|number| kept.binary_search(number).is_err());
    let mut ids = fresh.map(|number| format!("C{number:0width$}"));
    let finish = |(cable, port): (DraftCable, usize)| {
        let nic = cable.nic.unwrap_or(used_nics[cable.node].trailing_ones() as usize);
        used_nics[cable.node] |= 1 << nic;
        let id = cable.id.or_else(|| ids.next()).unwrap_or_default();
        Cable { id, node: cable.node, nic, switch: cable.switch, port }
    };
    cables.into_iter().map(finish).collect()
}
