//! A folder that holds one design and the files made from it.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::export::{self, ExportOptions};
use crate::files::Stage;
use crate::plan::{DESIGN_FILE, Design};
use crate::score::Scores;
use crate::{Designed, Error, Note, Result, change, files};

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
    pub notes: Vec<Note>,
}

/// The files that a run reads, which none of its outputs may replace.
#[derive(Debug, Clone, Default)]
pub struct Inputs(Vec<PathBuf>);

impl Inputs {
    /// Adds those of `paths` that exist.
    #[must_use]
    pub fn with(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.0.extend(paths.into_iter().filter_map(|path| path.as_ref().canonicalize().ok()));
        self
    }

    /// Whether replacing `path` would take an input with it.
    pub fn lie_in(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.0.iter().any(|input| input.starts_with(&path)))
    }

    fn objection(&self, path: &Path) -> Option<Error> {
        self.lie_in(path).then(|| {
            Error::new("writing here would replace the input")
                .at(path.display())
                .hint("choose another folder with -o")
        })
    }
}

/// Where a design of this name goes, unless the user chooses a folder.
pub fn default_path(name: &str) -> PathBuf {
    let name = if name.is_empty() { "kit" } else { name };
    Path::new("out")
        .join(name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-"))
}

/// The folder of the design at `path`, if that is a design folder or its design.json.
pub fn of_design(path: &Path) -> Option<&Path> {
    if path.ends_with(DESIGN_FILE) {
        return path.parent().filter(|_| path.is_file());
    }
    path.join(DESIGN_FILE).is_file().then_some(path)
}

/// Whether `design` is the design in the folder `path`, however the two are spelt.
pub fn is_home_of(path: &Path, design: &Path) -> bool {
    let real = |folder: &Path| folder.join(".").canonicalize().ok();
    of_design(design).and_then(real).is_some_and(|home| real(path) == Some(home))
}

/// Every top-level file and folder that is made from a design.
fn derived() -> Vec<&'static str> {
    [&export::entries()[..], &change::ENTRIES].concat()
}

fn refusal(fault: impl std::fmt::Display, path: &Path) -> Error {
    Error::new(fault)
        .at(path.display())
        .hint("choose another folder with -o, or replace it with --force")
}

impl DesignFolder {
    /// Checks that the folder can be written, and holds nothing that would be lost unless `replace`.
    /// Even then, `inputs` are never lost, save the folder's own design.json.
    pub fn claim(path: &Path, replace: bool, inputs: &Inputs) -> Result<Self> {
        let mut outdated = derived();
        outdated.retain(|entry| path.join(entry).exists());
        Error::check(outdated.iter().filter_map(|entry| inputs.objection(&path.join(entry))))?;
        let has_design = path.join(DESIGN_FILE).exists();
        if !replace && (has_design || !outdated.is_empty()) {
            let held = if has_design { "a design" } else { outdated[0] };
            return Err(refusal(format!("it already holds {held}"), path));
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
            notes.extend(moves.write(design, &mut stage)?.into_iter().map(Note::Warning));
        }
        let entries = stage.entries();
        stage.commit_over(DESIGN_FILE, &self.outdated).map(|()| Written { entries, notes })
    }

    fn stage(&self, design: &Design) -> Result<Stage> {
        let mut stage = Stage::new(&self.path)?;
        stage.write(DESIGN_FILE, |out| design.write_json(out)).map(|_| stage)
    }
}

/// Which design a folder holds, beside the one that is to be exported to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    Nothing,
    SameDesign,
    OtherDesign,
}

impl Holding {
    pub fn of(path: &Path, design: &Design) -> Self {
        let file = path.join(DESIGN_FILE);
        match files::read_text(&file).and_then(|text| Design::from_json(&text)) {
            Ok(stored) if stored == *design => Self::SameDesign,
            _ if file.exists() => Self::OtherDesign,
            _ => Self::Nothing,
        }
    }
}

/// Leave to write outputs of a finished design into a folder, which may hold it already.
#[derive(Debug)]
pub struct ExportFolder<'a> {
    path: &'a Path,
    holding: Holding,
    replace: bool,
    inputs: Inputs,
}

impl<'a> ExportFolder<'a> {
    /// Refuses a folder that holds another design, unless `replace`.
    pub fn claim(path: &'a Path, holding: Holding, replace: bool, inputs: Inputs) -> Result<Self> {
        if holding == Holding::OtherDesign && !replace {
            let fault = "the folder holds a different design, or other settings for it";
            return Err(refusal(fault, path));
        }
        Ok(Self { path, holding, replace, inputs })
    }

    /// Writes the chosen outputs, and design.json unless it is there.
    pub fn write(
        &self,
        design: &Design,
        scores: &Scores,
        options: &ExportOptions,
    ) -> Result<Written> {
        let mut stage = Stage::new(self.path)?;
        let notes = export::write(design, scores, options, &mut stage)?;
        let outdated = if self.holding == Holding::OtherDesign { derived() } else { Vec::new() };
        let entries = stage.entries();
        let replaced = entries.iter().map(String::as_str).chain(outdated.iter().copied()).unique();
        Error::check(replaced.filter_map(|entry| self.objection(&self.path.join(entry))))?;
        if self.holding == Holding::SameDesign {
            stage.commit()?;
        } else {
            stage.write(DESIGN_FILE, |out| design.write_json(out))?;
            stage.commit_over(DESIGN_FILE, &outdated)?;
        }
        Ok(Written { entries, notes })
    }

    /// Why `path` must not be replaced, if there is a reason.
    fn objection(&self, path: &Path) -> Option<Error> {
        let is_stranger = self.holding == Holding::Nothing && !self.replace && path.exists();
        self.inputs.objection(path).or_else(|| {
            is_stranger.then(|| refusal("this is in the way, and belongs to no design", path))
        })
    }
}
