//! The routing against slow, obvious twins, on random wirings.

use fnn::model::Wiring;
use fnn::network::routing::{Hops, Path, Paths, Reach, Spread};
use fnn::score::LinkCounts;
use itertools::Itertools;

/// A linear congruential generator: the wirings need only repeat.
fn below(state: &mut u64, limit: usize) -> usize {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    (*state >> 33) as usize % limit
}

fn random_wiring(seed: u64, nodes: usize, switches: usize, nics: usize) -> Wiring {
    let mut state = seed;
    let cables = (0..nodes * nics).map(|nic| (nic / nics, below(&mut state, switches)));
    Wiring::from_cables(nodes, switches, cables)
}

/// From all pairs in one hop to islands, with a node and a switch that have no cable.
fn wirings() -> impl Iterator<Item = Wiring> {
    (0..40).map(|seed| {
        let (nodes, switches) = (2 + 2 * seed, 1 + seed * seed % 47);
        let wiring = random_wiring(seed as u64, nodes, switches, 1 + seed % 3);
        let members = wiring.members().iter().cloned().chain([Vec::new()]).collect();
        Wiring::new(nodes + seed % 2, members)
    })
}

fn links(wiring: &Wiring) -> Vec<u64> {
    LinkCounts::of(&wiring.twins()).histogram
}

/// Each node's paths, worked out by that node alone.
fn tables(wiring: &Wiring) -> Vec<Vec<Option<Path>>> {
    let paths = Paths::new(wiring, &Reach::of(wiring, &links(wiring)));
    (0..wiring.nodes() as u32).map(|node| paths.starting_at(node)).collect()
}

/// The nodes that a packet visits, with each choosing the next.
fn walk(tables: &[Vec<Option<Path>>], from: usize, to: usize) -> Vec<usize> {
    let step = |&at: &usize| tables[at][to].filter(|_| at != to).map(|path| path.next as usize);
    std::iter::successors(Some(from), step).take(tables.len() + 1).collect()
}

/// Floyd and Warshall's distances.
fn distances(wiring: &Wiring) -> Vec<Vec<Option<usize>>> {
    let nodes = wiring.nodes();
    let direct =
        |a, b| (a == b).then_some(0).or(wiring.shared(a as u32, b as u32).next().map(|_| 1));
    let mut far = (0..nodes).map(|a| (0..nodes).map(|b| direct(a, b)).collect_vec()).collect_vec();
    for (via, a, b) in itertools::iproduct!(0..nodes, 0..nodes, 0..nodes) {
        let through = far[a][via].zip(far[via][b]).map(|(there, on)| there + on);
        far[a][b] = far[a][b].into_iter().chain(through).min();
    }
    far
}

/// How many paths pass through each node.
fn loads(tables: &[Vec<Option<Path>>]) -> Vec<usize> {
    let mut loads = vec![0; tables.len()];
    for (a, b) in (0..tables.len()).tuple_combinations() {
        let visited = walk(tables, a, b);
        visited.iter().filter(|&&node| node != a && node != b).for_each(|&node| loads[node] += 1);
    }
    loads
}

#[test]
fn packets_take_a_shortest_path_and_return_by_the_same_one() {
    for wiring in wirings() {
        let (tables, far) = (tables(&wiring), distances(&wiring));
        for (a, b) in (0..wiring.nodes()).tuple_combinations() {
            assert_eq!(tables[a][b].map(|path| path.hops as usize), far[a][b]);
            let Some(hops) = far[a][b] else { continue };
            let there = walk(&tables, a, b);
            assert_eq!((there.len(), there[hops]), (hops + 1, b));
            assert_eq!(tables[a][b].unwrap().previous as usize, there[hops - 1]);
            assert!(there.windows(2).all(|hop| far[hop[0]][hop[1]] == Some(1)));
            assert!(there.into_iter().rev().eq(walk(&tables, b, a)));
        }
    }
}

#[test]
fn a_node_forwards_only_if_a_path_passes_through_it() {
    for wiring in wirings() {
        let paths = Paths::new(&wiring, &Reach::of(&wiring, &links(&wiring)));
        let needed = loads(&tables(&wiring)).into_iter().map(|load| load > 0).collect_vec();
        assert_eq!(
            (0..wiring.nodes() as u32).map(|node| paths.forwards(node)).collect_vec(),
            needed
        );
        let reported = Hops::of(&wiring, &links(&wiring)).forwarding_nodes;
        assert_eq!(reported, Some(needed.iter().filter(|&&needed| needed).count()));
    }
}

#[test]
fn hop_counts_match_a_recount() {
    for wiring in wirings() {
        let (hops, far) = (Hops::of(&wiring, &links(&wiring)), distances(&wiring));
        let mut counts = (0..wiring.nodes()).tuple_combinations().map(|(a, b)| far[a][b]).counts();
        assert_eq!(hops.reach.unreachable_pairs as usize, counts.remove(&None).unwrap_or(0));
        assert_eq!(
            hops.reach.direct_pairs + hops.reach.forwarded_pairs,
            counts.values().sum::<usize>() as u64
        );
        let reported = hops.pairs_by_hops.unwrap().into_iter().enumerate().filter(|row| row.1 > 0);
        assert_eq!(counts, reported.map(|(hops, pairs)| (Some(hops), pairs as usize)).collect());
    }
}

#[test]
fn a_chain_too_long_to_count_keeps_its_exact_totals() {
    let wiring = Wiring::new(20_000, (1..20_000).map(|node| vec![node - 1, node]).collect());
    let hops = Hops::of(&wiring, &[199_970_001, 19_999]);
    assert_eq!(hops.summary(), "1: 19,999, 2 or more: 199,970,001");
}

#[test]
fn no_node_of_a_grid_forwards_much_more_than_its_share() {
    // Every node of a grid is like every other, so even loads are possible.
    let line = |start: u32, step: u32| (0..6).map(|index| start + index * step).collect_vec();
    let lines = itertools::iproduct!(0..6, 0..6)
        .flat_map(|(a, b)| [line(36 * a + 6 * b, 1), line(36 * a + b, 6), line(6 * a + b, 36)]);
    let loads = loads(&tables(&Wiring::new(216, lines.collect())));
    let (most, mean) = (loads.iter().max().unwrap(), loads.iter().sum::<usize>() / 216);
    assert!(most * 10 <= mean * 11, "{most} against a mean of {mean}");
}

#[test]
fn single_routes_load_parallel_switches_evenly() {
    let wiring = Wiring::new(25, vec![(0..25).collect(); 3]);
    let spread = Spread::new(&wiring);
    for node in 0..25 {
        let peers = (0..25).filter(|&peer| peer != node);
        assert!(peers.clone().all(|peer| spread.switch(node, peer) == spread.switch(peer, node)));
        let loads = peers.map(|peer| spread.switch(node, peer)).counts();
        assert!(loads.values().all(|load| (7..=9).contains(load)), "{loads:?}");
    }
}
