//! Labels for cables, nodes and switches, as PDF, SVG or CSV.

mod content;
mod layout;
mod selection;
mod test_page;

use std::collections::BTreeSet;
use std::io::{self, Write};

use itertools::Itertools;

pub use selection::{Kind, Picks, Selection};

use super::Kit;
use crate::cell::Writer;
use crate::draw::{Canvas, font, pdf, svg};
use crate::files::Stage;
use crate::plan::Design;
use crate::settings::Sheet;
use crate::words::{count, number};
use crate::{Error, Result, limits};
use content::{Label, Tab};

/// Text smaller than this, in points, is reported.
const LEGIBLE: f32 = 4.5;
const IN_PARTS: &str = "print the labels in parts with `fnn labels --switch`, or write a .csv";

/// A run of labels on the sheet that the design's settings choose.
pub struct Job<'a> {
    kit: &'a Kit<'a>,
    selection: Selection,
    sheet: Sheet,
    /// Labels that are already gone from the first page.
    skipped: usize,
    is_test: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Pdf,
    /// One file for each page.
    Svg,
    /// The text alone, for a label printer's own software.
    Csv,
}

/// What a job wrote.
#[derive(Debug, Clone, Default)]
pub struct Printed {
    pub labels: usize,
    /// 0 for a CSV.
    pub pages: usize,
    pub warnings: Vec<String>,
}

/// Stages the PDF `name` with both ends of the plan's `cables`, and returns warnings. With no
/// cables it writes nothing.
pub fn write_for_cables(
    design: &Design,
    cables: &[usize],
    name: &str,
    stage: &mut Stage,
) -> Result<Vec<String>> {
    let selection = Selection { cables: cables.to_vec(), ..Selection::default() };
    write_or_warn(&Kit::new(design)?, selection, Format::Pdf, name, stage)
}

/// Labels that come with a design must not cost the user that design, so too many only warn.
pub(super) fn write_or_warn(
    kit: &Kit,
    selection: Selection,
    format: Format,
    name: &str,
    stage: &mut Stage,
) -> Result<Vec<String>> {
    let job = Job::new(kit, selection)?;
    if job.is_too_large(format) {
        return Ok(vec![format!("{name} would be too large; {IN_PARTS}")]);
    }
    match job.selection.least_labels() {
        0 => Ok(Vec::new()),
        _ => Ok(job.write(format, name, stage)?.warnings),
    }
}

impl<'a> Job<'a> {
    pub fn new(kit: &'a Kit<'a>, selection: Selection) -> Result<Self> {
        kit.settings.labels.check()?;
        let sheet = kit.settings.labels.chosen_sheet()?;
        Ok(Self { kit, selection, sheet, skipped: 0, is_test: false })
    }

    /// Starts at `position` on the first page, counted from 1 along the rows.
    pub fn starting_at(self, position: usize) -> Result<Self> {
        if (1..=self.sheet.labels()).contains(&position) {
            return Ok(Self { skipped: position - 1, ..self });
        }
        Err(Error::new(format!("the sheet has no label {position}"))
            .hint(format!("count along the rows, from 1 to {}", self.sheet.labels())))
    }

    /// Prints the test page in place of the labels.
    #[must_use]
    pub fn as_test_page(self) -> Self {
        Self { is_test: true, selection: Selection::default(), ..self }
    }

    /// Stages the file `name`. Several SVG pages are numbered: `a.svg` gives `a-01.svg` and so on.
    pub fn write(&self, format: Format, name: &str, stage: &mut Stage) -> Result<Printed> {
        if format == Format::Csv {
            stage.write(name, |out| self.write_csv(out))?;
            return Ok(Printed { labels: self.selection.least_labels(), ..Printed::default() });
        }
        if self.is_too_large(format) {
            let (labels, pages) = (number(limits::LABELS), number(limits::LABEL_PAGES));
            return Err(Error::new(format!("that is more than {labels} labels or {pages} pages"))
                .hint(IN_PARTS));
        }
        let labels = self.labels().collect_vec();
        let pages = (self.skipped + labels.len()).div_ceil(self.sheet.labels()).max(1);
        let mut faults = Faults::default();
        let canvases =
            (0..pages).map(|page| self.page(&labels, page)).inspect(|page| faults.find(page));
        let title = format!("Labels for {}", self.kit.title());
        if format == Format::Pdf {
            stage.write(name, |out| pdf::write(canvases, &title, out))?;
        } else {
            let (stem, ending) = name.rsplit_once('.').unwrap_or((name, "svg"));
            let width = pages.to_string().len().max(2);
            for (canvas, page) in canvases.zip(1..) {
                let name =
                    if pages > 1 { &format!("{stem}-{page:0width$}.{ending}") } else { name };
                stage.write(name, |out| svg::write(&canvas, &title, "pt", out))?;
            }
        }
        Ok(Printed { labels: labels.len(), pages, warnings: faults.warnings() })
    }

    fn is_too_large(&self, format: Format) -> bool {
        let most = limits::LABELS.min(limits::LABEL_PAGES * self.sheet.labels());
        format != Format::Csv && self.selection.least_labels() > most
    }

    fn labels(&self) -> impl Iterator<Item = Label> {
        content::labels(self.kit, &self.selection, &self.sheet, |tabs| {
            layout::tabs_per_label(&self.sheet, tabs)
        })
    }

    fn page(&self, labels: &[Label], page: usize) -> Canvas {
        let settings = &self.kit.settings.labels;
        if self.is_test {
            return test_page::draw(&self.sheet, settings);
        }
        let mut canvas = layout::blank_page(&self.sheet);
        for cell in 0..self.sheet.labels() {
            let index = (page * self.sheet.labels() + cell).checked_sub(self.skipped);
            if let Some(label) = index.and_then(|index| labels.get(index)) {
                layout::draw(&mut canvas, self.kit, &self.sheet, cell, label);
            }
        }
        layout::calibrate(&mut canvas, settings);
        canvas
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let header = ["kind", "cable", "colour", "line1", "line2", "line3", "line4"];
        let mut table = Writer::for_import(out, &header)?;
        for label in content::labels(self.kit, &self.selection, &self.sheet, <[_]>::len) {
            match label {
                Label::Banded { cable, switch, lines } => {
                    let id = cable.map(|cable| self.kit.plan.cables[cable].id.as_str());
                    let head = [
                        id.map_or("switch", |_| "cable"),
                        id.unwrap_or(""),
                        self.kit.colour(switch),
                    ];
                    table.row(head.into_iter().chain(lines.iter().map(String::as_str)))?;
                }
                Label::Strip { title, place, tabs } => {
                    let cabled = || tabs.iter().filter(|tab| tab.look.is_some());
                    let end = |tab: &Tab| format!("{} {}:{}", tab.nic, tab.switch, tab.port);
                    let ends = cabled().map(end).join(" · ");
                    let colours = cabled().map(|tab| &tab.colour).join(" · ");
                    table.row(["node", "", "", &title, &ends, &colours, &place])?;
                }
            }
        }
        table.finish()
    }
}

/// The texts that will not print well.
#[derive(Default)]
struct Faults {
    tiny: BTreeSet<String>,
    unprintable: BTreeSet<String>,
}

impl Faults {
    fn find(&mut self, page: &Canvas) {
        for (text, style) in page.texts() {
            if style.size < LEGIBLE {
                self.tiny.insert(text.to_owned());
            }
            if !font::face(style.bold).has_all(text) {
                self.unprintable.insert(text.to_owned());
            }
        }
    }

    fn warnings(&self) -> Vec<String> {
        let tiny = format!("shrank below {LEGIBLE} pt to fit; use a larger sheet or shorter names");
        let unprintable =
            "would show boxes for letters that the PDF's font lacks; print SVG or CSV";
        let warning = |(texts, fault): (&BTreeSet<String>, &str)| {
            let longest = texts.iter().max_by_key(|text| text.len())?;
            Some(format!(
                "{} of label text, such as `{longest}`, {fault}",
                count(texts.len(), "line")
            ))
        };
        [(&self.tiny, &*tiny), (&self.unprintable, unprintable)]
            .into_iter()
            .filter_map(warning)
            .collect()
    }
}
