//! Costs, and which options beat which.

use fnn::explore::{Bandwidth, Offer, Survey, Topology};
use itertools::Itertools;

use super::{explore, list, offers, survey};

/// The cost of 8 nodes on `rails` switches, in whole units.
fn bonded(rails: usize, slots: usize, rows: &str) -> Option<u64> {
    let prices = list(&format!("switch,s,8,1,0\ncable,c,,1,0\n{rows}"));
    let found = explore(8, &Survey { slots: Some(slots), ..survey(rails) }, &prices);
    let offer = offers(&found, Topology::Bonded).into_iter().find(|offer| offer.nics == rails)?;
    assert!(offer.basket.slots <= slots);
    Some(offer.cost() / 100)
}

#[test]
fn cards_are_the_cheapest_that_fit_the_slots() {
    let cards = [(1, 10), (2, 25), (4, 38)];
    let rows = cards.map(|(ports, price)| format!("nic,x{ports},{ports},1,{price}")).join("\n");
    for (rails, slots) in (2..=7).cartesian_product(1..=4) {
        let outfits = (1..=slots).flat_map(|size| cards.iter().combinations_with_replacement(size));
        let enough =
            outfits.filter(|outfit| outfit.iter().map(|card| card.0).sum::<usize>() >= rails);
        let cheapest = enough.map(|outfit| 8 * outfit.iter().map(|card| card.1).sum::<u64>()).min();
        assert_eq!(bonded(rails, slots, &rows), cheapest, "{rails} ports in {slots} slots");
    }
}

#[test]
fn on_board_ports_and_owned_cards_cost_nothing() {
    assert_eq!(bonded(2, 0, "onboard,lom,2,1\nnic,n,1,1,10"), Some(0));
    assert_eq!(bonded(3, 0, "onboard,lom,2,1\nnic,n,1,1,10"), None);
    assert_eq!(bonded(3, 1, "onboard,lom,2,1\nnic,n,1,1,10,3"), Some(50));
    assert_eq!(bonded(2, 2, "nic,old,2,1,,5\nnic,new,1,1,10"), Some(60));
    assert_eq!(bonded(2, 2, "nic,old,2,1,,7"), None);
}

#[test]
fn a_link_runs_at_the_slower_end_on_a_cable_that_carries_it() {
    let prices = list(
        "switch,s,8,25,100\nnic,a,1,10,1\nnic,b,1,100,2\nnic,odd,1,1,0,,rj45\ncable,thin,,1,1,,sfp\ncable,mid,,10,2,,sfp\ncable,fat,,40,3,,sfp",
    );
    let found = explore(8, &survey(1), &prices);
    let figures = offers(&found, Topology::Single)
        .into_iter()
        .map(|offer| (offer.bisection.gbps()[0], offer.cost()));
    assert_eq!(figures.collect_vec(), [(80.0, 12_400), (200.0, 14_000)]);
    assert!(found.advice.concat().contains("No link to a node can use odd"));
}

#[test]
fn leftover_switches_of_several_sizes_make_an_fnn_for_nothing() {
    let prices =
        list("switch,a,12,1,,1\nswitch,b,10,1,,2\nswitch,c,8,1,,2\nnic,n,1,1,,48\ncable,c,,1,,48");
    let found = explore(16, &survey(3), &prices);
    let fnns = offers(&found, Topology::Fnn);
    assert!(fnns.iter().any(|fnn| fnn.layout.contains("1 x 12, 2 x 10")), "{fnns:?}");
    let mut lines = found.rows.iter().flat_map(|row| &row.offer.basket.lines);
    assert!(lines.all(|line| line.count <= line.part.owned));
}

#[test]
fn the_rows_are_all_that_nothing_beats() {
    let prices =
        list("switch,s,8,1,30\nswitch,m,12,1,70\nswitch,l,24,1,400\nnic,n,1,1,5\ncable,c,,1,1");
    let figures = |offer: &Offer| {
        [
            -(offer.cost() as i64),
            offer.bisection.found as i64,
            -(offer.hops as i64),
            offer.failures_survived as i64,
        ]
    };
    let all =
        explore(18, &survey(2), &prices).rows.iter().map(|row| figures(&row.offer)).collect_vec();
    let is_best = |one: &[i64; 4]| {
        !all.iter().any(|other| other != one && other.iter().zip(one).all(|(a, b)| a >= b))
    };
    let shown = explore(18, &Survey { keep_all: false, ..survey(2) }, &prices);
    let unbeaten =
        shown.rows.iter().filter(|row| row.beaten_by.is_none()).map(|row| figures(&row.offer));
    assert_eq!(unbeaten.collect_vec(), all.iter().copied().filter(is_best).dedup().collect_vec());
}

#[test]
fn a_range_beats_and_is_beaten_only_with_proof() {
    let prices = list("switch,s,8,1,30\nnic,n,1,1,5\ncable,c,,1,1");
    let offer = explore(8, &survey(1), &prices).rows.remove(0).offer;
    let with = |proved, found| Offer {
        bisection: Bandwidth { proved, found, links: 0 },
        command: None,
        ..offer.clone()
    };
    let range = with(10, 20);
    assert!(!with(15, 15).matches(&range) && !range.matches(&with(15, 15)));
    assert!(with(20, 20).matches(&range) && range.matches(&with(10, 10)));
}

#[test]
fn the_advice_names_the_better_buy() {
    let advice = |rows: &str| {
        let prices = list(&format!("switch,s,12,1,100\n{rows}\ncable,c,,1,1"));
        explore(18, &survey(2), &prices).advice.join("\n")
    };
    assert!(advice("switch,l,24,1,110\nnic,n,1,1,5").contains("An FNN is not the better buy"));
    assert!(advice("nic,n,1,1,1").contains("an FNN is the better buy"));
    assert!(advice("nic,n,1,1,1").contains("no usable switch has 18 ports"));
    let prices = list("switch,s,8,1,1\nnic,n,1,1,50\ncable,c,,1,1");
    assert!(
        explore(18, &survey(3), &prices).advice.concat().contains("leaf-spine is the better buy")
    );
}

#[test]
fn one_nic_serves_a_pattern_only_if_its_islands_fit_the_switches() {
    let prices = list("switch,s,8,1,1\nnic,n,1,1,5\ncable,c,,1,1");
    let with = |pattern: &str| {
        explore(16, &Survey { require: vec![pattern.into()], ..survey(1) }, &prices)
    };
    let proof = "16 nodes need all their NICs for each other, and so must be on one switch of at most 8 ports";
    assert!(with("ring").advice.concat().contains(proof));
    assert!(!offers(&with("transpose"), Topology::Fnn).is_empty());
}
