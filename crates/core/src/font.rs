//! The built-in font: printable ASCII, accents and a few more letters, in cells of 6×8 pixels.

/// A cell's width in pixels: five columns of ink and a blank one.
pub const WIDTH: u16 = 6;
/// A cell's height in pixels. Capitals take seven rows, and descenders the eighth.
pub const HEIGHT: u16 = 8;
/// The character that `GLYPHS[0]` draws.
pub const FIRST: u8 = b' ';
/// ASCII 32 to 126: a byte a row, top row first, with bit 0 the leftmost pixel.
pub const GLYPHS: [[u8; 8]; 95] = parse(include_bytes!("font.txt"));

/// Eleven accents, each in the top two rows of its cell, and then the characters of [`extra`].
pub const EXTRA_GLYPHS: [[u8; 8]; 32] = parse(include_bytes!("font-extra.txt"));

/// A sign for each of the accents.
const ACCENTS: &[u8; 11] = b"`'^~:o,v.=-";
const EXTRAS: [char; 21] = [
    'ı', 'ß', 'æ', 'Æ', 'œ', 'Œ', 'ø', 'Ø', 'ł', 'Ł', '…', '€', '£', '¡', '¿', '«', '»', '°', '©',
    '×', '·',
];

/// From `À` on: the letter that each character is made of, and the sign of its accent.
const BASES: [[u8; 64]; 3] = [
    *b"AAAAAA CEEEEIIII NOOOOO  UUUUY  aaaaaa ceeeeiiii nooooo  uuuuy y",
    *b"AaAaAaCcCcCcCcDd  EeEeEeEeEeGgGgGgGgHh  IiIiIiIiI   JjKk LlLlLl ",
    *b"   NnNnNn   OoOoOo  RrRrRrSsSsSsSsTtTt  UuUuUuUuUuUuWwYyYZzZzZz ",
];
const SIGNS: [[u8; 64]; 3] = [
    *b"`'^~:o ,`'^:`'^: ~`'^~:  `'^:'  `'^~:o ,`'^:`'^: ~`'^~:  `'^:' :",
    *b"--vv,,''^^..vvvv  --vv..,,vv^^vv..,,^^  ~~--vv,,.   ^^,, '',,vv ",
    *b"   '',,vv   --vv==  '',,vv''^^,,vv,,vv  ~~--vvoo==,,^^^^:''..vv ",
];

/// The number of each character's accent, or the count of accents if it has none.
static ACCENT_NUMBERS: [u8; 3 * 64] = {
    let (mut numbers, mut at) = ([0; 3 * 64], 0);
    while at < numbers.len() {
        let number = numbers[at] as usize;
        match number < ACCENTS.len() && ACCENTS[number] != SIGNS[at / 64][at % 64] {
            true => numbers[at] += 1,
            false => at += 1,
        }
    }
    numbers
};

/// A character that is drawn as a letter and an accent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accented {
    /// The letter.
    pub base: char,
    /// The accent's number in [`EXTRA_GLYPHS`].
    pub accent: usize,
    /// How far beneath the top of the line the accent's cell starts, in pixels.
    pub accent_y: i16,
}

/// The parts of the character with this code point, if it has an accent that the font has.
#[inline]
pub fn accented(letter: u32) -> Option<Accented> {
    let at = letter.wrapping_sub('À'.into()) as usize;
    let (&base, accent) = (BASES.as_flattened().get(at)?, usize::from(*ACCENT_NUMBERS.get(at)?));
    let (base, accent_y) = match (base, *ACCENTS.get(accent)?) {
        (_, b',') => (base.into(), 7),
        (b'i', _) => ('ı', -1),
        (b'A'..=b'Z' | b'd' | b'h' | b'j' | b'l' | b't', _) => (base.into(), -3),
        _ => (base.into(), -1),
    };
    Some(Accented { base, accent, accent_y })
}

/// The number in [`EXTRA_GLYPHS`] of the character with this code point.
pub fn extra(letter: u32) -> Option<usize> {
    EXTRAS.iter().position(|&own| u32::from(own) == letter).map(|at| ACCENTS.len() + at)
}

const GLYPHS_PER_BAND: usize = 16;
/// A band of the sheet is a line of captions, then a line for each row of pixels.
const LINES_PER_BAND: usize = 1 + HEIGHT as usize;

const fn parse<const COUNT: usize>(sheet: &[u8]) -> [[u8; 8]; COUNT] {
    let mut glyphs = [[0; 8]; COUNT];
    let (mut at, mut line, mut column) = (0, 0, 0);
    while at < sheet.len() {
        if sheet[at] == b'\n' {
            (line, column) = (line + 1, 0);
        } else {
            if sheet[at] == b'#' && line % LINES_PER_BAND != 0 {
                let glyph = line / LINES_PER_BAND * GLYPHS_PER_BAND + column / WIDTH as usize;
                glyphs[glyph][line % LINES_PER_BAND - 1] |= 1 << (column % WIDTH as usize);
            }
            column += 1;
        }
        at += 1;
    }
    glyphs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bit_zero_is_the_leftmost_pixel_of_the_right_letter() {
        assert_eq!(GLYPHS[usize::from(b'L' - FIRST)], [1, 1, 1, 1, 1, 1, 31, 0]);
        assert_eq!(GLYPHS[usize::from(b'_' - FIRST)], [0, 0, 0, 0, 0, 0, 0, 31]);
        assert_eq!(GLYPHS[0], [0; 8]);
    }

    #[test]
    fn glyphs_differ_and_leave_the_sixth_column_blank() {
        for (index, glyph) in GLYPHS.iter().enumerate() {
            assert!(glyph.iter().all(|&row| row < 32), "glyph {index}");
            assert!(!GLYPHS[..index].contains(glyph), "glyph {index}");
        }
    }
}
