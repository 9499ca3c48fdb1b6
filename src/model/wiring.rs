use rustc_hash::FxHashMap;

/// Which nodes are cabled to which switches.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Wiring {
    members: Vec<Vec<u32>>,
    memberships: Vec<Vec<u32>>,
}

/// Nodes grouped into kinds: twins are nodes with the same switches.
#[derive(Debug, Clone)]
pub struct Twins {
    /// The wiring with one node of each kind.
    pub kinds: Wiring,
    /// How many nodes there are of each kind.
    pub sizes: Vec<u32>,
    pub kind_of: Vec<u32>,
}

impl Wiring {
    /// Builds a wiring from each switch's nodes. A node listed twice on a switch counts once.
    ///
    /// # Panics
    /// If a member is not below `nodes`.
    pub fn new(nodes: usize, mut members: Vec<Vec<u32>>) -> Self {
        let mut memberships = vec![Vec::new(); nodes];
        for (switch, list) in members.iter_mut().enumerate() {
            list.sort_unstable();
            list.dedup();
            for &node in list.iter() {
                memberships[node as usize].push(switch as u32);
            }
        }
        Self { members, memberships }
    }

    /// Builds a wiring from each node's switches.
    pub fn from_memberships(switches: usize, memberships: Vec<Vec<u32>>) -> Self {
        let dual = Self::new(switches, memberships);
        Self { members: dual.memberships, memberships: dual.members }
    }

    /// Builds a wiring from `(node, switch)` cables.
    pub fn from_cables(
        nodes: usize,
        switches: usize,
        cables: impl IntoIterator<Item = (usize, usize)>,
    ) -> Self {
        let mut members = vec![Vec::new(); switches];
        for (node, switch) in cables {
            members[switch].push(node as u32);
        }
        Self::new(nodes, members)
    }

    pub fn nodes(&self) -> usize {
        self.memberships.len()
    }

    pub fn switches(&self) -> usize {
        self.members.len()
    }

    /// Switches with at least one cable.
    pub fn used_switches(&self) -> usize {
        self.members.iter().filter(|list| !list.is_empty()).count()
    }

    pub fn cables(&self) -> usize {
        self.members.iter().map(Vec::len).sum()
    }

    /// The nodes on each switch, ascending.
    pub fn members(&self) -> &[Vec<u32>] {
        &self.members
    }

    /// The switches of each node, ascending.
    pub fn memberships(&self) -> &[Vec<u32>] {
        &self.memberships
    }

    /// The switches that two nodes share, ascending.
    pub fn shared(&self, a: u32, b: u32) -> impl Iterator<Item = u32> + '_ {
        let theirs = &self.memberships[b as usize];
        self.memberships[a as usize].iter().copied().filter(move |switch| theirs.contains(switch))
    }

    /// Whether the node is cabled to the switch. Either may be out of range.
    pub fn has(&self, node: u32, switch: u32) -> bool {
        self.memberships.get(node as usize).is_some_and(|own| own.contains(&switch))
    }

    /// The wiring with `counts[node]` twins in place of each node.
    #[must_use]
    pub fn cloned(&self, counts: &[u32]) -> Self {
        let rows = self.memberships.iter().zip(counts);
        let rows = rows.flat_map(|(row, &count)| std::iter::repeat_n(row.clone(), count as usize));
        Self::from_memberships(self.switches(), rows.collect())
    }

    pub fn twins(&self) -> Twins {
        let mut numbers: FxHashMap<&[u32], u32> = FxHashMap::default();
        let (mut lists, mut sizes) = (Vec::new(), Vec::new());
        let mut kind_of = Vec::with_capacity(self.nodes());
        for own in &self.memberships {
            let kind = *numbers.entry(own).or_insert_with(|| {
                lists.push(own.clone());
                sizes.push(0);
                sizes.len() as u32 - 1
            });
            sizes[kind as usize] += 1;
            kind_of.push(kind);
        }
        Twins { kinds: Self::from_memberships(self.switches(), lists), sizes, kind_of }
    }
}
