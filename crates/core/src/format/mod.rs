//! The console's file formats.

pub mod exe;
pub mod iso;
pub mod tim;
