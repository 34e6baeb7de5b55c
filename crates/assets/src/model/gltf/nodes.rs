//! The node hierarchy of a glTF scene.

use std::collections::HashSet;

use glam::{DAffine3, DMat4};
use gltf::json::{self, Index};

use super::document::{damaged, Document};
use crate::model::source::{unit, Node, Placement};

fn placement(node: &json::Node) -> Placement {
    if let Some(columns) = node.matrix {
        return Placement::of(DAffine3::from_mat4(DMat4::from_cols_array(&columns.map(f64::from))));
    }
    Placement {
        scale: node.scale.unwrap_or([1.0; 3]).map(f64::from).into(),
        rotation: unit(node.rotation.unwrap_or_default().0.map(f64::from)),
        translation: node.translation.unwrap_or_default().map(f64::from).into(),
    }
}

/// The nodes of the default scene, parents first and with no meshes yet, and the index of each in the
/// file. A file with no scene gives all of its nodes.
pub(super) fn walk(document: &Document) -> Result<(Vec<Node>, Vec<Index<json::Node>>), String> {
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
    let (mut nodes, mut indices) = (Vec::new(), Vec::new());
    let bones: HashSet<_> = root.skins.iter().flat_map(|skin| &skin.joints).collect();
    while let Some((source, parent)) = waiting.pop() {
        if !seen.insert(source) {
            return Err(damaged(format!("node {source} has two parents, or is its own ancestor")));
        }
        let node = document.get(source)?;
        let rest = placement(node);
        if !rest.matrix().is_finite() {
            return Err(damaged(format!("node {source} is placed at infinity")));
        }
        let children = node.children.iter().flatten().rev();
        waiting.extend(children.map(|&child| (child, Some(nodes.len()))));
        let is_empty = node.mesh.is_none()
            && node.camera.is_none()
            && node.children.iter().flatten().count() == 0;
        // An exporter ends each chain of bones with a node of this name.
        let is_named = node.name.as_ref().is_some_and(|name| !name.ends_with("_end"));
        let is_marker = is_empty && is_named && !bones.contains(&source);
        nodes.push(Node { name: node.name.clone(), parent, rest, mesh: None, is_marker });
        indices.push(source);
    }
    Ok((nodes, indices))
}
