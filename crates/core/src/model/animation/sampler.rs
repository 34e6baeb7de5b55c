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

    /// The word that the tracks of the next joint begin with.
    #[inline(always)]
    pub(super) fn word(&mut self) -> u32 {
        let Some((&word, rest)) = self.words.split_first() else { return 0 };
        self.words = rest;
        word
    }

    /// The rotation and the position of the joint whose [`Self::word`] was `tracks`, as [`Key::rough_parts`].
    /// `joint` is its words in the skeleton.
    #[inline(always)]
    pub(super) fn rough_place<A: Arithmetic>(
        &mut self,
        tracks: u32,
        joint: &[u32; Joint::WORDS],
    ) -> ([i32; 4], [i32; 3]) {
        let rest = |at: usize| move || Key([joint[at], joint[at + 1]]);
        let rotation = self.value::<A, true>(tracks, rest(Joint::ROTATION_AT));
        let [x, y, z, _] = self.value::<A, false>(tracks >> 16, rest(Joint::POSITION_AT));
        (rotation, [x, y, z])
    }

    /// The whole place of that joint.
    #[inline(always)]
    pub(super) fn place<A: Arithmetic>(
        &mut self,
        tracks: u32,
        joint: &[u32; Joint::WORDS],
    ) -> Local {
        let exact = |[x, y, z]: [i32; 3]| [x as i16 as i32, y, z as i16 as i32];
        let ([x, y, z, w], position) = self.rough_place::<A>(tracks, joint);
        let scale = is_scaled(tracks).then(|| {
            let track = self.word();
            let [x, y, z, _] = self.value::<A, false>(track, || Key::new([4096; 4]));
            exact([x, y, z])
        });
        let [x, y, z] = exact([x, y, z]);
        Local { rotation: [x, y, z, w], position: exact(position), scale }
    }

    /// Steps over the keys of `track`, and returns their value. If it has none, `rest` holds.
    #[inline(always)]
    fn value<A: Arithmetic, const HAS_FOURTH: bool>(
        &mut self,
        track: u32,
        rest: impl Fn() -> Key,
    ) -> [i32; 4] {
        let count = track & Track::KEYS;
        if count == 0 {
            return rest().rough_parts();
        }
        let mut at = (count - 1) * self.phase;
        if track & Track::STEPS != 0 {
            // The phase is rounded, so a step's own frame may seem to come just before it.
            at = (at + 0x1000) & !0xFFFF;
        }
        let (first, share) = (2 * (at >> 16) as usize, (at >> 4 & 0xFFF) as i32);
        let Some((keys, later)) = self.words.split_at_checked(2 * count as usize) else {
            return [0; 4];
        };
        self.words = later;
        if let (Some(&[a, b, c, d]), 1..) = (keys.get(first..first + 4), share) {
            return mix::<A, HAS_FOURTH>(
                Key([a, b]).rough_parts(),
                Key([c, d]).rough_parts(),
                share,
            );
        }
        match keys.get(first..first + 2) {
            Some(&[a, b]) => Key([a, b]).rough_parts(),
            _ => [0; 4],
        }
    }
}

/// Whether the joint whose [`Sampler::word`] is `tracks` has a scale.
#[inline(always)]
pub(super) fn is_scaled(tracks: u32) -> bool {
    tracks >> 16 & Track::SCALED != 0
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
    let gap = |part: usize| to[part].wrapping_sub(from[part]);
    let [x, y, z] = A::scale([gap(0), gap(1), gap(2)], share);
    [from[0].wrapping_add(x), from[1] + y, from[2].wrapping_add(z), from[3] + w]
}
