//! The font that every game has.
//!
//! It is one strip of 32 cells. Each of its four bit planes holds 32 glyphs, and has a CLUT that
//! shows only that plane. Three hold ASCII, and are uploaded as the console is taken, in a game that
//! has any text in this font. The fourth has accents and the other letters, and is uploaded when the
//! first of them is met.

use clutch_core::art::Depth;
use clutch_core::clut::Clut;
use clutch_core::halves::pack;
use clutch_core::packet::TexturedRectangle;
use clutch_core::point::Point;
use clutch_core::rect::Rect;
use clutch_core::text::{Glyph, Glyphs, Style};
use clutch_core::{font, layout};

use super::font::{Font, Source};
use super::sprite::Sprite;
use super::text_output::Setter;
use crate::system::start::when_taken;
use crate::system::statics::{is_guest, Once};
use crate::video::gpu::Gpu;

const CELLS: u16 = 32;
const CELL_WIDTH: u16 = 8;
const ASCII_PLANES: u16 = 3;
const GLYPHS: Rect = Rect { height: font::HEIGHT, ..layout::FONT };
const CLUTS: Rect = Rect::new(GLYPHS.x, GLYPHS.y + GLYPHS.height, 16, ASCII_PLANES);
const EXTRA_CLUT: Rect = Rect::new(CLUTS.x + 16, CLUTS.y, 16, 1);
/// What the next row and the next column of CLUTs add to a packet's word of texel and CLUT.
const CLUT_ROW: u32 = 64 << 16;
const CLUT_COLUMN: u32 = 1 << 16;
/// Half intensity, which a tint multiplies to exactly its own colour.
const LIT: u16 = 0x4210;

type Texels = [u32; GLYPHS.area() / 2];

impl Font<'static> {
    /// The font of [`Frame::text`](super::Frame::text). Its tint is its colour, so it has no rows.
    ///
    /// It has ASCII, the accented letters of most European languages, and `…€£¡¿«»°©×·`.
    pub const BUILT_IN: Self = {
        let strip = Sprite::new(GLYPHS.x, GLYPHS.y, CELLS * CELL_WIDTH, font::HEIGHT, Depth::Four);
        let Ok(clut) = Clut::new(CLUTS.x, CLUTS.y, Depth::Four, 0) else { panic!() };
        let style = Style::new(10, font::WIDTH as i32, 2 * font::HEIGHT as i32);
        Self::of(&strip, clut, style, Source::BuiltIn(&[]), set)
    };
}

/// The packet of a printable `letter` of ASCII.
#[inline(always)]
pub fn ascii_packet(letter: u32, command: u32, position: u32) -> TexturedRectangle {
    let (Font { sheet, paint, .. }, Glyph { texel, size, .. }) = (Font::BUILT_IN, ascii(letter));
    let texel = texel + sheet.texel + paint.clut.packet_bits();
    TexturedRectangle { command, position, texel, size }
}

fn set(setter: &mut Setter, _: &Source, text: &[u8]) {
    setter.set(&BuiltIn, text);
}

#[derive(Clone, Copy)]
pub(super) struct BuiltIn;

impl Glyphs for BuiltIn {
    #[inline(never)]
    fn find(&self, letter: u32) -> Option<Glyph> {
        // Every way to draw in this font links this function.
        when_taken!(load_ascii);
        let letter = font::accented(letter).map_or(letter, |parts| parts.base.into());
        match u8::try_from(letter) {
            Ok(letter @ b' '..=b'~') => Some(ascii(letter.into())),
            _ => font::extra(letter).map(extra),
        }
    }

    #[inline(always)]
    fn find_ascii(&self, letter: u8) -> Option<Glyph> {
        Some(ascii(letter.into()))
    }

    fn accent(&self, letter: u32) -> Option<Glyph> {
        let parts = font::accented(letter)?;
        Some(Glyph { offset: Point::new(0, parts.accent_y), ..extra(parts.accent) })
    }
}

#[inline(always)]
fn ascii(letter: u32) -> Glyph {
    let number = letter - u32::from(font::FIRST);
    glyph(number % u32::from(CELLS), number / u32::from(CELLS) * CLUT_ROW)
}

#[inline(always)]
fn glyph(cell: u32, clut: u32) -> Glyph {
    let (width, height) = (font::WIDTH.into(), font::HEIGHT.into());
    let texel = cell * u32::from(CELL_WIDTH) + clut;
    Glyph { texel, size: pack(width, height), advance: width, ..Glyph::default() }
}

#[inline(never)]
fn extra(number: usize) -> Glyph {
    static UPLOAD: Once = Once::new();
    // Text can be measured where there is no font in VRAM: on a host, or before the console is taken.
    if cfg!(target_os = "psx") && !is_guest() && UPLOAD.first() {
        load_extras(&mut Gpu::new());
    }
    glyph(number as u32, CLUT_COLUMN)
}

/// Uploads the built-in font's ASCII, from the bits that the crash screen shares.
fn load_ascii() {
    let gpu = &mut Gpu::new();
    let (mut texels, mut cluts) = ([0; GLYPHS.area() / 2], [0u16; CLUTS.area()]);
    add_glyphs(&mut texels, 0, &font::GLYPHS);
    for (index, entry) in cluts.iter_mut().enumerate() {
        *entry = (index >> (index / 16) & 1) as u16 * LIT;
    }
    // Both rectangles are constants that match their buffers.
    let _ = (gpu.load_image(GLYPHS, &texels), gpu.load_image(CLUTS, &cluts));
}

#[cold]
#[inline(never)]
fn load_extras(gpu: &mut Gpu) {
    let mut texels = [0; GLYPHS.area() / 2];
    add_glyphs(&mut texels, 0, &font::GLYPHS);
    add_glyphs(&mut texels, ASCII_PLANES.into(), &font::EXTRA_GLYPHS);
    let clut = [[0; 8], [LIT; 8]];
    let _ = (gpu.load_image(GLYPHS, &texels), gpu.load_image(EXTRA_CLUT, clut.as_flattened()));
}

#[inline(always)]
fn add_glyphs(texels: &mut Texels, first_plane: usize, glyphs: &[[u8; 8]]) {
    for (index, &row) in glyphs.as_flattened().iter().enumerate() {
        let (glyph, y) = (index / 8, index % 8);
        let (plane, cell) = (first_plane + glyph / CELLS as usize, glyph % CELLS as usize);
        let mut spread = u32::from(row);
        for (shift, mask) in [(12, 0x000F_000F), (6, 0x0303_0303), (3, 0x1111_1111)] {
            spread = (spread | spread << shift) & mask;
        }
        texels[y * CELLS as usize + cell] |= spread << plane;
    }
}
