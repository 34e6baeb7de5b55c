//! Reading and converting maps, through the public API.

mod faults;
mod pictures;
mod queries;
mod sharing;

use std::fs;
use std::path::{Path, PathBuf};

use clutch_assets::map::{Map, Settings};
use clutch_core::time::Time;
use tempfile::TempDir;
use test_support::map::sampler::{csv, sheet};
use test_support::map::Shot;

fn open(path: &Path) -> Map {
    Map::open(&Settings::new(path)).unwrap()
}

fn picture(map: &Map, level: usize, millis: u32) -> Shot {
    Shot::of(&map.picture(level, Time::millis(millis)).unwrap())
}

/// A folder with `tiles.png`, which has four tiles of 16×16.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        sheet((16, 16), 2, 0, &[3, 5, 7, 9], false).save(folder.path("tiles.png"));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    /// Writes a map of those tiles, in which `body` starts on line 5. `tiles` ends its tileset.
    fn map(&self, (columns, rows): (usize, usize), tiles: &str, body: &str) -> PathBuf {
        let text = format!(
            "<map orientation=\"orthogonal\" width=\"{columns}\" height=\"{rows}\" tilewidth=\"16\" tileheight=\"16\">
            <tileset firstgid=\"1\" name=\"set\" tilewidth=\"16\" tileheight=\"16\">
            <image source=\"tiles.png\"/>
            {tiles}</tileset>\n{body}\n</map>"
        );
        self.write("map.tmx", text)
    }
}

/// A layer of `cells` in rows of `columns`.
fn layer(columns: usize, cells: &[u32]) -> String {
    format!(
        "<layer name=\"a\" width=\"{columns}\" height=\"{}\">{}</layer>",
        cells.len() / columns,
        csv(cells)
    )
}
