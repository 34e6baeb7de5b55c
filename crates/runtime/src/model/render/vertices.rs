//! Vertices as the renderer holds them.

use clutch_core::halves::unpack;

/// The signs of X and Y in a packed point.
pub const SIGNS: u32 = 0x8000_8000;

/// A vertex on screen.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Projected {
    /// X and Y, as a packet takes them.
    pub xy: u32,
    /// Its depth in the low half, and [`Flags`] in the high one.
    pub z: u32,
}

impl Projected {
    #[inline(always)]
    pub const fn x(self) -> i32 {
        unpack(self.xy).0
    }

    #[inline(always)]
    pub const fn y(self) -> i32 {
        unpack(self.xy).1
    }

    #[inline(always)]
    pub const fn depth(self) -> u32 {
        self.z & 0xFFFF
    }
}

/// A corner of a face that is being cut, or of a piece of one.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Vertex {
    pub screen: Projected,
    /// Where it is in the camera's space.
    pub place: [i32; 3],
    /// Lit, but not yet fogged.
    pub color: u32,
    /// U and V, each in 8.8.
    pub texel: u32,
}

/// Room for cutting a face, which lies over the first of the projected vertices.
pub type Workspace = [Vertex; 12];

/// What may stand in the way of drawing a vertex. The inner loops look for themselves at whether a usable
/// one is off the screen or too far, so it gets those flags only when its face is cut.
pub struct Flags;

impl Flags {
    /// It is near enough for a texture to warp.
    pub const CLOSE: u32 = 1 << 16;
    /// It must be projected again, with more care.
    pub const DOUBTFUL: u32 = 1 << 17;
    pub const TOO_NEAR: u32 = 1 << 20;
    pub const TOO_FAR: u32 = 1 << 21;
    /// One bit for each edge of the screen that it may lie beyond.
    pub const SIDES: u32 = 0x0CC0_0000;
    /// A face whose corners share one of these cannot be seen.
    pub const OUTSIDE: u32 = Self::SIDES | Self::TOO_NEAR | Self::TOO_FAR;
    /// Its place on screen is wrong or too far out, so its faces must be clipped.
    pub const UNUSABLE: u32 = 1 << 31;
}
