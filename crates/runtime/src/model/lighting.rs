//! The colours of a scene's lights.

use clutch_core::color::Rgb;

use super::Lights;
use crate::hw::gte::{self, MatrixWords};

/// The colours of the lights, as the GTE takes them.
pub(super) struct Lighting {
    colors: MatrixWords,
    ambient: [i32; 3],
}

impl Lighting {
    /// These lights show every face in its own colour.
    pub const FLAT: Self = Self { colors: [0; 5], ambient: [4096; 3] };

    pub fn of(lights: &Lights) -> Self {
        let strength = |color: Rgb| {
            [color.r, color.g, color.b].map(|channel| (i32::from(channel) * 257 + 8) >> 4)
        };
        let mut colors = [[0; 3]; 3];
        for (column, light) in lights.directional.iter().flatten().enumerate() {
            [colors[0][column], colors[1][column], colors[2][column]] = strength(light.color);
        }
        Self { colors: gte::matrix(colors), ambient: strength(lights.ambient) }
    }

    #[inline(never)]
    pub fn apply(&self) {
        gte::set_light_colors(self.colors);
        gte::set_ambient(self.ambient);
    }
}
