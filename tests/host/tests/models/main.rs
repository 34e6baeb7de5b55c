//! 3D on the console, against a floating-point ray caster.

mod animation;
mod clipping;
mod faces;
mod imported;
mod reference;
mod scale;
mod shapes;
mod stage;
mod textures;

use test_support::model::{files, float, job};
