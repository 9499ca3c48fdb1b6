//! Which labels to print.

use crate::export::Kit;
use crate::model::names::select;
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// Two for each cable, each naming its own end first
    Cables,
    /// A strip for each node, with a colour tab for each NIC
    Nodes,
    /// One for each switch
    Switches,
}

/// Flags that choose labels. With none, all are printed.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct Picks {
    /// Print only this kind of label
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    pub kind: Vec<Kind>,
    /// Print only these cables, such as C0007,C[0020-0024]
    #[arg(long, value_name = "LIST")]
    pub cable: Vec<String>,
    /// Print only these nodes and their cables
    #[arg(long, value_name = "LIST")]
    pub node: Vec<String>,
    /// Print only these switches and their cables
    #[arg(long, value_name = "LIST")]
    pub switch: Vec<String>,
}

/// Indexes into the plan, in print order.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    pub cables: Vec<usize>,
    pub nodes: Vec<usize>,
    pub switches: Vec<usize>,
}

impl Selection {
    pub fn all(kit: &Kit) -> Self {
        let cables = kit.wiring_order().into_iter().flat_map(|switch| kit.cables_of(switch));
        Self {
            cables: cables.map(|(index, _)| index).collect(),
            nodes: (0..kit.plan.nodes.len()).collect(),
            switches: (0..kit.plan.switches.len()).collect(),
        }
    }

    /// A node with many NICs may take more than one label.
    pub(super) fn least_labels(&self) -> usize {
        2 * self.cables.len() + self.nodes.len() + self.switches.len()
    }
}

impl Picks {
    pub fn select(&self, kit: &Kit) -> Result<Selection> {
        let (plan, mut selection) = (kit.plan, Selection::all(kit));
        if [&self.cable, &self.node, &self.switch].iter().any(|lists| !lists.is_empty()) {
            let cables = picked("cable", &self.cable, plan.cables.iter().map(|one| &one.id))?;
            let nodes = picked("node", &self.node, plan.nodes.iter().map(|one| &one.name))?;
            let switches =
                picked("switch", &self.switch, plan.switches.iter().map(|one| &one.name))?;
            let has = |list: &[usize], index: usize| list.binary_search(&index).is_ok();
            selection.cables.retain(|&index| {
                let cable = &plan.cables[index];
                has(&cables, index) || has(&nodes, cable.node) || has(&switches, cable.switch)
            });
            (selection.nodes, selection.switches) = (nodes, switches);
        }
        let Selection { cables, nodes, switches } = &mut selection;
        for (kind, list) in
            [(Kind::Cables, cables), (Kind::Nodes, nodes), (Kind::Switches, switches)]
        {
            list.retain(|_| self.kind.is_empty() || self.kind.contains(&kind));
        }
        if selection.least_labels() == 0 {
            return Err(Error::new("no label of this kind was chosen")
                .at("--kind")
                .hint("leave it out"));
        }
        Ok(selection)
    }
}

/// The ascending indexes of the names in `lists`, each of which is one name or a host list.
fn picked<'a>(
    kind: &str,
    lists: &[String],
    all: impl Iterator<Item = &'a String>,
) -> Result<Vec<usize>> {
    select(lists, all.map(String::as_str).zip(0..), kind)
        .map_err(|error| error.at(format!("--{kind}")))
}
