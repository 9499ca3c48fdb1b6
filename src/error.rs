//! Errors that name the place, the fault and the way out.

use std::fmt;
use std::path::Path;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// How many problems an error prints before it says how many more there are.
const SHOWN: usize = 20;

/// Bad input or a failed read or write: one or more problems found in one run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    pub problems: Vec<Problem>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    /// A file, `file:line`, flag or config key.
    pub place: Option<String>,
    pub message: String,
    pub hint: Option<String>,
}

impl Error {
    pub fn new(message: impl fmt::Display) -> Self {
        Self { problems: vec![Problem { place: None, message: message.to_string(), hint: None }] }
    }

    pub fn io(action: &str, path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(format!("cannot {action} {}: {cause}", path.display()))
    }

    /// Names the place of each problem that has none yet.
    #[must_use]
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        for problem in &mut self.problems {
            problem.place.get_or_insert_with(|| place.to_string());
        }
        self
    }

    /// Gives the way out of each problem that has none yet.
    #[must_use]
    pub fn hint(mut self, hint: impl fmt::Display) -> Self {
        for problem in &mut self.problems {
            problem.hint.get_or_insert_with(|| hint.to_string());
        }
        self
    }

    /// Fails with all of `errors` at once, if there are any.
    pub fn check(errors: impl IntoIterator<Item = Error>) -> Result<()> {
        let problems: Vec<Problem> = errors.into_iter().flat_map(|error| error.problems).collect();
        if problems.is_empty() { Ok(()) } else { Err(Self { problems }) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.problems.iter().take(SHOWN).enumerate() {
            if index > 0 {
                writeln!(out)?;
            }
            write!(out, "error: ")?;
            if let Some(place) = &problem.place {
                write!(out, "{place}: ")?;
            }
            write!(out, "{}", problem.message)?;
            if let Some(hint) = &problem.hint {
                write!(out, "\n  hint: {hint}")?;
            }
        }
        if self.problems.len() > SHOWN {
            write!(out, "\n... and {} more", self.problems.len() - SHOWN)?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}
