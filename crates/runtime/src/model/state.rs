//! What the renderer must know of a scene and of the style in use.

use clutch_core::blend::Blend;

use super::basis::Basis;
use super::bounds::Frustum;
use super::ClutChoice;

/// What a scene keeps in the scratchpad.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub basis: Basis,
    pub frustum: Frustum,
    /// The depth up to which an instance can take the plain route.
    pub plain_far: i32,
    /// How far it must stay from that depth and from the near plane, to allow for the style's bias.
    pub quick_margin: i32,
    /// The fewest corners of the workspace that subdividing a face has left untouched.
    pub least_spare: usize,
    /// The quickest route that the style allows.
    pub style_route: Route,
    pub is_unlit: bool,
    /// Whether the style is the default but for its tint.
    pub is_only_tinted: bool,
    pub clut: ClutChoice,
    pub blend: Option<Blend>,
    /// The GP0(E1h) that the scene starts with.
    pub draw_mode: u32,
}

/// Which route through the renderer an instance takes. The sign bit says that it may need cutting,
/// and the lowest that it needs the careful loops. An enum would take longer to make and to test.
#[derive(Clone, Copy)]
pub(super) struct Route(pub i32);

impl Route {
    pub const PLAIN: Self = Self(0);
    pub const UNKNOWN: Self = Self(i32::MIN);

    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.0 == Self::PLAIN.0
    }

    /// Whether none of its faces needs cutting, in which case the GTE is set up for it.
    #[inline(always)]
    pub fn is_whole(self) -> bool {
        self.0 >= 0
    }
}
