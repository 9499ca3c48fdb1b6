//! CSV cells that stay text.
//!
//! A spreadsheet runs `=1+1`, drops the zeros of `007` and makes a date of the port `1/2`. Such a
//! cell is written with a leading apostrophe, which [`unescape`] takes off again.

use std::borrow::Cow;
use std::io::{self, Write};

const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
const MONTHS: &str =
    "january february march april may june july august september october november december";

/// `text` as a cell that a spreadsheet leaves alone.
pub fn escape(text: &str) -> Cow<'_, str> {
    if is_at_risk(text) { format!("'{text}").into() } else { text.into() }
}

/// The inverse of [`escape`]. Any other cell is returned as it is.
pub fn unescape(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_at_risk(text)).unwrap_or(cell)
}

/// Looks past apostrophes, so that a name which starts with one also reads back unchanged.
fn is_at_risk(text: &str) -> bool {
    let text = text.trim_start_matches(['\'', ' ']);
    text.starts_with(FORMULA_STARTS)
        || ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word))
        || (is_number_or_date(text) && !is_plain_integer(text))
}

fn is_plain_integer(text: &str) -> bool {
    let digits = text.len() <= 11 && text.bytes().all(|byte| byte.is_ascii_digit());
    digits && (text == "0" || !text.starts_with('0'))
}

fn is_number_or_date(text: &str) -> bool {
    let is_mark = |letter: char| letter.is_ascii_digit() || " ./-+:,%$€£()".contains(letter);
    let word = text.trim_matches(is_mark);
    let is_month = || {
        let mut starts = MONTHS.split(' ').filter_map(|month| month.get(..word.len()));
        word.len() >= 3 && starts.any(|start| start.eq_ignore_ascii_case(word))
    };
    let follows_digits = || !text.starts_with(word) && ["e", "E", "am", "pm"].contains(&word);
    // More than two colons make a MAC address, not a time.
    (word.is_empty() || follows_digits() || is_month())
        && text.contains(|letter: char| letter.is_ascii_digit())
        && text.matches(':').count() <= 2
}

/// Writes a CSV table.
pub struct Writer<'a> {
    csv: csv::Writer<&'a mut dyn Write>,
    guard: fn(&str) -> Cow<'_, str>,
}

impl<'a> Writer<'a> {
    /// A table for people, who may open it in a spreadsheet.
    pub fn new(out: &'a mut dyn Write, header: &[&str]) -> io::Result<Self> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(header)?;
        Ok(Self { csv, guard: escape })
    }

    /// A table for another program, which would take an apostrophe for part of the name. A formula
    /// gets a leading space instead: a spreadsheet does not run it, and NetBox trims it.
    pub fn for_import(out: &'a mut dyn Write, header: &[&str]) -> io::Result<Self> {
        let guard: fn(&str) -> Cow<'_, str> = |text| {
            if text.starts_with(FORMULA_STARTS) { format!(" {text}").into() } else { text.into() }
        };
        Ok(Self { guard, ..Self::new(out, header)? })
    }

    /// Writes a row of text.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        self.row_with_numbers(cells, &[])
    }

    /// Writes a row of text that ends in `numbers`, which a spreadsheet can add up.
    pub fn row_with_numbers(
        &mut self,
        cells: impl IntoIterator<Item = impl AsRef<str>>,
        numbers: &[f64],
    ) -> io::Result<()> {
        for cell in cells {
            self.csv.write_field((self.guard)(cell.as_ref()).as_bytes())?;
        }
        Ok(self.csv.write_record(numbers.iter().map(f64::to_string))?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.csv.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_cells_that_a_spreadsheet_would_change_are_escaped() {
        for text in ["=1+1", "007", "1e3", "1/2", "1/0/4", "-a", "@b", "TRUE", "mar1", "1.50"] {
            assert_eq!(escape(text), format!("'{text}"));
        }
        for text in ["0", "17", "n01", "e1", "Gi1/0/4", "'tis", "mars1", "02:00:00:00:00:01", ""] {
            assert_eq!(escape(text), text);
        }
    }

    #[test]
    fn every_short_text_reads_back_unchanged() {
        let letters = ["", "'", "=", "0", "7", " ", "é", "/"];
        for (a, b, c, d) in itertools::iproduct!(letters, letters, letters, letters) {
            let text = [a, b, c, d].concat();
            assert_eq!(unescape(&escape(&text)), text);
        }
    }
}
