//! Runs the binary in a scratch folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Scratch(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// A file of the project, such as `designs/nak-2010.txt`.
pub fn project(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

impl Scratch {
    /// An empty folder, but for NAK's published table as `nak.txt`.
    pub fn new() -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        fs::copy(project("designs/nak-2010.txt"), scratch.path("nak.txt")).unwrap();
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    /// `fnn` with arguments written as in a shell.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fnn"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command
    }

    /// Runs `fnn` and checks its exit status.
    #[track_caller]
    pub fn expect(&self, status: i32, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let run = Run {
            status: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        };
        assert_eq!(run.status, status, "fnn {arguments}\n{}{}", run.out, run.err);
        run
    }
}

impl Run {
    /// Checks that standard output or standard error holds `text`.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(
            self.out.contains(text) || self.err.contains(text),
            "no {text:?} in\n{}{}",
            self.out,
            self.err
        );
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
