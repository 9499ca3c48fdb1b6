use crate::model::Twins;

/// The cheapest halves for a choice of sides, kept up to date as switches change side.
///
/// A node's *lean* is what it costs in the first half less what it costs in the second. The first
/// half takes the nodes of lowest lean, which a histogram of leans finds without sorting.
#[derive(Clone)]
pub struct Tally<'a> {
    twins: &'a Twins,
    /// By kind, offset by `reach` so that it indexes `nodes_at`.
    lean: Vec<u32>,
    nodes_at: Vec<u32>,
    reach: i64,
    /// The cost if all nodes were in the second half.
    base: i64,
    sizes: Vec<u32>,
    sides: Vec<i8>,
}

impl<'a> Tally<'a> {
    /// Starts with no switch counted.
    pub fn new(twins: &'a Twins) -> Self {
        let kinds = &twins.kinds;
        let reach = kinds.memberships().iter().map(Vec::len).max().unwrap_or(0);
        let mut nodes_at = vec![0; 2 * reach + 1];
        nodes_at[reach] = twins.kind_of.len() as u32;
        let size =
            |members: &Vec<u32>| members.iter().map(|&kind| twins.sizes[kind as usize]).sum();
        Self {
            twins,
            lean: vec![reach as u32; kinds.nodes()],
            nodes_at,
            reach: reach as i64,
            base: 0,
            sizes: kinds.members().iter().map(size).collect(),
            sides: vec![0; kinds.switches()],
        }
    }

    pub fn with_sides(twins: &'a Twins, sides: &[i8]) -> Self {
        let mut tally = Self::new(twins);
        sides.iter().enumerate().for_each(|(switch, &side)| tally.set(switch, side));
        tally
    }

    /// For each switch: 1 counts its nodes in the first half, -1 those in the second, 0 none.
    pub fn sides(&self) -> &[i8] {
        &self.sides
    }

    pub fn set(&mut self, switch: usize, side: i8) {
        let old = std::mem::replace(&mut self.sides[switch], side);
        if old == side {
            return;
        }
        self.base += i64::from(self.sizes[switch]) * (i64::from(side < 0) - i64::from(old < 0));
        for &kind in &self.twins.kinds.members()[switch] {
            let (lean, size) = (&mut self.lean[kind as usize], self.twins.sizes[kind as usize]);
            self.nodes_at[*lean as usize] -= size;
            *lean = lean.wrapping_add_signed((side - old).into());
            self.nodes_at[*lean as usize] += size;
        }
    }

    /// The cost of the cheapest halves. With an odd count, either half may be the larger.
    pub fn links(&self) -> u64 {
        let nodes = self.twins.kind_of.len() as i64;
        let (mut wanted, mut links) = (nodes / 2, self.base);
        for (lean, &available) in (-self.reach..).zip(&self.nodes_at) {
            if i64::from(available) > wanted {
                return (links + wanted * lean + nodes % 2 * lean.min(0)) as u64;
            }
            links += i64::from(available) * lean;
            wanted -= i64::from(available);
        }
        links as u64
    }

    /// Which nodes are in the first half.
    pub fn split(&self) -> Vec<bool> {
        let nodes = self.twins.kind_of.len() as u32;
        let below: u32 = self.nodes_at[..self.reach as usize].iter().sum();
        let mut wanted = if below > nodes / 2 { nodes.div_ceil(2) } else { nodes / 2 };
        let mut quota = self.nodes_at.clone();
        for quota in &mut quota {
            *quota = wanted.min(*quota);
            wanted -= *quota;
        }
        let admit = |&kind: &u32| {
            let quota = &mut quota[self.lean[kind as usize] as usize];
            quota.checked_sub(1).map(|left| *quota = left).is_some()
        };
        self.twins.kind_of.iter().map(admit).collect()
    }

    /// The nodes of the smaller of the cheapest halves.
    pub fn half(&self) -> Vec<u32> {
        let split = self.split();
        let first_is_smaller = split.iter().filter(|&&first| first).count() == split.len() / 2;
        (0..split.len() as u32).filter(|&node| split[node as usize] == first_is_smaller).collect()
    }

    /// Makes every switch count its smaller side under `split`.
    pub fn follow(&mut self, split: &[bool]) {
        let mut first = vec![0; self.lean.len()];
        for (&kind, &inside) in self.twins.kind_of.iter().zip(split) {
            first[kind as usize] += u32::from(inside);
        }
        for (switch, members) in self.twins.kinds.members().iter().enumerate() {
            let inside: u32 = members.iter().map(|&kind| first[kind as usize]).sum();
            self.set(switch, if 2 * inside <= self.sizes[switch] { 1 } else { -1 });
        }
    }
}
