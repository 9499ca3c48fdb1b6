//! Prices a change to one node's switches by the pairs that it meets and misses, without making it.

use itertools::Itertools;

use crate::search::graph::Graph;
use crate::search::seating::Seating;

/// A seating with the members of each switch as a bit set too.
pub struct Sheet<'a> {
    pub seating: Seating<'a>,
    /// Empty unless some demand is for all pairs.
    bits: Vec<u64>,
    words: usize,
    /// For each switch of the node being priced: `BEFORE`, `AFTER` or both.
    marked: Vec<u16>,
    /// The size of every vertex, if they are all alike.
    common_size: Option<u32>,
}

/// Summed over a partner's switches, these count the links before and after, a byte each.
const BEFORE: u16 = 1;
const AFTER: u16 = 1 << 8;

/// A node leaves some switches and joins others. Its pair with `except` is not priced.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub node: u32,
    pub except: u32,
    pub from: &'a [u32],
    pub to: &'a [u32],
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
            common_size: instance.sizes.iter().copied().all_equal_value().ok(),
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
            2 * graph.edges.len() / graph.nodes() + usize::from(graph.everyone) * self.words * 2;
        10 + degree as u64 * u64::from(self.seating.instance.hardware.most_nics().min(16) + 2) / 2
    }

    /// The value of the short pairs of `graph` at the node, before and after the change.
    #[inline]
    pub fn missed(&mut self, graph: &Graph, change: Change) -> (f32, f32) {
        let (mut before, mut after) =
            if graph.everyone > 0 { self.missed_of_all(graph, change) } else { (0.0, 0.0) };
        let around = graph.around(change.node);
        if around.is_empty() {
            return (before, after);
        }
        let own = self.seating.own(change.node);
        own.iter().for_each(|seat| self.marked[seat.switch as usize] = BEFORE | AFTER);
        change.from.iter().for_each(|&switch| self.marked[switch as usize] = BEFORE);
        change.to.iter().for_each(|&switch| self.marked[switch as usize] = AFTER);
        for other in around {
            let links: u16 = self
                .seating
                .own(other.node)
                .iter()
                .map(|seat| self.marked[seat.switch as usize])
                .sum();
            let edge = &graph.edges[other.edge as usize];
            let needed = if other.node == change.except { 0 } else { edge.links };
            before += f32::from(u8::from((links as u8) < needed)) * edge.value;
            after += f32::from(u8::from(((links >> 8) as u8) < needed)) * edge.value;
        }
        own.iter().for_each(|seat| self.marked[seat.switch as usize] = 0);
        change.to.iter().for_each(|&switch| self.marked[switch as usize] = 0);
        (before, after)
    }

    #[inline]
    fn missed_of_all(
        &self,
        graph: &Graph,
        Change { node, except, from, to }: Change,
    ) -> (f32, f32) {
        let sizes = &self.seating.instance.sizes;
        let own = || self.seating.own(node).iter().map(|seat| seat.switch);
        let (mut before, mut after) = (0, 0);
        for word in 0..self.words {
            let set = |switch: u32| self.bits[switch as usize * self.words + word];
            let bit = |node: u32| u64::from(node as usize / 64 == word) << (node % 64);
            let others = u64::MAX >> (64 * (word + 1)).saturating_sub(sizes.len())
                & !bit(node)
                & !bit(except);
            let stays = |switch: u32| {
                set(switch)
                    * u64::from(from.iter().fold(true, |stays, &left| stays & (left != switch)))
            };
            let later = own().map(stays).chain(to.iter().map(|&switch| set(switch)));
            before += self.nodes_in(others & !in_at_least(own().map(set), graph.everyone), word);
            after += self.nodes_in(others & !in_at_least(later, graph.everyone), word);
        }
        let value = sizes[node as usize] as f32 * graph.plain_value;
        (before as f32 * value, after as f32 * value)
    }

    #[inline]
    fn nodes_in(&self, mut vertices: u64, word: usize) -> u32 {
        if let Some(size) = self.common_size {
            return vertices.count_ones() * size;
        }
        let mut nodes = 0;
        while vertices != 0 {
            nodes += self.seating.instance.sizes[64 * word + vertices.trailing_zeros() as usize];
            vertices &= vertices - 1;
        }
        nodes
    }

    /// The value of all short pairs of `graph`.
    pub fn all_missed(&mut self, graph: &Graph) -> f64 {
        let at = |node: u32| {
            f64::from(self.missed(graph, Change { node, except: node, from: &[], to: &[] }).0)
        };
        (0..graph.nodes() as u32).map(at).sum::<f64>() / 2.0
    }
}

/// The bits that are set in at least `times` of `sets`.
#[inline]
fn in_at_least(sets: impl Iterator<Item = u64>, times: u8) -> u64 {
    if times <= 2 {
        let (once, twice) =
            sets.fold((0, 0), |(once, twice), set| (once | set, twice | once & set));
        return if times == 1 { once } else { twice };
    }
    let mut levels = [0; crate::limits::NICS + 1];
    levels[0] = u64::MAX;
    for set in sets {
        (1..=usize::from(times)).rev().for_each(|level| levels[level] |= levels[level - 1] & set);
    }
    levels[usize::from(times)]
}
