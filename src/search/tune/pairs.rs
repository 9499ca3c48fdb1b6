//! The value of the pairs that one node fails to serve, counted afresh from bit sets and edges.

use crate::search::graph::Graph;
use crate::search::seating::Seating;

/// A seating with the members of each switch as a bit set too.
pub struct Sheet<'a> {
    pub seating: Seating<'a>,
    /// Empty unless some demand is for all pairs.
    bits: Vec<u64>,
    words: usize,
    /// 1 for each switch of the node being looked at.
    marked: Vec<u8>,
    /// The size of every vertex, if they are all alike.
    common_size: Option<u32>,
}

impl<'a> Sheet<'a> {
    pub fn new(seating: Seating<'a>) -> Self {
        let instance = seating.instance;
        let dense = instance.required.everyone > 0 || instance.preferred.everyone > 0;
        let words = if dense { instance.nodes().div_ceil(64) } else { 0 };
        let mut sheet = Self {
            bits: vec![0; words * instance.switches()],
            words,
            marked: vec![0; instance.switches()],
            common_size: itertools::Itertools::all_equal_value(&mut instance.sizes.iter().copied())
                .ok(),
            seating,
        };
        for node in 0..instance.nodes() as u32 {
            for slot in 0..sheet.seating.own(node).len() {
                sheet.flip(node, sheet.seating.own(node)[slot].switch);
            }
        }
        sheet
    }

    #[inline]
    fn flip(&mut self, node: u32, switch: u32) {
        if self.words > 0 {
            self.bits[switch as usize * self.words + node as usize / 64] ^= 1 << (node % 64);
        }
    }

    /// Unplugs `node` from some switches and plugs it into others.
    #[inline]
    pub fn replug(&mut self, node: u32, from: &[u32], to: &[u32]) {
        for &switch in from {
            self.seating.unplug(node, switch);
            self.flip(node, switch);
        }
        for &switch in to {
            self.seating.plug(node, switch);
            self.flip(node, switch);
        }
    }

    /// The work of one call of `missed`.
    pub fn work(&self, graph: &Graph) -> u64 {
        let degree =
            2 * graph.edges.len() / graph.nodes() + usize::from(graph.everyone) * self.words;
        8 + degree as u64 * u64::from(self.seating.instance.hardware.most_nics().min(16) + 2) / 2
    }

    /// The value of the pairs of `graph` at `node` that are short, leaving out the one with `except`.
    #[inline]
    pub fn missed(&mut self, graph: &Graph, node: u32, except: u32) -> f32 {
        let mut missed =
            if graph.everyone > 0 { self.missed_of_all(graph, node, except) } else { 0.0 };
        let around = graph.around(node);
        if around.is_empty() {
            return missed;
        }
        self.seating.own(node).iter().for_each(|seat| self.marked[seat.switch as usize] = 1);
        for other in around {
            let links: u8 = self
                .seating
                .own(other.node)
                .iter()
                .map(|seat| self.marked[seat.switch as usize])
                .sum();
            let edge = &graph.edges[other.edge as usize];
            missed +=
                f32::from(u8::from((links < edge.links) & (other.node != except))) * edge.value;
        }
        self.seating.own(node).iter().for_each(|seat| self.marked[seat.switch as usize] = 0);
        missed
    }

    #[inline]
    fn missed_of_all(&self, graph: &Graph, node: u32, except: u32) -> f32 {
        let (own, sizes) = (self.seating.own(node), &self.seating.instance.sizes);
        let mut missed = 0;
        for word in 0..self.words {
            let sets = own.iter().map(|seat| self.bits[seat.switch as usize * self.words + word]);
            let bit = |node: u32| u64::from(node as usize / 64 == word) << (node % 64);
            let present = u64::MAX >> (64 * (word + 1)).saturating_sub(sizes.len());
            let mut short =
                present & !(in_at_least(sets, graph.everyone) | bit(node) | bit(except));
            if let Some(size) = self.common_size {
                missed += short.count_ones() * size;
                continue;
            }
            while short != 0 {
                missed += sizes[64 * word + short.trailing_zeros() as usize];
                short &= short - 1;
            }
        }
        missed as f32 * sizes[node as usize] as f32 * graph.plain_value
    }

    /// The value of all short pairs of `graph`.
    pub fn all_missed(&mut self, graph: &Graph) -> f64 {
        (0..graph.nodes() as u32).map(|node| f64::from(self.missed(graph, node, node))).sum::<f64>()
            / 2.0
    }
}

/// The bits that are set in at least `times` of `sets`.
#[inline]
fn in_at_least(sets: impl Iterator<Item = u64>, times: u8) -> u64 {
    if times == 1 {
        return sets.fold(0, |all, set| all | set);
    }
    let mut levels = [0; crate::limits::NICS + 1];
    levels[0] = u64::MAX;
    for set in sets {
        (1..=usize::from(times)).rev().for_each(|level| levels[level] |= levels[level - 1] & set);
    }
    levels[usize::from(times)]
}
