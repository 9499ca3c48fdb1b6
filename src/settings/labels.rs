use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::within;
use crate::words::nearest;
use crate::{Error, Result};

const INCH: f64 = 25.4;
const LETTER: [f64; 2] = [215.9, 279.4];
const A4: [f64; 2] = [210.0, 297.0];

/// The config's `[labels]` section. Distances are in millimetres.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Labels {
    /// A built-in sheet, one of `sheets`, or a tape size such as `50x12mm`.
    pub sheet: String,
    /// Moves the print right and down.
    pub offset: [f64; 2],
    /// Enlarges the print about the middle of the page.
    pub scale: f64,
    /// Whether labels give the rack and unit.
    pub positions: bool,
    pub sheets: BTreeMap<String, Sheet>,
}

/// A page of labels. Each pair is across, then down.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    pub page: [f64; 2],
    /// The part of a label that takes print.
    pub label: [f64; 2],
    pub grid: [usize; 2],
    /// From the corner of the page to that of the first label.
    pub margin: [f64; 2],
    /// From one label's edge to the same edge of the next.
    pub pitch: [f64; 2],
    /// The label goes round the cable, so its text is repeated to be read from any side.
    #[serde(default)]
    pub wrap: bool,
}

impl Default for Labels {
    fn default() -> Self {
        let sheet = "avery-5160".into();
        Self { sheet, offset: [0.0; 2], scale: 1.0, positions: true, sheets: BTreeMap::new() }
    }
}

impl Labels {
    pub fn check(&self) -> Result<()> {
        let checks = [
            self.offset.iter().try_for_each(|&mm| within("labels.offset", mm, -20.0..=20.0)),
            within("labels.scale", self.scale, 0.8..=1.2),
            self.sheets.iter().try_for_each(|(name, sheet)| {
                sheet.check().map_err(|error| error.at(format!("labels.sheets.{name}")))
            }),
            self.chosen_sheet().map(drop).map_err(|error| error.at("labels.sheet")),
        ];
        Error::check(checks.into_iter().filter_map(Result::err))
    }

    pub fn chosen_sheet(&self) -> Result<Sheet> {
        let own = self.sheets.iter().map(|(name, sheet)| (name.as_str(), *sheet));
        let known: Vec<(&str, Sheet)> = own.chain(Sheet::built_in()).collect();
        let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
        if let Some((_, sheet)) = known.iter().find(|(name, _)| plain(name) == plain(&self.sheet)) {
            return Ok(*sheet);
        }
        if let Some(tape) = Sheet::tape(&self.sheet.to_lowercase()) {
            return tape.check().map(|()| tape);
        }
        let names: Vec<&str> = known.iter().map(|&(name, _)| name).collect();
        let guess = nearest(&self.sheet, names.iter().copied());
        let guess = guess.map_or(String::new(), |name| format!("did you mean `{name}`? "));
        Err(Error::new(format!("there is no label sheet `{}`", self.sheet))
            .hint(format!("{guess}choose from {}, or a tape such as 50x12mm", names.join(", "))))
    }
}

impl Sheet {
    /// The Avery figures are those of LibreOffice's and gLabels' label databases. The Panduit ones
    /// are from a template by Ross Wilson, and are not confirmed by the maker.
    pub fn built_in() -> [(&'static str, Self); 7] {
        let a4 =
            |label, grid, margin, pitch| Self { page: A4, label, grid, margin, pitch, wrap: false };
        let letter = |label: [f64; 2], grid, margin: [f64; 2], pitch: [f64; 2]| {
            let [label, margin, pitch] = [label, margin, pitch].map(|pair| pair.map(|x| x * INCH));
            Self { page: LETTER, ..a4(label, grid, margin, pitch) }
        };
        let panduit = letter([1.0, 0.75], [8, 4], [0.25, 1.0], [1.0, 2.25]);
        [
            ("avery-5160", letter([2.625, 1.0], [3, 10], [0.1875, 0.5], [2.75, 1.0])),
            ("avery-5163", letter([4.0, 2.0], [2, 5], [0.15625, 0.5], [4.1875, 2.0])),
            ("avery-5167", letter([1.75, 0.5], [4, 20], [0.28125, 0.5], [2.0625, 0.5])),
            ("avery-l7160", a4([63.5, 38.1], [3, 7], [7.2, 15.15], [66.04, 38.1])),
            ("avery-l7163", a4([99.06, 38.1], [2, 7], [4.67, 15.15], [101.6, 38.1])),
            ("avery-l7651", a4([38.1, 21.17], [5, 13], [4.67, 10.9], [40.64, 21.17])),
            ("panduit-s100x225yaj", Self { wrap: true, ..panduit }),
        ]
    }

    /// One label to a page, from a size such as `50x12mm` or `2x0.5in`.
    fn tape(size: &str) -> Option<Self> {
        let millimetres = size.strip_suffix("mm").map(|size| (size, 1.0));
        let (size, unit) = millimetres.or_else(|| Some((size.strip_suffix("in")?, INCH)))?;
        let (width, height) = size.split_once('x')?;
        let side = |text: &str| text.trim().parse::<f64>().ok().map(|value| value * unit);
        let page = [side(width)?, side(height)?];
        Some(Self { page, label: page, grid: [1, 1], margin: [0.0; 2], pitch: page, wrap: false })
    }

    pub fn labels(&self) -> usize {
        self.grid[0] * self.grid[1]
    }

    fn check(&self) -> Result<()> {
        for (axis, side, least) in [(0, "wide", 15.0), (1, "high", 6.0)] {
            let (label, pitch, grid) = (self.label[axis], self.pitch[axis], self.grid[axis]);
            let end = self.margin[axis] + (grid as f64 - 1.0) * pitch + label;
            let fault = if !(least..=1000.0).contains(&label) {
                format!("a label must be from {least} to 1000 mm {side}, not {label}")
            } else if !(1.0..=1000.0).contains(&self.page[axis]) {
                format!("a page must be at most 1000 mm {side}, and hold a label")
            } else if grid == 0 || !(self.margin[axis] >= 0.0 && pitch >= 0.0 && end.is_finite()) {
                "the grid must be at least 1, and the margin and pitch at least 0".to_owned()
            } else if grid > 1 && pitch + 0.01 < label {
                format!("labels {label} mm {side} overlap at a pitch of {pitch} mm")
            } else if end > self.page[axis] + 0.1 {
                format!("the labels need a page {end:.1} mm {side}, not {}", self.page[axis])
            } else {
                continue;
            };
            return Err(Error::new(fault).hint("give millimetres, across and then down"));
        }
        Ok(())
    }
}
