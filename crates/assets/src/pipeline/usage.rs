//! What a manifest takes of the console's memories once all of it is loaded, for `clutch build` to report.

use std::path::Path;

use clutch_core::rect::Rect;
use clutch_core::sound::{RAM_BYTES, RESERVED_BYTES};
use serde_json::{json, Value};

use super::unit::Unit;
use crate::sound::Audio;

const VRAM_BYTES: usize = Rect::VRAM.area() * 2;

/// A memory that assets are loaded into.
struct Memory {
    name: &'static str,
    capacity: usize,
    /// The bytes that one asset takes.
    of_unit: fn(&Unit) -> usize,
    /// What else is in it, and its bytes.
    other: Option<(&'static str, usize)>,
}

/// A JSON list with an entry for each memory that holds anything. `free_vram` is what `units` leave.
pub fn as_json(manifest: &Path, units: &[Unit], free_vram: usize) -> String {
    let art: usize = units.iter().map(Unit::vram_bytes).sum();
    let memories = [
        Memory {
            name: "VRAM",
            capacity: VRAM_BYTES,
            of_unit: Unit::vram_bytes,
            other: Some((
                "the screen, and what is reserved",
                VRAM_BYTES.saturating_sub(free_vram + art),
            )),
        },
        Memory {
            name: "Sound RAM",
            capacity: RAM_BYTES - RESERVED_BYTES,
            of_unit: |unit| unit.audio().filter(|it| !is_stream(it)).map_or(0, Audio::ram_bytes),
            other: units
                .iter()
                .filter_map(Unit::audio)
                .find(|it| is_stream(it))
                .map(|it| ("streams", it.ram_bytes())),
        },
    ];
    let file = manifest.file_name().unwrap_or_default().to_string_lossy();
    let usage = |Memory { name, capacity, of_unit, other }| {
        let own = units.iter().map(|unit| (unit.name.as_str(), of_unit(unit)));
        let items: Vec<_> = own.chain(other).filter(|&(_, bytes)| bytes > 0).collect();
        let title = format!("{name}, with all of {file}");
        (!items.is_empty()).then(|| json!({ "title": title, "capacity": capacity, "items": items }))
    };
    Value::from_iter(memories.into_iter().filter_map(usage)).to_string()
}

/// All streams share one buffer.
fn is_stream(audio: &Audio) -> bool {
    matches!(audio, Audio::Stream { .. })
}
