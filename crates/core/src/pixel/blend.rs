//! The GPU's four ways to mix with the picture.

/// How a shape, or those of a texture's colours that have their blend flag set, mix with the
/// picture. The discriminant is the GPU's code for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Blend {
    /// Half of each: glass and ghosts.
    Average,
    /// The sum: light and fire.
    Add,
    /// The picture less the colour: shadows.
    Subtract,
    /// The picture and a quarter of the colour: a faint glow.
    AddQuarter,
}

impl Blend {
    /// The mode whose code is the low two bits of `code`.
    #[inline]
    pub const fn from_code(code: u16) -> Self {
        [Self::Average, Self::Add, Self::Subtract, Self::AddQuarter][code as usize & 3]
    }
}
