//! Printing that does not panic when the reader has gone.

use std::fmt::Display;
use std::io::{self, Write};

use fnn::{Error, Result};

/// Prints a line to standard output. A closed pipe is not an error.
pub fn out(text: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to standard output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Prints a line to standard error, where a failure has nowhere to be reported.
pub fn err(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub fn note(text: impl Display) {
    err(format_args!("note: {text}"));
}

pub fn warning(text: impl Display) {
    err(format_args!("warning: {text}"));
}

/// Prints titles and figures in two columns.
pub fn rows(rows: &[(&str, String)]) -> Result<()> {
    rows.iter().try_for_each(|(title, figure)| out(format!("{title:<22}{figure}")))
}
