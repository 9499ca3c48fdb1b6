use std::path::{Path, PathBuf};

use fnn::import::{self, Expected, Imported, ReadOptions};
use fnn::model::Needs;
use fnn::verify::{self, Limits, Report};
use fnn::{Error, Result, limits};

use super::{Verdict, print};

/// Score a wiring, list its faults, and compare it with the plan
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// A design folder, its design.json, a wiring table, or a folder of lldpctl dumps
    file: PathBuf,
    /// How many nodes there should be
    #[arg(long, value_name = "N")]
    nodes: Option<usize>,
    /// The most cables that a node may have
    #[arg(long, value_name = "R")]
    nics: Option<usize>,
    /// The most cables that a switch may have
    #[arg(long, value_name = "K")]
    ports: Option<usize>,
    /// Pairs that must share a switch [default: a design's own, or else all]
    #[arg(long, value_name = "PATTERN")]
    require: Vec<String>,
    /// Pairs that should share two switches [default: a design's own]
    #[arg(long, value_name = "PATTERN")]
    prefer: Vec<String>,
    /// The design or table that the wiring should match
    #[arg(long, value_name = "PLAN")]
    against: Option<PathBuf>,
    /// The speed of each link, for figures in Gb/s
    #[arg(long, value_name = "SPEED")]
    gbps: Option<f64>,
    /// Consecutive MPI ranks on each node, for `file:` patterns
    #[arg(long, value_name = "N", default_value_t = 1)]
    ranks_per_node: usize,
    /// How many faults of each kind to list [default: 20, or 100 in JSON]
    #[arg(long, value_name = "N")]
    show: Option<usize>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadOptions,
}

const EXAMPLES: &str = "\
Examples:
  fnn verify designs/nak-2010.txt --ports 24 --prefer hypercube --prefer ring
  fnn verify lldp-dumps/ --against out/nak";

pub fn run(args: &Args) -> Result<Verdict> {
    args.check()?;
    let report = match &args.against {
        Some(plan) => args.verify_against(plan)?,
        None => args.verify_alone()?,
    };
    if args.json {
        print::out(serde_json::to_string_pretty(&report).map_err(Error::new)?)?;
    } else {
        print::out(&report)?;
    }
    Ok(if report.ok { Verdict::Holds } else { Verdict::Fails })
}

impl Args {
    fn check(&self) -> Result<()> {
        let counts = [
            ("--nodes", "nodes", self.nodes, limits::NODES),
            ("--nics", "NICs", self.nics, limits::NICS),
            ("--ports", "ports", self.ports, limits::PORTS),
            ("--ranks-per-node", "ranks", Some(self.ranks_per_node), limits::RANKS_PER_NODE),
            ("--show", "faults", self.show, limits::LISTED_FAULTS),
        ];
        limits::check_all(counts, ("--gbps", self.gbps))
    }

    fn verify_alone(&self) -> Result<Report> {
        let mut options = self.read.clone();
        options.expected.nodes = self.nodes;
        let mut wiring = import::read(&self.file, &options)?;
        wiring.draft.gbps = self.gbps.or(wiring.draft.gbps);
        let nodes = self.nodes.or(wiring.request.nodes.filter(|_| !wiring.is_design));
        verify::expect_nodes(&mut wiring, nodes.unwrap_or(0));
        let needs = self.needs(&wiring)?;
        let limits = Limits { nodes, nics: self.nics, ports: self.ports };
        Ok(verify::check(&wiring, &needs, limits, self.most_faults()))
    }

    fn verify_against(&self, plan: &Path) -> Result<Report> {
        let mut options =
            ReadOptions { ignore: self.read.ignore.clone(), ..ReadOptions::default() };
        options.expected.nodes = self.nodes;
        let mut plan = import::read(plan, &options)?;
        verify::expect_nodes(&mut plan, self.nodes.unwrap_or(0));
        let options = ReadOptions { expected: Expected::from(&plan.draft), ..self.read.clone() };
        let mut built = import::read(&self.file, &options)?;
        built.draft.gbps = self.gbps.or(built.draft.gbps).or(plan.draft.gbps);
        let has_patterns =
            built.is_design && !plan.is_design && built.draft.nodes.len() == plan.draft.nodes.len();
        let needs = self.needs(if has_patterns { &built } else { &plan })?;
        let limits = Limits { nodes: self.nodes, nics: self.nics, ports: self.ports };
        verify::compare(&built, &plan, &needs, limits, self.most_faults())
    }

    fn most_faults(&self) -> usize {
        self.show.unwrap_or(if self.json { 100 } else { 20 })
    }

    /// The patterns of the flags, or else those that `source` was designed for.
    fn needs(&self, source: &Imported) -> Result<Needs> {
        let request = source.request_with(&self.require, &self.prefer, self.ranks_per_node)?;
        request.needs(&source.draft.nodes)
    }
}
