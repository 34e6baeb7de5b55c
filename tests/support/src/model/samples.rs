//! Small models for the importers.

use std::f64::consts::PI;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

/// The OBJ statements for a closed box, as an object called `name`.
pub fn obj_box(name: &str, low: [f64; 3], high: [f64; 3]) -> String {
    let mut text = format!("o {name}\n");
    for corner in 0..8 {
        let [x, y, z] =
            [0, 1, 2].map(|axis| if corner >> axis & 1 == 0 { low[axis] } else { high[axis] });
        writeln!(text, "v {x} {y} {z}").unwrap();
    }
    for side in [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]]
    {
        let [a, b, c, d] = side.map(|corner: i32| corner - 8);
        writeln!(text, "f {a} {b} {c} {d}").unwrap();
    }
    text
}

/// Writes `ball.obj`: a ball of 720 triangles, with a radius of a metre.
pub fn obj_ball(folder: &Path) -> PathBuf {
    let point = |ring: usize, step: usize| {
        let (up, round) = (PI * ring as f64 / 16.0, PI * step as f64 / 12.0);
        format!("v {} {} {}\n", up.sin() * round.cos(), up.cos(), up.sin() * round.sin())
    };
    let quad = |n: usize| {
        let corners = [(0, 0), (0, 1), (1, 1), (1, 0)];
        corners.map(|(ring, step)| point(n / 24 + ring, n % 24 + step)).concat() + "f -4 -3 -2 -1\n"
    };
    fs::write(folder.join("ball.obj"), (0..16 * 24).map(quad).collect::<String>()).unwrap();
    folder.join("ball.obj")
}

/// Writes `stack.obj`: a wide green floor whose top is at 0, and a red platform 2 m over its middle.
/// Both are half a metre thick.
pub fn stacked_platforms(folder: &Path) -> PathBuf {
    let (floor, roof) = (
        obj_box("floor", [-5., -0.5, -5.], [5., 0., 5.]),
        obj_box("roof", [-2., 2., -2.], [2., 2.5, 2.]),
    );
    fs::write(
        folder.join("stack.mtl"),
        "newmtl green\nKd 0.2 0.7 0.3\nnewmtl red\nKd 0.8 0.2 0.2\n",
    )
    .unwrap();
    fs::write(
        folder.join("stack.obj"),
        format!("mtllib stack.mtl\nusemtl green\n{floor}usemtl red\n{roof}"),
    )
    .unwrap();
    folder.join("stack.obj")
}

/// The rings of [`worm`], which lie a quarter of a metre apart.
pub const WORM_RINGS: usize = 7;

/// Writes `worm.gltf`: a closed, white, square tube that stands 1.5 m tall on the bones `low`, `middle`
/// and `high`, which lie half a metre apart. Each ring follows the bone beneath it, by most of its weight.
/// In a second, `Bend` turns `middle` by a right angle about Z, and `Lean` turns `low` by the same about X.
/// `change` may alter the weights of each vertex.
pub fn worm(folder: &Path, is_animated: bool, change: impl Fn(usize, &mut [f32; 4])) -> PathBuf {
    let (mut positions, mut joints, mut weights, mut indices) = (vec![], vec![], vec![], vec![]);
    for vertex in 0..4 * WORM_RINGS {
        let (ring, [x, z]) =
            (vertex / 4, [[0.1, 0.1], [0.1, -0.1], [-0.1, -0.1], [-0.1, 0.1]][vertex % 4]);
        positions.extend([x, ring as f32 / 4.0, z]);
        joints.extend([0.0, (ring / 2).min(2) as f32, 0.0, 0.0]);
        let mut own = [0.25, 0.75, 0.0, 0.0];
        change(vertex, &mut own);
        weights.extend(own);
        let next = 4 * ring + (vertex + 1) % 4;
        indices.extend(
            [vertex, next, next + 4, vertex, next + 4, vertex + 4]
                .into_iter()
                .filter(|_| ring + 1 < WORM_RINGS),
        );
    }
    let top = 4 * WORM_RINGS - 4;
    indices.extend([0, 2, 1, 0, 3, 2, top, top + 1, top + 2, top, top + 2, top + 3]);
    let unbinds = [0.0, -0.5, -1.0]
        .map(|y| [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., y, 0., 1.])
        .concat();
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let uv = |vertex: usize| [(vertex % 2) as f32, (vertex / 4 % 2) as f32];
    let lists = [
        ("VEC3", 3, positions),
        ("VEC4", 4, joints),
        ("VEC4", 4, weights),
        ("SCALAR", 1, indices.into_iter().map(|index| index as f32).collect()),
        ("MAT4", 16, unbinds),
        ("SCALAR", 1, vec![0.0, 1.0]),
        ("VEC4", 4, vec![0., 0., 0., 1., 0., 0., half, half]),
        ("VEC4", 4, vec![0., 0., 0., 1., half, 0., 0., half]),
        ("VEC2", 2, (0..4 * WORM_RINGS).flat_map(uv).collect()),
    ];
    let (mut bytes, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
    for (view, (kind, parts, numbers)) in lists.into_iter().enumerate() {
        views.push(format!(
            r#"{{"buffer":0,"byteOffset":{},"byteLength":{}}}"#,
            bytes.len(),
            4 * numbers.len()
        ));
        accessors.push(format!(
            r#"{{"bufferView":{view},"componentType":5126,"type":"{kind}","count":{}}}"#,
            numbers.len() / parts
        ));
        bytes.extend(numbers.into_iter().flat_map(f32::to_le_bytes));
    }
    let animation = |(name, node, keys)| {
        let channel = format!(r#"{{"sampler":0,"target":{{"node":{node},"path":"rotation"}}}}"#);
        format!(
            r#"{{"name":"{name}","samplers":[{{"input":5,"output":{keys}}}],"channels":[{channel}]}}"#
        )
    };
    let animations = if is_animated {
        [("Bend", 2, 6), ("Lean", 1, 7)].map(animation).join(",")
    } else {
        String::new()
    };
    let json = format!(
        r#"{{"asset":{{"version":"2.0"}},"scenes":[{{"nodes":[0,1]}}],
        "nodes":[{{"mesh":0,"skin":0,"translation":[9,9,9]}},{{"name":"low","children":[2]}},
            {{"name":"middle","translation":[0,0.5,0],"children":[3]}},{{"name":"high","translation":[0,0.5,0]}}],
        "skins":[{{"joints":[1,2,3],"inverseBindMatrices":4}}],
        "meshes":[{{"name":"Worm","primitives":[{{"attributes":{{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"TEXCOORD_0":8}},"indices":3}}]}}],
        "animations":[{animations}],"buffers":[{{"uri":"worm.bin","byteLength":{}}}],"bufferViews":[{}],"accessors":[{}]}}"#,
        bytes.len(),
        views.join(","),
        accessors.join(",")
    );
    fs::write(folder.join("worm.bin"), bytes).unwrap();
    fs::write(folder.join("worm.gltf"), json).unwrap();
    folder.join("worm.gltf")
}
