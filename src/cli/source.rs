//! The design that `fnn export` and `fnn labels` start from.

use std::path::{Path, PathBuf};

use fnn::import::{self, Imported, ReadOptions};
use fnn::plan::{DESIGN_FILE, Design};
use fnn::settings::Settings;
use fnn::{Error, Result, files};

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
        let racks = imported.settings.racks.clone();
        replace_sections(&mut imported.settings, &files::read_text(path)?)
            .map_err(|error| error.at(path.display()))?;
        if imported.is_design && !replan && imported.settings.racks != racks {
            return Err(Error::new("the design was placed in racks other than these")
                .at(path.display())
                .hint("place it anew with `fnn export --replan`, or remove [racks]"));
        }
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

/// Takes each section that the config `text` has. Its other keys are for `fnn design`.
fn replace_sections(settings: &mut Settings, text: &str) -> Result<()> {
    let sections: toml::Table = toml::from_str(text).map_err(Error::new)?;
    let Settings { racks, cabling, labels, network } = toml::from_str(text).map_err(Error::new)?;
    let has = ["racks", "cabling", "labels", "network"].map(|name| sections.contains_key(name));
    if !has.contains(&true) {
        return Err(Error::new("there is no [racks], [cabling], [labels] or [network] section")
            .hint("add one, or leave out --config"));
    }
    let old = std::mem::take(settings);
    *settings = Settings {
        racks: if has[0] { racks } else { old.racks },
        cabling: if has[1] { cabling } else { old.cabling },
        labels: if has[2] { labels } else { old.labels },
        network: if has[3] { network } else { old.network },
    };
    settings.check()
}
