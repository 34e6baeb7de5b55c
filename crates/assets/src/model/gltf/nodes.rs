//! The node hierarchy of a glTF scene.

use std::collections::HashSet;

use glam::{DAffine3, DMat4, DQuat, DVec3};
use gltf::json::{self, Index};

use super::document::{damaged, Document};

/// A node's place in its parent: scale, then turn, then move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placement {
    pub scale: DVec3,
    pub rotation: DQuat,
    pub translation: DVec3,
}

impl Placement {
    pub const IDENTITY: Self =
        Self { scale: DVec3::ONE, rotation: DQuat::IDENTITY, translation: DVec3::ZERO };

    pub fn matrix(self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    fn of(node: &json::Node) -> Self {
        if let Some(columns) = node.matrix {
            let matrix = DAffine3::from_mat4(DMat4::from_cols_array(&columns.map(f64::from)));
            let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
            return Self { scale, rotation: unit(rotation.to_array()), translation };
        }
        Self {
            scale: node.scale.unwrap_or([1.0; 3]).map(f64::from).into(),
            rotation: unit(node.rotation.unwrap_or_default().0.map(f64::from)),
            translation: node.translation.unwrap_or_default().map(f64::from).into(),
        }
    }
}

/// The rotation that a quaternion of any length stands for.
pub(super) fn unit(quaternion: [f64; 4]) -> DQuat {
    glam::DVec4::from(quaternion).try_normalize().map_or(DQuat::IDENTITY, DQuat::from_vec4)
}

pub(super) struct Node {
    pub source: Index<json::Node>,
    /// An earlier node of the list.
    pub parent: Option<usize>,
    pub rest: Placement,
}

/// The nodes of the default scene, parents first. A file with no scene gives all of its nodes.
pub(super) fn walk(document: &Document) -> Result<Vec<Node>, String> {
    let root = &document.root;
    let tops = if root.scenes.is_empty() {
        let children = root.nodes.iter().flat_map(|node| node.children.iter().flatten());
        let children: HashSet<_> = children.collect();
        let all = (0..root.nodes.len() as u32).map(Index::new);
        all.filter(|index| !children.contains(index)).collect()
    } else {
        document.get(root.scene.unwrap_or(Index::new(0)))?.nodes.clone()
    };

    let mut waiting: Vec<_> = tops.into_iter().rev().map(|top| (top, None)).collect();
    let mut seen = HashSet::new();
    let mut nodes = Vec::new();
    while let Some((source, parent)) = waiting.pop() {
        if !seen.insert(source) {
            return Err(damaged(format!("node {source} has two parents, or is its own ancestor")));
        }
        let node = document.get(source)?;
        let rest = Placement::of(node);
        if !rest.matrix().is_finite() {
            return Err(damaged(format!("node {source} is placed at infinity")));
        }
        let children = node.children.iter().flatten().rev();
        waiting.extend(children.map(|&child| (child, Some(nodes.len()))));
        nodes.push(Node { source, parent, rest });
    }
    Ok(nodes)
}

/// Where each of `nodes` lies in the scene when nothing is playing.
pub(super) fn rest_matrices(nodes: &[Node]) -> Vec<DAffine3> {
    let mut matrices: Vec<DAffine3> = Vec::new();
    for node in nodes {
        let parent = node.parent.map_or(DAffine3::IDENTITY, |parent| matrices[parent]);
        matrices.push(parent * node.rest.matrix());
    }
    matrices
}
