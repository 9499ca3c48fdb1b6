//! The mean bisection: the nodes of a switch that fall in one half are hypergeometric.

use itertools::Itertools;

use crate::model::Wiring;

pub fn links(wiring: &Wiring) -> f64 {
    let sizes = wiring.members().iter().map(Vec::len).sorted_unstable().dedup_with_count();
    sizes.map(|(switches, size)| switches as f64 * on_switch(size, wiring.nodes())).sum()
}

fn on_switch(size: usize, nodes: usize) -> f64 {
    let (half, rest) = (nodes / 2, nodes - nodes / 2);
    let (least, most) = (size.saturating_sub(rest), size.min(half));
    // Logarithms of the odds relative to `least`, which would overflow as plain numbers.
    let mut odds = vec![0.0];
    for inside in least..most {
        let ratio = ((half - inside) * (size - inside)) as f64
            / ((inside + 1) * (rest + inside + 1 - size)) as f64;
        odds.push(odds[odds.len() - 1] + ratio.ln());
    }
    let peak = odds.iter().copied().fold(0.0, f64::max);
    let (mut total, mut links) = (0.0, 0.0);
    for (inside, odds) in (least..).zip(odds) {
        total += (odds - peak).exp();
        links += (odds - peak).exp() * inside.min(size - inside) as f64;
    }
    links / total
}
