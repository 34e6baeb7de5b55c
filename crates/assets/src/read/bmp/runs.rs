//! A BMP's run-length coding, at 4, 8 and 24 bits.

use super::header::Header;
use crate::read::packed;

const END_OF_ROW: u8 = 0;
const END_OF_IMAGE: u8 = 1;
const MOVE: u8 = 2;

/// The rows in the file's order, with a byte for each index or three for each colour. A pixel that
/// is passed over is 0. `None` if the data ends before the image does.
pub fn expand(mut data: &[u8], header: &Header) -> Option<Vec<u8>> {
    let &Header { width, height, bits, .. } = header;
    let size = bits.div_ceil(8);
    let mut take = |count: usize| {
        let taken;
        (taken, data) = data.split_at_checked(count)?;
        Some(taken)
    };
    let mut pixels = vec![0; width * height * size];
    let (mut x, mut y) = (0, 0);
    // The marks that follow the last pixel are not needed.
    while (y, x) < (height - 1, width) {
        let (count, coded) = match take(1)?[0].into() {
            0 => match take(1)?[0] {
                END_OF_ROW => {
                    (x, y) = (0, y + 1);
                    continue;
                }
                END_OF_IMAGE => break,
                MOVE => {
                    let step = take(2)?;
                    (x, y) = (x + usize::from(step[0]), y + usize::from(step[1]));
                    continue;
                }
                count => {
                    let length = (usize::from(count) * bits).div_ceil(8);
                    (count.into(), take(length.next_multiple_of(2))?)
                }
            },
            count => (count, take(size)?),
        };
        // ImageMagick codes a row's padding too.
        let row = &mut pixels[y * width * size..][..width * size];
        let run = &mut row[width.min(x) * size..width.min(x + count) * size];
        let mut values = coded.to_vec();
        if bits == 4 {
            values = packed::indices(coded, coded.len() * 2, bits).collect();
        }
        run.iter_mut().zip(values.iter().cycle()).for_each(|(byte, value)| *byte = *value);
        x += count;
    }
    Some(pixels)
}
