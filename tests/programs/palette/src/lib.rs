//! What the palette tests and benchmarks share.

#![no_std]

pub mod cases;

use clutch::{math, palette, Color, Order, Time};
