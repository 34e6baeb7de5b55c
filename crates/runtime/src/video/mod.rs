//! The picture and its memory: frame buffers, packets, and transfers to and from VRAM.

#![allow(unsafe_code)]

pub mod display;
pub mod gpu;
pub mod ordering;
pub mod packets;
pub mod palette;
mod permute;
pub mod screen;
pub mod transfer;
