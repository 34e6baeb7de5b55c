//! Lays the visible layers of each frame over one another.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::CelChunk;
use aseprite_loader::binary::chunks::layer::{LayerFlags, LayerType};

use super::brush::Brush;
use super::cel::Decoder;
use super::document::{self, damaged, Document};
use crate::color::CLEAR;
use crate::source::{Frame, Image, Pixels};
use crate::Result;

/// The parser's own constant for this flag is wrong.
const REFERENCE_LAYER: u16 = 64;
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_OPACITY: u32 = 2;

/// The frames, with their pixels and palettes.
pub fn flatten(document: &Document) -> Result<Image> {
    let (width, height) = document.size();
    let (area, hole) = (width * height, document.header.transparent_index);
    let opacities = opacities(document);
    let mut decoder = Decoder::new(document);
    let (mut indices, mut colors) = (Vec::new(), Vec::new());
    let (mut has_background, mut has_blends) = (false, false);
    for frame in &document.frames {
        match document.is_indexed() {
            true => indices.resize(indices.len() + area, hole),
            false => colors.resize(colors.len() + area, CLEAR),
        }
        let mut cels: Vec<_> = frame.cels.iter().collect();
        cels.sort_by_key(|(cel, _)| (cel.layer_index as i32 + cel.z_index as i32, cel.z_index));
        for (chunk, offset) in cels {
            let brush = brush(document, &opacities, chunk);
            let brush = brush.ok_or_else(|| damaged("a cel's layer is unknown", *offset))?;
            if brush.opacity == 0 {
                continue;
            }
            let (cel, corner) = decoder.decode(chunk, *offset)?;
            let brush = Brush { corner, ..brush };
            has_background |= brush.is_background;
            has_blends |= brush.opacity < 255 || brush.mode != BlendMode::Normal;
            if let Some(start) = indices.len().checked_sub(area) {
                brush.stamp(&mut indices[start..], width, &cel, hole);
            } else {
                let start = colors.len() - area;
                brush.blend(&mut colors[start..], document.header, cel)?;
            }
        }
    }
    let frame =
        |own: &document::Frame| Frame { width, height, millis: own.millis.into(), palette: 0 };
    let frames = document.frames.iter().map(frame).collect();
    if !document.is_indexed() {
        return Ok(Image { frames, ..Image::new(0, 0, Pixels::Rgba(colors)) });
    }
    let entries = indices.iter().max().map_or(0, |&last| usize::from(last) + 1);
    let mut image = Image { frames, ..Image::new(0, 0, Pixels::Indexed(indices)) };
    image.set_frame_palettes(document.frames.iter().map(|frame| {
        let mut palette = frame.palette.clone();
        // The editor shows indices past the end of a shortened palette as nothing.
        palette.resize(palette.len().max(entries), CLEAR);
        if let Some(entry) = palette.get_mut(usize::from(hole)).filter(|_| !has_background) {
            entry[3] = 0;
        }
        palette
    }));
    if has_blends {
        image.notes.push("opacity and blend modes are ignored in an indexed sprite".into());
    }
    Ok(image)
}

fn scale(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

/// Each layer's opacity within its groups; 0 if it or one of them is hidden.
fn opacities(document: &Document) -> Vec<u8> {
    let mut groups: Vec<u8> = Vec::new();
    let mut opacities = Vec::new();
    for layer in &document.layers {
        groups.truncate(layer.child_level.into());
        let is_group = layer.layer_type == LayerType::Group;
        let valid = if is_group { GROUPS_HAVE_OPACITY } else { LAYERS_HAVE_OPACITY };
        let own = if document.header.flags & valid == 0 { 255 } else { layer.opacity };
        let shown =
            layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE_LAYER == 0;
        let opacity = if shown { scale(own, *groups.last().unwrap_or(&255)) } else { 0 };
        groups.push(opacity);
        opacities.push(opacity);
    }
    opacities
}

fn brush(document: &Document, opacities: &[u8], cel: &CelChunk) -> Option<Brush> {
    let layer = document.layers.get(usize::from(cel.layer_index))?;
    let brush = Brush {
        corner: (0, 0),
        opacity: scale(opacities[usize::from(cel.layer_index)], cel.opacity),
        mode: layer.blend_mode,
        is_background: layer.flags.contains(LayerFlags::BACKGROUND),
    };
    (!matches!(brush.mode, BlendMode::Unknown(_))).then_some(brush)
}
