//! Rows of cells, from CSV, TSV, Markdown or aligned text, or a workbook.
//!
//! Every reader of columns starts here, so all of them take the same separators, blank rows,
//! comments and padding.

use super::alias::is_among;
use super::listing::too_many;
use super::place::on_line;
use crate::{Result, cell, files, limits};

/// The cells lie end to end in one string, which keeps a million rows cheap.
#[derive(Debug, Default)]
pub(super) struct Sheet {
    /// The name of a worksheet.
    pub name: Option<String>,
    /// Whether only spaces part the cells, so that any text at all has several.
    pub is_spaced: bool,
    /// Whether semicolons part them, as where `1.234` means more than a thousand.
    pub has_semicolons: bool,
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<u32>,
    /// The line of each row, and where its cells end in `ends`. Blank rows are left out.
    rows: Vec<(u32, u32)>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Row<'a> {
    pub line: usize,
    text: &'a str,
    start: u32,
    ends: &'a [u32],
}

/// The sheets of a workbook, or the one sheet of a text file.
pub(super) fn sheets(bytes: &[u8], wanted: Option<&str>) -> Result<Vec<Sheet>> {
    match super::workbook::read(bytes, wanted)? {
        Some(sheets) => Ok(sheets),
        None => Ok(vec![Sheet::of_text(&text(bytes)?)?]),
    }
}

/// The text of a file, with `\n` in each line ending.
pub(super) fn text(bytes: &[u8]) -> Result<String> {
    let text = files::decode(bytes)?;
    Ok(if text.contains('\n') || !text.contains('\r') { text } else { text.replace('\r', "\n") })
}

/// Refuses, before any parsing, a text with more than `most` lines or with an endless one.
pub(super) fn check_lines(text: &str, most: usize) -> Result<()> {
    if text.len() <= limits::LINE_BYTES {
        Ok(())
    } else if text.bytes().filter(|&byte| byte == b'\n').count() > most {
        Err(too_many(most, "lines"))
    } else if let Some(at) = text.lines().position(|line| line.len() > limits::LINE_BYTES) {
        Err(too_many(limits::LINE_BYTES, "bytes on this line").at(at + 1))
    } else {
        Ok(())
    }
}

/// The text from where a JSON object opens, past a login banner or a Markdown fence.
pub(super) fn json_in(text: &str) -> Option<&str> {
    let lengths = text.split_inclusive('\n').take(ROWS_ABOVE_HEADER).map(str::len);
    let mut rests =
        lengths.scan(0, |at, length| Some(&text[std::mem::replace(at, *at + length)..]));
    rests.find(|rest| {
        let object = rest.trim_start_matches([' ', '\t', '[']).strip_prefix('{');
        object.is_some_and(|object| object.trim_start().starts_with('"'))
    })
}

impl Sheet {
    pub fn of_text(text: &str) -> Result<Self> {
        let mut sheet = Self::default();
        match separator(text) {
            Some(separator) => sheet.add_separated(text, separator)?,
            None => {
                sheet.is_spaced = true;
                for (row, line) in text.lines().zip(1..) {
                    let row = row.trim_start();
                    let comment = row.find(" # ").filter(|_| !row.starts_with('#'));
                    sheet.add_row(line, row[..comment.unwrap_or(row.len())].split_whitespace())?;
                }
            }
        }
        Ok(sheet)
    }

    fn add_separated(&mut self, text: &str, separator: u8) -> Result<()> {
        self.has_semicolons = separator == b';';
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(text.as_bytes());
        let (mut record, mut line, mut counted) = (csv::StringRecord::new(), 1, 0);
        while reader.read_record(&mut record).map_err(|cause| on_line(line, cause))? {
            // The reader's own position is before any blank lines that precede the record.
            let start = record.position().map_or(counted, |at| at.byte() as usize);
            let blank = text.as_bytes()[start..].iter().take_while(|byte| b"\r\n".contains(byte));
            let start = start + blank.count();
            line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
            counted = start;
            let end = reader.position().byte() as usize;
            if end == text.len()
                && record.as_slice().contains('\n')
                && is_left_open(&text.as_bytes()[start..])
            {
                let error = on_line(line, "a quotation mark is never closed");
                return Err(error.hint("close it or remove it"));
            }
            // A Markdown row opens with its separator.
            let border =
                separator == b'|' && record.get(0).is_some_and(|cell| cell.trim().is_empty());
            self.add_row(line, record.iter().skip(border.into()))?;
        }
        Ok(())
    }

    /// Trims the cells, and drops the empty ones at the end.
    pub fn add_row<'c>(&mut self, line: usize, cells: impl Iterator<Item = &'c str>) -> Result<()> {
        let first = self.ends.len();
        let mut filled = first;
        for cell in cells {
            let cell = cell::unescape(cell.trim());
            if self.ends.len() >= limits::CELLS
                || (self.text.len() + cell.len()) as u64 > limits::FILE_BYTES
            {
                return Err(too_many(limits::CELLS, "cells"));
            }
            self.text.push_str(cell);
            self.ends.push(self.text.len() as u32);
            filled = if cell.is_empty() { filled } else { self.ends.len() };
        }
        self.ends.truncate(filled);
        if filled > first {
            self.rows.push((line as u32, filled as u32));
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// The cells parted by spaces, with each row on its own line number.
    pub fn as_text(&self) -> String {
        let (mut text, mut line) = (String::new(), 1);
        for row in self.rows_from(0) {
            // A workbook has at most this many rows.
            let gap = row.line.min(1 << 20).saturating_sub(line);
            text.extend(std::iter::repeat_n('\n', gap));
            line += gap;
            text.extend(row.cells().flat_map(|cell| cell.lines().chain([" "])));
        }
        text
    }

    /// The rows from `first` on.
    pub fn rows_from(&self, first: usize) -> impl Iterator<Item = Row<'_>> + Clone {
        (first..self.len()).map(|index| self.row(index))
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        let (line, end) = self.rows[index];
        let first = index.checked_sub(1).map_or(0, |before| self.rows[before].1 as usize);
        let start = first.checked_sub(1).map_or(0, |before| self.ends[before]);
        Row { line: line as usize, text: &self.text, start, ends: &self.ends[first..end as usize] }
    }
}

fn is_left_open(record: &[u8]) -> bool {
    record.iter().filter(|&&byte| byte == b'"').count() % 2 == 1
}

/// The separator that most of the first lines hold. Commas also occur within cells, so they lose a tie.
fn separator(text: &str) -> Option<u8> {
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with(['#', '%']));
    let lines: Vec<&str> = lines.take(200).collect();
    let holds = |line: &str, separator: u8| {
        line.split('"').step_by(2).any(|unquoted| unquoted.contains(char::from(separator)))
    };
    let counted = [b',', b'|', b';', b'\t']
        .map(|separator| (lines.iter().filter(|line| holds(line, separator)).count(), separator));
    let &(most, separator) = counted.iter().max_by_key(|counted| counted.0)?;
    // Spaced rows may sit under a title with a comma in it.
    let spaced = lines.iter().filter(|line| !holds(line, separator) && line.contains(' ')).count();
    (most > 0 && (most > 1 || spaced == 0) && 3 * most >= spaced).then_some(separator)
}

impl<'a> Row<'a> {
    /// The cells up to the last that is filled.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Empty past the last cell.
    pub fn cell(&self, column: usize) -> &'a str {
        let Some(&end) = self.ends.get(column) else { return "" };
        let start = column.checked_sub(1).map_or(self.start, |before| self.ends[before]);
        &self.text[start as usize..end as usize]
    }

    /// The cell of a column that the table may lack.
    pub fn get(&self, column: Option<usize>) -> &'a str {
        column.map_or("", |column| self.cell(column))
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.len()).map(move |column| self.cell(column))
    }

    /// The first column that is filled.
    pub fn indent(&self) -> usize {
        self.cells().take_while(|cell| cell.is_empty()).count()
    }

    pub fn is_comment(&self) -> bool {
        let first = self.cell(0);
        let after = first.strip_prefix(['#', '%']).or_else(|| first.strip_prefix("//"));
        after.is_some_and(|after| !after.starts_with(char::is_numeric))
            && !super::workbook::is_spoiled(first)
    }

    /// Whether the row is a comment, a rule, a total or a sentence, and so no part of the table.
    pub fn is_remark(&self) -> bool {
        if self.cell(0).starts_with(char::is_numeric) && self.len() > 1 {
            return false;
        }
        let first = self.cell(self.indent());
        let is_rule = first.starts_with("```")
            || self.cells().all(|cell| cell.chars().all(|letter| "-=:+".contains(letter)));
        let is_total = is_among(&["total", "totals", "total:", "sum", "grand total"], first);
        let is_sentence = self.indent() + 1 == self.len()
            && first
                .split(' ')
                .filter(|word| word.len() > 1 && word.starts_with(char::is_alphabetic))
                .count()
                > 1
            && first.split(' ').any(|word| word.len() > 2 && word.chars().all(char::is_alphabetic));
        self.is_comment() || is_rule || is_total || is_sentence
    }

    /// Whether this is `header` again, as at the top of each printed page.
    pub fn repeats(&self, header: Row) -> bool {
        self.cells().eq(header.cells())
    }
}

/// A column title in lower case, without spaces, punctuation or a remark in brackets.
pub(super) fn title(cell: &str) -> String {
    let before_remark = cell.split(['(', '[']).next().unwrap_or_default();
    before_remark
        .chars()
        .take(60)
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// How many rows of titles and remarks may come before the header.
pub(super) const ROWS_ABOVE_HEADER: usize = 100;

/// A whole number, also in the form `3.0` or `3.0e+00`, as numerical libraries write it.
pub(super) fn whole_number(cell: &str) -> Option<u64> {
    cell.parse::<f64>()
        .ok()
        .filter(|value| *value >= 0.0 && value.fract() == 0.0)
        .map(|value| value as u64)
}
