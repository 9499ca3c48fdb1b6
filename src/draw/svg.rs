//! Writes a canvas as SVG, one element at a time.

use std::io::{self, Write};

use svg::node::element::{Element, Path, Rectangle, Text};
use svg::{Node, node};

use super::{Align, Canvas, INK, Item, Pen, Rgb};

/// The other fonts are no wider than DejaVu Sans, with which the text was measured.
const FONTS: &str = "'DejaVu Sans', Helvetica, Arial, sans-serif";

/// `unit` is what one unit of the canvas is: `px` for a screen, `pt` for print.
pub fn write(canvas: &Canvas, title: &str, unit: &str, out: &mut dyn Write) -> io::Result<()> {
    let [width, height] = [canvas.width, canvas.height].map(round);
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}{unit}\" \
         height=\"{height}{unit}\" viewBox=\"0 0 {width} {height}\" font-family=\"{FONTS}\" \
         fill=\"{}\" role=\"img\">\n<title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>",
        hex(INK),
        escape(title),
    )?;
    canvas.items.iter().try_for_each(|item| write_item(item, out))?;
    writeln!(out, "</svg>")
}

fn write_item(item: &Item, out: &mut dyn Write) -> io::Result<()> {
    let element: Element = match item {
        Item::Open(classes) => return writeln!(out, "<g class=\"{}\">", escape(classes)),
        Item::Close => return writeln!(out, "</g>"),
        Item::Box(area, fill, pen) => {
            let corner = Rectangle::new().set("x", round(area.x)).set("y", round(area.y));
            let shape = corner.set("width", round(area.width)).set("height", round(area.height));
            painted(shape.into(), *fill, *pen)
        }
        Item::Curve(from, to, pen) => {
            let [x0, y0, x1, y1] = [from[0], from[1], to[0], to[1]].map(round);
            let middle = round((x0 + x1) / 2.0);
            let data = format!("M{x0} {y0}C{middle} {y0} {middle} {y1} {x1} {y1}");
            painted(Path::new().set("d", data).into(), None, Some(*pen))
        }
        Item::Text(at, text, style) => {
            let [x, y] = at.map(round);
            let text = Text::new(text).set("x", x).set("y", y).set("font-size", round(style.size));
            let mut text = Element::from(text);
            let options = [
                (style.bold, "font-weight", "bold"),
                (style.align == Align::Middle, "text-anchor", "middle"),
                (style.align == Align::End, "text-anchor", "end"),
            ];
            options
                .into_iter()
                .filter(|one| one.0)
                .for_each(|(_, key, value)| text.assign(key, value));
            if style.colour != INK {
                text.assign("fill", hex(style.colour));
            }
            if style.turned {
                text.assign("transform", format!("rotate(-90 {x} {y})"));
            }
            text
        }
    };
    writeln!(out, "{element}")
}

fn painted(mut shape: Element, fill: Option<Rgb>, pen: Option<Pen>) -> Element {
    shape.assign("fill", fill.map_or("none".to_owned(), hex));
    if let Some(pen) = pen {
        shape.assign("stroke", hex(pen.colour));
        shape.assign("stroke-width", round(pen.width));
        if pen.dashed {
            shape.assign("stroke-dasharray", "4 8");
        }
    }
    shape
}

fn round(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}

/// Such as `#1565d8`.
pub fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// `text` as it must stand in an element or a quoted attribute, in SVG or HTML.
pub fn escape(text: &str) -> String {
    node::Text::new(text).to_string().replace('"', "&quot;")
}
