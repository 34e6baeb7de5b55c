//! Converts and draws a map beside one with a tenth of its cells, tiles and objects.

use std::fs;

use clutch_assets::map::{Map, Settings};
use clutch_core::math::Rng;
use tempfile::TempDir;
use test_support::benchmark::quickest;
use test_support::map::sampler::{csv, sheet};

/// The milliseconds that a map of `tenths` of the full size takes.
fn time(tenths: usize) -> f64 {
    let (folder, mut rng) = (TempDir::new().unwrap(), Rng::new(1));
    let (tiles, rows) = (400 * tenths, 50 * tenths);
    sheet((8, 8), 40, 0, &[3, 9, 16, 12].repeat(tiles / 4), false)
        .save(folder.path().join("tiles.png"));
    let mut layer = || {
        let cells = Vec::from_iter((0..250 * rows).map(|_| rng.below(tiles as u32 + 1)));
        format!("<layer width='250' height='{rows}'>{}</layer>", csv(&cells))
    };
    let layers = layer() + &layer();
    let objects = Vec::from_iter(
        (0..20 * rows)
            .map(|at| format!("<object gid='1' x='{}' y='{}'/>", at % 20 * 99, at / 20 * 8)),
    );
    let text = format!(
        "<map width='250' height='{rows}' tilewidth='8' tileheight='8'>
        <tileset firstgid='1' tilewidth='8' tileheight='8'><image source='tiles.png'/></tileset>
        {layers}<objectgroup>{}</objectgroup></map>",
        objects.concat()
    );
    let settings = Settings::new(folder.path().join("map.tmx"));
    fs::write(&settings.file, text).unwrap();
    quickest(|| {
        let map = Map::open(&settings).unwrap();
        assert!(map.summary.tiles == tiles && !map.to_png(0).unwrap().is_empty());
    })
}

fn main() {
    let (small, large) = (time(1), time(10));
    println!("bench map_convert {large:.1} ms");
    println!("bench map_convert_scaling {:.2} times a tenth of the size", large / small);
}
