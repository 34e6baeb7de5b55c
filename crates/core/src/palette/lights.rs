//! Lights, and the directions that they fall on.

use crate::color::Rgb;
use crate::math::Angle;

/// How many lights can shine on a palette at once. The GTE has room for three.
pub const MAX_LIGHTS: usize = 3;

/// The length of a direction.
const UNIT: i32 = 127;

/// The way that each entry of a palette faces. A manifest's `normals` makes these for its art.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Normals(pub(super) [u32; 256]);

impl Normals {
    /// From each entry's x (right), y (down) and z (toward the viewer), at a length of 127.
    /// Entries past the last face the viewer.
    pub const fn new(directions: &[[i8; 3]]) -> Self {
        let (mut words, mut entry) = ([UNIT as u32; 256], 0);
        while entry < directions.len() && entry < words.len() {
            // The halves are x and y as the GTE takes them, and z fills the unused bits beneath x.
            let [x, y, z] = directions[entry];
            words[entry] = u32::from_le_bytes([z as u8, x as u8, 0, y as u8]);
            entry += 1;
        }
        Self(words)
    }

    /// The direction of `entry`, as [`Self::new`] takes it.
    pub const fn get(&self, entry: u8) -> [i8; 3] {
        let [z, x, _, y] = self.0[entry as usize].to_le_bytes();
        [x as i8, y as i8, z as i8]
    }
}

/// A coloured light that shines from one direction on all of a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Light {
    pub(super) direction: [i8; 3],
    pub(super) color: Rgb,
}

impl Light {
    pub(super) const OFF: Self = Self { direction: [0; 3], color: Rgb::BLACK };

    /// A light that lies `x` to the right of the sprite, `y` below it and `z` toward the viewer.
    /// Only the direction matters. White light leaves a colour that faces it as it is.
    #[inline]
    pub const fn new(position: (i32, i32, i32), color: Rgb) -> Self {
        Self { direction: measure(position).0, color }
    }

    /// As [`Self::new`], for a lamp that fades with distance, to nothing at `reach`.
    #[inline]
    pub const fn lamp(position: (i32, i32, i32), reach: u16, color: Rgb) -> Self {
        let (direction, distance) = measure(position);
        if distance >= reach as u32 {
            return Self::OFF;
        }
        let along = (distance << 8) / reach as u32;
        let share = 256 - ((along * along) >> 8);
        const fn dim(channel: u8, share: u32) -> u8 {
            ((channel as u32 * share) >> 8) as u8
        }
        let color = Rgb::new(dim(color.r, share), dim(color.g, share), dim(color.b, share));
        Self { direction, color }
    }

    /// The same, carried clockwise round the sprite by `angle`.
    #[inline]
    pub(super) const fn turned(self, angle: Angle) -> Self {
        let (sin, cos) = (angle.sin().raw(), angle.cos().raw());
        let (x, y) = (self.direction[0] as i32, self.direction[1] as i32);
        const fn whole(sum: i32) -> i8 {
            let rounded = (sum + 2048) >> 12;
            (if rounded > UNIT { UNIT } else { rounded }) as i8
        }
        let direction = [whole(x * cos - y * sin), whole(x * sin + y * cos), self.direction[2]];
        Self { direction, ..self }
    }
}

/// The direction of a position, and its distance. No distance at all is toward the viewer.
const fn measure((mut x, mut y, mut z): (i32, i32, i32)) -> ([i8; 3], u32) {
    let bits = x.unsigned_abs() | y.unsigned_abs() | z.unsigned_abs();
    if bits == 0 {
        return ([0, 0, UNIT as i8], 0);
    }
    // At 14 bits the squares fit a word, and their root is exact enough.
    let (up, down) =
        (bits.leading_zeros().saturating_sub(18), 18_u32.saturating_sub(bits.leading_zeros()));
    (x, y, z) = (x << up >> down, y << up >> down, z << up >> down);
    let length = ((x * x + y * y + z * z) as u32).isqrt();
    let scale = ((UNIT as u32) << 22) / length;
    const fn part(value: i32, scale: u32) -> i8 {
        ((value * scale as i32 + (1 << 21)) >> 22) as i8
    }
    ([part(x, scale), part(y, scale), part(z, scale)], length >> up << down)
}

/// All that shines on a palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lights {
    pub ambient: Rgb,
    pub each: [Light; MAX_LIGHTS],
}
