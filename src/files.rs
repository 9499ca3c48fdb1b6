//! Reading text, and writing files so that a failure leaves the old ones whole.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::TempDir;

use crate::{Error, Result, limits};

pub const DESIGN_FILE: &str = "design.json";

/// Reads a whole file, refusing one past the size limit.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read_at_most(
        path,
        if path.ends_with(DESIGN_FILE) { limits::DESIGN_BYTES } else { limits::FILE_BYTES },
    )
}

pub fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let failed = |cause: io::Error| Error::io("read", path, cause);
    let file = File::open(path).map_err(failed)?;
    let stated = file.metadata().map_err(failed)?.len();
    let mut bytes = Vec::new();
    if stated <= limit {
        bytes.reserve_exact(stated as usize);
        // A pipe or device states no size, so the read is capped as well.
        file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    }
    if stated.max(bytes.len() as u64) > limit {
        let message = format!("the file is larger than {} MiB", limit >> 20);
        return Err(Error::new(message).at(path.display()).hint("check that it is the right file"));
    }
    Ok(bytes)
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let mut text = String::with_capacity(bytes.len());
    let mut decoder =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    decoder
        .read_to_string(&mut text)
        .map_err(|_| Error::new("this is not UTF-8 text").hint("save the file as UTF-8"))?;
    Ok(text)
}

pub fn read_text(path: &Path) -> Result<String> {
    decode(&read_bytes(path)?).map_err(|error| error.at(path.display()))
}

/// Writes one file atomically.
pub fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let name = path.file_name().filter(|_| !path.is_dir());
    let name = name.ok_or_else(|| Error::io("write", path, "it is a folder"))?;
    let mut stage = Stage::new(path.parent().unwrap_or(Path::new("")))?;
    stage.write(name, fill)?;
    stage.commit()
}

/// Files bound for one folder. None of them appears there until all are written.
pub struct Stage {
    folder: PathBuf,
    scratch: TempDir,
    /// The top-level files and folders written so far.
    entries: BTreeSet<OsString>,
}

impl Stage {
    pub fn new(folder: &Path) -> Result<Self> {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let scratch = fs::create_dir_all(folder)
            .and_then(|()| tempfile::Builder::new().prefix(".fnn-").tempdir_in(folder))
            .map_err(|cause| Error::io("write to", folder, cause))?;
        Ok(Self { folder: folder.to_owned(), scratch, entries: BTreeSet::new() })
    }

    /// Writes the file `name`, which may lie in a subfolder, and returns where it is staged.
    pub fn write(
        &mut self,
        name: impl AsRef<Path>,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<PathBuf> {
        let name = name.as_ref();
        let staged = self.scratch.path().join("new").join(name);
        let written = || -> io::Result<()> {
            staged.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut out = BufWriter::with_capacity(1 << 16, File::create(&staged)?);
            fill(&mut out)?;
            out.flush()
        };
        written().map_err(|cause| Error::io("write", &self.folder.join(name), cause))?;
        self.entries.extend(name.iter().next().map(OsString::from));
        Ok(staged)
    }

    /// The top-level files and folders written so far.
    pub fn entries(&self) -> Vec<String> {
        self.entries.iter().map(|entry| entry.to_string_lossy().into_owned()).collect()
    }

    /// Moves the files into place. A subfolder replaces the old one whole.
    pub fn commit(self) -> Result<()> {
        self.entries.iter().try_for_each(|entry| self.publish(Path::new(entry)))
    }

    /// Commits a new `master` file with what was derived from it. The `outdated` entries go
    /// first and the derived ones come last, so the folder never mixes two versions.
    pub fn commit_over(mut self, master: &str, outdated: &[&str]) -> Result<()> {
        File::open(self.scratch.path().join("new").join(master))
            .and_then(|file| file.sync_all())
            .map_err(|cause| Error::io("write", &self.folder.join(master), cause))?;
        outdated.iter().try_for_each(|entry| self.retire(Path::new(entry)))?;
        self.publish(Path::new(master))?;
        self.entries.remove(&OsString::from(master));
        self.commit()
    }

    fn publish(&self, entry: &Path) -> Result<()> {
        let (staged, target) =
            (self.scratch.path().join("new").join(entry), self.folder.join(entry));
        if staged.is_dir() {
            self.retire(entry)?;
        }
        fs::rename(staged, &target).map_err(|cause| Error::io("write", &target, cause))
    }

    fn retire(&self, entry: &Path) -> Result<()> {
        let target = self.folder.join(entry);
        match fs::rename(&target, self.scratch.path().join(entry).with_added_extension("old")) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(Error::io("replace", &target, cause))
            }
            _ => Ok(()),
        }
    }
}
