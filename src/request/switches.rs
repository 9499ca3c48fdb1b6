//! The switches of a request: those listed one by one, and a standard size for the rest.

use itertools::Itertools;

use super::config::{Config, SwitchGroup};
use super::earlier::Earlier;
use crate::model::names;
use crate::plan::{Port, PortUse, Switch};
use crate::words::{count, number, suggestion};
use crate::{Error, Result, limits};

#[derive(Debug, Clone, Default)]
pub struct Stock {
    /// Switches with sizes of their own. Those with no name yet get one in `with_ports`.
    pub listed: Vec<Switch>,
    /// Switches of an earlier design that standard ones take their names from.
    spare: Vec<Switch>,
    /// Names that may not be given again.
    retired: Vec<String>,
    /// Ports kept free on each standard switch.
    pub uplinks: usize,
    /// The port names of a standard switch, as far as they are known.
    model: Vec<Port>,
    names: Option<String>,
    port_names: Option<String>,
    /// Whether fnn chose which old switches go, to meet `switches`.
    pub was_thinned: bool,
}

impl Stock {
    pub fn new(config: &Config, earlier: Option<&Earlier>) -> Result<Self> {
        let mut stock = Self {
            names: config.names.switches.clone(),
            port_names: config.names.ports.clone(),
            ..Self::default()
        };
        if let Some(earlier) = earlier {
            stock.inherit(earlier, config)?;
        }
        stock.uplinks = config.uplinks.unwrap_or(stock.uplinks);
        let mut unnamed = 0;
        for group in &config.switch_groups {
            stock
                .add_group(group, config, &mut unnamed)
                .map_err(|error| error.at("switch_group"))?;
        }
        for dead in &config.dead.items {
            stock.kill(dead).map_err(|error| error.at(format!("dead `{dead}`")))?;
        }
        let most = config.switches.unwrap_or(usize::MAX);
        match earlier.filter(|earlier| earlier.is_home) {
            _ if stock.listed.len() <= most => {}
            Some(earlier) => stock.thin(earlier, most),
            None => {
                let message = format!(
                    "at most {} are asked for, but {} are listed",
                    count(most, "switch"),
                    number(stock.listed.len())
                );
                return Err(Error::new(message)
                    .at("switches")
                    .hint("leave the switch count out, or correct the groups"));
            }
        }
        Ok(stock)
    }

    fn inherit(&mut self, earlier: &Earlier, config: &Config) -> Result<()> {
        for old in &earlier.draft.switches {
            let is_standard = !earlier.is_exact || old.ports.len() == earlier.ports;
            let uplinks = old.ports.iter().filter(|port| port.usage == PortUse::Uplink).count();
            let mut switch = old.clone();
            if is_standard {
                self.uplinks = uplinks;
                self.model = old.ports.iter().map(|port| Port::named(&port.name)).collect();
                let ports = config.ports.unwrap_or(earlier.ports);
                if ports != old.ports.len() || config.uplinks.is_some() {
                    resize(
                        &mut switch,
                        ports,
                        config.uplinks.unwrap_or(uplinks),
                        self.port_names.as_deref(),
                    )?;
                }
            }
            if earlier.is_home || (!is_standard && config.switch_groups.is_empty()) {
                self.listed.push(switch);
            } else if config.switch_groups.is_empty() && config.names.switches.is_none() {
                self.spare.push(switch);
            }
        }
        // Switches of one size but with different uplinks are not interchangeable.
        if !self.spare.iter().map(Switch::usable_ports).all_equal() {
            self.listed.append(&mut self.spare);
        }
        Ok(())
    }

    /// A switch without a name stands for the next of those already listed, if there is one.
    fn add_group(
        &mut self,
        group: &SwitchGroup,
        config: &Config,
        unnamed: &mut usize,
    ) -> Result<()> {
        let members = match (names::stated(group.names.as_deref(), group.count)?, group.count) {
            (Some(names), _) => names,
            (None, Some(count)) => vec![String::new(); count],
            _ => {
                return Err(Error::new("it has no switches")
                    .hint("give it `count`, or `names` as a host list"));
            }
        };
        let ports = self.listed.iter().map(|switch| switch.ports.len()).sum::<usize>()
            + members.len() * group.ports;
        limits::check("switch ports", ports.max(1), limits::CABLES)?;
        let known = self.listed.iter().map(|switch| switch.name.clone()).zip(0..).into_group_map();
        for name in members {
            let place = if name.is_empty() {
                *unnamed
            } else {
                known.get(&name).map_or(self.listed.len(), |places| places[0])
            };
            if place == self.listed.len() {
                self.listed.push(Switch { name, ..Switch::default() });
            }
            *unnamed = (*unnamed).max(place + 1);
            let port_names = group.port_names.as_deref().or(self.port_names.as_deref());
            resize(
                &mut self.listed[place],
                group.ports,
                group.uplinks.or(config.uplinks).unwrap_or(0),
                port_names,
            )?;
        }
        limits::check("switches", self.listed.len().max(1), limits::SWITCHES)
    }

    fn kill(&mut self, dead: &str) -> Result<()> {
        let find = |name: &str| {
            self.listed.iter().position(|switch| switch.name.eq_ignore_ascii_case(name.trim()))
        };
        let (name, port) = dead
            .rsplit_once(':')
            .filter(|_| find(dead).is_none())
            .map_or((dead, None), |(name, port)| (name, Some(port.trim())));
        let Some(place) = find(name) else {
            if self.retired.iter().any(|dead| dead.eq_ignore_ascii_case(name.trim())) {
                return Ok(());
            }
            let known = self.listed.iter().map(|switch| switch.name.as_str());
            let known: Vec<&str> = known.filter(|name| !name.is_empty()).take(40).collect();
            let hint = if known.is_empty() {
                "name the design that has it with --from, or give its switch group `names`"
                    .to_owned()
            } else {
                suggestion(name, &known)
            };
            return Err(Error::new(format!("there is no switch `{name}`")).hint(hint));
        };
        let Some(name) = port else {
            self.retired.push(self.listed.remove(place).name);
            return Ok(());
        };
        let ports = &mut self.listed[place].ports;
        let hint = match ports.first().zip(ports.last()) {
            Some((first, last)) => format!("its ports are {} to {}", first.name, last.name),
            None => "it has no ports, so name the switch alone".to_owned(),
        };
        let port = ports.iter_mut().find(|port| port.name.eq_ignore_ascii_case(name));
        port.ok_or_else(|| Error::new(format!("it has no port `{name}`")).hint(hint))?.usage =
            PortUse::Dead;
        Ok(())
    }

    /// Keeps the `most` switches that have the most cables.
    fn thin(&mut self, earlier: &Earlier, most: usize) {
        let loads = earlier
            .draft
            .cables
            .iter()
            .map(|cable| &earlier.draft.switches[cable.switch].name)
            .counts();
        let lightest = self
            .listed
            .iter()
            .rev()
            .map(|switch| &switch.name)
            .sorted_by_key(|name| loads.get(name));
        let going: rustc_hash::FxHashSet<String> =
            lightest.take(self.listed.len() - most).cloned().collect();
        self.listed.retain(|switch| !going.contains(&switch.name));
        self.retired.extend(going);
        self.was_thinned = true;
    }

    /// The listed switches, then standard ones with these numbers of usable ports.
    pub fn with_ports(&self, usable: &[u32]) -> Result<Vec<Switch>> {
        let mut switches = self.listed.clone();
        for (index, &usable) in usable.iter().enumerate() {
            let mut switch = self
                .spare
                .get(index)
                .cloned()
                .unwrap_or_else(|| Switch { ports: self.model.clone(), ..Switch::default() });
            resize(
                &mut switch,
                usable as usize + self.uplinks,
                self.uplinks,
                self.port_names.as_deref(),
            )?;
            switches.push(switch);
        }
        let named =
            switches.iter().map(|switch| switch.name.as_str()).filter(|name| !name.is_empty());
        let taken: Vec<&str> = named.chain(self.retired.iter().map(String::as_str)).collect();
        let last = taken.iter().copied().max_by(|a, b| names::natural_order(a, b));
        let more = names::more(
            &taken,
            switches.len() + self.retired.len() - taken.len(),
            self.names.as_deref(),
            last,
            "sw",
        );
        let more = more.map_err(|error| error.at("names.switches"))?;
        switches
            .iter_mut()
            .filter(|switch| switch.name.is_empty())
            .zip(more)
            .for_each(|(switch, name)| switch.name = name);
        Ok(switches)
    }
}

/// Gives a switch so many ports, of which the last are uplinks. Dead ones stay dead.
fn resize(
    switch: &mut Switch,
    ports: usize,
    uplinks: usize,
    port_names: Option<&str>,
) -> Result<()> {
    check_uplinks(ports, uplinks)?;
    let taken: Vec<&str> = switch.ports.iter().map(|port| port.name.as_str()).collect();
    let source = port_names.or(taken.is_empty().then_some("{1}"));
    let more =
        names::more(&taken, ports.saturating_sub(taken.len()), source, taken.last().copied(), "");
    switch
        .ports
        .extend(more.map_err(|error| error.at("names.ports"))?.into_iter().map(Port::named));
    switch.ports.truncate(ports);
    for (index, port) in
        switch.ports.iter_mut().enumerate().filter(|(_, port)| port.usage != PortUse::Dead)
    {
        port.usage = if index + uplinks < ports { PortUse::Node } else { PortUse::Uplink };
    }
    Ok(())
}

pub fn check_uplinks(ports: usize, uplinks: usize) -> Result<()> {
    if uplinks < ports {
        return Ok(());
    }
    let message =
        format!("{} leave no room for nodes on {}", count(uplinks, "uplink"), count(ports, "port"));
    Err(Error::new(message)
        .at("uplinks")
        .hint("`ports` counts all ports of a switch, uplinks included"))
}
