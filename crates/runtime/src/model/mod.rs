//! 3D: TMD models and TOD animation, drawn on the GTE.
//!
//! A [`Model`] is meshes with their textures. [`Frame::scene`](crate::Frame::scene) starts a
//! [`Scene`] from a [`View`], and that draws any number of instances, each with its own
//! [`Transform`] and [`Style`]. An [`Action`] says which frame to show, and a [`Pose`] where the
//! parts then are. X points right, Y down and Z away from the viewer.

// It comes first for the sake of its macros.
#[macro_use]
mod render;

mod basis;
mod binding;
mod bounds;
mod clip;
mod cluster;
mod corner;
mod cut;
mod draw;
mod emit;
mod instance;
mod lighting;
mod loaded;
mod scene;
mod setup;
mod state;
mod style;
mod subdivide;
mod view;

pub use clutch_core::model::*;
pub use instance::Instance;
pub use loaded::{Mesh, Model, ModelArt};
pub use scene::{Scene, ScreenPoint};
pub use style::{ClutChoice, Sort, Style};
pub use view::{Camera, Fog, Light, Lights, View};
