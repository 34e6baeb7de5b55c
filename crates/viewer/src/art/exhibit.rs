//! What the build prepares of each file.

use clutch::art::{Clip, Picture};

/// The art of one file.
pub struct Exhibit {
    /// The file's name, in printable ASCII.
    pub name: &'static str,
    /// Each different frame. All have one size, and as many palettes.
    pub frames: &'static [Picture<'static>],
    /// Which of them shows when.
    pub clip: Clip<'static>,
}
