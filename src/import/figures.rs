//! Counts, speeds and prices as people type them.

use itertools::Itertools;

use super::place::quoted;
use super::prices::{Cents, Mbps};
use crate::words::number;
use crate::{Error, Result, limits};

const SIGNS: &str = "$€£¥₹₩₽₺₪";
const LOCAL_NAMES: [&str; 4] = ["kr", "zł", "Kč", "Ft"];
/// These only ever part thousands.
const SPACERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// How one list writes its prices.
#[derive(Debug, Default)]
pub(super) struct Notation {
    pub currency: String,
    /// Known if some price shows it beyond doubt, and none shows the other.
    decimal_mark: Option<char>,
}

impl Notation {
    pub fn of<'a>(prices: impl Iterator<Item = &'a str>) -> Self {
        let marks = prices.filter_map(|cell| evident_mark(split(cell).1));
        Self { currency: String::new(), decimal_mark: marks.dedup().exactly_one().ok() }
    }

    pub fn money(&mut self, cell: &str) -> Result<Cents> {
        let (before, figure, after) = split(cell);
        let currency = [before, after].concat();
        let is_code = currency.len() == 3 && currency.chars().all(|c| c.is_ascii_uppercase());
        let is_sign = currency.trim_start_matches(|c: char| c.is_ascii_uppercase()).chars();
        let is_sign = is_sign.exactly_one().is_ok_and(|sign| SIGNS.contains(sign));
        let is_currency = is_code || is_sign || LOCAL_NAMES.contains(&currency.as_str());
        let by_custom = ["$", "£"].contains(&before).then_some('.');
        let value = decimal(figure, self.decimal_mark.or(by_custom))?
            .filter(|&value| value <= limits::PRICE && (is_currency || currency.is_empty()))
            .ok_or_else(|| {
                Error::new(format!("{} is not a price", quoted(cell))).hint(format!(
                    "write a number from 0 to {}, such as 1299.50",
                    number(limits::PRICE as u64)
                ))
            })?;
        if self.currency.is_empty() {
            self.currency = currency;
        } else if is_currency && currency != self.currency {
            let message =
                format!("this price is in {currency}, but an earlier one is in {}", self.currency);
            return Err(Error::new(message).hint("give all prices in one currency"));
        }
        Ok((value * 100.0).round() as Cents)
    }
}

/// A count, such as `48`. `what` is a plural.
pub(super) fn whole(cell: &str, what: &str) -> Result<usize> {
    let value = decimal(cell, None)?;
    let value = value.filter(|&value| value.fract() == 0.0 && value <= limits::CABLES as f64);
    value.map(|value| value as usize).ok_or_else(|| {
        Error::new(format!("{} is not a number of {what}", quoted(cell)))
            .hint(format!("write a whole number, up to {}", number(limits::CABLES)))
    })
}

/// A speed such as `2.5`, `25G` or `100 Mb/s`.
pub(super) fn speed(cell: &str, is_in_mbps: bool) -> Result<Mbps> {
    let (before, figure, unit) = split(cell);
    let unit = unit.to_lowercase().replace('/', "");
    let is_unit = |first: char| {
        let rest = unit.strip_prefix(first);
        rest.is_some_and(|rest| ["", "b", "be", "bs", "bps", "bit", "bits"].contains(&rest))
    };
    let scale = match () {
        () if is_unit('m') || (unit.is_empty() && is_in_mbps) => Some(1.0),
        () if is_unit('g') || unit.is_empty() => Some(1000.0),
        () => None,
    };
    let speed = decimal(figure, None)?.zip(scale).map(|(value, scale)| (value * scale).round());
    let speed =
        speed.filter(|&speed| before.is_empty() && (1.0..=limits::GBPS * 1e3).contains(&speed));
    speed.map(|speed| speed as Mbps).ok_or_else(|| {
        Error::new(format!("{} is not a speed", quoted(cell)))
            .hint(format!("write Gb/s from 0.001 to {}, such as 25 or 0.1", limits::GBPS))
    })
}

/// What comes before a figure, the figure, and what comes after it.
fn split(cell: &str) -> (&str, &str, &str) {
    let start = cell.find(|c: char| c.is_ascii_digit() || ".,".contains(c)).unwrap_or(0);
    let end = cell.rfind(|c: char| c.is_ascii_digit()).map_or(start, |last| last + 1).max(start);
    (cell[..start].trim(), &cell[start..end], cell[end..].trim())
}

/// The decimal mark of a figure that can be read in one way only.
fn evident_mark(figure: &str) -> Option<char> {
    ['.', ','].into_iter().filter(|&mark| with_mark(figure, mark).is_some()).exactly_one().ok()
}

/// `None` if it is no number. One such as `1,299` is an error unless the `mark` is known.
fn decimal(figure: &str, mark: Option<char>) -> Result<Option<f64>> {
    if figure.contains(['e', 'E']) {
        return Ok(figure.replace(',', ".").parse().ok().filter(|&value: &f64| value >= 0.0));
    }
    match (with_mark(figure, '.'), with_mark(figure, ',')) {
        (Some(point), Some(comma)) if point != comma => match mark {
            Some(mark) => Ok(with_mark(figure, mark)),
            None => Err(Error::new(format!("{} may be {point} or {comma}", quoted(figure)))
                .hint("write it with no mark between thousands, and at most two decimals")),
        },
        (point, comma) => Ok(point.or(comma)),
    }
}

/// Reads a figure whose decimal mark is `mark`. The other mark may part thousands.
fn with_mark(figure: &str, mark: char) -> Option<f64> {
    let (whole, fraction) = figure.split_once(mark).unwrap_or((figure, ""));
    let groups = whole.split(|c| ".,".contains(c) || SPACERS.contains(&c)).collect_vec();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    let is_digits =
        groups.iter().chain([&fraction]).all(|part| part.bytes().all(|b| b.is_ascii_digit()));
    let is_sound = is_digits && (groups.len() == 1 || is_grouped);
    format!("{}.{fraction}", groups.concat()).parse().ok().filter(|_| is_sound)
}
