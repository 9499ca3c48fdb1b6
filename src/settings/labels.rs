use serde::{Deserialize, Serialize};

use crate::Result;

/// The config's `[labels]` section.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Labels {}

impl Labels {
    pub fn check(&self) -> Result<()> {
        Ok(())
    }
}
