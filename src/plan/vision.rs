//! How alike two cable colours look, also to people who are colour-blind.

use super::Colour;
use crate::settings::Cabling;
use crate::settings::jackets::Rgb;

type Matrix = [[f32; 3]; 3];

/// Normal vision, then full protanopia, deuteranopia and tritanopia, in linear RGB (Machado,
/// Oliveira and Fernandes, 2009).
const VISIONS: [Matrix; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]],
    [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
];
/// The two steps from linear RGB to Oklab, where distance follows perception (Ottosson, 2020).
const TO_CONES: Matrix =
    [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]];
const TO_OKLAB: Matrix =
    [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];

/// Colours further apart than this in Oklab, a fifth of black to white, are not mistaken.
const DISTINCT: f32 = 0.2;
/// Stands in for a colour whose name is not known.
const UNKNOWN: Rgb = [0xdd; 3];

/// A colour as it is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Look {
    pub jacket: Rgb,
    pub stripe: Option<Rgb>,
}

impl Look {
    pub fn of(colour: &Colour, cabling: &Cabling) -> Self {
        let rgb = |name| cabling.rgb(name).unwrap_or(UNKNOWN);
        Self { jacket: rgb(colour.jacket()), stripe: colour.stripe().map(rgb) }
    }

    /// From 0 to 1: how easily someone takes one for the other, with the vision that is worst at it.
    pub fn likeness(self, other: Self) -> f32 {
        Seen::from(self).likeness(&other.into())
    }
}

impl Colour {
    pub fn jacket(&self) -> &str {
        self.0.split_once('/').map_or(&self.0, |(jacket, _)| jacket)
    }

    pub fn stripe(&self) -> Option<&str> {
        self.0.split_once('/').map(|(_, stripe)| stripe)
    }
}

/// The jacket and the stripe in Oklab, for each kind of vision. A plain cable is its own stripe.
pub(super) struct Seen([[[f32; 3]; 2]; 4]);

impl From<Look> for Seen {
    fn from(look: Look) -> Self {
        let parts = [look.jacket, look.stripe.unwrap_or(look.jacket)].map(|rgb| rgb.map(linear));
        let oklab = |rgb| apply(&TO_OKLAB, apply(&TO_CONES, rgb).map(f32::cbrt));
        let see = |vision, rgb| oklab(apply(vision, rgb).map(|light| light.clamp(0.0, 1.0)));
        Self(VISIONS.each_ref().map(|vision| parts.map(|rgb| see(vision, rgb))))
    }
}

impl Seen {
    pub(super) fn likeness(&self, other: &Self) -> f32 {
        let alike = |a: [f32; 3], b: [f32; 3]| {
            let distance = (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f32>().sqrt();
            (1.0 - distance / DISTINCT).max(0.0)
        };
        // A stripe is small, so like jackets stay somewhat alike whatever their stripes.
        let visions = self.0.iter().zip(&other.0);
        visions
            .map(|(a, b)| alike(a[0], b[0]) * (0.6 + 0.4 * alike(a[1], b[1])))
            .fold(0.0, f32::max)
    }
}

fn linear(channel: u8) -> f32 {
    let value = f32::from(channel) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

fn apply(matrix: &Matrix, [x, y, z]: [f32; 3]) -> [f32; 3] {
    matrix.map(|[a, b, c]| a * x + b * y + c * z)
}
