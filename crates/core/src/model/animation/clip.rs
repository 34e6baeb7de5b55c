//! The words of a skeleton and of a clip.

use crate::halves::{pack, unpack};
use crate::time::Time;

/// Joints are placed with this many bits of fraction, so that rounding does not add up along a limb.
pub const FINE_BITS: u32 = 6;
/// What stands for 1.0 in a rotation's key.
pub const QUATERNION_ONE: i32 = 1 << 14;

/// Four 16-bit numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key(pub [u32; 2]);

impl Key {
    /// The low 16 bits of each of `parts`.
    pub const fn new([x, y, z, w]: [i32; 4]) -> Self {
        Self([pack(x, y), pack(z, w)])
    }

    /// Its numbers, of which the first and the third are right only in their low 16 bits.
    #[inline(always)]
    pub(super) const fn rough_parts(self) -> [i32; 4] {
        let [xy, zw] = self.0;
        [xy as i32, unpack(xy).1, zw as i32, unpack(zw).1]
    }
}

/// One joint of a [`Skeleton`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Joint {
    /// An earlier joint, or [`Self::NO_PARENT`].
    pub parent: u8,
    /// Its positions count in steps of 2 to the power of this less [`FINE_BITS`], and stay within ±16,383.
    pub shift: u8,
    /// As in [`Part`](crate::model::Part).
    pub id: u16,
    /// As in [`Part`](crate::model::Part).
    pub model_id: u16,
    /// As in [`Part`](crate::model::Part).
    pub attributes: u32,
    /// Its rotation in a clip that has no key for that.
    pub rotation: Key,
    /// Its position in a clip that has no key for that.
    pub position: Key,
}

impl Joint {
    /// The parent of a joint that hangs from the world.
    pub const NO_PARENT: u8 = u8::MAX;
    pub(super) const WORDS: usize = 7;
    pub(super) const ROTATION_AT: usize = 3;
    pub(super) const POSITION_AT: usize = 5;

    /// Its words in a skeleton.
    pub const fn words(&self) -> [u32; Self::WORDS] {
        let (Key([a, b]), Key([c, d])) = (self.rotation, self.position);
        let link = self.parent as u32 | (self.shift as u32) << 8;
        [link, pack(self.id as i32, self.model_id as i32), self.attributes, a, b, c, d]
    }

    #[inline(always)]
    pub(super) fn read(&[link, ids, attributes, a, b, c, d]: &[u32; Self::WORDS]) -> Self {
        let (rotation, position) = (Key([a, b]), Key([c, d]));
        let (parent, shift) = (link as u8, (link >> 8) as u8);
        Self {
            parent,
            shift,
            id: ids as u16,
            model_id: (ids >> 16) as u16,
            attributes,
            rotation,
            position,
        }
    }
}

/// The joints of a model, each with its parent and its place at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skeleton<'a>(pub(super) &'a [u32]);

impl<'a> Skeleton<'a> {
    /// Takes the words that the build wrote. Damaged ones may pose wrongly, but do no other harm.
    pub const fn embedded(words: &'a [u32]) -> Self {
        Self(words)
    }

    /// How many joints it has.
    #[inline]
    pub const fn joints(&self) -> usize {
        self.0.len() / Joint::WORDS
    }

    /// Whether the two are the very same memory, which is quicker to tell than equal contents.
    #[inline]
    pub(in crate::model) fn is(&self, other: &Self) -> bool {
        core::ptr::eq(self.0, other.0)
    }

    #[inline(always)]
    pub(in crate::model) fn iter(&self) -> impl Iterator<Item = Joint> + 'a {
        self.0.chunks_exact(Joint::WORDS).map_while(|words| words.first_chunk().map(Joint::read))
    }
}

/// How many keys a joint's rotation, position or scale has in one clip.
///
/// A joint's first word holds the tracks of its rotation and position. With [`Self::SCALED`] in the
/// second, the track of its scale comes after their keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track(pub u32);

impl Track {
    /// The bits that count its keys. With none, the skeleton's value holds.
    pub const KEYS: u32 = 0x3FFF;
    /// Each key holds until the next.
    pub const STEPS: u32 = 0x4000;
    /// The joint has a scale too, with 4096 as 1.0.
    pub const SCALED: u32 = 0x8000;
}

/// The keys that move a [`Skeleton`] for some time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoseClip<'a> {
    pub(in crate::model) skeleton: Skeleton<'a>,
    pub(super) tracks: &'a [u32],
    length: u32,
    frame_ticks: u32,
    /// The ticks from its first frame to its last.
    span: u32,
}

impl<'a> PoseClip<'a> {
    /// Takes the words that the build wrote. Damaged ones may pose wrongly, but do no other harm.
    pub const fn embedded(skeleton: Skeleton<'a>, words: &'a [u32]) -> Self {
        match *words {
            [length @ (1..), frame_ticks @ (1..), ref tracks @ ..] => {
                let span = (length - 1).saturating_mul(frame_ticks);
                Self { skeleton, tracks, length, frame_ticks, span }
            }
            _ => Self { skeleton, tracks: &[], length: 1, frame_ticks: 1, span: 0 },
        }
    }

    /// How many frames it has. The first shows its first keys, and the last its last.
    #[inline]
    pub const fn length(&self) -> u32 {
        self.length
    }

    /// How long a frame lasts.
    #[inline]
    pub const fn frame_time(&self) -> Time {
        Time::from_ticks(self.frame_ticks)
    }

    /// How far through its keys `ticks` is, with 2¹⁶ as all the way.
    #[inline]
    pub(super) fn phase(&self, mut ticks: u32) -> u32 {
        let mut span = self.span;
        if ticks >= span {
            return 1 << 16;
        }
        while span >> 16 != 0 {
            (ticks, span) = (ticks >> 1, span >> 1);
        }
        (ticks << 16).div_ceil(span)
    }
}
