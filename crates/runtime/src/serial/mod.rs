//! The serial bus, and the pads that hang on it.

pub mod pad;
