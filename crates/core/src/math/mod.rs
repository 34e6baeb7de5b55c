//! Fixed point, 2D vectors, trigonometry and seeded random numbers.
//!
//! Nothing here needs floats or 64-bit division at run time, which the console does in software.

mod angle;
mod fixed;
mod rng;
mod vec2;

pub use angle::Angle;
pub(crate) use angle::SinCos;
pub use fixed::Fixed;
pub use rng::Rng;
pub use vec2::Vec2;
