use std::path::{Path, PathBuf};

use fnn::export::ExportOptions;
use fnn::folder::{self, ExportFolder, Holding};
use fnn::import::ReadOptions;
use fnn::plan::Design;
use fnn::score::{Effort, Scores};
use fnn::{Result, limits};

use super::source::Source;
use super::{Verdict, outcome, print};

/// Write the wiring kit or other outputs for a design or a wiring table
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Folder to write to [default: the design's own, or out/NAME for a table]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Replace a different design, or other files, in the folder
    #[arg(long)]
    force: bool,
    /// Choose all positions, ports, NICs, colours and cable ids anew
    #[arg(long)]
    replan: bool,
    /// Pairs that must share a switch [default: a design's own, or else all]
    #[arg(long, value_name = "PATTERN")]
    require: Vec<String>,
    /// Pairs that should share two switches [default: a design's own]
    #[arg(long, value_name = "PATTERN")]
    prefer: Vec<String>,
    /// The speed of each link, which decides the kind of cable
    #[arg(long, value_name = "SPEED")]
    gbps: Option<f64>,
    #[command(flatten)]
    export: ExportOptions,
    #[command(flatten)]
    read: ReadOptions,
}

const EXAMPLES: &str = "\
Examples:
  fnn export designs/nak-2010.txt -o out/nak-2010
  fnn export out/nak-2010 --emit cables,report";

pub fn run(args: &Args) -> Result<Verdict> {
    let (design, path) = (args.design()?, args.folder());
    args.export.check(design.plan.nodes.len())?;
    let holding =
        if args.is_unchanged_in(&path) { Holding::SameDesign } else { Holding::of(&path, &design) };
    let inputs = args.source.inputs().with(design.request.files());
    let folder = ExportFolder::claim(&path, holding, args.force, inputs)?;
    let scores = Scores::of(&design.plan.wiring(), &design.needs()?, Effort::FULL);
    let written = folder.write(&design, &scores, &args.export)?;
    outcome::report_written(outcome::score_rows(&design.plan, &scores), &path, &written)?;
    if scores.is_covered() {
        return Ok(Verdict::Holds);
    }
    print::warning(
        "some required pairs have too few links; `fnn verify` lists them, and --require \
         names the patterns of a sparse wiring",
    );
    Ok(Verdict::Fails)
}

impl Args {
    fn design(&self) -> Result<Design> {
        let mut imported = self.source.read(&self.read, self.replan)?;
        self.gbps.map_or(Ok(()), limits::check_speed).map_err(|error| error.at("--gbps"))?;
        imported.draft.gbps = self.gbps.or(imported.draft.gbps);
        imported.settings.network = self.export.network.settings(&imported.settings.network)?;
        imported.request = imported.request_with(&self.require, &self.prefer, 1)?;
        self.source.complete(imported)
    }

    fn folder(&self) -> PathBuf {
        let file = &self.source.file;
        let named =
            || folder::default_path(&file.file_stem().unwrap_or_default().to_string_lossy());
        self.output.as_deref().or(folder::of_design(file)).map_or_else(named, Path::to_owned)
    }

    /// Whether the design was read from `path` and no flag alters it, which saves reading it again.
    fn is_unchanged_in(&self, path: &Path) -> bool {
        let network = &self.export.network;
        let alterations = [
            self.replan,
            self.gbps.is_some() || self.source.config.is_some(),
            !(self.require.is_empty() && self.prefer.is_empty()),
            network.node_range.or(network.switch_range).is_some() || network.mtu.is_some(),
        ];
        !alterations.contains(&true) && folder::is_home_of(path, &self.source.file)
    }
}
