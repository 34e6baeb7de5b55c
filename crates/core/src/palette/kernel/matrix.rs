//! Colour matrices.

use crate::math::Angle;

/// A colour matrix at full strength, in 4096ths.
#[derive(Clone, Copy, Debug)]
pub struct Matrix {
    /// For each of red, green and blue, the share of each channel, less the share that it has in
    /// an unchanged colour.
    pub changes: [i16; 9],
    /// The share of full strength that is added to each.
    pub offsets: [i16; 3],
}

impl Matrix {
    /// Each row has three shares and an offset.
    #[inline]
    pub const fn new([r, g, b]: [[i16; 4]; 3]) -> Self {
        Self {
            changes: [r[0] - 4096, r[1], r[2], g[0], g[1] - 4096, g[2], b[0], b[1], b[2] - 4096],
            offsets: [r[3], g[3], b[3]],
        }
    }

    #[inline]
    pub const fn diagonal([red, green, blue]: [i16; 3], offset: i16) -> Self {
        Self::new([[red, 0, 0, offset], [0, green, 0, offset], [0, 0, blue, offset]])
    }

    /// Turns colours about the grey axis, scales their distance from it by `saturation`, and
    /// scales the whole by `gain`. All are in 4096ths.
    pub const fn recolor(turn: i32, saturation: i32, gain: i32) -> Self {
        let [next, previous] = hue_shares(Angle::from_raw(turn), saturation);
        let (next, previous) = (((next * gain) >> 12) as i16, ((previous * gain) >> 12) as i16);
        let own = gain as i16 - next - previous;
        Self::new([[own, next, previous, 0], [previous, own, next, 0], [next, previous, own, 0]])
    }
}

/// What a channel takes from the next one and from the previous one, in 4096ths, when colours
/// turn by `angle` about the grey axis and their distance from it is scaled by `saturation`.
#[inline]
pub const fn hue_shares(angle: Angle, saturation: i32) -> [i32; 2] {
    const THIRD: i32 = 21_845;
    const ONE_OVER_ROOT_THREE: i32 = 37_837;
    let shared = (4096 - ((angle.cos().raw() * saturation) >> 12)) * THIRD;
    let turned = ((angle.sin().raw() * saturation) >> 12) * ONE_OVER_ROOT_THREE;
    [(shared - turned) >> 16, (shared + turned) >> 16]
}
