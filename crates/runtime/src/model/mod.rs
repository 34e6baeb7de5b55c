//! 3D: models, skins and their animation, drawn on the GTE.
//!
//! A [`Model`] is meshes with their textures. [`Frame::scene`](crate::Frame::scene) starts a
//! [`Scene`] from a [`View`], and that draws any number of instances, each with its own
//! [`Transform`] and [`Style`]. A [`Pose`] says where the joints are at some moment of an
//! [`Action`]. X points right, Y down and Z away from the viewer.

// It comes first for the sake of its macros.
#[macro_use]
mod render;

mod basis;
mod billboard;
mod binding;
mod bounds;
mod care;
mod clip;
mod cluster;
mod corner;
mod cut;
mod distortion;
mod draw;
mod emit;
mod flagging;
mod indexed;
mod indexed_cluster;
mod instance;
mod joint_spaces;
mod lighting;
mod lines;
mod loaded;
mod parts;
mod route;
mod scene;
mod setup;
mod shadow;
mod sharing;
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

/// Where each joint of a model is at one moment, worked out on the GTE. `N` is the most joints that it
/// holds, which the manifest gives as `NAME_JOINTS`.
///
/// ```no_run
/// # use clutch::{model::*, Error, Time};
/// # const HERO_JOINTS: usize = 24;
/// # fn draw(scene: &mut Scene, hero: &Model, run: &Action, time: Time) -> Result<(), Error> {
/// let mut pose = Pose::<HERO_JOINTS>::new();
/// pose.play(run, time)?;
/// scene.draw_posed(hero, &pose, &Transform::IDENTITY, &Style::DEFAULT);
/// # Ok(()) }
/// ```
pub type Pose<'a, const N: usize = 32> = clutch_core::model::Pose<'a, N, render::Gte>;
