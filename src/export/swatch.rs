//! A patch of a cable's colour.

use crate::draw::{Area, Canvas, Item, MUTED, Pen, Type};
use crate::plan::Look;

/// Paints `area` with an outline, so that white shows, and any stripe across one end. Returns the
/// part that is plain jacket.
pub fn swatch(canvas: &mut Canvas, area: Area, look: Look) -> Area {
    let pen = Pen::new(MUTED, 0.5);
    canvas.frame(area, Some(look.jacket), pen);
    if look.stripe.is_none() {
        return area;
    }
    if area.height > area.width {
        canvas.items.push(Item::Box(area.row(2, 5), look.stripe, Some(pen)));
        return area;
    }
    let band = (area.height / 4.0).min(area.width / 8.0);
    let (plain, end) = area.cut_left(area.width - 2.0 * band);
    canvas.items.push(Item::Box(end.column(0, 2), look.stripe, Some(pen)));
    plain
}

/// A swatch with text on it.
pub fn chip(canvas: &mut Canvas, area: Area, look: Look, text: &str, style: Type) {
    let plain = swatch(canvas, area, look);
    canvas.text_in(plain.inset(area.height / 8.0, 0.0), text, style.centred().on(look.jacket));
}
