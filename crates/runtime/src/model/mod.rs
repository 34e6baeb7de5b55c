//! 3D: TMD models and TOD animation, drawn on the GTE.
//!
//! A [`Model`] is meshes with their textures. [`Frame::scene`](crate::Frame::scene) starts a
//! [`Scene`] from a [`View`], and that draws any number of instances, each with its own
//! [`Transform`] and [`Style`]. An [`Action`] says which frame to show, and a [`Pose`] where the
//! parts then are. X points right, Y down and Z away from the viewer.

mod basis;
mod bounds;
mod clip;
mod cluster;
mod corner;
mod cut;
mod emit;
mod loaded;
mod quick;
mod render;
mod scene;
mod setup;
mod style;
mod subdivide;
mod view;

pub use clutch_core::model::*;
pub use loaded::{Mesh, Model, ModelArt};
pub use quick::Instance;
pub use scene::{Scene, ScreenPoint};
pub use style::{ClutChoice, Sort, Style};
pub use view::{Camera, Fog, Light, Lights, View};

impl From<ModelError> for crate::Error {
    #[inline]
    fn from(error: ModelError) -> Self {
        Self::Other(error.message())
    }
}
