//! Writes small glTF files, and reads back what they became.

use std::fs;
use std::path::{Path, PathBuf};

use clutch_assets::model::Import;
use clutch_assets::Result;
use clutch_core::model::tmd::{Polygon, Primitive};
use clutch_core::model::{Action, Pose, Repeat, Tmd, Tod, Vec3};
use serde_json::{json, Value};

pub type Point = [f64; 3];

/// A square metre that faces +Z, as two triangles.
pub const SQUARE: [[f32; 3]; 6] =
    [[0., 0., 0.], [1., 0., 0.], [1., 1., 0.], [0., 0., 0.], [1., 1., 0.], [0., 1., 0.]];

/// A glTF under construction. Node 0 is its scene.
#[derive(Clone, Debug)]
pub struct Scene {
    pub json: Value,
    pub buffer: Vec<u8>,
    pub image: Vec<u8>,
}

impl Scene {
    /// One node, with a mesh of one primitive that has these positions and material 0.
    pub fn of(positions: &[[f32; 3]]) -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"name": "Body", "primitives": [{"attributes": {}, "material": 0}]}],
            "materials": [{}], "accessors": [], "bufferViews": [], "animations": [],
        });
        let mut scene = Self { json, buffer: Vec::new(), image: Vec::new() };
        scene.attribute("POSITION", positions);
        scene
    }

    pub fn accessor<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": 4 * N * values.len()});
        self.buffer.extend(values.as_flattened().iter().flat_map(|value| value.to_le_bytes()));
        let kind = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        let view = push(&mut self.json["bufferViews"], view);
        let accessor =
            json!({"bufferView": view, "componentType": 5126, "count": values.len(), "type": kind});
        push(&mut self.json["accessors"], accessor)
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn attribute<const N: usize>(&mut self, name: &str, values: &[[f32; N]]) {
        self.primitive()["attributes"][name] = self.accessor(values).into();
    }

    /// Adds a channel to the first animation.
    pub fn animate<const N: usize>(
        &mut self,
        (node, path): (usize, &str),
        interpolation: &str,
        times: &[[f32; 1]],
        values: &[[f32; N]],
    ) {
        let (input, output) = (self.accessor(times), self.accessor(values));
        if self.json["animations"] == json!([]) {
            self.json["animations"] = json!([{"name": "Go", "channels": [], "samplers": []}]);
        }
        let animation = &mut self.json["animations"][0];
        let sampler = json!({"input": input, "output": output, "interpolation": interpolation});
        let sampler = push(&mut animation["samplers"], sampler);
        let channel = json!({"sampler": sampler, "target": {"node": node, "path": path}});
        push(&mut animation["channels"], channel);
    }

    /// Gives the material an RGBA texture, and the mesh coordinates into it.
    pub fn texture(&mut self, width: u32, pixels: &[[u8; 4]], uvs: &[[f32; 2]]) {
        let mut encoder = png::Encoder::new(&mut self.image, width, pixels.len() as u32 / width);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
        self.json["images"] = json!([{"uri": "my%20skin.png"}]);
        self.json["textures"] = json!([{"source": 0, "sampler": 0}]);
        self.json["samplers"] = json!([{}]);
        self.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
        self.attribute("TEXCOORD_0", uvs);
    }

    /// Writes `hero.gltf` and the files that it names.
    pub fn save(&self, folder: &Path) -> PathBuf {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"uri": "hero.bin", "byteLength": self.buffer.len()}]);
        fs::write(folder.join("hero.bin"), &self.buffer).unwrap();
        fs::write(folder.join("my skin.png"), &self.image).unwrap();
        fs::write(folder.join("hero.gltf"), json.to_string()).unwrap();
        folder.join("hero.gltf")
    }

    pub fn import(&self) -> Result<Import> {
        Import::open(&self.save(tempfile::tempdir().unwrap().path()), None)
    }

    /// The primitives of the first object.
    pub fn polygons(&self) -> Vec<Polygon> {
        polygons(&self.import().unwrap(), 0)
    }
}

pub fn push(list: &mut Value, item: Value) -> usize {
    let list = list.as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}

pub fn polygons(import: &Import, object: usize) -> Vec<Polygon> {
    let object = Tmd::parse(&import.tmd).unwrap().objects().nth(object).unwrap();
    let polygon = |primitive| match primitive {
        Primitive::Polygon(polygon) => polygon,
        Primitive::Other { mode } => panic!("mode {mode:#x} was written"),
    };
    object.primitives().map(polygon).collect()
}

/// The corners of the first polygon of each part at `frame`, in metres and glTF's axes.
pub fn posed(import: &Import, frame: u32) -> Vec<Vec<Point>> {
    let action = Action::new("", Tod::parse(&import.actions[0].tod).unwrap(), Repeat::Once);
    let mut pose = Pose::<16>::new();
    pose.seek(&action, frame).unwrap();
    let mut parts: Vec<_> = pose.parts().filter(|part| part.is_drawn()).collect();
    parts.sort_by_key(|part| part.id);
    let tmd = Tmd::parse(&import.tmd).unwrap();
    let corners = |part: &clutch_core::model::Part| {
        let index = usize::from(part.model_id) - 1;
        let (object, polygon) = (tmd.objects().nth(index).unwrap(), polygons(import, index)[0]);
        let corner = |&vertex| {
            let Vec3 { x, y, z } = part.transform * Vec3::from(object.vertex(vertex).unwrap());
            [x, -y, -z].map(|value| f64::from(value) / import.scale)
        };
        polygon.vertices[..polygon.shape.corners()].iter().map(corner).collect()
    };
    parts.into_iter().map(corners).collect()
}

pub fn distance(a: Point, b: Point) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
}
