//! Writes canvases, measured in points, as the pages of a PDF with its fonts embedded.

use std::io::{self, Write};

use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point, Rect, Transform};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};

use super::{Canvas, Item, Pen, Rgb, Type, font};

pub fn write(
    pages: impl IntoIterator<Item = Canvas>,
    title: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let load =
        |bold| Font::new(font::face(bold).data.into(), 0).expect("the built-in font is sound");
    let fonts = [false, true].map(load);
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(title.into()).creator("fnn".into()));
    for canvas in pages {
        let size = PageSettings::from_wh(canvas.width, canvas.height);
        let mut page =
            document.start_page_with(size.ok_or(io::Error::other("a page has no size"))?);
        let mut surface = page.surface();
        canvas.items.iter().for_each(|item| draw(item, &fonts, &mut surface));
    }
    out.write_all(&document.finish().map_err(|cause| io::Error::other(format!("{cause:?}")))?)
}

fn draw(item: &Item, fonts: &[Font; 2], surface: &mut Surface) {
    let mut path = PathBuilder::new();
    match *item {
        Item::Open(_) | Item::Close => return,
        Item::Text(at, ref text, style) => return draw_text(at, text, style, fonts, surface),
        Item::Box(area, fill, pen) => {
            let shape = Rect::from_xywh(area.x, area.y, area.width, area.height);
            shape.into_iter().for_each(|shape| path.push_rect(shape));
            set_paint(fill, pen, surface);
        }
        Item::Curve([x0, y0], [x1, y1], pen) => {
            let middle = (x0 + x1) / 2.0;
            path.move_to(x0, y0);
            path.cubic_to(middle, y0, middle, y1, x1, y1);
            set_paint(None, Some(pen), surface);
        }
    }
    path.finish().iter().for_each(|path| surface.draw_path(path));
}

fn draw_text([x, y]: [f32; 2], text: &str, style: Type, fonts: &[Font; 2], surface: &mut Surface) {
    let glyphs = text.char_indices().map(|(start, letter)| {
        let font::Glyph { id, advance } = font::face(style.bold).glyph(letter);
        let bytes = start..start + letter.len_utf8();
        KrillaGlyph::new(GlyphId::new(id), advance, 0.0, 0.0, 0.0, bytes, None)
    });
    let start = Point::from_xy(x - style.width(text) * style.align.share(), y);
    let font = fonts[usize::from(style.bold)].clone();
    set_paint(Some(style.colour), None, surface);
    surface.push_transform(&Transform::from_rotate_at(
        if style.turned { -90.0 } else { 0.0 },
        x,
        y,
    ));
    surface.draw_glyphs(start, &glyphs.collect::<Vec<_>>(), font, text, style.size, false);
    surface.pop();
}

fn set_paint(fill: Option<Rgb>, pen: Option<Pen>, surface: &mut Surface) {
    let paint = |[red, green, blue]: Rgb| rgb::Color::new(red, green, blue).into();
    surface.set_fill(fill.map(|colour| Fill { paint: paint(colour), ..Fill::default() }));
    surface.set_stroke(pen.map(|pen| Stroke {
        paint: paint(pen.colour),
        width: pen.width,
        dash: pen.dashed.then(|| StrokeDash { array: vec![4.0, 8.0], offset: 0.0 }),
        ..Stroke::default()
    }));
}
