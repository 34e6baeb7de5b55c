//! The short way through the renderer, which most instances take.

use clutch_core::model::mesh::layout;
use clutch_core::model::Transform;

use super::basis::Distortion;
use super::scene::State;
use super::{ClutChoice, Mesh, Scene};
use crate::hw::gte::{hot, Ink};

impl Scene<'_> {
    hot! {
        /// Draws in the style last set.
        pub(super) fn draw_instances(&mut self, mesh: &Mesh, transforms: &[Transform]) {
            for transform in transforms {
                if self.enter_quickly(mesh, transform) {
                    self.draw_plain(mesh.geometry.clusters().0, mesh);
                } else {
                    self.draw_by_cluster(mesh, transform);
                }
            }
        }
    }

    /// If the plain loops will do for the whole of an instance, sets the GTE up for it.
    #[inline(always)]
    fn enter_quickly(&self, mesh: &Mesh, transform: &Transform) -> bool {
        let (state, extent) = (self.sorter.state(), mesh.geometry.extent());
        let State { basis, frustum, plain_far, blend, .. } = state;
        let Some(origin) = basis.locate_near(transform.position) else { return false };
        let radius = Distortion::NONE.stretch(extent.radius()) as i32;
        // With the bias in the margin, sorted depths stay within the table too.
        let margin = radius + self.sorter.ink().bias.abs();
        let (front, back) = (origin[2] - margin, origin[2] + margin);
        let doubts = (front - frustum.usable_near)
            | (front - frustum.close(extent.textured_span()))
            | (plain_far - back);
        let is_quick = (doubts >= 0)
            & frustum.is_guarded(origin, radius)
            & extent.is_plain()
            & blend.is_none()
            & basis.distortion.is_none()
            & transform.matrix.is_rotation()
            & self.sorter.has_room_for(mesh.geometry.clusters().0);
        if is_quick {
            basis.enter(&transform.matrix, origin);
            basis.turn_lights();
        }
        is_quick
    }

    #[inline(always)]
    pub(super) fn draw_plain(&mut self, clusters: &[u32], mesh: &Mesh) {
        self.sorter.draw_plain(clusters, |ink, state, word| bind(ink, &state.clut, word, mesh));
    }
}

hot! {
    /// Points the ink at the texture and CLUT of the run whose word is `word`.
    pub(super) fn bind(ink: &mut Ink, choice: &ClutChoice, word: u32, mesh: &Mesh) {
        let wanted = layout::texture(word);
        let texture = |index: u8| mesh.textures.get(usize::from(index));
        let (Some(texels), Some(colors)) = (texture(wanted.texture), texture(wanted.clut)) else { return };
        let (u, v) = texels.uv();
        ink.page = u32::from(texels.texture_page()) << 16;
        ink.texel_offset = (u32::from(v) << 8 | u32::from(u)) * 0x1_0001;

        let palette = if wanted.palette == 0 { colors.clut() } else { colors.palette(wanted.palette.into()) };
        let row = match *choice {
            ClutChoice::Clut(clut) if clut.depth() == palette.depth() => {
                ink.clut = clut.packet_bits();
                return;
            }
            ClutChoice::Row(row) | ClutChoice::ByDepth { near: row, .. } => row,
            _ => wanted.row,
        };
        ink.clut = palette.row(row.into()).packet_bits();
    }
}
