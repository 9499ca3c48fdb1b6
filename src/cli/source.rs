//! The design that `fnn export` and `fnn labels` start from.

use std::path::PathBuf;

use fnn::folder::Inputs;
use fnn::import::{self, Imported, ReadOptions};
use fnn::plan::Design;
use fnn::{Config, Error, Result};

use super::print;

#[derive(clap::Args)]
pub struct Source {
    /// A design folder, its design.json, or a wiring table
    pub file: PathBuf,
    /// A config whose [racks], [cabling], [labels] and [network] replace the design's
    #[arg(long, value_name = "FILE.toml")]
    pub config: Option<PathBuf>,
}

impl Source {
    /// With `replan`, all that the file leaves to choice is forgotten.
    pub fn read(&self, options: &ReadOptions, replan: bool) -> Result<Imported> {
        let mut imported = import::read(&self.file, options)?;
        if !imported.is_design {
            print::note(format!("read as {}", imported.reading));
        }
        imported.notes.iter().for_each(print::note);
        if replan {
            imported.draft.forget_choices();
        }
        let Some(path) = &self.config else { return Ok(imported) };
        let config = Config::read(path)?;
        let has_other_racks =
            config.racks.as_ref().is_some_and(|new| *new != imported.settings.racks);
        if imported.is_design && !replan && has_other_racks {
            return Err(Error::new("the design was placed in racks other than these")
                .at(path.display())
                .hint("place it anew with `fnn export --replan`, or remove [racks]"));
        }
        imported.settings = config.settings_over(imported.settings)?;
        Ok(imported)
    }

    pub fn complete(&self, imported: Imported) -> Result<Design> {
        let Imported { draft, settings, .. } = &imported;
        if draft.nodes.iter().all(|node| node.position.is_none()) {
            settings.racks.check_room(draft.nodes.len(), draft.switches.len())?;
        }
        imported.into_design().map_err(|mut error| {
            for problem in &mut error.problems {
                let within = problem.place.iter().map(|place| format!(", {place}"));
                problem.place =
                    Some(format!("{}{}", self.file.display(), String::from_iter(within)));
            }
            error
        })
    }

    pub fn inputs(&self) -> Inputs {
        Inputs::default().with([&self.file]).with(&self.config)
    }
}
