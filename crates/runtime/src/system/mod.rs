//! What lies under a game: start-up, the interrupt handler, the crash screen and statics.

#![allow(unsafe_code)]

pub mod blank;
pub mod crash;
pub mod entry;
pub mod heap;
pub mod interrupt;
pub mod loan;
pub mod packet_space;
pub mod print;
pub mod quick;
pub mod shared;
#[cfg(target_os = "psx")]
mod stack;
pub mod start;
pub mod statics;
pub mod stopwatch;
pub mod task;
mod vector;
