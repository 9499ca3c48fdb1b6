//! What a search is asked: hardware with some figures left open, and the pairs to serve.

use super::bounds::refute;
use crate::model::{Demand, Hardware, Needs, Wiring};
use crate::words::count;
use crate::{Result, limits};

/// A figure of the hardware that can be solved for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    Nodes,
    Nics,
    Ports,
    Switches,
}

/// The size of a cluster. `ports` are the usable ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Figures {
    pub nodes: usize,
    pub nics: usize,
    pub ports: usize,
    /// At most this many; `None` for as few as possible.
    pub switches: Option<usize>,
}

pub struct Question<'a> {
    pub figures: Figures,
    /// The figure to solve for before the switches. Its value in `figures` is the most allowed.
    pub open: Option<Figure>,
    /// NIC counts that override the figure, by node. May be empty.
    pub own_nics: Vec<Option<u32>>,
    /// The usable ports of the switches that come before those of the standard size.
    pub own_ports: Vec<u32>,
    /// The pairs, for a given number of nodes.
    pub needs: &'a (dyn Fn(usize) -> Result<Needs> + Sync),
    /// A wiring to change as little as possible.
    pub home: Option<&'a Wiring>,
    /// Wirings to breed from.
    pub parents: &'a [Wiring],
}

/// A proof that a request cannot be covered.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal {
    pub proof: String,
    /// The least change to each figure alone for which no proof is known.
    pub nearest: Vec<(Figure, usize)>,
}

impl Figure {
    pub fn flag(self) -> &'static str {
        match self {
            Self::Nodes => "--nodes",
            Self::Nics => "--nics",
            Self::Ports => "--ports",
            Self::Switches => "--switches",
        }
    }

    /// Such as `10 switches`.
    pub fn counted(self, value: usize) -> String {
        let noun = match self {
            Self::Nodes => "node",
            Self::Nics => "NIC",
            Self::Ports => "port",
            Self::Switches => "switch",
        };
        count(value, noun)
    }
}

impl Figures {
    #[must_use]
    pub fn with(mut self, figure: Figure, value: usize) -> Self {
        match figure {
            Figure::Nodes => self.nodes = value,
            Figure::Nics => self.nics = value,
            Figure::Ports => self.ports = value,
            Figure::Switches => self.switches = Some(value),
        }
        self
    }
}

impl Question<'_> {
    pub(super) fn hardware(&self, figures: Figures, switches: usize) -> Hardware {
        let own = |node: usize| self.own_nics.get(node).copied().flatten();
        let ports = self.own_ports.iter().copied().chain(std::iter::repeat(figures.ports as u32));
        Hardware {
            nics: (0..figures.nodes).map(|node| own(node).unwrap_or(figures.nics as u32)).collect(),
            ports: ports.take(switches).collect(),
        }
    }

    pub(super) fn all_nics(&self, figures: Figures) -> usize {
        self.hardware(figures, 0).nics.iter().map(|&nics| nics as usize).sum()
    }

    /// The switches that hold `share` times all NICs.
    pub(super) fn switches_for(&self, figures: Figures, share: f64) -> usize {
        let own: usize = self.own_ports.iter().map(|&ports| ports as usize).sum();
        let cables = ((self.all_nics(figures) as f64 * share) as usize)
            .min(limits::CABLES)
            .saturating_sub(own);
        (self.own_ports.len() + cables.div_ceil(figures.ports.clamp(1, figures.nodes)))
            .clamp(1, limits::SWITCHES)
    }

    /// As many switches as could be of any use: each needs two cables.
    pub(super) fn most_switches(&self, figures: Figures) -> usize {
        figures.switches.unwrap_or_else(|| {
            (self.own_ports.len() + self.all_nics(figures) / 2).clamp(1, limits::SWITCHES)
        })
    }

    pub(super) fn refute(&self, figures: Figures, demand: &Demand) -> Option<String> {
        refute(&self.hardware(figures, self.most_switches(figures)), demand)
    }

    /// The best value of `figure` that no proof excludes, with the others as in `figures`.
    /// `demand` is that for `figures`.
    pub(super) fn bound(&self, figures: Figures, figure: Figure, demand: &Demand) -> Option<usize> {
        let is_open = |value: usize| match figure {
            Figure::Nodes if demand.is_plain() => self
                .refute(figures.with(figure, value), &Demand::universal(value, demand.everyone()))
                .is_none(),
            Figure::Nodes => (self.needs)(value).is_ok_and(|needs| {
                self.refute(figures.with(figure, value), &needs.required).is_none()
            }),
            _ => self.refute(figures.with(figure, value), demand).is_none(),
        };
        let (hardest, easiest) = match figure {
            Figure::Nodes => (figures.nodes + 1, 2.min(figures.nodes)),
            Figure::Nics => (0, limits::NICS),
            Figure::Ports => (0, limits::PORTS),
            Figure::Switches => (0, self.most_switches(Figures { switches: None, ..figures })),
        };
        let (mut closed, mut open) = (hardest, is_open(easiest).then_some(easiest)?);
        while closed.abs_diff(open) > 1 {
            let middle = closed.midpoint(open);
            *(if is_open(middle) { &mut open } else { &mut closed }) = middle;
        }
        Some(open)
    }

    pub(super) fn refusal(&self, figures: Figures, demand: &Demand) -> Option<Refusal> {
        let proof = self.refute(figures, demand)?;
        let uniform = self.own_nics.iter().all(Option::is_none);
        let figures_to_try =
            [Figure::Nodes, Figure::Nics, Figure::Ports, Figure::Switches].into_iter();
        let nearest = figures_to_try
            .filter(|&figure| figure != Figure::Nodes || (uniform && demand.is_plain()))
            .filter_map(|figure| {
                // With an old wiring, the figure resizes the switches that are there.
                let resizes = figure == Figure::Ports && self.home.is_some();
                let own_ports = if resizes { Vec::new() } else { self.own_ports.clone() };
                let question = Question { own_ports, own_nics: self.own_nics.clone(), ..*self };
                let value = question.bound(figures, figure, demand)?;
                (!resizes || value > figures.ports).then_some((figure, value))
            });
        Some(Refusal { proof, nearest: nearest.collect() })
    }
}
