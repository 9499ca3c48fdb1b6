//! The design that `fnn export` and `fnn labels` start from.

use std::path::{Path, PathBuf};

use fnn::import::{self, Imported, ReadOptions};
use fnn::plan::{DESIGN_FILE, Design};
use fnn::settings::Settings;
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
            print::err(format!("note: read as {}", imported.reading));
        }
        imported.notes.iter().for_each(|note| print::err(format!("note: {note}")));
        if replan {
            imported.draft.forget_choices();
        }
        let Some(path) = &self.config else { return Ok(imported) };
        let Config { racks, cabling, labels, network, .. } = Config::read(path)?;
        let old = imported.settings;
        if imported.is_design && !replan && racks.as_ref().is_some_and(|new| *new != old.racks) {
            return Err(Error::new("the design was placed in racks other than these")
                .at(path.display())
                .hint("place it anew with `fnn export --replan`, or remove [racks]"));
        }
        imported.settings = Settings {
            racks: racks.unwrap_or(old.racks),
            cabling: cabling.unwrap_or(old.cabling),
            labels: labels.unwrap_or(old.labels),
            network: network.unwrap_or(old.network),
        };
        imported.settings.check()?;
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

    /// The folder that holds the design, if the source is one or its design.json.
    pub fn design_folder(&self) -> Option<&Path> {
        if self.file.ends_with(DESIGN_FILE) {
            return self.file.parent();
        }
        self.file.join(DESIGN_FILE).is_file().then_some(&self.file)
    }

    /// Whether replacing `path` would take the source or its config with it.
    pub fn lies_in(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        let inputs = [&self.file].into_iter().chain(&self.config);
        inputs.filter_map(|input| input.canonicalize().ok()).any(|input| input.starts_with(&path))
    }
}
