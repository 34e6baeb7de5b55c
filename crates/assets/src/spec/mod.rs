//! The text syntax of effects.
