//! Pictures of LDtk's levels, painted a tile at a time as its JSON reference describes.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::Shot;

fn read(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn whole(value: &Value) -> i32 {
    value.as_i64().unwrap() as i32
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Level `number` of a project whose tiles are the size of their grids.
pub fn paint(project: &Path, number: usize) -> Shot {
    let mut level = read(project)["levels"][number].take();
    if let Some(name) = level["externalRelPath"].as_str() {
        level = read(&project.with_file_name(name));
    }
    let [_, red, green, blue] =
        u32::from_str_radix(&level["__bgColor"].as_str().unwrap()[1..], 16).unwrap().to_be_bytes();
    let (width, height) = (whole(&level["pxWid"]), whole(&level["pxHei"]));
    let mut shot = Shot::from_fn((width, height), |_, _| [red, green, blue, 255]);
    for layer in items(&level["layerInstances"]).iter().rev().filter(|it| it["visible"] == true) {
        let Some(name) = layer["__tilesetRelPath"].as_str() else { continue };
        let (sheet, side) = (Shot::open(project.with_file_name(name)), whole(&layer["__gridSize"]));
        for tile in items(&layer["autoLayerTiles"]).iter().chain(items(&layer["gridTiles"])) {
            let opacity = layer["__opacity"].as_f64().unwrap() * tile["a"].as_f64().unwrap_or(1.0);
            let left = whole(&tile["px"][0]) + whole(&layer["__pxTotalOffsetX"]);
            let top = whole(&tile["px"][1]) + whole(&layer["__pxTotalOffsetY"]);
            let flipped = |at, bit| if whole(&tile["f"]) & bit != 0 { side - 1 - at } else { at };
            for (x, y) in (0..side * side).map(|at| (at % side, at / side)) {
                let own = sheet.get(
                    whole(&tile["src"][0]) + flipped(x, 1),
                    whole(&tile["src"][1]) + flipped(y, 2),
                );
                if shot.get(left + x, top + y)[3] > 0 {
                    let alpha = (f64::from(own[3]) * opacity).round() / 255.0;
                    let pixel = &mut shot.pixels[((top + y) * width + left + x) as usize];
                    for (beneath, own) in pixel[..3].iter_mut().zip(own) {
                        *beneath = (f64::from(own) * alpha + f64::from(*beneath) * (1.0 - alpha))
                            .round() as u8;
                    }
                }
            }
        }
    }
    shot
}
