//! The short way through the renderer, which most instances take.

use clutch_core::model::mesh::layout::{self, Extent};
use clutch_core::model::Transform;

use super::basis::Distortion;
use super::scene::State;
use super::{ClutChoice, Mesh, Scene, Style};
use crate::hw::gte::{hot, Ink, Sorter};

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
    hot! {
        /// Draws each of `instances`. For small meshes this is quicker than a call for each, since
        /// the game's own code does not push the renderer's out of the instruction cache.
        pub fn draw_instances(&mut self, instances: &[Instance]) {
            for Instance { mesh, transform, style } in instances {
                self.with_style(style, |scene| scene.draw_styled(mesh, transform));
            }
        }
    }

    hot! {
        pub(super) fn draw_copies(&mut self, mesh: &Mesh, transforms: &[Transform]) {
            transforms.iter().for_each(|transform| self.draw_styled(mesh, transform));
        }
    }

    /// Draws in the style last set.
    #[inline(always)]
    pub(super) fn draw_styled(&mut self, mesh: &Mesh, transform: &Transform) {
        let clusters = mesh.geometry.clusters().0;
        if self.sorter.has_room_for(clusters)
            && enter_quickly(&self.sorter, mesh.geometry.extent(), transform)
        {
            self.draw_plain(clusters, mesh);
        } else {
            self.draw_by_cluster(mesh, transform);
        }
    }

    hot! {
        pub(super) fn draw_plain(&mut self, clusters: &[u32], mesh: &Mesh) {
            self.sorter.draw_plain(clusters, |ink, state, word| bind(ink, &state.clut, word, mesh));
        }
    }
}

hot! {
    /// If the plain loops will do for the whole of an instance, sets the GTE up for it.
    fn enter_quickly(sorter: &Sorter<State>, extent: Extent, transform: &Transform) -> bool {
        let State { basis, frustum, plain_far, quick_margin, .. } = sorter.state();
        let Some(origin) = basis.locate_near(transform.position) else { return false };
        let radius = Distortion::NONE.stretch(extent.radius()) as i32;
        let (front, back) = (origin[2] - radius - quick_margin, origin[2] + radius + quick_margin);
        // Each of these is negative if it stands in the way.
        let doubts = (front - frustum.usable_near)
            | (front - frustum.close(extent.textured_span()))
            | (plain_far - back)
            | frustum.guard_to_spare(origin, radius)
            | -i32::from(!extent.is_plain());
        let matrix = transform.matrix;
        let is_quick = doubts >= 0 && matrix.is_rotation();
        if is_quick {
            basis.enter(&matrix, origin);
            basis.turn_lights();
        }
        is_quick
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
