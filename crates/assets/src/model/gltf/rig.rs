//! Fits a scene's hierarchy and animations to what a TOD can say.
//!
//! A TOD holds scales below 8 in steps of 1/4096, and cannot mirror a mesh without turning it
//! inside out. So constant scales and mirrors are moved into the meshes.

use std::f64::consts::TAU;

use glam::{DAffine3, DQuat, DVec3, EulerRot};
use gltf::json::{self, Index};

use super::animation::Clip;
use super::mesh::{self, Face};
use super::nodes::{rest_matrices, Node, Placement};
use crate::model::write_tod::Coordinate;

/// From glTF's axes (Y up, Z toward the viewer) to the console's (Y down, Z away).
pub(super) const TO_CONSOLE: DVec3 = DVec3::new(1.0, -1.0, -1.0);

/// The nodes that have faces or carry some that do, in metres and glTF's axes.
pub(super) struct Rig {
    pub sources: Vec<Index<json::Node>>,
    pub parents: Vec<Option<usize>>,
    pub faces: Vec<Vec<Face>>,
    /// At least one, of at least one frame.
    pub clips: Vec<Clip>,
}

impl Rig {
    pub fn new(nodes: &[Node], faces: Vec<Vec<Face>>, clips: Vec<Clip>) -> Result<Self, String> {
        let parents = nodes.iter().map(|node| node.parent).collect();
        let sources = nodes.iter().map(|node| node.source).collect();
        let mut rig = Self { sources, parents, faces, clips };
        if rig.clips.is_empty() {
            // With nothing moving, the TMD is made whole by itself.
            for (faces, matrix) in rig.faces.iter_mut().zip(rest_matrices(nodes)) {
                mesh::transform(faces, matrix);
            }
            let frames = vec![vec![Placement::IDENTITY; nodes.len()]];
            rig.clips.push(Clip { name: "rest".into(), frames });
        }
        rig.drop_empty_branches();
        if rig.parents.is_empty() {
            return Err("its scene has no mesh to convert".into());
        }
        rig.move_scales_into_meshes();
        Ok(rig)
    }

    fn drop_empty_branches(&mut self) {
        let mut needed: Vec<_> = self.faces.iter().map(|faces| !faces.is_empty()).collect();
        for (node, parent) in self.parents.iter().enumerate().rev() {
            if let (true, Some(parent)) = (needed[node], *parent) {
                needed[parent] = true;
            }
        }
        fn keep<T>(items: &mut Vec<T>, needed: &[bool]) {
            let mut needed = needed.iter();
            items.retain(|_| needed.next() == Some(&true));
        }
        let mut kept: Vec<_> = (0..needed.len()).collect();
        keep(&mut kept, &needed);
        keep(&mut self.sources, &needed);
        keep(&mut self.parents, &needed);
        keep(&mut self.faces, &needed);
        self.clips.iter_mut().flat_map(|clip| &mut clip.frames).for_each(|all| keep(all, &needed));
        for parent in self.parents.iter_mut().flatten() {
            *parent = kept.partition_point(|node| node < parent);
        }
    }

    /// Leaves every scale between -1 and 1, and at 1 wherever it can.
    fn move_scales_into_meshes(&mut self) {
        // Only an even scale, mirrored or not, passes through a child's rotation.
        let mut passed_down: Vec<f64> = Vec::new();
        for node in 0..self.parents.len() {
            let frames = self.clips.iter().flat_map(|clip| &clip.frames);
            let peak = frames.map(|frame| frame[node].scale).fold(DVec3::ZERO, |peak, scale| {
                DVec3::select(scale.abs().cmpgt(peak.abs()), scale, peak)
            });
            let mut taken = DVec3::select(peak.cmpeq(DVec3::ZERO), DVec3::ONE, peak);
            // Each node's first child comes straight after it.
            if self.parents.get(node + 1) == Some(&Some(node)) {
                taken = DVec3::splat(taken.abs().max_element() * taken.element_product().signum());
            }
            let inherited = self.parents[node].map_or(1.0, |parent| passed_down[parent]);
            for frame in self.clips.iter_mut().flat_map(|clip| &mut clip.frames) {
                frame[node].translation *= inherited;
                frame[node].scale /= taken;
            }
            mesh::transform(&mut self.faces[node], DAffine3::from_scale(taken * inherited));
            passed_down.push(taken.x * inherited);
        }
    }

    /// A bound, in metres, on how far any vertex gets from the origin along any axis.
    pub fn reach(&self) -> f64 {
        let farthest = |faces: &Vec<Face>| {
            let vertices = faces.iter().flat_map(|face| &face.vertices);
            vertices.map(|vertex| vertex.position.length()).fold(0.0, f64::max)
        };
        let radii: Vec<_> = self.faces.iter().map(farthest).collect();
        let mut reach = 0.0;
        for frame in self.clips.iter().flat_map(|clip| &clip.frames) {
            let mut distances: Vec<f64> = Vec::new();
            for ((placement, parent), radius) in frame.iter().zip(&self.parents).zip(&radii) {
                let distance = parent.map_or(0.0, |parent| distances[parent]);
                distances.push(distance + placement.translation.length());
                reach = f64::max(reach, distance + placement.translation.length() + radius);
            }
        }
        reach
    }
}

/// A placement in the console's axes, with `units` to a metre.
pub(super) fn coordinate(placement: Placement, units: f64) -> Coordinate {
    let Placement { scale, rotation, translation } = placement;
    let rotation = DQuat::from_vec4((rotation.xyz() * TO_CONSOLE).extend(rotation.w));
    let angles = DVec3::from(rotation.to_euler(EulerRot::XYZ));
    let whole = |vector: DVec3| vector.round().to_array();
    Coordinate {
        rotation: whole(angles * (4096.0 / TAU)).map(|angle| angle as i32),
        scale: whole(scale * 4096.0).map(|scale| scale as i16),
        translation: whole(translation * TO_CONSOLE * units).map(|value| value as i32),
    }
}

/// Whether two frames place every part alike. Half a turn is the same either way round.
pub(super) fn same_pose(ours: &[Coordinate], theirs: &[Coordinate]) -> bool {
    let wrap =
        |at: &Coordinate| Coordinate { rotation: at.rotation.map(|angle| angle & 4095), ..*at };
    ours.iter().map(wrap).eq(theirs.iter().map(wrap))
}
