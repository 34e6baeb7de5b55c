//! Memory cards, written from the specification and with none of Clutch's code.

mod images;
mod simulated;

pub use images::{bios_files, blank, holding, pattern, put_file, reseal};
pub use simulated::{Simulated, FRAME_CYCLES};
