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
    /// For a cluster whose vertices need flags.
    pub limits: Limits,
    /// [`Kind::BLENDED`](clutch_core::model::mesh::layout::Kind::BLENDED) if the style blends, or else 0.
    pub style_kind: u8,
    pub is_unlit: bool,
    /// Whether the style is the default but for its tint and its CLUT.
    pub only_recolors: bool,
    pub clut: ClutChoice,
    pub blend: Option<Blend>,
    /// The GP0(E1h) that the scene starts with.
    pub draw_mode: u32,
}

/// The depths at which a cluster's vertices need care.
#[derive(Clone, Copy, Default)]
pub(super) struct Limits {
    /// Within this, a texture may warp.
    pub close: i32,
    /// From this on, the GTE may have saturated.
    pub usable_far: i32,
}
