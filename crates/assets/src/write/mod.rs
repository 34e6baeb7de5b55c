//! Writing converted art as files.

mod palette;
mod png;
mod tim;

pub use palette::{gimp, jasc};
pub(crate) use png::encode_png;
