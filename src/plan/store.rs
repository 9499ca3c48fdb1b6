//! design.json.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::{Design, Plan, Request};
use crate::settings::Settings;
use crate::{Error, Result};

pub const DESIGN_FILE: &str = "design.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    version: u32,
    request: Cow<'a, Request>,
    settings: Cow<'a, Settings>,
    plan: Cow<'a, Plan>,
}

impl Design {
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let (request, settings) = (Cow::Borrowed(&self.request), Cow::Borrowed(&self.settings));
        let stored =
            Stored { version: VERSION, request, settings, plan: Cow::Borrowed(&self.plan) };
        Ok(serde_json::to_writer(out, &stored)?)
    }

    pub fn from_json(text: &str) -> Result<Self> {
        let stored: Stored = serde_json::from_str(text).map_err(Error::new)?;
        Ok(Self {
            request: stored.request.into_owned(),
            settings: stored.settings.into_owned(),
            plan: stored.plan.into_owned(),
        })
    }
}
