//! Signs of a slip in a table. They point at lines, and never decide the verdict.

use itertools::Itertools;

use super::faults::{Cabling, Finding};
use crate::import::alias::shape;
use crate::model::names::natural_order;
use crate::model::names::split_number;
use crate::plan::{Draft, Node};
use crate::words::count;

/// How many doubts of one kind are worth reading.
const MOST: usize = 20;

/// `is_faulty` adds the doubts that would be noise about a wiring that works.
pub(super) fn find(cabling: &Cabling, is_faulty: bool) -> Vec<Finding> {
    let mut doubts = lone_switches(cabling);
    let odd = odd_nodes(cabling, is_faulty);
    doubts.extend(if odd.is_empty() { odd_names(cabling) } else { odd });
    doubts.extend(management_switch(cabling));
    doubts
}

/// A switch with one cable joins nothing, so its name is likely mistyped.
fn lone_switches(cabling: &Cabling) -> Vec<Finding> {
    let switches = || cabling.draft.switches.iter().zip(&cabling.of_switch);
    let lone = switches().filter(|(_, cables)| cables.len() == 1).take(MOST);
    lone.map(|(switch, cables)| {
        let others = switches().filter(|(_, cables)| cables.len() > 1);
        let others = others.sorted_by_key(|(_, cables)| cables.len());
        let guess = guess(&switch.name, others.map(|(other, _)| other.name.as_str()));
        Finding::new(format!("switch {} has only one cable{guess}", switch.name), [cables[0]])
    })
    .collect()
}

/// A mistyped node takes a cable from one node and gives it to another, or to a new one.
fn odd_nodes(cabling: &Cabling, is_faulty: bool) -> Vec<Finding> {
    let nodes =
        || cabling.draft.nodes.iter().zip(&cabling.of_node).filter(|(_, own)| !own.is_empty());
    let counts = nodes().map(|(_, cables)| cables.len()).counts();
    let all: usize = counts.values().sum();
    let Some((&usual, _)) = counts.iter().find(|&(_, &nodes)| 3 * nodes >= 2 * all && is_faulty)
    else {
        return Vec::new();
    };
    let odd = nodes().filter(|(_, cables)| cables.len() != usual);
    let odd = odd.sorted_by_key(|(_, cables)| (cables.len() > 1, cables.len() < usual)).take(MOST);
    odd.map(|(node, cables)| {
        let short = nodes()
            .filter(|(_, own)| own.len() + 1 == usual)
            .filter(|(other, _)| other.name != node.name);
        let guess = match cables.len() {
            1 => guess(&node.name, short.map(|(other, _)| other.name.as_str())),
            _ => String::new(),
        };
        let has = count(cables.len(), "cable");
        let message = format!("node {} has {has} where most have {usual}{guess}", node.name);
        Finding::new(message, cables.iter().copied())
    })
    .collect()
}

/// Nodes with one cable whose names are unlike nearly all others, such as `1O` among numbers.
fn odd_names(cabling: &Cabling) -> Vec<Finding> {
    let nodes = &cabling.draft.nodes;
    let shapes: Vec<String> = nodes.iter().map(|node| shape(&node.name)).collect();
    let counts = shapes.iter().counts();
    let has_series = counts.values().any(|&alike| alike >= 10 && 10 * alike >= 9 * nodes.len());
    let is_odd = |&node: &usize| {
        has_series
            && cabling.of_node[node].len() == 1
            && counts[&shapes[node]] <= MOST.min(nodes.len() / 10)
    };
    let finding = |node: usize| {
        let message =
            format!("node {} has one cable, and a name unlike the others", nodes[node].name);
        Finding::new(message, cabling.of_node[node].iter().copied())
    };
    (0..nodes.len()).filter(is_odd).take(MOST).map(finding).collect()
}

fn guess<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let distances = known.take(1_000).map(|name| (strsim::osa_distance(typed, name), name));
    let nearest =
        distances.filter(|&(edits, _)| edits <= 2 && edits < typed.len()).min_by_key(|near| near.0);
    nearest.map_or(String::new(), |(_, name)| format!("; is it {name}?"))
}

/// A switch that reaches every node covers all pairs, and hides any fault of the FNN beside it.
fn management_switch(cabling: &Cabling) -> Option<Finding> {
    let nodes = cabling.draft.nodes.len();
    let full =
        cabling.of_switch.iter().positions(|cables| cables.len() >= nodes).exactly_one().ok()?;
    let name = &cabling.draft.switches[full].name;
    let message = format!(
        "switch {name} alone joins all nodes; if it is the management network, give `--ignore {name}`"
    );
    (cabling.of_switch.len() > 2).then(|| Finding::new(message, []))
}

/// Adds nodes without NICs until there are `wanted`. If the names form a series, the new ones
/// fill its gaps and then go on from its end, so that patterns count the others rightly.
pub(super) fn add_missing_nodes(draft: &mut Draft, wanted: usize) {
    let lacking = wanted.saturating_sub(draft.nodes.len());
    if lacking == 0 {
        return;
    }
    let names = series_after(&draft.nodes, lacking)
        .unwrap_or_else(|| (1..=lacking).map(|index| format!("~unnamed{index}")).collect());
    let added = names.into_iter().map(|name| Node { name, ..Node::default() });
    let mut nodes: Vec<(usize, Node)> = draft.nodes.drain(..).chain(added).enumerate().collect();
    nodes.sort_by(|a, b| natural_order(&a.1.name, &b.1.name));
    let mut place = vec![0; nodes.len()];
    nodes.iter().enumerate().for_each(|(at, node)| place[node.0] = at);
    draft.cables.iter_mut().for_each(|cable| cable.node = place[cable.node]);
    draft.nodes = nodes.into_iter().map(|node| node.1).collect();
}

fn series_after(nodes: &[Node], lacking: usize) -> Option<Vec<String>> {
    let parts: Vec<(&str, usize)> =
        nodes.iter().map(|node| split_number(&node.name)).collect::<Option<_>>()?;
    let (&(stem, low), &(_, high)) = parts.first().zip(parts.last())?;
    if parts.iter().any(|part| part.0 != stem) || high >= low + nodes.len() + lacking {
        return None;
    }
    // The series starts at 0 or 1 if it can, and never later than its first name.
    let first = if high <= nodes.len() + lacking { low.min(1) } else { low };
    let width = nodes[0].name.len() - stem.len();
    let absent =
        (first..).filter(|number| parts.binary_search_by_key(number, |part| part.1).is_err());
    Some(absent.take(lacking).map(|number| format!("{stem}{number:0width$}")).collect())
}
