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

    /// The place of `joint`, whose tracks come next.
    #[inline(always)]
    pub(super) fn next<A: Arithmetic>(&mut self, joint: &Joint) -> Local {
        let tracks = self.word();
        let rotation = self.value::<A, true>(tracks).unwrap_or_else(|| joint.rotation.parts());
        let [x, y, z, _] =
            self.value::<A, false>(tracks >> 16).unwrap_or_else(|| joint.position.parts());
        let mut scale = None;
        if tracks >> 16 & Track::SCALED != 0 {
            let track = self.word();
            scale = self.value::<A, false>(track).map(|[x, y, z, _]| [x, y, z]);
        }
        Local { rotation, position: [x, y, z], scale }
    }

    #[inline(always)]
    fn word(&mut self) -> u32 {
        let Some((&word, rest)) = self.words.split_first() else { return 0 };
        self.words = rest;
        word
    }

    /// Steps over the keys of `track`, and returns its value if it has any.
    #[inline(always)]
    fn value<A: Arithmetic, const HAS_FOURTH: bool>(&mut self, track: u32) -> Option<[i32; 4]> {
        let count = track & Track::KEYS;
        let mut at = count.checked_sub(1)? * self.phase;
        let (keys, rest) = self.words.split_at_checked(2 * count as usize)?;
        self.words = rest;
        if track & Track::STEPS != 0 {
            // The phase is rounded, so a step's own frame may seem to come just before it.
            at = (at + 0x1000) & !0xFFFF;
        }
        match *keys.get(2 * (at >> 16) as usize..)? {
            [a, b, c, d, ..] => {
                let share = (at >> 4 & 0xFFF) as i32;
                Some(mix::<A, HAS_FOURTH>(Key([a, b]).parts(), Key([c, d]).parts(), share))
            }
            [a, b, ..] => Some(Key([a, b]).parts()),
            _ => None,
        }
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
