//! Fits a source's hierarchy and animations to what the console's joints can say.
//!
//! A joint is quickest with no scale, and cannot mirror a mesh without turning it inside out. So
//! constant scales and mirrors are moved into the meshes.

use glam::{DAffine3, DVec3};

use super::take::{Take, MOST_PLACEMENTS};
use crate::model::source::{transform, Bone, Face, Mesh, Node, Placement, Source};

/// The largest scale that a key holds.
const MOST_SCALE: f64 = 3.9;

/// How to make a [`Rig`].
#[derive(Clone, Copy)]
pub struct Rigging {
    /// Whether it is for a TMD and a TOD: each face goes wholly to one bone, and joints that move no face are left out.
    pub is_rigid: bool,
    /// Whether an animation starts at its first key, and not at time zero.
    pub starts_at_first_key: bool,
}

/// The nodes that move faces or mark places, in metres and the source's axes.
pub struct Rig<'a> {
    /// Each mesh of these is an index into [`Self::meshes`]. One joint at the origin shows every skin.
    pub joints: Vec<Node>,
    /// The node of each bone is an index into [`Self::joints`].
    pub meshes: Vec<Mesh>,
    pub takes: Vec<Take<'a>>,
    /// For each joint, what its ancestors' meshes took of their scale, and what its own took.
    absorbed: Vec<(f64, DVec3)>,
}

impl<'a> Rig<'a> {
    pub fn new(source: &'a Source, rigging: Rigging) -> Result<Self, String> {
        let (faces, mut skin) = attach(source, rigging.is_rigid);
        let mut is_kept: Vec<_> = (source.nodes.iter().zip(&faces))
            .map(|(node, faces)| !faces.is_empty() || node.is_marker && !rigging.is_rigid)
            .collect();
        let bones = source.meshes.iter().flat_map(|mesh| &mesh.bones).filter(|_| !rigging.is_rigid);
        bones.for_each(|bone| is_kept[bone.node] = true);
        for (index, node) in source.nodes.iter().enumerate().rev() {
            if let (true, Some(parent)) = (is_kept[index], node.parent) {
                is_kept[parent] = true;
            }
        }
        let kept: Vec<_> = (0..is_kept.len()).filter(|&node| is_kept[node]).collect();
        let joint_of = |node: usize| kept.partition_point(|&other| other < node);
        let joint = |&node: &usize| Node {
            parent: source.nodes[node].parent.map(joint_of),
            mesh: None,
            ..source.nodes[node].clone()
        };
        let mut rig = Self {
            joints: kept.iter().map(joint).collect(),
            meshes: Vec::new(),
            takes: Vec::new(),
            absorbed: Vec::new(),
        };
        if !skin.faces.is_empty() {
            rig.joints.push(Node {
                name: None,
                parent: None,
                rest: Placement::IDENTITY,
                mesh: None,
                is_marker: false,
            });
        }
        let mut room = MOST_PLACEMENTS;
        for animation in &source.animations {
            rig.takes.push(Take::new(
                animation,
                &rig.joints,
                &kept,
                rigging.starts_at_first_key,
                &mut room,
            )?);
        }
        rig.absorb_scales();

        let sizes: Vec<_> = rig
            .absorbed
            .iter()
            .map(|&(inherited, taken)| DAffine3::from_scale(taken * inherited))
            .collect();
        for (joint, mut faces) in (faces.into_iter().zip(&is_kept))
            .filter_map(|(faces, &is_kept)| is_kept.then_some(faces))
            .enumerate()
        {
            transform(&mut faces, sizes[joint]);
            rig.show(joint, Mesh { faces, bones: Vec::new() });
        }
        for Bone { node, unbind } in &mut skin.bones {
            (*node, *unbind) = (joint_of(*node), sizes[joint_of(*node)] * *unbind);
        }
        normalise(&mut skin);
        rig.show(kept.len(), skin);
        Ok(rig)
    }

    /// Gives `joint` a mesh, which it shares with any that has the same.
    fn show(&mut self, joint: usize, mesh: Mesh) {
        if !mesh.faces.is_empty() {
            // A TOD has no more joints, so a longer search would be wasted.
            let known = self.meshes.iter().take(256).position(|known| *known == mesh);
            self.joints[joint].mesh = known.or(Some(self.meshes.len()));
            self.meshes.extend(known.is_none().then_some(mesh));
        }
    }

    /// Leaves every scale at 1 wherever it can, and within [`MOST_SCALE`] elsewhere.
    fn absorb_scales(&mut self) {
        let mut is_parent = vec![false; self.joints.len()];
        self.joints
            .iter()
            .filter_map(|joint| joint.parent)
            .for_each(|parent| is_parent[parent] = true);
        for (index, joint) in self.joints.iter().enumerate() {
            let scales =
                || self.takes.iter().flat_map(|take| &take.frames).map(|frame| frame[index].scale);
            let peak = scales().fold(DVec3::ZERO, |peak, scale| {
                DVec3::select(scale.abs().cmpgt(peak.abs()), scale, peak)
            });
            let is_rest_usual = scales()
                .any(|scale| scale.abs_diff_eq(joint.rest.scale, 1e-3 * peak.abs().max_element()));
            let is_rest_enough = (joint.rest.scale.abs() * MOST_SCALE).cmpge(peak.abs()).all();
            let taken = if self.takes.is_empty() || is_rest_usual && is_rest_enough {
                joint.rest.scale
            } else {
                peak
            };
            let mut taken = DVec3::select(taken.cmpeq(DVec3::ZERO), DVec3::ONE, taken);
            // Only an even scale, mirrored or not, passes through a child's rotation.
            if is_parent[index] {
                taken = DVec3::splat(taken.abs().max_element() * taken.element_product().signum());
            }
            let inherited = joint
                .parent
                .map_or(1.0, |parent| self.absorbed[parent].0 * self.absorbed[parent].1.x);
            self.absorbed.push((inherited, taken));
        }
        for frame in self.takes.iter_mut().flat_map(|take| &mut take.frames) {
            frame
                .iter_mut()
                .zip(&self.absorbed)
                .for_each(|(place, &absorbed)| *place = without(*place, absorbed));
        }
    }

    /// Where `joint` is in its parent when nothing plays.
    pub fn rest(&self, joint: usize) -> Placement {
        without(self.joints[joint].rest, self.absorbed[joint])
    }

    /// Where it is at a moment of `take`, from 0 to 1.
    pub fn at(&self, take: &Take, joint: usize, moment: f64) -> Placement {
        without(take.at(&self.joints[joint], joint, moment), self.absorbed[joint])
    }

    /// A bound, in metres, on how far any vertex gets from the origin.
    pub fn reach(&self) -> f64 {
        let mut radii = vec![0.0f64; self.joints.len()];
        for (joint, mesh) in self
            .joints
            .iter()
            .enumerate()
            .filter_map(|(index, joint)| Some((index, &self.meshes[joint.mesh?])))
        {
            for vertex in mesh.faces.iter().flat_map(|face| &face.vertices) {
                let (joint, at) =
                    mesh.bones.get(vertex.bone).map_or((joint, vertex.position), |bone| {
                        (bone.node, bone.unbind.transform_point3(vertex.position))
                    });
                radii[joint] = radii[joint].max(at.length());
            }
        }
        let mut reach = 0.0f64;
        for frame in self.takes.iter().flat_map(|take| &take.frames) {
            // Each joint's distance from the origin, and its scale.
            let mut bounds: Vec<(f64, f64)> = Vec::new();
            for ((place, joint), radius) in frame.iter().zip(&self.joints).zip(&radii) {
                let (distance, scale) = joint.parent.map_or((0.0, 1.0), |parent| bounds[parent]);
                let own = (
                    distance + scale * place.translation.length(),
                    scale * place.scale.abs().max_element(),
                );
                reach = reach.max(own.0 + own.1.max(1.0) * radius);
                bounds.push(own);
            }
        }
        reach
    }
}

fn without(place: Placement, (inherited, taken): (f64, DVec3)) -> Placement {
    Placement { translation: place.translation * inherited, scale: place.scale / taken, ..place }
}

/// The faces that move rigidly with each node, in its space, and all the skins that bend as one.
fn attach(source: &Source, is_rigid: bool) -> (Vec<Vec<Face>>, Mesh) {
    let (mut attached, mut skin) = (vec![Vec::new(); source.nodes.len()], Mesh::default());
    let is_rigid = is_rigid || !source.bends();
    for (index, node) in source.nodes.iter().enumerate() {
        let Some(mesh @ Mesh { faces, bones }) = node.mesh.map(|mesh| &source.meshes[mesh]) else {
            continue;
        };
        if bones.is_empty() {
            attached[index].extend(faces.iter().cloned());
        } else if is_rigid {
            for mut face in faces.iter().cloned() {
                let Bone { node, unbind } = bones[Face::main_bone(&face.vertices)];
                face.vertices.iter_mut().for_each(|vertex| vertex.bone = 0);
                transform(std::slice::from_mut(&mut face), unbind);
                attached[node].push(face);
            }
        } else {
            let mut faces = mesh.faces.clone();
            faces
                .iter_mut()
                .flat_map(|face| &mut face.vertices)
                .for_each(|vertex| vertex.bone += skin.bones.len());
            skin.faces.extend(faces);
            skin.bones.extend(bones);
        }
    }
    (attached, skin)
}

/// Gives a skin's own space the size and the handedness of its joints'.
fn normalise(skin: &mut Mesh) {
    let Some(first) = skin.faces.first() else { return };
    let factor = Some(skin.bones[first.vertices[0].bone].unbind.matrix3.determinant().cbrt())
        .filter(|it| it.is_normal())
        .unwrap_or(1.0);
    transform(&mut skin.faces, DAffine3::from_scale(DVec3::splat(factor)));
    skin.bones
        .iter_mut()
        .for_each(|bone| bone.unbind *= DAffine3::from_scale(DVec3::splat(factor.recip())));
}
