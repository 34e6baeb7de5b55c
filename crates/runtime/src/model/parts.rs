//! Draws the parts of a posed model.

use clutch_core::model::{ObjectList, Part, Transform};

use super::{Mesh, Model, Scene, Style};

/// What the parts of one instance have in common.
pub(super) struct Whole<'a> {
    pub model: &'a Model<'a>,
    /// What any skin follows.
    pub joints: &'a [Part],
    /// A transform that the parts lie within, if the scene's basis could not take it in.
    pub outer: Option<&'a Transform>,
    /// The style last set.
    pub style: &'a Style,
}

impl Scene<'_> {
    hot! { poses:
        /// Draws all the joints of `whole`, which has no `outer` yet.
        pub(super) fn draw_pose<'t>(&mut self, whole: &mut Whole<'t>, transform: &'t Transform) {
            self.use_style(whole.style);
            self.within(transform, #[inline(always)] |scene, outer| {
                whole.outer = outer;
                scene.draw_list(whole.joints, whole);
            });
        }
    }

    hot! { parts:
        /// Draws those of `parts` that show.
        pub(super) fn draw_list(&mut self, parts: &[Part], whole: &Whole) {
            let (mut mesh, meshes) = (whole.model.mesh(usize::MAX), whole.model.meshes());
            if whole.outer.is_some() || !matches!(whole.model.objects(), ObjectList::InOrder) {
                return parts.iter().for_each(|part| self.draw_any_part(part, whole));
            }
            for part in parts {
                let Some(index) = usize::from(part.model_id).checked_sub(1) else { continue };
                if part.attributes.0 != 0 {
                    self.draw_any_part(part, whole);
                } else if let Some(geometry) = meshes.get(index) {
                    mesh.geometry = geometry;
                    self.draw_part(&mesh, &part.transform, whole);
                }
            }
        }
    }

    #[inline(always)]
    fn draw_part(&mut self, mesh: &Mesh, transform: &Transform, whole: &Whole) {
        match mesh.geometry.extent().is_indexed() {
            true => self.draw_indexed(mesh, transform, Some(&whole.joints)),
            false => self.draw_one(mesh, transform),
        }
    }

    #[inline(never)]
    fn draw_any_part(&mut self, part: &Part, whole: &Whole) {
        let Whole { model, outer, style, .. } = *whole;
        let Some(index) = model.objects().mesh(part.model_id).filter(|_| part.is_drawn()) else {
            return;
        };
        let (blend, unlit) = (part.attributes.blend(), part.attributes.unlit());
        let is_restyled = blend.is_some() || unlit;
        if is_restyled {
            let (blend, unlit) = (style.blend.or(blend), style.unlit || unlit);
            self.set_style(&Style { blend, unlit, ..*style });
        }
        let transform = match outer {
            None => &part.transform,
            Some(&outer) => &(outer * part.transform),
        };
        self.draw_part(&model.mesh(index), transform, whole);
        if is_restyled {
            self.set_style(style);
        }
    }
}
