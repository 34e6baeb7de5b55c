//! Hints for the compiler.

/// Marks the branch that calls it as seldom taken. The compiler then lays that branch out of the
/// way, and keeps its registers for the other.
#[cold]
#[inline]
pub const fn rarely() {}
