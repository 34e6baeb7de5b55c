//! Skins a GLB in floating point, straight from its JSON. It shares no code with the importer.

use std::path::Path;

use glam::{DMat4, DQuat, DVec3};
use serde_json::Value;

pub struct Glb {
    json: Value,
    buffer: Vec<u8>,
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl Glb {
    pub fn open(path: &Path) -> Self {
        let bytes = std::fs::read(path).unwrap();
        let end = 20 + u32::from_le_bytes(*bytes[12..].first_chunk().unwrap()) as usize;
        Self {
            json: serde_json::from_slice(&bytes[20..end]).unwrap(),
            buffer: bytes[end + 8..].into(),
        }
    }

    fn read(&self, accessor: &Value) -> Vec<Vec<f64>> {
        let accessor = &self.json["accessors"][index(accessor)];
        let view = &self.json["bufferViews"][index(&accessor["bufferView"])];
        let parts = match accessor["type"].as_str().unwrap() {
            "SCALAR" => 1,
            "MAT4" => 16,
            vector => vector[3..].parse().unwrap(),
        };
        let size = [(5121, 1), (5123, 2), (5126, 4)]
            .iter()
            .find(|kind| accessor["componentType"] == kind.0)
            .unwrap()
            .1;
        let (start, stride) = (
            index(&view["byteOffset"]) + index(&accessor["byteOffset"]),
            index(&view["byteStride"]).max(size * parts),
        );
        let number = |at: usize| match self.buffer[at..at + size] {
            [a, b, c, d] => f32::from_le_bytes([a, b, c, d]).into(),
            ref bytes => bytes.iter().rev().fold(0.0, |sum, &byte| sum * 256.0 + f64::from(byte)),
        };
        (0..index(&accessor["count"]))
            .map(|element| {
                (0..parts).map(|part| number(start + element * stride + part * size)).collect()
            })
            .collect()
    }

    /// Each node's matrix in the scene, `share` of the way through an animation whose keys are linear.
    fn matrices(&self, animation: usize, share: f64) -> Vec<DMat4> {
        let (animation, mut nodes) =
            (&self.json["animations"][animation], items(&self.json["nodes"]).to_vec());
        let all_times = || {
            items(&animation["samplers"])
                .iter()
                .flat_map(|sampler| self.read(&sampler["input"]).concat())
        };
        let (start, end) = (all_times().fold(f64::MAX, f64::min), all_times().fold(0.0, f64::max));
        let time = start + share * (end - start);
        for channel in items(&animation["channels"]) {
            let sampler = &animation["samplers"][index(&channel["sampler"])];
            let (times, values) =
                (self.read(&sampler["input"]).concat(), self.read(&sampler["output"]));
            let next = times.iter().position(|&key| key > time).unwrap_or(times.len() - 1);
            let (from, to, before) =
                (&values[next.saturating_sub(1)], &values[next], times[next.saturating_sub(1)]);
            let t = ((time - before) / (times[next] - before).max(1e-9)).clamp(0.0, 1.0);
            nodes[index(&channel["target"]["node"])][channel["target"]["path"].as_str().unwrap()] =
                match from.len() {
                    4 => DQuat::from_slice(from)
                        .slerp(DQuat::from_slice(to), t)
                        .to_array()
                        .to_vec()
                        .into(),
                    _ => DVec3::from_slice(from)
                        .lerp(DVec3::from_slice(to), t)
                        .to_array()
                        .to_vec()
                        .into(),
                };
        }
        fn world(nodes: &[Value], at: usize) -> DMat4 {
            let field = |name: &str, default: &[f64]| {
                serde_json::from_value(nodes[at][name].clone()).unwrap_or(default.to_vec())
            };
            let rotation = DQuat::from_slice(&field("rotation", &[0., 0., 0., 1.])).normalize();
            let own = DMat4::from_scale_rotation_translation(
                DVec3::from_slice(&field("scale", &[1.; 3])),
                rotation,
                DVec3::from_slice(&field("translation", &[0.; 3])),
            );
            let parent =
                nodes.iter().position(|node| items(&node["children"]).contains(&at.into()));
            parent.map_or(own, |parent| world(nodes, parent) * own)
        }
        (0..nodes.len()).map(|at| world(&nodes, at)).collect()
    }

    /// Where each vertex with sound weights is, in metres, if it follows its strongest bone. One whose
    /// strongest bones tie is given for each of them.
    pub fn vertices(&self, animation: usize, share: f64) -> Vec<DVec3> {
        let (matrices, mut points) = (self.matrices(animation, share), Vec::new());
        for (node, own) in items(&self.json["nodes"])
            .iter()
            .zip(&matrices)
            .filter(|(node, _)| !node["mesh"].is_null())
        {
            for attributes in items(&self.json["meshes"][index(&node["mesh"])]["primitives"])
                .iter()
                .map(|it| &it["attributes"])
            {
                let positions = self
                    .read(&attributes["POSITION"])
                    .into_iter()
                    .map(|point| DVec3::from_slice(&point));
                if node["skin"].is_null() {
                    points.extend(positions.map(|point| own.transform_point3(point)));
                    continue;
                }
                let skin = &self.json["skins"][index(&node["skin"])];
                let (unbinds, joints) =
                    (self.read(&skin["inverseBindMatrices"]), self.read(&attributes["JOINTS_0"]));
                for ((point, joints), weights) in
                    positions.zip(joints).zip(self.read(&attributes["WEIGHTS_0"]))
                {
                    let most = weights.iter().copied().fold(0.0, f64::max);
                    let strongest = joints
                        .iter()
                        .zip(weights)
                        .filter(|&(_, weight)| weight == most && most > 0.0);
                    let matrix = |joint: usize| {
                        matrices[index(&skin["joints"][joint])]
                            * DMat4::from_cols_slice(&unbinds[joint])
                    };
                    points.extend(
                        strongest.map(|(&joint, _)| matrix(joint as usize).transform_point3(point)),
                    );
                }
            }
        }
        points
    }
}
