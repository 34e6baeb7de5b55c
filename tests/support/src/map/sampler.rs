//! Seeded maps that have one of everything.

use std::fs;
use std::path::{Path, PathBuf};

use clutch_core::math::Rng;
use serde_json::{json, Value};

use super::Shot;

/// Of both maps, in pixels.
pub const SIZE: (i32, i32) = (480, 320);
/// The cells of the map from Tiled.
pub const GRID: (usize, usize) = (30, 20);

/// A sheet of `columns` noisy tiles of `size`, with a gap of magenta round each. The tiles have
/// as many colours as `colors` lists in turn, one of which is clear if `has_holes`.
pub fn sheet(size: (i32, i32), columns: i32, gap: i32, colors: &[u32], has_holes: bool) -> Shot {
    let (step, mut rng) = ((size.0 + gap, size.1 + gap), Rng::new(size.0 as u32));
    let rows = (colors.len() as i32 + columns - 1) / columns;
    Shot::from_fn((gap + step.0 * columns, gap + step.1 * rows), |x, y| {
        let tile = (y - gap) / step.1 * columns + (x - gap) / step.0;
        let count = colors.get(tile as usize).filter(|_| x % step.0 >= gap && y % step.1 >= gap);
        match count.map(|&count| rng.below(count)) {
            None => [255, 0, 255, 255],
            Some(0) if has_holes => [255, 0, 255, 255],
            Some(1) => [0, 0, 0, 255],
            Some(color) => (Rng::new(color + 977 * (tile as u32 % 3) + 1).below(1 << 24)
                | 255 << 24)
                .to_le_bytes(),
        }
    })
}

/// A layer's `<data>` as CSV.
pub fn csv(cells: &[u32]) -> String {
    format!(
        "<data encoding=\"csv\">{}</data>",
        Vec::from_iter(cells.iter().map(u32::to_string)).join(",")
    )
}

/// Writes a map for Tiled in `folder`, which is drawn in `order`. `encode` gives each `<data>`.
pub fn tiled(folder: &Path, order: &str, encode: impl Fn(&[u32]) -> String) -> PathBuf {
    sheet((16, 16), 20, 0, &[2, 16, 17, 60, 9, 3].repeat(7), false).save(folder.join("wide.png"));
    sheet((15, 13), 3, 2, &[16, 5, 16, 30, 8, 4], true).save(folder.join("odd.png"));
    sheet((15, 16), 1, 0, &[16], false).save(folder.join("full.png"));
    sheet((70, 40), 1, 0, &[400, 6], true).save(folder.join("large.png"));
    sheet((300, 21), 1, 0, &[5], true).save(folder.join("long.png"));
    sheet((5, 3), 1, 0, &[3], true).save(folder.join("tiny.png"));
    fs::write(folder.join("odd.tsx"), ODD).unwrap();
    let mut rng = Rng::new(7);
    let mut layer = |attributes: &str, tiles: std::ops::Range<u32>, one_in: u32| {
        let cell = |_| match rng.below(one_in) {
            0 => (tiles.start + rng.below(tiles.len() as u32)) | rng.below(8) << 29,
            _ => 0,
        };
        let data = encode(&Vec::from_iter((0..GRID.0 * GRID.1).map(cell)));
        format!("<layer {attributes} width=\"{}\" height=\"{}\">\n{data}\n</layer>", GRID.0, GRID.1)
    };
    let layers = [
        layer("name=\"ground\"", 1..43, 1),
        layer("name=\"rocks\" offsetx=\"-5\" offsety=\"3\"", 100..106, 4),
        layer("name=\"hidden\" visible=\"0\"", 44..50, 2),
        layer("name=\"trees\"", 200..203, 40),
        "<group name=\"tinted\" offsetx=\"7\" tintcolor=\"#ff80c0\">".into(),
        layer("name=\"inner\" offsety=\"-9\"", 1..4, 30),
        layer("name=\"glass\" opacity=\"0.3\"", 1..3, 25),
        layer("name=\"smoke\" opacity=\"0.85\"", 5..7, 40),
        "</group>".into(),
        layer("name=\"banner\"", 203..204, 200),
    ];
    let layers = layers.join("\n");
    let path = folder.join("sampler.tmx");
    fs::write(&path, format!(include_str!("sampler.tmx.in"), order = order, layers = layers))
        .unwrap();
    path
}

const ODD: &str = r#"<tileset name="odd" tilewidth="15" tileheight="13" margin="2" spacing="2">
<tileoffset x="3" y="-2"/>
<image source="odd.png" trans="ff00ff"/>
<tile id="1">
<animation>
<frame tileid="4" duration="100"/>
<frame tileid="0" duration="300"/>
<frame tileid="3" duration="200"/>
</animation>
</tile>
</tileset>"#;

/// Writes a project for LDtk in `folder`, whose second level is in a file of its own.
pub fn ldtk(folder: &Path) -> PathBuf {
    let mut tiles = sheet((8, 8), 4, 0, &[4, 16, 20, 3].repeat(2), false);
    tiles.pixels.iter_mut().skip(32 * 8).step_by(3).for_each(|pixel| *pixel = [0; 4]);
    tiles.save(folder.join("tiles.png"));
    let mut rng = Rng::new(9);
    let mut level = |name: &str| {
        let mut tiles = |count: u32, step: i32| {
            let tile = |_| {
                let (id, px) =
                    (rng.below(8), [SIZE.0, SIZE.1].map(|it| rng.range(-1..it / step + 1) * step));
                json!({ "px": px, "src": [id % 4 * 8, id / 4 * 8], "f": rng.below(4), "t": id, "a": if rng.below(30) == 0 { 0.6 } else { 1.0 } })
            };
            Value::from_iter((0..count).map(tile))
        };
        let layer = |uid: i32, name: &str, kind: &str, own: Value| {
            let mut layer = json!({
                "__identifier": name, "__type": kind, "layerDefUid": uid, "visible": true, "__opacity": 1,
                "__cWid": SIZE.0 / 8, "__cHei": SIZE.1 / 8, "__gridSize": 8, "__pxTotalOffsetX": 0,
                "__pxTotalOffsetY": 0, "__tilesetDefUid": 9, "__tilesetRelPath": "tiles.png",
            });
            own.as_object().unwrap().iter().for_each(|(key, value)| layer[key] = value.clone());
            layer
        };
        // A floor of value 1 along row 30, and a post of value 2 in column 10 above it.
        let values = (0..60 * 40).map(|at| {
            if at / 60 == 30 {
                1
            } else {
                2 * u32::from(at % 60 == 10 && at / 60 < 30)
            }
        });
        let layers = [
            layer(
                1,
                "Shade",
                "AutoLayer",
                json!({ "__opacity": 0.2, "autoLayerTiles": tiles(40, 8) }),
            ),
            layer(
                2,
                "Loose",
                "Tiles",
                json!({ "__pxTotalOffsetX": 3, "__pxTotalOffsetY": -4, "gridTiles": tiles(90, 3) }),
            ),
            layer(
                3,
                "Walls",
                "IntGrid",
                json!({ "intGridCsv": Vec::from_iter(values), "autoLayerTiles": tiles(1500, 8) }),
            ),
        ];
        json!({ "identifier": name, "pxWid": SIZE.0, "pxHei": SIZE.1, "__bgColor": "#405068", "layerInstances": layers })
    };
    fs::write(folder.join("far.ldtkl"), level("Far").to_string()).unwrap();
    let values =
        json!([{ "value": 1, "identifier": "rock" }, { "value": 2, "identifier": "ladder" }]);
    let project = json!({
        "jsonVersion": "1.5.3",
        "defs": {
            "layers": [{ "uid": 1 }, { "uid": 2 }, { "uid": 3, "identifier": "Walls", "intGridValues": values }],
            "tilesets": [{ "uid": 9, "identifier": "Tiles", "relPath": "tiles.png", "tileGridSize": 8 }],
        },
        "levels": [level("Near"), { "identifier": "Far", "pxWid": SIZE.0, "pxHei": SIZE.1, "externalRelPath": "far.ldtkl" }],
    });
    let path = folder.join("sampler.ldtk");
    fs::write(&path, project.to_string()).unwrap();
    path
}
