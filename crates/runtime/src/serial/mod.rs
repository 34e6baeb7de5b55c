//! The serial bus, and the pads and memory cards that hang on it.
//!
//! As each vertical blank begins, `bus` reads the pad in each port by a `script`. Then, if there
//! are any, `errands` get the bus for one `transfer` at a time: those of the pads' `attendant`,
//! which sets up DualShocks and reads multitaps, and one sector of a `card`.

mod attendant;
mod bus;
pub mod card;
mod dualshock;
mod errands;
pub mod pad;
pub mod pads;
mod reply;
pub mod rumble;
mod script;
pub mod stick;
#[cfg(test)]
mod tests;
mod transfer;
