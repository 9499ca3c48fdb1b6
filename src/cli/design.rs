use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use fnn::export::{Emit, ExportOptions};
use fnn::folder::{self, DesignFolder, Inputs};
use fnn::import::{self, Imported, ReadOptions};
use fnn::search::Options;
use fnn::{Brief, Config, Error, Outcome, Result, designer, limits, network};

use super::watch::{self, INTERRUPTED};
use super::{Verdict, outcome, print};

/// Find a wiring for some hardware, and write the kit to build it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// A TOML config; flags override it
    config: Option<PathBuf>,
    /// Nodes [left out: as many as possible]
    #[arg(long, value_name = "N")]
    nodes: Option<usize>,
    /// NICs in each node [left out: as few as possible]
    #[arg(long, value_name = "R")]
    nics: Option<usize>,
    /// Ports on each switch [left out: as few as possible]
    #[arg(long, value_name = "K")]
    ports: Option<usize>,
    /// The most switches to use [left out: as few as possible]
    #[arg(long, value_name = "M")]
    switches: Option<usize>,
    /// Ports to keep free on each switch
    #[arg(long, value_name = "N")]
    uplinks: Option<usize>,
    /// The speed of each link, for figures in Gb/s
    #[arg(long, value_name = "SPEED")]
    gbps: Option<f64>,
    /// Pairs that must share a switch: all, ring, hypercube, torus:8x8, file:PATH, ... [default: all]
    #[arg(long, value_name = "PATTERN")]
    require: Vec<String>,
    /// Pairs that should share two switches
    #[arg(long, value_name = "PATTERN")]
    prefer: Vec<String>,
    /// Consecutive MPI ranks on each node, for `file:` patterns [default: 1]
    #[arg(long, value_name = "N")]
    ranks_per_node: Option<usize>,
    /// If not all required pairs can be covered, cover the most traffic
    #[arg(long)]
    fractional: bool,
    /// A design or wiring table to change with the fewest moves
    #[arg(long, value_name = "OLD")]
    from: Option<PathBuf>,
    /// A switch of OLD, or one of its ports, that must take no cable
    #[arg(long, value_name = "SWITCH[:PORT]")]
    dead: Vec<String>,
    /// Designs to breed from; the result is no worse than the best of them
    #[arg(long, value_name = "DIR", num_args = 1..)]
    parents: Vec<PathBuf>,
    /// Without --time, a seed always gives the same wiring [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// End the whole run within this time, and search for up to this long
    #[arg(long, value_name = "SECONDS")]
    time: Option<f64>,
    /// Multiply the work of the search by this; it has no effect with --time
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    effort: f64,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
    /// Stop once the pairs are covered on the least hardware
    #[arg(long)]
    no_tune: bool,
    /// Folder to write to [default: out/NAME]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Replace a design that is in the folder
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    export: ExportOptions,
    #[command(flatten)]
    read: ReadOptions,
}

const EXAMPLES: &str = "\
Examples:
  fnn design --nodes 64 --nics 4 --ports 24 -o out/cluster
  fnn design configs/nak.toml -o out/nak
  fnn design --from out/nak --nodes 66 -o out/nak-66";

pub fn run(args: &Args) -> Result<Verdict> {
    let began = Instant::now();
    let time = args
        .time
        .map(|seconds| limits::duration(seconds).map_err(|error| error.at("--time")))
        .transpose()?;
    limits::check_effort(args.effort).map_err(|error| error.at("--effort"))?;
    watch::use_threads(args.threads)?;
    let config = args.config()?;
    let mut brief = args.brief(&config)?;
    brief.notes.iter().for_each(print::note);
    brief.settings.network = args.export.network.settings(&brief.settings.network)?;
    if let Some(nodes) = brief.request.nodes {
        args.export.check(nodes)?;
        if args.export.emit.contains(&Emit::Network) {
            let (settings, options) = (&brief.settings.network, &args.export.network);
            network::check(&brief.nodes()?, &brief.least_switches(), settings, options)?;
        }
    }
    let path = args.output.clone().unwrap_or_else(|| folder::default_path(&brief.name));
    let is_parent = args.parents.iter().any(|parent| folder::is_home_of(&path, parent));
    let folder =
        DesignFolder::claim(&path, args.force || is_parent, &args.inputs(&config, &brief))?;

    let writing = args.export.expected_time(brief.figures().nodes, brief.likely_cables());
    let options = Options {
        deadline: time.map(|time| {
            began + time.saturating_sub(writing).max(time / 4).max(Duration::from_millis(1))
        }),
        work: args.effort,
        interrupt: Some(&INTERRUPTED),
        tune: !args.no_tune,
        ..brief.options()
    };
    watch::catch_signals();
    // A half-done change is of no use without its move list, so it is not saved on the way.
    let save = |hardware: &_, wiring: &_| match args.from {
        None => folder.save(&designer::plan(&brief, hardware, wiring)?.0),
        Some(_) => Ok(()),
    };
    let designed = match watch::watching(save, |watch| fnn::design(&brief, &options, watch))? {
        Outcome::Designed(designed) => designed,
        Outcome::Refused(refusal) => {
            return print::out(outcome::refusal(&refusal)).map(|()| Verdict::Fails);
        }
    };
    let written = folder.write(&designed, &args.export)?;
    if INTERRUPTED.load(Relaxed) {
        print::err("interrupted: this is the best wiring so far");
    }
    outcome::report(&designed, &path, &written)?;
    Ok(if designed.scores.is_covered() { Verdict::Holds } else { Verdict::Fails })
}

impl Args {
    fn config(&self) -> Result<Config> {
        let mut config = self.config.as_deref().map_or(Ok(Config::default()), Config::read)?;
        config.nodes = self.nodes.or(config.nodes);
        config.nics = self.nics.or(config.nics);
        config.ports = self.ports.or(config.ports);
        config.switches = self.switches.or(config.switches);
        config.uplinks = self.uplinks.or(config.uplinks);
        config.gbps = self.gbps.or(config.gbps);
        config.ranks_per_node = self.ranks_per_node.or(config.ranks_per_node);
        config.seed = self.seed.or(config.seed);
        config.fractional = self.fractional.then_some(true).or(config.fractional);
        config.dead.items.extend(self.dead.iter().cloned());
        for (flags, texts) in
            [(&self.require, &mut config.require), (&self.prefer, &mut config.prefer)]
        {
            if !flags.is_empty() {
                *texts = flags.iter().collect();
            }
        }
        Ok(config)
    }

    fn inputs(&self, config: &Config, brief: &Brief) -> Inputs {
        let folders = [&config.require.folder, &config.prefer.folder];
        let traffic =
            brief.request.files().flat_map(|file| folders.map(|folder| folder.join(file)));
        let named = [&self.config, &self.from, &config.inventory].into_iter().flatten();
        Inputs::default().with(named).with(&self.parents).with(traffic)
    }

    fn brief(&self, config: &Config) -> Result<Brief> {
        let read = |path: &Path| -> Result<Imported> {
            let imported = import::read_part(path, &self.read, config.nodes)?;
            if !imported.is_design {
                print::note(format!("{} is read as {}", path.display(), imported.reading));
            }
            imported.notes.iter().for_each(print::note);
            Ok(imported)
        };
        let (parents, absent): (Vec<&PathBuf>, Vec<_>) = self
            .parents
            .iter()
            .partition(|path| path.is_file() || folder::of_design(path).is_some());
        absent.iter().for_each(|path| {
            print::note(format!("{} holds no design yet, so it is no parent", path.display()))
        });
        let parents: Vec<Imported> =
            parents.into_iter().map(|path| read(path)).collect::<Result<_>>()?;
        if parents.is_empty()
            && !absent.is_empty()
            && *config == Config::default()
            && self.from.is_none()
        {
            return Err(Error::new("none of the parents holds a design")
                .at("--parents")
                .hint("give a config too, to start afresh"));
        }
        Brief::building_on(config, self.from.as_deref().map(read).transpose()?, parents)
    }
}
