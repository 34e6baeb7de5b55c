//! Turns a face into the words of a record, and back.

use super::layout::{slot, Cluster, Kind, Run, RAW, SLOT_SHIFTS};
use super::vertex_set::same;
use crate::blend::Blend;
use crate::color::Rgb;
use crate::model::{Corner, Face, FaceTexture, Shape};

/// What decides which run a face belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct RunKey {
    pub kind: Kind,
    blend: Blend,
    pub texture: FaceTexture,
}

impl RunKey {
    pub const BLANK: Self =
        Self { kind: Kind(0), blend: Blend::Average, texture: FaceTexture::new(0, 0) };

    pub fn of(face: &Face) -> Self {
        let (first, corners) = (&face.corners[0], face.used_corners());
        let is_line = face.shape == Shape::Line;
        let (lit, texture) = (face.lit && !is_line, face.texture.filter(|_| !is_line));
        let colors_differ = corners.iter().any(|corner| corner.color != first.color);
        let normals_differ = lit && corners.iter().any(|corner| !same(corner.normal, first.normal));
        let flag = |flag: u8, set: bool| if set { flag } else { 0 };
        let kind = flag(Kind::QUAD, face.shape == Shape::Quad)
            | flag(Kind::LINE, is_line)
            | flag(Kind::TEXTURED, texture.is_some())
            | flag(Kind::LIT, lit)
            | flag(Kind::SMOOTH, colors_differ || normals_differ)
            | flag(Kind::GRADATION, colors_differ && lit)
            | flag(Kind::BLENDED, face.blend.is_some())
            | flag(Kind::TINTED, !colors_differ && first.color == Rgb::WHITE);
        let blend = face.blend.unwrap_or(Blend::Average);
        Self { kind: Kind(kind), blend, texture: texture.unwrap_or_default() }
    }

    /// The words that come before the run's records.
    pub fn header_words(&self) -> usize {
        1 + usize::from(self.kind.has(Kind::TEXTURED))
    }

    /// Fills in the header of `run`, which is the whole run.
    pub fn write_header(&self, run: &mut [u32]) {
        run[0] = u32::from(self.kind.0) | (self.blend as u32) << 8 | (run.len() as u32 - 1) << 16;
        if self.kind.has(Kind::TEXTURED) {
            let FaceTexture { texture, clut, palette, row } = self.texture;
            run[1] = u32::from_le_bytes([texture, clut, palette, row]);
        }
    }
}

pub(super) const fn pair(low: i16, high: i16) -> u32 {
    low as u16 as u32 | (high as u32) << 16
}

const fn triple([xy, z]: [u32; 2]) -> [i16; 3] {
    [xy as i16, (xy >> 16) as i16, z as i16]
}

/// The GPU's command for a face of this kind.
fn command(kind: Kind) -> u32 {
    let bit = |flag: u8, bit: u32| if kind.has(flag) { bit } else { 0 };
    let base = if kind.has(Kind::LINE) { 0x40 } else { 0x20 };
    let options = bit(Kind::SMOOTH, 0x10)
        | bit(Kind::QUAD, 8)
        | bit(Kind::TEXTURED, 4)
        | bit(Kind::BLENDED, 2);
    (base | options) << 24
}

/// `vertices` gives each corner's index in the cluster.
pub(super) fn write(face: &Face, kind: Kind, vertices: [u8; 4], record: &mut [u32]) {
    record.fill(0);
    let is_exact = kind.has(Kind::TEXTURED)
        && !kind.has(Kind::LIT | Kind::SMOOTH)
        && face.corners[0].color == Rgb::NEUTRAL;
    record[1] = command(kind) | if is_exact { RAW } else { 0 };
    for (index, corner) in face.used_corners().iter().enumerate() {
        let half = index % 2 * 16;
        record[0] |= u32::from(vertices[index]) << 3 << SLOT_SHIFTS[index];
        if index < kind.colors() {
            record[1 + index] |= corner.color.word();
        }
        if index < kind.normals() {
            let [x, y, z] = corner.normal;
            record[kind.normal_xy_at(index)] = pair(x, y);
            record[kind.normal_z_at(index)] |= pair(z, 0) << half;
        }
        if kind.has(Kind::TEXTURED) {
            record[kind.texel_at(index)] |= u32::from(u16::from_le_bytes(corner.uv)) << half;
        }
    }
}

pub(super) fn read(cluster: &Cluster, run: &Run, record: &[u32]) -> Face {
    let kind = run.kind();
    let mut corners = [Corner::default(); 4];
    for (index, corner) in corners[..kind.shape().corners()].iter_mut().enumerate() {
        corner.position = triple(cluster.vertex(slot(record[0], index)));
        let [r, g, b, _] = record[1 + index.min(kind.colors() - 1)].to_le_bytes();
        corner.color = Rgb::new(r, g, b);
        if let Some(last) = kind.normals().checked_sub(1) {
            let index = index.min(last);
            let z = record[kind.normal_z_at(index)] >> (index % 2 * 16);
            corner.normal = triple([record[kind.normal_xy_at(index)], z]);
        }
        if kind.has(Kind::TEXTURED) {
            corner.uv = ((record[kind.texel_at(index)] >> (index % 2 * 16)) as u16).to_le_bytes();
        }
    }
    let (shape, lit) = (kind.shape(), kind.has(Kind::LIT));
    Face { shape, corners, texture: run.texture(), blend: run.blend(), lit, double_sided: false }
}
