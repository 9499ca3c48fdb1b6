//! `--emit network` and the scheduler scripts. What needs a kernel is in tests/system/network.

mod files;
#[cfg(unix)]
mod jobs;
mod routing;
