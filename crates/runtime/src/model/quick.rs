//! The short way through the renderer, which most instances take.

use clutch_core::model::mesh::layout::{self, Extent};
use clutch_core::model::{Part, Transform};

use super::basis::Distortion;
use super::render::{hot, Desk, Sorter};
use super::scene::State;
use super::{ClutChoice, Mesh, Model, Scene, Sort, Style};
use crate::hw::gte;
use crate::Texture;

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

hot! { a3:
    /// Points the ink at the texture and CLUT of the run whose first words are `header` and `word`.
    pub(super) fn bind(desk: &mut Desk<State>, header: u32, word: u32, mesh: &Mesh) {
        let (wanted, choice, textures) = (layout::texture(word), desk.state().clut, mesh.textures);
        let Some(texels) = textures.get(usize::from(wanted.texture)) else { return };
        let (ink, (u, v)) = (desk.ink_mut(), texels.uv());
        ink.page = u32::from(texels.texture_page()) << 16 | layout::blend_code(header) << 21;
        ink.texel_offset = (u32::from(v) << 8 | u32::from(u)) * 0x1_0001;
        let has_own_palette = (wanted.clut ^ wanted.texture) | wanted.palette == 0;
        let row = match choice {
            ClutChoice::AsMade if has_own_palette => wanted.row,
            ClutChoice::Row(row) if has_own_palette => row,
            _ => return bind_any_clut(desk, word, textures),
        };
        ink.clut = texels.clut().row(row.into()).packet_bits();
    }
}

#[inline(never)]
fn bind_any_clut(desk: &mut Desk<State>, word: u32, textures: &[Texture]) {
    let (wanted, choice, ink) = (layout::texture(word), desk.state().clut, desk.ink_mut());
    let Some(colors) = textures.get(usize::from(wanted.clut)) else { return };
    let palette = colors.palette(wanted.palette.into());
    let row = |row: u8| palette.row(row.into()).packet_bits();
    (ink.clut, ink.fog_rows) = match choice {
        ClutChoice::Clut(clut) if clut.depth() == palette.depth() => (clut.packet_bits(), 0),
        ClutChoice::Row(number) => (row(number), 0),
        ClutChoice::ByDepth { near, far } => {
            (row(near), row(far).wrapping_sub(row(near)) as i32 >> 22)
        }
        _ => (row(wanted.row), 0),
    };
}

impl Scene<'_> {
    hot! { a7:
        /// Draws each of `instances`. For small meshes this is quicker than a call for each, since
        /// the game's own code does not push the renderer's out of the instruction cache.
        pub fn draw_instances(&mut self, instances: &[Instance]) {
            for Instance { mesh, transform, style } in instances {
                self.set_style(style);
                self.draw_one(mesh, transform);
            }
        }
    }

    hot! { a8:
        /// Draws a part of `model`, if it shows. `style` is the one last set.
        pub(super) fn draw_part(&mut self, model: &Model, part: &Part, style: &Style) {
            let index = model.objects().mesh(part.model_id).filter(|_| part.is_drawn());
            let Some(mesh) = index.map(|index| model.mesh(index)) else { return };
            match part.attributes.0 {
                0 => self.draw_one(&mesh, &part.transform),
                _ => self.draw_restyled(&mesh, part, style),
            }
        }
    }

    #[inline(never)]
    fn draw_restyled(&mut self, mesh: &Mesh, part: &Part, style: &Style) {
        let (blend, unlit) = (part.attributes.blend(), part.attributes.unlit());
        self.set_style(&Style {
            blend: style.blend.or(blend),
            unlit: style.unlit || unlit,
            ..*style
        });
        self.draw_one(mesh, &part.transform);
        self.set_style(style);
    }

    hot! { a6:
        pub(super) fn set_style(&mut self, style: &Style) {
            let Style { tint, clut, sort, blend, unlit } = *style;
            let (layer, bias) = match sort {
                Sort::ByDepth => (None, 0),
                Sort::Biased(bias) => (None, i32::from(bias)),
                Sort::Behind(layer) => (Some(layer), 0),
            };
            self.sorter.set_layer(layer);
            let ink = self.sorter.ink_mut();
            (ink.double_bias, ink.tint) = (2 * bias, tint.word() | 0xFF00_0000);
            let state = self.sorter.state_mut();
            // With the bias in the margin, sorted depths stay within the table too.
            state.quick_margin = bias.abs();
            state.style_way = Way(blend.is_some().into());
            (state.clut, state.blend) = (clut, blend);
            if unlit != state.is_unlit {
                self.switch_lights();
            }
        }
    }

    hot! { a6:
        /// Draws in the style last set.
        pub(super) fn draw_one(&mut self, mesh: &Mesh, transform: &Transform) {
            self.draw_styled(mesh, transform);
        }
    }

    hot! { a1:
        pub(super) fn draw_copies(&mut self, mesh: &Mesh, transforms: &[Transform]) {
            transforms.iter().for_each(|transform| self.draw_styled(mesh, transform));
        }
    }

    #[inline(always)]
    fn draw_styled(&mut self, mesh: &Mesh, transform: &Transform) {
        let (extent, is_rotation) = (mesh.geometry.extent(), transform.matrix.is_rotation());
        let way = match u32::from(!is_rotation) | self.sorter.state().basis.complications {
            0 => enter_simple(&mut self.sorter, extent, transform),
            _ => enter_any(&mut self.sorter, extent, transform),
        };
        if !(way.is_plain() && draw_plain(&mut self.sorter, mesh.geometry.clusters().0, mesh)) {
            self.draw_slowly(mesh, transform, way);
        }
    }
}

/// How an instance can be drawn. The sign bit says that it may need cutting, and the lowest that it
/// needs the careful loops. One word is tested sooner than an enum is made.
#[derive(Clone, Copy)]
pub(super) struct Way(i32);

impl Way {
    pub const PLAIN: Self = Self(0);
    const UNKNOWN: Self = Self(i32::MIN);

    #[inline(always)]
    fn is_plain(self) -> bool {
        self.0 == Self::PLAIN.0
    }

    /// Whether none of its faces needs cutting, in which case the GTE is set up for it.
    #[inline(always)]
    pub fn is_whole(self) -> bool {
        self.0 >= 0
    }
}

/// Returns false if there may be no room.
#[inline(always)]
pub(super) fn draw_plain(sorter: &mut Sorter<State>, clusters: &[u32], mesh: &Mesh) -> bool {
    sorter.draw_plain(clusters, |desk, header, word| bind(desk, header, word, mesh))
}

hot! { a5:
    /// Judges an instance, and sets the GTE up for it. This takes no heed of scale, nor of a second
    /// light.
    fn enter_simple(desk: &mut Desk<State>, extent: Extent, transform: &Transform) -> Way {
        let State { basis, frustum, plain_far, quick_margin, style_way, .. } = desk.state();
        let Some(offset) = basis.approach(transform.position) else { return Way::UNKNOWN };
        let (origin, matrix) = gte::place_while(offset, || *transform.matrix.transposed_words());
        basis.enter(matrix, origin);
        basis.turn_light();
        let radius = Distortion::NONE.stretch(extent.radius()) as i32;
        let (front, back) = (origin[2] - radius - quick_margin, origin[2] + radius + quick_margin);
        // Each of these is negative if it stands in the way.
        let doubts = (front - frustum.usable_near)
            | (front - frustum.close(extent.textured_span()))
            | (plain_far - back)
            | frustum.guard_to_spare(origin, radius);
        let way = Way(doubts & Way::UNKNOWN.0 | i32::from(!extent.is_plain()) | style_way.0);
        desk.expect_depth(back);
        way
    }
}

hot! { a9:
    /// As [`enter_simple`], for any basis and transform.
    fn enter_any(desk: &mut Desk<State>, extent: Extent, transform: &Transform) -> Way {
        let distortion = desk.state().basis.distortion.then(&transform.matrix);
        if distortion.overflows_gte(desk.state().frustum.is_wide) {
            return Way::UNKNOWN;
        }
        let way = enter_simple(desk, distortion.stretch_extent(extent), transform);
        if way.is_whole() {
            desk.state().basis.turn_any_lights(&transform.matrix);
        }
        way
    }
}
