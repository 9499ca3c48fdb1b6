use serde::{Deserialize, Serialize};

use crate::Result;

/// The config's `[racks]` section.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Racks {}

impl Racks {
    pub fn check(&self) -> Result<()> {
        Ok(())
    }
}
