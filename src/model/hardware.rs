/// The NICs of each node and the usable ports of each switch.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hardware {
    pub nics: Vec<u32>,
    pub ports: Vec<u32>,
}

impl Hardware {
    pub fn uniform(nodes: usize, nics: u32, switches: usize, ports: u32) -> Self {
        Self { nics: vec![nics; nodes], ports: vec![ports; switches] }
    }

    pub fn nodes(&self) -> usize {
        self.nics.len()
    }

    pub fn switches(&self) -> usize {
        self.ports.len()
    }

    pub fn most_nics(&self) -> u32 {
        self.nics.iter().copied().max().unwrap_or(0)
    }

    pub fn most_ports(&self) -> u32 {
        self.ports.iter().copied().max().unwrap_or(0)
    }

    /// Whether `wiring` can be built from these parts.
    pub fn admits(&self, wiring: &super::Wiring) -> bool {
        let within = |lists: &[Vec<u32>], limits: &[u32]| {
            lists.len() <= limits.len()
                && lists.iter().zip(limits).all(|(list, &limit)| list.len() <= limit as usize)
        };
        within(wiring.members(), &self.ports) && within(wiring.memberships(), &self.nics)
    }
}
