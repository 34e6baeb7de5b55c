//! The inner loops. Each works on pairs: two colour words in a `u32`, the first one low.

pub mod cycle;
pub mod fade;
pub mod flags;
pub mod light;
pub mod linear;
pub mod matrix;
pub mod mix;
pub mod pair;
pub mod pass;
pub mod replace;
pub mod transform;
pub mod walk;
pub mod weights;
