//! The names of cable colours.

/// Red, green and blue in sRGB.
pub type Rgb = [u8; 3];

/// The patch cable jackets that are commonly sold, with the most distinct first. Black comes last
/// because it looks like a power cord.
pub const SOLD: [&str; 10] =
    ["blue", "yellow", "red", "white", "grey", "green", "orange", "purple", "pink", "black"];

/// The sold jackets, then other names in use, among them those of NetBox's palette.
pub const NAMED: [(&str, u32); 33] = [
    ("blue", 0x1565d8),
    ("yellow", 0xffdd1f),
    ("red", 0xd62024),
    ("white", 0xffffff),
    ("grey", 0x9a9a9a),
    ("green", 0x1e9e4a),
    ("orange", 0xff8a14),
    ("purple", 0x7b35a8),
    ("pink", 0xff9ec7),
    ("black", 0x111111),
    ("gray", 0x9a9a9a),
    ("violet", 0x7b35a8),
    ("beige", 0xe3d5b4),
    ("brown", 0x795548),
    ("aqua", 0x00ffff),
    ("magenta", 0xd81b9a),
    ("dark red", 0xaa1409),
    ("rose", 0xffe4e1),
    ("fuchsia", 0xff66ff),
    ("dark purple", 0x673ab7),
    ("indigo", 0x3f51b5),
    ("light blue", 0x03a9f4),
    ("dark blue", 0x14307a),
    ("cyan", 0x00bcd4),
    ("teal", 0x009688),
    ("dark green", 0x2f6a31),
    ("light green", 0x8bc34a),
    ("lime", 0xcddc39),
    ("amber", 0xffc107),
    ("dark orange", 0xff5722),
    ("light grey", 0xc0c0c0),
    ("dark grey", 0x607d8b),
    ("clear", 0xe8f1f5),
];

/// The colour that a known name or six hex digits stand for.
pub fn rgb(name: &str) -> Option<Rgb> {
    let name = name.trim();
    let named = NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let digits = name.strip_prefix('#').unwrap_or(name);
    let hex = || u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6);
    let [_, red, green, blue] = named.map(|&(_, value)| value).or_else(hex)?.to_be_bytes();
    Some([red, green, blue])
}
