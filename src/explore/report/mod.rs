//! The results as text, JSON and CSV.

pub mod data;
pub mod text;

use itertools::Itertools;

use super::Offer;
use crate::import::prices::Cents;
use crate::words::number;

pub(super) const EXAMPLE_WARNING: &str = "These are example prices, not quotes.";

/// Such as `$1,299.50` or `1,299 CHF`.
pub(super) fn money(cents: Cents, currency: &str) -> String {
    let fraction =
        if cents.is_multiple_of(100) { String::new() } else { format!(".{:02}", cents % 100) };
    let figure = number(cents / 100) + &fraction;
    match currency.ends_with(char::is_alphabetic) {
        true => format!("{figure} {currency}"),
        false => format!("{currency}{figure}"),
    }
}

/// Such as `3,200` or `12.8`. Rates are whole Mb/s.
pub(super) fn rate(gbps: f64) -> String {
    let mbps = (gbps * 1e3).round() as u64;
    number(mbps / 1000) + format!(".{:03}", mbps % 1000).trim_end_matches('0').trim_end_matches('.')
}

/// Such as `11 x big switch (4 owned); 512 x patch cable`.
fn parts(offer: &Offer) -> String {
    let lines = offer.basket.lines.iter().sorted_by_key(|line| line.part.kind as u8);
    let mut lines = lines.map(|line| match line.count - line.to_buy() {
        0 => format!("{} x {}", number(line.count), line.part.name),
        owned => format!("{} x {} ({} owned)", number(line.count), line.part.name, number(owned)),
    });
    lines.join("; ")
}
