//! Lending the loops of colour matrices and of lighting the console's GTE, which safe Rust cannot drive.
//!
//! The runtime does so through [`VramAccess::ACCELERATOR`]; a game needs nothing from here. The
//! colours are the same bit for bit with any accelerator.
//!
//! [`VramAccess::ACCELERATOR`]: super::VramAccess::ACCELERATOR

pub use super::kernel::light::{LightMatrices, PortableShader, Shader};
use super::kernel::transform;
pub use super::kernel::transform::{Transform, Weights};
use super::kernel::walk::Ends;

/// The loop of colour matrices, built for some hardware.
#[derive(Debug)]
pub struct Accelerator {
    pub(super) transform: fn(&Ends, &Weights),
}

/// The loop in plain Rust, for any machine.
pub static PORTABLE: Accelerator = Accelerator::new::<transform::Portable>();

impl Accelerator {
    /// The loop for `T`.
    pub const fn new<T: Transform>() -> Self {
        Self { transform: transform::run::<T> }
    }
}
