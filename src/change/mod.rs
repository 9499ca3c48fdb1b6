//! Changing a cabled cluster: which cables stay, and the steps that move the rest.
//!
//! [`carry_over`] hands the old cables' ids, NICs and ports to a new draft. Once that draft is
//! completed, [`Changes::moves`] gives the steps in an order that can be carried out.

mod carry;
mod instruction;
mod order;
mod write;

pub use carry::{Changes, carry_over};
pub use instruction::{Action, Instruction, Run};
pub use write::ENTRIES;

use crate::words::{count, number};

/// The work that turns the old wiring into the new.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MoveList {
    /// In order: each step finds its port free.
    pub steps: Vec<Instruction>,
    /// Old cables that nobody touches.
    pub kept: usize,
    /// Old cables that go to another switch.
    pub moved: usize,
    /// Old cables that stay on their switch, but lost their port or NIC.
    pub replugged: usize,
    pub added: usize,
    pub removed: usize,
    /// The moved, replugged and added cables, which need new labels, by their place in the plan.
    pub relabel: Vec<usize>,
}

impl MoveList {
    /// Such as "2 cables moved, 4 added, 254 kept".
    pub fn summary(&self) -> String {
        let rest = [
            (self.replugged, "replugged on the same switch"),
            (self.added, "added"),
            (self.removed, "removed"),
        ];
        let rest = rest.into_iter().filter(|part| part.0 > 0).chain([(self.kept, "kept")]);
        let rest: String =
            rest.map(|(cables, what)| format!(", {} {what}", number(cables))).collect();
        format!("{} moved{rest}", count(self.moved, "cable"))
    }
}
