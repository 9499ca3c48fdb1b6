//! A plan with addresses and host names, less its dead switches.

use itertools::Itertools;

use super::addresses::Addresses;
use super::names::{self, one_line};
use super::options::Options;
use crate::model::Wiring;
use crate::model::names::select;
use crate::plan::{Cable, Design, Plan};
use crate::settings::Network;
use crate::{Error, Result};

pub struct Cluster<'a> {
    pub plan: &'a Plan,
    pub settings: Network,
    pub addresses: Addresses,
    /// The host name of each node.
    pub hosts: Vec<String>,
    /// The nodes that get host files.
    pub chosen: Vec<usize>,
    /// The switches that are routed round, ascending.
    pub dead: Vec<usize>,
    /// The wiring without them.
    pub wiring: Wiring,
    /// Each node's cables in NIC order. Of two to the same switch, only the first is used.
    pub cables: Vec<Vec<&'a Cable>>,
}

impl<'a> Cluster<'a> {
    pub fn new(design: &'a Design, options: &Options) -> Result<Self> {
        let plan = &design.plan;
        options.check(true, plan.nodes.len())?;
        let settings = options.settings(&design.settings.network)?;
        let ports = plan.switches.iter().map(|switch| switch.ports.len()).collect_vec();
        let addresses = Addresses::new(&settings, plan.nodes.len(), &ports)?;
        let hosts = names::hosts(&plan.nodes)?;

        let chosen = options.chosen(&plan.nodes, &hosts)?;
        let known = plan.switches.iter().map(|switch| switch.name.as_str()).zip(0..);
        let dead = select(&options.without, known, "switch").map_err(|e| e.at("--without"))?;

        let cables = cables_by_node(plan);
        Error::check(chosen.iter().filter_map(|&node| {
            let nics = cables[node].iter().map(|cable| plan.node_end(cable).1);
            names::check_nics(&plan.nodes[node], nics).err()
        }))?;
        let ends = plan.cables.iter().map(|cable| (cable.node, cable.switch));
        let live = ends.filter(|(_, switch)| dead.binary_search(switch).is_err());
        let wiring = Wiring::from_cables(plan.nodes.len(), plan.switches.len(), live);
        Ok(Self { plan, settings, addresses, hosts, chosen, dead, wiring, cables })
    }

    pub fn is_live(&self, cable: &Cable) -> bool {
        self.dead.binary_search(&cable.switch).is_err()
    }

    /// # Panics
    /// If `node` is not on `switch`.
    pub fn cable(&self, node: u32, switch: u32) -> &'a Cable {
        let mut own = self.cables[node as usize].iter();
        own.find(|cable| cable.switch == switch as usize).expect("the node is on the switch")
    }

    /// A cable as a person finds it in the room.
    pub fn describe(&self, cable: &Cable) -> String {
        let ((node, nic), (switch, port)) =
            (self.plan.node_end(cable), self.plan.switch_end(cable));
        let colour = switch.colour.as_ref().map_or(String::new(), |c| format!(", {}", c.0));
        one_line(&format!(
            "cable {} (node {} {} to switch {} port {}{colour})",
            cable.id, node.name, nic.name, switch.name, port.name
        ))
    }
}

fn cables_by_node(plan: &Plan) -> Vec<Vec<&Cable>> {
    let mut cables: Vec<Vec<&Cable>> = vec![Vec::new(); plan.nodes.len()];
    for cable in &plan.cables {
        if cables[cable.node].iter().all(|other| other.switch != cable.switch) {
            cables[cable.node].push(cable);
        }
    }
    cables.iter_mut().for_each(|own| own.sort_by_key(|cable| cable.nic));
    cables
}
