use serde::{Deserialize, Serialize};

use crate::Result;

/// The config's `[cabling]` section.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cabling {}

impl Cabling {
    pub fn check(&self) -> Result<()> {
        Ok(())
    }
}
