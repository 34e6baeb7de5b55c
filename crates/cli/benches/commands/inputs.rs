//! The files that the commands are timed on.

use std::path::Path;

use clutch_assets::{Converted, Image, Options, Pixels};
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::json;
use test_support::benchmark::landscape;

const FRAMES: usize = 100;
/// Quads along each side of the large model.
const QUADS: usize = 100;

pub fn write(folder: &Path) {
    let put = |name: &str, bytes: &[u8]| clutch_files::write(folder.join(name), bytes).unwrap();
    for (name, width, height) in [("small", 32, 32), ("screen", 320, 240), ("large", 1024, 512)] {
        put(&format!("{name}.png"), &landscape(width, height, width));
    }
    for number in 0..1000 {
        put(&format!("many/{number}.png"), &landscape(8 + number % 19, 8 + number % 23, number));
    }
    let large = Image::open(folder.join("large.png")).unwrap();
    put("large.bmp", &bmp(&large));
    put("film.aseprite", &aseprite(&large));
    put("film.gif", &gif(large));
    let (gltf, buffer) = hills();
    put("hills.gltf", gltf.as_bytes());
    put("hills.bin", &buffer);
    for (name, entry) in [
        ("tiles", "[[art]]\nfile = 'large.png'\ngrid = [16, 16]"),
        ("many", "[[art]]\nfolder = 'many'\ndepth = 4"),
        ("hills", "[[model]]\nfile = 'hills.gltf'"),
    ] {
        put(&format!("{name}.toml"), format!("version = 1\n{entry}").as_bytes());
    }
}

fn bmp(image: &Image) -> Vec<u8> {
    let (width, height) = (image.width() as i32, image.height() as i32);
    let header = [0, 0, 54, 40, width, -height, 1 | (32 << 16), 0, 0, 0, 0, 0, 0];
    [b"BM", header.map(i32::to_le_bytes).as_flattened(), image.rgba().as_flattened()].concat()
}

/// A window of `width` by `height` on rows of 1024 pixels, which moves with `step`.
fn window<T: Copy>(pixels: &[T], step: usize, (width, height): (usize, usize)) -> Vec<T> {
    pixels
        .chunks(1024)
        .skip(step)
        .take(height)
        .flat_map(|row| &row[step..][..width])
        .copied()
        .collect()
}

/// Frames of 320×240.
fn gif(image: Image) -> Vec<u8> {
    let art = Converted::new(image, &Options::default()).unwrap().image;
    let Pixels::Indexed(indices) = &art.pixels else { unreachable!() };
    let table: Vec<u8> = art.palettes[0].iter().flat_map(|color| &color[..3]).copied().collect();
    let mut encoder = gif::Encoder::new(Vec::new(), 320, 240, &table).unwrap();
    for step in 0..FRAMES {
        let frame =
            gif::Frame::from_indexed_pixels(320, 240, window(indices, step, (320, 240)), None);
        encoder.write_frame(&frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// True-colour frames of 128×128, in four layers.
fn aseprite(image: &Image) -> Vec<u8> {
    let words =
        |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let sized = |body: Vec<u8>| [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat();
    let mut file = words(&[0, 0, 0xA5E0, FRAMES as u16, 128, 128, 32, 1]);
    file.resize(128, 0);
    for step in 0..FRAMES {
        let mut frame = words(&[0xF1FA, 0, 50, 0, 0, 0]);
        for layer in 0..4 {
            if step == 0 {
                frame.extend(sized(words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 0])));
            }
            let pixels = window(&image.rgba(), step + 80 * usize::from(layer), (128, 128));
            let mut cel = words(&[0x2005, layer, 20 * layer, 0, 0x02FF, 0, 0, 0, 0, 128, 128]);
            cel.extend(compress_to_vec_zlib(pixels.as_flattened(), 1));
            frame.extend(sized(cel));
        }
        file.extend(sized(frame));
    }
    file
}

/// A glTF of rolling ground under `large.png`, and its buffer.
fn hills() -> (String, Vec<u8>) {
    let side = QUADS + 1;
    let vertex = |at: usize| {
        let [u, v] = [at % side, at / side].map(|step| step as f32 / QUADS as f32);
        [u * 40.0, (u * 17.0).sin() * (v * 11.0).cos(), v * 40.0, u, v]
    };
    let mut buffer: Vec<u8> =
        (0..side * side).flat_map(vertex).flat_map(f32::to_le_bytes).collect();
    let vertex_bytes = buffer.len();
    let corners = |at: usize| [0, side, 1, 1, side, side + 1].map(|step| at + at / QUADS + step);
    buffer.extend((0..QUADS * QUADS).flat_map(corners).flat_map(|at| (at as u16).to_le_bytes()));
    let gltf = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [
            { "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "indices": 2, "material": 0 },
        ] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "large.png" }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": side * side, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": side * side, "type": "VEC2" },
            { "bufferView": 1, "componentType": 5123, "count": 6 * QUADS * QUADS, "type": "SCALAR" },
        ],
        "bufferViews": [
            { "buffer": 0, "byteLength": vertex_bytes, "byteStride": 20 },
            { "buffer": 0, "byteOffset": vertex_bytes, "byteLength": buffer.len() - vertex_bytes },
        ],
        "buffers": [{ "uri": "hills.bin", "byteLength": buffer.len() }],
    });
    (gltf.to_string(), buffer)
}
