//! Gives the GTE the matrix of each joint of a skin in turn.

use clutch_core::model::mesh::layout::{doubled_pair, IndexedMesh, JOINT_WORDS};
use clutch_core::model::{Part, Transform, Vec3};

use super::basis::{fits, Basis};
use super::distortion::too_large;
use super::lighting::Normals;
use super::state::State;

/// Where the joints of a skin are. A rigid mesh that is scaled past the GTE's reach counts as a skin
/// with one joint.
pub(super) struct JointSpaces<'a> {
    pub mesh: &'a IndexedMesh<'a>,
    /// Those of its pose, or none for the skin at rest.
    pub parts: &'a [Part],
    /// A transform that the joints lie within, if the scene's basis could not take it in.
    pub outer: Option<&'a Transform>,
    /// Whether each joint only turns, and lies within 16 bits of the origin, under one light.
    pub is_simple: bool,
}

impl JointSpaces<'_> {
    /// Sets the GTE up for the vertices and shades of `joint`. Returns how often the vertices must be doubled.
    #[inline(never)]
    pub fn enter(&self, State { basis, frustum, .. }: &State, joint: usize) -> u32 {
        /// Where to put what is too far away to place.
        const BEHIND_THE_CAMERA: [i32; 3] = [0, 0, -1 << 20];
        let own =
            self.parts.get(joint).map_or_else(|| self.mesh.rest(joint), |part| part.transform);
        let Transform { matrix, position } = self.outer.map_or(own, |&outer| outer * own);
        let (origin, mut doublings) = (basis.locate(position).unwrap_or(BEHIND_THE_CAMERA), 0);
        if basis.distortion.then(&matrix).overflows_gte(frustum.is_wide) {
            doublings = basis.enter_magnified(&matrix, origin).1;
            Normals::Shades.aim_lights_anew(basis, &matrix);
        } else {
            basis.enter_at(*matrix.transposed_words(), origin);
            Normals::Shades.aim_lights(basis, &matrix);
        }
        doublings
    }

    /// A sphere that holds the skin, whose radius at rest is `rest_radius`. It also finds whether the
    /// joints are simple.
    #[inline(always)]
    pub fn bounds(&mut self, basis: &Basis, rest_radius: u32) -> (Vec3, u32) {
        let (mut low, mut high, mut flesh, mut shapes) = ([i32::MAX; 3], [i32::MIN; 3], 0, 0);
        let joints = self.mesh.joints.chunks_exact(JOINT_WORDS).zip(self.parts);
        for (joint, Part { transform, .. }) in joints.clone() {
            let radius = joint[0] & 0xFFFF;
            if radius != 0 {
                let Vec3 { x, y, z } = transform.position;
                shapes |= transform.matrix.shape();
                low = [low[0].min(x), low[1].min(y), low[2].min(z)];
                high = [high[0].max(x), high[1].max(y), high[2].max(z)];
                flesh = radius.max(flesh);
            }
        }
        if flesh == 0 {
            (low, high, flesh) = ([0; 3], [0; 3], rest_radius);
        } else if shapes != 0 {
            let moving = joints.filter(|(joint, _)| joint[0] != 0);
            flesh = moving.fold(0, |most, (joint, part)| {
                part.transform.matrix.stretch(joint[0] & 0xFFFF).max(most)
            });
        }
        let is_posed = self.parts.len() * JOINT_WORDS >= self.mesh.joints.len();
        self.is_simple =
            is_posed && shapes == 0 && basis.has_one_light() && fits(low, 15) && fits(high, 15);
        let half = |axis: usize| (high[axis].abs_diff(low[axis]) / 2).min(0xFFFF);
        let (x, y, z) = (half(0), half(1), half(2));
        // This is no less than the length of the box's half diagonal, and needs no square root.
        let radius = ((x + y + z + x.max(y).max(z)) / 2).saturating_add(flesh).min(0xFFFF);
        (Vec3::from(low) + Vec3::new(x as i32, y as i32, z as i32), radius)
    }
}

/// Doubles each coordinate in `words` so many times.
pub(super) fn double(words: &mut [u32], times: u32) {
    words
        .iter_mut()
        .for_each(|word| *word = doubled_pair(*word, times).unwrap_or_else(|| too_large()));
}
