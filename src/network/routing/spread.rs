//! One switch for each pair that shares several, for routes that cannot use them all.
//!
//! Each pair in turn takes the switch on which its two cables carry the fewest other pairs, and a
//! few passes let early pairs choose again. Where there are too many pairs to list, a pair's
//! numbers pick the switch.

use rustc_hash::FxHashMap;

use super::{meetings, scramble};
use crate::model::Wiring;

const MOST_MEETINGS: usize = 4_000_000;
const PASSES: usize = 4;

pub struct Spread<'a> {
    wiring: &'a Wiring,
    chosen: FxHashMap<(u32, u32), u32>,
}

impl<'a> Spread<'a> {
    pub fn new(wiring: &'a Wiring) -> Self {
        let listed = meetings(wiring) <= MOST_MEETINGS;
        Self { wiring, chosen: if listed { choose(wiring) } else { FxHashMap::default() } }
    }

    /// The switch that two nodes use, which is the same from either end.
    ///
    /// # Panics
    /// If they share none.
    pub fn switch(&self, a: u32, b: u32) -> u32 {
        let (a, b) = (a.min(b), a.max(b));
        self.chosen.get(&(a, b)).copied().unwrap_or_else(|| {
            let shared = self.wiring.shared(a, b).count() as u64;
            let pick = scramble(u64::from(b) << 32 | u64::from(a)) % shared;
            self.wiring.shared(a, b).nth(pick as usize).expect("the pick is below the count")
        })
    }
}

fn choose(wiring: &Wiring) -> FxHashMap<(u32, u32), u32> {
    let mut loads = CableLoads::new(wiring);
    let mut open: Vec<((u32, u32), Option<u32>)> = Vec::new();
    for (switch, members) in (0..).zip(wiring.members()) {
        for (index, &a) in members.iter().enumerate() {
            for &b in &members[index + 1..] {
                let mut shared = wiring.shared(a, b);
                match (shared.next() == Some(switch), shared.next()) {
                    (true, None) => loads.add((a, b), switch, 1),
                    (true, Some(_)) => open.push(((a, b), None)),
                    (false, _) => {}
                }
            }
        }
    }
    for _ in 0..PASSES {
        for (pair, choice) in &mut open {
            choice.inspect(|&switch| loads.add(*pair, switch, -1));
            *choice = wiring.shared(pair.0, pair.1).min_by_key(|&switch| loads.of(*pair, switch));
            choice.inspect(|&switch| loads.add(*pair, switch, 1));
        }
    }
    open.into_iter().filter_map(|(pair, choice)| Some((pair, choice?))).collect()
}

/// The pairs that each cable carries, by node and switch.
struct CableLoads(FxHashMap<(u32, u32), i32>);

impl CableLoads {
    fn new(wiring: &Wiring) -> Self {
        let cables = (0..).zip(wiring.memberships());
        Self(cables.flat_map(|(node, own)| own.iter().map(move |&s| ((node, s), 0))).collect())
    }

    fn of(&self, (a, b): (u32, u32), switch: u32) -> i32 {
        self.0[&(a, switch)] + self.0[&(b, switch)]
    }

    fn add(&mut self, (a, b): (u32, u32), switch: u32, pairs: i32) {
        for node in [a, b] {
            *self.0.entry((node, switch)).or_default() += pairs;
        }
    }
}
