//! Turns a face into the words of a record, and back.

use super::layout::{pair, slot, slots, triple, vertex, Cluster, Kind, Run};
use crate::blend::Blend;
use crate::color::Rgb;
use crate::model::{Corner, Face, FaceTexture, Shape};
use crate::packet::command::RAW;

/// What decides which run a face belongs to: the run's first two words, less its size.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct RunKey {
    pub header: u32,
    pub texture: u32,
}

impl RunKey {
    pub fn of(face: &Face) -> Self {
        let (first, is_line) = (&face.corners[0], !face.shape.is_polygon());
        let (lit, texture) =
            (face.lit && !is_line, face.texture.filter(|_| face.shape != Shape::Line));
        let (color, others) = (first.color.word(), &face.used_corners()[1..]);
        let colors_differ = others.iter().any(|corner| corner.color.word() != color);
        let normals_differ = lit && others.iter().any(|corner| !same(corner.normal, first.normal));
        let flag = |flag: u8, set: bool| if set { flag } else { 0 };
        let kind = flag(Kind::QUAD, face.shape == Shape::Quad)
            | flag(Kind::LINE, is_line)
            | flag(Kind::TEXTURED, texture.is_some())
            | flag(Kind::LIT, lit)
            | flag(Kind::SMOOTH, colors_differ || normals_differ)
            | flag(Kind::GRADATION, colors_differ && lit)
            | flag(Kind::BLENDED, face.blend.is_some())
            | flag(Kind::TINTED, !colors_differ && color == Rgb::WHITE.word());
        let FaceTexture { texture, clut, palette, row } = texture.unwrap_or_default();
        Self {
            header: u32::from(kind) | (face.blend.unwrap_or(Blend::Average) as u32) << 8,
            texture: u32::from_le_bytes([texture, clut, palette, row]),
        }
    }

    pub fn of_run(run: &Run) -> Self {
        let texture = run.body.first().filter(|_| run.kind().has(Kind::TEXTURED));
        Self { header: run.header & 0xFFFF, texture: texture.map_or(0, |&word| word) }
    }

    pub fn kind(self) -> Kind {
        Kind(self.header as u8)
    }

    /// The words that come before the run's records.
    pub fn header_words(self) -> usize {
        1 + usize::from(self.kind().has(Kind::TEXTURED))
    }
}

/// The size of the largest record.
pub(super) const MOST_WORDS: usize = Kind(!Kind::LINE).record_words();

/// What [`slots`] was given.
pub(super) fn indices(slots: u32) -> [u8; 4] {
    let index = |corner: usize| (slot(slots, corner) / 8) as u8;
    [index(0), index(1), index(2), index(3)]
}

/// A record's first word, with each vertex's index looked up in `numbers`.
pub(super) fn renumbered(old: u32, numbers: &[u8; 128]) -> u32 {
    let ([a, b, c, d], new) = (indices(old), |index: u8| numbers[usize::from(index)]);
    slots([new(a), new(b), new(c), new(d)])
}

/// Replaces each normal of a record, and leaves the rest of the words that hold them.
#[inline(always)]
pub(super) fn turn_normals(record: &mut [u32], kind: Kind, turn: impl Fn([i16; 3]) -> [i16; 3]) {
    for index in 0..kind.normals() {
        let (xy_at, z_at, half) =
            (kind.normal_xy_at(index), kind.normal_z_at(index), index % 2 * 16);
        let [x, y, z] = turn(triple([record[xy_at], record[z_at] >> half]));
        record[xy_at] = pair(x, y);
        record[z_at] = record[z_at] & !(0xFFFF << half) | pair(z, 0) << half;
    }
}

/// `vertices` gives each corner's index in the cluster.
pub(super) fn write(face: &Face, kind: Kind, vertices: [u8; 4], record: &mut [u32; MOST_WORDS]) {
    let corners = &face.corners;
    record[0] = slots(vertices);
    for (word, corner) in record[1..].iter_mut().zip(&corners[..kind.colors()]) {
        *word = corner.color.word();
    }
    let is_exact = kind.has(Kind::TEXTURED)
        && !kind.has(Kind::LIT | Kind::SMOOTH)
        && record[1] == Rgb::NEUTRAL.word();
    record[1] |= kind.command() | if is_exact { RAW } else { 0 };
    let (xy_at, z_at, texels_at) = (kind.normal_xy_at(0), kind.normal_z_at(0), kind.texel_at(0));
    for (index, corner) in corners[..kind.normals()].iter().enumerate() {
        let ([x, y, z], word) = (corner.normal, z_at + index / 2);
        record[xy_at + index] = pair(x, y);
        record[word] = if index % 2 == 0 { pair(z, 0) } else { record[word] | pair(0, z) };
    }
    if kind.has(Kind::TEXTURED) {
        let uv = |corner: usize| i16::from_le_bytes(corners[corner].uv);
        record[texels_at] = pair(uv(0), uv(1));
        record[texels_at + 1] = pair(uv(2), if kind.has(Kind::QUAD) { uv(3) } else { 0 });
    }
}

pub(super) fn read(cluster: &Cluster, run: &Run, record: &[u32]) -> Face {
    let kind = run.kind();
    let (shape, lit, corners) = (kind.shape(), kind.has(Kind::LIT), [Corner::default(); 4]);
    let (texture, blend) = (run.texture(), run.blend());
    let mut face = Face { shape, corners, texture, blend, lit, double_sided: false };
    let (xy_at, z_at, texels_at) = (kind.normal_xy_at(0), kind.normal_z_at(0), kind.texel_at(0));
    let (colors, normals, mut color, mut normal) = (kind.colors(), kind.normals(), 0, [0; 2]);
    for (index, corner) in face.corners[..shape.corners()].iter_mut().enumerate() {
        let half = |first: usize| record[first + index / 2] >> (index % 2 * 16);
        if index < colors {
            color = record[1 + index];
        }
        if index < normals {
            normal = [record[xy_at + index], half(z_at)];
        }
        let [r, g, b, _] = color.to_le_bytes();
        (corner.color, corner.normal) = (Rgb::new(r, g, b), triple(normal));
        corner.position = triple(vertex(cluster.vertices, slot(record[0], index)));
        if kind.has(Kind::TEXTURED) {
            corner.uv = (half(texels_at) as u16).to_le_bytes();
        }
    }
    face
}

/// On the console, `==` on arrays calls `memcmp`, which takes many times as long.
pub(super) fn same(a: [i16; 3], b: [i16; 3]) -> bool {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) == 0
}
