//! Cables between named devices: what every reader of wiring produces.

use rustc_hash::FxHashMap;

use super::alias::bare_number;
use super::columns::check_name;
use super::place::{Errors, on_line, quoted};
use crate::plan::{PortUse, Position};
use crate::words::number;
use crate::{Error, Result, limits};

/// One end of a cable. `socket` is a NIC or port, and empty if the table does not state it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct End<'a> {
    pub device: &'a str,
    pub socket: &'a str,
}

impl<'a> From<&'a str> for End<'a> {
    fn from(device: &'a str) -> Self {
        Self { device, socket: "" }
    }
}

/// Names, numbered in the order in which they first appear.
#[derive(Debug, Default)]
pub(super) struct Names {
    pub list: Vec<String>,
    numbers: FxHashMap<String, usize>,
    /// How many cables each has had added.
    cables: Vec<u32>,
}

impl Names {
    pub fn number(&mut self, name: &str) -> usize {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            self.numbers.insert(name.to_owned(), self.list.len());
            self.list.push(name.to_owned());
            self.cables.push(0);
            self.list.len() - 1
        })
    }

    /// Undoes an export that wrote every whole number as `5.0`.
    pub fn drop_decimal_points(&mut self) {
        let whole = |name: &str| name.strip_suffix(".0").and_then(bare_number);
        let dotted =
            self.names().filter(|name| name.contains('.')).map(whole).collect::<Option<Vec<_>>>();
        if dotted.is_some_and(|dotted| dotted.len() > 1) {
            for (index, name) in
                self.list.iter_mut().enumerate().filter(|(_, name)| name.contains('.'))
            {
                name.truncate(name.len() - 2);
                self.numbers.entry(name.clone()).or_insert(index);
            }
        }
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.list.iter().map(String::as_str)
    }
}

/// A cable, with its ends as numbers in the listing's [`Names`].
#[derive(Debug, Default)]
pub(super) struct Entry {
    pub node: u32,
    pub nic: Option<u32>,
    pub switch: u32,
    pub port: Option<u32>,
    /// 0 if the cable comes from no line.
    pub line: u32,
    pub details: Option<Box<Details>>,
}

/// What a cable list may say besides the two ends.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Details {
    pub id: Option<String>,
    pub colour: Option<String>,
    pub mac: Option<String>,
    pub group: Option<String>,
    pub node_position: Option<Position>,
    pub switch_position: Option<Position>,
}

#[derive(Debug, Default)]
pub(super) struct Listing {
    pub nodes: Names,
    pub switches: Names,
    pub sockets: Names,
    pub cables: Vec<Entry>,
    /// The switch, name and use of ports that have no node.
    pub idle_ports: Vec<(usize, usize, PortUse)>,
    /// The node and name of NICs that have no cable.
    pub idle_nics: Vec<(usize, usize)>,
    pub reading: String,
    pub notes: Vec<String>,
    pub gbps: Option<f64>,
    pub stated_nodes: Option<usize>,
    /// Whether it records what NICs heard, so that a cable may exist and not be listed.
    pub discovered: bool,
    pub errors: Errors,
}

impl Listing {
    /// Adds a cable. A bad name is kept as an error; only a limit stops the reading.
    pub fn add(&mut self, node: End, switch: End, line: usize) -> Result<&mut Entry> {
        if self.cables.len() >= limits::CABLES {
            return Err(too_many(limits::CABLES, "cables"));
        }
        let entry = Entry {
            node: self.node(node.device, line)? as u32,
            nic: self.socket(node.socket, line)?.map(|nic| nic as u32),
            switch: self.switch(switch.device, line)? as u32,
            port: self.socket(switch.socket, line)?.map(|port| port as u32),
            line: line as u32,
            details: None,
        };
        let loads = [
            &mut self.nodes.cables[entry.node as usize],
            &mut self.switches.cables[entry.switch as usize],
        ];
        let [a, b] = loads.map(|load| {
            *load += 1;
            *load as usize
        });
        // Whichever end proves to be the node, this is past a limit.
        if a.min(b) > limits::NICS || a.max(b) > limits::PORTS {
            let what = format!("cables on one switch, or {} on one node", limits::NICS);
            return Err(too_many(limits::PORTS, &what).at(line));
        }
        let index = self.cables.len();
        self.cables.push(entry);
        Ok(&mut self.cables[index])
    }

    pub fn node(&mut self, name: &str, line: usize) -> Result<usize> {
        enter(&mut self.nodes, &mut self.errors, name, line, (limits::NODES, "nodes or switches"))
    }

    pub fn switch(&mut self, name: &str, line: usize) -> Result<usize> {
        let limit = (limits::SWITCHES, "nodes or switches");
        enter(&mut self.switches, &mut self.errors, name, line, limit)
    }

    pub fn socket(&mut self, name: &str, line: usize) -> Result<Option<usize>> {
        if name.is_empty() {
            return Ok(None);
        }
        enter(&mut self.sockets, &mut self.errors, name, line, (limits::CABLES, "ports")).map(Some)
    }

    /// Fails if any line was bad. The wiring is then never judged, so names that occur only once
    /// among others that recur are reported with the errors, as likely slips.
    pub fn check(&mut self) -> Result<()> {
        let Err(errors) = self.errors.check() else { return Ok(()) };
        let is_rare = |names: &Names| {
            10 * names.cables.iter().filter(|&&cables| cables == 1).count() <= names.len().max(10)
        };
        let sides = [&self.nodes, &self.switches].map(|names| (names, is_rare(names)));
        let ends = self.cables.iter().flat_map(|cable| {
            sides
                .iter()
                .zip([cable.node, cable.switch])
                .map(|(side, at)| (side, at as usize, cable.line))
        });
        let lone = ends.filter(|&(&(names, is_rare), at, _)| {
            is_rare
                && names.len() > 3
                && names.cables[at] == 1
                && check_name(&names.list[at]).is_ok()
        });
        let slips = lone.take(20).map(|((names, _), at, line)| {
            on_line(line as usize, format!("{} occurs nowhere else", quoted(&names.list[at])))
                .hint("check its spelling")
        });
        Error::check([errors].into_iter().chain(slips))
    }

    /// Makes the nodes switches and the switches nodes.
    pub fn transpose(&mut self) {
        std::mem::swap(&mut self.nodes, &mut self.switches);
        for cable in &mut self.cables {
            std::mem::swap(&mut cable.node, &mut cable.switch);
            std::mem::swap(&mut cable.nic, &mut cable.port);
        }
    }

    /// Takes in the comments `# nodes: 64` and `# link speed: 0.1 Gb/s`.
    pub fn read_comment(&mut self, comment: &str, line: usize) -> Result<()> {
        let Some((key, value)) = comment.trim_start_matches(['#', ' ', '\t']).split_once(':')
        else {
            return Ok(());
        };
        let value = value.trim_matches([' ', '\t', ',', ';']).to_lowercase();
        if key.trim().eq_ignore_ascii_case("nodes") {
            if let Ok(nodes) = value.parse() {
                let checked = limits::check("nodes", nodes, limits::NODES).map(|()| nodes);
                self.stated_nodes = self.errors.keep(line, checked)?;
            }
        } else if key.trim().eq_ignore_ascii_case("link speed") {
            self.gbps = speed(&value);
            if self.gbps.is_none() {
                let error = on_line(line, "cannot read the link speed");
                self.errors.add(error.hint("write it as in `# link speed: 25 Gb/s`"))?;
            }
        }
        Ok(())
    }
}

fn enter(
    known: &mut Names,
    errors: &mut Errors,
    name: &str,
    line: usize,
    (limit, what): (usize, &str),
) -> Result<usize> {
    let before = known.len();
    let index = known.number(name);
    if index >= limit {
        return Err(too_many(limit, what));
    }
    if index == before {
        errors.keep(line, check_name(name))?;
    }
    Ok(index)
}

pub(super) fn too_many(limit: usize, what: &str) -> Error {
    Error::new(format!("there are more than {} {what}", number(limit)))
        .hint("that is the most that fnn takes; check that it is the right file")
}

/// fnn writes this comment, so unlike a speed in a price list, `53.125` has one meaning and is exact.
fn speed(text: &str) -> Option<f64> {
    let (figure, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let per_gigabit = match unit.chars().next() {
        Some('m') => 1e3,
        Some('g') | None => 1.0,
        _ => return None,
    };
    let gbps = figure.trim().parse::<f64>().ok()? / per_gigabit;
    limits::check_speed(gbps).is_ok().then_some(gbps)
}
