//! No proof may rule out a wiring that exists.

use fnn::model::{Demand, Hardware, Pair, Wiring};
use fnn::search::bounds::refute;
use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::search::quick_design;

/// The most nodes that can be added, each with a set of switches from `rows` as a bit mask.
fn most_nodes(rows: &[u32], room: &mut [u32], links: u32) -> usize {
    let mut most = 0;
    for (index, &row) in rows.iter().enumerate() {
        let own = (0..room.len()).filter(|switch| row >> switch & 1 == 1).collect_vec();
        if own.iter().all(|&switch| room[switch] > 0) {
            let rest =
                rows[index..].iter().copied().filter(|other| (row & other).count_ones() >= links);
            own.iter().for_each(|&switch| room[switch] -= 1);
            most = most.max(1 + most_nodes(&rest.collect_vec(), room, links));
            own.iter().for_each(|&switch| room[switch] += 1);
        }
    }
    most
}

#[test]
fn bounds_and_search_agree_with_exhaustive_search() {
    let (mut cases, mut tight) = (0, 0);
    for (nics, ports, switches, links) in itertools::iproduct!(1..=4, 2..=4, 1..=7_usize, 1..=2) {
        if links > nics.min(switches as u32) || (switches > 5 && nics == 4 && ports > 2) {
            continue;
        }
        let rows = (1..1_u32 << switches).filter(|row| (links..=nics).contains(&row.count_ones()));
        let most = most_nodes(&rows.collect_vec(), &mut vec![ports; switches], links);
        let proof = |nodes| {
            refute(
                &Hardware::uniform(nodes, nics, switches, ports),
                &Demand::universal(nodes, links as u8),
            )
        };
        assert_eq!(
            proof(most),
            None,
            "{most} nodes fit {nics} NICs on {switches} x {ports}, @{links}"
        );
        (cases, tight) = (cases + 1, tight + usize::from(proof(most + 1).is_some()));

        let request = format!(
            "nics = {nics}\nports = {ports}\nswitches = {switches}\nrequire = 'all@{links}'"
        );
        assert_eq!(quick_design(&request).scores.nodes, most, "{request}");
    }
    assert!(tight * 10 >= cases * 9, "only {tight} of {cases} bounds are tight");
}

#[test]
fn no_wiring_is_refuted_on_its_own_hardware_and_pairs() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for _ in 0..3000 {
        let (nodes, density) = (rng.random_range(2..14), rng.random_range(0.2..0.9));
        let members = (0..rng.random_range(1..10))
            .map(|_| (0..nodes).filter(|_| rng.random_bool(density)).collect());
        let wiring = Wiring::new(nodes as usize, members.collect());
        let sizes = |lists: &[Vec<u32>]| lists.iter().map(|list| list.len() as u32).collect();
        let hardware =
            Hardware { nics: sizes(wiring.memberships()), ports: sizes(wiring.members()) };
        let pairs = (0..nodes).tuple_combinations();
        let pairs = pairs.map(|(a, b)| Pair {
            a,
            b,
            links: wiring.shared(a, b).count() as u8,
            traffic: 0.0,
        });
        let demand = Demand::new(nodes as usize, 0, pairs.filter(|pair| pair.links > 0).collect());
        assert_eq!(refute(&hardware, &demand), None, "{wiring:?}");
    }
}

#[test]
fn no_plane_of_order_six_or_ten_is_assumed_but_twelve_is_left_open() {
    let is_refuted = |order: u32| {
        let points = (order * order + order + 1) as usize;
        refute(
            &Hardware::uniform(points, order + 1, points, order + 1),
            &Demand::universal(points, 1),
        )
        .is_some()
    };
    assert_eq!((2..=14).filter(|&order| is_refuted(order)).collect_vec(), [6, 10, 14]);
}
