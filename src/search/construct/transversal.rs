//! Transversal designs, for switches with fewer ports than a line of the plane has points.
//!
//! Nodes sit in a few columns of q points each. The q² sloped lines take one point from every
//! column, and so join all pairs in different columns. The pairs within a column are a smaller
//! problem of the same sort, which is left to local search and the remaining switches.

use rand::seq::IndexedRandom;

use super::field::prime_of;
use super::plane::plane;
use crate::model::Wiring;
use crate::search::budget::Rng;
use crate::search::instance::Instance;

pub fn design(instance: &Instance, rng: &mut Rng) -> Option<Wiring> {
    let (nodes, ports) = (instance.nodes(), instance.hardware.most_ports() as usize);
    let fits = |q: &usize| {
        prime_of(*q).is_some() && q * q < instance.switches() && (q + 1) * ports >= nodes
    };
    let orders: Vec<usize> =
        (2..instance.hardware.most_nics() as usize).filter(fits).take(3).collect();
    let &q = orders.choose(rng)?;
    let plane = plane(q);
    // Each round of q nodes takes one port on every sloped line, and adds one to each of a column's points.
    let rounds = nodes.div_ceil(q).min(ports);
    let columns = rounds.min(q + 1).div_ceil(*[1, 1, 2].choose(rng)?);
    let row = |node: usize| {
        let column = node / q % columns;
        let sloped = plane.memberships()[column * q + node % q]
            .iter()
            .copied()
            .filter(|&line| (line as usize) < q * q);
        if node < rounds * q {
            sloped.chain([(q * q + column) as u32]).collect()
        } else {
            Vec::new()
        }
    };
    Some(Wiring::from_memberships(plane.switches(), (0..nodes).map(row).collect()))
}
