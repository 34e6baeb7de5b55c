//! What a program's text output means to Clutch.

/// What a game prints after its first frame.
pub const READY: &str = "clutch: ready";
/// What a test or benchmark prints when it has succeeded.
pub const DONE: &str = "clutch: done";
/// How the report of a panic or a CPU exception begins.
pub const CRASH: &str = "clutch: crash";

/// The most text that a session keeps. A program that prints more fails.
pub(crate) const MOST_TEXT_BYTES: usize = 8 << 20;
