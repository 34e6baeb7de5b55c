//! Halves the faces that no one depth sorts rightly, for as long as that is worth the new faces.

use super::meshes::{MeshMaker, Shaped};
use crate::model::indexed::sorting::{self, Shown, Verdict};

/// The share of a model's pixels that may be sorted wrongly with nothing done.
const TOLERATED: f64 = 0.004;
/// Past this share, it goes on through rounds that gain nothing.
const GLARING: f64 = 0.025;
/// The share of its pixels that must come right for its faces to be doubled, if it stands still and
/// if it moves. What moves is drawn in numbers, and its faults do not stay to be looked at.
const PRICES: [f64; 2] = [0.045, 0.09];
/// The faces that a cut adds: its own, and one in each neighbour that gains a corner.
const FACES_PER_CUT: f64 = 3.0;
/// Drawing any model costs about as much as this many faces do.
const OVERHEAD: f64 = 200.0;
const MOST_ROUNDS: usize = 6;
/// The faces to look at in all rounds together, which bounds the time.
const MOST_LOOKED_AT: usize = 40_000;

/// Sorts `meshes` as well as it can, as `poses` show them. `large` is as for [`sorting::improve`].
pub fn refine(
    meshes: &mut [Shaped],
    poses: &[Vec<Shown>],
    large: f64,
    maker: &MeshMaker,
) -> Result<(), String> {
    let count = |meshes: &[Shaped], level: usize| -> usize {
        poses[0].iter().map(|(mesh, _)| meshes[*mesh].levels[level].polygons.len()).sum()
    };
    let improve = |meshes: &mut [Shaped], level: usize| {
        let is_in_reach = count(meshes, level) <= sorting::MOST_FACES;
        let mut all: Vec<_> =
            meshes.iter_mut().map(|mesh| &mut mesh.levels[level].polygons[..]).collect();
        is_in_reach.then(|| sorting::improve(&mut all, poses, large))
    };
    for level in 1..meshes[0].levels.len() {
        improve(meshes, level);
    }
    let Some(mut verdict) = improve(meshes, 0) else { return Ok(()) };
    let (first_count, mut trial) = (count(meshes, 0), meshes.to_vec());
    let face_price = PRICES[usize::from(!meshes[0].is_still)] / (first_count as f64 + OVERHEAD);
    let cost = |verdict: &Verdict, count: usize| verdict.wrong + face_price * count as f64;
    let (mut least_cost, mut failures) = (cost(&verdict, first_count), 0);
    // One round often gains nothing until the next has halved its pieces again.
    for _ in 0..MOST_ROUNDS.min(MOST_LOOKED_AT / first_count.max(1)) {
        // A cut mends about half of what its face gets wrong.
        let least_blame = 2.0 * FACES_PER_CUT * face_price;
        let mut is_cut = false;
        for (mesh, blame) in trial.iter_mut().zip(&verdict.blame) {
            if verdict.wrong > TOLERATED && (failures < 2 || verdict.wrong > GLARING) {
                is_cut |= maker.halve(mesh, blame, least_blame)?;
            }
        }
        let Some(next) = is_cut.then(|| improve(&mut trial, 0)).flatten() else { break };
        (verdict, failures) = (next, failures + 1);
        if cost(&verdict, count(&trial, 0)) < least_cost {
            (least_cost, failures) = (cost(&verdict, count(&trial, 0)), 0);
            meshes.clone_from_slice(&trial);
        }
    }
    Ok(())
}
