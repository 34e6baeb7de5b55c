//! Models and arithmetic that are made independently of Clutch's.

#[cfg(not(target_os = "psx"))]
pub mod depth;
#[cfg(not(target_os = "psx"))]
pub mod files;
#[cfg(not(target_os = "psx"))]
pub mod float;
pub mod job;
#[cfg(not(target_os = "psx"))]
pub mod samples;
pub mod yard;
