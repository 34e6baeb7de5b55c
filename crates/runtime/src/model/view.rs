//! What holds for a whole scene: the camera, the lights and the fog.

use clutch_core::color::Rgb;
use clutch_core::model::{Matrix, Vec3};

/// Where a scene is seen from.
///
/// ```no_run
/// use clutch::model::{Camera, Vec3};
///
/// /// A camera that is behind and above the hero. Y points down.
/// fn follow(hero: Vec3) -> Camera {
///     Camera { far: 4096, ..Camera::looking_at(hero + Vec3::new(0, -400, -1000), hero) }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    /// Where it stands. What lies more than a million units away on some axis is not drawn.
    pub position: Vec3,
    /// How it is turned, as a model would be. Unturned, it looks along +Z with +Y down.
    pub rotation: Matrix,
    /// The distance at which a unit covers a pixel of a 320×240 picture, 16 to 4096: a scene
    /// panics for any other. 160 takes in 90 degrees from side to side, and 320 takes in 53.
    pub projection: u16,
    /// Faces are cut off at this depth, which is at least 1.
    pub near: u16,
    /// Faces that lie wholly beyond this depth are left out. Sorting is finest when it is small.
    pub far: u16,
}

impl Camera {
    /// At the origin and unturned, with a projection of 256, seeing from 16 to 16,384 units.
    pub const DEFAULT: Self = Self {
        position: Vec3::ZERO,
        rotation: Matrix::IDENTITY,
        projection: 256,
        near: 16,
        far: 16_384,
    };

    /// The default camera, at `position` and level, with `target` in the middle of the picture.
    pub fn looking_at(position: Vec3, target: Vec3) -> Self {
        let toward = if target == position { Vec3::new(0, 0, 1) } else { target - position };
        let right = match Vec3::new(toward.z, 0, toward.x.wrapping_neg()) {
            Vec3::ZERO => [4096, 0, 0],
            level => level.unit(),
        };
        let forward = toward.unit();
        let (f, r) = (Vec3::from(forward), Vec3::from(right));
        let down = Vec3::new(f.y * r.z, f.z * r.x - f.x * r.z, -f.y * r.x).unit();
        let rotation = Matrix::from_rows([right, down, forward]).transposed();
        Self { position, rotation, ..Self::DEFAULT }
    }
}

/// Light from far away, such as the sun's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Light {
    /// The way that it shines, in the world and of any length.
    pub direction: Vec3,
    /// Its colour. White shows a face that looks straight at it in that face's own colour.
    pub color: Rgb,
}

/// What lights the lit faces of a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lights {
    /// The light that reaches every face.
    pub ambient: Rgb,
    /// Up to three more, which add to it.
    pub directional: [Option<Light>; 3],
}

impl Lights {
    /// Grey ambient light, and white light from above, to the left and in front.
    pub const DEFAULT: Self =
        Self::sun(Vec3::new(2, 3, 3), Rgb::new(176, 176, 176), Rgb::new(96, 96, 96));

    /// One light that shines along `direction`, and ambient light.
    pub const fn sun(direction: Vec3, color: Rgb, ambient: Rgb) -> Self {
        Self { ambient, directional: [Some(Light { direction, color }), None, None] }
    }
}

/// Depth cueing: colours fade evenly between two depths.
///
/// A colour can only multiply a texture, which fades rightly to black but not to other colours.
/// For those, give textured faces [`ClutChoice::ByDepth`](super::ClutChoice::ByDepth).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fog {
    /// The depth at which it starts.
    pub near: u16,
    /// The depth at which it is complete.
    pub far: u16,
    /// What things fade to.
    pub color: Rgb,
}

/// Everything that a [`Scene`](super::Scene) starts from.
///
/// ```no_run
/// use clutch::model::{Camera, Fog, View};
/// use clutch::Rgb;
///
/// fn misty(camera: Camera) -> View {
///     let fog = Fog { near: 1800, far: camera.far, color: Rgb::hex(0x8090A8) };
///     View { camera, fog: Some(fog), ..View::DEFAULT }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// Where it is seen from.
    pub camera: Camera,
    /// What lights it.
    pub lights: Lights,
    /// Depth cueing, if any.
    pub fog: Option<Fog>,
    /// The fewest depths that faces are sorted into, though none is finer than two units.
    /// Each takes four bytes of packet space, or eight unless this and `far` are powers of two.
    pub depths: u16,
    /// By how many pixels a texture may be out of place before its face is subdivided: at least 1.
    /// Halving it about doubles the triangles of a near floor, and 255 all but turns that off.
    pub warp: u8,
    /// Whether to dither smooth faces, and textured ones that are lit, coloured or fogged.
    pub dither: bool,
}

impl View {
    /// The default camera and lights, no fog, 2,048 depths, a warp of 3 and dithering.
    pub const DEFAULT: Self = Self {
        camera: Camera::DEFAULT,
        lights: Lights::DEFAULT,
        fog: None,
        depths: 2048,
        warp: 3,
        dither: true,
    };
}

impl Default for Camera {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Default for Lights {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Default for View {
    fn default() -> Self {
        Self::DEFAULT
    }
}
