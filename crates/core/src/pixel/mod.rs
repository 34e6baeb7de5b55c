//! Colour words, and how they mix and permute.

pub mod blend;
pub mod color;
pub mod order;
