//! Reads a clip at one moment, a joint at a time.

use super::{Arithmetic, Joint, Key, PoseClip, Track};

/// What stands for no scale.
pub(super) const UNSCALED: [i32; 3] = [4096; 3];

/// A joint's place in its parent.
#[derive(Clone, Copy)]
pub(super) struct Local {
    /// A quaternion, which interpolation may have left shorter than 1.
    pub rotation: [i32; 4],
    pub position: [i32; 3],
    pub scale: Option<[i32; 3]>,
}

/// The tracks that are still to be read, and the moment to read them at.
#[derive(Clone, Copy)]
pub(in crate::model) struct Sampler<'a> {
    words: &'a [u32],
    phase: u32,
}

impl<'a> Sampler<'a> {
    /// For the moment `ticks` after the start of `clip`.
    #[inline]
    pub fn new(clip: &PoseClip<'a>, ticks: u32) -> Self {
        Self { words: clip.tracks, phase: clip.phase(ticks) }
    }

    /// A copy that is made field by field. The compiler keeps one that is copied whole in memory.
    #[inline(always)]
    pub(super) fn copied(&self) -> Self {
        Self { words: self.words, phase: self.phase }
    }

    /// Whether the next joint has a scale.
    #[inline(always)]
    pub(super) fn is_next_scaled(&self) -> bool {
        self.words.first().is_some_and(|tracks| tracks >> 16 & Track::SCALED != 0)
    }

    /// Steps over the next joint's rotation and position, and returns their keys. `joint` is its words
    /// in the skeleton.
    #[inline(always)]
    pub(super) fn tracks(&mut self, joint: &'a [u32; Joint::WORDS]) -> [Keys<'a>; 2] {
        let tracks = self.word();
        [
            self.keys(tracks, &joint[Joint::ROTATION_AT..]),
            self.keys(tracks >> 16, &joint[Joint::POSITION_AT..]),
        ]
    }

    /// The place of the next joint.
    #[inline(always)]
    pub(super) fn next<A: Arithmetic>(&mut self, joint: &'a [u32; Joint::WORDS]) -> Local {
        const ONE: [u32; 2] = Key::new([4096; 4]).0;
        let is_scaled = self.is_next_scaled();
        let [rotation, position] = self.tracks(joint);
        let scale = is_scaled.then(|| {
            let track = self.word();
            self.keys(track, &ONE).vector::<A>()
        });
        Local { rotation: rotation.value::<A, true>(), position: position.vector::<A>(), scale }
    }

    #[inline(always)]
    fn word(&mut self) -> u32 {
        let Some((&word, rest)) = self.words.split_first() else { return 0 };
        self.words = rest;
        word
    }

    /// Steps over the keys of `track`. If it has none, the key at the start of `rest` holds.
    #[inline(always)]
    fn keys(&mut self, track: u32, rest: &'a [u32]) -> Keys<'a> {
        let count = track & Track::KEYS;
        let Some((keys, later)) =
            self.words.split_at_checked(2 * count as usize).filter(|_| count != 0)
        else {
            return Keys { words: rest, share: 0 };
        };
        self.words = later;
        let mut at = (count - 1) * self.phase;
        if track & Track::STEPS != 0 {
            // The phase is rounded, so a step's own frame may seem to come just before it.
            at = (at + 0x1000) & !0xFFFF;
        }
        Keys {
            words: keys.get(2 * (at >> 16) as usize..).unwrap_or(rest),
            share: (at >> 4 & 0xFFF) as i32,
        }
    }
}

/// The keys from just before a moment on, and how far that is toward the second, with 4096 as all the way.
#[derive(Clone, Copy)]
pub(super) struct Keys<'a> {
    words: &'a [u32],
    share: i32,
}

impl Keys<'_> {
    #[inline(always)]
    pub fn value<A: Arithmetic, const HAS_FOURTH: bool>(self) -> [i32; 4] {
        match *self.words {
            [a, b, c, d, ..] if self.share != 0 => {
                mix::<A, HAS_FOURTH>(Key([a, b]).parts(), Key([c, d]).parts(), self.share)
            }
            [a, b, ..] => Key([a, b]).parts(),
            _ => [0; 4],
        }
    }

    #[inline(always)]
    pub fn vector<A: Arithmetic>(self) -> [i32; 3] {
        let [x, y, z, _] = self.value::<A, false>();
        [x, y, z]
    }
}

impl Local {
    /// The place that is `share` of the way to `other`, with 4096 as all of it.
    #[inline(always)]
    pub fn toward<A: Arithmetic>(self, other: Self, share: i32) -> Self {
        let ([a, b, c, d], [x, y, z, w]) = (self.rotation, other.rotation);
        // A quaternion and its negative are one rotation, and the nearer gives the shorter turn.
        let agreement = (a * x).wrapping_add(b * y).wrapping_add(c * z).wrapping_add(d * w);
        let target = if agreement < 0 { [-x, -y, -z, -w] } else { other.rotation };
        let mix_three = |[a, b, c]: [i32; 3], [x, y, z]: [i32; 3]| {
            let [x, y, z, _] = mix::<A, false>([a, b, c, 0], [x, y, z, 0], share);
            [x, y, z]
        };
        let scale = self
            .scale
            .or(other.scale)
            .map(|_| mix_three(self.scale.unwrap_or(UNSCALED), other.scale.unwrap_or(UNSCALED)));
        let rotation = mix::<A, true>(self.rotation, target, share);
        Self { rotation, position: mix_three(self.position, other.position), scale }
    }
}

#[inline(always)]
fn mix<A: Arithmetic, const HAS_FOURTH: bool>(
    from: [i32; 4],
    to: [i32; 4],
    share: i32,
) -> [i32; 4] {
    let w = if HAS_FOURTH { (share * (to[3] - from[3])) >> 12 } else { 0 };
    let [x, y, z] = A::scale([to[0] - from[0], to[1] - from[1], to[2] - from[2]], share);
    [from[0] + x, from[1] + y, from[2] + z, from[3] + w]
}
