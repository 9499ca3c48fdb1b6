use std::path::PathBuf;

use fnn::Result;
use fnn::export::{self, ExportOptions};
use fnn::files::Stage;
use fnn::import::{self, ReadOptions};
use fnn::score::{Effort, Scores};

use super::{Verdict, print};

/// Write the wiring kit or other outputs for a design or a wiring table
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fnn export out/nak --emit cables,report")]
pub struct Args {
    /// A design folder, its design.json, or a wiring table
    file: PathBuf,
    /// Folder to write to
    #[arg(short, long, value_name = "DIR", default_value = "out")]
    output: PathBuf,
    #[command(flatten)]
    export: ExportOptions,
    #[command(flatten)]
    read: ReadOptions,
}

pub fn run(args: &Args) -> Result<Verdict> {
    let design = import::read(&args.file, &args.read)?.into_design()?;
    let scores = Scores::of(&design.plan.wiring(), &design.needs()?, Effort::FULL);
    let mut stage = Stage::new(&args.output)?;
    export::write(&design, &scores, &args.export, &mut stage)?.iter().for_each(print::err);
    stage.commit()?;
    print::rows(
        &scores.summary(design.plan.gbps, &|switch| design.plan.switches[switch].name.clone()),
    )?;
    Ok(if scores.is_covered() { Verdict::Holds } else { Verdict::Fails })
}
