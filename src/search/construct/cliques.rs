//! A start for demands made of large cliques, such as the lines of a grid. Each clique goes whole
//! onto one switch, beside those that it has most to do with.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use crate::model::Wiring;
use crate::search::budget::{Budget, Rng};
use crate::search::graph::Graph;
use crate::search::instance::Instance;

/// Smaller cliques are better left to the layers.
const SMALLEST: usize = 5;
/// Edges in a row that may lie in no clique before the search for them is given up.
const MOST_MISSES: usize = 200;

/// `None` unless most of the required pairs lie in cliques, and the nodes have NICs for those.
pub fn packed(instance: &Instance, rng: &mut Rng, budget: &mut Budget) -> Option<Wiring> {
    let (graph, ports) = (&*instance.required, super::ports_descending(instance));
    let (cliques, is_covered) = find(graph, *ports.first()? as usize, rng, budget);
    let cliques = Wiring::new(graph.nodes(), cliques);
    let has_nics =
        cliques.cables() <= instance.hardware.nics.iter().map(|&nics| nics as usize).sum();
    if !has_nics || 2 * is_covered.iter().filter(|&&covered| covered).count() <= is_covered.len() {
        return None;
    }
    let mut waiting: Vec<u32> = (0..cliques.switches() as u32).collect();
    let size = |clique: u32| cliques.members()[clique as usize].len();
    waiting.sort_by_key(|&clique| size(clique));
    let mut is_placed = vec![false; waiting.len()];
    // Cliques that cross save a port and a NIC, but two that lie side by side may fit better.
    let crossing_worth = rng.random_range(0..3);
    let mut fill = |ports: usize| {
        let (mut members, mut pull) = (Vec::new(), FxHashMap::<u32, u32>::default());
        loop {
            while waiting.pop_if(|&mut clique| is_placed[clique as usize]).is_some() {}
            let room = ports - members.len();
            let fits = |&clique: &u32| !is_placed[clique as usize] && size(clique) <= room;
            let nearest = pull
                .iter()
                .filter(|(clique, _)| fits(clique))
                .max_by_key(|&(&clique, &pull)| (pull, size(clique), Reverse(clique)));
            let largest = || {
                waiting[..waiting.partition_point(|&clique| size(clique) <= room)]
                    .iter()
                    .rev()
                    .copied()
                    .find(fits)
            };
            let Some(clique) = nearest.map(|(&clique, _)| clique).or_else(largest) else {
                return members;
            };
            is_placed[clique as usize] = true;
            for &node in &cliques.members()[clique as usize] {
                let partners =
                    graph.around(node).iter().filter(|other| !is_covered[other.edge as usize]);
                let pulled = partners.map(|other| (other.node, 1)).chain([(node, crossing_worth)]);
                for (other, worth) in pulled.filter(|&(_, worth)| worth > 0) {
                    cliques.memberships()[other as usize]
                        .iter()
                        .for_each(|&near| *pull.entry(near).or_default() += worth);
                }
                members.extend((!members.contains(&node)).then_some(node));
                budget.spend(100 + 2 * graph.around(node).len() as u64);
            }
        }
    };
    Some(Wiring::new(graph.nodes(), ports.iter().map(|&ports| fill(ports as usize)).collect()))
}

/// Grows a clique from each edge that is in none yet. Returns them, and which edges they cover.
fn find(
    graph: &Graph,
    largest: usize,
    rng: &mut Rng,
    budget: &mut Budget,
) -> (Vec<Vec<u32>>, Vec<bool>) {
    let mut order: Vec<usize> = (0..graph.edges.len()).collect();
    order.shuffle(rng);
    let (mut cliques, mut is_covered) = (Vec::new(), vec![false; order.len()]);
    // How many members of the growing clique each node has an open edge to.
    let (mut ties, mut misses) = (vec![0; graph.nodes()], 0);
    for edge in order {
        if misses > MOST_MISSES || !budget.spend(5) {
            break;
        } else if is_covered[edge] {
            continue;
        }
        let (first, mut clique) = (graph.edges[edge].a, Vec::new());
        let mut joining = vec![graph.edges[edge].b, first];
        while let Some(node) = joining.pop() {
            clique.push(node);
            let open = graph.around(node).iter().filter(|other| !is_covered[other.edge as usize]);
            open.for_each(|other| ties[other.node as usize] += 1);
            if joining.is_empty() && clique.len() < largest {
                let mut candidates = graph.around(first).iter().map(|other| other.node);
                joining.extend(candidates.find(|&other| ties[other as usize] == clique.len()));
            }
            budget.spend(8 * graph.around(node).len() as u64);
        }
        let is_large = clique.len() >= SMALLEST;
        for other in clique.iter().flat_map(|&node| graph.around(node)) {
            is_covered[other.edge as usize] |= is_large && clique.contains(&other.node);
            ties[other.node as usize] = 0;
        }
        misses = if is_large { 0 } else { misses + 1 };
        cliques.extend(is_large.then_some(clique));
    }
    (cliques, is_covered)
}
