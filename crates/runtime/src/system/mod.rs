//! What lies under a game: start-up, the crash screen and statics.

#![allow(unsafe_code)]

pub mod crash;
pub mod entry;
pub mod print;
pub mod start;
pub mod statics;
pub mod stopwatch;
