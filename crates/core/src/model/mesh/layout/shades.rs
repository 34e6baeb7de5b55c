//! The groups and the records of an indexed mesh's clusters.

use super::{vertex, Kind, Run, TRIPLE_WORDS};
use crate::color::Rgb;

/// The most shades in a cluster.
pub const CLUSTER_SHADES: usize = 256;
/// The most colours in a model's table.
pub const MOST_COLORS: usize = 256;
/// The colours that start every table. The first takes the tint, and the second leaves texels as they are.
pub const FIXED_COLORS: [Rgb; 2] = [Rgb::WHITE, Rgb::NEUTRAL];
/// The bit of a run's first word that says that its texels show exactly, with no colour or dither.
pub const EXACT_TEXELS: u32 = 1 << 11;
/// How many units further away than its farthest corner a floor is sorted. It leaves room for a
/// shadow between the floor and the feet that stand there.
pub const GROUND_MARGIN: u32 = 32;

/// The vertices and the shades that move with one joint.
#[derive(Clone, Copy, Debug)]
pub struct Group<'a> {
    /// Its joint, if the mesh is a skin.
    pub joint: usize,
    /// Its vertices, three at a time.
    pub vertices: &'a [u32],
    /// A word from [`shade_word`] for each of the lit shades that come in threes of one colour.
    pub lit: &'a [u32],
    /// The same for each other shade. An unlit one has only the index of its colour.
    pub singles: &'a [u32],
}

impl Group<'_> {
    /// The word that comes before its others.
    pub const fn head(&self) -> u32 {
        let (vertices, lit) = (self.vertices.len() / TRIPLE_WORDS, self.lit.len() / 3);
        u32::from_le_bytes([self.joint as u8, vertices as u8, lit as u8, self.singles.len() as u8])
    }
}

/// The groups of a cluster that are still to come. Their vertices are numbered through, as are their shades.
#[derive(Clone, Copy, Debug)]
pub struct Groups<'a>(pub(super) &'a [u32]);

impl<'a> Iterator for Groups<'a> {
    type Item = Group<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Group<'a>> {
        let (&head, rest) = self.0.split_first()?;
        let [joint, vertices, lit, singles] = head.to_le_bytes();
        let (vertices, lit) = (usize::from(vertices) * TRIPLE_WORDS, usize::from(lit) * 3);
        let (own, rest) = rest.split_at_checked(vertices + lit + usize::from(singles))?;
        let (front, singles) = own.split_at(vertices + lit);
        let (vertices, lit) = front.split_at(vertices);
        self.0 = rest;
        Some(Group { joint: joint.into(), vertices, lit, singles })
    }
}

impl Groups<'_> {
    /// The joint of the vertex in `slot`, and its place there as the GTE takes it.
    #[inline]
    pub fn vertex(self, mut slot: u32) -> (usize, [u32; 2]) {
        for group in self {
            match slot.checked_sub((group.vertices.len() / TRIPLE_WORDS * 24) as u32) {
                Some(later) => slot = later,
                None => return (group.joint, vertex(group.vertices, slot)),
            }
        }
        (0, [0; 2])
    }

    /// The joint of a shade, the index of its colour and, if it is lit, its normal there.
    pub fn shade(self, mut index: usize) -> (usize, u8, Option<[i16; 3]>) {
        for Group { joint, lit, singles, .. } in self {
            if let Some(&word) = lit.iter().chain(singles).nth(index) {
                let normal = [word as i16, (word >> 16) as i16, (word >> 8) as i16];
                return (joint, word as u8, (word >> 8 != 0).then(|| normal.map(|part| part >> 3)));
            }
            index -= lit.len() + singles.len();
        }
        (0, 0, None)
    }
}

/// A colour's index, and then a byte each for X, Z and Y of `normal`, which has 4096 as 1.0.
///
/// The GTE takes the word itself as X and Y, and the word less its first byte as Z. Each part then has
/// 2¹⁵ as 1.0, and a low byte that is its neighbour's, which this allows for.
pub fn shade_word(color: u8, [x, y, z]: [i16; 3]) -> u32 {
    let high = |part: i16, low: u8| {
        ((8 * i32::from(part) - i32::from(low) + 128) >> 8).clamp(-128, 127) as u8
    };
    let x = high(x, color);
    let z = high(z, x);
    u32::from_le_bytes([color, x, z, high(y, z)])
}

impl Kind {
    /// Whether an indexed record keeps its one shade in the top byte of its first word. Others have
    /// a second word, with a byte for each corner.
    #[inline(always)]
    pub const fn has_shade_in_slots(self) -> bool {
        !self.has(Self::QUAD | Self::SMOOTH)
    }

    /// The size of an indexed record. Its texels come last.
    #[inline(always)]
    pub const fn indexed_words(self) -> usize {
        1 + !self.has_shade_in_slots() as usize + 2 * self.has(Self::TEXTURED) as usize
    }

    /// The shade of each corner of an indexed record.
    #[inline]
    pub fn shades(self, record: &[u32]) -> [u8; 4] {
        if self.has_shade_in_slots() {
            [(record[0] >> 24) as u8; 4]
        } else {
            record[1].to_le_bytes()
        }
    }
}

impl<'a> Run<'a> {
    /// The words of each face, in an indexed mesh.
    pub fn indexed_records(&self) -> core::slice::ChunksExact<'a, u32> {
        let first = usize::from(self.kind().has(Kind::TEXTURED));
        self.body.get(first..).unwrap_or_default().chunks_exact(self.kind().indexed_words())
    }
}

/// Which point of a face it is sorted by. The build chooses whichever hides the right things.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum SortPoint {
    /// The middle of a triangle, or of a quad's diagonal.
    #[default]
    Middle,
    /// Its nearest corner, for a detail that lies on something larger.
    Nearest,
    /// Its farthest corner, so that it hides nothing that lies in front of it.
    Farthest,
    /// [`GROUND_MARGIN`] beyond that.
    Ground,
}

impl SortPoint {
    /// The one in the low bits of `word`.
    #[inline(always)]
    pub const fn of(word: u32) -> Self {
        match word & 3 {
            0 => Self::Middle,
            1 => Self::Nearest,
            2 => Self::Farthest,
            _ => Self::Ground,
        }
    }

    /// Twice the depth of this point of a quad or a triangle whose corners have depths `z`.
    #[inline(always)]
    pub fn double_depth(self, is_quad: bool, z: impl Fn(usize) -> u32) -> u32 {
        Self::double_depth_by(self as u32, is_quad, z)
    }

    /// The same for the point in the low bits of `word`. It tests those one by one, since a `match`
    /// would read a table in RAM.
    #[inline(always)]
    pub fn double_depth_by(word: u32, is_quad: bool, z: impl Fn(usize) -> u32) -> u32 {
        if word & 3 == 0 {
            if is_quad {
                return z(1).wrapping_add(z(2));
            }
            // Four thirds is 1.0101... in binary, and this is quicker than waiting for the multiplier.
            let sum = z(0).wrapping_add(z(1)).wrapping_add(z(2));
            let sum = sum.wrapping_add(sum >> 2);
            let sum = sum.wrapping_add(sum >> 4);
            sum.wrapping_add(sum >> 8) >> 1
        } else if word & 2 != 0 {
            let most = z(0).max(z(1)).max(z(2));
            2 * (if is_quad { most.max(z(3)) } else { most } + (word & 1) * GROUND_MARGIN)
        } else {
            let least = z(0).min(z(1)).min(z(2));
            2 * if is_quad { least.min(z(3)) } else { least }
        }
    }
}
