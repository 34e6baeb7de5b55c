//! Sets an instance's style and matrices, and chooses its route through the renderer.

use clutch_core::model::mesh::layout::Extent;
use clutch_core::model::{ModelError, Part, Transform};

use super::basis::Distortion;
use super::binding::draw_plain;
use super::render::Context;
use super::state::{Route, State};
use super::{Mesh, Model, Scene, Sort, Style};
use crate::hw::gte;

/// One use of a mesh, for [`Scene::draw_instances`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Instance<'a> {
    /// What is drawn.
    pub mesh: Mesh<'a>,
    /// Where it is in the world.
    pub transform: Transform,
    /// How it is drawn.
    pub style: Style,
}

impl Scene<'_> {
    hot! { instances:
        /// Draws each of `instances`. For small meshes this is quicker than a call for each, since
        /// the game's own code does not push the renderer's out of the instruction cache.
        pub fn draw_instances(&mut self, instances: &[Instance]) {
            for Instance { mesh, transform, style } in instances {
                self.set_style(style);
                self.draw_one(mesh, transform);
            }
        }
    }

    hot! { parts:
        /// Draws a part of `model`, if it shows. `style` is the one last set.
        pub(super) fn draw_part(&mut self, model: &Model, part: &Part, joints: &[Part], style: &Style) {
            let index = model.objects().mesh(part.model_id).filter(|_| part.is_drawn());
            let Some(mesh) = index.map(|index| model.mesh(index)) else { return };
            match part.attributes.0 | u32::from(mesh.geometry.extent().is_indexed()) {
                0 => self.draw_one(&mesh, &part.transform),
                _ => self.draw_any_part(&mesh, part, joints, style),
            }
        }
    }

    #[inline(never)]
    fn draw_any_part(&mut self, mesh: &Mesh, part: &Part, joints: &[Part], style: &Style) {
        let is_restyled = part.attributes.0 != 0;
        if is_restyled {
            let (blend, unlit) = (part.attributes.blend(), part.attributes.unlit());
            self.set_style(&Style {
                blend: style.blend.or(blend),
                unlit: style.unlit || unlit,
                ..*style
            });
        }
        if mesh.geometry.extent().is_indexed() {
            assert!(
                !joints.is_empty() || !mesh.geometry.is_skin(),
                "{}",
                ModelError::SkinWithoutPose.message()
            );
            self.draw_indexed(mesh, &part.transform, joints);
        } else {
            self.draw_one(mesh, &part.transform);
        }
        if is_restyled {
            self.set_style(style);
        }
    }

    hot! { single:
        pub(super) fn set_style(&mut self, style: &Style) {
            let Style { tint, clut, sort, blend, unlit } = *style;
            let (layer, bias) = match sort {
                Sort::ByDepth => (None, 0),
                Sort::Biased(bias) => (None, i32::from(bias)),
                Sort::Behind(layer) => (Some(layer), 0),
            };
            self.sorter.set_layer(layer);
            let settings = self.sorter.settings_mut();
            settings.double_bias = 2 * bias;
            settings.set_tint(tint);
            let state = self.sorter.state_mut();
            // With the bias in the margin, sorted depths stay within the table too.
            state.quick_margin = bias.abs();
            state.style_route = Route(blend.is_some().into());
            (state.clut, state.blend, state.is_only_tinted) = (clut, blend, style.is_only_tint());
            if unlit != state.is_unlit {
                self.switch_lights();
            }
        }
    }

    hot! { single:
        /// Draws in the style last set.
        pub(super) fn draw_one(&mut self, mesh: &Mesh, transform: &Transform) {
            self.draw_styled(mesh, transform);
        }
    }

    hot! { copies:
        pub(super) fn draw_copies(&mut self, mesh: &Mesh, transforms: &[Transform]) {
            transforms.iter().for_each(|transform| self.draw_styled(mesh, transform));
        }
    }

    #[inline(always)]
    fn draw_styled(&mut self, mesh: &Mesh, transform: &Transform) {
        let (extent, is_rotation) = (mesh.geometry.extent(), transform.matrix.is_rotation());
        let route = match u32::from(!is_rotation) | self.sorter.state().basis.complications {
            0 => enter_simple(&mut self.sorter, extent, transform),
            _ => enter_any(&mut self.sorter, extent, transform),
        };
        if !(route.is_plain() && draw_plain(&mut self.sorter, mesh.geometry.clusters().0, mesh)) {
            self.draw_slowly(mesh, transform, route);
        }
    }
}

hot! { entry:
    /// Judges an instance, and sets the GTE up for it. This ignores scale, and any light but the
    /// first.
    fn enter_simple(context: &mut Context<State>, extent: Extent, transform: &Transform) -> Route {
        let State { basis, frustum, plain_far, quick_margin, style_route, .. } = context.state();
        let Some(offset) = basis.approach(transform.position) else { return Route::UNKNOWN };
        let (origin, matrix) = gte::place_while(offset, || *transform.matrix.transposed_words());
        basis.enter(matrix, origin);
        basis.turn_light();
        let radius = Distortion::NONE.stretch(extent.radius()) as i32;
        let (front, back) = (origin[2] - radius - quick_margin, origin[2] + radius + quick_margin);
        // Each of these is negative if the mesh may need cutting.
        let doubts = (front - frustum.usable_near)
            | (front - frustum.close(extent.textured_span()))
            | (plain_far - back)
            | frustum.guard_to_spare(origin, radius);
        let route = Route(doubts & Route::UNKNOWN.0 | i32::from(!extent.is_plain()) | style_route.0);
        context.expect_depth(back);
        route
    }
}

hot! { scaled_entry:
    /// As [`enter_simple`], for any basis and transform.
    fn enter_any(context: &mut Context<State>, extent: Extent, transform: &Transform) -> Route {
        let distortion = context.state().basis.distortion.then(&transform.matrix);
        if extent.is_indexed() || distortion.overflows_gte(context.state().frustum.is_wide) {
            return Route::UNKNOWN;
        }
        let route = enter_simple(context, distortion.stretch_extent(extent), transform);
        if route.is_whole() {
            context.state().basis.turn_any_lights(&transform.matrix);
        }
        route
    }
}
