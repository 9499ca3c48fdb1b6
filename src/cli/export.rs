use std::path::{Path, PathBuf};

use fnn::export::{self, ExportOptions};
use fnn::files::{self, Stage};
use fnn::import::{self, PatternContext, ReadOptions};
use fnn::plan::{DESIGN_FILE, Design};
use fnn::score::{Effort, Scores};
use fnn::{Error, Result, change, limits};

use super::source::Source;
use super::{Verdict, print};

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

/// Which design the output folder holds before the export.
#[derive(PartialEq)]
enum Holding {
    Nothing,
    SameDesign,
    OtherDesign,
}

pub fn run(args: &Args) -> Result<Verdict> {
    let (design, folder) = (args.design()?, args.folder());
    args.export.check(design.plan.nodes.len())?;
    let holding =
        if args.is_unchanged_in(&folder) { Holding::SameDesign } else { holding(&folder, &design) };
    if holding == Holding::OtherDesign && !args.force {
        return Err(Error::new("the folder holds a different design, or other settings for it")
            .at(folder.display())
            .hint("choose another folder with -o, or replace the design with --force"));
    }
    let scores = Scores::of(&design.plan.wiring(), &design.needs()?, Effort::FULL);
    let mut stage = Stage::new(&folder)?;
    let notes = export::write(&design, &scores, &args.export, &mut stage)?;
    let mut outdated = [&export::entries()[..], &change::ENTRIES].concat();
    outdated.retain(|_| holding == Holding::OtherDesign);
    let written = stage.entries();
    let replaced = written.iter().map(String::as_str).chain(outdated.iter().copied());
    Error::check(replaced.filter_map(|entry| args.objection(&folder.join(entry), &holding)))?;
    if holding == Holding::SameDesign {
        stage.commit()?;
    } else {
        stage.write(DESIGN_FILE, |out| design.write_json(out))?;
        stage.commit_over(DESIGN_FILE, &outdated)?;
    }
    let switch_name = |switch: usize| design.plan.switches[switch].name.clone();
    print::rows(&scores.summary(design.plan.gbps, &switch_name))?;
    let is_remark = |note: &&String| note.starts_with("warning:") || note.starts_with("note:");
    notes.iter().filter(|note| !is_remark(note)).try_for_each(print::out)?;
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { &folder };
    print::rows(&[("written", format!("{}: {}", folder.display(), written.join(", ")))])?;
    notes.iter().filter(is_remark).for_each(print::err);
    if scores.is_covered() {
        return Ok(Verdict::Holds);
    }
    print::err(
        "warning: some required pairs have too few links; `fnn verify` lists them, and --require \
         names the patterns of a sparse wiring",
    );
    Ok(Verdict::Fails)
}

fn holding(folder: &Path, design: &Design) -> Holding {
    let path = folder.join(DESIGN_FILE);
    match files::read_text(&path).and_then(|text| Design::from_json(&text)) {
        Ok(stored) if stored == *design => Holding::SameDesign,
        _ if path.exists() => Holding::OtherDesign,
        _ => Holding::Nothing,
    }
}

impl Args {
    fn design(&self) -> Result<Design> {
        let mut imported = self.source.read(&self.read, self.replan)?;
        self.gbps.map_or(Ok(()), limits::check_speed).map_err(|error| error.at("--gbps"))?;
        imported.draft.gbps = self.gbps.or(imported.draft.gbps);
        imported.settings.network = self.export.network.settings(&imported.settings.network)?;

        let (nodes, request) = (&imported.draft.nodes, &mut imported.request);
        let context = PatternContext { folder: Path::new(""), ranks_per_node: 1, nodes };
        if !self.require.is_empty() {
            request.require = import::patterns(&self.require, context)?;
        }
        if !self.prefer.is_empty() {
            request.prefer = import::patterns(&self.prefer, context)?;
        }
        self.source.complete(imported)
    }

    fn folder(&self) -> PathBuf {
        let named =
            || Path::new("out").join(self.source.file.file_stem().unwrap_or("kit".as_ref()));
        self.output.as_deref().or(self.source.design_folder()).map_or_else(named, Path::to_owned)
    }

    /// Whether the design was read from `folder` and no flag alters it, which saves reading it again.
    fn is_unchanged_in(&self, folder: &Path) -> bool {
        let network = &self.export.network;
        let alterations = [
            self.replan,
            self.gbps.is_some() || self.source.config.is_some(),
            !(self.require.is_empty() && self.prefer.is_empty()),
            network.node_range.or(network.switch_range).is_some() || network.mtu.is_some(),
        ];
        !alterations.contains(&true) && self.source.design_folder() == Some(folder)
    }

    /// Why `path` must not be replaced, if there is a reason.
    fn objection(&self, path: &Path, holding: &Holding) -> Option<Error> {
        let error = if self.source.lies_in(path) {
            Error::new("writing here would replace the input").hint("choose another folder with -o")
        } else if *holding == Holding::Nothing && !self.force && path.exists() {
            Error::new("this is in the way, and belongs to no design")
                .hint("choose another folder with -o, or replace it with --force")
        } else {
            return None;
        };
        Some(error.at(path.display()))
    }
}
