//! Drawing in three dimensions.

use clutch_core::blend::Blend;
use clutch_core::model::{Part, Pose, Transform, Vec3};

use super::basis::Basis;
use super::bounds::Frustum;
use super::quick::Way;
use super::render::{Projected, Sorter};
use super::setup::Lighting;
use super::{ClutChoice, Mesh, Model, Style};
use crate::hw::gte;
use crate::Texture;

/// What a scene keeps in the scratchpad.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub basis: Basis,
    pub frustum: Frustum,
    /// The depth up to which the short way will do.
    pub plain_far: i32,
    /// How far within that, and beyond the near plane, the style keeps the short way.
    pub quick_margin: i32,
    /// The fewest corners of the workspace that subdividing a face has left untouched.
    pub least_spare: usize,
    /// The quickest way that the style allows.
    pub style_way: Way,
    pub is_unlit: bool,
    pub clut: ClutChoice,
    pub blend: Option<Blend>,
}

/// The 3D part of a frame. What is drawn in it is sorted by depth, and all of it lies over what
/// the frame drew before and under what it draws after the scene is dropped.
///
/// A scene uses the GTE and the whole scratchpad, and leaves nothing in them.
pub struct Scene<'a> {
    pub(super) sorter: Sorter<'a, State>,
    pub(super) lighting: Lighting,
    /// The GP0(E1h) that the scene starts with.
    pub(super) draw_mode: u32,
}

/// Where a point of the world appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScreenPoint {
    /// Pixels from the left edge. It may lie off the screen.
    pub x: i32,
    /// Pixels from the top edge.
    pub y: i32,
    /// Units in front of the camera.
    pub depth: i32,
}

impl Scene<'_> {
    /// Draws one mesh, placed in the world by `transform`.
    #[inline(always)]
    pub fn draw(&mut self, mesh: Mesh, transform: &Transform, style: &Style) {
        self.set_style(style);
        self.draw_one(&mesh, transform);
    }

    /// Draws one mesh with each of `transforms`: the quickest way to draw many copies.
    #[inline(always)]
    pub fn draw_many(&mut self, mesh: Mesh, transforms: &[Transform], style: &Style) {
        self.set_style(style);
        self.draw_copies(&mesh, transforms);
    }

    /// Draws every mesh of a model that has no animation, all with the same transform.
    pub fn draw_all(
        &mut self,
        model: &Model<impl AsRef<[Texture]>>,
        transform: &Transform,
        style: &Style,
    ) {
        for index in 0..model.meshes().count() {
            self.draw(model.mesh(index), transform, style);
        }
    }

    /// Draws the parts of `pose`, each with the mesh that the model's object list gives it. Parts
    /// that it gives none are left out.
    pub fn draw_posed<const N: usize>(
        &mut self,
        model: &Model<impl AsRef<[Texture]>>,
        pose: &Pose<N>,
        transform: &Transform,
        style: &Style,
    ) {
        self.draw_parts(model, pose.parts(), transform, style);
    }

    /// As [`Self::draw_posed`], for parts that the game has chosen, changed or made itself.
    pub fn draw_parts<'p>(
        &mut self,
        model: &Model<impl AsRef<[Texture]>>,
        parts: impl IntoIterator<Item = &'p Part>,
        transform: &Transform,
        style: &Style,
    ) {
        let model = model.borrowed();
        self.set_style(style);
        let State { basis, frustum, .. } = self.sorter.state();
        if basis.distortion.then(&transform.matrix).overflows_gte(frustum.is_wide) {
            // The GTE cannot hold this transform, so the CPU joins it to that of each part.
            for part in parts {
                let part = Part { transform: *transform * part.transform, ..*part };
                self.draw_part(&model, &part, style);
            }
            return;
        }
        let Some(world) = self.descend(transform) else { return };
        parts.into_iter().for_each(|part| self.draw_part(&model, part, style));
        self.sorter.state_mut().basis = world;
    }

    /// Makes transforms relative to `transform`, and returns what to put back afterwards.
    fn descend(&mut self, transform: &Transform) -> Option<Basis> {
        let basis = &mut self.sorter.state_mut().basis;
        Some(core::mem::replace(basis, basis.within(transform)?))
    }

    /// Where the GTE puts a point of the world, such as the place for a label. It is `None` for a
    /// point that is behind the camera, nearer than half the projection distance, deeper than
    /// 32,767 or some 700 pixels off the screen.
    pub fn project(&self, point: Vec3) -> Option<ScreenPoint> {
        let place = self.sorter.state().basis.locate(point)?;
        gte::set_translation(place);
        let point = Projected { xy: gte::project_translation()?, z: 0 };
        Some(ScreenPoint { x: point.x(), y: point.y(), depth: place[2] })
    }
}
