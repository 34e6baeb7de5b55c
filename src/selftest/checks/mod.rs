//! The checks, in the order that they run.

mod background;
mod caches;
mod devices;
mod effects;
mod gte;
mod serial;
mod sound;
mod transfers;

use crate::probe::{Fault, Probe};

type Check = fn(&mut Probe) -> Result<(), Fault>;

/// A name has room for 23 letters. The screen turns as many pages as the list needs.
pub const CHECKS: &[(&str, Check)] = &[
    ("Transfers by DMA", transfers::by_dma),
    ("Transfers by CPU", transfers::by_cpu),
    ("Readback of blending", transfers::readback),
    ("Six looks, 16 colours", transfers::narrow_looks),
    ("Six looks, 256 colours", transfers::wide_looks),
    ("Six looks, a batch", transfers::batch_of_looks),
    ("CLUT cache", caches::clut),
    ("Texture cache", caches::texture),
    ("Every effect", effects::each),
    ("Palette engine", effects::engine),
    ("GTE projection", gte::projection),
    ("GTE light and fog", gte::shading),
    ("Frame time", devices::frame_time),
    ("Pads", devices::pads),
    ("Interrupts", background::interrupts),
    ("Sound RAM", sound::ram),
    ("A voice", sound::voice),
    ("ADPCM rounding", sound::rounding),
    ("Disc", devices::disc),
    ("Background read", background::disc),
    ("Memory card", serial::card),
    ("Rumble", serial::rumble),
];
