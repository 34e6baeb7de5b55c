//! Reading, converting and packing art, through the public API.

mod adobe;
mod animation;
mod cells;
mod colors;
mod editing;
mod files;
mod formats;
mod frame_palettes;
mod level;
mod lit;
mod manifest;
mod palettes;
mod preview;
mod properties;
mod quantize;
mod samples;
mod saves;
mod sharing;
mod sheets;
mod swatches;
mod tim;
