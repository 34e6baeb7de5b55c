//! The serial bus, and the pads that hang on it.

mod bus;
pub mod pad;
pub mod pads;
mod reply;
mod script;
