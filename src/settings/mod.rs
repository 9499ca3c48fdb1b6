//! The config's sections on the room and the hosts. A design stores them; the search ignores them.

mod cabling;
mod labels;
mod network;
mod racks;

use serde::{Deserialize, Serialize};

pub use cabling::Cabling;
pub use labels::Labels;
pub use network::Network;
pub use racks::Racks;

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
