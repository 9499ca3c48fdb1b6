use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::jackets::{self, Rgb};
use super::within;
use crate::model::names;
use crate::words::nearest;
use crate::{Error, Result, limits};

const METRIC_STOCK: [f64; 13] =
    [0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 5.0, 7.5, 10.0, 15.0, 20.0, 30.0, 50.0];
const FEET_STOCK: [f64; 10] = [1.0, 3.0, 5.0, 7.0, 10.0, 14.0, 25.0, 50.0, 75.0, 100.0];
const DEFAULT_SLACK_METRES: f64 = 0.5;

/// The config's `[cabling]` section. Lengths are in its `units`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cabling {
    pub units: Units,
    /// The lengths on sale. Empty means the usual ones.
    pub lengths: Vec<f64>,
    /// Added to each cable's route.
    pub slack: Option<f64>,
    /// Chosen by the link speed, if absent.
    pub medium: Option<Medium>,
    /// Replaces the medium's own limit.
    pub max_length: Option<f64>,
    /// Spare cables of each colour, in percent.
    pub spares: f64,
    /// Jackets in order of preference, each a known name or `NAME=#RRGGBB`.
    #[serde(alias = "colors")]
    pub colours: Vec<String>,
    /// Whether to add a stripe when the jackets run out, before any colour is used twice.
    pub stripes: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Units {
    #[serde(rename = "m", alias = "metres", alias = "meters", alias = "metric")]
    Metres,
    #[serde(rename = "ft", alias = "feet")]
    Feet,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Medium {
    Cat5e,
    Cat6,
    Cat6a,
    Cat8,
    /// Passive direct-attach copper.
    Dac,
    /// Active optical cable.
    Aoc,
    /// Multimode fibre.
    Mmf,
    /// Single-mode fibre.
    Smf,
}

impl Default for Cabling {
    fn default() -> Self {
        Self {
            units: Units::Metres,
            lengths: Vec::new(),
            slack: None,
            medium: None,
            max_length: None,
            spares: 5.0,
            colours: jackets::SOLD.map(String::from).into(),
            stripes: true,
        }
    }
}

impl Cabling {
    pub fn check(&self) -> Result<()> {
        let checks = [
            within("cabling.slack", self.slack.unwrap_or(0.0), 0.0..=100.0),
            within("cabling.max_length", self.max_length.unwrap_or(1.0), 0.1..=100_000.0),
            within("cabling.spares", self.spares, 0.0..=100.0),
            limits::check("lengths", self.stock().len(), 100).map_err(|e| e.at("cabling.lengths")),
            self.lengths.iter().try_for_each(|&one| within("cabling.lengths", one, 0.1..=10_000.0)),
            self.check_colours().map_err(|error| error.at("cabling.colours")),
        ];
        Error::check(checks.into_iter().filter_map(Result::err))
    }

    fn check_colours(&self) -> Result<()> {
        limits::check("colours", self.colours.len(), limits::COLOURS)?;
        for name in self.colour_names() {
            names::check(name)?;
            if let Some(part) = name.splitn(2, '/').find(|part| self.rgb(part).is_none()) {
                let guess = nearest(part, jackets::NAMED.map(|(name, _)| name));
                let guess = guess.map_or(String::new(), |word| format!("write `{word}`, or "));
                return Err(Error::new(format!("the colour `{part}` is not known"))
                    .hint(format!("{guess}say how it looks, as in `mint=#98ff98`")));
            }
        }
        match self.colour_names().duplicates_by(|name| name.to_lowercase()).next() {
            Some(name) => Err(Error::new(format!("`{name}` is listed twice")).hint("remove one")),
            None => Ok(()),
        }
    }

    pub fn colour_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.colours.iter().map(|entry| entry.split_once('=').map_or(&**entry, |e| e.0).trim())
    }

    /// How a jacket or stripe looks, by the user's own list or else by its name.
    pub fn rgb(&self, name: &str) -> Option<Rgb> {
        let mut own = self.colours.iter().filter_map(|entry| entry.split_once('='));
        let own = own.find(|(own, _)| own.trim().eq_ignore_ascii_case(name.trim()));
        jackets::rgb(own.map_or(name, |(_, value)| value))
    }

    /// The lengths on sale, ascending.
    pub fn stock(&self) -> Vec<f64> {
        match self.units {
            _ if !self.lengths.is_empty() => {
                self.lengths.iter().copied().sorted_by(f64::total_cmp).collect()
            }
            Units::Metres => METRIC_STOCK.into(),
            Units::Feet => FEET_STOCK.into(),
        }
    }

    pub fn slack(&self) -> f64 {
        self.slack.unwrap_or(self.units.of_metres(DEFAULT_SLACK_METRES))
    }

    pub fn medium(&self, gbps: Option<f64>) -> Medium {
        self.medium.unwrap_or(match gbps {
            Some(..=1.0) => Medium::Cat5e,
            None | Some(..=5.0) => Medium::Cat6,
            Some(..=10.0) => Medium::Cat6a,
            Some(_) => Medium::Dac,
        })
    }

    /// The longest cable that works.
    pub fn reach(&self, gbps: Option<f64>) -> f64 {
        let metres = self.medium(gbps).reach_metres(gbps.unwrap_or(1.0));
        self.max_length.unwrap_or(self.units.of_metres(metres))
    }
}

impl Units {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Metres => "m",
            Self::Feet => "ft",
        }
    }

    pub fn of_metres(self, metres: f64) -> f64 {
        match self {
            Self::Metres => metres,
            Self::Feet => metres / 0.3048,
        }
    }
}

impl Medium {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cat5e => "Cat5e",
            Self::Cat6 => "Cat6",
            Self::Cat6a => "Cat6a",
            Self::Cat8 => "Cat8",
            Self::Dac => "passive DAC",
            Self::Aoc => "AOC",
            Self::Mmf => "multimode fibre",
            Self::Smf => "single-mode fibre",
        }
    }

    /// Only twisted pair is sold in a choice of jackets.
    pub fn is_twisted_pair(self) -> bool {
        matches!(self, Self::Cat5e | Self::Cat6 | Self::Cat6a | Self::Cat8)
    }

    /// Cautious figures: the low end where makers differ. 0 if it is not rated for the speed.
    fn reach_metres(self, gbps: f64) -> f64 {
        match (self, gbps) {
            (Self::Cat5e | Self::Cat6, ..=5.0) | (Self::Cat6a | Self::Cat8, ..=10.0) => 100.0,
            (Self::Cat6, ..=10.0) => 37.0,
            (Self::Cat8, ..=40.0) => 30.0,
            (Self::Cat5e | Self::Cat6 | Self::Cat6a | Self::Cat8, _) => 0.0,
            (Self::Dac, ..=40.0) => 5.0,
            (Self::Dac, ..=200.0) => 3.0,
            (Self::Dac, _) => 2.0,
            (Self::Mmf, ..=10.0) => 300.0,
            (Self::Mmf, _) => 70.0,
            (Self::Aoc, _) => 100.0,
            (Self::Smf, ..=40.0) => 10_000.0,
            (Self::Smf, _) => 500.0,
        }
    }
}
