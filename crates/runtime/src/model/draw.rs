//! The calls that draw meshes and posed models.

use clutch_core::model::{Part, Transform};

use super::parts::Whole;
use super::{Mesh, Model, Pose, Scene, Style};
use crate::Texture;

impl Scene<'_> {
    /// Draws one mesh, placed in the world by `transform`.
    #[inline(always)]
    pub fn draw(&mut self, mesh: Mesh, transform: &Transform, style: &Style) {
        self.use_style(style);
        self.draw_one(&mesh, transform);
    }

    /// Draws one mesh with each of `transforms`: the quickest way to draw many copies.
    #[inline(always)]
    pub fn draw_many(&mut self, mesh: Mesh, transforms: &[Transform], style: &Style) {
        self.use_style(style);
        self.draw_copies(&mesh, transforms);
    }

    /// Draws every mesh of a model that has no animation, such as a level, all with the same
    /// transform. The pieces of an imported one cost almost nothing while they are out of sight.
    pub fn draw_all(
        &mut self,
        model: &Model<impl AsRef<[Texture]>>,
        transform: &Transform,
        style: &Style,
    ) {
        if let Some(whole) = model.whole() {
            return self.draw(whole, transform, style);
        }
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
        let (model, joints) = (&model.borrowed(), pose.parts().as_slice());
        self.draw_pose(&mut Whole { model, joints, outer: None, style }, transform);
    }

    /// As [`Self::draw_posed`], for parts that the game has chosen, changed or made itself.
    ///
    /// # Panics
    ///
    /// If one of them shows a skin, which needs its whole pose.
    pub fn draw_parts<'p>(
        &mut self,
        model: &Model<impl AsRef<[Texture]>>,
        parts: impl IntoIterator<Item = &'p Part>,
        transform: &Transform,
        style: &Style,
    ) {
        let model = &model.borrowed();
        self.use_style(style);
        self.within(transform, |scene, outer| {
            let whole = Whole { model, joints: &[], outer, style };
            for part in parts {
                scene.draw_list(core::slice::from_ref(part), &whole);
            }
        });
    }
}
