//! The 15 CLUTs that are generated beneath each of the two textures.

use core::ops::Range;

use clutch::palette::Effect;
use clutch::Color;

/// A CLUT and the rows beneath it.
pub type Rows = [[Color; 16]; 16];

/// How many combinations of skin and hair there are.
pub const COMPLEXIONS: u8 = 16;

// The entries of the people's texture, each from dark to light.
const SKIN: Range<usize> = 1..5;
const HAIR: Range<usize> = 5..9;
const SKINS: [[u32; 2]; 4] =
    [[0xA86848, 0xF8C8A0], [0x503018, 0xA06840], [0xB88068, 0xFFE0C8], [0x805028, 0xD8A068]];
#[rustfmt::skip]
const HAIRS: [[u32; 2]; 7] = [
    [0x301810, 0x986838], [0x100810, 0x484058], [0xA06818, 0xFFE078], [0x702008, 0xF07828],
    [0x080808, 0x503828], [0x686878, 0xF0F0F0], [0x381050, 0xE060B8],
];

// The entries of the square's sheet, which is drawn in greys.
const MAIN: Range<usize> = 1..7;
const TRIM: Range<usize> = 7..10;
const GLASS: Range<usize> = 10..12;
/// No cell should ever show these.
const UNUSED: Range<usize> = 14..16;

const WOOD: [u32; 2] = [0x482818, 0xB88048];
const STONE: [u32; 2] = [0x686070, 0xD8D0C0];

/// For each row from 1, the stops of its main ramp and of its trim.
#[rustfmt::skip]
const MATERIALS: [([u32; 3], [u32; 2]); 15] = [
    ([0x483828, 0xB09870, 0xE8D8B0], STONE),                // sand paving
    ([0x502828, 0xB88068, 0xE8C0A0], [0x284878, 0x78B0D8]), // rose paving
    ([0x303040, 0x9098A0, 0xD8D8D8], [0x883028, 0xF0B050]), // slate paving
    ([0x082818, 0x407830, 0xA8D058], [0x402818, 0xE8C858]), // leaves
    ([0x082050, 0x3880B8, 0x98E0F0], STONE),                // water
    ([0x402010, 0xC08830, 0xFFD878], [0x184828, 0x60B060]), // ochre house
    ([0x401820, 0xC05848, 0xFFA888], [0x103858, 0x48A0C0]), // coral house
    ([0x183030, 0x60A088, 0xC0E8C8], [0x701820, 0xE86050]), // mint house
    ([0x182040, 0x6088B8, 0xB0D8F8], [0xA06008, 0xFFD848]), // blue house
    ([0x382828, 0xB8A080, 0xFFF0D0], WOOD),                 // cream house
    ([0x281838, 0x9878A8, 0xE0C8E8], [0x185050, 0x58C8B0]), // lilac house
    ([0x381010, 0xB04828, 0xF09860], STONE),                // terracotta
    ([0x101020, 0x485870, 0x90A8C0], STONE),                // slate roof
    ([0x485888, 0x8898C0, 0xB8D0E0], [0xF8D890, 0xFFF0B8]), // distant town
    ([0x481838, 0xD06890, 0xFFD8E0], WOOD),                 // blossom
];

/// Which CLUTs the square's cells are drawn with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Coloring {
    /// Whether they all take the sheet's original greys.
    pub original: bool,
    /// Whether unused entries are red and green, so that a stray texel shows.
    pub debug: bool,
}

/// The people's `original` CLUT and its variants.
pub fn complexions(original: [Color; 16]) -> Rows {
    let mut rows = [original; 16];
    for (row, colors) in rows.iter_mut().enumerate().skip(1) {
        ramp(colors, SKIN, SKINS[row % SKINS.len()]);
        ramp(colors, HAIR, HAIRS[row % HAIRS.len()]);
    }
    rows
}

/// The sheet's `original` CLUT and its variants.
pub fn materials(original: [Color; 16], debug: bool) -> Rows {
    let mut rows = [original; 16];
    for (colors, (main, trim)) in rows[1..].iter_mut().zip(MATERIALS) {
        ramp(colors, MAIN, main);
        ramp(colors, TRIM, trim);
        ramp(colors, GLASS, [0x203058, 0x88C0E8]);
    }
    for colors in rows.iter_mut().filter(|_| debug) {
        ramp(colors, UNUSED, [0xFF0000, 0x00FF00]);
    }
    rows
}

fn ramp<const STOPS: usize>(colors: &mut [Color], entries: Range<usize>, stops: [u32; STOPS]) {
    Effect::ramp(&stops.map(Color::hex)).on(entries).apply(colors);
}
