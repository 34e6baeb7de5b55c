//! 3D on the console, against a floating-point ray caster.

#[path = "../../../../crates/core/tests/model/files.rs"]
mod files;
#[path = "../../../../crates/core/tests/model/float.rs"]
mod float;
#[path = "../../../programs/models/src/bin/stage/job.rs"]
mod job;

mod animation;
mod clipping;
mod faces;
mod reference;
mod shapes;
mod stage;
mod textures;
mod timing;
