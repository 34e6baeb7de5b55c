//! The hardware layer: registers, DMA, assembly, and all of the runtime's `unsafe`.
//!
//! It compiles on the host so that examples can be checked there, but every way in first calls
//! [`cpu::require_console`].

#![allow(unsafe_code)]

pub mod cdrom;
pub mod cpu;
pub mod crash;
pub mod display;
pub mod dma;
mod expand;
pub mod gpu;
#[macro_use]
pub mod gte;
pub mod ordering;
pub mod packets;
pub mod palette;
pub mod register;
pub mod sio;
pub mod start;
pub mod statics;
pub mod timer;
pub mod transfer;
