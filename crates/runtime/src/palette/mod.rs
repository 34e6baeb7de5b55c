//! Palette effects on the console.
