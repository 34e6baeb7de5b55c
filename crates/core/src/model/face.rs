//! A polygon or line that stands on its own, with no indices.

use super::Vec3;
use crate::blend::Blend;
use crate::color::Rgb;

/// What a face is, and so how many corners it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Shape {
    /// Two.
    Line = 2,
    /// Three, clockwise as seen from the front.
    Triangle = 3,
    /// Four in the order of a Z: top left, top right, bottom left and bottom right from the front.
    Quad = 4,
    /// Two in one place, with the first and the last texel of a rectangle. That is drawn a texel to a
    /// pixel, with its top left there.
    Sprite,
}

impl Shape {
    /// 2, 3 or 4.
    #[inline]
    pub const fn corners(self) -> usize {
        match self {
            Self::Sprite => 2,
            _ => self as usize,
        }
    }

    /// Whether it is a triangle or a quad, and so has a front and a back.
    #[inline]
    pub const fn is_polygon(self) -> bool {
        matches!(self, Self::Triangle | Self::Quad)
    }
}

/// One corner of a [`Face`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))] // The console copies anything less aligned a byte at a time.
pub struct Corner {
    /// Where it is, in model units.
    pub position: [i16; 3],
    /// Which way it faces, with a length of 4096. Only lit faces use it.
    pub normal: [i16; 3],
    /// Its colour. On a textured face this multiplies the texel, and 128 is neutral.
    pub color: Rgb,
    /// Its texel, from the top left of the texture. Only textured faces use it.
    pub uv: [u8; 2],
}

/// Which of a model's textures a face shows, and in which colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FaceTexture {
    /// The texture that has the texels.
    pub texture: u8,
    /// The texture that has the CLUT: nearly always the same one.
    pub clut: u8,
    /// Which of that texture's palettes.
    pub palette: u8,
    /// Which variant beneath that palette, where 0 is the original.
    pub row: u8,
}

impl FaceTexture {
    /// A texture in its own first palette, `row` variants down.
    pub const fn new(texture: u8, row: u8) -> Self {
        Self { texture, clut: texture, palette: 0, row }
    }
}

/// A polygon, a line or a sprite. One whose corners are all [`Rgb::WHITE`] takes each instance's tint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// How many of the corners are in use.
    pub shape: Shape,
    /// The corners. Colours or normals that differ are shaded smoothly.
    pub corners: [Corner; 4],
    /// What it shows, if it is textured. Lines ignore this.
    pub texture: Option<FaceTexture>,
    /// How it mixes with the picture, if it is semi-transparent.
    pub blend: Option<Blend>,
    /// Whether lights affect it. Lines and sprites ignore this.
    pub lit: bool,
    /// Whether its back shows too.
    pub double_sided: bool,
}

impl Face {
    fn white(shape: Shape, positions: [[i16; 3]; 4]) -> Self {
        let corners =
            positions.map(|position| Corner { position, color: Rgb::WHITE, ..Corner::default() });
        Self { shape, corners, texture: None, blend: None, lit: false, double_sided: false }
    }

    /// A white line.
    pub fn line([from, to]: [[i16; 3]; 2]) -> Self {
        Self::white(Shape::Line, [from, to, to, to])
    }

    /// A white unlit triangle. See [`Shape::Triangle`] for the order.
    pub fn triangle([a, b, c]: [[i16; 3]; 3]) -> Self {
        Self::white(Shape::Triangle, [a, b, c, c])
    }

    /// A white unlit quad. See [`Shape::Quad`] for the order.
    pub fn quad(positions: [[i16; 3]; 4]) -> Self {
        Self::white(Shape::Quad, positions)
    }

    /// The same in one colour.
    pub fn colored(mut self, color: Rgb) -> Self {
        self.corners.iter_mut().for_each(|corner| corner.color = color);
        self
    }

    /// The same with a texture, and with the colour that leaves it as it is.
    pub fn textured(mut self, texture: FaceTexture, uv: [[u8; 2]; 4]) -> Self {
        self.corners.iter_mut().zip(uv).for_each(|(corner, uv)| corner.uv = uv);
        Self { texture: Some(texture), ..self.colored(Rgb::NEUTRAL) }
    }

    /// The same under the lights, with the normal that its first three corners give.
    pub fn flat_lit(mut self) -> Self {
        let edge =
            |to: usize| Vec3::from(self.corners[to].position) - self.corners[0].position.into();
        let normal = Vec3::outward(edge(1), edge(2)).unit();
        self.corners.iter_mut().for_each(|corner| corner.normal = normal);
        Self { lit: true, ..self }
    }

    /// The corners in use.
    pub fn used_corners(&self) -> &[Corner] {
        &self.corners[..self.shape.corners()]
    }

    /// The same as seen from behind.
    pub(super) fn back(mut self) -> Self {
        self.rewind();
        for corner in &mut self.corners {
            corner.normal = corner.normal.map(i16::saturating_neg);
        }
        self
    }

    /// Reverses the winding, and keeps a quad's diagonal.
    pub(super) fn rewind(&mut self) {
        if self.shape.is_polygon() {
            self.corners.swap(1, 2);
        }
    }
}
