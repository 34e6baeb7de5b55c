//! Lending the loops of colour matrices and of lighting the console's GTE, which safe Rust cannot drive.
//!
//! The runtime does so through [`VramAccess::accelerator`]; a game needs nothing from here. The
//! colours are the same bit for bit with any accelerator.
//!
//! [`VramAccess::accelerator`]: super::VramAccess::accelerator

pub use super::kernel::light::{LightMatrices, PortableShader, Shader};
pub use super::kernel::pass::Accelerator;
use super::kernel::transform::Portable;
pub use super::kernel::transform::{transform, Transform};
pub use super::kernel::weights::Weights;

/// The loop in plain Rust, for any machine.
pub const PORTABLE: Accelerator = Accelerator::new(transform::<Portable>);
