//! Palette effects, and the engine that animates them.
//!
//! An [`Effect`] says what happens to which entries, a [`Tween`] moves its amount over time, and
//! [`Palettes`] keeps the results in VRAM. A [`Family`] fills the rows beneath a palette.
//!
//! Every effect keeps the colour rules: bit 15 and transparent entries are left alone, and a solid
//! colour that would become `0x0000` is stored as `0x0400`. Only [`Effect::hide`],
//! [`Effect::ghost`] and [`Effect::solid`] are exempt.

pub mod accelerator;

mod access;
mod action;
mod apply;
mod catalog;
mod effect;
mod engine;
mod entries;
mod error;
mod family;
mod kernel;
mod lighting;
mod lights;
mod make;
mod strength;
mod tween;

pub use access::VramAccess;
pub use apply::apply;
pub use effect::Effect;
pub use engine::{Palette, Palettes};
pub use error::PaletteError;
pub use family::Family;
pub use lighting::Lighting;
pub use lights::{Light, Normals, MAX_LIGHTS};
pub use make::{gradient, greys, random};
pub use tween::{Ease, Tween};
