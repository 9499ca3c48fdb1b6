//! What each label says.

use itertools::Itertools;

use super::Selection;
use crate::export::kit::{Kit, place};
use crate::plan::{Look, Nic};
use crate::settings::Sheet;
use crate::words::count;

/// A label narrower than this, in millimetres, leaves off the cable's length.
const WIDTH_FOR_LENGTH: f64 = 35.0;

pub enum Label {
    /// One end of a cable, or a switch.
    Banded { cable: Option<usize>, switch: usize, lines: Lines },
    /// A node's name over a tab for each of some of its NICs.
    Strip { title: String, place: String, tabs: Vec<Tab> },
}

/// From the most important down. The last may be empty, and is left off a small label.
pub type Lines = [String; 4];

#[derive(Clone)]
pub struct Tab {
    pub nic: String,
    /// `None` for a NIC without a cable.
    pub look: Option<Look>,
    pub switch: String,
    pub port: String,
    pub colour: String,
}

/// The labels in print order. `tabs_per_label` says how many of a node's tabs fit on one.
pub fn labels<'a>(
    kit: &'a Kit,
    selection: &'a Selection,
    sheet: &'a Sheet,
    tabs_per_label: impl Fn(&[Tab]) -> usize + 'a,
) -> impl Iterator<Item = Label> + 'a {
    let cables = selection.cables.iter().flat_map(|&cable| cable_ends(kit, cable, sheet));
    let nodes = selection.nodes.iter().flat_map(move |&node| {
        let tabs = tabs(kit, node);
        let parts = tabs.len().div_ceil(tabs_per_label(&tabs).max(1)).max(1);
        let each = tabs.len().div_ceil(parts);
        (0..parts).map(move |part| Label::Strip {
            title: kit.node_title(node),
            place: if_wanted(kit, place(&kit.plan.nodes[node].position)),
            tabs: tabs.iter().skip(part * each).take(each).cloned().collect(),
        })
    });
    cables.chain(nodes).chain(selection.switches.iter().map(|&switch| switch_label(kit, switch)))
}

fn if_wanted(kit: &Kit, position: String) -> String {
    if kit.settings.labels.positions { position } else { String::new() }
}

/// The label for the node's end, then that for the switch's. Each names its own end first.
fn cable_ends(kit: &Kit, index: usize, sheet: &Sheet) -> [Label; 2] {
    let cable = &kit.plan.cables[index];
    let ((node, nic), (switch, port)) = (kit.plan.node_end(cable), kit.plan.switch_end(cable));
    let at_node = (kit.node_end(cable), format!("{}:{}", place(&node.position), nic.name));
    let at_switch = (kit.switch_end(cable), format!("{}:{}", place(&switch.position), port.name));
    let mut facts = format!("{} · {}", cable.id, kit.colour(cable.switch));
    if sheet.label[0] >= WIDTH_FOR_LENGTH {
        facts = format!("{facts} · {}", kit.length(index));
    }
    [(&at_node, &at_switch), (&at_switch, &at_node)].map(|(near, far)| {
        let places = if_wanted(kit, format!("{}/{}", near.1, far.1));
        let lines = [near.0.clone(), format!("to {}", far.0), facts.clone(), places];
        Label::Banded { cable: Some(index), switch: cable.switch, lines }
    })
}

fn tabs(kit: &Kit, node: usize) -> Vec<Tab> {
    let tab = |(nic, cable): (&Nic, &Option<usize>)| {
        let cable = cable.map(|cable| &kit.plan.cables[cable]);
        Tab {
            nic: nic.name.clone(),
            look: cable.map(|cable| kit.looks[cable.switch]),
            switch: cable.map_or("", |cable| &kit.plan.switches[cable.switch].name).into(),
            port: cable.map_or("", |cable| &kit.plan.switch_end(cable).1.name).into(),
            colour: cable.map_or("", |cable| kit.colour(cable.switch)).into(),
        }
    };
    kit.plan.nodes[node].nics.iter().zip(&kit.on_node[node]).map(tab).collect()
}

fn switch_label(kit: &Kit, switch: usize) -> Label {
    let facts =
        format!("{} · {}", kit.colour(switch), count(kit.cables_of(switch).count(), "cable"));
    let at = if_wanted(kit, place(&kit.plan.switches[switch].position));
    let notes = std::iter::once(at).chain(kit.reserved_ports(switch));
    let notes = notes.filter(|note| !note.is_empty()).join(" · ");
    let lines = [kit.switch_title(switch), facts, "No switch-to-switch link".into(), notes];
    Label::Banded { cable: None, switch, lines }
}
