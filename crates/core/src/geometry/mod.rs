//! Points, rectangles and clipping.

pub mod clip;
pub mod halves;
pub mod point;
pub mod position;
pub mod rect;
