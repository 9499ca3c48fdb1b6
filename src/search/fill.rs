//! Puts spare NICs and ports to use, which can only raise every score.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::budget::Rng;
use super::instance::Instance;
use super::seating::Seating;
use crate::model::Wiring;

/// Cables free NICs to switches drawn at random, since far-flung links do most for the bisection.
/// With `spread`, empty switches are brought in once those in use are full.
pub fn fill(instance: &Instance, wiring: &Wiring, spread: bool, rng: &mut Rng) -> Wiring {
    let mut seating = Seating::new(instance, wiring);
    let (mut open, mut empty): (Vec<u32>, Vec<u32>) =
        (0..instance.switches() as u32).partition(|&switch| !seating.members(switch).is_empty());
    empty.reverse();
    let mut waiting: Vec<u32> = (0..instance.nodes() as u32).collect();
    waiting.shuffle(rng);
    waiting.sort_by_key(|&node| seating.own(node).len());
    // One cable for each node in a round, so that scarce ports are shared out evenly.
    while !waiting.is_empty() {
        waiting.retain(|&node| {
            let may_open = spread || seating.own(node).is_empty();
            let switch = seating.has_free_nic(node).then(|| {
                draw(&seating, &mut open, node, rng).or_else(|| {
                    let switch = empty.pop_if(|&mut switch| {
                        may_open && seating.room(switch) >= seating.size(node)
                    })?;
                    open.push(switch);
                    Some(switch)
                })
            });
            switch.flatten().map(|switch| seating.plug(node, switch)).is_some()
        });
    }
    seating.remember();
    seating.remembered()
}

/// A switch of `open` that `node` can join. Full ones are dropped from the list on the way.
fn draw(seating: &Seating, open: &mut Vec<u32>, node: u32, rng: &mut Rng) -> Option<u32> {
    let mut untried = open.len();
    while untried > 0 {
        open.swap(rng.random_range(0..untried), untried - 1);
        untried -= 1;
        let switch = open[untried];
        if seating.room(switch) == 0 {
            open.swap_remove(untried);
        } else if seating.room(switch) >= seating.size(node) && !seating.is_on(node, switch) {
            return Some(switch);
        }
    }
    None
}

/// Unplugs each cable that is alone on its switch, unless it is in `home` or is its node's last.
pub fn without_lone_cables(wiring: &Wiring, home: Option<&Wiring>) -> Wiring {
    let mut rows = wiring.memberships().to_vec();
    for (switch, members) in (0..).zip(wiring.members()) {
        if let [node] = members[..]
            && rows[node as usize].len() > 1
            && !home.is_some_and(|home| home.has(node, switch))
        {
            rows[node as usize].retain(|&own| own != switch);
        }
    }
    Wiring::from_memberships(wiring.switches(), rows)
}
