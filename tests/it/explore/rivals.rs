//! The formulas for the rivals, against maximum flow over every split.

use fnn::explore::{LeafSpine, Offer, Survey, Topology};
use itertools::{Itertools, iproduct};
use petgraph::algo::{ford_fulkerson, has_path_connecting};
use petgraph::graph::{DiGraph, NodeIndex};

use super::{explore, list, offers, survey};

/// Cables and their speeds. The nodes come first, and the switches after them.
type Cables = Vec<(usize, usize, u64)>;

fn rail(network: &LeafSpine, first: usize) -> Cables {
    let down =
        (0..network.nodes).map(|node| (node, first + network.leaf_of(node), network.node_speed));
    let up = iproduct!(0..network.leaves, 0..network.spines, 0..network.bundle);
    let up = up.map(|(leaf, spine, _)| {
        (first + leaf, first + network.leaves + spine, network.uplink_speed)
    });
    down.chain(up).collect()
}

fn cables(offer: &Offer, nodes: usize) -> Cables {
    let each = offer.switches / offer.nics;
    let rails = (0..offer.nics).flat_map(|index| match &offer.leaf_spine {
        Some(network) => rail(network, nodes + index * each),
        None => (0..nodes).map(|node| (node, nodes + index * each, offer.speed)).collect(),
    });
    rails.collect()
}

/// The senders are merged into point 0 and the receivers into point 1, so no node forwards.
fn graph(cables: &Cables, point: impl Fn(usize) -> Option<usize>) -> DiGraph<(), u64> {
    let ends = cables
        .iter()
        .filter_map(|&(a, b, speed)| Some((point(a)? as u32, point(b)? as u32, speed)));
    let both_ways = ends.flat_map(|(a, b, speed)| [(a, b, speed), (b, a, speed)]);
    DiGraph::from_edges(both_ways.chain([(1, 1, 0)]))
}

fn worst_flow(cables: &Cables, nodes: usize) -> u64 {
    let flows = (0..nodes).combinations(nodes / 2).map(|half| {
        let point = |at: usize| Some(if at < nodes { usize::from(half.contains(&at)) } else { at });
        ford_fulkerson(&graph(cables, point), NodeIndex::new(0), NodeIndex::new(1)).0
    });
    flows.min().unwrap()
}

fn survives(cables: &Cables, nodes: usize, dead: &[usize]) -> bool {
    (0..nodes).tuple_combinations().all(|(a, b)| {
        let point = |at: usize| match at < nodes {
            true => [a, b].iter().position(|&end| end == at),
            false => (!dead.contains(&at)).then_some(at),
        };
        has_path_connecting(&graph(cables, point), NodeIndex::new(0), NodeIndex::new(1), None)
    })
}

#[test]
fn the_leaf_spine_bisection_is_the_least_flow_across_any_split() {
    for (nodes, leaves, spines, bundle, (node_speed, uplink_speed)) in
        iproduct!(5..=9, 2..=5, 1..=2, 1..=2, [(10, 10), (10, 4), (10, 25), (25, 4)])
    {
        let network = LeafSpine { nodes, leaves, spines, bundle, node_speed, uplink_speed };
        assert_eq!(
            network.bisection().found,
            worst_flow(&rail(&network, nodes), nodes),
            "{network:?}"
        );
    }
}

#[test]
fn every_rival_can_be_built_and_has_the_figures_it_claims() {
    let prices = list(
        "switch,s,4,1,10\nswitch,m,6,1,25\nswitch,l,18,1,300\nswitch,fast,4,2,40\nnic,n,1,1,5\ncable,c,,2,1",
    );
    for nodes in [7, 9] {
        let found = explore(nodes, &survey(2), &prices);
        assert!(Topology::ALL.iter().all(|&topology| !offers(&found, topology).is_empty()));
        for offer in
            found.rows.iter().map(|row| &row.offer).filter(|offer| offer.topology != Topology::Fnn)
        {
            let cables = cables(offer, nodes);
            assert_eq!(
                (cables.len(), worst_flow(&cables, nodes)),
                (offer.cables, offer.bisection.found)
            );
            let holds = |failures| {
                (nodes..nodes + offer.switches)
                    .combinations(failures)
                    .all(|dead| survives(&cables, nodes, &dead))
            };
            assert!(
                holds(offer.failures_survived) && !holds(offer.failures_survived + 1),
                "{offer:?}"
            );

            let loads =
                cables.iter().flat_map(|&(a, b, _)| [a, b]).filter(|&at| at >= nodes).counts();
            let switches =
                offer.basket.lines.iter().filter(|line| line.part.kind.name() == "switch");
            let ports = switches.flat_map(|line| vec![line.part.ports.count; line.count]);
            assert!(
                loads
                    .into_values()
                    .sorted()
                    .zip_eq(ports.sorted())
                    .all(|(load, ports)| load <= ports)
            );
            if let (Topology::LeafSpine { ratio }, Some(rail)) = (offer.topology, offer.leaf_spine)
            {
                let down = nodes.div_ceil(rail.leaves) as u64 * rail.node_speed;
                assert!(
                    down <= ratio * rail.uplinks() as u64 * rail.uplink_speed && offer.hops == 3
                );
            }
        }
    }
}

#[test]
fn leaves_use_their_own_faster_uplinks() {
    let prices = list(
        "switch,leaf,48,25,4000,,sfp,8,100\nswitch,spine,32,100,7000,,qsfp\nnic,n,1,25,100,,sfp\ncable,a,,25,20,,sfp\ncable,b,,100,50,,qsfp",
    );
    let found = explore(128, &survey(1), &prices);
    let best = offers(&found, Topology::LeafSpine { ratio: 1 })[0];
    assert_eq!(best.cost(), 100 * (4 * 4000 + 7000 + 128 * 120 + 32 * 50));
    assert_eq!(best.bisection.gbps(), [3200.0; 2]);
}

#[test]
fn a_demand_for_two_shared_switches_binds_the_rivals_too() {
    let prices = list("switch,s,6,1,10\nswitch,l,24,1,100\nnic,n,1,1,5\ncable,c,,1,1");
    let found = explore(8, &Survey { require: vec!["ring@2".into()], ..survey(3) }, &prices);
    assert!(found.rows.len() > 3 && found.rows.iter().all(|row| row.offer.failures_survived > 0));
}
