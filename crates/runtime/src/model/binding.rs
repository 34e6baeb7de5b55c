//! Chooses the texture and the CLUT of each textured run.

use clutch_core::model::mesh::layout;
use clutch_core::packet::DrawMode;

use super::render::{Context, Sorter};
use super::state::State;
use super::{ClutChoice, Mesh};
use crate::Texture;

hot! { binding:
    /// Points the settings at the texture and CLUT of the run whose first words are `header` and `word`.
    pub(super) fn bind(context: &mut Context<State>, header: u32, word: u32, mesh: &Mesh) {
        let (wanted, choice, textures) = (layout::texture(word), context.state().clut, mesh.textures);
        let Some(texels) = textures.get(usize::from(wanted.texture)) else { return };
        let (settings, (u, v)) = (context.settings_mut(), texels.uv());
        settings.page = (u32::from(texels.texture_page()) | DrawMode::blend_bits(layout::blend_code(header))) << 16;
        settings.texel_offset = (u32::from(v) << 8 | u32::from(u)) * 0x1_0001;
        let has_own_palette = (wanted.clut ^ wanted.texture) | wanted.palette == 0;
        let row = match choice {
            ClutChoice::AsMade if has_own_palette => wanted.row,
            ClutChoice::Row(row) if has_own_palette => row,
            _ => return bind_any_clut(context, word, textures),
        };
        settings.clut = texels.clut().row(row.into()).packet_bits();
    }
}

#[inline(never)]
fn bind_any_clut(context: &mut Context<State>, word: u32, textures: &[Texture]) {
    let (wanted, choice, settings) =
        (layout::texture(word), context.state().clut, context.settings_mut());
    let Some(colors) = textures.get(usize::from(wanted.clut)) else { return };
    let palette = colors.palette(wanted.palette.into());
    let row = |row: u8| palette.row(row.into()).packet_bits();
    (settings.clut, settings.fog_rows) = match choice {
        ClutChoice::Clut(clut) if clut.depth() == palette.depth() => (clut.packet_bits(), 0),
        ClutChoice::Row(number) => (row(number), 0),
        ClutChoice::ByDepth { near, far } => {
            (row(near), row(far).wrapping_sub(row(near)) as i32 >> 22)
        }
        _ => (row(wanted.row), 0),
    };
}

/// Draws `clusters` of `mesh` by the plain loops, or returns false if there may be no room.
#[inline(always)]
pub(super) fn draw_plain(sorter: &mut Sorter<State>, clusters: &[u32], mesh: &Mesh) -> bool {
    sorter.draw_plain(clusters, |context, header, word| bind(context, header, word, mesh))
}
