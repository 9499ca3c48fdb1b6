//! One search, and the `fnn design` command that repeats it.

use itertools::Itertools;

use super::Survey;
use super::offer::gbps;
use crate::import::prices::Mbps;
use crate::model::{Demand, Needs, Pattern};
use crate::plan::Draft;
use crate::request::SwitchGroup;
use crate::search::{self, Options, Solution};
use crate::{Brief, Config, Error, Result, limits};

/// The share of the usual work that a search of up to `QUICK_NODES` gets. Larger ones get more.
const QUICK: f64 = 0.01;
const QUICK_NODES: usize = 16_384;

#[derive(Debug, Clone)]
pub struct Trial {
    config: Config,
    effort: f64,
    tune: bool,
}

impl Survey {
    fn config(&self, require: &[String]) -> Config {
        Config {
            require: require.iter().collect(),
            ranks_per_node: self.ranks_per_node,
            seed: Some(self.seed),
            ..Config::default()
        }
    }

    /// The patterns, read as `fnn design` reads them.
    pub(super) fn patterns(&self, nodes: usize) -> Result<Vec<Pattern>> {
        let config = Config {
            nodes: Some(nodes),
            nics: Some(1),
            ports: Some(2),
            ..self.config(&self.require)
        };
        Ok(Brief::new(&config)?.request.require)
    }

    pub(super) fn demand(&self, nodes: usize) -> Result<Demand> {
        let demand = Needs::new(&self.patterns(nodes)?, &[], nodes, &Default::default())?.required;
        if demand.is_empty() {
            return Err(Error::new("the patterns name no pair of nodes")
                .at("--require")
                .hint("leave them out to require all pairs"));
        }
        Ok(demand)
    }
}

impl Trial {
    /// A search for a wiring of `nodes` nodes on at most `switches`, or else on the fewest.
    pub fn new(
        survey: &Survey,
        require: &[String],
        [nodes, nics, ports]: [usize; 3],
        switches: Option<usize>,
    ) -> Self {
        let [nodes_given, nics, ports] = [nodes, nics, ports].map(Some);
        let config = Config { nodes: nodes_given, nics, ports, switches, ..survey.config(require) };
        let share = QUICK * nodes.div_ceil(QUICK_NODES) as f64;
        Self { config, effort: rounded(share * survey.effort), tune: true }
    }

    /// Uses switches with these numbers of ports before any others.
    pub fn after(mut self, listed: &[usize]) -> Self {
        let group =
            |(count, &ports)| SwitchGroup { ports, count: Some(count), ..SwitchGroup::default() };
        self.config.switch_groups = listed.iter().dedup_with_count().map(group).collect();
        self
    }

    /// A search for the most nodes, with `patience` times the usual work.
    pub fn most_nodes(survey: &Survey, nics: usize, ports: usize, patience: f64) -> Self {
        let config =
            Config { nics: Some(nics), ports: Some(ports), ..survey.config(&survey.require) };
        Self { config, effort: rounded(QUICK * patience * survey.effort), tune: false }
    }

    /// Its solution with the parts as `fnn design` writes it, or `None` if a proof rules one out.
    pub fn run(&self) -> Result<Option<(Solution, Draft)>> {
        let brief = Brief::new(&self.config)?;
        let options = Options { work: self.effort, tune: self.tune, ..brief.options() };
        let Ok(solution) =
            brief.with_question(|question| search::solve(question, &options, &()))?
        else {
            return Ok(None);
        };
        let draft = brief.draft(&solution.hardware, &solution.wiring)?;
        Ok(Some((solution, draft)))
    }

    pub fn command(&self, speed: Option<Mbps>) -> String {
        let config = &self.config;
        let counts = [
            ("nodes", config.nodes),
            ("nics", config.nics),
            ("ports", config.ports),
            ("switches", config.switches),
            ("ranks-per-node", config.ranks_per_node),
        ];
        let counts =
            counts.into_iter().filter_map(|(flag, value)| Some(format!("--{flag} {}", value?)));
        // Only a NUL cannot be quoted, and no argument holds one.
        let quoted = |text| shlex::try_quote(text).unwrap_or_default();
        let flags = counts
            .chain(speed.map(|speed| format!("--gbps {}", gbps(speed))))
            .chain(config.require.items.iter().map(|text| format!("--require {}", quoted(text))))
            .chain(config.seed.filter(|&seed| seed != 1).map(|seed| format!("--seed {seed}")))
            .chain([format!("--effort {}", self.effort)])
            .chain((!self.tune).then(|| "--no-tune".to_owned()));
        let flags = { flags }.join(" ");
        if config.switch_groups.is_empty() {
            return format!("fnn design {flags}");
        }
        // Only a config can list switches of several sizes.
        let group = |group: &SwitchGroup| {
            format!("{{ports={},count={}}}", group.ports, group.count.unwrap_or(0))
        };
        let groups = config.switch_groups.iter().map(group).join(",");
        format!("printf 'name=\"fnn\"\\nswitch_group=[{groups}]' | fnn design /dev/stdin {flags}")
    }
}

/// Short to print, and within what `--effort` takes.
fn rounded(effort: f64) -> f64 {
    ((effort * 1e4).round() / 1e4).clamp(1e-4, limits::EFFORT)
}
