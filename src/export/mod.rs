//! The files made from a finished design.

use itertools::Itertools;

use crate::Result;
use crate::files::Stage;
use crate::plan::Design;
use crate::score::Scores;

/// One choice of `--emit`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Emit {
    /// wiring.txt: the nodes on each switch, numbered from 0
    Wiring,
}

/// Every top-level file and folder that an export may write. A new design outdates them all.
pub fn entries() -> Vec<&'static str> {
    vec!["wiring.txt"]
}

/// Flags on what to write, shared by `fnn design` and `fnn export`.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct ExportOptions {
    /// Outputs to write, parted by commas [default: the wiring kit]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub emit: Vec<Emit>,
}

impl ExportOptions {
    /// Roughly how long planning and writing take, which `--time` must leave room for.
    pub fn expected_time(&self, cables: usize) -> std::time::Duration {
        std::time::Duration::from_micros(2_000 + 3 * cables as u64)
    }
}

/// Stages the chosen outputs, and returns notes and warnings for the user.
pub fn write(
    design: &Design,
    _scores: &Scores,
    _options: &ExportOptions,
    stage: &mut Stage,
) -> Result<Vec<String>> {
    stage.write("wiring.txt", |out| {
        let wiring = design.plan.wiring();
        let mut rows = wiring.members().iter().enumerate();
        rows.try_for_each(|(switch, nodes)| writeln!(out, "{switch}: {}", nodes.iter().format(" ")))
    })?;
    Ok(Vec::new())
}
