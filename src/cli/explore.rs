use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fnn::explore::report::{data, text};
use fnn::explore::{self, Progress, Survey, plot};
use fnn::import::prices::PriceList;
use fnn::{Error, Result, files};
use itertools::Itertools;

use super::{Verdict, print, watch};

/// Choose the hardware: compare FNNs with one switch, bonded switches and leaf-spine
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(group = clap::ArgGroup::new("list").requires("nodes"))]
pub struct Args {
    /// A node count, a list such as 64,96, or a range such as 64-128 or 64-128:16
    #[arg(long, value_name = "N")]
    nodes: Option<String>,
    /// A table with the columns kind,name,ports,gbps,price [left out: show the most nodes for each
    /// NIC and port count]
    #[arg(long, value_name = "FILE", group = "list")]
    prices: Option<PathBuf>,
    /// Use a built-in list of made-up prices
    #[arg(long, group = "list")]
    example_prices: bool,
    /// Pairs that must share a switch: all, ring, hypercube, torus:8x8, file:PATH, ... [default: all]
    #[arg(long, value_name = "PATTERN")]
    require: Vec<String>,
    /// Consecutive MPI ranks on each node, for `file:` patterns [default: 1]
    #[arg(long, value_name = "N")]
    ranks_per_node: Option<usize>,
    /// The most NIC cards that a node can hold [default: no limit]
    #[arg(long, value_name = "N", requires = "list")]
    slots: Option<usize>,
    /// The most ports that a node may use [default: 6, and up to 8 where it takes more]
    #[arg(long, value_name = "R")]
    nics: Option<usize>,
    /// The most that an option may cost
    #[arg(long, value_name = "AMOUNT", requires = "list")]
    budget: Option<f64>,
    /// The least worst bisection that an option must have
    #[arg(long, value_name = "GBPS", requires = "list")]
    min_gbps: Option<f64>,
    /// Switch sizes for the table of most nodes
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with = "list")]
    #[arg(default_value = "8,16,24,32,48,64")]
    ports: Vec<usize>,
    /// Also list the options that others beat
    #[arg(long, requires = "list")]
    all: bool,
    /// Multiply the work of each search by this
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    effort: f64,
    /// A seed always gives the same options
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
    /// Also write the table to this CSV file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write a plot of cost against bandwidth to this SVG file
    #[arg(long, value_name = "FILE", requires = "list")]
    svg: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  fnn explore
  fnn explore --nodes 128 --example-prices --svg options.svg
  fnn explore --nodes 96-128:16 --prices prices.csv --slots 2 --require hypercube

A price list:
  kind,name,ports,gbps,price,owned
  switch,48-port,48,10,1900,2
  nic,dual-port,2,10,90,
  cable,patch,,10,6,";

pub fn run(args: &Args) -> Result<Verdict> {
    watch::use_threads(args.threads)?;
    let nodes = args.nodes.as_deref().map_or(Ok(Vec::new()), explore::node_counts);
    let nodes = nodes.map_err(|error| error.at("--nodes"))?;
    args.check_outputs()?;
    let prices = match &args.prices {
        Some(path) => PriceList::read(path)?,
        None if args.example_prices => PriceList::parse(explore::EXAMPLE_PRICES.as_bytes())?,
        None => return capacities(args, &nodes),
    };
    let found = watched(|progress| explore::compare(&nodes, &args.survey(), &prices, progress))?;
    print::out(match args.json {
        true => format!("{:#}", data::comparisons_json(&found, &prices)),
        false => text::comparisons(&found, &prices),
    })?;
    write(&args.csv, |out| data::comparisons_csv(&found, &prices, out))?;
    write(&args.svg, |out| plot::write(&found, &prices, out))?;
    Ok(if found.iter().all(|one| !one.rows.is_empty()) { Verdict::Holds } else { Verdict::Fails })
}

fn capacities(args: &Args, nodes: &[usize]) -> Result<Verdict> {
    let found = watched(|progress| explore::capacities(&args.survey(), &args.ports, progress))?;
    print::out(match args.json {
        true => format!("{:#}", data::capacities_json(&found)),
        false => text::capacities(&found, nodes),
    })?;
    write(&args.csv, |out| data::capacities_csv(&found, out))?;
    Ok(if found.is_empty() { Verdict::Fails } else { Verdict::Holds })
}

fn watched<T>(search: impl FnOnce(Progress) -> T) -> T {
    let line = watch::progress_line();
    search(&|text| {
        line.inc(1);
        line.set_message(format!("search {}: {text}", line.position()));
    })
}

fn write(
    path: &Option<PathBuf>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    path.as_ref().map_or(Ok(()), |path| files::write_file(path, fill))
}

impl Args {
    fn survey(&self) -> Survey {
        Survey {
            require: self.require.clone(),
            ranks_per_node: self.ranks_per_node,
            nics: self.nics,
            slots: self.slots,
            budget: self.budget,
            min_gbps: self.min_gbps,
            seed: self.seed,
            effort: self.effort,
            keep_all: self.all,
        }
    }

    fn check_outputs(&self) -> Result<()> {
        let paths = [&self.prices, &self.csv, &self.svg].into_iter().flatten();
        let real = |path: &Path| path.canonicalize().unwrap_or(path.to_owned());
        match paths.duplicates_by(|path| real(path)).next() {
            Some(path) => Err(Error::new(
                "writing this file would replace the price list or the other output",
            )
            .at(path.display())
            .hint("give each file its own name")),
            None => Ok(()),
        }
    }
}
