//! The picture and its memory: frame buffers, packets, and transfers to and from VRAM.

#![allow(unsafe_code)]

pub mod color_matrix;
mod copy;
pub mod display;
pub mod gpu;
pub mod gte_loan;
pub mod leases;
pub mod light_shader;
pub mod ordering;
pub mod packets;
mod permute;
pub mod rectangles;
pub mod screen;
pub mod tile_packets;
pub mod transfer;
