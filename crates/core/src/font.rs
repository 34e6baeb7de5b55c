//! The built-in font: printable ASCII in cells of 6×8 pixels.

/// A cell's width in pixels: five columns of ink and a blank one.
pub const WIDTH: u16 = 6;
/// A cell's height in pixels. Capitals take seven rows, and descenders the eighth.
pub const HEIGHT: u16 = 8;
/// The character that `GLYPHS[0]` draws.
pub const FIRST: u8 = b' ';
/// ASCII 32 to 126: a byte a row, top row first, with bit 0 the leftmost pixel.
pub const GLYPHS: [[u8; 8]; 95] = parse(include_bytes!("font.txt"));

const GLYPHS_PER_BAND: usize = 16;
/// A band of the sheet is a line of captions, then a line for each row of pixels.
const LINES_PER_BAND: usize = 1 + HEIGHT as usize;

const fn parse(sheet: &[u8]) -> [[u8; 8]; 95] {
    let mut glyphs = [[0; 8]; 95];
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
