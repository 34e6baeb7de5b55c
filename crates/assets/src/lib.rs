//! Clutch's asset pipeline: import, quantise and pack PlayStation art.

pub mod model;
pub mod spec;
