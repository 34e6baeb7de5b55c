//! The drivers against simulated devices, which have the habits that emulators lack.

mod cards;
mod pads;
