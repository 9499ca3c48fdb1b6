//! The flags that settle how a table is read.

use crate::plan::Draft;

/// What a device is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Role {
    #[value(name = "switches", alias = "switch")]
    Switch,
    #[value(name = "nodes", alias = "node")]
    Node,
}

impl Role {
    pub(super) fn other(self) -> Self {
        if self == Self::Switch { Self::Node } else { Self::Switch }
    }
}

/// Flags that settle how a table is read.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct ReadOptions {
    /// What each row of the table stands for, if the table does not show it
    #[arg(long, value_name = "WHAT", help_heading = HEADING)]
    pub rows_are: Option<Role>,
    /// The number of the first node, in a table of bare numbers
    #[arg(long, value_name = "N", help_heading = HEADING)]
    pub numbered_from: Option<u32>,
    /// The devices that are switches, in a list of cable ends, as in `sw[1-9],core`
    #[arg(long, value_name = "HOSTS", help_heading = HEADING)]
    pub switches_are: Option<String>,
    /// Nodes, switches or NICs whose cables are no part of the FNN, as in `eth0,mgmt`
    #[arg(long, value_name = "NAMES", help_heading = HEADING)]
    pub ignore: Vec<String>,
    /// The sheet of a workbook to read [default: the first that holds a table]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    pub worksheet: Option<String>,
    #[arg(skip)]
    pub expected: Expected,
}

const HEADING: &str = "Reading a table";

/// What the caller knows of the cluster. It decides between readings of a table.
#[derive(Debug, Clone, Default)]
pub struct Expected {
    /// A table of bare numbers is filled up to this many nodes.
    pub nodes: Option<usize>,
    pub node_names: Vec<String>,
    pub switch_names: Vec<String>,
}

impl From<&Draft> for Expected {
    fn from(plan: &Draft) -> Self {
        Self {
            nodes: Some(plan.nodes.len()),
            node_names: plan.nodes.iter().map(|node| node.name.clone()).collect(),
            switch_names: plan.switches.iter().map(|switch| switch.name.clone()).collect(),
        }
    }
}
