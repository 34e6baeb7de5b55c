//! Nodes, and the meshes that they show.

use std::path::PathBuf;

use glam::DAffine3;

use super::{bounds, world_matrices, Animation, Face, Materials, Placement};

/// All that one file holds.
#[derive(Default)]
pub struct Source {
    /// Parents come first.
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub animations: Vec<Animation>,
    pub materials: Materials,
    /// The other files that it named.
    pub files: Vec<PathBuf>,
    /// What had to be mended or left out.
    pub notes: Vec<String>,
}

impl Source {
    /// Whether any face stretches between bones.
    pub fn bends(&self) -> bool {
        let mut faces = self.meshes.iter().flat_map(|mesh| &mesh.faces);
        faces.any(|face| face.only_bone().is_none())
    }

    /// Where each node lies in the scene when nothing plays.
    pub fn rest_matrices(&self) -> Vec<DAffine3> {
        world_matrices(self.nodes.iter().map(|node| (node.parent, node.rest)))
    }

    /// How many metres tall it is when nothing plays.
    pub fn rest_height(&self) -> f64 {
        let matrices = self.rest_matrices();
        let shown = self.nodes.iter().zip(&matrices);
        let shown = shown.filter_map(|(node, matrix)| Some((&self.meshes[node.mesh?], *matrix)));
        let [low, high] = bounds(shown.flat_map(|(mesh, matrix)| {
            let bones: Vec<_> = mesh.bones.iter().map(|it| matrices[it.node] * it.unbind).collect();
            let vertices = mesh.faces.iter().flat_map(|face| &face.vertices);
            vertices
                .map(move |it| bones.get(it.bone).unwrap_or(&matrix).transform_point3(it.position))
        }));
        high.y - low.y
    }

    /// How many metres its furthest vertex is from the origin when nothing plays.
    pub fn rest_reach(&self) -> f64 {
        let placed = self
            .nodes
            .iter()
            .zip(self.rest_matrices())
            .filter_map(|(node, matrix)| Some((&self.meshes[node.mesh?], matrix)));
        let distances = placed.flat_map(|(mesh, matrix)| {
            mesh.faces
                .iter()
                .flat_map(|face| &face.vertices)
                .map(move |vertex| matrix.transform_point3(vertex.position).length())
        });
        distances.fold(0.0, f64::max)
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    pub name: Option<String>,
    /// An earlier node.
    pub parent: Option<usize>,
    pub rest: Placement,
    pub mesh: Option<usize>,
    /// Whether it stands for nothing but a place: it is no bone, camera or light, and holds nothing.
    pub is_marker: bool,
}

/// Lines and triangles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub faces: Vec<Face>,
    /// Those of a skin, which ignores the place of its own node.
    pub bones: Vec<Bone>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bone {
    pub node: usize,
    /// From the mesh's space to the node's.
    pub unbind: DAffine3,
}
