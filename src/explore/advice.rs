//! Says which option to buy, and why a topology is not among the options.

use itertools::Itertools;

use super::frontier::Row;
use super::offer::{Offer, Topology};
use super::report::money;
use super::{Task, flat};
use crate::import::prices::{Kind, Part};
use crate::words::{count, number};

pub fn of(task: &Task, rows: &[Row]) -> Vec<String> {
    let mut advice = picks(task, rows);
    advice.extend(verdict(rows));
    if !task.families.is_empty() {
        let is_missing =
            |topology: &Topology| rows.iter().all(|row| row.offer.topology != *topology);
        let missing = Topology::ALL.into_iter().filter(is_missing);
        let reasons = missing.map(|topology| (reason(task, topology), topology.name()));
        for (reason, names) in &reasons.chunk_by(|(reason, _)| reason.clone()) {
            advice.push(format!(
                "Not listed: {}, since {reason}.",
                names.map(|pair| pair.1).join(" and ")
            ));
        }
    }
    if rows.iter().any(|row| row.offer.indirect_pairs > 0) {
        advice.push("These FNNs serve the required pairs. Other pairs may have to talk through nodes, while the rivals join all pairs.".into());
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
    let Some(cheapest) = fnns.first() else { return Vec::new() };
    let rival_of = |fnn: &Row, test: &dyn Fn(&Offer) -> bool| {
        let rival = rivals.iter().find(|rival| test(&rival.offer))?;
        Some(format!(
            "row {} ({}) against row {}",
            rival.number,
            rival.offer.topology.name(),
            fnn.number
        ))
    };
    let unbeaten = fnns.iter().filter(|fnn| fnn.beaten_by.is_none()).collect_vec();
    if unbeaten.is_empty() {
        let example =
            rival_of(cheapest, &|rival| rival.matches(&cheapest.offer)).unwrap_or_default();
        return vec![format!(
            "An FNN is not the better buy here: for each one found, a rival costs no more and is as good in every way. See {example}."
        )];
    }
    let (mut wins, mut open, mut losses, mut example) = (Vec::new(), Vec::new(), Vec::new(), None);
    for fnn in unbeaten {
        let mut at_worst = fnn.offer.clone();
        at_worst.bisection.found = at_worst.bisection.proved;
        if let Some(rival) = rival_of(fnn, &|rival| rival.matches_but_for_hops(&fnn.offer)) {
            example.get_or_insert(rival);
            losses.push(fnn.number);
        } else if rivals.iter().any(|rival| rival.offer.matches_but_for_hops(&at_worst)) {
            open.push(fnn.number);
        } else {
            wins.push(fnn.number);
        }
    }
    let sentences = [
        (wins, "an FNN is the better buy. No rival that costs as little has its bisection and survives as many failures.".to_owned()),
        (losses, format!("leaf-spine is the better buy, unless you need the FNN's one hop. It has as much bisection and costs no more; see {}.", example.unwrap_or_default())),
        (open, "too close to call. A rival that costs no more lies within the range of the FNN's bisection.".to_owned()),
    ];
    let sentences = sentences.into_iter().filter(|(numbers, _)| !numbers.is_empty());
    sentences
        .map(|(numbers, text)| {
            format!(
                "Row{} {}: {text}",
                if numbers.len() > 1 { "s" } else { "" },
                numbers.iter().join(", ")
            )
        })
        .collect()
}

fn reason(task: &Task, topology: Topology) -> String {
    let (nodes, links) = (task.nodes(), task.most_links());
    let most_nics = task.families.iter().map(|family| family.most_nics(task.survey.slots)).max();
    let nics = most_nics.unwrap_or(0).min(task.survey.nics);
    let sizes = || task.families.iter().flat_map(|family| family.sizes());
    match topology {
        _ if nics == 0 => "a node has no port that fits a switch".into(),
        Topology::Fnn => match sizes().filter(|&ports| ports < nodes).max() {
            None => "every switch holds all the nodes".into(),
            Some(ports) => flat::refutation(&task.demand, nics, ports).unwrap_or_else(|| {
                "no wiring was found that these parts can build (try more --effort)".into()
            }),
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
    let names = crate::import::place::some_of(
        parts.filter(|part| !is_used(part)).map(|part| &part.name),
        5,
    );
    (!names.is_empty()).then(|| format!("No link to a node can use {names}: it takes a switch, a NIC and a cable with one connector, and the cable must carry the speed of the slower end."))
}
