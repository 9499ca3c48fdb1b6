//! Turns a config, and any earlier designs, into a checked request.

mod config;
mod earlier;
mod nodes;
mod switches;

pub use config::{Config, Group, Names, SwitchGroup, Texts};

use earlier::Earlier;
use nodes::Roster;
use switches::Stock;

use crate::import::{self, Imported, PatternContext};
use crate::model::{Hardware, Needs, Pattern, Wiring, names};
use crate::plan::{Draft, Node, Request, groups};
use crate::search::{Figure, Figures, Options, Question};
use crate::settings::Settings;
use crate::words::{count, number};
use crate::{Error, Result, limits};

/// A request that has been checked, and is ready for [`design`](crate::design).
#[derive(Debug, Clone)]
pub struct Brief {
    pub name: String,
    pub gbps: Option<f64>,
    pub request: Request,
    pub settings: Settings,
    /// What was assumed. Show these.
    pub notes: Vec<String>,
    figures: Figures,
    open: Option<Figure>,
    roster: Roster,
    stock: Stock,
    home: Option<Home>,
    parents: Vec<Wiring>,
}

/// The cabled cluster that a design is to change.
#[derive(Debug, Clone)]
pub(crate) struct Home {
    pub draft: Draft,
    wiring: Wiring,
    /// Cables that must move whatever the search finds.
    pub forced: usize,
    /// Whether no choice was made, outside the search, that a better one might undercut.
    pub is_settled: bool,
}

impl Brief {
    pub fn new(config: &Config) -> Result<Self> {
        Self::building_on(config, None, Vec::new())
    }

    /// A request to change `old` as little as possible, or to breed from `parents`. What the config
    /// leaves out comes from `old`, or else from the first parent.
    pub fn building_on(
        config: &Config,
        old: Option<Imported>,
        parents: Vec<Imported>,
    ) -> Result<Self> {
        config.check()?;
        let parent_wirings: Vec<Wiring> =
            parents.iter().map(|parent| parent.draft.wiring()).collect();
        let earlier = old.map(|old| Earlier::new(old, true));
        let mut earlier =
            earlier.or_else(|| Some(Earlier::new(parents.into_iter().next()?, false)));
        if let Some(old) = earlier.as_mut().filter(|earlier| earlier.is_home) {
            old.match_names(&Roster::new(config, Some(old))?.nodes)?;
        }
        let earlier = earlier.as_ref();
        let (mut roster, stock) = (Roster::new(config, earlier)?, Stock::new(config, earlier)?);
        let mut request = request(config, earlier, &roster, &stock)?;
        if request.nodes.is_none() {
            request.nodes = implied_nodes(&request);
            roster.own_nics.clear();
        }
        let (figures, open) = figures(&request, &stock)?;
        if let Some(other) = parent_wirings
            .iter()
            .map(Wiring::nodes)
            .find(|&other| request.nodes.is_some_and(|nodes| nodes != other))
        {
            let message = format!(
                "one has {}, but the request has {}",
                count(other, "node"),
                number(figures.nodes)
            );
            return Err(Error::new(message)
                .at("--parents")
                .hint("leave it out, or grow it with --from"));
        }
        let mut brief = Self {
            name: config
                .name
                .clone()
                .or(earlier.map(|earlier| earlier.draft.name.clone()))
                .unwrap_or("fnn".into()),
            gbps: config.gbps.or(earlier.and_then(|earlier| earlier.draft.gbps)),
            settings: config
                .settings_over(earlier.map(|old| old.settings.clone()).unwrap_or_default())?,
            request,
            figures,
            open,
            roster,
            stock,
            notes: earlier
                .iter()
                .filter(|old| old.is_home)
                .flat_map(|old| old.assumptions(config))
                .collect(),
            home: None,
            parents: parent_wirings,
        };
        names::check(&brief.name).map_err(|error| error.at("name"))?;
        brief.rehearse(earlier.filter(|earlier| earlier.is_home))?;
        Ok(brief)
    }

    /// Names the parts now, so that a fault in the names does not wait for the end of the search.
    fn rehearse(&mut self, old: Option<&Earlier>) -> Result<()> {
        let (ports, switches) =
            (self.or_one(Figure::Ports, self.figures.ports), self.figures.switches);
        let standard = switches.unwrap_or(0).saturating_sub(self.stock.listed.len());
        limits::check("switch ports", (standard * ports).max(1), limits::CABLES)
            .map_err(|error| error.at("switches"))?;
        let nodes = self.nodes()?;
        let switches = self.stock.with_ports(&vec![ports as u32; standard])?;
        self.settings.racks.check_room(nodes.len(), self.stock.listed.len().max(1))?;
        self.home = old.map(|old| {
            let (wiring, forced, patched) = old.home(&nodes, &switches);
            self.parents.extend((forced > 0).then_some(patched));
            Home { draft: old.draft.clone(), wiring, forced, is_settled: !self.stock.was_thinned }
        });
        Ok(())
    }

    fn or_one(&self, figure: Figure, value: usize) -> usize {
        if self.open == Some(figure) { 1 } else { value }
    }

    /// The nodes and their NICs. A count that is to be solved for is taken as one.
    pub fn nodes(&self) -> Result<Vec<Node>> {
        let nics = self.or_one(Figure::Nics, self.figures.nics) as u32;
        let own = |node: usize| self.roster.own_nics.get(node).copied().flatten().unwrap_or(nics);
        let nodes = 0..self.or_one(Figure::Nodes, self.figures.nodes);
        self.roster.with_nics(&nodes.map(own).collect::<Vec<u32>>())
    }

    /// The port counts of switches that the design is sure to have: those listed, or else the
    /// standard ones that counting demands, since each cable reaches at most `ports - 1` partners.
    pub fn least_switches(&self) -> Vec<usize> {
        let Figures { nodes, nics, ports, switches } = self.figures;
        let is_counted = matches!(self.open, None | Some(Figure::Nics))
            && is_universal(&self.request)
            && !self.request.fractional;
        if !is_counted || !self.stock.listed.is_empty() {
            return self.stock.listed.iter().map(|switch| switch.ports.len()).collect();
        }
        let cables = nodes * (nodes - 1).div_ceil((ports - 1).max(1)).min(nics);
        vec![
            ports + self.stock.uplinks;
            cables.div_ceil(ports).min(switches.unwrap_or(limits::SWITCHES))
        ]
    }

    /// The size of the cluster. A figure that is to be solved for has its largest value.
    pub fn figures(&self) -> Figures {
        self.figures
    }

    /// The default options for a search, with this request's seed.
    pub fn options(&self) -> Options<'static> {
        Options {
            seed: self.request.seed.unwrap_or_default(),
            fractional: self.request.fractional,
            ..Options::default()
        }
    }

    /// About how many cables the design will have.
    pub fn likely_cables(&self) -> usize {
        let Figures { nodes, nics, ports, .. } = self.figures;
        match self.open {
            Some(Figure::Nodes) => nodes.min(nics * ports) * nics,
            Some(Figure::Nics) => nodes * nodes.div_ceil(ports).clamp(2, 8),
            _ => nodes * nics,
        }
    }

    /// A figure of the search as the user states it, with uplinks among the ports.
    pub fn stated(&self, figure: Figure, value: usize) -> usize {
        value + if figure == Figure::Ports { self.stock.uplinks } else { 0 }
    }

    pub(crate) fn home(&self) -> Option<&Home> {
        self.home.as_ref()
    }

    pub(crate) fn with_question<T>(&self, ask: impl FnOnce(&Question) -> T) -> T {
        let groups = groups(&self.roster.nodes);
        let needs = |nodes: usize| {
            // Until the node count is known, a preferred pattern may not fit it.
            let fits = |pattern: &&Pattern| {
                self.open != Some(Figure::Nodes) || pattern.size().is_none_or(|size| size <= nodes)
            };
            let prefer: Vec<Pattern> = self.request.prefer.iter().filter(fits).cloned().collect();
            Needs::new(&self.request.require, &prefer, nodes, &groups)
        };
        ask(&Question {
            figures: self.figures,
            open: self.open,
            own_nics: self.roster.own_nics.clone(),
            own_ports: self
                .stock
                .listed
                .iter()
                .map(|switch| switch.usable_ports() as u32)
                .collect(),
            needs: &needs,
            home: self.home.as_ref().map(|home| &home.wiring),
            parents: &self.parents,
        })
    }

    /// Names what a search found. Standard switches without cables are left out.
    pub(crate) fn draft(&self, hardware: &Hardware, wiring: &Wiring) -> Result<Draft> {
        let listed = self.stock.listed.len();
        let is_kept = |&switch: &usize| switch < listed || !wiring.members()[switch].is_empty();
        let kept: Vec<usize> = (0..wiring.switches()).filter(is_kept).collect();
        let standard: Vec<u32> =
            kept.iter().skip(listed).map(|&switch| hardware.ports[switch]).collect();
        let mut draft = Draft {
            name: self.name.clone(),
            gbps: self.gbps,
            nodes: self.roster.with_nics(&hardware.nics)?,
            switches: self.stock.with_ports(&standard)?,
            cables: Vec::new(),
        };
        draft.set_wiring(&Wiring::new(
            wiring.nodes(),
            kept.iter().map(|&switch| wiring.members()[switch].clone()).collect(),
        ));
        Ok(draft)
    }
}

fn request(
    config: &Config,
    earlier: Option<&Earlier>,
    roster: &Roster,
    stock: &Stock,
) -> Result<Request> {
    let mut old = earlier.map_or(Request::default(), |earlier| earlier.request.clone());
    // A cabled cluster has all its figures, and so has a table; a parent may have left some open.
    if let Some(earlier) =
        earlier.filter(|earlier| earlier.is_home || earlier.request.seed.is_none())
    {
        let switches =
            if earlier.is_home { stock.listed.len() } else { earlier.draft.switches.len() };
        (old.nodes, old.nics, old.ports, old.switches) =
            (Some(0), Some(earlier.nics), Some(earlier.ports), Some(switches));
    }
    let patterns = |texts: &Texts, old: Vec<Pattern>| {
        let context = PatternContext {
            folder: &texts.folder,
            ranks_per_node: config.ranks_per_node.unwrap_or(1),
            nodes: &roster.nodes,
        };
        import::patterns_or(&texts.items, old, context)
    };
    let all_own = !roster.own_nics.is_empty() && roster.own_nics.iter().all(Option::is_some);
    let own_nics =
        roster.own_nics.iter().flatten().max().filter(|_| all_own).map(|&nics| nics as usize);
    let is_all_listed = config.ports.is_none() && !config.switch_groups.is_empty();
    let own_ports = stock.listed.last().filter(|_| is_all_listed).map(|switch| switch.ports.len());
    Ok(Request {
        nodes: (roster.is_stated || old.nodes.is_some()).then_some(roster.nodes.len()),
        nics: config.nics.or(old.nics).or(own_nics),
        ports: config.ports.or(old.ports).or(own_ports),
        switches: config.switches.or(is_all_listed.then_some(stock.listed.len())).or(old.switches),
        require: patterns(&config.require, old.require)?,
        prefer: patterns(&config.prefer, old.prefer)?,
        fractional: config.fractional.unwrap_or(old.fractional),
        has_positions: roster.nodes.iter().any(|node| node.position.is_some()),
        seed: Some(config.seed.unwrap_or(1)),
    })
}

/// The node count that patterns of a fixed size imply. One that is only preferred does not stop
/// the count from being solved for.
fn implied_nodes(request: &Request) -> Option<usize> {
    let is_required = request.require.iter().any(|pattern| pattern.size().is_some());
    let can_be_solved = request.nics.is_some() && request.ports.is_some();
    let sizes = request.require.iter().chain(&request.prefer).filter_map(Pattern::size);
    sizes.max().filter(|_| is_required || !can_be_solved)
}

fn is_universal(request: &Request) -> bool {
    request.require.is_empty() || request.require.iter().any(Pattern::is_universal)
}

fn figures(request: &Request, stock: &Stock) -> Result<(Figures, Option<Figure>)> {
    let given = [
        (Figure::Nodes, request.nodes),
        (Figure::Nics, request.nics),
        (Figure::Ports, request.ports),
    ];
    let open: Vec<Figure> =
        given.into_iter().filter(|(_, value)| value.is_none()).map(|(figure, _)| figure).collect();
    if open.len() > 1 {
        let flags: Vec<&str> = open.iter().map(|figure| figure.flag()).collect();
        return Err(Error::new(format!(
            "{} are missing, and only one can be solved for",
            flags.join(" and ")
        ))
        .hint("give a config, or flags as in `fnn design --nodes 64 --nics 4 --ports 24`"));
    }
    let ports = request.ports.unwrap_or(limits::PORTS);
    switches::check_uplinks(ports, stock.uplinks)?;
    let (nics, ports) = (request.nics.unwrap_or(limits::NICS), ports - stock.uplinks);
    let own_ports = stock.listed.iter().map(|switch| switch.usable_ports());
    let all_ports = request.switches.map(|switches| {
        own_ports.sum::<usize>() + switches.saturating_sub(stock.listed.len()) * ports
    });
    let largest = stock.listed.iter().map(|switch| switch.usable_ports()).fold(ports, usize::max);
    let most_nodes =
        all_ports.into_iter().chain(is_universal(request).then_some(nics * largest)).min();
    let nodes = request
        .nodes
        .or(most_nodes.map(|nodes| nodes.clamp(1, limits::NODES)))
        .ok_or_else(|| {
            Error::new("these patterns set no limit to the number of nodes")
                .hint("give --nodes, or --switches")
        })?;
    limits::check("switches", request.switches.unwrap_or(1), limits::SWITCHES)?;
    Ok((Figures { nodes, nics, ports, switches: request.switches }, open.first().copied()))
}
