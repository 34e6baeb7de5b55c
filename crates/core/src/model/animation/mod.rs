//! Skeletons and the clips that move them, in a form that belongs to no file format.
//!
//! | Piece | Words |
//! |---|---|
//! | Skeleton | A [`Joint`] for each joint, parents first |
//! | Clip | Its frames; the ticks in a frame; for each joint, two [`Track`]s and their keys |
//! | Key | Four 16-bit numbers: a quaternion, or X, Y, Z and nothing |
//!
//! Each track spaces its keys evenly over the whole clip, and has as few as its motion needs. So
//! the keys around any moment are found with one multiplication.

mod arithmetic;
mod clip;
mod joints;
mod sampler;

pub use arithmetic::{Arithmetic, Portable};
pub use clip::{Joint, Key, PoseClip, Skeleton, Track, FINE_BITS, QUATERNION_ONE};
pub(super) use joints::Joints;
pub(super) use sampler::Sampler;
