//! The TOML config. Flags fill in the same fields.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::settings::{Cabling, Labels, Network, Racks, Settings};
use crate::words::suggestion;
use crate::{Error, Result, files, limits};

/// A config is a page or two; one far larger is some other file.
const MOST_BYTES: u64 = 16 << 20;

/// A request for a design, with everything optional. docs/config.md describes each key.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub name: Option<String>,
    pub nodes: Option<usize>,
    pub nics: Option<usize>,
    /// On each switch, uplinks included.
    pub ports: Option<usize>,
    /// At most this many.
    pub switches: Option<usize>,
    /// Ports kept free on each switch.
    pub uplinks: Option<usize>,
    pub gbps: Option<f64>,
    pub require: Texts,
    pub prefer: Texts,
    pub fractional: Option<bool>,
    pub ranks_per_node: Option<usize>,
    pub seed: Option<u64>,
    pub inventory: Option<PathBuf>,
    /// Switches, and `switch:port`s, that take no cable.
    pub dead: Texts,
    pub names: Names,
    #[serde(rename = "group")]
    pub groups: Vec<Group>,
    #[serde(rename = "switch_group")]
    pub switch_groups: Vec<SwitchGroup>,
    pub racks: Option<Racks>,
    pub cabling: Option<Cabling>,
    pub labels: Option<Labels>,
    pub network: Option<Network>,
}

/// One string or a list of them.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(from = "OneOrMany")]
pub struct Texts {
    pub items: Vec<String>,
    /// The folder that relative paths in them start from.
    pub folder: PathBuf,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected text in quotes, or a list such as [\"ring\", \"hypercube\"]"
)]
enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

/// Each is a host list, such as `n[001-064]`, or a counter, such as `n{001}`.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Names {
    pub nodes: Option<String>,
    pub switches: Option<String>,
    pub nics: Option<String>,
    pub ports: Option<String>,
}

/// Nodes with a name in common, and perhaps NICs of their own.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub name: String,
    pub count: Option<usize>,
    pub names: Option<String>,
    pub nics: Option<usize>,
    pub nic_names: Option<String>,
}

/// Switches of one size.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SwitchGroup {
    pub ports: usize,
    pub count: Option<usize>,
    pub names: Option<String>,
    pub uplinks: Option<usize>,
    pub port_names: Option<String>,
}

impl From<OneOrMany> for Texts {
    fn from(texts: OneOrMany) -> Self {
        match texts {
            OneOrMany::One(text) => Self::from_iter([text]),
            OneOrMany::Many(texts) => Self::from_iter(texts),
        }
    }
}

impl<T: Into<String>> FromIterator<T> for Texts {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self { items: items.into_iter().map(Into::into).collect(), folder: PathBuf::new() }
    }
}

impl Config {
    /// Reads a config. Paths in it start from its own folder.
    pub fn read(path: &Path) -> Result<Self> {
        let text = files::decode(&files::read_at_most(path, MOST_BYTES)?);
        let mut config = Self::parse(&text.map_err(|error| error.at(path.display()))?, path)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        config.inventory = config.inventory.map(|inventory| folder.join(inventory));
        (config.require.folder, config.prefer.folder) = (folder.to_owned(), folder.to_owned());
        config.name =
            config.name.or_else(|| Some(path.file_stem()?.to_string_lossy().into_owned()));
        Ok(config)
    }

    /// Reads the text of the config at `path`, which only lends its name.
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        toml::from_str(text).map_err(|cause: toml::de::Error| {
            let start = cause.span().map_or(0, |span| span.start);
            let line = text.bytes().take(start).filter(|&byte| byte == b'\n').count();
            explain(cause.message(), text.lines().nth(line).unwrap_or("")).at(format!(
                "{}:{}",
                path.display(),
                line + 1
            ))
        })
    }

    /// The `old` settings, with each section that this config has in place of theirs.
    pub fn settings_over(&self, old: Settings) -> Result<Settings> {
        let settings = Settings {
            racks: self.racks.clone().unwrap_or(old.racks),
            cabling: self.cabling.clone().unwrap_or(old.cabling),
            labels: self.labels.clone().unwrap_or(old.labels),
            network: self.network.clone().unwrap_or(old.network),
        };
        settings.check().map(|()| settings)
    }

    /// Refuses numbers that are out of range.
    pub(super) fn check(&self) -> Result<()> {
        let mut counts = vec![
            ("nodes", "nodes", self.nodes, limits::NODES),
            ("nics", "NICs", self.nics, limits::NICS),
            ("ports", "ports", self.ports, limits::PORTS),
            ("switches", "switches", self.switches, limits::SWITCHES),
            ("uplinks", "uplinks", self.uplinks.filter(|&uplinks| uplinks > 0), limits::PORTS),
            ("ranks_per_node", "ranks", self.ranks_per_node, limits::RANKS_PER_NODE),
        ];
        for group in &self.groups {
            counts.push(("group.count", "nodes", group.count, limits::NODES));
            counts.push(("group.nics", "NICs", group.nics, limits::NICS));
        }
        for group in &self.switch_groups {
            counts.push(("switch_group.count", "switches", group.count, limits::SWITCHES));
            counts.push(("switch_group.ports", "ports", Some(group.ports), limits::PORTS));
        }
        limits::check_all(counts, ("gbps", self.gbps))
    }
}

/// Rewords the parser's message about `line`.
fn explain(message: &str, line: &str) -> Error {
    if toml::from_str::<Config>(line).is_ok_and(|alone| alone != Config::default())
        && !line.trim_start().starts_with('[')
        && !message.starts_with("duplicate")
    {
        return Error::new(format!("`{}` does not belong in this section", line.trim()))
            .hint("put it above the first line in brackets");
    }
    // serde gives the keys only as text: "unknown field `x`, expected one of `a`, `b`".
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match quoted.split_first() {
        Some((key, known)) if message.starts_with("unknown field") => {
            Error::new(format!("there is no key `{key}` here")).hint(suggestion(key, known))
        }
        _ => {
            let message = message
                .replace("usize", "a whole number, 0 or more")
                .replace("u64", "a whole number, 0 or more")
                .replace("f64", "a number");
            let line: String = line.trim().chars().take(60).collect();
            Error::new(format!("{}, in `{line}`", message.trim()))
                .hint("a config is TOML, with lines such as `nodes = 64` and `require = \"ring\"`")
        }
    }
}
