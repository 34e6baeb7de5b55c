//! 3D on the console, against a floating-point ray caster.

mod animation;
mod clipping;
mod faces;
mod imported;
mod looks;
mod reference;
mod scale;
mod shapes;
mod sprites;
mod stage;
mod textures;
mod yard;

use test_support::model::{files, float, job};
