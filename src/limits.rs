//! The largest inputs that fnn takes. Anything larger is refused before work starts.

use crate::words::number;
use crate::{Error, Result};

pub const NODES: usize = 131_072;
pub const NICS: usize = 64;
pub const PORTS: usize = 4_096;
pub const SWITCHES: usize = 131_072;
/// Caps the NICs of all nodes together, and the ports of all switches together.
pub const CABLES: usize = 8_388_608;
/// Pairs named by patterns other than `all`, which needs no list.
pub const LISTED_PAIRS: usize = 20_000_000;
/// Routes in one export of network files: all nodes of 2,048, or fewer of more.
pub const ROUTES: usize = 2_048 * 2_048;
pub const FILE_BYTES: u64 = 512 << 20;
/// A file named design.json, which may hold all of `CABLES`.
pub const DESIGN_BYTES: u64 = 1536 << 20;
pub const RACKS: usize = 16_384;
pub const RACK_UNITS: u32 = 100;
/// Labels in one PDF, or in one run of SVG pages.
pub const LABELS: usize = 300_000;
pub const LABEL_PAGES: usize = 50_000;
pub const COLOURS: usize = 32;
pub const NAME_CHARS: usize = 100;
pub const THREADS: usize = 1_024;
/// A year.
pub const SECONDS: f64 = 31_536_000.0;
pub const GBPS: f64 = 100_000.0;
/// Cells of one table, the empty ones included.
pub const CELLS: usize = 67_108_864;
/// One line of a wiring table or traffic file.
pub const LINE_BYTES: usize = 4 << 20;
/// The weight of one flow in a traffic file.
pub const TRAFFIC: f64 = 1e24;
pub const RANKS_PER_NODE: usize = 65_536;
/// Faults of one kind that a report lists. Its counts have no limit.
pub const LISTED_FAULTS: usize = 1_000_000;
/// Rows of a price list.
pub const PARTS: usize = 500;
pub const PRICE_LIST_BYTES: usize = 16 << 20;
pub const PRICE: f64 = 1e9;
/// A budget, or a bisection that is asked for.
pub const AMOUNT: f64 = 1e15;
/// Node counts that one run of `explore` compares.
pub const NODE_COUNTS: usize = 64;
/// The factor on the work of a search.
pub const EFFORT: f64 = 1e6;

/// Checks that `value` is between 1 and `limit`. `what` is a plural, such as "nodes".
pub fn check(what: &str, value: usize, limit: usize) -> Result<()> {
    if (1..=limit).contains(&value) {
        return Ok(());
    }
    Err(Error::new(format!("{} {what} is out of range", number(value)))
        .hint(format!("fnn takes from 1 to {} {what}", number(limit))))
}

/// Checks a link speed and `counts` at once. Each count has its flag or key, and the arguments of
/// [`check`]. A value that is absent passes.
pub fn check_all<'a>(
    counts: impl IntoIterator<Item = (&'a str, &'a str, Option<usize>, usize)>,
    (speed_key, gbps): (&str, Option<f64>),
) -> Result<()> {
    let counts = counts
        .into_iter()
        .filter_map(|(key, what, value, limit)| Some(check(what, value?, limit).err()?.at(key)));
    Error::check(counts.chain(gbps.and_then(|gbps| Some(check_speed(gbps).err()?.at(speed_key)))))
}

/// Checks the speed of a link.
pub fn check_speed(gbps: f64) -> Result<()> {
    if (1e-6..=GBPS).contains(&gbps) {
        return Ok(());
    }
    Err(Error::new(format!("a link speed of {gbps:?} Gb/s is out of range"))
        .hint(format!("give a speed above 0 and up to {GBPS} Gb/s")))
}

/// Checks a factor on the work of a search.
pub fn check_effort(factor: f64) -> Result<()> {
    if factor > 0.0 && factor <= EFFORT {
        return Ok(());
    }
    Err(Error::new(format!("an effort of {factor:?} is out of range"))
        .hint(format!("give a factor above 0 and up to {}", number(EFFORT as u64))))
}

/// Checks a time limit.
pub fn duration(seconds: f64) -> Result<std::time::Duration> {
    if seconds > 0.0 && seconds <= SECONDS {
        return Ok(std::time::Duration::from_secs_f64(seconds));
    }
    Err(Error::new(format!("{seconds:?} seconds is out of range"))
        .hint("give a time above 0 and up to a year"))
}
