//! Says which option to buy, and why a topology is not among the options.

use itertools::Itertools;

use super::Task;
use super::frontier::Row;
use super::offer::Topology;
use super::report::money;
use super::series::refutation;
use crate::import::place::some_of;
use crate::import::prices::{Kind, Part};
use crate::words::{count, number};

const NO_FNN: &str = "An FNN is not the better buy here: for each one found, a rival costs no more \
    and is as good in every way.";
const WINS: &str = "an FNN is the better buy. No rival that costs as little has its bisection and \
    survives as many failures.";
const LOSES: &str = "leaf-spine is the better buy, unless you need the FNN's one hop. It has as \
    much bisection and costs no more.";
const OPEN: &str = "undecided. An option that costs no more has a bisection within the \
    FNN's range.";
const SPARSE: &str = "These FNNs serve the required pairs. Other pairs talk through nodes, if at \
    all, while the rivals join all pairs.";
const LINK_RULE: &str = "A link takes a switch, a NIC and a cable with one connector, and the \
    cable must carry the speed of the slower end.";

/// `buildable` has the topologies that were found, whatever their cost and bisection.
pub fn of(task: &Task, rows: &[Row], buildable: &[Topology]) -> Vec<String> {
    let mut advice = picks(task, rows);
    advice.extend(verdict(rows));
    if rows.iter().any(|row| row.offer.indirect_pairs > 0) {
        advice.push(SPARSE.into());
    }
    let is_missing = |topology: &Topology| rows.iter().all(|row| row.offer.topology != *topology);
    let reasons = Topology::ALL.into_iter().filter(is_missing).map(|topology| {
        let reason = match buildable.contains(&topology) {
            true => "none meets --budget and --min-gbps".into(),
            false => reason(task, topology),
        };
        (reason, topology.name())
    });
    for (reason, names) in &reasons.chunk_by(|(reason, _)| reason.clone()) {
        advice.push(format!("Left out ({}): {reason}.", names.map(|pair| pair.1).join(", ")));
    }
    advice.extend(misfits(task));
    advice
}

fn picks(task: &Task, rows: &[Row]) -> Vec<String> {
    let named = |row: &Row| {
        let cost = money(row.offer.cost(), &task.prices.currency);
        format!("row {} ({}), at {cost}", row.number, row.offer.topology.name())
    };
    let per_gbps = |row: &Row| row.offer.cost() as f64 / row.offer.bisection.gbps()[0];
    let proved = rows.iter().filter(|row| row.offer.bisection.proved > 0);
    let value = proved.min_by(|a, b| per_gbps(a).total_cmp(&per_gbps(b)));
    let sturdy = rows.iter().find(|row| row.offer.failures_survived > 0);
    let picks = [
        ("Cheapest", rows.first()),
        ("Most proved bisection for the money", value),
        ("Cheapest that survives a switch failure", sturdy),
    ];
    picks
        .into_iter()
        .filter_map(|(title, row)| Some(format!("{title}: {}.", named(row?))))
        .collect()
}

/// How the FNNs stand against the rivals.
fn verdict(rows: &[Row]) -> Vec<String> {
    let (fnns, rivals): (Vec<&Row>, Vec<&Row>) =
        rows.iter().partition(|row| row.offer.topology == Topology::Fnn);
    let see = |rival: &Row, fnn: &Row| {
        format!(
            "Compare row {} ({}) with row {}.",
            rival.number,
            rival.offer.topology.name(),
            fnn.number
        )
    };
    let rival_of =
        |fnn: &Row| rivals.iter().find(|rival| rival.offer.matches_but_for_hops(&fnn.offer));
    let is_in_doubt = |fnn: &Row| {
        let mut others = rows.iter().filter(|other| other.number != fnn.number);
        !fnn.offer.bisection.is_exact()
            && others.any(|other| other.offer.may_match_but_for_hops(&fnn.offer))
    };
    let unbeaten = fnns.iter().filter(|fnn| fnn.beaten_by.is_none());
    if let (None, Some(fnn)) = (unbeaten.clone().next(), fnns.first()) {
        let better = rows.iter().find(|row| Some(row.number) == fnn.beaten_by);
        return Vec::from_iter(better.map(|better| format!("{NO_FNN} {}", see(better, fnn))));
    }
    let standings = unbeaten.into_group_map_by(|fnn| match rival_of(fnn) {
        Some(_) => LOSES,
        None if is_in_doubt(fnn) => OPEN,
        None => WINS,
    });
    let sentence = |text: &str| {
        let rows = standings.get(text)?;
        let title = if rows.len() > 1 { "Rows" } else { "Row" };
        let example =
            rival_of(rows[0]).map_or(String::new(), |rival| format!(" {}", see(rival, rows[0])));
        Some(format!("{title} {}: {text}{example}", rows.iter().map(|row| row.number).join(", ")))
    };
    [WINS, LOSES, OPEN].into_iter().filter_map(sentence).collect()
}

/// Why no network of a topology was found.
fn reason(task: &Task, topology: Topology) -> String {
    let (nodes, links, nics) = (task.nodes(), task.most_links(), task.most_nics(task.families));
    let sizes = || task.families.iter().flat_map(|family| family.sizes());
    match topology {
        _ if nics == 0 => "no port of a node can be linked to a switch".into(),
        Topology::Fnn => match sizes().filter(|&ports| ports < nodes).max() {
            None => "every switch holds all the nodes".into(),
            Some(ports) => match refutation(&task.demand, nics, ports) {
                Some(proof) => format!("{proof}; see --nics and --slots"),
                None => "no wiring was found that these parts can build; try more --effort".into(),
            },
        },
        Topology::Single | Topology::Bonded if sizes().all(|ports| ports < nodes) => {
            format!("no usable switch has {} ports", number(nodes))
        }
        Topology::Single if links > 1 => {
            format!("some pairs must share {}", count(links, "switch"))
        }
        _ if nics < links || (topology == Topology::Bonded && nics < 2) => {
            format!("a node can have only {}", count(nics, "port"))
        }
        _ => "the parts on the list are too small or too few".into(),
    }
}

/// Names the switches and NICs that can be part of no network.
fn misfits(task: &Task) -> Option<String> {
    let is_used = |part: &Part| {
        let mut used =
            task.families.iter().flat_map(|family| family.switches.iter().chain(&family.cards));
        used.any(|used| *used == part)
    };
    let parts = task.prices.of_kind(Kind::Switch).chain(task.prices.of_kind(Kind::Nic));
    let names = some_of(parts.filter(|part| !is_used(part)).map(|part| &part.name), 5);
    (!names.is_empty()).then(|| format!("No link to a node can use {names}. {LINK_RULE}"))
}
