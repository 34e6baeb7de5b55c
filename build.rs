//! Packs the showcase's art, and the user's own if `ART` names a file or a folder.

use std::path::{Path, PathBuf};

use clutch_assets::model::Kind;
use clutch_viewer::Prepared;

/// The RAM, in bytes, that the showcase leaves for the user's file and for packets.
const RAM: usize = 1024 * 1024;
/// Packets of this size, and data of no more, leave room for the crowd scene.
const CROWD_PACKET_BYTES: usize = 224 * 1024;
const BESIDE_THE_CROWD: usize = 256 * 1024;

fn main() {
    clutch_assets::build("assets/assets.toml");
    clutch_assets::build("assets/meadow/meadow.toml");

    println!("cargo::rerun-if-env-changed=ART");
    let own = std::env::var_os("ART").filter(|path| !path.is_empty()).map(PathBuf::from);
    let model = own.as_deref().filter(|path| Kind::of_file(path).is_some());
    let art = own.as_deref().filter(|_| model.is_none());
    let (mut data_bytes, mut packet_bytes) = (0, 0);
    for (stem, path) in [("art", art), ("model", model.or(Some(Path::new("assets/aeroplane.glb"))))]
    {
        let Some(path) = path else { continue };
        clutch_assets::generate(stem, |folder| {
            let prepared = Prepared::open(path, RAM)?;
            data_bytes += prepared.ram_bytes() - 2 * prepared.packet_bytes;
            packet_bytes = packet_bytes.max(prepared.packet_bytes);
            prepared.save(folder, stem)
        });
    }

    let has_crowd = data_bytes <= BESIDE_THE_CROWD && packet_bytes <= CROWD_PACKET_BYTES;
    for (name, is_set) in
        [("own_art", art.is_some()), ("own_model", model.is_some()), ("crowd", has_crowd)]
    {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if is_set {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
