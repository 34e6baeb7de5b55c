//! The hardware's registers, with a file for each device.
//!
//! This compiles on the host so that examples can be checked there, but every way in first calls
//! [`cpu::require_console`].

#![allow(unsafe_code)]

pub mod cdrom;
pub mod cpu;
pub mod dma;
pub mod gpu;
#[macro_use]
pub mod gte;
pub mod irq;
pub mod register;
pub mod sio;
pub mod spu;
pub mod timer;
