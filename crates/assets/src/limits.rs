//! The largest input that is read. Each is checked before anything is allocated for it.

use std::fs;
use std::path::Path;

use crate::{Error, Result};

/// Bytes in a file.
pub const FILE_BYTES: u64 = 256 << 20;
/// Pixels along either side of an image.
pub const SIDE: usize = 16_384;
/// Pixels in all the frames of an image together.
pub const PIXELS: usize = 1 << 25;
/// Frames in an animation.
pub const FRAMES: usize = 4096;
/// Colours in all the palettes of a file together: as many as VRAM has cells.
pub const COLORS: usize = 1 << 19;
/// Pixels along either side of a map's level.
pub const MAP_SIDE: usize = 32_767;
/// Cells in all the layers of all the levels of a map. Each takes two bytes of the console's RAM.
pub const MAP_CELLS: usize = 786_432;
/// Bytes of a converted map that stay in the console's RAM.
pub const MAP_BYTES: usize = 1_700 << 10;
/// Different values of a map's cells: each flip of a tile counts, and each stack of tiles.
pub const MAP_TILES: usize = 65_535;
/// Pixels in a map's images, and in the tiles that are cut from them.
pub const MAP_PIXELS: usize = 1 << 26;
/// Levels in a map.
pub const MAP_LEVELS: usize = 1024;
/// Layers and groups in a level.
pub const MAP_LAYERS: usize = 256;
/// Tilesets in a map from Tiled.
pub const MAP_TILESETS: usize = 256;
/// Frames in a tile's animation.
pub const MAP_FRAMES: usize = 256;
/// Objects in a map.
pub const MAP_OBJECTS: usize = 16_384;
/// Different names among a map's properties.
pub const MAP_PROPERTIES: usize = 512;
/// Properties and points of all the objects of a map from Tiled.
pub const MAP_VALUES: usize = 1 << 19;
/// Samples in each channel of a recording: 50 minutes at 44.1 kHz.
pub const SOUND_FRAMES: usize = 1 << 27;
/// Samples a second in a recording.
pub const SOUND_RATES: std::ops::RangeInclusive<u32> = 1000..=384_000;
/// Channels in a module, of which 24 can sound at once.
pub const MODULE_CHANNELS: usize = 64;
/// Ticks in all the songs of a module: 43 minutes at the usual tempo.
pub const MODULE_TICKS: usize = 1 << 17;
/// Bytes in a module's score, which stays in main RAM.
pub const SCORE_BYTES: usize = 1 << 20;

/// Reads a whole file of at most [`FILE_BYTES`].
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    // In a manifest, "art\new.png" holds a line break.
    let is_escaped = path.to_string_lossy().contains(char::is_control);
    let help = if is_escaped { "write paths with /" } else { "check the path" };
    let metadata = fs::metadata(path).map_err(|e| Error::io(path)(e).help(help))?;
    let refuse = |cause: String| Err(Error::new(cause).in_file(path));
    if !metadata.is_file() {
        return refuse("this is a folder or a device, not a file".into());
    }
    if metadata.len() > FILE_BYTES {
        return refuse(format!("{} bytes is past the limit of {FILE_BYTES}", metadata.len()));
    }
    clutch_files::read(path).map_err(Error::io(path))
}

/// Up to `limit` bytes from the start of a file, to tell its format by. There are none unless it
/// is a file, since a pipe could wait for ever.
pub(crate) fn start_of(path: &Path, limit: u64) -> Vec<u8> {
    let start = path.is_file().then(|| clutch_files::read_start(path, limit).ok());
    start.flatten().unwrap_or_default()
}

/// Refuses a declared size that is empty or past a limit.
pub(crate) fn check_size(width: usize, height: usize, frames: usize) -> Result<()> {
    let (cause, help) = if width == 0 || height == 0 || frames == 0 {
        ("has no pixels".into(), "save the file again")
    } else if width > SIDE || height > SIDE {
        (format!("is past the limit of {SIDE} pixels a side"), "scale it down")
    } else if frames > FRAMES {
        (format!("is past the limit of {FRAMES} frames"), "split it")
    } else if (width * height).saturating_mul(frames) > PIXELS {
        (format!("is past the limit of {PIXELS} pixels"), "scale it down")
    } else {
        return Ok(());
    };
    let frames = if frames == 1 { String::new() } else { format!(" in {frames} frames") };
    Err(Error::new(format!("an image of {width}x{height}{frames} {cause}")).help(help))
}

/// Refuses more than [`COLORS`].
pub(crate) fn check_colors(count: usize) -> Result<()> {
    match count > COLORS {
        true => Err(Error::new(format!("{count} colours is past the limit of {COLORS}"))),
        false => Ok(()),
    }
}
