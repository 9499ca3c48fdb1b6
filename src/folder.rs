//! A folder that holds one design and the files made from it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::export::{self, ExportOptions};
use crate::files::Stage;
use crate::plan::{DESIGN_FILE, Design};
use crate::{Designed, Error, Result, change};

/// Leave to write a new design into a folder.
#[derive(Debug)]
pub struct DesignFolder {
    path: PathBuf,
    /// What an earlier design left there, which a new one makes untrue.
    outdated: Vec<&'static str>,
}

#[derive(Debug, Clone)]
pub struct Written {
    /// The top-level files and folders.
    pub entries: Vec<String>,
    pub notes: Vec<String>,
}

impl DesignFolder {
    /// Checks that the folder can be written, and holds nothing that would be lost unless `replace`.
    pub fn claim(path: &Path, replace: bool) -> Result<Self> {
        let mut outdated = export::entries();
        outdated.extend(change::ENTRIES);
        outdated.retain(|entry| path.join(entry).exists());
        let has_design = path.join(DESIGN_FILE).exists();
        if !replace && (has_design || !outdated.is_empty()) {
            let held = if has_design { "a design" } else { outdated[0] };
            return Err(Error::new(format!("it already holds {held}"))
                .at(path.display())
                .hint("choose another folder with -o, or replace it with --force"));
        }
        if !has_design {
            outdated.clear();
        }
        // The trial leaves no folder behind, since the request may yet be refused.
        let new: Vec<&Path> = path.ancestors().take_while(|folder| !folder.exists()).collect();
        drop(Stage::new(path)?);
        new.into_iter().for_each(|folder| _ = fs::remove_dir(folder));
        Ok(Self { path: path.to_owned(), outdated })
    }

    /// Writes design.json alone.
    pub fn save(&self, design: &Design) -> Result<()> {
        self.stage(design)?.commit_over(DESIGN_FILE, &self.outdated)
    }

    /// Writes design.json, the chosen outputs and any move list.
    pub fn write(
        &self,
        Designed { design, scores, changes, .. }: &Designed,
        options: &ExportOptions,
    ) -> Result<Written> {
        let mut stage = self.stage(design)?;
        let mut notes = match export::write(design, scores, options, &mut stage) {
            Ok(notes) => notes,
            // The search may have taken hours, so its result is kept unless that costs an older one.
            Err(error) if !self.path.join(DESIGN_FILE).exists() && self.save(design).is_ok() => {
                let saved = Error::new(format!("only {DESIGN_FILE} was written"))
                    .at(self.path.display())
                    .hint("make the rest with `fnn export`");
                return Err(Error { problems: [error.problems, saved.problems].concat() });
            }
            Err(error) => return Err(error),
        };
        if let Some((moves, _)) = changes {
            notes.extend(moves.write(design, &mut stage)?);
        }
        let entries = stage.entries();
        stage.commit_over(DESIGN_FILE, &self.outdated).map(|()| Written { entries, notes })
    }

    fn stage(&self, design: &Design) -> Result<Stage> {
        let mut stage = Stage::new(&self.path)?;
        stage.write(DESIGN_FILE, |out| design.write_json(out)).map(|_| stage)
    }
}
