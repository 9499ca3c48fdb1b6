//! Pages as positioned text and shapes. They are laid out once, then written as SVG or PDF.

pub mod font;
pub mod pdf;
pub mod svg;

pub use crate::settings::jackets::Rgb;

pub const BLACK: Rgb = [0; 3];
pub const WHITE: Rgb = [0xff; 3];
pub const INK: Rgb = [0x1c, 0x23, 0x2b];
pub const MUTED: Rgb = [0x58, 0x62, 0x6e];
pub const RULE: Rgb = [0xc3, 0xc9, 0xd1];
pub const PAPER: Rgb = [0xf2, 0xf4, 0xf7];

/// The height of a line of text, as a multiple of its size.
pub const LEADING: f32 = 1.2;

/// Across and down from the top left corner.
pub type Point = [f32; 2];

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pen {
    pub colour: Rgb,
    pub width: f32,
    pub dashed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Start,
    Middle,
    End,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Type {
    pub size: f32,
    pub bold: bool,
    pub colour: Rgb,
    pub align: Align,
    /// Reads from the bottom up.
    pub turned: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Item {
    Box(Area, Option<Rgb>, Option<Pen>),
    /// A line that leaves and arrives level, so it is straight if the ends are level or plumb.
    Curve(Point, Point, Pen),
    /// Text on a baseline.
    Text(Point, String, Type),
    /// Starts a group of items with these classes, by which the report picks them out.
    Open(String),
    Close,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Canvas {
    pub width: f32,
    pub height: f32,
    pub items: Vec<Item>,
}

impl Area {
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub fn inset(self, across: f32, down: f32) -> Self {
        let (width, height) = (self.width - 2.0 * across, self.height - 2.0 * down);
        Self::new(self.x + across, self.y + down, width, height)
    }

    /// The leftmost `width`, and the rest.
    pub fn cut_left(self, width: f32) -> (Self, Self) {
        (Self { width, ..self }, Self { x: self.x + width, width: self.width - width, ..self })
    }

    /// The topmost `height`, and the rest.
    pub fn cut_top(self, height: f32) -> (Self, Self) {
        (Self { height, ..self }, Self { y: self.y + height, height: self.height - height, ..self })
    }

    /// One of `count` equal columns.
    pub fn column(self, index: usize, count: usize) -> Self {
        let width = self.width / count as f32;
        Self { x: self.x + width * index as f32, width, ..self }
    }

    /// One of `count` equal rows.
    pub fn row(self, index: usize, count: usize) -> Self {
        let height = self.height / count as f32;
        Self { y: self.y + height * index as f32, height, ..self }
    }
}

impl Pen {
    pub fn new(colour: Rgb, width: f32) -> Self {
        Self { colour, width, dashed: false }
    }
}

impl Type {
    pub const fn new(size: f32) -> Self {
        Self { size, bold: false, colour: INK, align: Align::Start, turned: false }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn colour(self, colour: Rgb) -> Self {
        Self { colour, ..self }
    }

    pub const fn centred(self) -> Self {
        Self { align: Align::Middle, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::End, ..self }
    }

    pub const fn turned(self) -> Self {
        Self { turned: true, ..self }
    }

    /// In black or white, whichever reads better on `ground`.
    pub fn on(self, [red, green, blue]: Rgb) -> Self {
        let luma = 0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue);
        self.colour(if luma > 125.0 { BLACK } else { WHITE })
    }

    pub fn width(&self, text: &str) -> f32 {
        font::face(self.bold).width(text) * self.size
    }

    pub fn widest(&self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f32 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f32::max)
    }
}

impl Align {
    /// How much of a text's width lies before its anchor.
    fn share(self) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}

impl Canvas {
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, items: Vec::new() }
    }

    pub fn area(&self) -> Area {
        Area::new(0.0, 0.0, self.width, self.height)
    }

    pub fn fill(&mut self, area: Area, colour: Rgb) {
        self.items.push(Item::Box(area, Some(colour), None));
    }

    pub fn frame(&mut self, area: Area, fill: Option<Rgb>, pen: Pen) {
        self.items.push(Item::Box(area, fill, Some(pen)));
    }

    pub fn curve(&mut self, from: Point, to: Point, pen: Pen) {
        self.items.push(Item::Curve(from, to, pen));
    }

    pub fn text(&mut self, at: Point, text: impl Into<String>, style: Type) {
        self.items.push(Item::Text(at, text.into(), style));
    }

    /// One line, halfway down `area`. It shrinks until it fits, and is never cut.
    pub fn text_in(&mut self, area: Area, text: &str, style: Type) {
        if text.is_empty() {
            return;
        }
        let fitting = area.width / Type { size: 1.0, ..style }.width(text);
        // Whole twentieths survive the rounding in an SVG file.
        let size = style.size.min(fitting).min(area.height / LEADING);
        let size = ((size * 20.0).floor() / 20.0).max(0.05);
        let x = area.x + area.width * style.align.share();
        let y = area.y + area.height / 2.0 + size * font::MIDDLE;
        self.text([x, y], text, Type { size, ..style });
    }

    pub fn group(&mut self, classes: String, draw: impl FnOnce(&mut Self)) {
        self.items.push(Item::Open(classes));
        draw(self);
        self.items.push(Item::Close);
    }

    /// Scales the items about the origin, then moves them.
    pub fn transform(&mut self, scale: f32, [across, down]: Point) {
        let moved = |[x, y]: Point| [x * scale + across, y * scale + down];
        for item in &mut self.items {
            match item {
                Item::Box(area, ..) => {
                    let [x, y] = moved([area.x, area.y]);
                    *area = Area::new(x, y, area.width * scale, area.height * scale);
                }
                Item::Curve(from, to, _) => (*from, *to) = (moved(*from), moved(*to)),
                Item::Text(at, _, style) => (*at, style.size) = (moved(*at), style.size * scale),
                Item::Open(_) | Item::Close => {}
            }
        }
    }

    /// Adds `other` with its corner `at`, growing to hold it.
    pub fn paste(&mut self, mut other: Self, at: Point) {
        other.transform(1.0, at);
        self.items.append(&mut other.items);
        self.width = self.width.max(at[0] + other.width);
        self.height = self.height.max(at[1] + other.height);
    }

    /// Sets `panels` side by side like words, in lines of at most `width`.
    pub fn flow(panels: impl IntoIterator<Item = Self>, width: f32, gap: f32) -> Self {
        let (mut all, [mut x, mut y]) = (Self::default(), [0.0; 2]);
        for panel in panels {
            if x > 0.0 && x + panel.width > width {
                [x, y] = [0.0, all.height + gap];
            }
            let next = x + panel.width + gap;
            all.paste(panel, [x, y]);
            x = next;
        }
        all
    }

    pub fn texts(&self) -> impl Iterator<Item = (&str, &Type)> {
        self.items.iter().filter_map(|item| match item {
            Item::Text(_, text, style) => Some((text.as_str(), style)),
            _ => None,
        })
    }
}
