//! 3D models and their animation, without the hardware.
//!
//! [`Tmd`] and [`Tod`] read the files. [`Meshes`] is the form that the console draws, made by the
//! same code at build time and at run time. A [`Pose`] is an [`Action`] at one moment.
//!
//! X points right, Y down and Z away from the viewer.

mod action;
#[doc(hidden)]
pub mod animation;
mod bytes;
mod collision;
mod error;
mod face;
mod face_colors;
mod matrix;
pub mod mesh;
mod parts;
mod pose;
pub mod tmd;
pub mod tod;
mod transform;
mod vector;

pub use action::{Action, Repeat};
pub use animation::{PoseClip, Skeleton};
pub use collision::{Collision, Hit, Slide};
pub use error::{ModelError, Place, Section};
pub use face::{Corner, Face, FaceTexture, Shape};
pub use face_colors::FaceColors;
pub use matrix::Matrix;
pub use mesh::{MeshBuilder, Meshes, MissingTextures, TextureSource};
pub use parts::{Attributes, ObjectList, Part};
pub use pose::Pose;
pub use tmd::Tmd;
pub use tod::Tod;
pub use transform::{Marker, Transform};
pub use vector::Vec3;
