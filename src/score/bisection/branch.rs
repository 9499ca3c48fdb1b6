//! Proves the worst bisection by Russian doll search over the sides of the switches.
//!
//! The last switch alone is solved first, then the last two, and so on. The cost of the switches
//! decided so far, plus the solved cost of the rest, bounds every choice below a branch. If the
//! work runs out, the largest set solved still gives a lower bound.

use super::{Effort, Tally};
use crate::model::Twins;

/// Up to this many switches, the search ends whatever the effort says.
const ALWAYS_EXACT: usize = 24;
/// Past this many switches, the sets that can be solved are too small a part to bound anything.
const HOPELESS: usize = 64;

/// Returns the sides of the worst split known, and a proved lower bound of at least `floor`.
pub fn prove(twins: &Twins, found: Vec<i8>, floor: u64, mut effort: Effort) -> (Vec<i8>, u64) {
    let members = twins.kinds.members();
    let mut order: Vec<usize> =
        (0..members.len()).filter(|&switch| !members[switch].is_empty()).collect();
    if order.len() > HOPELESS || Tally::with_sides(twins, &found).links() == floor {
        return (found, floor);
    }
    if order.len() <= ALWAYS_EXACT {
        effort.work = u64::MAX;
    }
    order.sort_by_key(|&switch| std::cmp::Reverse(members[switch].len()));
    let mut search = Dolls {
        twins,
        tally: Tally::new(twins),
        solved: vec![0; order.len() + 1],
        best: (0, vec![0; members.len()]),
        order,
        effort,
        work: 0,
        visits: 0,
    };
    for first in (0..search.order.len()).rev() {
        search.start_from(first, &found);
        // Swapping the halves mirrors every choice, so the first switch needs one side only.
        search.tally.set(search.order[first], 1);
        if search.branch(first + 1).is_none() {
            let sides = if first == 0 { search.best.1 } else { found };
            return (sides, floor.max(search.solved[first + 1]));
        }
        search.tally.set(search.order[first], 0);
        search.solved[first] = search.best.0;
    }
    (search.best.1, search.best.0)
}

struct Dolls<'a> {
    twins: &'a Twins,
    tally: Tally<'a>,
    order: Vec<usize>,
    /// The worst bisection of the switches from each place in `order` on.
    solved: Vec<u64>,
    best: (u64, Vec<i8>),
    effort: Effort,
    work: u64,
    visits: u64,
}

impl Dolls<'_> {
    /// Sets the split to beat: the last answer with one more switch, or part of the one found.
    fn start_from(&mut self, first: usize, found: &[i8]) {
        let mut starts = [self.best.1.clone(), self.best.1.clone(), vec![0; found.len()]];
        starts[0][self.order[first]] = 1;
        starts[1][self.order[first]] = -1;
        self.order[first..].iter().for_each(|&switch| starts[2][switch] = found[switch]);
        let priced = starts.map(|sides| (Tally::with_sides(self.twins, &sides).links(), sides));
        self.best = priced.into_iter().min().unwrap_or_default();
    }

    /// Returns `None` if the effort ran out.
    fn branch(&mut self, depth: usize) -> Option<()> {
        let links = self.tally.links();
        if links + self.solved[depth] >= self.best.0 {
            return Some(());
        }
        let Some(&switch) = self.order.get(depth) else {
            self.best = (links, self.tally.sides().to_vec());
            return Some(());
        };
        self.visits += 1;
        self.work += 30 + 5 * self.twins.kinds.members()[switch].len() as u64;
        if self.work > self.effort.work
            || (self.visits.is_multiple_of(1024) && self.effort.is_late())
        {
            return None;
        }
        for side in [1, -1] {
            self.tally.set(switch, side);
            self.branch(depth + 1)?;
        }
        self.tally.set(switch, 0);
        Some(())
    }
}
