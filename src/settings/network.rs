use serde::{Deserialize, Serialize};

use crate::Result;

/// The config's `[network]` section.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Network {}

impl Network {
    pub fn check(&self) -> Result<()> {
        Ok(())
    }
}
