//! Converts a glTF or an OBJ to Sony's formats: TMD, TOD and TIM.

mod files;
mod tmd;
mod tod;

pub use files::{Import, ImportedAction};
