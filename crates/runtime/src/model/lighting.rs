//! Gives the GTE the colours of a scene's lights, and their directions for each mesh.

use clutch_core::color::Rgb;
use clutch_core::model::Matrix;

use super::basis::Basis;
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

/// What the normals of a mesh belong to.
#[derive(Clone, Copy)]
pub(super) enum Normals {
    /// The faces of a direct mesh.
    Faces,
    /// The shades of an indexed mesh, whose normals are eight times as long.
    Shades,
}

impl Normals {
    /// Aims the light for a mesh that a basis has just entered, with which it is simple.
    #[inline(always)]
    pub fn aim_light(self) {
        gte::set_first_light_direction(gte::vector(self.scaled(gte::last_turned())));
    }

    /// Aims any lights for a mesh that `basis` has just entered, and that `matrix` turns.
    #[inline(always)]
    pub fn aim_lights(self, basis: &Basis, matrix: &Matrix) {
        let turned = gte::last_turned();
        let direction = match matrix.even_shrink() {
            None if matrix.is_rotation() && basis.has_one_light() => turned,
            // Shortening one light is quicker than taking the scale out of the matrix.
            Some(factor) if basis.has_one_light() => gte::scale(turned, factor),
            _ => return self.aim_lights_anew(basis, matrix),
        };
        gte::set_first_light_direction(gte::vector(self.scaled(direction)));
    }

    /// As [`Self::aim_lights`], whatever the GTE did last.
    #[inline(never)]
    pub fn aim_lights_anew(self, basis: &Basis, matrix: &Matrix) {
        let [a, b, c] = basis.lights_within(matrix);
        gte::set_light_directions(gte::matrix([self.scaled(a), self.scaled(b), self.scaled(c)]));
    }

    #[inline(always)]
    fn scaled(self, [x, y, z]: [i32; 3]) -> [i32; 3] {
        match self {
            Self::Faces => [x, y, z],
            Self::Shades => [(x + 4) >> 3, (y + 4) >> 3, (z + 4) >> 3],
        }
    }
}
