//! Small random problems, and costs counted the plain way, for checking the fast paths.

use std::sync::Arc;

use itertools::Itertools;
use rand::RngExt;

use super::budget::Rng;
use super::graph::{Edge, Graph};
use super::instance::Instance;
use crate::model::{Hardware, Wiring};

/// Mixed hardware, sizes and needs, with a wiring that fits.
pub fn random_problem(is_universal: bool, rng: &mut Rng) -> (Instance, Wiring) {
    let (nodes, switches) =
        (rng.random_range(4..80), if rng.random_ratio(1, 4) { 70 } else { rng.random_range(2..9) });
    let largest = rng.random_range(1..4);
    let mut graph = |everyone: u8| {
        let pairs =
            (0..nodes as u32).tuple_combinations().filter(|_| rng.random_ratio(1, 6)).collect_vec();
        let edges = pairs.into_iter().map(|(a, b)| Edge {
            a,
            b,
            links: everyone + rng.random_range(1..3),
            value: rng.random_range(1..4) as f32,
        });
        let mut graph = Graph::sparse(nodes, edges.collect());
        graph.everyone = everyone;
        Arc::new(graph)
    };
    let (required, preferred) =
        (graph(u8::from(is_universal)), graph(if is_universal { 3 } else { 0 }));
    let hardware = Hardware {
        nics: (0..nodes).map(|_| rng.random_range(2..5)).collect(),
        ports: (0..switches).map(|_| rng.random_range(3..=nodes as u32)).collect(),
    };
    let instance = Instance {
        sizes: (0..nodes).map(|_| rng.random_range(1..=largest)).collect(),
        hardware,
        required,
        preferred,
    };
    let rows = (0..nodes).map(|_| (0..4).map(|_| rng.random_range(0..switches as u32)).collect());
    let wiring = Wiring::from_memberships(switches, rows.collect());
    let wiring = instance.fit(&wiring, rng);
    (instance, wiring)
}

/// The value of the pairs of `graph` that `wiring` leaves short.
pub fn missed(instance: &Instance, graph: &Graph, wiring: &Wiring) -> f64 {
    let is_short = |a: u32, b: u32, links: u8| wiring.shared(a, b).count() < usize::from(links);
    let plain = (0..wiring.nodes() as u32)
        .tuple_combinations()
        .filter(|&(a, b)| is_short(a, b, graph.everyone));
    let plain: u32 =
        plain.map(|(a, b)| instance.sizes[a as usize] * instance.sizes[b as usize]).sum();
    let listed = graph.edges.iter().filter(|edge| is_short(edge.a, edge.b, edge.links));
    f64::from(plain) + listed.map(|edge| f64::from(edge.value)).sum::<f64>()
}
