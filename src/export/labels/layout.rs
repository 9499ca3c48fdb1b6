//! Where each word goes on a label, and each label on a page. Distances are in points.

use itertools::Itertools;

use super::LEGIBLE;
use super::content::{Label, Lines, Tab};
use crate::draw::{Area, BLACK, Canvas, LEADING, MUTED, Pen, Type, WHITE};
use crate::export::kit::Kit;
use crate::export::swatch::{chip, swatch};
use crate::plan::Look;
use crate::settings::{Labels, Sheet};
use crate::words::titled;

pub const MM: f32 = 72.0 / 25.4;
/// Print stays this far inside a label's edge, as sheets and printers differ by about so much.
const MARGIN: f32 = 1.5 * MM;
/// Detail is left off, or a label is split, to keep text at least this large.
const COMFORTABLE: f32 = 5.2;
/// The relative sizes of a banded label's lines.
const WEIGHTS: [f32; 4] = [1.45, 1.15, 1.0, 0.85];

/// The share of a strip's height that the node's name takes.
const STRIP_HEAD: f32 = 0.25;
const TAB_GAP: f32 = 2.0;

const PRINT: Type = Type::new(1.0).colour(BLACK);

pub fn blank_page(sheet: &Sheet) -> Canvas {
    Canvas::new(sheet.page[0] as f32 * MM, sheet.page[1] as f32 * MM)
}

/// The label at `index` on a page, counted from 0 along the rows.
pub fn cell(sheet: &Sheet, index: usize) -> Area {
    let at = [index % sheet.grid[0], index / sheet.grid[0]];
    let [x, y] = [0, 1].map(|axis| sheet.margin[axis] + at[axis] as f64 * sheet.pitch[axis]);
    let [x, y, width, height] = [x, y, sheet.label[0], sheet.label[1]].map(|mm| mm as f32 * MM);
    Area::new(x, y, width, height)
}

/// Applies the printer's scale, about the middle of the page, and then its offset.
pub fn calibrate(page: &mut Canvas, settings: &Labels) {
    let (scale, [across, down]) = (settings.scale as f32, settings.offset.map(|mm| mm as f32 * MM));
    let shift = (1.0 - scale) / 2.0;
    page.transform(scale, [page.width * shift + across, page.height * shift + down]);
}

/// Narrow tape is guided closely, and cannot spare the whole margin.
fn inside(cell: Area) -> Area {
    cell.inset(MARGIN, MARGIN.min(cell.height / 8.4))
}

pub fn tabs_per_label(sheet: &Sheet, tabs: &[Tab]) -> usize {
    let area = inside(cell(sheet, 0));
    // The spaces leave room for a stripe.
    let texts =
        tabs.iter().flat_map(|tab| [tab_lines(tab, area), vec![format!("{}    ", tab.nic)]]);
    (area.width / (Type::new(LEGIBLE + 0.1).widest(texts.flatten()) + TAB_GAP)) as usize
}

/// Whether a strip has room for three lines under each tab, rather than two.
fn is_tall(strip: Area) -> bool {
    strip.height * (1.0 - STRIP_HEAD) / 4.6 / LEADING >= COMFORTABLE
}

fn tab_lines(tab: &Tab, strip: Area) -> Vec<String> {
    match tab.look {
        None => vec!["unused".into()],
        Some(_) if is_tall(strip) => {
            vec![titled("switch", &tab.switch), format!("port {}", tab.port), tab.colour.clone()]
        }
        Some(_) => vec![format!("{}:{}", tab.switch, tab.port), tab.colour.clone()],
    }
}

pub fn draw(page: &mut Canvas, kit: &Kit, sheet: &Sheet, index: usize, label: &Label) {
    let area = inside(cell(sheet, index));
    match label {
        Label::Strip { title, place, tabs } => strip(page, area, title, place, tabs),
        Label::Banded { cable, switch, lines } => {
            let copies = if sheet.wrap && cable.is_some() { 2 } else { 1 };
            for copy in 0..copies {
                let gap = if copies > 1 { 0.4 } else { 0.0 };
                banded(page, area.row(copy, copies).inset(0.0, gap), kit.looks[*switch], lines);
            }
        }
    }
}

fn banded(page: &mut Canvas, area: Area, look: Look, lines: &Lines) {
    let (band, rest) = area.cut_left((area.width * 0.09).min(area.height * 0.4));
    swatch(page, band, look);
    let (_, area) = rest.cut_left(band.width * 0.35);
    let size = |weights: &[f32]| area.height / LEADING / weights.iter().sum::<f32>();
    let joined = format!("{} {}", lines[0], lines[1]);
    let lines: Vec<(&str, f32)> =
        if !lines[3].is_empty() && size(&WEIGHTS) * WEIGHTS[3] >= COMFORTABLE {
            lines.iter().map(String::as_str).zip(WEIGHTS).collect()
        } else if size(&WEIGHTS[..3]) >= COMFORTABLE {
            lines.iter().map(String::as_str).zip(WEIGHTS).take(3).collect()
        } else if size(&[1.0; 3]) >= LEGIBLE {
            lines.iter().map(|line| (line.as_str(), 1.0)).take(3).collect()
        } else {
            vec![(&joined, 1.0), (&lines[2], 1.0)]
        };
    let weights = lines.iter().map(|line| line.1).collect_vec();
    // The width sets a limit too, so that names of usual length print alike on every label.
    let size = size(&weights).min((area.width / 14.0).max(COMFORTABLE * 1.2));
    let height = size * LEADING * weights.iter().sum::<f32>();
    let mut rest = area.inset(0.0, (area.height - height) / 2.0);
    for (index, (text, weight)) in lines.into_iter().enumerate() {
        let line;
        (line, rest) = rest.cut_top(size * weight * LEADING);
        page.text_in(line, text, Type { size: size * weight, bold: index == 0, ..PRINT });
    }
}

fn strip(page: &mut Canvas, area: Area, title: &str, place: &str, tabs: &[Tab]) {
    let large = Type { size: 24.0, ..PRINT };
    let (head, body) = area.cut_top(area.height * STRIP_HEAD);
    let has_room = large.bold().width(title) * head.height / 24.0 < head.width * 0.7;
    if has_room && !place.is_empty() {
        let (name, at) = head.cut_left(head.width * 0.68);
        page.text_in(name, title, large.bold());
        page.text_in(
            at,
            place,
            Type { size: (head.height * 0.6).max(COMFORTABLE), ..PRINT.right() },
        );
    } else {
        page.text_in(head, title, large.bold());
    }
    let texts = |tab: &Tab| tab_lines(tab, area);
    let (rows, top) = if is_tall(area) { (3, 1.6 / 4.6) } else { (2, 0.36) };
    let width = body.width / tabs.len().max(1) as f32 - TAB_GAP;
    let size = (width / PRINT.widest(tabs.iter().flat_map(texts))).max(COMFORTABLE);
    for (index, tab) in tabs.iter().enumerate() {
        let (top, below) =
            body.column(index, tabs.len()).inset(TAB_GAP / 2.0, 0.0).cut_top(body.height * top);
        let top = top.inset(0.0, top.height * 0.06);
        let nic =
            Type { size: (top.height * 0.62).min(size * 1.4).max(COMFORTABLE), ..PRINT.bold() };
        match tab.look {
            Some(look) => chip(page, top, look, &tab.nic, nic),
            None => {
                page.frame(top, Some(WHITE), Pen { dashed: true, ..Pen::new(MUTED, 0.5) });
                page.text_in(top, &tab.nic, nic.centred());
            }
        }
        for (row, text) in texts(tab).iter().enumerate() {
            page.text_in(below.row(row, rows), text, Type { size, ..PRINT.centred() });
        }
    }
}
