//! Proves the worst bisection by Russian doll search over the sides of the switches.
//!
//! The last switch alone is solved first, then the last two, and so on. The cost of the switches
//! decided so far, plus the solved cost of the rest, bounds every choice below a branch. If the
//! work runs out, the largest set solved still gives a lower bound.
//!
//! Nodes whose undecided switches are the same move together, as one row of counts by lean. Deep in
//! the tree, where nearly all the visits are, there are few rows however many nodes there are.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::row::{Count, Row};
use super::{Effort, Tally};
use crate::model::Twins;

/// Up to this many switches, a search with full effort always ends.
const ALWAYS_EXACT: usize = 24;
/// Past this many switches, the sets that can be solved are too small a part to bound anything.
const HOPELESS: usize = 64;
/// A set of so many switches is solved in parallel, if the work is not counted.
const PARALLEL: usize = 17;

/// Returns the sides of the worst split known, and a proved lower bound of at least `floor`.
pub fn prove(twins: &Twins, found: Vec<i8>, floor: u64, mut effort: Effort) -> (Vec<i8>, u64) {
    let members = twins.kinds.members();
    let mut order: Vec<usize> =
        (0..members.len()).filter(|&switch| !members[switch].is_empty()).collect();
    if order.len() > HOPELESS || Tally::with_sides(twins, &found).links() == floor {
        return (found, floor);
    }
    if order.len() <= ALWAYS_EXACT && effort.work >= Effort::FULL.work {
        effort.work = u64::MAX;
    }
    order.sort_by_key(|&switch| std::cmp::Reverse(members[switch].len()));
    let dolls = Dolls::new(twins, order, effort);
    let reach = twins.kinds.memberships().iter().map(Vec::len).max().unwrap_or(0);
    let (sides, proved) = match (twins.kind_of.len() <= i16::MAX as usize, reach) {
        (true, ..=7) => dolls.solve::<i16, 16>(found),
        (true, ..=11) => dolls.solve::<i16, 24>(found),
        (true, ..=15) => dolls.solve::<i16, 32>(found),
        (true, ..=27) => dolls.solve::<i16, 56>(found),
        (false, ..=9) => dolls.solve::<i32, 20>(found),
        _ => dolls.solve::<i32, { 2 * HOPELESS + 4 }>(found),
    };
    (sides, proved.max(floor))
}

struct Dolls<'a> {
    twins: &'a Twins,
    order: Vec<usize>,
    /// For each kind, its switches as bits in that order.
    masks: Vec<u64>,
    /// The row of each set of undecided switches.
    row_of: BTreeMap<u64, usize>,
    /// For each place in the order: the rows whose next switch it is, and the rows they pass to.
    passes: Vec<Vec<(usize, usize)>>,
    /// The worst bisection of the switches from each place in the order on.
    solved: Vec<u64>,
    effort: Effort,
}

/// Links across, and the sides that give them.
type Split = (u64, Vec<i8>);

impl<'a> Dolls<'a> {
    fn new(twins: &'a Twins, order: Vec<usize>, effort: Effort) -> Self {
        let mut masks = vec![0_u64; twins.sizes.len()];
        for (place, &switch) in order.iter().enumerate() {
            twins.kinds.members()[switch]
                .iter()
                .for_each(|&kind| masks[kind as usize] |= 1 << place);
        }
        let tails = |&mask: &u64| {
            std::iter::successors(Some(mask), |&mask| Some(mask & mask.checked_sub(1)?))
        };
        let mut row_of: BTreeMap<u64, usize> =
            masks.iter().flat_map(tails).map(|mask| (mask, 0)).collect();
        row_of.values_mut().zip(0..).for_each(|(row, number)| *row = number);
        let mut passes = vec![Vec::new(); order.len()];
        for (&mask, &row) in row_of.range(1..) {
            passes[mask.trailing_zeros() as usize].push((row, row_of[&(mask & (mask - 1))]));
        }
        Self { twins, solved: vec![0; order.len() + 1], order, masks, row_of, passes, effort }
    }

    fn solve<T: Count, const WIDTH: usize>(mut self, found: Vec<i8>) -> (Vec<i8>, u64) {
        let (mut best, mut work) = ((0, vec![0; found.len()]), 0);
        for first in (0..self.order.len()).rev() {
            let start = self.split_to_beat(first, &best.1, &found);
            // Swapping the halves mirrors every choice, so the first switch needs one side only.
            let is_shared = self.effort.work == u64::MAX && self.order.len() - first >= PARALLEL;
            let openings: &[&[i8]] = if is_shared {
                &[&[1, 1, 1], &[1, 1, -1], &[1, -1, 1], &[1, -1, -1]]
            } else {
                &[&[1]]
            };
            let explore = |opening: &&[i8]| {
                let mut walk = Walk::<T, WIDTH>::new(&self, first, start.clone(), work);
                let has_ended = walk
                    .branch(first, &Row::upright(self.twins.kind_of.len() as u32), 0, opening)
                    .is_some();
                (walk.best, walk.work, has_ended)
            };
            let walks: Vec<(Split, u64, bool)> = openings.par_iter().map(explore).collect();
            let has_ended = walks.iter().all(|walk| walk.2);
            (best, work, _) = walks.into_iter().min().unwrap_or_default();
            if !has_ended {
                return (if first == 0 { best.1 } else { found }, self.solved[first + 1]);
            }
            self.solved[first] = best.0;
        }
        (best.1, best.0)
    }

    /// The last answer with one more switch, or part of the split that was found.
    fn split_to_beat(&self, first: usize, last: &[i8], found: &[i8]) -> Split {
        let mut starts = [last.to_vec(), last.to_vec(), vec![0; found.len()]];
        starts[0][self.order[first]] = 1;
        starts[1][self.order[first]] = -1;
        self.order[first..].iter().for_each(|&switch| starts[2][switch] = found[switch]);
        let priced = starts.map(|sides| (Tally::with_sides(self.twins, &sides).links(), sides));
        priced.into_iter().min().unwrap_or_default()
    }
}

/// One walk through the choices of sides.
struct Walk<'a, T, const WIDTH: usize> {
    dolls: &'a Dolls<'a>,
    rows: Vec<Row<T, WIDTH>>,
    /// The sizes of the smaller and the larger half.
    halves: [T; 2],
    sides: Vec<i8>,
    best: Split,
    work: u64,
    visits: u64,
}

impl<'a, T: Count, const WIDTH: usize> Walk<'a, T, WIDTH> {
    fn new(dolls: &'a Dolls, first: usize, best: Split, work: u64) -> Self {
        let mut rows = vec![Row::upright(0); dolls.row_of.len()];
        for (mask, &size) in dolls.masks.iter().zip(&dolls.twins.sizes) {
            rows[dolls.row_of[&(mask >> first << first)]].add::<true>(&Row::upright(size), 0);
        }
        let nodes = dolls.twins.kind_of.len() as u32;
        let halves =
            [nodes / 2, nodes.div_ceil(2)].map(|half| T::try_from(half).unwrap_or_default());
        Self { dolls, rows, halves, sides: vec![0; best.1.len()], best, work, visits: 0 }
    }

    /// Tries the sides of the switch at `depth`, or only the one that `opening` starts with. `all` is
    /// the row of all nodes, and `base` the cost with all of them in the second half. Returns `None`
    /// if the effort ran out.
    fn branch(
        &mut self,
        depth: usize,
        all: &Row<T, WIDTH>,
        base: i32,
        opening: &[i8],
    ) -> Option<()> {
        let Dolls { passes, effort, .. } = self.dolls;
        self.visits += 1;
        self.work += 30 + (WIDTH * passes[depth].len() / 3) as u64;
        if self.work > effort.work || (self.visits.is_multiple_of(1024) && effort.is_late()) {
            return None;
        }
        let (mut members, mut others) = (Row::upright(0), *all);
        passes[depth].iter().for_each(|&(row, _)| members.add::<true>(&self.rows[row], 0));
        others.add::<false>(&members, 0);
        let rest = opening.get(1..).unwrap_or_default();
        if opening.first() != Some(&-1) {
            self.take_side::<1>(depth, others, &members, base, rest)?;
        }
        if opening.first() != Some(&1) {
            self.take_side::<-1>(depth, others, &members, base + members.nodes(), rest)?;
        }
        Some(())
    }

    #[inline(always)]
    fn take_side<const SIDE: i8>(
        &mut self,
        depth: usize,
        mut all: Row<T, WIDTH>,
        members: &Row<T, WIDTH>,
        base: i32,
        opening: &[i8],
    ) -> Option<()> {
        let Dolls { order, solved, .. } = self.dolls;
        all.add::<true>(members, SIDE);
        let [smaller, larger] = self.halves;
        let cost = if smaller == larger {
            all.cost_of(smaller)
        } else {
            all.cost_of(smaller).min(all.cost_of(larger))
        };
        let links = (base + cost) as u64;
        if links + solved[depth + 1] >= self.best.0 {
            return Some(());
        }
        self.sides[order[depth]] = SIDE;
        if depth + 1 == order.len() {
            self.best = (links, self.sides.clone());
            return Some(());
        }
        self.pass::<SIDE, true>(depth);
        self.branch(depth + 1, &all, base, opening)?;
        self.pass::<SIDE, false>(depth);
        Some(())
    }

    /// Hands the members of the switch at `depth` on to their next rows, or takes them back.
    #[inline(always)]
    fn pass<const SIDE: i8, const ON: bool>(&mut self, depth: usize) {
        for &(from, to) in &self.dolls.passes[depth] {
            // A set comes after its own tail in the numbering.
            let (earlier, later) = self.rows.split_at_mut(from);
            earlier[to].add::<ON>(&later[0], SIDE);
        }
    }
}
