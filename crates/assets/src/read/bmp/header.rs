//! Rewrites a BMP's header and colour table, so that the decoder takes it and gives its indices.

use crate::color::Rgba;

/// The offset and size of a field.
type Field = (usize, usize);

const FILE_HEADER: usize = 14;
const PIXELS_START: Field = (10, 4);
const HEADER_SIZE: Field = (FILE_HEADER, 4);
const WIDTH: Field = (18, 4);
const HEIGHT: Field = (22, 4);
const BITS: Field = (28, 2);
const COMPRESSION: Field = (30, 4);
const COLORS: Field = (46, 4);
const OS2_BITS: Field = (24, 2);

const OS2_HEADER: usize = 12;
const INFO_HEADER: usize = 40;
const HEADER_WITH_ALPHA_MASK: usize = 56;
const SECOND_OS2_HEADER: usize = 64;

const RUNS_OF_8: usize = 1;
const RUNS_OF_4: usize = 2;
const BITFIELDS: usize = 3;
const ALPHA_BITFIELDS: usize = 6;

fn get(bytes: &[u8], (offset, size): Field) -> Option<usize> {
    let bytes = bytes.get(offset..offset + size)?;
    Some(bytes.iter().rfold(0, |value, &byte| value << 8 | usize::from(byte)))
}

/// The field must have been read.
fn set(bytes: &mut [u8], (offset, size): Field, value: usize) {
    bytes[offset..offset + size].copy_from_slice(&value.to_le_bytes()[..size]);
}

/// Returns the colour table of an indexed file.
pub fn swap_table_for_indices(bytes: &mut [u8]) -> Option<Vec<Rgba>> {
    let (pixels_start, header) = (get(bytes, PIXELS_START)?, get(bytes, HEADER_SIZE)?);
    let (bits, declared, entry_size) = match header {
        OS2_HEADER => (get(bytes, OS2_BITS)?, 0, 3),
        _ => (get(bytes, BITS)?, get(bytes, COLORS)?, 4),
    };
    if bits > 8 {
        return None;
    }
    let entries = if declared == 0 { 1 << bits } else { declared.min(256) };
    let table = bytes.get_mut(header.checked_add(FILE_HEADER)?..pixels_start)?;
    let swap = |(entry, index): (&mut [u8], usize)| {
        let color = [entry[2], entry[1], entry[0], 255];
        entry[..3].copy_from_slice(&[0, 255, index as u8]);
        color
    };
    Some(table.chunks_exact_mut(entry_size).zip(0..entries).map(swap).collect())
}

/// Turns OS/2's second header, and Windows CE's alpha bitfields, into the usual kinds.
pub fn restate_rare_kinds(bytes: &mut [u8]) {
    match [HEADER_SIZE, COMPRESSION, PIXELS_START].map(|field| get(bytes, field)) {
        // Its further kinds of compression are not Windows's.
        [Some(SECOND_OS2_HEADER), Some(..=RUNS_OF_4), Some(pixels_start)] => {
            let table = FILE_HEADER + SECOND_OS2_HEADER..pixels_start;
            if bytes.get(table.clone()).is_some() {
                bytes.copy_within(table, FILE_HEADER + INFO_HEADER);
                set(bytes, HEADER_SIZE, INFO_HEADER);
            }
        }
        // Four masks after the short header lie just where the longer one has them.
        [Some(header @ INFO_HEADER..), Some(ALPHA_BITFIELDS), _] => {
            set(bytes, HEADER_SIZE, header.max(HEADER_WITH_ALPHA_MASK));
            set(bytes, COMPRESSION, BITFIELDS);
        }
        _ => {}
    }
}

/// What the header of a run-length coded file said.
#[derive(Clone, Copy)]
pub struct Runs {
    pub width: usize,
    pub is_top_down: bool,
}

/// Makes a run-length coded file bottom-up, and as wide as its padding, which ImageMagick codes too.
pub fn restate_runs(bytes: &mut [u8]) -> Option<Runs> {
    let is_coded = matches!(get(bytes, COMPRESSION)?, RUNS_OF_8 | RUNS_OF_4);
    if !is_coded || get(bytes, HEADER_SIZE)? < INFO_HEADER {
        return None;
    }
    let (width, height) = (u16::try_from(get(bytes, WIDTH)?).ok()?, get(bytes, HEIGHT)? as i32);
    set(bytes, WIDTH, usize::from(width).next_multiple_of(4));
    set(bytes, HEIGHT, height.unsigned_abs() as usize);
    Some(Runs { width: width.into(), is_top_down: height < 0 })
}
