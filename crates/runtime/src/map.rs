//! Maps from Tiled and LDtk.
//!
//! A manifest's `[[map]]` becomes a [`MapArt`], which loads as a [`Map`]. Each of its levels is a
//! [`MapLevel`], which a frame draws and a game asks about.
//!
//! ```no_run
//! use clutch::map::MapArt;
//! use clutch::math::Vec2;
//! use clutch::{Console, Error, Port};
//!
//! fn walk(console: &mut Console, town: &MapArt, walls: usize) -> Result<(), Error> {
//!     let map = console.load(town)?;
//!     let mut level = map.level(0);
//!     let mut hero = Vec2::int(64, 64);
//!     loop {
//!         let step = Vec2::from(console.pad(Port::One).direction());
//!         hero = level.slide(walls, hero, (12, 12), step).at;
//!         level.update(console.delta());
//!         let camera = level.camera_on(hero, console.size());
//!         console.frame().map(&level, camera);
//!     }
//! }
//! ```

pub use clutch_core::map::{Cell, MapLevel, Object, Shape, Slide, TileTable};

pub use crate::art::map::{Map, MapArt};
