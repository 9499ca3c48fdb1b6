//! The config's sections on the room and the hosts. A design stores them; the search ignores them.

mod cabling;
pub mod jackets;
mod labels;
mod network;
mod racks;

use std::fmt::Debug;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use cabling::{Cabling, Medium, Units};
pub use labels::{Labels, Sheet};
pub use network::Network;
pub use racks::{Position, Positions, Racks, Route};

use crate::Result;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub racks: Racks,
    pub cabling: Cabling,
    pub labels: Labels,
    pub network: Network,
}

impl Settings {
    /// Refuses values that are wrong whatever the wiring.
    pub fn check(&self) -> Result<()> {
        let checks =
            [self.racks.check(), self.cabling.check(), self.labels.check(), self.network.check()];
        crate::Error::check(checks.into_iter().filter_map(Result::err))
    }
}

/// Refuses a value of `key` that lies outside `range`, as NaN does.
fn within<T: PartialOrd + Debug>(key: &str, value: T, range: RangeInclusive<T>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let hint = format!("give a value from {:?} to {:?}", range.start(), range.end());
    Err(crate::Error::new(format!("{value:?} is out of range")).at(key).hint(hint))
}
