//! Makes skeletons and clips, of a source's animations or of a TOD.

mod from_tod;
mod keys;
mod rig;
mod take;

pub use from_tod::from_tod;
pub use keys::{encode, JointInfo, Keys, Motion};
pub use rig::{Rig, Rigging};
pub use take::{Take, FRAME_TICKS};
