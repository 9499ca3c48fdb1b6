//! Where in a file something is.

use std::path::Path;

use itertools::Itertools;

use crate::Error;

/// An error on a line of a file whose name [`in_file`] adds later.
pub(super) fn on_line(line: usize, message: impl std::fmt::Display) -> Error {
    Error::new(message).at(line)
}

/// Turns line numbers into `file:line`, and puts the problems in the order of the file.
pub(super) fn in_file(mut error: Error, path: &Path) -> Error {
    let line = |place: &Option<String>| place.as_ref()?.parse::<usize>().ok();
    error.problems.sort_by_key(|problem| line(&problem.place));
    error.problems.dedup();
    for problem in &mut error.problems {
        if let Some(line) = line(&problem.place) {
            problem.place = Some(format!("{}:{line}", path.display()));
        }
    }
    error.at(path.display())
}

/// Errors gathered over a whole file, so that one run reports them all.
#[derive(Debug, Default)]
pub(super) struct Errors(Vec<Error>);

impl Errors {
    /// A file with this many is not the kind of file it was taken for.
    const MOST: usize = 1_000;

    /// Keeps `error` for later, and fails at once only if there are too many to go on.
    pub fn add(&mut self, error: Error) -> crate::Result<()> {
        self.0.push(error);
        if self.0.len() < Self::MOST {
            return Ok(());
        }
        self.0.push(Error::new("reading stopped after 1,000 errors"));
        self.check()
    }

    /// The value of `result`, or else `None`, with its error kept as on `line`.
    pub fn keep<T>(&mut self, line: usize, result: crate::Result<T>) -> crate::Result<Option<T>> {
        result.map(Some).or_else(|error| self.add(error.at(line)).map(|()| None))
    }

    pub fn check(&mut self) -> crate::Result<()> {
        Error::check(self.0.drain(..))
    }
}

/// `line 4`, or `lines 1-3, 9`. The lines are ascending.
pub fn line_list(lines: &[usize]) -> String {
    let runs = lines.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first}-{last}")],
        _ => run.iter().map(usize::to_string).collect(),
    });
    format!("line{} {}", if lines.len() == 1 { "" } else { "s" }, some_of(runs, 30))
}

/// The first `most` items, and how many more there are.
pub fn some_of(items: impl IntoIterator<Item = impl std::fmt::Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(most).join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {} more", crate::words::number(more)),
    }
}

/// A user's text in backquotes, cut short and without control characters.
pub(super) fn quoted(text: &str) -> String {
    let shown: String =
        text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(40).is_some() { "..." } else { "" })
}
