//! Searches over groups of twins, which makes a far smaller problem with good solutions.

use rand::RngExt;

use super::weigh::weigh;
use crate::model::{Hardware, Wiring};
use crate::search::budget::{Budget, Rng};
use crate::search::genes::Genes;
use crate::search::graph::Grouping;
use crate::search::instance::Instance;
use crate::search::repair::repair;

/// Searches over more groups than this seldom find a good design.
const MOST_GROUPS: usize = 150;

/// Wires groups of one or two sizes on the real switches.
pub fn grouped(instance: &Instance, rng: &mut Rng, budget: &mut Budget) -> Wiring {
    let nodes = instance.nodes();
    let large = nodes.div_ceil(group_count(instance, rng)).max(2).min(nodes);
    let small = if rng.random() { large - 1 } else { large / 2 }.max(1);
    let share_of_large = if rng.random_ratio(1, 3) { 1.0 } else { rng.random() };
    let mut order: Vec<usize> = (0..nodes).collect();
    order.sort_by_key(|&node| instance.hardware.nics[node]);
    let (mut group_of, mut rest) = (vec![0; nodes], &order[..]);
    for group in 0.. {
        let size = if rng.random_bool(share_of_large) { large } else { small };
        let Some(members) =
            rest.split_off(..size.min(rest.len())).filter(|members| !members.is_empty())
        else {
            break;
        };
        members.iter().for_each(|&node| group_of[node] = group);
    }
    let genes = Genes::random(rng);
    instance.search_grouped(
        &Grouping::new(group_of),
        &Wiring::new(nodes, Vec::new()),
        |small, start| repair(small, start, None, &genes, rng, budget).0,
    )
}

/// Solves a small problem with about the same nodes per port, then clones its nodes.
pub fn scaled(instance: &Instance, rng: &mut Rng, budget: &mut Budget) -> Wiring {
    let (nodes, ports) = (instance.nodes(), instance.hardware.most_ports() as usize);
    let small_ports = (group_count(instance, rng) * ports).div_ceil(nodes).clamp(2, ports.max(2));
    let kinds = ((nodes * small_ports + rng.random_range(0..ports)) / ports).max(2);
    let mut nics = instance.hardware.nics.clone();
    nics.sort_unstable();
    let hardware = Hardware {
        nics: (0..kinds).map(|kind| nics[kind * nodes / kinds]).collect(),
        ports: super::ports_descending(instance)
            .iter()
            .map(|&size| ((size as usize * small_ports + ports / 2) / ports) as u32)
            .collect(),
    };
    let small = Instance::universal(hardware, instance.required.everyone);
    let genes = Genes::random(rng);
    let cyclic = rng.random::<bool>().then(|| {
        budget.within(budget.left() / 2, |budget| super::cyclic::cover(&small, rng, budget))
    });
    let start = small.fit(&cyclic.flatten().unwrap_or_else(|| Wiring::new(kinds, Vec::new())), rng);
    let found = budget.within(budget.left() / 8 * 7, |budget| {
        repair(&small, &start, None, &genes, rng, budget).0
    });
    reweighed(instance, &found, &super::ports_descending(instance), rng, budget)
}

/// Drops the kinds of node that are in short pairs, and fills their places with twins of the rest.
pub fn reweighed(
    instance: &Instance,
    wiring: &Wiring,
    ports: &[u32],
    rng: &mut Rng,
    budget: &mut Budget,
) -> Wiring {
    let twins = wiring.twins();
    let (kinds, links) = (&twins.kinds, usize::from(instance.required.everyone));
    let mut rivals = vec![Vec::new(); kinds.nodes()];
    let all = crate::model::Demand::universal(kinds.nodes(), instance.required.everyone);
    for (a, b) in crate::score::uncovered(kinds, &all) {
        rivals[a as usize].push(b);
        rivals[b as usize].push(a);
    }
    budget.spend(5 * (kinds.nodes() * kinds.cables()) as u64);
    let mut order: Vec<usize> =
        (0..kinds.nodes()).filter(|&kind| kinds.memberships()[kind].len() >= links).collect();
    order.sort_by_cached_key(|&kind| rivals[kind].len() * 4 + rng.random_range(0..8));
    let mut barred = vec![false; kinds.nodes()];
    order.retain(|&kind| {
        !barred[kind] && {
            rivals[kind].iter().for_each(|&rival| barred[rival as usize] = true);
            true
        }
    });
    if order.is_empty() {
        return wiring.clone();
    }
    let kept = Wiring::from_memberships(
        ports.len(),
        order.iter().map(|&kind| kinds.memberships()[kind].clone()).collect(),
    );
    let counts = order
        .iter()
        .map(|&kind| (twins.sizes[kind] as usize * instance.nodes() / wiring.nodes()) as u32);
    let work = 2000 * kept.cables() as u64;
    let weighing = budget.within(work, |budget| {
        weigh(&kept, ports, instance.nodes(), counts.collect(), rng, budget)
    });
    kept.cloned(&weighing.counts)
}

/// Good designs have about as many kinds of node as switches, and at most a few times that.
fn group_count(instance: &Instance, rng: &mut Rng) -> usize {
    let ratio = instance.nodes().div_ceil(instance.hardware.most_ports() as usize);
    let fillable = ratio * instance.hardware.most_nics() as usize;
    let switches = instance.switches().min(fillable).min(2 * ratio * (ratio + 1)) as f64;
    ((switches * 0.7 * 4_f64.powf(rng.random())) as usize)
        .min(MOST_GROUPS)
        .min(instance.nodes() * 3 / 4)
        .max(2)
}
