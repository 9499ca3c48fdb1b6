//! DejaVu Sans, which is built in. Each letter is one glyph, with no kerning or ligatures, so text
//! is as wide as it was measured and reads back from a PDF as it was typed.

use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};

/// How far above the baseline the middle of a line is, as a share of the size.
pub const MIDDLE: f32 = 0.346;

pub struct Face {
    pub data: &'static [u8],
    letters: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    units_per_em: f32,
    ascii: Vec<Glyph>,
}

#[derive(Debug, Clone, Copy)]
pub struct Glyph {
    /// 0 is the empty box that stands for a letter that the font lacks.
    pub id: u32,
    /// As a share of the size.
    pub advance: f32,
}

pub fn face(bold: bool) -> &'static Face {
    static FACES: LazyLock<[Face; 2]> =
        LazyLock::new(|| [dejavu::sans::regular(), dejavu::sans::bold()].map(Face::new));
    &FACES[usize::from(bold)]
}

impl Face {
    fn new(data: &'static [u8]) -> Self {
        let font = FontRef::new(data).expect("the built-in font is sound");
        let (size, location) = (Size::unscaled(), LocationRef::default());
        let mut face = Self {
            data,
            letters: font.charmap(),
            metrics: font.glyph_metrics(size, location),
            units_per_em: font.metrics(size, location).units_per_em.into(),
            ascii: Vec::new(),
        };
        face.ascii = ('\0'..='\x7f').map(|letter| face.glyph(letter)).collect();
        face
    }

    pub fn glyph(&self, letter: char) -> Glyph {
        self.ascii.get(letter as usize).copied().unwrap_or_else(|| {
            let id = self.letters.map(letter).unwrap_or_default();
            let advance = self.metrics.advance_width(id).unwrap_or(0.0) / self.units_per_em;
            Glyph { id: id.to_u32(), advance }
        })
    }

    /// The width of `text` at size 1.
    pub fn width(&self, text: &str) -> f32 {
        text.chars().map(|letter| self.glyph(letter).advance).sum()
    }

    pub fn has_all(&self, text: &str) -> bool {
        text.chars().all(|letter| self.glyph(letter).id != 0)
    }
}
