//! The calls that draw meshes and posed models.

use clutch_core::model::{Part, Pose, Transform};

use super::basis::Basis;
use super::state::State;
use super::{Mesh, Model, Scene, Style};
use crate::Texture;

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
}
