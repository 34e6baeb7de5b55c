//! Sets an instance's style, and sends it to the renderer.

use clutch_core::model::mesh::layout::Kind;
use clutch_core::model::Transform;

use super::route::{try_plain_route, Route};
use super::{Mesh, Scene, Sort, Style};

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
                self.use_style(style);
                self.draw_one(mesh, transform);
            }
        }
    }

    hot! { copies:
        pub(super) fn draw_copies(&mut self, mesh: &Mesh, transforms: &[Transform]) {
            transforms.iter().for_each(|transform| self.draw_one(mesh, transform));
        }
    }

    /// As [`Self::set_style`], with a short cut for a style that only recolours.
    #[inline(always)]
    pub(super) fn use_style(&mut self, style: &Style) {
        if self.sorter.state().only_recolors && style.only_recolors() {
            self.sorter.settings_mut().set_tint(style.tint);
            self.sorter.state_mut().clut = style.clut;
        } else {
            self.set_style(style);
        }
    }

    hot! { styles:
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
            state.style_kind = if blend.is_some() { Kind::BLENDED } else { 0 };
            (state.clut, state.blend, state.only_recolors) = (clut, blend, style.only_recolors());
            if unlit != state.is_unlit {
                self.switch_lights();
            }
        }
    }

    /// Draws in the style last set.
    #[inline(always)]
    pub(super) fn draw_one(&mut self, mesh: &Mesh, transform: &Transform) {
        let route = try_plain_route(&mut self.sorter, mesh, transform);
        if route != Route::Plain {
            self.draw_slowly(mesh, transform, route);
        }
    }
}
