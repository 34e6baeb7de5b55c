//! A town square full of different people, made from two small models and two 4-bit textures.
//!
//! [`World`] holds the rules and runs anywhere. [`Stage`] draws it on the console.

#![no_std]

mod acts;
mod colors;
mod shot;
mod stage;
mod world;

/// The constants of `assets/crowd/crowd.toml`.
pub mod assets {
    include!(concat!(env!("OUT_DIR"), "/crowd.rs"));
}

pub use acts::Act;
pub use colors::Coloring;
pub use shot::Shot;
pub use stage::{Poses, Stage};
pub use world::{Control, Half, Person, Refusal, Spot, World, FLOOR, FULL_LIFE, MOST_PEOPLE, ROOM};
