//! Fitting a model to the picture. The camera is at the origin, and the model turns before it.

use clutch::math::{Angle, Fixed};
use clutch::model::{Camera, Lights, Matrix, Transform, Vec3, View};
use clutch::Rgb;

/// How far a model leans toward the camera, so that it is seen from above.
pub const PITCH: Angle = Angle::degrees(22);
/// How far it is turned at first, so that its front and one side show.
pub const YAW: Angle = Angle::degrees(-30);
/// How far away its centre is, in radii.
pub const DISTANCE: i32 = 4;

const LIGHTS: Lights = Lights::sun(Vec3::new(2, 2, 4), Rgb::hex(0xB0B0B0), Rgb::hex(0x787878));
/// The radius at which rounding and depth both suit.
const BEST_RADIUS: i32 = 4096;
/// A matrix scales by less than 8.
const MOST_SCALE: i32 = 7;

/// Where a model lies throughout its actions, in its own units.
#[derive(Debug)]
pub struct Framing {
    /// What it turns about.
    pub center: [i32; 3],
    /// Of a sphere about that which holds it.
    pub radius: i32,
    /// How far right and down it moves, to be in the middle of the picture.
    pub shift: [i32; 2],
    /// The pixels that it then spans across and down, at a projection of 4,096.
    pub span: [i32; 2],
}

impl Framing {
    fn scale(&self) -> Fixed {
        Fixed::ratio(BEST_RADIUS, self.radius.max(BEST_RADIUS / MOST_SCALE))
    }

    fn scaled(&self, length: i32) -> i32 {
        ((i64::from(self.scale().raw()) * i64::from(length)) >> Fixed::FRACTION_BITS) as i32
    }

    pub(super) fn place(&self, tilt: Angle, yaw: Angle) -> Transform {
        let matrix = Matrix::rotation(PITCH + tilt, yaw, Angle::ZERO).scaled(self.scale());
        let [x, y, z] =
            [self.shift[0], self.shift[1], DISTANCE * self.radius].map(|it| self.scaled(it));
        Transform::new(matrix, Vec3::new(x, y, z) - matrix * Vec3::from(self.center))
    }

    /// A view in which the model all but fills `size` pixels.
    pub(super) fn view(&self, (width, height): (i32, i32)) -> View {
        let fit = |pixels: i32, span: i32| pixels * (4096 * 15 / 16) / span.max(1);
        let projection = fit(width, self.span[0]).min(fit(height, self.span[1])).min(4096) as u16;
        let far = self.scaled((DISTANCE + 2) * self.radius).max(64) as u16;
        let camera = Camera { projection, near: 1, far, ..Camera::DEFAULT };
        // A large picture shows faces that are sorted wrongly.
        let depths = if height > 120 { 4096 } else { View::DEFAULT.depths };
        View { camera, lights: LIGHTS, depths, ..View::DEFAULT }
    }
}
