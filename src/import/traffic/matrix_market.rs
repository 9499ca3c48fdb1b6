//! Matrix Market files. The size of an entry is its traffic, and rows count from 1.

use super::flows::{Flows, too_many_pairs};
use crate::import::place::{on_line, quoted};
use crate::words::number;
use crate::{Error, Result, limits};

const BANNER: &str = "%%MatrixMarket";

pub(super) fn is_banner(text: &str) -> bool {
    text.get(..BANNER.len()).is_some_and(|start| start.eq_ignore_ascii_case(BANNER))
}

struct Kind {
    is_array: bool,
    /// How many numbers make one value: 0 for a pattern, 2 for a complex number.
    parts: usize,
    /// For a file that holds one triangle: how far below the diagonal an array's columns start.
    triangle: Option<u64>,
}

impl Kind {
    fn of(banner: &str) -> Option<Self> {
        let banner = banner.to_lowercase();
        let ["matrix", layout, field, symmetry] =
            banner.split_whitespace().skip(1).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let is_array = ["coordinate", "array"].iter().position(|&known| known == layout)? == 1;
        let parts = match field {
            "pattern" if !is_array => 0,
            "real" | "integer" | "double" => 1,
            "complex" => 2,
            _ => return None,
        };
        let triangle = match symmetry {
            "general" => None,
            "symmetric" | "hermitian" => Some(0),
            "skew-symmetric" => Some(1),
            _ => return None,
        };
        Some(Self { is_array, parts, triangle })
    }

    /// The side of the matrix and how many entries follow.
    fn size(&self, line: &str) -> Result<(u64, u64)> {
        let figures: Result<Vec<u64>, _> = line.split_whitespace().map(str::parse).collect();
        match (figures.as_deref(), self.is_array) {
            (Ok(&[rows, columns, ..]), _) if rows != columns => {
                Err(Error::new(format!("the matrix is {rows} × {columns}"))
                    .hint("traffic needs a square one"))
            }
            (Ok(&[side, _, entries]), false) => Ok((side, entries)),
            (Ok(&[side, _]), true) if side > limits::CELLS as u64 => Err(too_many_pairs()),
            (Ok(&[side, _]), true) => Ok((
                side,
                self.triangle.map_or(side * side, |below| side * (side + 1) / 2 - below * side),
            )),
            _ => Err(Error::new("cannot read the size of the matrix")
                .hint("give rows, columns and entries")),
        }
    }

    fn weight<'a>(&self, words: &mut impl Iterator<Item = &'a str>) -> Option<Option<f64>> {
        let size = (0..self.parts)
            .try_fold(0.0, |size: f64, _| Some(size.hypot(words.next()?.parse().ok()?)))?;
        // One triangle stands for both directions.
        let both = if self.triangle.is_some() { 2.0 * size } else { size };
        (size <= limits::TRAFFIC).then(|| (self.parts == 0 || size > 0.0).then_some(both))
    }
}

pub(super) fn add(text: &str, flows: &mut Flows) -> Result<()> {
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(text, _)| !text.is_empty());
    let (banner, line) = lines.next().unwrap_or_default();
    let kind = Kind::of(banner).ok_or_else(|| {
        on_line(line, "cannot read the banner")
            .hint("write it as in `%%MatrixMarket matrix coordinate real general`")
    })?;
    let mut lines = lines.filter(|(text, _)| !text.starts_with(['%', '#']));
    let (size, line) = lines.next().unwrap_or(("", line));
    let (side, entries) = kind.size(size).map_err(|error| error.at(line))?;
    flows.node_of_rank(side.saturating_sub(1)).map_err(|error| error.at(line))?;
    let first_row = |column: u64| kind.triangle.map_or(1, |below| column + below);
    let mut places =
        (1..=side).flat_map(|column| (first_row(column)..=side).map(move |row| (row, column)));
    let mut found = 0;
    for (text, line) in lines {
        let mut words = text.split_whitespace();
        let mut index = || words.next()?.parse().ok().filter(|index| (1..=side).contains(index));
        let place = if kind.is_array { places.next() } else { index().zip(index()) };
        let flow = match place.zip(kind.weight(&mut words)) {
            Some(((a, b), weight)) => {
                flows.node_of_rank(a - 1).and_then(|a| Ok((a, flows.node_of_rank(b - 1)?, weight)))
            }
            None => Err(Error::new(format!("cannot read the entry {}", quoted(text))).hint(
                format!("rows and columns run from 1 to {side}, and values are as the banner says"),
            )),
        };
        flows.add(line, flow)?;
        found += 1;
    }
    if found != entries {
        let message =
            format!("it promises {} entries and holds {}", number(entries), number(found));
        flows.errors.add(on_line(line, message).hint("check that the file is whole"))?;
    }
    Ok(())
}
