use super::{Node, Plan, Switch};
use crate::model::Wiring;

/// A plan with gaps, as a search or a user's table leaves it. What it states is kept.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Draft {
    pub name: String,
    pub gbps: Option<f64>,
    /// In the natural order of their names.
    pub nodes: Vec<Node>,
    pub switches: Vec<Switch>,
    pub cables: Vec<DraftCable>,
}

/// A [`Cable`](super::Cable) whose id, NIC and port may be left to choose.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct DraftCable {
    pub id: Option<String>,
    pub node: usize,
    pub nic: Option<usize>,
    pub switch: usize,
    pub port: Option<usize>,
    /// The line of the table that states it, from 1.
    pub line: Option<usize>,
}

impl Draft {
    pub fn wiring(&self) -> Wiring {
        let cables = self.cables.iter().map(|cable| (cable.node, cable.switch));
        Wiring::from_cables(self.nodes.len(), self.switches.len(), cables)
    }

    /// Replaces the cables with those of `wiring`, leaving ids, NICs and ports to choose.
    pub fn set_wiring(&mut self, wiring: &Wiring) {
        let members = wiring.members().iter().enumerate();
        let ends = members
            .flat_map(|(switch, nodes)| nodes.iter().map(move |&node| (node as usize, switch)));
        self.cables = ends
            .map(|(node, switch)| DraftCable { node, switch, ..DraftCable::default() })
            .collect();
    }
}

impl From<Plan> for Draft {
    fn from(plan: Plan) -> Self {
        let cables = plan.cables.into_iter().map(|cable| DraftCable {
            id: Some(cable.id),
            node: cable.node,
            nic: Some(cable.nic),
            switch: cable.switch,
            port: Some(cable.port),
            line: None,
        });
        Self {
            name: plan.name,
            gbps: plan.gbps,
            nodes: plan.nodes,
            switches: plan.switches,
            cables: cables.collect(),
        }
    }
}
