//! Primitive kinds, colours and textures.

use clutch_assets::model::Import;
use clutch_core::color::Rgb;
use clutch_core::model::tmd::Mapping;
use clutch_core::model::{Shape, Tmd};
use clutch_core::tim::Tim;
use serde_json::json;

use crate::scene::{polygons, Scene, SQUARE};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Texture coordinates for [`SQUARE`] that run from 0 to `end` across, and over one image down.
fn uvs(end: f32) -> [[f32; 2]; 6] {
    SQUARE.map(|[x, y, _]| [x * end, 1.0 - y])
}

/// The colour word that the GPU would read for a corner, with the TIM where it asks to be.
fn texel(import: &Import, mapping: Mapping, corner: usize) -> u16 {
    let Tim { pixels, clut, .. } = Tim::parse(&import.tims[0]).unwrap();
    assert_eq!((mapping.page >> 7, mapping.clut), (0, clut.rect.y << 6 | clut.rect.x >> 4));
    let [u, v] = mapping.uv[corner].map(u16::from);
    let x = (mapping.page & 15) * 64 + u / 4 - pixels.rect.x;
    let y = (mapping.page & 16) * 16 + v - pixels.rect.y;
    let cell = pixels.cells().nth(usize::from(y * pixels.rect.width + x)).unwrap();
    clut.cells().nth(usize::from(cell >> (u % 4 * 4) & 15)).unwrap()
}

/// For each corner of each polygon, its X in metres and its colour word.
fn colors_across(scene: &Scene) -> Vec<(f64, u16)> {
    let import = scene.import().unwrap();
    let object = Tmd::parse(&import.tmd).unwrap().objects().next().unwrap();
    let mut seen = Vec::new();
    for polygon in polygons(&import, 0) {
        for corner in 0..polygon.shape.corners() {
            let x = f64::from(object.vertex(polygon.vertices[corner]).unwrap()[0]) / 256.0;
            seen.push((x, texel(&import, polygon.mapping.unwrap(), corner)));
        }
    }
    seen.sort_by(|a, b| a.partial_cmp(b).unwrap());
    seen.dedup();
    seen
}

#[test]
fn each_kind_has_the_header_that_sonys_tools_write() {
    // Lit, smooth, painted and textured; then olen, ilen, flag and mode for a triangle and a quad.
    let kinds = [
        ([1, 0, 0, 0], [4, 3, 0, 0x20], [5, 4, 0, 0x28]),
        ([1, 0, 1, 0], [6, 5, 4, 0x20], [8, 7, 4, 0x28]),
        ([1, 1, 0, 0], [6, 4, 0, 0x30], [8, 5, 0, 0x38]),
        ([1, 1, 1, 0], [6, 6, 4, 0x30], [8, 8, 4, 0x38]),
        ([1, 0, 0, 1], [7, 5, 0, 0x24], [9, 7, 0, 0x2C]),
        ([1, 1, 0, 1], [9, 6, 0, 0x34], [12, 8, 0, 0x3C]),
        ([0, 1, 0, 0], [4, 3, 1, 0x21], [5, 3, 1, 0x29]),
        ([0, 0, 1, 0], [6, 5, 1, 0x31], [8, 6, 1, 0x39]),
        ([0, 0, 0, 1], [7, 6, 1, 0x25], [9, 7, 1, 0x2D]),
        ([1, 0, 1, 1], [9, 8, 1, 0x35], [12, 10, 1, 0x3D]),
    ];
    for ([lit, smooth, painted, textured], triangle, quad) in kinds {
        for (corners, header) in [(3, triangle), (6, quad)] {
            let mut scene = Scene::of(&SQUARE[..corners]);
            if lit == 0 {
                scene.json["materials"][0]["extensions"] = json!({"KHR_materials_unlit": {}});
            }
            if smooth == 1 {
                scene.attribute("NORMAL", &SQUARE.map(|[x, y, _]| [x, y, 1.]));
            }
            if painted == 1 {
                scene.attribute("COLOR_0", &SQUARE);
            }
            if textured == 1 {
                scene.texture(2, &[RED, BLUE], &uvs(1.));
            }
            assert_eq!(scene.import().unwrap().tmd[40..44], header);
            assert_eq!(scene.polygons().len(), 1);
        }
    }
}

#[test]
fn a_face_toward_the_viewer_has_a_normal_toward_the_viewer() {
    let import = Scene::of(&SQUARE).import().unwrap();
    let object = Tmd::parse(&import.tmd).unwrap().objects().next().unwrap();
    assert_eq!((object.vertex_count(), object.normal(0)), (4, Some([0, 0, -4096])));
}

#[test]
fn bent_or_hollow_pairs_stay_triangles() {
    for far in [[0., 1., 0.5], [2., 3., 0.]] {
        let mut points = SQUARE;
        points[5] = far;
        let shapes: Vec<_> = Scene::of(&points).polygons().iter().map(|it| it.shape).collect();
        assert_eq!(shapes, [Shape::Triangle; 2]);
    }
}

#[test]
fn every_primitive_mode_is_assembled() {
    let points = [[0., 0., 0.], [1., 0., 0.], [0., 1., 0.], [-1., 1., 1.]];
    let (line, triangle) = (Shape::Line, Shape::Triangle);
    let modes =
        [(4, line), (2, line), (4, line), (3, line), (1, triangle), (2, triangle), (2, triangle)];
    for (mode, (count, shape)) in modes.into_iter().enumerate() {
        let mut scene = Scene::of(&points);
        scene.primitive()["mode"] = json!(mode);
        let shapes: Vec<_> = scene.polygons().iter().map(|polygon| polygon.shape).collect();
        assert_eq!(shapes, vec![shape; count], "mode {mode}");
    }
    // A strip joins into a quad only if its second triangle is turned to face as its first does.
    let mut strip = Scene::of(&[[0., 0., 0.], [1., 0., 0.], [0., 1., 0.], [1., 1., 0.]]);
    strip.primitive()["mode"] = json!(5);
    assert_eq!(strip.polygons()[0].shape, Shape::Quad);
}

#[test]
fn linear_colours_are_multiplied_and_become_srgb() {
    let mut scene = Scene::of(&SQUARE);
    assert_eq!(scene.polygons()[0].colors[0], Rgb::WHITE);
    let color = json!({"baseColorFactor": [1, 0.5, 0.5, 0.5]});
    scene.json["materials"][0] = json!({"pbrMetallicRoughness": color, "doubleSided": true});
    scene.attribute("COLOR_0", &[[1., 1., 0.432]; 6]);
    let polygon = scene.polygons()[0];
    assert_eq!(polygon.colors[0], Rgb::new(255, 188, 128));
    assert!(polygon.double_sided && !polygon.blended);
    scene.json["materials"][0]["alphaMode"] = json!("BLEND");
    assert!(scene.polygons()[0].blended);
}

#[test]
fn a_texture_wraps_as_its_sampler_says() {
    let (red, blue) = (0x001F, 0x7C00);
    let modes = [
        (10497, vec![(0.0, red), (0.5, red), (0.5, blue), (1.0, blue)]),
        (33648, vec![(0.0, red), (0.5, blue), (1.0, red)]),
        (33071, vec![(0.0, red), (0.5, blue), (1.0, blue)]),
    ];
    for (mode, expected) in modes {
        let mut scene = Scene::of(&SQUARE);
        scene.texture(2, &[RED, BLUE], &uvs(2.));
        scene.json["samplers"][0]["wrapS"] = json!(mode);
        assert_eq!(colors_across(&scene), expected, "mode {mode}");
    }
}

#[test]
fn a_face_stays_within_its_cell_of_a_sheet() {
    let mut scene = Scene::of(&SQUARE);
    scene.texture(4, &[RED, BLUE, BLUE, RED], &uvs(1.));
    let transform = json!({"KHR_texture_transform": {"offset": [0.25, 0], "scale": [0.5, 1]}});
    scene.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        transform;
    assert_eq!(colors_across(&scene), [(0.0, 0x7C00), (1.0, 0x7C00)]);
}

#[test]
fn the_material_colours_the_texture_and_decides_its_alpha() {
    for (mode, faint) in [("OPAQUE", 0x0017), ("MASK", 0), ("BLEND", 0x8017)] {
        let mut scene = Scene::of(&SQUARE);
        scene.texture(2, &[[255, 0, 0, 100], BLUE], &uvs(1.));
        scene.json["materials"][0]["alphaMode"] = json!(mode);
        scene.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] =
            json!([0.5, 1, 1, 1]);
        assert_eq!(colors_across(&scene), [(0.0, faint), (1.0, 0x7C00)], "{mode}");
        assert_eq!(scene.polygons()[0].blended, mode == "BLEND");
    }
}

#[test]
fn a_large_texture_shrinks_to_a_page() {
    let mut scene = Scene::of(&SQUARE);
    scene.texture(1024, &[[RED; 512], [BLUE; 512]].concat(), &uvs(1.));
    assert_eq!(colors_across(&scene), [(0.0, 0x001F), (1.0, 0x7C00)]);
    assert_eq!(scene.import().unwrap().notes, ["image 0 was shrunk from 1024×1 to 256×1"]);
}

#[test]
fn a_texture_is_not_turned_by_its_rotation_tag() {
    let mut scene = Scene::of(&SQUARE);
    scene.texture(2, &[RED, BLUE], &uvs(1.));
    let (mut file, pixels) = (Vec::new(), [[0; 8], [255; 8]].concat().repeat(8));
    let encoder = jpeg_encoder::Encoder::new(&mut file, 100);
    encoder.encode(&pixels, 16, 8, jpeg_encoder::ColorType::Luma).unwrap();
    let half_turn =
        b"\xFF\xE1\0\x22Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x03\0\0\0\0\0\0\0";
    scene.image = [&file[..2], half_turn, &file[2..]].concat();
    assert_eq!(clutch_assets::Image::decode(&scene.image).unwrap().rgba()[0], [255; 4]);
    assert_eq!(colors_across(&scene), [(0.0, 0x8000), (1.0, 0x7FFF)]);
}
