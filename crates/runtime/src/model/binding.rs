//! Chooses the texture, the CLUT and the blend mode of each run.

use core::hint::black_box;

use clutch_core::model::mesh::layout::{self, Kind, Run, EXACT_TEXELS};
use clutch_core::packet::command::{BLENDED, RAW};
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
    let fading = |near: u32, far: u32| (near, far.wrapping_sub(near) as i32 >> 22);
    (settings.clut, settings.fog_rows) = match choice {
        ClutChoice::Clut(clut) if clut.depth() == palette.depth() => (clut.packet_bits(), 0),
        ClutChoice::Row(number) => (row(number), 0),
        ClutChoice::ByDepth { near, far } => fading(row(near), row(far)),
        ClutChoice::ClutByDepth { clut, far } if clut.depth() == palette.depth() => {
            fading(clut.packet_bits(), clut.row(far.into()).packet_bits())
        }
        _ => (row(wanted.row), 0),
    };
}

/// Changes the settings for `run`, and returns its records.
#[inline(always)]
pub(super) fn start_run<'r>(context: &mut Context<State>, run: Run<'r>, mesh: &Mesh) -> &'r [u32] {
    let (settings, mut records) = (context.settings_mut(), run.body);
    (settings.command, settings.prefix, settings.fog_rows) = (0, 0, 0);
    if run.kind().has(Kind::TEXTURED) {
        let Some((&word, rest)) = records.split_first() else { return records };
        records = rest;
        bind(context, 0, word, mesh);
        context.settings_mut().command = if run.header & EXACT_TEXELS != 0 { RAW } else { 0 };
    }
    if Kind(run.kind().0 | context.state().style_kind).has(Kind::BLENDED) {
        start_blending(context, run.header);
    }
    records
}

#[inline(never)]
fn start_blending(context: &mut Context<State>, header: u32) {
    let State { blend, draw_mode, .. } = *context.state();
    let mode = DrawMode::blend_bits(blend.map_or(layout::blend_code(header), |blend| blend as u32));
    let settings = context.settings_mut();
    settings.command |= BLENDED;
    // A textured polygon carries its mode, and anything else takes the last one set.
    settings.page |= mode << 16;
    settings.prefix = if Kind(header as u8).has(Kind::TEXTURED) { 0 } else { draw_mode | mode };
}

/// Draws `clusters` of `mesh` by the plain loops, or returns false if there may be no room.
#[inline(always)]
pub(super) fn draw_plain(sorter: &mut Sorter<State>, clusters: &[u32], mesh: &Mesh) -> bool {
    // Without `black_box`, the compiler reads the textures for every instance, and keeps them in registers.
    sorter
        .draw_plain(clusters, |context, header, word| bind(context, header, word, black_box(mesh)))
}
