//! Fixed point, trigonometry and seeded random numbers.
//!
//! Nothing here needs floats or 64-bit division at run time, which the console does in software.

mod angle;
mod fixed;
mod rng;

pub use angle::Angle;
pub use fixed::Fixed;
pub use rng::Rng;
