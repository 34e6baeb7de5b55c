//! Making discs, and reading them with other people's programs.

pub mod pcsxr;
pub mod readers;
mod workshop;

pub use workshop::{executable, noise, Workshop};
