//! A page for plain paper, to hold against a sheet of labels.

use super::layout::{self, MM};
use crate::draw::{Area, BLACK, Canvas, MUTED, Pen, Type, WHITE};
use crate::settings::{Labels, Sheet};

/// Each label's outline and start position, under rulers that show the printer's scale.
pub fn draw(sheet: &Sheet, settings: &Labels) -> Canvas {
    let mut page = layout::blank_page(sheet);
    for index in 0..sheet.labels() {
        let cell = layout::cell(sheet, index);
        page.frame(cell, None, Pen::new(MUTED, 0.4));
        if sheet.labels() > 1 {
            let corner = cell.inset(MM, MM).cut_top(4.0 * MM).0;
            page.text_in(corner, &(index + 1).to_string(), Type::new(9.0).colour(MUTED));
        }
    }
    let [width, height] = sheet.page.map(|mm| mm as f32);
    if width >= 150.0 && height >= 150.0 {
        let panel = Area::new(width / 2.0 - 65.0, height / 2.0 - 62.0, 130.0, 124.0);
        instructions(&mut page, panel, settings);
    } else {
        let length = ((width - 6.0) / 10.0).floor().min(10.0) as u32 * 10;
        ruler(
            &mut page,
            [(width - length as f32) / 2.0, (height / 2.0 - 2.6).max(0.2)],
            length,
            false,
        );
    }
    layout::calibrate(&mut page, settings);
    page
}

/// `panel` is in millimetres.
fn instructions(page: &mut Canvas, panel: Area, settings: &Labels) {
    let Area { x, y, width, height } = panel;
    page.frame(
        Area::new(x * MM, y * MM, width * MM, height * MM),
        Some(WHITE),
        Pen::new(BLACK, 0.6),
    );
    ruler(page, [x + 18.0, y + 6.0], 100, false);
    ruler(page, [x + 6.0, y + 16.0], 100, true);
    let Labels { sheet, offset: [across, down], scale, .. } = settings;
    let title = format!("Test page for {sheet}");
    let now = format!("Printed with --offset {across},{down} --scale {scale}");
    let lines = [
        &title,
        &now,
        "",
        "1. Print on plain paper at actual size,",
        "not \"fit to page\".",
        "2. Measure the rulers. If one is 99 mm long,",
        "multiply --scale by 100/99.",
        "3. Hold the page over a sheet, against a light.",
        "To move the print 1 mm right and 0.5 mm up,",
        "add 1,-0.5 to --offset.",
        "4. The number in a label is its --start.",
    ];
    for (index, line) in lines.into_iter().enumerate() {
        let is_sequel = index > 2 && !line.starts_with(char::is_numeric);
        let left = x + 22.0 + if is_sequel { 4.5 } else { 0.0 };
        let area = Area::new(left * MM, (y + 26.0 + 7.5 * index as f32) * MM, 98.0 * MM, 7.5 * MM);
        page.text_in(area, line, if index == 0 { Type::new(14.0).bold() } else { Type::new(10.0) });
    }
}

/// `start` and `length` are in millimetres.
fn ruler(page: &mut Canvas, start: [f32; 2], length: u32, upright: bool) {
    let at = |along: f32, out: f32| {
        let [x, y] = if upright { [out, along] } else { [along, out] };
        [(start[0] + x) * MM, (start[1] + y) * MM]
    };
    let pen = Pen::new(BLACK, 0.3);
    page.curve(at(0.0, 0.0), at(length as f32, 0.0), pen);
    for mark in 0..=length {
        let (along, tick) =
            (mark as f32, [3.0, 1.2, 1.2, 1.2, 1.2, 2.0, 1.2, 1.2, 1.2, 1.2][mark as usize % 10]);
        page.curve(at(along, 0.0), at(along, tick), pen);
        if mark % 10 == 0 && upright {
            page.text(at(along + 0.7, 3.8), mark.to_string(), Type::new(6.0));
        } else if mark % 10 == 0 {
            page.text(at(along, 5.2), mark.to_string(), Type::new(6.0).centred());
        }
    }
}
