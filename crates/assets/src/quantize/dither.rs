//! Floyd–Steinberg dithering.

use crate::color::{is_clear, Rgba};

/// Replaces each pixel of one frame by the colour that `nearest` gives for its place, and passes the
/// difference on to its neighbours. Transparent pixels take none and pass none.
///
/// Error beyond `most_error` levels is dropped: where no entry is near, it would only smear.
pub fn dither(
    pixels: &mut [Rgba],
    width: usize,
    most_error: i32,
    mut nearest: impl FnMut(usize, Rgba) -> Rgba,
) {
    // Sixteenths of a level, with a spare column at either end.
    let mut below = vec![[0; 3]; width + 2];
    for (y, row) in pixels.chunks_mut(width).enumerate() {
        let mut here = std::mem::replace(&mut below, vec![[0; 3]; width + 2]);
        for step in 0..width {
            // Turning round at each row keeps the error from drifting one way.
            let x = if y % 2 == 0 { step } else { width - 1 - step };
            let (behind, ahead) = if y % 2 == 0 { (x, x + 2) } else { (x + 2, x) };
            if is_clear(row[x]) {
                continue;
            }
            let mut wanted = row[x];
            for (channel, error) in wanted.iter_mut().zip(here[x + 1]) {
                *channel = (i32::from(*channel) + error / 16).clamp(0, 255) as u8;
            }
            row[x] = nearest(y * width + x, wanted);
            #[allow(clippy::needless_range_loop)]
            for channel in 0..3 {
                let error = i32::from(wanted[channel]) - i32::from(row[x][channel]);
                let error = error.clamp(-most_error, most_error);
                here[ahead][channel] += 7 * error;
                below[behind][channel] += 3 * error;
                below[x + 1][channel] += 5 * error;
                below[ahead][channel] += error;
            }
        }
    }
}
